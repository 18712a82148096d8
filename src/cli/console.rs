//! Standard output and standard error, without the panic that `println!` gives on a closed pipe.

use std::{
    fmt::Display,
    io::{self, ErrorKind, IsTerminal, Write},
};

use anyhow::{Context, Result};

/// Writes a result. A reader that has seen enough, such as `head`, is no error.
pub fn print(text: impl Display) -> Result<()> {
    let mut output = io::BufWriter::new(io::stdout().lock());
    match write!(output, "{text}").and_then(|()| output.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("cannot write to standard output"),
    }
}

/// Writes a line for the user on standard error.
pub fn note(message: impl Display) {
    // There is nowhere left to say that this failed.
    let _ = writeln!(io::stderr(), "{message}");
}

/// Whether `stream` is a terminal whose user has not turned colour off.
pub fn takes_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}
