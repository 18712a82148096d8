//! `zxknight roms`.

use anyhow::{Result, bail};

use super::Status;

#[derive(clap::Args)]
pub struct Args {}

pub fn execute(_: &Args) -> Result<Status> {
    bail!("not built yet")
}
