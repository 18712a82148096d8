//! Finds and opens what the user names, and writes results without losing any.

pub mod bundled;
pub mod input;
pub mod output;
pub mod program;
