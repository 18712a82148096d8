//! Text to tape and back, through the command line.

#[path = "../support/mod.rs"]
mod support;

mod editors_with_roms;
mod generator;
