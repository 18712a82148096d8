//! The Knight's Tour: the native solvers, the bundled tapes and the check of one by the other.

#[path = "../support/mod.rs"]
mod support;

/// Makes two tests of each function named, which takes the value for `--rom`.
macro_rules! on_both_roms {
    ($($check:ident),* $(,)?) => {
        mod on_the_free_firmware {
            $(#[test]
            fn $check() {
                super::$check("free");
            })*
        }

        mod with_roms {
            $(#[test]
            #[ignore = "needs the original ROMs"]
            fn $check() {
                super::$check("original");
            })*
        }
    };
}

mod game;
mod golden;
mod solve;
mod tapes;

use support::{Desk, Outcome};

/// Runs a command line whose arguments hold no spaces.
fn run(desk: &Desk, line: &str) -> Outcome {
    desk.run(&line.split_whitespace().collect::<Vec<_>>())
}

/// Runs a program headless through `steps`, a script with semicolons for its line ends.
fn play(desk: &Desk, program: &str, rom: &str, steps: &str) -> Played {
    desk.write("steps", steps.replace(';', "\n"));
    let line = format!("run {program} --headless --json --rom {rom} --script steps");
    Played(run(desk, &line).expect_status(0).json())
}

/// The end of a headless run.
struct Played(serde_json::Value);

impl Played {
    fn row(&self, row: usize) -> &str {
        self.0["screen"][row].as_str().unwrap()
    }

    fn text(&self) -> String {
        (0..24)
            .map(|row| self.row(row))
            .collect::<Vec<_>>()
            .join("\n")
    }

    fn seconds(&self) -> f64 {
        self.0["emulated_seconds"].as_f64().unwrap()
    }

    #[track_caller]
    fn shows(self, text: &str) -> Self {
        assert!(
            self.text().contains(text),
            "no {text:?} in:\n{}",
            self.text()
        );
        self
    }

    #[track_caller]
    fn lacks(self, text: &str) -> Self {
        assert!(!self.text().contains(text), "{text:?} in:\n{}", self.text());
        self
    }
}
