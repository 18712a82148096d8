//! A run with nobody watching, at full speed.

use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::{Ending, Job, is_interrupted};
use crate::{files::outputs::Notice, runner::Progress};

/// A run that takes longer than this shows how far it has got, if standard error is a terminal.
const QUIET_TIME: Duration = Duration::from_secs(3);
const FRAMES_BETWEEN_UPDATES: u32 = 2000;

/// Does the steps, passing each notice to `tell`.
pub fn run(job: &mut Job, tell: impl Fn(&Notice)) -> Ending {
    let began = Instant::now();
    let progress = ProgressBar::new_spinner();
    let mut frames = 0;
    let ending = loop {
        for notice in job.collect(false).notices {
            progress.finish_and_clear();
            tell(&notice);
            progress.reset();
        }
        if is_interrupted() {
            break Ending::Interrupted;
        }
        match job.script.advance(&mut job.runner) {
            Ok(Progress::Going) => frames = (frames + 1) % FRAMES_BETWEEN_UPDATES,
            Ok(Progress::Done) => break Ending::Done,
            Err(failure) => break Ending::Failed(failure),
        }
        if frames == 0
            && began.elapsed() > QUIET_TIME
            && let Some(step) = job.script.current_step()
        {
            progress.set_message(format!(
                "{:.0} emulated seconds, at {step}",
                job.runner.seconds()
            ));
            progress.tick();
        }
    };
    progress.finish_and_clear();
    ending
}
