//! The printer, and the files that it leaves.

use std::fs;

use serde_json::json;

use crate::{
    bench::{Bench, Picture},
    support::Outcome,
};

checks_on! {
    both: [
        copy_gives_the_screens_own_pixels,
        lprint_gives_what_print_shows,
        sheets_are_torn_off_and_never_overwritten,
        a_run_that_ends_early_keeps_its_printout,
        a_running_printer_is_allowed_to_finish,
        a_printout_can_be_enlarged,
        a_printout_is_kept_when_its_folder_cannot_be_written,
    ]
    zx81: [short_rows_are_printed_in_their_places]
    ts2068: [the_resident_driver_prints_one_copy, the_driver_can_be_left_out]
}

const FIRST: &str = "printouts/printout-001.png";
const CORNERS: &str = "10 PRINT \"█ KNIGHT\";AT 0,31;\"▚\";AT 21,0;\"▞\";AT 21,31;\"█\";\n";

fn assert_copied(bench: &Bench, lines: usize) {
    let (printout, screen) = (bench.picture(FIRST), bench.picture("s.png").paper(lines));
    assert_eq!(printout.size(), (256, lines));
    assert!(printout.ink() > 50 && printout == screen);
}

fn copy_gives_the_screens_own_pixels(bench: &Bench) {
    let outcome = bench.listing(
        &format!("{CORNERS}20 COPY"),
        &["--screenshot", "s.png", "--json"],
    );
    assert_eq!(
        outcome.expect_message(FIRST).json()["printouts"],
        json!([FIRST])
    );
    assert_copied(bench, 176);
}

fn short_rows_are_printed_in_their_places(bench: &Bench) {
    bench
        .listing(
            &format!("{CORNERS}20 COPY"),
            &["--ram", "2", "--screenshot", "s.png"],
        )
        .expect_status(0);
    assert_copied(bench, 176);
}

fn lprint_gives_what_print_shows(bench: &Bench) {
    let text = "\"A LINE THAT RUNS ON PAST THE END▟ OF THE PAPER\"";
    let listing = format!("10 PRINT {text}\n20 LPRINT {text}\n30 PRINT PI\n40 LPRINT PI");
    bench
        .listing(&listing, &["--screenshot", "s.png"])
        .expect_status(0);
    assert_copied(bench, 24);
}

fn sheets_are_torn_off_and_never_overwritten(bench: &Bench) {
    let listing = "10 LLIST\n20 PAUSE 250\n30 LPRINT 1";
    for _ in 0..2 {
        bench.listing(listing, &[]).expect_status(0);
    }
    let height = |number| {
        bench
            .picture(&format!("printouts/printout-00{number}.png"))
            .size()
            .1
    };
    assert_eq!([1, 2, 3, 4].map(height), [24, 8, 24, 8]);
}

fn a_run_that_ends_early_keeps_its_printout(bench: &Bench) {
    bench
        .listing("10 LPRINT 1\n20 RETURN", &["--until", "NEVER"])
        .expect_status(4);
    assert_eq!(bench.picture(FIRST).size(), (256, 8));
}

fn a_running_printer_is_allowed_to_finish(bench: &Bench) {
    bench
        .listing("10 COPY\n20 GOTO 20", &["--wait", "2"])
        .expect_status(0);
    assert_eq!(bench.picture(FIRST).size(), (256, 176));
    bench
        .listing("10 LPRINT 1\n20 GOTO 10", &["--wait", "1"])
        .expect_status(0);
    assert!(bench.picture("printouts/printout-002.png").size().1 < 80);
}

fn a_printout_can_be_enlarged(bench: &Bench) {
    bench.listing("10 LPRINT \"A\"", &[]).expect_status(0);
    bench
        .listing(
            "10 LPRINT \"A\"",
            &["--printer-scale", "3", "--printer-dir", "big"],
        )
        .expect_status(0);
    let thrice = |row: &Vec<bool>| vec![row.iter().flat_map(|&dot| [dot; 3]).collect(); 3];
    let expected = Picture(bench.picture(FIRST).0.iter().flat_map(thrice).collect());
    assert!(bench.picture("big/printout-001.png") == expected);
}

fn a_printout_is_kept_when_its_folder_cannot_be_written(bench: &Bench) {
    bench.write("printouts", "a file is in the way");
    fs::create_dir(bench.path("temp")).unwrap();
    let mut command = bench.headless_command(&["--type", "LPRINT 1"]);
    command.envs(["TMPDIR", "TMP"].map(|name| (name, bench.path("temp"))));
    let outcome = Outcome::of(&mut command).expect_status(1);
    outcome
        .expect_message("cannot write in the folder printouts")
        .expect_message("zxknight-printout-001.png");
    assert_eq!(
        bench.picture("temp/zxknight-printout-001.png").size(),
        (256, 8)
    );
}

fn the_resident_driver_prints_one_copy(bench: &Bench) {
    let print = "PRINT \"█ KNIGHT\": RANDOMIZE USR 64719: RANDOMIZE USR 64716";
    let outcome = bench.headless(&[
        "--type",
        "NEW",
        "--type",
        print,
        "--screenshot",
        "s.png",
        "--json",
    ]);
    assert_eq!(outcome.expect_status(0).json()["printouts"], json!([FIRST]));
    assert_copied(bench, 176);
}

fn the_driver_can_be_left_out(bench: &Bench) {
    let steps = [
        "--no-printer-driver",
        "--type",
        "PRINT PEEK 64716+PEEK 64719",
    ];
    bench.headless(&steps).expect_screen(&["0"]);
}
