//! The parser against the original ROMs' editors: both must take and refuse the same lines, and
//! store the same bytes.

use std::{collections::BTreeSet, fmt::Write};

use crate::{generator::Generator, support::Desk};

const BATCH: usize = 60;
const BATCHES: usize = 20;

/// The numbers of the lines that `tokenize` refuses.
fn refused_by_the_parser(desk: &Desk, machine: &str, lines: &[String]) -> BTreeSet<usize> {
    desk.write(
        "all.bas",
        format!(
            "#dialect zxknight\n#machine {machine}\n{}",
            lines.join("\n")
        ),
    );
    let messages = desk.run(&["tokenize", "--check", "all.bas"]).stderr;
    assert!(
        !messages.contains("joined") && !messages.contains("parted"),
        "{messages}"
    );
    let number = |message: &str| {
        message
            .strip_prefix("error: line ")?
            .split(':')
            .next()?
            .parse()
            .ok()
    };
    messages.lines().filter_map(number).collect()
}

/// Types lines at the original ROM. Gives the listing that it then saves, or the line it refused.
fn type_in(machine: &str, lines: &[&String]) -> Result<String, usize> {
    let desk = Desk::new();
    let mut arguments = vec![
        "run",
        "--headless",
        "--rom",
        "original",
        "--machine",
        machine,
    ];
    arguments.extend(lines.iter().flat_map(|line| ["--type", line]));
    arguments.extend(["--type", "SAVE \"T\""]);
    let tape = if machine == "zx81" { "t.p" } else { "t.tap" };
    arguments.extend(["--press", "enter"].iter().filter(|_| machine != "zx81"));
    let outcome = desk.run(&arguments);
    if let Some((_, refused)) = outcome.stderr.split_once("--type '") {
        let number = refused.split(' ').next().unwrap().parse();
        return Err(number.unwrap_or_else(|_| panic!("{outcome:?}")));
    }
    assert!(desk.path(tape).exists(), "{lines:?}\n{outcome:?}");
    Ok(desk.run(&["list", tape]).expect_status(0).stdout)
}

/// A listing's lines. After DEF FN the ROM leaves junk in each parameter's spare bytes.
fn basic(listing: &str) -> Vec<String> {
    let without_junk = |line: &str| {
        let mut parts = line.split("\\{=");
        let first = parts.next().unwrap().to_owned();
        parts.fold(first, |text, part| match part.split_once('}') {
            Some((_, rest)) if text.ends_with(['x', '$']) => text + rest,
            _ => text + "\\{=" + part,
        })
    };
    listing
        .lines()
        .filter(|row| !row.starts_with('#'))
        .map(without_junk)
        .collect()
}

/// What the two disagree about in one batch, and how many of its lines the parser refuses.
fn disagreements(machine: &str, lines: &[String], report: &mut String) -> usize {
    let desk = Desk::new();
    let refused = refused_by_the_parser(&desk, machine, lines);
    for line in refused.iter().map(|number| &lines[number - 1]) {
        if type_in(machine, &[line]).is_ok() {
            writeln!(report, "only the ROM takes: {line}").unwrap();
        }
    }

    let mut taken: Vec<_> = (1..)
        .zip(lines)
        .filter(|(number, _)| !refused.contains(number))
        .map(|(_, line)| line)
        .collect();
    let theirs = loop {
        match type_in(machine, &taken) {
            Ok(listing) => break listing,
            Err(number) => {
                writeln!(report, "only the parser takes: {}", lines[number - 1]).unwrap();
                taken.retain(|line| **line != lines[number - 1]);
            }
        }
    };
    let text: Vec<_> = taken.iter().map(|line| line.as_str()).collect();
    desk.write(
        "taken.bas",
        format!("#dialect zxknight\n#machine {machine}\n{}", text.join("\n")),
    );
    let ours = desk.run(&["list", "taken.bas"]).expect_status(0).stdout;
    assert_eq!(basic(&ours).len(), basic(&theirs).len(), "{ours}\n{theirs}");
    for (ours, theirs) in basic(&ours)
        .iter()
        .zip(basic(&theirs))
        .filter(|(ours, theirs)| *ours != theirs)
    {
        writeln!(
            report,
            "stored differently: {ours}\n         by the ROM: {theirs}"
        )
        .unwrap();
    }
    refused.len()
}

fn compare(machine: &str, mut statement: impl FnMut(&mut Generator) -> String) -> usize {
    let mut generator = Generator::new(machine);
    let mut report = String::new();
    let batch = |_| {
        let lines: Vec<_> = (1..=BATCH)
            .map(|number| format!("{number} {}", statement(&mut generator)))
            .collect();
        disagreements(machine, &lines, &mut report)
    };
    let refused = (0..BATCHES).map(batch).sum();
    assert!(report.is_empty(), "{report}");
    println!(
        "{machine}: {} lines, {refused} refused by both",
        BATCH * BATCHES
    );
    refused
}

#[test]
#[ignore = "needs the original ROMs"]
fn the_zx81_editor_agrees_on_generated_lines() {
    assert!(compare("zx81", Generator::line) > BATCH);
}

#[test]
#[ignore = "needs the original ROMs"]
fn the_ts2068_editor_agrees_on_generated_lines() {
    assert!(compare("ts2068", Generator::line) > BATCH);
}

#[test]
#[ignore = "needs the original ROMs"]
fn numbers_are_stored_as_the_roms_store_them() {
    for machine in ["zx81", "ts2068"] {
        compare(machine, |generator| {
            format!("PRINT {}", generator.literal())
        });
    }
}
