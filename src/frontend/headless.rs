//! A run with nobody watching, at full speed.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    time::{Duration, Instant},
};

use indicatif::ProgressBar;

use super::Ending;
use crate::{
    files::outputs::{Notice, Outputs},
    runner::{Progress, Runner, Script},
};

/// A run that takes longer than this shows how far it has got, if standard error is a terminal.
const QUIET_TIME: Duration = Duration::from_secs(3);
const FRAMES_BETWEEN_UPDATES: u32 = 2000;

/// Does the script's steps, passing each notice to `tell`, until they end or `interrupted` is set.
pub fn run(
    runner: &mut Runner,
    script: &mut Script,
    outputs: &mut Outputs,
    interrupted: &AtomicBool,
    tell: impl Fn(&Notice),
) -> Ending {
    let began = Instant::now();
    let progress = ProgressBar::new_spinner();
    let mut frames = 0;
    let ending = loop {
        for notice in outputs.collect(runner) {
            progress.finish_and_clear();
            tell(&notice);
            progress.reset();
        }
        if interrupted.load(Ordering::Relaxed) {
            break Ending::Interrupted;
        }
        match script.advance(runner) {
            Ok(Progress::Going) => frames = (frames + 1) % FRAMES_BETWEEN_UPDATES,
            Ok(Progress::Done) => break Ending::Done,
            Err(failure) => break Ending::Failed(failure),
        }
        if frames == 0
            && began.elapsed() > QUIET_TIME
            && let Some(step) = script.current_step()
        {
            progress.set_message(format!(
                "{:.0} emulated seconds, at {step}",
                runner.seconds()
            ));
            progress.tick();
        }
    };
    progress.finish_and_clear();
    ending
}
