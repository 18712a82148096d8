//! What the window shows, and where: the picture, a notice over it, and a drawer beneath.

use super::{
    canvas::{Area, Canvas, Font},
    keyboard::Keyboard,
};
use crate::{
    frontend::workbench::{Row, Style, Workbench, paragraph},
    image::{Image, Rgb},
    model::Family,
};

const BACKGROUND: Rgb = 0x0020_2228;
const HIGHLIGHT: Rgb = 0x0036_4C7A;

/// The least room that a font must leave in the drawer, in characters.
const PAGE_COLUMNS: usize = 96;
const PAGE_ROWS: usize = 17;
/// The list of keys is in a smaller one, to leave room for the keyboard.
const KEY_LIST_COLUMNS: usize = 130;
const KEY_LIST_ROWS: usize = 21;
const MARGIN: usize = 4;

/// The window is drawn again only when this changes.
#[derive(PartialEq)]
pub struct View {
    whole: Area,
    picture: Image,
    banner: Option<String>,
    page: Option<Vec<Row>>,
    keyboard: Option<(Keyboard, Family)>,
}

impl View {
    pub fn of(bench: &mut Workbench, keyboard: &Keyboard, (width, height): (usize, usize)) -> Self {
        let mut view = Self {
            whole: Area {
                x: 0,
                y: 0,
                width,
                height,
            },
            picture: bench.picture().clone(),
            banner: bench
                .notice()
                .map(str::to_owned)
                .or_else(|| bench.standstill()),
            page: None,
            keyboard: bench
                .shows_help()
                .then(|| (keyboard.clone(), bench.runner().family())),
        };
        let (drawer, font) = (view.drawer(), view.page_font());
        view.page = bench
            .has_page()
            .then(|| bench.page(drawer.width / font.width(), drawer.height / font.height()));
        view
    }

    /// Where the keyboard is, if it is shown.
    pub fn keyboard_area(&self) -> Option<Area> {
        self.keyboard.as_ref()?;
        Some(
            self.drawer()
                .split(self.page.as_ref()?.len() * self.page_font().height())
                .1,
        )
    }

    pub fn draw(&self) -> Image {
        let mut canvas = Canvas(Image::filled(
            self.whole.width,
            self.whole.height,
            BACKGROUND,
        ));
        if let Some(page) = &self.page {
            canvas.picture(&self.picture, self.height_above_drawer());
            draw_rows(&mut canvas, page, self.drawer(), self.page_font());
        } else {
            canvas.picture(&self.picture, self.whole.height);
        }
        if let (Some((keyboard, family)), Some(area)) = (&self.keyboard, self.keyboard_area()) {
            keyboard.draw(&mut canvas, area, *family);
        }
        if let Some(text) = &self.banner {
            self.draw_banner(&mut canvas, text);
        }
        canvas.0
    }

    fn height_above_drawer(&self) -> usize {
        self.whole.height * 3 / 5
    }

    fn drawer(&self) -> Area {
        self.whole
            .split(self.height_above_drawer())
            .1
            .inset(MARGIN, MARGIN)
    }

    fn page_font(&self) -> Font {
        match self.keyboard {
            Some(_) => Font::fitting(self.drawer(), KEY_LIST_COLUMNS, KEY_LIST_ROWS),
            None => Font::fitting(self.drawer(), PAGE_COLUMNS, PAGE_ROWS),
        }
    }

    /// In the top border, where it hides nothing.
    fn draw_banner(&self, canvas: &mut Canvas, text: &str) {
        let font = Font::fitting(self.whole, PAGE_COLUMNS - 6, 2 * PAGE_ROWS);
        let room = self.whole.inset(MARGIN, 0).width / font.width();
        let rows = paragraph(Style::Plain, text, room);
        let width = rows.iter().map(Vec::len).max().unwrap_or(0) * font.width() + 2 * MARGIN;
        let height = rows.len() * font.height() + MARGIN;
        let area = Area {
            x: self.whole.width.saturating_sub(width) / 2,
            y: 0,
            width,
            height,
        };
        canvas.fill(area, BACKGROUND);
        draw_rows(canvas, &rows, area.inset(MARGIN, MARGIN / 2), font);
    }
}

fn draw_rows(canvas: &mut Canvas, rows: &[Row], area: Area, font: Font) {
    let (width, height) = (font.width(), font.height());
    for (row, y) in rows.iter().zip((area.y..).step_by(height)) {
        for (&(style, character), x) in row.iter().zip((area.x..).step_by(width)) {
            if style == Style::Chosen {
                canvas.fill(
                    Area {
                        x,
                        y,
                        width,
                        height,
                    },
                    HIGHLIGHT,
                );
            }
            canvas.text(
                character.encode_utf8(&mut [0; 4]),
                (x, y),
                font,
                colour(style),
            );
        }
    }
}

fn colour(style: Style) -> Rgb {
    match style {
        Style::Plain => 0x00E4_E4E4,
        Style::Faint => 0x009A_9EA8,
        Style::Heading => 0x00FF_D75F,
        Style::Alarm => 0x00FF_8778,
        Style::Chosen => 0x00FF_FFFF,
    }
}
