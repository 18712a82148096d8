//! Reads a board off the screen and compares it with the solver's.
