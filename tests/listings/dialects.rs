//! Other tools' spellings.

use crate::{assert_none, difference, tokenize};

/// Whether a string written as `text` holds `codes`, and whether the dialect had to be guessed.
fn misread(
    machine: &str,
    options: &[&str],
    text: &str,
    codes: &[u8],
    warns: bool,
) -> Option<String> {
    let escapes: Vec<_> = codes.iter().map(|code| format!("\\{{{code}}}")).collect();
    let wanted = tokenize(
        machine,
        format!("#dialect zxknight\n10 PRINT \"{}\"", escapes.concat()),
        &[],
    );
    let found = tokenize(machine, format!("10 PRINT \"{text}\""), options);
    (found.tape.is_none() || found.tape != wanted.tape || found.warns() != warns)
        .then(|| format!("{text}\n{}", found.outcome.stderr))
}

#[test]
fn spellings_that_every_reading_agrees_on_need_no_guess() {
    let cases: [(&str, &str, &[u8]); 7] = [
        (
            "zx81",
            r"\  \' \ '\''\. \: \.'\:'\::\.:\:.\..\':\ :\'.\ .",
            &[
                0, 1, 2, 3, 4, 5, 6, 7, 128, 129, 130, 131, 132, 133, 134, 135,
            ],
        ),
        (
            "ts2068",
            r"\  \' \ '\''\. \: \.'\:'\::\.:\:.\..\':\ :\'.\ .",
            &[
                128, 130, 129, 131, 136, 138, 137, 139, 143, 141, 142, 140, 135, 133, 134, 132,
            ],
        ),
        ("zx81", "▘▀▞█▗▒", &[1, 3, 6, 128, 135, 8]),
        (
            "zx81",
            r##"\##\,,\~~\@@\;;\!!%A%0%$%"\"#%#% \7Ea"##,
            &[
                8, 9, 10, 136, 137, 138, 166, 156, 141, 139, 192, 12, 140, 128, 126, 38,
            ],
        ),
        ("zx81", r"\{0x7E}\{PRINT}\{NEWLINE}", &[126, 245, 118]),
        (
            "ts2068",
            r"\a\U`\*\\£©%I",
            &[144, 164, 96, 127, 92, 96, 127, 37, 73],
        ),
        (
            "ts2068",
            r"\{INK 2}\{AT 1,2}\{TAB 3}\_A",
            &[16, 2, 22, 1, 2, 23, 3, 0, 144],
        ),
    ];
    assert_none(cases.map(|(machine, text, codes)| misread(machine, &[], text, codes, false)));
}

#[test]
fn a_dialect_is_guessed_from_its_escapes_and_named() {
    let cases: [(&str, &str, &str, &[u8]); 5] = [
        (
            "zx81",
            "zmakebas",
            r"\!:\!.\!'\|:\|.\|'aA\0\$`\\\@",
            &[8, 9, 10, 136, 137, 138, 166, 38, 156, 141, 192, 12, 140],
        ),
        ("zx81", "zxtext2p", r"\76", &[118]),
        (
            "ts2068",
            "bas2tap",
            "{A}{7E}{-1}{+8}{+7}{-8}{(C)}{INK 2}{AT 1,2}\t",
            &[144, 126, 129, 143, 136, 128, 127, 16, 2, 22, 1, 2, 6],
        ),
        ("ts2068", "eightyone", r"\_A\10\02\7E", &[144, 16, 2, 126]),
        ("ts2068", "zmakebas", r"\ab", &[144, 98]),
    ];
    for (machine, dialect, text, codes) in cases {
        assert_none([
            misread(machine, &[], text, codes, true),
            misread(machine, &["--dialect", dialect], text, codes, false),
        ]);
        tokenize(machine, format!("10 PRINT \"{text}\""), &[])
            .outcome
            .expect_message(&format!("in the {dialect} dialect"));
    }
}

#[test]
fn the_option_settles_a_conflict() {
    assert_none([
        misread("zx81", &[], "a", &[38], false),
        misread(
            "zx81",
            &["--dialect", "zmakebas"],
            r#"a\"\76"#,
            &[166, 139, 163, 34],
            false,
        ),
        misread("ts2068", &["--dialect", "eightyone"], r"\ab", &[171], false),
        misread(
            "ts2068",
            &["--dialect", "bas2tap"],
            r"\{20}",
            &[92, 32],
            false,
        ),
    ]);
}

#[test]
fn labels_and_automatic_numbers_are_read() {
    let cases = [
        (
            "zx81",
            "@top:\nPRINT \"A\"\nGOSUB @sub\nGOTO @top\n@sub: RETURN\n",
            "10 PRINT \"A\"\n12 GOSUB 16\n14 GOTO 10\n16 RETURN",
        ),
        (
            "ts2068",
            "# A remark\ncls\nprint \"a@b\";\\\n1\n9000+5 stop\nrun\n",
            "10 CLS\n12 PRINT \"a@b\";1\n9000 STOP\n9005 RUN",
        ),
        (
            "ts2068",
            "100 GO TO VAL \"@end\"\n@end: STOP",
            "100 GO TO VAL \"102\"\n102 STOP",
        ),
        ("ts2068", "10 PRINT 1|2.5", "10 PRINT 1\\{=2.5}"),
        (
            "ts2068",
            "10 PRINT ~;|(1,1): ONERR GOTO 10",
            "10 PRINT FREE;STICK (1,1): ON ERR GO TO 10",
        ),
    ];
    assert_none(cases.map(|(machine, text, clean)| difference(machine, text, clean, false)));
    tokenize("zx81", "@a: GOTO @b", &[])
        .outcome
        .expect_status(1)
        .expect_message("there is no label @b");
}
