//! The Knight's Tour: the native solvers, the bundled tapes and the check of one by the other.

#[path = "../support/mod.rs"]
mod support;

mod solve;

use support::{Desk, Outcome};

/// Runs a command line whose arguments hold no spaces.
fn run(desk: &Desk, line: &str) -> Outcome {
    desk.run(&line.split_whitespace().collect::<Vec<_>>())
}
