//! ZX81 and TS2068 BASIC as data: text to program, and back.

pub mod charset;
mod dialect;
pub mod display;
mod keywords;
mod lister;
pub mod listing;
mod number;
mod program;
mod syntax;
#[cfg(test)]
mod tests;
pub mod variables;

pub use dialect::Dialect;
pub use lister::{line_text, list, quoted};
pub use number::Number;
pub use program::{Autostart, Line, Program};
pub use syntax::{Entry, tokenize_typed};
