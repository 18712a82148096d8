//! Arranges the picture and the page of text in a terminal of any size.

use crossterm::style::{Attribute, Color, Colored, ContentStyle, Stylize};

use super::cells::{self, Cell};
use crate::{
    frontend::workbench::{Row, Style, Workbench, flow},
    image::Rgb,
};

/// The text goes beside the picture if that leaves it this many columns.
const LEAST_PAGE_WIDTH: usize = 30;
/// A page that has less room than this under the picture covers part of it.
const LEAST_PAGE_HEIGHT: usize = 14;
const BORDER_COLUMNS: usize = 2;
/// The rows that a short terminal keeps at the foot of the picture, where the typing is.
const EDITING_ROWS: usize = 2;

pub type Line = Vec<(ContentStyle, char)>;

pub fn compose(bench: &mut Workbench, width: usize, height: usize) -> Vec<Line> {
    let mut lines = picture(bench, width, height);
    let picture_width = lines.first().map_or(0, Vec::len) + 1;
    if width >= picture_width + LEAST_PAGE_WIDTH {
        lines.resize(height, Line::new());
        for (line, row) in lines
            .iter_mut()
            .zip(text(bench, width - picture_width, height))
        {
            line.resize(picture_width, (ContentStyle::new(), ' '));
            line.extend(row);
        }
    } else {
        if bench.has_page() {
            lines.truncate(height.saturating_sub(LEAST_PAGE_HEIGHT));
        }
        lines.extend(text(bench, width, height - lines.len()));
    }
    lines.resize(height, Line::new());
    for line in &mut lines {
        line.truncate(width);
    }
    lines
}

/// With as much border as there is room for, and no more than `height` lines.
fn picture(bench: &Workbench, width: usize, height: usize) -> Vec<Line> {
    let mut rows = cells::read(bench.picture(), bench.runner());
    let colour = bench.picture().pixels[0];
    let border = Cell::solid(colour);
    let columns = rows[0].len();
    if height >= rows.len() + 2 {
        rows.insert(0, vec![border; columns]);
        rows.push(vec![border; columns]);
    } else if height < rows.len() {
        let kept = EDITING_ROWS.min(height);
        rows.drain(height - kept..rows.len() - kept);
    }
    let side = vec![border; BORDER_COLUMNS.min(width.saturating_sub(columns) / 2)];
    let line = |row: &Vec<Cell>| side.iter().chain(row).chain(&side).map(coloured).collect();
    rows.iter().map(line).collect()
}

/// The status, any notice, and then the workbench's page.
fn text(bench: &mut Workbench, width: usize, height: usize) -> Vec<Line> {
    let mut status = bench.status().into_iter();
    let mut rows = flow(Style::Faint, status.by_ref().take(2), width);
    let notices = flow(
        Style::Heading,
        status.chain(bench.notice().map(str::to_owned)),
        width,
    );
    rows.extend(if notices.is_empty() {
        vec![Row::new()]
    } else {
        notices
    });
    rows.extend(bench.page(width, height.saturating_sub(rows.len())));
    let line = |row: Row| {
        row.into_iter()
            .map(|(style, character)| (styled(style), character))
            .collect()
    };
    rows.into_iter().take(height).map(line).collect()
}

fn coloured(cell: &Cell) -> (ContentStyle, char) {
    let style = ContentStyle::new();

    let style = if !Colored::ansi_color_disabled_memoized() {
        style.with(nearest(cell.ink)).on(nearest(cell.paper))
    } else if cell.paper < cell.ink {
        style.attribute(Attribute::Reverse)
    } else {
        style
    };
    (style, cell.character)
}

/// In the 6 by 6 by 6 cube of the 256 colours, which every terminal has and no theme changes.
fn nearest(colour: Rgb) -> Color {
    const FIRST: u8 = 16;
    let level = |gun: u8| gun.saturating_sub(35) / 40;
    let [_, red, green, blue] = colour.to_be_bytes().map(level);
    Color::AnsiValue(FIRST + 36 * red + 6 * green + blue)
}

fn styled(style: Style) -> ContentStyle {
    let plain = ContentStyle::new();
    match style {
        Style::Plain => plain,
        Style::Faint => plain.dim(),
        Style::Heading => plain.bold(),
        Style::Alarm => plain.red().bold(),
        Style::Chosen => plain.reverse(),
    }
}
