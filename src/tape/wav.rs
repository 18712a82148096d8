//! Sound recordings.
//!
//! Writing makes the square wave that the machines make. Reading has to find that wave's edges in
//! whatever a cassette made of it. It smooths away hiss, takes out hum and drift, and compares what
//! is left with a threshold that follows the recording's level. No one setting suits every
//! recording, so several are tried until one gives whole files.

use std::io::Cursor;

use hound::{SampleFormat, WavReader, WavSpec, WavWriter};

use super::{Block, Player, Pulse, Recorder, Tape, TapeError, block::checksum, zx81};
use crate::{model::Family, time::TStates};

const WRITTEN: WavSpec = WavSpec {
    channels: 1,
    sample_rate: 44_100,
    bits_per_sample: 8,
    sample_format: SampleFormat::Int,
};
const AMPLITUDE: i8 = 100;
const LONGEST_WRITTEN_SECONDS: u64 = 3600;
const LOWEST_SAMPLE_RATE: u32 = 8000;
/// How long the threshold remembers a loud part.
const LEVEL_SECONDS: f32 = 0.05;

/// One way to find the edges in a recording.
#[derive(Clone, Copy)]
struct Filter {
    family: Family,
    /// What is faster than this is hiss, and what is slower than `hum_hz` is hum.
    hiss_hz: f32,
    hum_hz: f32,
    /// The part of the recent peak level that the signal must pass to make an edge.
    threshold: f32,
}

const FILTERS: [Filter; 6] = [
    Filter {
        family: Family::Ts2068,
        hiss_hz: 5000.0,
        hum_hz: 150.0,
        threshold: 0.2,
    },
    Filter {
        family: Family::Zx81,
        hiss_hz: 5000.0,
        hum_hz: 1500.0,
        threshold: 0.3,
    },
    Filter {
        family: Family::Zx81,
        hiss_hz: 3300.0,
        hum_hz: 2800.0,
        threshold: 0.45,
    },
    Filter {
        family: Family::Ts2068,
        hiss_hz: 2800.0,
        hum_hz: 400.0,
        threshold: 0.3,
    },
    Filter {
        family: Family::Zx81,
        hiss_hz: 8000.0,
        hum_hz: 2000.0,
        threshold: 0.15,
    },
    Filter {
        family: Family::Ts2068,
        hiss_hz: 9000.0,
        hum_hz: 30.0,
        threshold: 0.08,
    },
];

pub fn write(tape: &Tape) -> Option<Vec<u8>> {
    let clock = TStates::per_second(tape.family()).0;
    let mut file = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut file, WRITTEN).ok()?;
    let lead_out = Pulse {
        high: false,
        length: TStates(clock / 2),
    };
    let mut time = 0;
    for pulse in Player::new(tape.clone()).chain([lead_out]) {
        time += pulse.length.0;
        if time > LONGEST_WRITTEN_SECONDS * clock {
            return None;
        }
        let end = time * u64::from(WRITTEN.sample_rate) / clock;
        for _ in u64::from(writer.len())..end {
            writer
                .write_sample(if pulse.high { AMPLITUDE } else { -AMPLITUDE })
                .ok()?;
        }
    }
    writer.finalize().ok()?;
    Some(file.into_inner())
}

pub fn read(bytes: &[u8]) -> Result<Vec<Block>, TapeError> {
    let spec = open(bytes)?.spec();
    if spec.sample_rate < LOWEST_SAMPLE_RATE {
        return Err(TapeError::Unreadable(format!(
            "{} samples a second are too few to hold a tape's signal",
            spec.sample_rate
        )));
    }
    let mut best = Attempt::default();
    // Two channels may be out of phase, or one may be dead, so they are tried apart.
    for channel in 0..spec.channels.min(2) {
        for filter in FILTERS {
            let attempt = Attempt::of(listen(
                samples(open(bytes)?, channel),
                spec.sample_rate,
                filter,
            ));
            if attempt.damaged == 0 && attempt.whole_bytes > 0 {
                return Ok(attempt.blocks);
            }
            if (attempt.whole_bytes, attempt.damaged) > (best.whole_bytes, best.damaged) {
                best = attempt;
            }
        }
    }
    match best {
        Attempt {
            whole_bytes: 1..,
            blocks,
            ..
        } => Ok(blocks),
        Attempt { damaged: 0, .. } => Err(TapeError::Unreadable(
            "no ZX81 or TS2068 signal can be heard in it".to_owned(),
        )),
        _ => Err(TapeError::Unreadable(
            "its signal is damaged or cut short".to_owned(),
        )),
    }
}

fn open(bytes: &[u8]) -> Result<WavReader<&[u8]>, TapeError> {
    WavReader::new(bytes).map_err(|error| match error {
        hound::Error::Unsupported => {
            TapeError::Unsupported("its sound is compressed, and only PCM is read".to_owned())
        }
        _ => TapeError::garbled("its WAV header is damaged"),
    })
}

/// One channel, at any scale. It ends early if the file is cut short.
fn samples(reader: WavReader<&[u8]>, channel: u16) -> impl Iterator<Item = f32> {
    let spec = reader.spec();
    let all: Box<dyn Iterator<Item = f32>> = match spec.sample_format {
        SampleFormat::Int => Box::new(
            reader
                .into_samples::<i32>()
                .map_while(Result::ok)
                .map(|sample| sample as f32),
        ),
        SampleFormat::Float => Box::new(
            reader
                .into_samples::<f32>()
                .map_while(Result::ok)
                .filter(|sample| sample.is_finite()),
        ),
    };
    all.skip(channel.into()).step_by(spec.channels.into())
}

/// Follows a signal, leaving out what is faster than some frequency.
#[derive(Clone, Copy)]
struct Smoother {
    value: f32,
    pull: f32,
}

impl Smoother {
    fn new(hertz: f32, sample_rate: u32) -> Self {
        Self {
            value: 0.0,
            pull: 1.0 - (-std::f32::consts::TAU * hertz / sample_rate as f32).exp(),
        }
    }

    fn next(&mut self, sample: f32) -> f32 {
        // The tiny term keeps silence from decaying into subnormal numbers, which are slow.
        self.value += (sample - self.value) * self.pull + 1e-20;
        self.value
    }
}

fn listen(samples: impl Iterator<Item = f32>, sample_rate: u32, filter: Filter) -> Vec<Block> {
    let clocks_per_sample = TStates::per_second(filter.family).0 as f64 / f64::from(sample_rate);
    let decay = 1.0 - 1.0 / (LEVEL_SECONDS * sample_rate as f32);
    let [mut first, mut second] = [Smoother::new(filter.hiss_hz, sample_rate); 2];
    let mut hum = Smoother::new(filter.hum_hz, sample_rate);
    let mut recorder = Recorder::new(filter.family);
    let mut blocks = Vec::new();
    let (mut level, mut previous, mut high, mut last_edge) = (0f32, 0f32, false, 0f64);
    for (index, sample) in samples.enumerate() {
        let smooth = second.next(first.next(sample));
        let signal = smooth - hum.next(smooth);
        level = signal.abs().max(level * decay).max(1e-10);
        let threshold = level * filter.threshold * if high { -1.0 } else { 1.0 };
        if signal.abs() > threshold.abs() && (signal > 0.0) != high {
            // At a low sample rate it matters where between two samples the edge fell.
            let overshoot = ((signal - threshold) / (signal - previous)).clamp(0.0, 1.0);
            let edge = (index as f64 - f64::from(overshoot)) * clocks_per_sample;
            blocks.extend(recorder.push(Pulse {
                high,
                length: TStates((edge - last_edge) as u64),
            }));
            (high, last_edge) = (!high, edge);
        }
        previous = signal;
    }
    blocks.extend(recorder.push(Pulse {
        high: !high,
        length: TStates(0),
    }));
    blocks.extend(recorder.finish());
    blocks
}

/// What one filter heard.
#[derive(Default)]
struct Attempt {
    blocks: Vec<Block>,
    whole_bytes: usize,
    /// How many blocks are not whole. A ZX81's are left out, as it has no checksum to refuse them by.
    damaged: usize,
}

impl Attempt {
    fn of(heard: Vec<Block>) -> Self {
        let mut attempt = Self::default();
        for mut block in heard {
            let whole = match &mut block {
                Block::Zx81 { name, memory } => {
                    zx81::whole_length(name, memory).inspect(|&length| memory.truncate(length))
                }
                Block::Data { bytes, .. } => Some(bytes.len()).filter(|_| checksum(bytes) == 0),
                _ => None,
            };
            attempt.whole_bytes += whole.unwrap_or(0);
            attempt.damaged += usize::from(whole.is_none());
            if whole.is_some() || block.rom_bytes().is_some() {
                attempt.blocks.push(block);
            }
        }
        attempt
    }
}
