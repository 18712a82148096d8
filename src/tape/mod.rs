//! Tape formats: bytes to blocks to pulses, and back.
