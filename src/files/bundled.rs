//! The programs built into the binary. Each is made from the listing beside it in `tapes/`.

use crate::model::Model;

pub struct Bundled {
    /// What the user types as PROGRAM.
    pub name: &'static str,
    /// The tape's name in `tapes/`, whose extension tells its format.
    pub file_name: &'static str,
    pub tape: &'static [u8],
    pub model: Model,
    pub purpose: &'static str,
    /// The command that starts the program once it has loaded.
    pub start: &'static str,
}

pub const ALL: &[Bundled] = &[];

pub fn find(name: &str) -> Option<&'static Bundled> {
    ALL.iter()
        .find(|bundled| bundled.name.eq_ignore_ascii_case(name))
}
