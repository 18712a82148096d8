//! The `knights-move` tape.

use crate::{Played, play, run, support::Desk};

on_both_roms!(
    a_tour_from_the_solver_wins,
    anything_but_a_legal_move_is_impossible,
    it_notices_when_no_move_is_left,
    zero_gives_up_and_offers_another_game,
    the_hint_is_the_move_of_warnsdorffs_rule,
);

/// Starts a game and types each of `answers`, which are separated by commas.
fn game(rom: &str, answers: &str) -> Played {
    let steps = format!("type RUN; type {}", answers.replace(',', "; type "));
    play(&Desk::new(), "knights-move", rom, &steps)
}

/// The solver's tour, each square as the game's two digits.
fn solvers_moves(options: &str) -> Vec<String> {
    let tour = run(&Desk::new(), &format!("solve --json {options}")).json();
    let squares = tour["path"].as_array().unwrap().iter();
    squares
        .map(|square| format!("{}{}", square[0], square[1]))
        .collect()
}

fn a_tour_from_the_solver_wins(rom: &str) {
    let end = game(rom, &solvers_moves("--start d5").join(","));
    let end = end.shows("CONGRATULATIONS").shows("ANOTHER GAME");
    let grid = run(&Desk::new(), "solve --start d5").stdout;
    for (line, row) in grid.lines().zip(1..) {
        let shown = end.row(2 * row)[6..].replace(':', " ");
        assert!(
            shown.split_whitespace().eq(line.split_whitespace()),
            "{shown}"
        );
    }
}

fn anything_but_a_legal_move_is_impossible(rom: &str) {
    for answer in [
        "34", "11", "23", "04", "49", "4", "444", "AB", "4.", "-1", "",
    ] {
        let end = game(rom, &format!("11,23,{answer}"));
        end.shows("IMPOSSIBLE").shows("MOVE 3");
    }
    game(rom, "11,22,23").lacks("IMPOSSIBLE").shows("MOVE 3");
}

fn it_notices_when_no_move_is_left(rom: &str) {
    game(rom, "23,44,32,11").shows("NO MOVE LEFT, AT 4 OF 64");
}

fn zero_gives_up_and_offers_another_game(rom: &str) {
    game(rom, "34,0").shows("YOU GAVE UP, AT 1 OF 64");
    game(rom, "34,0,,34").shows("MOVE 2").lacks("IMPOSSIBLE");
    assert_eq!(game(rom, "0,N").0["report"]["code"], "9");
}

fn the_hint_is_the_move_of_warnsdorffs_rule(rom: &str) {
    game(rom, "H").shows("HINT: TRY 11");
    let moves = solvers_moves("--start 4,6 --method warnsdorff --tie-break centre");
    for made in [1, 17, 63] {
        let answers = format!("{},H", moves[..made].join(","));
        game(rom, &answers).shows(&format!("HINT: TRY {}", moves[made]));
    }
}
