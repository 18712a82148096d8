//! A bound on the work of a search, which other threads can watch and cut short.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// Why a search stopped before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    OutOfMoves,
    Interrupted,
}

pub struct Budget<'a> {
    limit: u64,
    spent: AtomicU64,
    interrupted: Option<&'a AtomicBool>,
}

impl<'a> Budget<'a> {
    /// How many moves a search may make between calls of `record`.
    pub(super) const INSTALMENT: u64 = 1 << 16;

    /// A budget of `limit` moves.
    pub fn new(limit: u64) -> Self {
        Self {
            limit,
            spent: AtomicU64::new(0),
            interrupted: None,
        }
    }

    /// Makes searches stop once `flag` is set.
    pub fn interrupted_by(self, flag: &'a AtomicBool) -> Self {
        Self {
            interrupted: Some(flag),
            ..self
        }
    }

    pub fn spent(&self) -> u64 {
        self.spent.load(Relaxed)
    }

    pub fn left(&self) -> u64 {
        self.limit.saturating_sub(self.spent())
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupted.is_some_and(|flag| flag.load(Relaxed))
    }

    pub(super) fn record(&self, moves: u64) {
        self.spent.fetch_add(moves, Relaxed);
    }

    pub(super) fn allows_more(&self) -> Result<(), Halt> {
        if self.is_interrupted() {
            Err(Halt::Interrupted)
        } else if self.left() == 0 {
            Err(Halt::OutOfMoves)
        } else {
            Ok(())
        }
    }
}
