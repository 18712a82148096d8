//! Finds the lines of BASIC among a page's rows: it passes over prose, joins what was wrapped and
//! parts what ran together.

mod wrapped;

use super::{
    Diagnostic,
    directive::Directive,
    fused,
    judge::{self, Judge, Verdict},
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

fn is_heading(text: &str) -> bool {
    let text = text.trim_start_matches(['#', '*', ' ']).to_lowercase();
    let rest = text
        .strip_prefix("listing ")
        .or(text.strip_prefix("program "));
    rest.is_some_and(|rest| {
        rest.starts_with(|first: char| first.is_ascii_digit()) && !rest.contains("cont")
    })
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

    fn is_basic(&self, number: u32, body: &str, text: &str) -> bool {
        let follows_listing =
            self.gap <= Gap::Blank && self.last_number.is_some_and(|last| last < number);
        let precedes_listing = self.listing_goes_on(0, number);
        let is_sentence = body
            .trim_start()
            .chars()
            .nth(1)
            .is_some_and(char::is_lowercase)
            && body.trim_start().starts_with(char::is_uppercase);
        let is_plain_prose = judge::is_prose(body)
            && !judge::has_symbols(body)
            && body.contains(char::is_lowercase)
            && !judge::starts_with_statement(body);
        let is_alone = !self.has_seen_prose
            && self
                .rows
                .iter()
                .take(MOST_ROWS)
                .all(|row| row.text.trim().is_empty());
        match self.judge.verdict(text) {
            _ if self.judge.is_exact => true,
            Verdict::Sound => true,
            Verdict::Remark => {
                judge::starts_with_statement(body)
                    || follows_listing && precedes_listing
                    || !is_sentence && !judge::is_prose(body)
            }
            _ if follows_listing
                && precedes_listing
                && self.gap == Gap::None
                && !is_plain_prose =>
            {
                true
            }
            Verdict::Odd
                if !body.contains(char::is_lowercase) || follows_listing && !is_sentence =>
            {
                true
            }
            _ => {
                judge::resembles_statement(body)
                    && (judge::has_symbols(body)
                        || !body.contains(char::is_lowercase)
                        || is_alone
                        || !is_sentence && (follows_listing || precedes_listing))
            }
        }
    }

    /// Deals with a row that is no line of BASIC, though a listing may start inside it.
    fn pass_over(&mut self, row: &Row) {
        let text = row.text.trim();
        if let Some(start) = fused::find_in_prose(self.judge, &row.text) {
            self.gap = self.gap.max(Gap::Prose);
            let (first, before) = (self.items.len(), &row.text[..start]);
            (self.wraps, self.in_run) = (0, true);
            self.push_lines(row, &row.text[start..], Vec::new());
            let tail =
                &before[before.floor_char_boundary(before.len().saturating_sub(2 * COLUMNS))..];
            self.items[first].follows_fragment =
                tail.contains(" THEN ") || tail.contains('=') && !judge::is_prose(tail);
            return;
        }

        let is_inside = self.gap <= Gap::Blank
            && self
                .last_number
                .is_some_and(|last| self.listing_goes_on(0, last));
        let unnumbered = text.trim_start_matches(|character: char| {
            character.is_ascii_digit() || ".):".contains(character)
        });
        let is_statement = judge::starts_with_statement(unnumbered)
            && !judge::is_prose(unnumbered)
            && (judge::has_symbols(unnumbered) || self.judge.verdict(unnumbered).is_sound());
        let follows_remark = self.gap == Gap::None
            && self
                .items
                .last()
                .is_some_and(|item| self.judge.verdict(&item.row.text) == Verdict::Remark);
        let is_beside = self.gap == Gap::None || self.listing_goes_on(0, 0);
        let has_code = !judge::is_prose(text)
            && judge::has_symbols(text)
            && text.contains(char::is_alphanumeric);
        let starts_with_number = judge::split_number(text)
            .is_some_and(|(_, body)| body.starts_with(' ') && body.contains(char::is_alphabetic));
        let diagnostic = if is_inside && (is_statement || has_code) {
            Some(Diagnostic::error("this looks like BASIC, but has no line number and does not continue the line above").with_help("give it a number, or start it with # to make it a comment"))
        } else if is_statement
            || has_code
                && (is_beside || text.split_whitespace().any(judge::is_statement_in_capitals))
        {
            Some(Diagnostic::warning(
                "passed over this, which looks like BASIC but has no line number",
            ))
        } else if (is_inside || follows_remark) && self.gap == Gap::None && text != FENCE
            || starts_with_number
        {
            Some(Diagnostic::warning("passed over this as prose"))
        } else {
            None
        };
        if let Some(diagnostic) = diagnostic {
            self.push(Kind::Stray, row.clone(), Some(diagnostic.on(row)));
        }
        self.has_seen_prose |= text != FENCE;
        self.gap = self.gap.max(if is_heading(text) {
            Gap::Heading
        } else {
            Gap::Prose
        });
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
                .with_help("what did this may also have shortened runs of spaces in strings"),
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
