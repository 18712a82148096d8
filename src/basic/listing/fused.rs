//! Parts lines that have run together: `225 CLS300 PRINT`, or a whole listing on one row.

use super::judge::{self, Judge, Verdict};
use crate::basic::program::LAST_LINE_NUMBER;

/// A line up to this long is parsed whole before a cut is looked for.
pub const USUAL_LINE: usize = 2000;
/// How much of a row is looked at to see whether a listing starts there.
const FIRST_LINES: usize = 500;
/// How many places are tried for each cut, which keeps the time for a row linear.
const TRIES: usize = 6;

/// The lines in a row that starts with a line number. `in_run` says that it is known to be one of
/// several that have run together, so that a REM in it need not reach to its end.
pub fn split(judge: Judge, mut row: &str, mut in_run: bool) -> Vec<&str> {
    let mut lines = Vec::new();
    while let Some(cut) = cut(judge, row, in_run) {
        lines.push(row[..cut].trim_end());
        (row, in_run) = (&row[cut..], true);
    }
    lines.push(row);
    lines
}

/// Where a listing starts in the middle of a row of prose.
pub fn find_in_prose(judge: Judge, row: &str) -> Option<usize> {
    let is_listing = |&start: &usize| {
        let text = &row[start..row.floor_char_boundary(start + FIRST_LINES)];
        cut(judge, text, true).is_some_and(|end| {
            judge.verdict(&text[..end]).is_sound() && first_is_sound(judge, &text[end..])
        })
    };
    let follows_a_space = |&start: &usize| row[..start].ends_with([' ', '\t', '`', ':']);
    numbers_before_statements(row, false)
        .map(|digits| digits.start)
        .filter(follows_a_space)
        .find(is_listing)
}

/// Where a second line seems to start inside a REM, if the REM was left whole.
pub fn suspect_in_remark(judge: Judge, line: &str) -> Option<usize> {
    let cut = (!judge.is_exact).then(|| cut(judge, line, true))?;
    cut.filter(|&cut| !line[..cut].trim_end().to_uppercase().ends_with("REM"))
}

/// Where the second line in `row` starts.
fn cut(judge: Judge, row: &str, in_run: bool) -> Option<usize> {
    let (number, body) = judge::split_number(row)?;
    let body_start = row.len() - body.len();
    let is_remark = body
        .trim_start()
        .get(..3)
        .is_some_and(|word| word.eq_ignore_ascii_case("REM"));
    let mut places = numbers_before_statements(body, !is_remark)
        .take(TRIES)
        .peekable();
    places.peek()?;
    let whole = if row.len() <= USUAL_LINE || !in_run {
        judge.verdict(row)
    } else {
        Verdict::Faulty
    };
    if whole == Verdict::Sound || whole != Verdict::Faulty && judge.is_exact && !in_run {
        return None;
    }
    places.find_map(|digits| {
        let (first, end) = (body_start + digits.start, body_start + digits.end);
        let before = row[..first].trim_end();
        let is_operand = before.ends_with(['=', '<', '>', '+', '-', '*', '/', '(', '.'])
            || before.ends_with("THEN");
        let stands_apart = before.len() < first && !is_operand;
        let is_later = |start: usize| {
            !row[start..].starts_with('0')
                && row[start..end]
                    .parse()
                    .is_ok_and(|next: u16| u32::from(next) > number && next <= LAST_LINE_NUMBER)
        };
        // In `GOTO 10020 PRINT` the next line is the lowest that would be in order.
        let starts = std::iter::once(first)
            .filter(|_| stands_apart)
            .chain((first.max(end.saturating_sub(4))..end).rev());
        let sound = starts.filter(|&start| is_later(start)).find_map(|start| {
            let verdict = judge.verdict(&row[..start]);
            (verdict != Verdict::Faulty).then_some((start, verdict))
        });
        let rest = |start: usize| &row[start..row.floor_char_boundary(start + USUAL_LINE)];
        match sound {
            Some((start, Verdict::Remark)) => {
                let has_third = || cut(judge, rest(start), true).is_some();
                (start == first && first_is_sound(judge, rest(start)) && (in_run || has_third()))
                    .then_some(start)
            }
            Some((start, _)) => Some(start),
            None if whole != Verdict::Faulty || is_operand => None,
            None if !stands_apart => {
                (is_later(first) && first_is_sound(judge, rest(first))).then_some(first)
            }
            // Either the first line is faulty, or the second is out of order.
            None => (is_later(first)
                || judge.verdict(before).is_sound() && first_is_sound(judge, rest(first)))
            .then_some(first),
        }
    })
}

/// Whether the first line in `row` is sound, taking it to end at one of the next few line numbers.
fn first_is_sound(judge: Judge, row: &str) -> bool {
    let ends = numbers_before_statements(row, true)
        .skip(1)
        .take(TRIES)
        .flat_map(|digits| digits.take(TRIES));
    ends.chain([row.len()])
        .any(|end| judge.verdict(&row[..end]).is_sound())
}

/// The runs of digits that a statement's keyword follows.
fn numbers_before_statements(
    text: &str,
    skips_strings: bool,
) -> impl Iterator<Item = std::ops::Range<usize>> {
    let bytes = text.as_bytes();
    let (mut start, mut in_string) = (0, false);
    (0..bytes.len()).filter_map(move |index| {
        in_string ^= skips_strings && bytes[index] == b'"';
        if in_string || !bytes[index].is_ascii_digit() {
            start = index + 1;
            return None;
        }
        let is_last_digit = !bytes.get(index + 1).is_some_and(u8::is_ascii_digit);
        let after = &text[index + 1..text.floor_char_boundary(index + 80)];
        (is_last_digit && judge::starts_with_statement(after)).then_some(start..index + 1)
    })
}
