//! Labels and automatic line numbers, as zmakebas, zxtext2p and EightyOne have them.
//!
//! `@name:` marks a line and `@name` stands for its number. Lines are numbered from 10 in steps of
//! 2; a line may give its own number, and `9000+5` sets the step as well.

use std::collections::HashMap;

use super::{
    Diagnostic,
    judge::{self, Judge},
    markup::FENCE,
    page::{Page, Row},
};
use crate::basic::Dialect;

const FIRST_NUMBER: u32 = 10;
const USUAL_STEP: u32 = 2;

/// The page with a number on every line and no labels, if it is written in that style.
pub fn number_lines(page: &Page, judge: Judge, diagnostics: &mut Vec<Diagnostic>) -> Option<Page> {
    if !wants_numbers(page, judge) {
        return None;
    }
    let mut labels = HashMap::new();
    let mut waiting = Vec::new();
    let mut rows = Vec::new();
    let (mut pinned, mut last, mut step) = (None, None, USUAL_STEP);
    for row in &page.rows {
        if !is_code(row) {
            rows.push(row.clone());
            continue;
        }
        let mut text = row.text.trim_start();
        if let Some((number, rest)) = judge::split_number(text) {
            (pinned, text) = (Some(number), rest);
            if let Some((new_step, rest)) = rest.strip_prefix('+').and_then(judge::split_number) {
                (step, text) = (new_step.max(1), rest);
            }
        }
        while let Some((name, rest)) = definition(text) {
            waiting.push((name, row));
            text = rest;
        }
        if text.trim().is_empty() {
            continue;
        }
        let number = pinned
            .take()
            .or(last.map(|last: u32| last.saturating_add(step)))
            .unwrap_or(FIRST_NUMBER);
        last = Some(number);
        for (name, row) in waiting.drain(..) {
            if labels.insert(name, number).is_some() {
                diagnostics.push(
                    Diagnostic::error(format!("the label @{name} is defined twice"))
                        .on(row)
                        .with_help("rename one of them"),
                );
            }
        }
        rows.push(row.with_text(format!("{number} {}", text.trim_start())));
    }
    let past_the_end = last.map_or(FIRST_NUMBER, |last| last.saturating_add(step));
    labels.extend(waiting.into_iter().map(|(name, _)| (name, past_the_end)));
    for row in rows.iter_mut().filter(|row| is_code(row)) {
        row.text = resolved(row, &labels, diagnostics);
    }
    diagnostics.push(Diagnostic::note(format!(
        "{} has lines with no number, so they were numbered in steps of {USUAL_STEP}",
        page.name
    )));
    Some(Page {
        name: page.name.clone(),
        rows,
    })
}

fn is_code(row: &Row) -> bool {
    !row.text.trim().is_empty() && !row.text.trim_start().starts_with('#') && row.text != FENCE
}

fn wants_numbers(page: &Page, judge: Judge) -> bool {
    let rows = || {
        page.rows
            .iter()
            .filter(|row| is_code(row))
            .map(|row| row.text.as_str())
    };
    let is_statement = |text: &str| judge::starts_with_statement(text) && !judge::is_prose(text);
    let statements = rows().filter(|text| is_statement(text)).count();
    let numbered = rows()
        .filter(|text| judge::numbered_statement(text).is_some())
        .count();
    let defines_label = |text| {
        definition(judge::split_number(text).map_or(text, |(_, body)| body))
            .is_some_and(|(_, rest)| rest.trim().is_empty() || is_statement(rest))
    };
    let is_all_code = 4 * (statements + numbered) >= 3 * rows().count();
    rows().any(defines_label)
        || statements > 0
            && is_all_code
            && (statements > numbered || judge.dialect == Dialect::EightyOne && judge.is_told)
}

/// The name at the start of `text`, and what follows it.
fn name(text: &str) -> (&str, &str) {
    text.split_at(
        text.find(|character: char| !character.is_ascii_alphanumeric() && character != '_')
            .unwrap_or(text.len()),
    )
}

fn definition(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = name(text.trim_start().strip_prefix('@')?);
    Some((name, rest.strip_prefix(':').filter(|_| !name.is_empty())?))
}

/// A row's text with each label replaced by its number.
fn resolved(row: &Row, labels: &HashMap<&str, u32>, diagnostics: &mut Vec<Diagnostic>) -> String {
    let mut text = String::new();
    let mut rest = row.text.as_str();
    let (mut in_string, mut in_remark) = (false, false);
    while let Some((before, after)) = rest.split_once('@') {
        in_string ^= before.matches('"').count() % 2 == 1;
        in_remark |= before
            .split([' ', ':'])
            .any(|word| word.eq_ignore_ascii_case("REM"));
        text += before;
        let (name, following) = name(after);
        let is_escape = before.ends_with('\\') || name.is_empty();
        rest = following;
        match labels.get(name).filter(|_| !is_escape) {
            // In a string only VAL has a use for a label, but zmakebas replaces it anywhere.
            Some(number) => text += &number.to_string(),
            None if is_escape || in_string || in_remark => text.extend(["@", name]),
            None => {
                let end = row.text.len() - following.len();
                let error = Diagnostic::error(format!("there is no label @{name}"))
                    .at(row, end - name.len() - 1..end);
                diagnostics
                    .push(error.with_help(format!("put @{name}: before the line that is meant")));
                text += &FIRST_NUMBER.to_string();
            }
        }
    }
    text + rest
}
