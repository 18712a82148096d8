//! Both machines, driven through the command line.

#[path = "../support/mod.rs"]
mod support;

#[macro_use]
mod bench;

mod article;
mod bad_input;
mod cartridges;
mod printer;
mod public_programs;
mod roms;
mod sound;
mod steps;
mod tapes;
