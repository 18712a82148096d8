use std::fmt;

/// Machines that share a ROM, a BASIC and a tape format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    /// The Sinclair ZX81 and its American twin, the Timex Sinclair 1000.
    Zx81,
    /// The Timex Sinclair 2068.
    Ts2068,
}

impl fmt::Display for Family {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Zx81 => "ZX81",
            Self::Ts2068 => "TS2068",
        })
    }
}
