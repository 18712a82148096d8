//! `zxknight run`, and `zxknight` alone.

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, bail};
use clap::Parser;
use serde_json::Map;

use super::{
    Status, console, machine_options::MachineOptions, output_options::OutputOptions,
    program_options::ProgramOptions, step_options::StepOptions,
};
use crate::frontend::headless;

/// What `zxknight` alone does where no window can open.
const MAIN_JOB_HEADLESS: [&str; 12] = [
    "knights-tour",
    "--headless",
    "--type",
    "GOTO 900",
    "--type",
    "5",
    "--type",
    "5",
    "--type",
    "1",
    "--until",
    "ANOTHER",
];

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[derive(Parser)]
pub struct Args {
    /// Open no window: run at full speed, and print the screen at the end
    #[arg(long)]
    headless: bool,

    #[command(flatten)]
    program: ProgramOptions,

    #[command(flatten)]
    machine: MachineOptions,

    #[command(flatten)]
    steps: StepOptions,

    #[command(flatten)]
    output: OutputOptions,
}

pub fn execute(args: &Args) -> Result<Status> {
    let script = args.steps.script()?;
    let program = args.program.open(args.machine.machine)?;
    if !args.headless {
        bail!("no window can open; use --headless");
    }
    let mut runner = args.machine.start(program.as_ref())?;
    let mut outputs = args.output.open(&runner)?;
    // Without the handler Ctrl-C still ends the run, only less tidily.
    let _ = ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed));
    let script = &mut script.with_ending();
    let tell = |notice: &_| console::note(notice);
    let ending = headless::run(&mut runner, script, &mut outputs, &INTERRUPTED, tell);
    args.output
        .conclude(&mut runner, outputs, &ending, args.headless, Map::new())
}

pub fn main_job() -> Result<Status> {
    console::note("No window can open, so here is the tour of a 5x5 board from row 5, column 1.");
    execute(&Args::try_parse_from(
        ["run"].iter().chain(&MAIN_JOB_HEADLESS),
    )?)
}
