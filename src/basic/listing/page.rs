//! A file as rows of plain text.

use std::sync::Arc;

use super::{Diagnostic, LARGEST_LISTING, Source, directive::Directive, encoding, judge, markup};

/// One line of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub file: Arc<str>,
    /// Counting from 1.
    pub number: usize,
    pub text: String,
}

pub struct Page {
    pub name: Arc<str>,
    pub rows: Vec<Row>,
}

impl Row {
    pub fn with_text(&self, text: impl Into<String>) -> Self {
        Self {
            file: self.file.clone(),
            number: self.number,
            text: text.into(),
        }
    }
}

impl Page {
    pub fn read(source: Source, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let mut page = Self {
            name: source.name.into(),
            rows: Vec::new(),
        };
        if source.bytes.len() > LARGEST_LISTING {
            let error = Diagnostic::error(format!(
                "{} is larger than the limit of {} MB for a listing",
                source.name,
                LARGEST_LISTING >> 20
            ));
            diagnostics.push(error.with_help("copy the listing out into a file of its own"));
            return page;
        }
        let text = encoding::decode(source.bytes);
        // A file that names its dialect was written for a tokenizer, and means every character.
        let is_exact = text.lines().any(|line| line.starts_with("#dialect "));
        let is_html = !is_exact && markup::is_html(&text);
        let has_entities = is_html || !is_exact && markup::has_entities(&text);
        let has_backslashes = !is_exact && markup::has_markdown_escapes(&text);
        let rows = if is_html {
            markup::without_tags(&text)
        } else {
            text.lines().map(str::to_owned).zip(1..).collect()
        };

        let mut goes_on = false;
        for (mut text, number) in rows {
            if has_entities {
                text = markup::without_entities(&text);
            }
            if has_backslashes {
                text = markup::without_markdown_escapes(&text);
            }
            let doubt = (!is_exact).then(|| doubt_about_strings(&text)).flatten();
            let text = encoding::plain(&text);
            let continues = goes_on;
            goes_on = text.bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1;
            let text = &text[..text.len() - usize::from(goes_on)];
            match page.rows.last_mut() {
                Some(last) if continues => last.text += text,
                _ => {
                    let parts = if is_exact {
                        vec![text.to_owned()]
                    } else {
                        markup::without_markdown(text)
                    };
                    page.rows.extend(parts.into_iter().map(|text| Row {
                        file: page.name.clone(),
                        number,
                        text,
                    }));
                }
            }
            diagnostics.extend(
                doubt
                    .zip(page.rows.last())
                    .map(|(warning, row)| warning.on(row)),
            );
            goes_on &= page
                .rows
                .last()
                .is_some_and(|row| !row.text.starts_with("# "));
        }
        page.drop_marks_after_numbers(diagnostics);
        page
    }

    /// Makes `10. PRINT` and `10: PRINT` into `10 PRINT`, if no line is written the usual way.
    fn drop_marks_after_numbers(&mut self, diagnostics: &mut Vec<Diagnostic>) {
        let mark = |row: &Row| {
            let (_, body) = judge::split_number(&row.text)?;
            let rest = body
                .strip_prefix(['.', ':', ')'])
                .filter(|rest| rest.starts_with([' ', '\t']))?;
            let is_sentence = rest.trim_end().ends_with('.') && !judge::has_symbols(rest);
            (judge::resembles_statement(rest) && !is_sentence).then(|| row.text.len() - body.len())
        };
        let marked: Vec<_> = self
            .rows
            .iter()
            .enumerate()
            .filter_map(|(index, row)| Some((index, mark(row)?)))
            .collect();
        let plain = self
            .rows
            .iter()
            .filter_map(|row| judge::numbered_statement(&row.text))
            .count();
        if let Some(&(index, place)) = marked.first().filter(|_| plain == 0) {
            diagnostics.push(
                Diagnostic::warning("left out the mark after each line's number")
                    .at(&self.rows[index], place..place + 1),
            );
            for (index, place) in marked {
                self.rows[index].text.remove(place);
            }
        }
    }

    /// The directives that are well formed.
    pub fn directives(&self) -> impl Iterator<Item = Directive<'_>> {
        self.rows
            .iter()
            .filter_map(|row| Directive::parse(&row.text)?.ok())
    }
}

/// A warning if a line's strings have a dash, which web sites also make out of two hyphens.
fn doubt_about_strings(text: &str) -> Option<Diagnostic> {
    const DASHES: [char; 2] = ['–', '—'];
    let number = text
        .contains(DASHES)
        .then(|| judge::numbered_statement(text))??;
    let mut strings = text.split(['"', '“', '”', '„']).skip(1).step_by(2);
    let warning = Diagnostic::warning(format!(
        "line {number}: a dash in a string was taken for one `-`"
    ));
    strings
        .any(|string| string.contains(DASHES))
        .then(|| warning.with_help("it may once have been two or three"))
}
