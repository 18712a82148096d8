//! The window, the terminal, the debugger and snapshots, as a user meets them.

#[path = "../support/mod.rs"]
mod support;

mod no_display;
mod screen_server;
mod window_with_display;

use std::{
    thread,
    time::{Duration, Instant},
};

/// Asks until there is an answer. The limit only keeps a failing test from hanging.
#[track_caller]
fn eventually<T>(mut ask: impl FnMut() -> Result<T, String>) -> T {
    let deadline = Instant::now() + Duration::from_secs(90);
    loop {
        match ask() {
            Ok(answer) => return answer,
            Err(instead) => assert!(Instant::now() < deadline, "{instead}"),
        }
        thread::sleep(Duration::from_millis(30));
    }
}

/// Waits until what `read` gives has `part` in it.
#[track_caller]
fn await_text(part: &str, mut read: impl FnMut() -> String) -> String {
    eventually(|| match read() {
        text if text.contains(part) => Ok(text),
        text => Err(format!("no {part:?} in:\n{text}")),
    })
}
