//! Sound recordings.

use super::{Block, Tape, TapeError};

pub fn read(_: &[u8]) -> Result<Vec<Block>, TapeError> {
    Err(TapeError::Unreadable("not built yet".to_owned()))
}

pub fn write(_: &Tape) -> Option<Vec<u8>> {
    None
}
