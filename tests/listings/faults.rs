//! What is said about a listing that is wrong, or will probably fail.

use crate::{assert_none, support::Desk, tokenize};

#[test]
fn a_fault_is_shown_in_its_place_with_a_suggestion() {
    let outcome = tokenize("zx81", "# A game\n10 CLS\n20 PRNT \"A\"\n", &[])
        .outcome
        .expect_status(1);
    let wanted = "\
error: line 20: PRNT is not a statement
 --> in.bas:3:4
  |
3 | 20 PRNT \"A\"
  |    ^^^^
  |
  = help: did you mean PRINT?
";
    assert!(outcome.stderr.starts_with(wanted), "{}", outcome.stderr);
}

#[test]
fn every_fault_is_reported_and_the_old_tape_is_kept() {
    let desk = Desk::new();
    desk.write("in.bas", "10 PRNT 1\n20 CLS\n30 LET A$=1\n40 GOTO\n");
    desk.write("out.p", "old");
    let outcome = desk
        .run(&["tokenize", "in.bas", "-o", "out.p"])
        .expect_status(1);
    outcome
        .expect_message("line 10: ")
        .expect_message("line 30: ")
        .expect_message("line 40: ")
        .expect_message("has 3 errors");
    assert_eq!(desk.read("out.p"), b"old");
}

fn lacks(machine: &str, text: &str, status: i32, message: &str) -> Option<String> {
    let outcome = tokenize(machine, text, &[]).outcome;
    (outcome.status != status || !outcome.stderr.contains(message))
        .then(|| format!("{text:?} lacks {message:?}:\n{}", outcome.stderr))
}

#[test]
fn each_kind_of_fault_is_named() {
    let cases = [
        ("zx81", "10 PRINTT \"A\"", "did you mean PRINT?"),
        ("zx81", "10 G0T0 10", "did you mean GOTO?"),
        ("zx81", "10 END", "write STOP"),
        ("zx81", "2O PRINT \"A\"", "read 0 as O"),
        (
            "zx81",
            "10 CLS\n20 FROB\n30 STOP",
            "FROB is not a statement",
        ),
        ("zx81", "10 DATA 1,2", "DATA is TS2068 BASIC"),
        ("zx81", "10 PRINT LEFT$(A$,1)", "slice the string"),
        ("zx81", "10 PRINT CHS$(2)", "did you mean CHR$?"),
        ("zx81", "10 PRINT RND(1)", "RND takes no argument"),
        (
            "zx81",
            "10 LET NAME$=\"A\"",
            "a string must have a one-letter name",
        ),
        ("zx81", "10 FOR AB=1 TO 2", "must be a single letter"),
        ("zx81", "10 NEXT", "as in NEXT I"),
        ("zx81", "10 IF A=1 GOTO 10", "put THEN before it"),
        ("zx81", "10 IF A=>1 THEN STOP", "write >="),
        ("zx81", "10 INPUT \"NAME\";A$", "INPUT has no prompt"),
        ("zx81", "10 PRINT 1)", "never opened"),
        ("zx81", "10 PRINT \"A\" 1", "between items"),
        (
            "zx81",
            "10 PRINT \"A\"*2",
            "a string where a number is needed",
        ),
        ("zx81", "10 PRINT \"100%\"", "inverse quote"),
        ("zx81", "10 PRINT \"IT’S\"", "no apostrophe"),
        ("zx81", "10 PRINT 1E39", "out of range"),
        ("zx81", "10000 STOP", "line numbers stop at 9999"),
        ("zx81", "99999999999 STOP", "line numbers stop at 9999"),
        ("zx81", "10 CLS\nLET A=1\n30 STOP", "has no line number"),
        (
            "zx81",
            "Nothing but prose here.",
            "found no BASIC in in.bas",
        ),
        ("zx81", "", "found no BASIC"),
        ("zx81", "10 CLS\n#autostrat 10", "write #autostart 900"),
        (
            "zx81",
            "10 CLS\n#fix 10 \"STOP\" \"RUN\"",
            "does not have the text `STOP`",
        ),
        (
            "zx81",
            "10 CLS\n#fix 20 \"CLS\" \"RUN\"",
            "no such line to fix",
        ),
        (
            "zx81",
            "10 CLS\n#var A(2,2) = 1,2,3",
            "holds 4 numbers, and 3 are given",
        ),
        (
            "ts2068",
            "10 PRINT \"é\"",
            "the TS2068 has no character `é`",
        ),
        ("ts2068", "10 CLS STOP", "put a colon"),
        ("ts2068", "10 IF a THEN STOP ELSE RUN", "has no ELSE"),
        (
            "ts2068",
            "10 DEF FN f$(x)=x",
            "a number where a string is needed",
        ),
        (
            "ts2068",
            "10 INPUT p: INPUT l\n20 IF p8 THEN GO TO 90\n100 STOP",
            "between a `<` and the next `>`",
        ),
    ];
    assert_none(cases.map(|(machine, text, message)| lacks(machine, text, 1, message)));
}

#[test]
fn what_will_probably_fail_is_warned_of() {
    let large = |lines| {
        (1..=lines)
            .map(|number| format!("{number} REM {}\n", "X".repeat(100)))
            .collect::<Vec<_>>()
            .concat()
    };
    let cases = [
        (
            "zx81",
            "10 GOSUB 15\n20 STOP",
            "warning: line 10: there is no line 15",
        ),
        (
            "zx81",
            "10 LET SCORE=1\n20 PRINT SCOER",
            "did you mean SCORE?",
        ),
        (
            "zx81",
            "10 LET A(1)=1",
            "the array A is never made with DIM",
        ),
        ("zx81", "10 NEXT I", "the variable I is never set"),
        ("zx81", "10 GOTO 1 0", "reads these digits as one number"),
        (
            "zx81",
            "10 SAVE \"A\" LINE 10",
            "ignores what follows the name",
        ),
        ("zx81", "10 CLS\n#autostart 20", "no line 20 or later"),
        ("zx81", "10 REM A GAME 20 CLS", "kept as part of the REM"),
        (
            "zx81",
            &large(160),
            "warning: the program is too large for the RAM",
        ),
        (
            "ts2068",
            &large(400),
            "warning: the program is too large for the RAM",
        ),
    ];
    assert_none(cases.map(|(machine, text, message)| lacks(machine, text, 0, message)));
    assert_none([
        lacks("zx81", &large(500), 1, "no tape can hold it"),
        lacks("ts2068", &large(700), 1, "no tape can hold it"),
    ]);
}

#[test]
fn force_stores_a_faulty_line_as_it_stands() {
    let desk = Desk::new();
    desk.write("in.bas", "10 PRINT AT 1;\"A\"\n20 SLOW 4\n");
    desk.run(&["tokenize", "in.bas", "--force", "-o", "out.p"])
        .expect_status(0)
        .expect_message("warning: line 10: AT needs");
    let listing = desk.run(&["list", "out.p"]).stdout;
    assert!(
        listing.ends_with("10 \\{force} PRINT AT 1;\"A\"\n20 \\{force} SLOW 4\n"),
        "{listing}"
    );
}

#[test]
fn control_codes_in_a_listing_never_reach_the_terminal() {
    let outcome = tokenize("zx81", "10 PRINT \"\x1B[2J\"\n20 CLS\n#fix 20 \"\u{9B}\" \"\"\n# and a remark that is long enough to show that this is text, with two such codes in it\n", &[]).outcome.expect_status(1);
    assert!(
        outcome.stderr.contains("U+001B") && !outcome.stderr.contains(['\x1B', '\u{9B}']),
        "{:?}",
        outcome.stderr
    );
}
