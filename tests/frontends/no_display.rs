use crate::support::Desk;

#[test]
#[cfg(target_os = "linux")]
fn the_main_job_is_shown_headless() {
    let outcome = Desk::new()
        .run(&[])
        .expect_status(0)
        .expect_message("there is no display");
    let numbers = |row: &str| {
        let words = row.split(|character: char| !character.is_ascii_digit());
        words
            .filter(|word| !word.is_empty())
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert!(
        outcome
            .stdout
            .lines()
            .any(|row| numbers(row).ends_with("1 16 21 10 25")),
        "{}",
        outcome.stdout
    );
}

#[test]
#[cfg(target_os = "linux")]
fn run_says_why_in_one_line() {
    let outcome = Desk::new()
        .run(&["run"])
        .expect_status(1)
        .expect_message("--headless");
    assert_eq!(outcome.stderr.lines().count(), 1, "{}", outcome.stderr);
}

#[test]
fn a_speed_that_makes_no_sense_is_wrong_usage() {
    Desk::new()
        .run(&["run", "--speed", "0"])
        .expect_status(2)
        .expect_message("max");
}
