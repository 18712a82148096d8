//! Tells a faulty line from prose that starts with a number, and says what it passes over.

use super::{Gap, Item, Kind, Layout, MOST_ROWS};
use crate::basic::{
    display::COLUMNS,
    listing::{
        Diagnostic, fused,
        judge::{self, Verdict},
        markup::FENCE,
        page::Row,
    },
};

const UNNUMBERED: &str = "this looks like BASIC, but has no line number";

impl Layout<'_> {
    /// Whether the row just read, whose `text` is `number` and `body`, was meant as BASIC.
    pub(super) fn is_basic(&self, number: u32, body: &str, text: &str) -> bool {
        let follows = self.gap <= Gap::Blank && self.last_number.is_some_and(|last| last < number);
        let precedes = self.listing_goes_on(0, number);
        let is_in_capitals = !body.contains(char::is_lowercase);
        let (is_prose, has_symbols) = (judge::is_prose(body), judge::has_symbols(body));
        let has_keyword = judge::starts_with_statement(body);
        let is_sentence = is_capitalized(body);

        let is_only_words = is_prose && !(has_symbols || is_in_capitals || has_keyword);
        let is_amid_lines = follows && precedes && self.gap == Gap::None && !is_only_words;
        let is_beside_lines = (follows || precedes) && !is_sentence;
        let is_faulty_line = || {
            let is_unlike_prose =
                has_symbols || is_in_capitals || is_beside_lines || self.is_alone();
            is_amid_lines || is_unlike_prose && judge::resembles_statement(body)
        };
        self.judge.is_exact
            || match self.judge.verdict(text) {
                Verdict::Sound => true,
                // "Remember" parses as a REM.
                Verdict::Remark => has_keyword || follows && precedes || !(is_sentence || is_prose),
                Verdict::Odd => is_in_capitals || follows && !is_sentence || is_faulty_line(),
                Verdict::Faulty => is_faulty_line(),
            }
    }

    /// Whether the row just read has no prose before it and nothing after it.
    fn is_alone(&self) -> bool {
        let mut ahead = self.rows.iter().take(MOST_ROWS);
        !self.has_seen_prose && ahead.all(|row| row.text.trim().is_empty())
    }

    /// Deals with a row that is no line of BASIC, though a listing may start inside it.
    pub(super) fn pass_over(&mut self, row: &Row) {
        if let Some(start) = fused::find_in_prose(self.judge, &row.text) {
            let first = self.items.len();
            self.gap = self.gap.max(Gap::Prose);
            (self.wraps, self.in_run) = (0, true);
            self.push_lines(row, &row.text[start..], Vec::new());
            self.items[first].follows_fragment = ends_like_basic(&row.text[..start]);
            return;
        }
        let text = row.text.trim();
        if text != FENCE {
            if let Some(diagnostic) = self.word_about(text) {
                self.push(Kind::Stray, row.clone(), Some(diagnostic.on(row)));
            }
            self.has_seen_prose = true;
        }
        let gap = if is_heading(text) {
            Gap::Heading
        } else {
            Gap::Prose
        };
        self.gap = self.gap.max(gap);
    }

    /// What to say of text that is passed over. Only plain prose gets nothing.
    fn word_about(&self, text: &str) -> Option<Diagnostic> {
        let follows = self.gap == Gap::None;
        let goes_on = |last| self.listing_goes_on(0, last);
        let is_inside = self.gap <= Gap::Blank && self.last_number.is_some_and(goes_on);
        let is_statement = self.is_statement(text);
        let has_code = judge::has_symbols(text)
            && !judge::is_prose(text)
            && text.contains(char::is_alphanumeric);
        let has_keyword = text.split_whitespace().any(judge::is_statement_in_capitals);

        if is_inside && (is_statement || has_code) {
            let help = "give it a number, or start it with # to make it a comment";
            return Some(Diagnostic::error(UNNUMBERED).with_help(help));
        }
        if is_statement || has_code && (follows || goes_on(0) || has_keyword) {
            return Some(Diagnostic::warning(format!(
                "{UNNUMBERED}, so it was passed over"
            )));
        }
        let is_remark = |item: &Item| self.judge.verdict(&item.row.text) == Verdict::Remark;
        let could_go_on = follows && (is_inside || self.items.last().is_some_and(is_remark));
        let is_numbered = judge::split_number(text).is_some_and(|(_, body)| {
            (follows || body.starts_with(' ')) && body.contains(char::is_alphabetic)
        });
        (could_go_on || is_numbered).then(|| Diagnostic::warning("passed over this as prose"))
    }

    /// Whether text is a statement, perhaps as an item of a numbered list.
    fn is_statement(&self, text: &str) -> bool {
        let text =
            text.trim_start_matches(|first: char| first.is_ascii_digit() || ".):".contains(first));
        judge::starts_with_statement(text)
            && !judge::is_prose(text)
            && (judge::has_symbols(text) || self.judge.verdict(text).is_sound())
    }
}

/// Whether text starts as a sentence does.
fn is_capitalized(text: &str) -> bool {
    let mut letters = text.trim_start().chars();
    letters.next().is_some_and(char::is_uppercase) && letters.next().is_some_and(char::is_lowercase)
}

fn ends_like_basic(text: &str) -> bool {
    let tail = &text[text.floor_char_boundary(text.len().saturating_sub(2 * COLUMNS))..];
    tail.contains(" THEN ") || tail.contains('=') && !judge::is_prose(tail)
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
