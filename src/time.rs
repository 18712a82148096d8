//! Emulated time.

use std::ops::{Add, AddAssign, Mul, Sub};

use serde::{Deserialize, Serialize};

use crate::model::Family;

/// A moment or a length of emulated time, in clocks of the CPU.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(try_from = "u64")]
pub struct TStates(pub u64);

/// Seven centuries, which leaves sums of times far from overflowing.
const LATEST: u64 = 1 << 56;

impl TryFrom<u64> for TStates {
    type Error = &'static str;

    fn try_from(clocks: u64) -> Result<Self, Self::Error> {
        (clocks <= LATEST)
            .then_some(Self(clocks))
            .ok_or("a time is out of range")
    }
}

impl TStates {
    pub const fn per_second(family: Family) -> Self {
        Self(match family {
            Family::Zx81 => 3_250_000,
            Family::Ts2068 => 3_528_000,
        })
    }

    pub fn from_seconds(seconds: f64, family: Family) -> Self {
        Self((seconds * Self::per_second(family).0 as f64).round() as u64)
    }

    pub const fn from_milliseconds(milliseconds: u64, family: Family) -> Self {
        Self(Self::per_second(family).0 * milliseconds / 1000)
    }

    pub fn seconds(self, family: Family) -> f64 {
        self.0 as f64 / Self::per_second(family).0 as f64
    }
}

impl Add for TStates {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for TStates {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

/// The time by which `other` is earlier, and so never less than nothing.
impl Sub for TStates {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Mul<u64> for TStates {
    type Output = Self;

    fn mul(self, times: u64) -> Self {
        Self(self.0 * times)
    }
}
