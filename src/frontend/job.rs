//! What every front end runs: a machine, its steps, and whatever keeps its results.

use crate::{
    files::outputs::{Notice, Outputs},
    machine::Soundtrack,
    runner::{Runner, Script},
};

pub struct Job {
    pub runner: Runner,
    pub script: Script,
    pub outputs: Outputs,
}

/// What a front end has to know of a stretch of running.
#[derive(Default)]
pub struct News {
    pub notices: Vec<Notice>,
    pub sound: Option<Soundtrack>,
}

impl Job {
    /// Deals with what the machine has done. Call it each time that the machine has run.
    pub fn collect(&mut self, is_listening: bool) -> News {
        let mut news = News::default();
        if is_listening || self.outputs.wants_sound() {
            news.sound = self.runner.take_soundtrack();
            news.sound
                .iter()
                .for_each(|track| self.outputs.record(track));
        } else {
            self.runner.stop_recording_sound();
        }
        for event in self.runner.take_events() {
            news.notices.extend(self.outputs.handle(&event));
        }
        news
    }
}
