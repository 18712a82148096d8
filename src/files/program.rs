//! Turns the PROGRAM arguments of a command into something that a machine can load.
