//! Finds the lines of BASIC among a page's rows: it passes over prose, joins what was wrapped and
//! parts what ran together.

mod prose;
mod wrapped;

use super::{
    Diagnostic,
    directive::Directive,
    fused,
    judge::{self, Judge},
    markup::FENCE,
    page::{Page, Row},
};
use crate::basic::display::COLUMNS;

/// The most rows that one line may be wrapped over.
const MOST_ROWS: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Line(u32),
    Deletion(u32),
    Directive,
    /// Text that was passed over, and is here for its diagnostic.
    Stray,
}

#[derive(Clone, Debug)]
pub struct Item {
    pub kind: Kind,
    pub row: Row,
    /// Which of the page's listings it is in, counting from 0.
    pub listing: usize,
    /// Whether it follows the tail of a line whose start is missing.
    pub follows_fragment: bool,
    /// What to say if its listing is used.
    pub diagnostics: Vec<Diagnostic>,
}

/// What has come since the last line of BASIC.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    None,
    Blank,
    Prose,
    /// A heading such as "Listing 2".
    Heading,
}

struct Layout<'a> {
    judge: Judge,
    /// The rows not yet read.
    rows: &'a [Row],
    /// The indentation that every numbered row has.
    margin: usize,
    items: Vec<Item>,
    last_number: Option<u32>,
    listing: usize,
    gap: Gap,
    has_seen_prose: bool,
    /// Whether the last row read is as wide as the screen.
    fills_screen: bool,
    /// How many rows have been joined to the last line.
    wraps: usize,
    /// Whether the last line is one of several that had run together.
    in_run: bool,
}

pub fn items(page: &Page, judge: Judge) -> Vec<Item> {
    let numbered = page
        .rows
        .iter()
        .filter(|row| judge::numbered_statement(&row.text).is_some());
    let margin = numbered
        .map(|row| indentation(&row.text))
        .min()
        .unwrap_or(0);
    let mut layout = Layout {
        judge,
        rows: &page.rows,
        margin,
        items: Vec::new(),
        last_number: None,
        listing: 0,
        gap: Gap::Blank,
        has_seen_prose: false,
        fills_screen: false,
        wraps: 0,
        in_run: false,
    };
    while !layout.rows.is_empty() {
        if !layout.join_wrapped() {
            layout.read_row();
        }
    }
    layout.items
}

fn indentation(text: &str) -> usize {
    text.len() - text.trim_start_matches([' ', '\t']).len()
}

fn is_deletion(body: &str) -> bool {
    let word = body
        .trim()
        .trim_start_matches(['(', '['])
        .trim_end_matches([')', ']'])
        .to_lowercase();
    body.trim().is_empty()
        || matches!(
            word.as_str(),
            "delete" | "deleted" | "delete this line" | "omit"
        ) && body.trim() != "DELETE"
}

impl<'a> Layout<'a> {
    fn next_row(&mut self) -> &'a Row {
        let row = &self.rows[0];
        self.rows = &self.rows[1..];
        // The machine right-aligns line numbers, so the margin may be part of the screen's width.
        let width = row.text.chars().count();
        self.fills_screen = width == COLUMNS || width == COLUMNS + self.margin;
        row
    }

    /// Whether a later line of this listing comes `skipped` rows ahead, or soon after with no prose.
    fn listing_goes_on(&self, skipped: usize, above: u32) -> bool {
        let ahead = self.rows.iter().skip(skipped).take(MOST_ROWS);
        let mut ahead = ahead
            .take_while(|row| row.text != FENCE)
            .filter(|row| !row.text.trim().is_empty());
        ahead
            .next()
            .and_then(|row| judge::numbered_statement(&row.text))
            .is_some_and(|next| next > above)
    }

    fn read_row(&mut self) {
        let row = self.next_row();
        let text = row.text.trim();
        if text.is_empty() {
            self.gap = self.gap.max(Gap::Blank);
        } else if Directive::parse(text).is_some() {
            self.push(Kind::Directive, row.clone(), None);
        } else if text.starts_with('#') && !text.starts_with("## ") && !text.starts_with("### ") {
            self.gap = self.gap.max(Gap::Blank);
        } else {
            match judge::split_number(text) {
                Some((number, body)) if is_deletion(body) && self.may_delete(body) => {
                    self.enter_listing(number, false);
                    self.push(Kind::Deletion(number), row.clone(), None);
                }
                Some((number, body)) if self.is_basic(number, body, text) => {
                    (self.wraps, self.in_run) = (0, false);
                    self.push_lines(row, &row.text, Vec::new());
                }
                _ => self.pass_over(row),
            }
        }
    }

    /// A number alone amid prose is a page's number or a table's cell.
    fn may_delete(&self, body: &str) -> bool {
        !body.trim().is_empty() || self.gap <= Gap::Blank || !self.has_seen_prose
    }

    /// Starts another listing if the numbers go back after prose, or a heading says so.
    fn enter_listing(&mut self, number: u32, sets_order: bool) {
        let goes_back = self.last_number.is_some_and(|last| number <= last);
        if self.last_number.is_some()
            && (self.gap == Gap::Heading || self.gap == Gap::Prose && goes_back)
        {
            self.listing += 1;
            self.last_number = Some(number);
        }
        if sets_order || self.last_number.is_none() {
            self.last_number = Some(number);
        }
        self.gap = Gap::None;
    }

    fn push(&mut self, kind: Kind, row: Row, diagnostics: impl IntoIterator<Item = Diagnostic>) {
        let diagnostics = diagnostics.into_iter().collect();
        self.items.push(Item {
            kind,
            row,
            listing: self.listing,
            follows_fragment: false,
            diagnostics,
        });
    }

    /// Adds the line in `text`, or the several that have run together there.
    fn push_lines(&mut self, row: &Row, text: &str, mut diagnostics: Vec<Diagnostic>) {
        let lines = fused::split(self.judge, text, self.in_run);
        let number_of = |line| judge::split_number(line).map_or(0, |(number, _)| number);
        if let [first, second, ..] = lines[..] {
            let last = number_of(lines[lines.len() - 1]);
            let start = second.as_ptr().addr() - text.as_ptr().addr();
            let warning = match lines.len() {
                2 => Diagnostic::warning(format!(
                    "line {}: it runs into line {last}, so the two were parted here",
                    number_of(first)
                )),
                count => Diagnostic::warning(format!(
                    "lines {} to {last}: {count} lines have run together, and were parted",
                    number_of(first)
                ))
                .with_help("runs of spaces in their strings may have been shortened too"),
            };
            diagnostics.push(warning.at(
                &row.with_text(text),
                start..start + number_of(second).to_string().len(),
            ));
            (self.wraps, self.in_run) = (0, true);
        } else if let Some(start) = fused::suspect_in_remark(self.judge, text) {
            let warning = Diagnostic::warning(format!(
                "line {}: this is kept as part of the REM",
                number_of(text)
            ));
            diagnostics.push(
                warning
                    .at(&row.with_text(text), start..text.len())
                    .with_help("if it is a line of its own, start a new row here"),
            );
        }
        for line in lines {
            self.enter_listing(number_of(line), true);
            self.push(
                Kind::Line(number_of(line)),
                row.with_text(line),
                std::mem::take(&mut diagnostics),
            );
        }
    }
}
