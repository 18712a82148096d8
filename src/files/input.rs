//! Reads what the user names: a file, a zip holding one, or standard input.
