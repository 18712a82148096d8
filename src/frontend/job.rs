//! What every front end runs: a machine, its steps, and whatever keeps its results.

use crate::{
    files::outputs::{Notice, Outputs},
    runner::{Runner, Script},
};

pub struct Job {
    pub runner: Runner,
    pub script: Script,
    pub outputs: Outputs,
}

impl Job {
    /// Deals with what the machine has done. Call it each time that the machine has run.
    pub fn collect(&mut self) -> Vec<Notice> {
        self.outputs.collect(&mut self.runner)
    }
}
