//! Settings for property tests.

use proptest::{prelude::ProptestConfig, test_runner::RngSeed};

/// The same cases on every run, so that a failure can be repeated and leaves no file behind.
pub fn cases(count: u32) -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(2068),
        failure_persistence: None,
        ..ProptestConfig::with_cases(count)
    }
}
