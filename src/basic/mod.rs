//! ZX81 and TS2068 BASIC as data: text to program, and back.
