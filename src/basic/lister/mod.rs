//! Writes a program as text that reads well and tokenizes back to the same bytes.
//!
//! Each line is first written the natural way and parsed again. Only if that gives other bytes is
//! it marked `\{raw}` and spelled code for code.

mod writer;

use std::{collections::HashSet, fmt::Write};

use self::writer::{Form, Writer, spelling};
use super::{
    Autostart, Dialect, Line, Number, Program, charset,
    dialect::stored_value,
    display,
    listing::RAW,
    program::LAST_LINE_NUMBER,
    syntax::{self, Names},
    variables::{self, Value, Variable},
};
use crate::model::{Family, Model};

/// A line longer than this is broken into rows of about `ROW_WIDTH`, each ending in a backslash.
const LONGEST_ROW: usize = 400;
const ROW_WIDTH: usize = 96;
const BYTES_IN_A_ROW: usize = 32;

/// The whole program, with directives for all that is saved beside its lines.
pub fn list(program: &Program) -> String {
    let family = program.family;
    let mut rows = vec![
        format!("#machine {}", Model::usual(family).name()),
        format!("#dialect {}", Dialect::Zxknight),
    ];
    if !program.name.is_empty() {
        rows.push(format!("#name {}", quoted(family, &program.name)));
    }
    rows.extend(program.autostart.map(|autostart| match autostart {
        Autostart::Line(number) => format!("#autostart {number}"),
        Autostart::Address(address) => format!("#autostart address {address}"),
    }));
    rows.extend(program.fast.then(|| "#fast".to_owned()));
    if !program
        .lines()
        .map(|line| line.number)
        .is_sorted_by(|first, second| first < second)
    {
        rows.push("#order kept".to_owned());
    }

    let (saved, unknown) = distinct_variables(program);
    rows.extend(exact_lines(program, &saved));
    rows.extend(bytes(
        "program",
        &program.bytes[program.lines().last().map_or(0, |line| line.end())..],
    ));
    rows.extend(
        saved
            .iter()
            .map(|variable| format!("#var {}", variable_text(family, variable))),
    );
    rows.extend(bytes("variables", unknown));
    rows.extend(program.screen.iter().flat_map(|screen| screen_rows(screen)));
    rows.iter().map(|row| broken(row) + "\n").collect()
}

/// One stored line as it would be written, with its number.
pub fn line_text(family: Family, line: &Line) -> String {
    let codes = line
        .body
        .strip_suffix(&[charset::newline(family)])
        .unwrap_or(line.body);
    format!(
        "{} {}",
        line.number,
        Writer::new(family, codes, Form::Natural).text()
    )
    .trim_end()
    .to_owned()
}

/// A variable as `#var` takes it: `N = 3`, `A$ = "TEXT"` or `A(2) = 1,2`.
pub fn variable_text(family: Family, Variable { name, value }: &Variable) -> String {
    let number = |number: &Number| number_text(family, *number);
    let joined = |items: Vec<String>| items.join(",");
    let dimensions = |sizes: &[u16]| joined(sizes.iter().map(u16::to_string).collect());
    match value {
        Value::Number(value) => format!("{name} = {}", number(value)),
        Value::Text(codes) => format!("{name}$ = {}", quoted(family, codes)),
        Value::Numbers { sizes, items } => {
            let shown = if items.iter().all(|item| Some(item) == items.first()) {
                &items[..items.len().min(1)]
            } else {
                items
            };
            format!(
                "{name}({}) = {}",
                dimensions(sizes),
                joined(shown.iter().map(number).collect())
            )
        }
        Value::Characters { sizes, codes } => format!(
            "{name}$({}) = {}",
            dimensions(sizes),
            quoted(family, without_spaces(family, codes))
        ),
        Value::Loop {
            value,
            limit,
            step,
            line,
            statement,
        } => {
            let statement = if family == Family::Ts2068 {
                format!(":{statement}")
            } else {
                String::new()
            };
            format!(
                "{name} = {} TO {} STEP {} LINE {line}{statement}",
                number(value),
                number(limit),
                number(step)
            )
        }
    }
}

/// The variables that `#var` can give, and the bytes after them. A second variable of one name
/// would replace the first, so it goes with those bytes.
fn distinct_variables(program: &Program) -> (Vec<Variable>, &[u8]) {
    let (mut variables, _) = variables::decode(program.family, &program.variables);
    let mut seen = HashSet::new();
    variables.truncate(
        variables
            .iter()
            .take_while(|variable| seen.insert(variable.full_name()))
            .count(),
    );
    let size = variables
        .iter()
        .map(|variable| variable.encode(program.family).len())
        .sum();
    (variables, &program.variables[size..])
}

/// Each line in the most natural form that gives its bytes back.
fn exact_lines(program: &Program, saved: &[Variable]) -> Vec<String> {
    let family = program.family;
    let parse = |text: &str, names: &Names| {
        syntax::parse(family, &Dialect::Zxknight.scan(family, text).atoms, names)
    };
    let mut lines: Vec<_> = program
        .lines()
        .map(|line| {
            let codes = line
                .body
                .strip_suffix(&[charset::newline(family)])
                .filter(|_| line.number <= LAST_LINE_NUMBER);
            let written = |form| {
                Some(Writer::new(family, codes?, form).text()).filter(|text| !text.is_empty())
            };
            // The best is last.
            let forms: Vec<_> = [Form::Careful, Form::Natural]
                .into_iter()
                .filter_map(written)
                .collect();
            (line, forms)
        })
        .collect();

    // A raw line sets no names, which can change how another line reads, so go round until settled.
    let mut is_settled = false;
    while !is_settled {
        let mut names = Names::of(saved);
        names.extend(
            lines
                .iter()
                .filter_map(|(_, forms)| forms.last())
                .flat_map(|text| parse(text, &Names::default()).sets)
                .collect::<Vec<_>>(),
        );
        is_settled = true;
        for (line, forms) in &mut lines {
            let is_wrong = |text: &mut String| {
                let parsed = parse(text, &names);
                parsed.fault.is_some() || parsed.codes != line.body[..line.body.len() - 1]
            };
            while forms.pop_if(is_wrong).is_some() {
                is_settled = false;
            }
        }
    }
    let row = |(line, mut forms): (Line, Vec<String>)| {
        let text = forms
            .pop()
            .unwrap_or_else(|| RAW.to_owned() + &Writer::new(family, line.body, Form::Raw).text());
        format!("{} {text}", line.number)
    };
    lines.into_iter().map(row).collect()
}

fn screen_rows(screen: &[u8]) -> Vec<String> {
    let Some(rows) = display::rows(screen) else {
        let rows = bytes("screen", screen);
        return if rows.is_empty() {
            vec!["#bytes screen".to_owned()]
        } else {
            rows
        };
    };
    let is_full = rows.iter().all(|row| row.len() == display::COLUMNS);
    let shown = rows.iter().map(|row| {
        if is_full {
            without_spaces(Family::Zx81, row)
        } else {
            row
        }
    });
    let directives = shown
        .enumerate()
        .filter(|(_, row)| !row.is_empty())
        .map(|(index, row)| format!("#screen {index} {}", quoted(Family::Zx81, row)));
    (!is_full)
        .then(|| "#screen collapsed".to_owned())
        .into_iter()
        .chain(directives)
        .collect()
}

fn bytes(area: &str, bytes: &[u8]) -> Vec<String> {
    bytes
        .chunks(BYTES_IN_A_ROW)
        .map(|row| format!("#bytes {area} {}", hex(row)))
        .collect()
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().fold(String::new(), |mut text, byte| {
        let _ = write!(text, "{byte:02X}");
        text
    })
}

fn without_spaces(family: Family, codes: &[u8]) -> &[u8] {
    let spaces = codes
        .iter()
        .rev()
        .take_while(|&&code| Some(code) == charset::code(family, ' '));
    &codes[..codes.len() - spaces.count()]
}

fn quoted(family: Family, codes: &[u8]) -> String {
    format!(
        "\"{}\"",
        codes
            .iter()
            .map(|&code| spelling(family, code))
            .collect::<String>()
    )
}

/// In decimal if that gives the same five bytes back, and otherwise in hexadecimal.
fn number_text(family: Family, number: Number) -> String {
    let decimal = number.to_string();
    if stored_value(family, &decimal) == Some(number) {
        decimal
    } else {
        format!("0x{}", hex(&number.0))
    }
}

/// Breaks a long row before escapes or after commas, where it can.
fn broken(row: &str) -> String {
    if row.len() <= LONGEST_ROW {
        return row.to_owned();
    }
    let mut text = String::new();
    let (mut width, mut last) = (0, ' ');
    for character in row.chars() {
        let is_good_place = character == '\\' || last == ',' || width > ROW_WIDTH + 16;
        if width >= ROW_WIDTH && is_good_place && last != '\\' {
            text += "\\\n";
            width = 0;
        }
        text.push(character);
        (width, last) = (width + 1, character);
    }
    text
}
