//! Decides whether some text is BASIC, faulty BASIC or prose, and which dialect a page is in.

use super::{Diagnostic, FORCED, LONGEST_LINE, RAW, directive::Directive, page::Page};
use crate::{
    basic::{
        Dialect,
        dialect::Scan,
        keywords::{Keywords, Role},
        syntax::{self, Names},
    },
    model::Family,
};

const BOTH: [Family; 2] = [Family::Zx81, Family::Ts2068];
/// How much of a line is enough to tell BASIC from prose.
const SAMPLE: usize = 200;
const HALF_KEYWORDS: [&str; 7] = ["GO", "SUB", "ON", "ERR", "DEF", "OPEN", "CLOSE"];

/// Reads one page's lines.
#[derive(Clone, Copy, Debug)]
pub struct Judge {
    pub family: Family,
    pub dialect: Dialect,
    /// Whether the dialect was named and not guessed.
    pub is_told: bool,
    /// Whether the file itself names it, and so was written for a tokenizer and holds no prose.
    pub is_exact: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Sound,
    /// Sound, and it ends in a REM, which would take in anything that followed.
    Remark,
    /// Sound only by an oddity, such as a space in a name.
    Odd,
    Faulty,
}

impl Verdict {
    pub fn is_sound(self) -> bool {
        matches!(self, Self::Sound | Self::Remark)
    }
}

impl Judge {
    pub fn for_page(
        page: &Page,
        family: Family,
        chosen: Option<Dialect>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let stated = page.directives().find_map(|directive| match directive {
            Directive::Dialect(dialect) => Some(dialect),
            _ => None,
        });
        let told = stated.or(chosen);
        let dialect = told.unwrap_or_else(|| guess_dialect(page, family, diagnostics));
        Self {
            family,
            dialect,
            is_told: told.is_some(),
            is_exact: stated.is_some(),
        }
    }

    pub fn scan(self, text: &str) -> Scan {
        self.dialect.scan(self.family, text)
    }

    /// Judges a line, with its number if it has one.
    pub fn verdict(self, line: &str) -> Verdict {
        let body = split_number(line).map_or(line, |(_, body)| body);
        if is_unchecked(body) {
            return Verdict::Sound;
        }
        if body.trim().is_empty() || body.len() > LONGEST_LINE {
            return Verdict::Faulty;
        }
        let parsed = syntax::parse(self.family, &self.scan(body).atoms, &Names::default());
        match parsed {
            _ if parsed.fault.is_some() => Verdict::Faulty,
            _ if parsed.has_spaced_name || parsed.oddity.is_some() => Verdict::Odd,
            _ if parsed.has_remark => Verdict::Remark,
            _ => Verdict::Sound,
        }
    }
}

/// Takes the dialect that understands most of the page's escapes, and says so if it matters.
fn guess_dialect(page: &Page, family: Family, diagnostics: &mut Vec<Diagnostic>) -> Dialect {
    let has_numbers = page
        .rows
        .iter()
        .any(|row| numbered_statement(&row.text).is_some());
    let bodies = page
        .rows
        .iter()
        .filter_map(|row| match split_number(&row.text) {
            Some((_, body)) => Some((row, body)),
            None => (!has_numbers && !row.text.trim_start().starts_with(['#', '`']))
                .then_some((row, row.text.as_str())),
        });
    let bodies: Vec<_> = bodies
        .filter(|(_, body)| body.len() <= LONGEST_LINE && !is_prose(body))
        .collect();
    let fit = |dialect: Dialect| {
        let with_escapes = bodies
            .iter()
            .filter(|(_, body)| body.contains(['\\', '%', '#', '`', '{', '\t']));
        with_escapes
            .map(|(_, body)| dialect.scan(family, body).fit)
            .sum::<isize>()
    };
    let own = Dialect::default();
    let rivals = Dialect::rivals(family)
        .iter()
        .map(|&rival| (fit(rival), rival));
    let Some((rival_fit, rival)) = rivals
        .filter(|&(fit, _)| fit > 0)
        .max_by_key(|&(fit, _)| fit)
    else {
        return own;
    };
    let own_fit = fit(own);
    let (taken, other) = if rival_fit > own_fit {
        (rival, own)
    } else {
        (own, rival)
    };
    let difference = bodies
        .iter()
        .filter(|_| rival_fit >= own_fit)
        .find_map(|(row, body)| {
            let (ours, theirs) = (taken.scan(family, body), other.scan(family, body));
            let index = ours
                .atoms
                .iter()
                .zip(&theirs.atoms)
                .position(|(ours, theirs)| ours != theirs)?;
            let start = row.text.len() - body.len();
            Some((
                row,
                start + ours.offsets[index]..start + ours.offsets[index + 1],
            ))
        });
    if let Some((row, place)) = difference {
        let name = match (taken == own, family) {
            (true, Family::Zx81) => Dialect::Zxtext2p,
            (true, Family::Ts2068) => Dialect::Zmakebas,
            (false, _) => taken,
        };
        let warning = Diagnostic::warning(format!(
            "guessed that this listing is in the {name} dialect, which decides what this means"
        ));
        diagnostics.push(warning.at(row, place).with_help(format!(
            "say --dialect {name} if that is right, or --dialect {other}"
        )));
    }
    taken
}

/// A row's leading number, and what follows it.
pub fn split_number(row: &str) -> Option<(u32, &str)> {
    let text = row.trim_start();
    let body = text.trim_start_matches(|character: char| character.is_ascii_digit());
    let digits = &text[..text.len() - body.len()];
    // A listing copied from the screen has the editor's cursor in one line.
    let after_cursor = body
        .strip_prefix('>')
        .or(body.strip_prefix("%>"))
        .filter(|rest| starts_with_statement(rest));
    (!digits.is_empty()).then(|| {
        (
            digits.parse().unwrap_or(u32::MAX),
            after_cursor.unwrap_or(body),
        )
    })
}

/// The number of a row that has the look of a line of BASIC.
pub fn numbered_statement(row: &str) -> Option<u32> {
    let (number, body) = split_number(row)?;
    (starts_with_statement(body) && !is_prose(body) || is_unchecked(body)).then_some(number)
}

/// The length of the statement keyword, of either BASIC, that `text` starts with.
pub fn statement_length(text: &str) -> Option<usize> {
    let first = text.chars().next()?;
    let spellings = BOTH
        .into_iter()
        .flat_map(|family| Keywords::of(family).starting_with(first));
    let statements = spellings.filter(|(_, keyword)| matches!(keyword.role, Role::Statement(_)));
    let length = |spelling: &str| {
        let rest = spelling.split(' ').try_fold(text, |rest, word| {
            let (start, rest) = rest.trim_start_matches(' ').split_at_checked(word.len())?;
            start.eq_ignore_ascii_case(word).then_some(rest)
        })?;
        Some(text.len() - rest.len())
    };
    statements
        .filter_map(|(spelling, _)| length(spelling))
        .max()
}

/// Whether text starts with a statement's keyword, and not just with a word such as "Format".
pub fn starts_with_statement(text: &str) -> bool {
    let text = text.trim_start();
    statement_length(text).is_some_and(|length| {
        let word = text.split(' ').next().unwrap_or_default();
        !text[length..].starts_with(|next: char| next.is_ascii_lowercase())
            || has_symbols(word)
            || word.len() == length + 1 && word == text.trim_end()
    })
}

pub fn is_statement_in_capitals(word: &str) -> bool {
    !word.contains(char::is_lowercase) && statement_length(word) == Some(word.len())
}

/// Whether a faulty line was meant as a statement.
pub fn resembles_statement(body: &str) -> bool {
    let body = body.trim_start();
    let (word, rest) = body.split_at(
        body.find(|character: char| !character.is_ascii_alphanumeric())
            .unwrap_or(body.len()),
    );
    let is_misprint = || {
        word.len() > 2
            && BOTH
                .into_iter()
                .any(|family| syntax::similar_statement(family, word).is_some())
    };
    let is_code = body.starts_with(|first: char| first.is_ascii_alphabetic() || first == '?')
        && has_symbols(rest);
    !is_prose(body) && (starts_with_statement(body) || is_code || is_misprint() || word == "END")
}

/// Whether text has signs that are common in BASIC and rare in prose.
pub fn has_symbols(text: &str) -> bool {
    text.contains(['=', '"', '$', ';', '<', '>'])
        || text.contains('(')
            && text.contains(|character: char| character.is_ascii_digit())
            && !text.contains(" (")
}

/// Whether text has ordinary words in a row, outside any string or remark.
pub fn is_prose(text: &str) -> bool {
    let sample = &text[..text.floor_char_boundary(SAMPLE)];
    let mut run = 0;
    let needed = if has_symbols(sample) { 3 } else { 2 };
    for word in sample.split('"').step_by(2).flat_map(str::split_whitespace) {
        let word = word.trim_end_matches(['.', ',', '!', '?']);
        if word
            .rsplit(':')
            .next()
            .is_some_and(|last| last.eq_ignore_ascii_case("REM"))
        {
            return false;
        }
        let is_word = word
            .chars()
            .all(|character| character.is_alphabetic() || character == '\'');
        let is_keyword = || {
            BOTH.into_iter()
                .any(|family| Keywords::of(family).spelled(word).is_some())
                || HALF_KEYWORDS
                    .iter()
                    .any(|half| half.eq_ignore_ascii_case(word))
        };
        match is_word {
            true if word.len() < 2 => {}
            true if !is_keyword() => run += 1,
            // Keywords in capitals part names, but "for", "to" and "and" are also English.
            true if word.chars().all(char::is_lowercase) && needed == 2 => {}
            _ => run = 0,
        }
        if run == needed {
            return true;
        }
    }
    false
}

fn is_unchecked(body: &str) -> bool {
    [RAW, FORCED]
        .iter()
        .any(|mark| body.trim_start().starts_with(mark))
}
