//! Ties emulated time to the clock on the wall.

use std::{
    fmt,
    str::FromStr,
    thread,
    time::{Duration, Instant},
};

/// Time lost beyond this, to a slow host or a dragged window, is not made up.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(100);
const SLOWEST: f64 = 0.01;
const FASTEST: f64 = 1e6;
/// What full speed means in a film that nobody watched being made.
const FASTEST_FILM: f64 = 100.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Speed {
    /// A multiple of real time.
    Times(f64),
    Max,
}

impl Speed {
    pub const REAL: Self = Self::Times(1.0);

    /// How long so many emulated seconds last in a film at this speed.
    pub fn shorten(self, seconds: f64) -> f64 {
        seconds
            / match self {
                Self::Times(times) => times,
                Self::Max => FASTEST_FILM,
            }
    }
}

impl FromStr for Speed {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.eq_ignore_ascii_case("max") {
            return Ok(Self::Max);
        }
        let times = text.trim_end_matches(['x', 'X']).parse().ok();
        times
            .filter(|times| (SLOWEST..=FASTEST).contains(times))
            .map(Self::Times)
            .ok_or_else(|| {
                format!("give max, or a multiple of real time from {SLOWEST} to {FASTEST}")
            })
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::REAL => formatter.write_str("real speed"),
            Self::Times(times) => write!(formatter, "speed x{times}"),
            Self::Max => formatter.write_str("full speed"),
        }
    }
}

/// Beats once for each frame that is drawn. The beats are at fixed times, so late ones never add
/// up to a drift.
pub struct Metronome {
    next: Instant,
}

impl Metronome {
    pub fn new() -> Self {
        Self {
            next: Instant::now(),
        }
    }

    /// Sleeps until the next beat, and returns how many have come.
    pub fn wait(&mut self, period: Duration) -> u32 {
        thread::sleep(self.next.saturating_duration_since(Instant::now()));
        self.count(Instant::now(), period)
    }

    fn count(&mut self, now: Instant, period: Duration) -> u32 {
        if now - self.next > LONGEST_CATCH_UP {
            self.next = now;
        }
        let beats = 1 + (now - self.next).div_duration_f64(period) as u32;
        self.next += period * beats;
        beats
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PERIOD: Duration = Duration::from_millis(20);

    #[test]
    fn a_little_lateness_is_made_up_and_a_lot_is_not() {
        let mut metronome = Metronome::new();
        let start = metronome.next;
        let beats = [3, 27, 85, 101, 5000]
            .map(|at| metronome.count(start + Duration::from_millis(at), PERIOD));
        assert_eq!(beats, [1, 1, 3, 1, 1]);
    }

    #[test]
    fn a_speed_is_a_sensible_number_or_max() {
        assert_eq!("0.5".parse(), Ok(Speed::Times(0.5)));
        assert_eq!("4x".parse(), Ok(Speed::Times(4.0)));
        assert_eq!("MAX".parse(), Ok(Speed::Max));
        for text in ["0", "-1", "NaN", "inf", "fast"] {
            assert!(text.parse::<Speed>().is_err(), "{text}");
        }
    }
}
