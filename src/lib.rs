//! A Sinclair ZX81 and Timex TS2068 emulator for type-in BASIC.

mod basic;
mod cli;
mod files;
mod frontend;
mod golden;
mod image;
mod machine;
mod model;
mod runner;
mod tape;
mod time;
mod tour;

#[doc(hidden)]
pub use cli::main as command_line;
