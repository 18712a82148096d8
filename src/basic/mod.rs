//! ZX81 and TS2068 BASIC as data: text to program, and back.

pub mod charset;
pub mod display;
mod keywords;
mod number;
mod program;

pub use number::Number;
pub use program::{Autostart, Line, Program};
