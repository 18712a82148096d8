//! The computers that can be emulated.

use std::{fmt, str::FromStr};

pub use roms_loader::Family;
use serde::{Deserialize, Serialize};

/// A computer that can be emulated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Model {
    /// The Sinclair ZX81, with a 50 Hz picture.
    Zx81,
    /// The Timex Sinclair 1000: a ZX81 with a 60 Hz picture.
    Ts1000,
    /// The Timex Sinclair 2068.
    Ts2068,
}

impl Model {
    const ALL: [Self; 3] = [Self::Zx81, Self::Ts1000, Self::Ts2068];

    pub(crate) fn family(self) -> Family {
        match self {
            Self::Zx81 | Self::Ts1000 => Family::Zx81,
            Self::Ts2068 => Family::Ts2068,
        }
    }

    /// The model that a file means when it tells only the family.
    pub(crate) fn usual(family: Family) -> Self {
        match family {
            Family::Zx81 => Self::Zx81,
            Family::Ts2068 => Self::Ts2068,
        }
    }

    /// The spelling used by `--machine`, by listings and in JSON.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Zx81 => "zx81",
            Self::Ts1000 => "ts1000",
            Self::Ts2068 => "ts2068",
        }
    }
}

impl fmt::Display for Model {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.name().to_uppercase())
    }
}

impl FromStr for Model {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::ALL
            .into_iter()
            .find(|model| model.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| "the machines are zx81, ts1000 and ts2068".to_owned())
    }
}
