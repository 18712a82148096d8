//! The bundled solvers, as their users see them.

use std::fs;

use serde_json::json;

use crate::{
    Played, play, run,
    support::{Desk, project_file},
};

const SOLVERS: [&str; 3] = ["knights-tour", "warnsdorff", "knights-tour-2068"];
const SHORTEST_TOUR: &str = "type RUN; type 1; type 1; type 1; until ANOTHER";
const FIRST_TOUR: &str = "type GOTO 900; type 5; type 5; type 1; until ANOTHER";

fn played(tape: &str, rom: &str, steps: &str) -> Played {
    play(&Desk::new(), tape, rom, steps)
}

#[test]
fn each_tape_is_listed_and_is_what_its_listing_tokenizes_to() {
    let desk = Desk::new();
    let table = run(&desk, "tapes").expect_status(0).stdout;
    let mut tapes = 0;
    for entry in fs::read_dir(project_file("tapes")).unwrap() {
        let tape = entry.unwrap().path();
        if tape.extension().unwrap() == "bas" {
            continue;
        }
        let [name, file] =
            [tape.file_stem(), tape.file_name()].map(|n| n.unwrap().to_str().unwrap());
        let listing = tape.with_extension("bas");
        let outcome = desk.run(&["tokenize", listing.to_str().unwrap(), "-o", file]);
        assert!(!outcome.expect_status(0).stderr.contains("warning"));
        assert!(
            desk.read(file) == fs::read(&tape).unwrap(),
            "{file} is stale"
        );
        assert!(
            table.contains(&format!("\n{name} ")),
            "{name} is not listed"
        );
        tapes += 1;
    }
    assert_eq!(table.lines().count(), 1 + tapes);
}

on_both_roms!(
    the_screen_on_loading_says_what_to_type,
    the_search_is_shown_move_by_move_with_the_knight_in_inverse,
    a_erases_the_prompt_and_r_restarts,
    the_prompt_is_slow_and_a_goes_back_to_fast,
    hopeless_boards_say_so_at_once,
    answers_that_are_out_of_range_are_asked_for_again,
    c_prints_the_board_once_and_waits_again,
    the_times_that_the_prompts_give_are_near_the_truth,
);

fn the_screen_on_loading_says_what_to_type(rom: &str) {
    played("knights-tour", rom, "").shows("TYPE GOTO 900");
    played("warnsdorff", rom, "").shows("TYPE GOTO 900");
    played("knights-tour-2068", rom, "").shows("Type GO TO 900");
    played("knights-move", rom, "").shows("TYPE RUN");
}

fn the_search_is_shown_move_by_move_with_the_knight_in_inverse(rom: &str) {
    for tape in SOLVERS {
        let steps = "type RUN; type 5; type 5; type 1; until :2 :";
        let early = played(tape, rom, steps).lacks("ANOTHER");
        assert_eq!(early.row(10), "5 :1 :  :  :  :  :");
        assert_eq!(early.0["inverse"], json!([[6, 6]]), "{tape}");
    }
}

fn a_erases_the_prompt_and_r_restarts(rom: &str) {
    for (tape, keys) in SOLVERS
        .into_iter()
        .zip([["a", "r"], ["a", "r"], ["A", "r"]])
    {
        let [another, restart] = keys;
        let steps = format!("{FIRST_TOUR}; press {another}; wait 0");
        played(tape, rom, &steps).lacks("ANOTHER");
        let steps = format!("{SHORTEST_TOUR}; press {restart}; type 2; type 1; type 1");
        played(tape, rom, &steps).shows("NO TOUR");
        let stopped = played(tape, rom, &format!("{SHORTEST_TOUR}; press q"));
        assert_eq!(stopped.0["report"]["code"], "9");
    }
}

fn the_prompt_is_slow_and_a_goes_back_to_fast(rom: &str) {
    // Bit 6 of CDFLAG, seen after a BREAK.
    let mode = |tape, first: &str, last: &str| {
        let steps = format!("type {first}; {FIRST_TOUR}; {last}; press break");
        let steps = format!(r#"{steps}; type PRINT "SLOW=" ,PEEK 16443>63"#);
        played(tape, rom, &steps).row(0).ends_with('1')
    };
    for tape in ["knights-tour", "warnsdorff"] {
        assert!(mode(tape, "FAST", "wait 1"));
        assert!(!mode(tape, "FAST", "press a"));
        assert!(mode(tape, "SLOW", "press a"));
    }
}

fn hopeless_boards_say_so_at_once(rom: &str) {
    for tape in SOLVERS {
        for (size, row, column) in [(2, 1, 1), (4, 2, 3), (7, 4, 1)] {
            let steps = format!("type RUN; type {size}; type {row}; type {column}; wait 3");
            let end = played(tape, rom, &steps).shows("NO TOUR").lacks("ANOTHER");
            assert_eq!(end.row(21), "R=RESTART");
        }
        let steps = "type RUN; type 3; type 1; type 1; until NO TOUR; press r";
        played(tape, rom, steps).shows(" 8)?").lacks("NO TOUR");
    }
}

fn answers_that_are_out_of_range_are_asked_for_again(rom: &str) {
    for tape in SOLVERS {
        let steps =
            "type RUN; type 9; type X; type; type 1.5; type 1; type 2; type 0; type 1; type 1";
        played(tape, rom, steps).shows("ANOTHER");
    }
}

fn c_prints_the_board_once_and_waits_again(rom: &str) {
    for tape in SOLVERS {
        let desk = Desk::new();
        let end = play(
            &desk,
            tape,
            rom,
            &format!("{SHORTEST_TOUR}; press c; wait 15; press a"),
        );
        assert!(end.row(19).to_uppercase().ends_with("NO MORE TOURS"));
        assert_eq!(end.0["printouts"].as_array().unwrap().len(), 1);
        let file = desk.read(end.0["printouts"][0].as_str().unwrap());
        let picture = png::Decoder::new(std::io::Cursor::new(file))
            .read_info()
            .unwrap();
        assert_eq!(picture.info().size(), (256, 176));
    }
}

fn the_times_that_the_prompts_give_are_near_the_truth(rom: &str) {
    for (tape, [size, row, column], claim, seconds) in [
        ("knights-tour", [5, 5, 1], "ABOUT 45 SECONDS", 45.0),
        ("warnsdorff", [8, 1, 1], "ABOUT 2 MINUTES", 120.0),
        ("knights-tour-2068", [5, 5, 1], "about 20 seconds", 20.0),
    ] {
        played(tape, rom, "type RUN").shows(claim);
        let answers = format!("type RUN; type {size}; type {row}; type {column}");
        let began = played(tape, rom, &format!("{answers}; wait 0")).seconds();
        let ended = played(tape, rom, &format!("{answers}; until ANOTHER")).seconds();
        let ratio = (ended - began) / seconds;
        assert!((0.7..1.3).contains(&ratio), "{tape}: {claim}: {ratio}");
    }
}
