//! `zxknight tapes`.

use anyhow::{Result, bail};

use super::Status;

pub fn execute() -> Result<Status> {
    bail!("not built yet")
}
