//! The emulated computers.
