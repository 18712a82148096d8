//! Parses a draft's lines and stores them.

use std::ops::Range;

use super::{
    Diagnostic, FORCED, LONGEST_LINE, RAW, Severity,
    draft::{Draft, Written},
    lint,
};
use crate::basic::{
    Program,
    dialect::Scan,
    program::{END_OF_LINES, LAST_LINE_NUMBER},
    syntax::{self, Fault, Names, Parsed},
};

/// A line, and what the parser made of it.
pub struct Checked<'a> {
    pub written: &'a Written,
    pub parsed: Parsed,
    scan: Scan,
    /// Where the scanned text starts in the row.
    start: usize,
    /// `RAW` or `FORCED`, if the line starts with one.
    mark: Option<&'static str>,
}

pub fn program(draft: &Draft, force: bool, diagnostics: &mut Vec<Diagnostic>) -> Program {
    let mut lines: Vec<_> = draft
        .lines
        .values()
        .filter_map(|written| {
            Checked::scan(written)
                .map_err(|error| diagnostics.push(error))
                .ok()
        })
        .collect();

    // Which words are names depends on what the whole program sets, so every line is parsed twice.
    let mut names = Names::of(&draft.variables);
    names.extend(
        lines
            .iter()
            .flat_map(|line| line.parse(&Names::default()).sets)
            .collect::<Vec<_>>(),
    );

    let mut program = draft.program.clone();
    let family = program.family;
    for line in &mut lines {
        line.parsed = line.parse(&names);
        let number = line.written.number;
        let number_fault = (number > LAST_LINE_NUMBER.into() && line.mark.is_none()).then(|| {
            let error = Diagnostic::error(format!(
                "line {number}: line numbers stop at {LAST_LINE_NUMBER}"
            ));
            error
                .on(&line.written.row)
                .with_help("give it a lower number")
        });
        let syntax_fault = line.parsed.fault.as_ref().map(
            |Fault {
                 place,
                 message,
                 help,
             }| {
                let mut error = line.diagnostic(Diagnostic::error(message), place.clone());
                error.help.clone_from(help);
                error
            },
        );
        for mut fault in number_fault.into_iter().chain(syntax_fault) {
            if force {
                fault.severity = Severity::Warning;
                fault.help = Some("stored as it stands, because of --force".to_owned());
            }
            diagnostics.push(fault);
        }
        match line.parsed.fault {
            Some(_) => program.push_line(
                number as u16,
                &syntax::force(family, &line.scan.atoms, &names),
            ),
            None if line.mark == Some(RAW) => {
                program.push_raw_line(number as u16, &line.parsed.codes);
            }
            None => program.push_line(number as u16, &line.parsed.codes),
        }
    }
    program.bytes.extend(&draft.tail);
    program.variables.splice(
        0..0,
        draft
            .variables
            .iter()
            .flat_map(|variable| variable.encode(family)),
    );
    lint::check(
        &lines,
        &names,
        &program,
        draft.autostart_row.as_ref(),
        force,
        diagnostics,
    );
    program
}

impl<'a> Checked<'a> {
    fn scan(written: &'a Written) -> Result<Self, Diagnostic> {
        let Written { number, row, .. } = written;
        let refusal =
            |message: String, help| Err(Diagnostic::error(message).on(row).with_help(help));
        if row.text.len() > LONGEST_LINE {
            return refusal(
                format!("line {number}: it is longer than the limit of {LONGEST_LINE} characters"),
                "split it into several lines",
            );
        }
        if *number >= END_OF_LINES.into() {
            return refusal(
                format!("line numbers stop at {LAST_LINE_NUMBER}"),
                "give this line a lower number",
            );
        }
        let body = written.body().trim_start();
        let mark = [RAW, FORCED]
            .into_iter()
            .find(|mark| body.starts_with(mark));
        let text = mark.map_or(written.body(), |mark| &body[mark.len()..]);
        Ok(Self {
            written,
            parsed: Parsed::default(),
            scan: written.judge.scan(text),
            start: row.text.len() - text.len(),
            mark,
        })
    }

    fn parse(&self, names: &Names) -> Parsed {
        let family = self.written.judge.family;
        let outcome = match self.mark {
            None => return syntax::parse(family, &self.scan.atoms, names),
            Some(RAW) => syntax::verbatim(family, &self.scan.atoms),
            Some(_) => Ok(syntax::force(family, &self.scan.atoms, names)),
        };
        match outcome {
            Ok(codes) => Parsed {
                codes,
                ..Parsed::default()
            },
            Err(fault) => Parsed {
                fault: Some(fault),
                ..Parsed::default()
            },
        }
    }

    /// Whether the parser saw every name in the line.
    pub fn is_understood(&self) -> bool {
        self.mark.is_none() && self.parsed.fault.is_none()
    }

    /// Gives a diagnostic this line's number, and marks some of its atoms.
    pub fn diagnostic(&self, mut diagnostic: Diagnostic, atoms: Range<usize>) -> Diagnostic {
        let offset = |atom: usize| self.start + self.scan.offsets[atom.min(self.scan.atoms.len())];
        diagnostic.message = format!("line {}: {}", self.written.number, diagnostic.message);
        diagnostic.at(&self.written.row, offset(atoms.start)..offset(atoms.end))
    }
}
