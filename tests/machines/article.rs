//! The magazine's own programs, used as its readers would use them.

use std::fs;

use crate::{
    bench::{Bench, typed},
    support::article,
};

const FIRST_TOUR: [&str; 5] = [
    "3 +18+13+8 +5",
    "12+7 +4 +23+14",
    "17+2 +19+6 +9",
    "20+11+24+15+22",
    "1 +16+21+10+25",
];

fn text_of(name: &str) -> String {
    String::from_utf8_lossy(&fs::read(article(name)).unwrap()).into_owned()
}

fn follow_the_instructions(rom: &'static str) {
    let (page, repaired) = (
        text_of("knights-tour-article.txt"),
        text_of("article-zx81.bas"),
    );
    let is_numbered = |line: &&str| line.starts_with(|first: char| first.is_ascii_digit());
    let (_, listing_2) = page.rsplit_once("Listing 2").unwrap();
    let table_rows = page
        .lines()
        .filter(|line| line.split('\t').count() == 3)
        .filter(is_numbered);
    let table_1: Vec<_> = table_rows.flat_map(|row| row.split('\t').skip(1)).collect();
    assert_eq!(table_1.len(), 16);

    let mut lines = vec!["DIM A(8,2)"];
    lines.extend(listing_2.lines().filter(is_numbered));
    lines.push("GOTO 10");
    lines.extend(table_1);
    lines.extend(repaired.lines().filter(is_numbered));
    lines.extend(["FAST", "GOTO 900", "5", "5", "1"]);
    let steps = [typed(&lines), vec!["--until", "ANOTHER"]].concat();
    let mut outcome = Bench::new("zx81", rom).headless(&steps).expect_status(0);
    for row in FIRST_TOUR {
        outcome = outcome.expect_shown(row);
    }
}

/// Solve, stop with a key, type COPY.
fn print_the_board(machine: &'static str, rom: &'static str) {
    let bench = Bench::new(machine, rom);
    let (program, start) = bench.either(
        ("article-zx81.p", "GOTO 900"),
        ("article-ts2068.bas", "RUN"),
    );
    let program = article(program);
    let ending = [
        "--until",
        "ANOTHER",
        "--press",
        "x",
        "--type",
        "COPY",
        "--screenshot",
        "s.png",
    ];
    let steps = [
        &[program.as_str()],
        &typed(&[start, "5", "5", "1"])[..],
        &ending,
    ]
    .concat();
    bench
        .headless(&steps)
        .expect_status(0)
        .expect_shown(FIRST_TOUR[4]);
    assert!(bench.picture("printouts/printout-001.png") == bench.picture("s.png").paper(176));
}

#[test]
#[ignore = "needs ZXKNIGHT_ARTICLES"]
fn the_instructions_work_with_articles() {
    follow_the_instructions("free");
}

#[test]
#[ignore = "needs ZXKNIGHT_ARTICLES and ZXKNIGHT_ROMS"]
fn the_instructions_work_with_articles_with_roms() {
    follow_the_instructions("original");
}

#[test]
#[ignore = "needs ZXKNIGHT_ARTICLES"]
fn both_programs_can_be_printed_with_articles() {
    print_the_board("zx81", "free");
    print_the_board("ts2068", "free");
}

#[test]
#[ignore = "needs ZXKNIGHT_ARTICLES and ZXKNIGHT_ROMS"]
fn both_programs_can_be_printed_with_articles_with_roms() {
    print_the_board("zx81", "original");
    print_the_board("ts2068", "original");
}
