//! Input past the stated limits is refused, and input near them is not.

use crate::{support::Desk, tokenize};

#[test]
fn brackets_may_nest_up_to_the_limit() {
    let nested = |depth| format!("10 PRINT {}1{}", "(".repeat(depth), ")".repeat(depth));
    tokenize("zx81", nested(250), &[]).outcome.expect_status(0);
    for text in [
        nested(251),
        nested(100_000),
        format!("10 PRINT {}1", "-".repeat(100_000)),
    ] {
        let outcome = tokenize("zx81", text, &[])
            .outcome
            .expect_status(1)
            .expect_message("nest more than 250 deep");
        assert!(outcome.stderr.len() < 1000);
    }
}

#[test]
fn a_line_may_hold_a_whole_memory_of_escapes() {
    tokenize(
        "ts2068",
        format!("10 REM {}", "\\{255}".repeat(65_000)),
        &[],
    )
    .outcome
    .expect_status(0);
    let outcome = tokenize("ts2068", format!("10 REM {}", "x".repeat(500_000)), &[]).outcome;
    outcome
        .expect_status(1)
        .expect_message("longer than the limit of 500000 characters");
}

#[test]
fn a_file_past_the_limit_is_refused() {
    let desk = Desk::new();
    for (megabytes, message) in [(8, "limit of 8 MB"), (16, "limit of 16 MB")] {
        desk.write("in.bas", vec![b'x'; (megabytes << 20) + 1]);
        desk.run(&["tokenize", "in.bas", "--check"])
            .expect_status(1)
            .expect_message(message);
    }
}
