//! The ways to watch and drive a running machine.
