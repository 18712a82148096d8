//! Joins the rows of a line that was wrapped. A join stands only if the result parses.

use super::{Gap, Item, Kind, Layout, MOST_ROWS, indentation, is_deletion};
use crate::basic::listing::{
    Diagnostic,
    directive::Directive,
    fused,
    judge::{self, Verdict},
    markup::FENCE,
};

impl Layout<'_> {
    /// Joins the next rows to the last line, if they are the rest of it.
    pub(super) fn join_wrapped(&mut self) -> bool {
        let Some(Item {
            kind: Kind::Line(number),
            row,
            ..
        }) = self.items.last()
        else {
            return false;
        };
        let number = *number;
        if self.gap > Gap::Blank
            || row.text.len() > fused::USUAL_LINE
            || self.wraps >= MOST_ROWS
            || !self.may_continue(&self.rows[0].text)
        {
            return false;
        }
        let Some((text, count)) = self.wrapped_line(number, &row.text) else {
            self.wraps = MOST_ROWS;
            return false;
        };
        let Some(mut item) = self.items.pop() else {
            return false;
        };
        let place = item.row.text.len().min(text.len());
        if self.wraps == 0 {
            let warning = Diagnostic::warning(format!(
                "line {number}: it was wrapped, so the next row was joined to it here"
            ));
            item.diagnostics.push(warning.at(
                &item.row.with_text(&text),
                text.floor_char_boundary(place)..text.len(),
            ));
        }
        for _ in 0..count {
            self.next_row();
        }
        self.wraps += count;
        self.gap = Gap::None;
        let first = self.items.len();
        self.push_lines(&item.row, &text, item.diagnostics);
        self.items[first].follows_fragment = item.follows_fragment;
        true
    }

    fn may_continue(&self, text: &str) -> bool {
        let is_line = |(number, body): (u32, &str)| {
            let is_in_order = Some(number) > self.last_number && body.starts_with(' ');
            self.judge.is_exact
                || is_in_order
                    && judge::resembles_statement(body)
                    && (judge::starts_with_statement(body) || !self.is_in_string())
                || self.judge.verdict(fused::split(self.judge, text, false)[0]) != Verdict::Faulty
        };
        !text.trim().is_empty()
            && text != FENCE
            && text.len() <= fused::USUAL_LINE
            && Directive::parse(text).is_none()
            && !judge::split_number(text).is_some_and(is_line)
    }

    fn is_in_string(&self) -> bool {
        self.items
            .last()
            .is_some_and(|item| has_open_string(&item.row.text))
    }

    /// The whole of a wrapped line that starts with `start`, and how many more rows it takes.
    fn wrapped_line(&self, number: u32, start: &str) -> Option<(String, usize)> {
        let next = self.rows[0].text.trim();
        let fills_screen = self.fills_screen && self.gap == Gap::None;
        let is_inside = self.gap == Gap::None && self.listing_goes_on(1, number);
        let is_statement =
            judge::starts_with_statement(next) && self.judge.verdict(next).is_sound();
        let is_numbered = judge::split_number(next).is_some_and(|(next, body)| {
            let is_in_order =
                next > number && body.starts_with(' ') && !self.in_run && !fills_screen;
            is_in_order || is_deletion(body) || judge::resembles_statement(body)
        });
        let is_comment = next.starts_with('#');
        let verdict = self.judge.verdict(start);
        let is_wanted = match verdict {
            Verdict::Faulty => true,
            _ if self.gap != Gap::None || is_comment => false,
            Verdict::Remark => {
                !is_numbered
                    && !is_statement
                    && (is_inside
                        || fills_screen
                        || self.in_run
                        || self.continues_in_capitals(next))
            }
            _ => {
                fills_screen
                    || !is_numbered
                        && (is_inside || self.in_run || !next.chars().all(char::is_alphabetic))
            }
        };
        if !is_wanted {
            return None;
        }

        let rows = self
            .rows
            .iter()
            .take(MOST_ROWS - self.wraps)
            .take_while(|row| self.may_continue(&row.text));
        let glues = if fills_screen { ["", " "] } else { [" ", ""] };
        let mut joined = glues.map(|_| start.to_owned());
        for (row, count) in rows.zip(1..) {
            for (text, glue) in joined.iter_mut().zip(glues) {
                self.append(text, glue, &row.text);
                if text.len() > fused::USUAL_LINE {
                    return None;
                }
                let lines = fused::split(self.judge, text, self.in_run);
                // In a flowed paragraph the last line on this row may itself be wrapped.
                if self.judge.verdict(lines[0]).is_sound() {
                    return Some((text.clone(), count));
                }
            }
        }
        // A line that is faulty anyway is better shown, and mended, whole.

        let tail = self
            .rows
            .iter()
            .take(MOST_ROWS)
            .take_while(|row| self.may_continue(&row.text))
            .count();
        let is_its_tail = verdict == Verdict::Faulty
            && self.gap == Gap::None
            && self.listing_goes_on(tail, number)
            && !is_numbered
            && !is_statement
            && !is_comment;
        is_its_tail.then(|| {
            let mut text = start.to_owned();
            self.rows[..tail]
                .iter()
                .for_each(|row| self.append(&mut text, glues[0], &row.text));
            (text, tail)
        })
    }

    /// Whether a row in capitals leads, with others like it, to the listing's next line.
    fn continues_in_capitals(&self, next: &str) -> bool {
        let run = self
            .rows
            .iter()
            .take(MOST_ROWS)
            .take_while(|row| self.may_continue(&row.text))
            .count();
        !next.contains(char::is_lowercase)
            && self
                .rows
                .get(run)
                .is_some_and(|row| judge::numbered_statement(&row.text) > self.last_number)
    }

    fn append(&self, line: &mut String, glue: &str, row: &str) {
        if has_open_string(line) {
            line.push_str(&row[indentation(row).min(self.margin)..]);
        } else {
            line.push_str(if line.ends_with(' ') { "" } else { glue });
            line.push_str(if glue.is_empty() {
                &row[indentation(row).min(self.margin)..]
            } else {
                row.trim_start()
            });
        }
    }
}

fn has_open_string(line: &str) -> bool {
    line.matches('"').count() % 2 == 1
}
