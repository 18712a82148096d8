//! The ways to watch and drive a running machine.

pub mod headless;

use crate::runner::Failure;

/// Why a front end stopped.
#[derive(Debug)]
pub enum Ending {
    Done,
    Failed(Failure),
    /// By Ctrl-C, or a request to terminate.
    Interrupted,
}
