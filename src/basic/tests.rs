//! Properties of the whole path from program to text and back, on seeded random input.

use proptest::{collection::vec, prelude::*, sample::select};

use super::{
    Autostart, Entry, Program, charset, display,
    keywords::Keywords,
    list,
    listing::{self, Options, Reading, Source},
    tokenize_typed,
};
use crate::model::{Family, Model};

/// Pieces of BASIC, of escapes, of markup and of prose.
const PIECES: &str = "\n|\n10 |\n20 |\n30| | |PRINT |LET |IF | THEN |GOTO |FOR | TO |REM |DEF FN \
    |INPUT |VAL |BIN |AT |SAVE |DATA | AND |A|b|SCORE|A$|PI|1|20|.5|E|=|<|>|+|-|*|(|)|,|;|:|'|\"|\"\
    |\"A\"|\\|\\{|}|\\{=1}|\\{16}|\\{raw}|\\{force}|\\::|%|#|@a|@a:|{|`|```|£|▞|“|é|\t|\r|\x1A\
    |<pre>|<br>|&lt;|<!--|Listing 2|some words here|(delete)|\n#fix 10 \"A\" \"\"|\n#var A(2) = \
    |\n#screen 1 |\n#bytes program |\n#order kept\n";

fn family() -> impl Strategy<Value = Family> {
    select(&[Family::Zx81, Family::Ts2068][..])
}

fn jumble(most: usize) -> impl Strategy<Value = String> {
    vec(select(PIECES.split('|').collect::<Vec<_>>()), 0..most).prop_map(|pieces| pieces.concat())
}

fn read(text: &[u8], options: &Options) -> Reading {
    listing::read(
        &[Source {
            name: "test.bas",
            bytes: text,
        }],
        options,
    )
}

/// A line's codes: anything at all, or the tokens of something like BASIC.
fn line(family: Family) -> impl Strategy<Value = Vec<u8>> {
    let tokens = jumble(12).prop_map(move |text| {
        tokenize_typed(family, &charset::codes(family, &text), Entry::Command)
    });
    let statement = select(
        Keywords::of(family)
            .spellings()
            .iter()
            .map(|(_, keyword)| keyword.code)
            .collect::<Vec<_>>(),
    );
    let rest = prop_oneof![vec(any::<u8>(), 0..8), vec(any::<u8>(), 0..200), tokens];
    (statement, rest, 0..20).prop_map(move |(first, rest, ending)| {
        [
            &[first][..],
            &rest,
            &[charset::newline(family)][..usize::from(ending > 0)],
        ]
        .concat()
    })
}

fn program(family: Family) -> impl Strategy<Value = Program> {
    let bytes = || prop_oneof![Just(Vec::new()), vec(any::<u8>(), 0..40)];
    let rows = vec(vec(0..64u8, 0..32), 0..5);
    let screen = prop_oneof![
        bytes(),
        (rows, select(&[0, 32][..])).prop_map(|(rows, width)| display::from_rows(&rows, width))
    ];
    let lines = vec((prop_oneof![0..40u16, 0..0x4000u16], line(family)), 0..8);
    (
        lines,
        bytes(),
        bytes(),
        bytes(),
        screen,
        proptest::option::of(0..0x8000u16),
    )
        .prop_map(move |(lines, tail, name, variables, screen, autostart)| {
            let screen =
                Some(screen).filter(|screen| family == Family::Zx81 && *screen != display::blank());
            let mut program = Program {
                name,
                variables,
                screen,
                autostart: autostart.map(Autostart::Line),
                ..Program::empty(family)
            };
            for (number, body) in lines {
                program.push_raw_line(number, &body);
            }
            program.bytes.extend(tail);
            program
        })
}

fn is_safe_to_show(text: &str) -> bool {
    !text.contains(|character: char| character.is_control() && character != '\n')
}

fn assert_listed_without_loss(program: Program) {
    let text = list(&program);
    assert!(is_safe_to_show(&text));
    let reading = read(text.as_bytes(), &Options::default());
    assert_eq!(
        reading.program,
        Some(program),
        "{text}\n{:#?}",
        reading.diagnostics
    );
}

proptest! {
    #![proptest_config(crate::seeded::cases(1000))]

    #[test]
    fn any_program_is_listed_without_loss(program in family().prop_flat_map(program)) {
        assert_listed_without_loss(program);
    }

    #[test]
    fn any_text_gives_a_program_or_an_error(family in family(), text in jumble(60), force: bool) {
        let machine = Some(Model::usual(family));
        let reading = read(text.as_bytes(), &Options { machine, force, ..Options::default() });
        let messages = reading.diagnostics.iter().map(|diagnostic| diagnostic.render(false));
        let errors = messages.filter(|message| message.starts_with("error")).count();
        prop_assert_eq!(reading.program.is_none(), errors > 0);
        if let Some(program) = reading.program {
            assert_listed_without_loss(program);
        }
    }

    #[test]
    fn any_bytes_give_messages_that_are_safe_to_show(
        start in select(&["", "10 PRINT \"", "\u{FEFF}"][..]),
        bytes in vec(any::<u8>(), 0..200),
    ) {
        let reading = read(&[start.as_bytes(), &bytes].concat(), &Options::default());
        for diagnostic in reading.diagnostics {
            prop_assert!(is_safe_to_show(&diagnostic.render(false)));
        }
    }

    #[test]
    fn a_typed_line_never_grows(
        family in family(),
        text in jumble(20),
        codes in vec(any::<u8>(), 0..4),
    ) {
        let typed = [charset::codes(family, &text), codes].concat();
        for entry in [Entry::Command, Entry::Expression] {
            prop_assert!(tokenize_typed(family, &typed, entry).len() <= typed.len());
        }
    }
}

#[test]
fn typed_lines_become_what_the_editor_would_hold() {
    let typed =
        |text, entry| tokenize_typed(Family::Zx81, &charset::codes(Family::Zx81, text), entry);
    assert_eq!(typed("10 go to 9", Entry::Command), [29, 28, 236, 37]);
    assert_eq!(typed("PRINT COST", Entry::Command), [245, 40, 52, 56, 57]);
    assert_eq!(typed("PRINT SQR (", Entry::Command), [245, 208, 16]);
    assert_eq!(typed("SQR 9", Entry::Expression), [208, 37]);
    assert_eq!(typed("STOP", Entry::Expression), [227]);
    assert_eq!(
        tokenize_typed(Family::Zx81, &[245, 53, 46], Entry::Command),
        [245, 66]
    );
}
