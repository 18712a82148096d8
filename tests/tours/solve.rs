//! `zxknight solve`.

use serde_json::json;

use crate::{
    run,
    support::{Desk, Outcome},
};

fn solve(options: &str) -> Outcome {
    run(&Desk::new(), &format!("solve {options}"))
}

#[test]
fn the_listing_method_gives_the_magazines_first_two_tours() {
    let outcome = solve("--size 5 --start 5,1 --method listing --tours 2")
        .expect_status(0)
        .expect_message("Tour 1 of 5×5 from 5,1 (a1), found after 40 moves and 16 backtracks");
    let expected = [
        " 3 18 13  8  5",
        "12  7  4 23 14",
        "17  2 19  6  9",
        "20 11 24 15 22",
        " 1 16 21 10 25",
        "",
        " 3 22 13  8  5",
        "12  7  4 21 14",
        "23  2 17  6  9",
        "18 11 24 15 20",
        " 1 16 19 10 25",
    ];
    assert_eq!(outcome.stdout.lines().collect::<Vec<_>>(), expected);
}

#[test]
fn every_method_solves_a_board_of_one_square() {
    for method in ["auto", "listing", "warnsdorff", "backtrack", "restart"] {
        let outcome = solve(&format!("--size 1 --method {method} --json")).expect_status(0);
        let expected = json!({"rows": 1, "columns": 1, "solved": true, "path": [[1, 1]],
                              "moves": 0, "backtracks": 0});
        assert_eq!(outcome.json(), expected);
    }
}

#[test]
fn with_no_start_the_first_square_that_works_is_taken() {
    let outcome = solve("--size 6 --method warnsdorff --closed --json").expect_status(0);
    let start = &outcome.json()["path"][0];
    let survey = solve("--size 6 --method warnsdorff --closed --survey").stdout;
    let first = survey
        .split_whitespace()
        .position(|mark| mark == "o")
        .unwrap();
    assert_eq!(start, &json!([first / 6 + 1, first % 6 + 1]));
}

#[test]
fn where_there_is_no_tour_it_says_why() {
    for (options, reason) in [
        ("--size 2x900", "too narrow"),
        ("--size 4", "too small"),
        ("--size 999 --start 1,2", "wrong colour"),
        ("--size 7 --start 1,2 --method listing", "wrong colour"),
        ("--size 4x31 --start 2,9", "inner row"),
        ("--size 31x4 --start 9,3", "inner column"),
        ("--size 3x8 --start c2", "too small for this start"),
        ("--size 5 --closed", "odd number of squares"),
        ("--size 4x20 --closed", "four wide"),
        (
            "--size 3 --start 1,1 --method listing",
            "14 moves and 15 backtracks",
        ),
    ] {
        let outcome = solve(&format!("{options} --json"))
            .expect_status(1)
            .expect_message(reason);
        assert_eq!(outcome.json()["solved"], false);
    }
}

#[test]
fn a_stuck_tour_is_shown_and_drawn_with_the_squares_that_it_cut_off() {
    let desk = Desk::new();
    let stuck = "solve --method warnsdorff --tie-break coordinates --start d5";
    let outcome = run(&desk, &format!("{stuck} --heatmap --png stuck.png"))
        .expect_status(1)
        .expect_message("Stuck on 7,8 (h2) after 62 of 64 squares");
    let lines: Vec<_> = outcome.stdout.lines().collect();
    assert_eq!(lines[0], " 3  6 45 38 11  8  x 50");
    assert_eq!(lines[12], " 3  2  5  8  1  5  2  2");
    let path = &run(&desk, &format!("{stuck} --json")).json()["path"];
    assert_eq!(path.as_array().unwrap().len(), 62);

    let decoder = png::Decoder::new(std::io::Cursor::new(desk.read("stuck.png")));
    let mut reader = decoder.read_info().unwrap();
    let mut samples = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut samples).unwrap().width as usize;
    let dark_squares: Vec<_> = (0..64)
        .filter(|square| {
            let (x, y) = (square % 8 * width / 8 + 1, square / 8 * width / 8 + 1);
            samples[(y * width + x) * 3] < 0x70
        })
        .collect();
    assert_eq!(dark_squares, [6, 23]);
}

#[test]
fn a_survey_marks_each_start() {
    let outcome = solve("--size 5 --method warnsdorff --survey")
        .expect_status(0)
        .expect_message("stuck, though there is a tour: 3,5 (e3)");
    let expected = "o - o - o\n- o - o -\no - o - x\n- o - o -\no - o - o\n";
    assert_eq!(outcome.stdout, expected);
}

#[test]
fn tours_are_counted() {
    assert_eq!(solve("--size 5 --count").expect_status(0).stdout, "1728\n");
    assert_eq!(
        solve("--size 5 --count --start c3 --json").json()["count"],
        64
    );
    assert_eq!(solve("--size 99 --count --start 1,2").stdout, "0\n");
}

#[test]
fn work_that_is_out_of_reach_ends_with_a_way_out() {
    for (options, message) in [
        (
            "--method listing --start a8 --limit 1e5",
            "--method auto finds it",
        ),
        (
            "--size 1000 --method listing --start 1,1 --limit 2e6",
            "--limit",
        ),
        ("--count --limit 1e5", "raise --limit"),
        ("--size 12 --count", "out of reach"),
    ] {
        solve(options).expect_status(1).expect_message(message);
    }
}

#[cfg(unix)]
#[test]
fn long_work_shows_progress_and_stops_at_ctrl_c() {
    use std::{
        io::{BufRead, BufReader},
        process::{Command, Stdio},
    };

    let desk = Desk::new();
    let mut command = desk.command();
    command.args(["solve", "--count", "--limit", "1e15"]);
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    let mut messages = BufReader::new(child.stderr.take().unwrap()).lines();
    let progress = messages.next().unwrap().unwrap();
    let interrupt = format!("kill -INT {}", child.id());
    Command::new("sh")
        .args(["-c", &interrupt])
        .status()
        .unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(progress.contains("moves of at most"), "{progress}");
    assert!(messages.last().unwrap().unwrap().starts_with("Interrupted"));
}

#[test]
fn its_own_output_validates_until_two_numbers_are_swapped() {
    let desk = Desk::new();
    for format in ["--json", ""] {
        let tour = run(
            &desk,
            &format!("solve --size 5x6 --start b2 --closed {format}"),
        );
        desk.write("tour.txt", &tour.stdout);
        let verdict = run(&desk, "solve --validate tour.txt --closed").expect_status(0);
        assert!(
            verdict
                .stdout
                .starts_with("A valid closed tour of 5×6, from 4,2 (b2)")
        );
    }
    let grid = String::from_utf8(desk.read("tour.txt")).unwrap();
    let utf16 = format!("\u{feff}{grid}");
    let utf16: Vec<u8> = utf16.encode_utf16().flat_map(u16::to_le_bytes).collect();
    desk.write("utf16.txt", utf16);
    run(&desk, "solve --validate utf16.txt").expect_status(0);

    let swapped = grid
        .replace("20", "?")
        .replace("21", "20")
        .replace('?', "21");
    desk.write("tour.txt", swapped);
    run(&desk, "solve --validate tour.txt")
        .expect_status(1)
        .expect_message("tour.txt is not a tour: from 19 on");
}

#[test]
fn options_that_make_no_sense_are_wrong_usage() {
    for (options, message) in [
        ("--size 1001", "sides from 1 to 1000"),
        ("--size 5 --start f1", "f1 is off the 5×5 board"),
        ("--start 0,0", "counted from 1"),
        ("--tours 2", "--tours needs --method"),
        ("--tie-break centre", "--tie-break needs --method"),
        ("--size 1000 --survey", "up to 10000 squares"),
        ("--method listing --tours 4000000000", "at most 62500 tours"),
    ] {
        solve(options).expect_status(2).expect_message(message);
    }
}
