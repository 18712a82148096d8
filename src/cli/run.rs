//! `zxknight run`, and `zxknight` alone.

use anyhow::{Result, anyhow};
use clap::Parser;
use serde_json::Map;

use super::{
    Status, console, machine_options::MachineOptions, output_options::OutputOptions,
    program_options::ProgramOptions, step_options::StepOptions,
};
use crate::frontend::{self, Host, Job, Speed, Workbench, headless, window::Window};

const MAIN_JOB: &str = "knights-tour";
/// What `zxknight` alone does where no window can open.
#[rustfmt::skip]
const MAIN_JOB_HEADLESS: [&str; 12] = [
    MAIN_JOB, "--headless",
    "--type", "GOTO 900", "--type", "5", "--type", "5", "--type", "1", "--until", "ANOTHER",
];
const KEY_LIST_WIDTH: usize = 78;

#[derive(Parser)]
pub struct Args {
    /// Open no window: run at full speed, and print the screen at the end
    #[arg(long)]
    headless: bool,

    /// A multiple of real time, or max; a headless run is always at max
    #[arg(long, value_name = "N|max", default_value = "1")]
    speed: Speed,

    #[command(flatten)]
    program: ProgramOptions,

    #[command(flatten)]
    machine: MachineOptions,

    #[command(flatten)]
    steps: StepOptions,

    #[command(flatten)]
    output: OutputOptions,
}

struct Console;

impl Host for Console {
    fn tell(&mut self, message: &str) {
        console::note(message);
    }
}

pub fn execute(args: &Args) -> Result<Status> {
    let job = args.job()?;
    let window = (!args.headless).then(Window::open).transpose();
    args.run(job, window.map_err(|why| anyhow!("{why}; use --headless"))?)
}

pub fn main_job() -> Result<Status> {
    let parse = |words: &[&str]| Args::try_parse_from(["run"].iter().chain(words));
    match Window::open() {
        Ok(window) => {
            let args = parse(&[MAIN_JOB])?;
            args.run(args.job()?, Some(window))
        }
        Err(why) => {
            console::note(format_args!("note: {why}"));
            console::note("Here instead is the tour of a 5x5 board from row 5, column 1.");
            execute(&parse(&MAIN_JOB_HEADLESS)?)
        }
    }
}

impl Args {
    fn job(&self) -> Result<Job> {
        let script = self.steps.script()?;
        let program = self.program.open(self.machine.machine)?;
        let runner = self.machine.start(program.as_ref())?;
        Ok(Job {
            script: if self.headless {
                script.with_ending()
            } else {
                script
            },
            outputs: self.output.open(&runner)?,
            runner,
        })
    }

    fn run(&self, mut job: Job, window: Option<Window>) -> Result<Status> {
        frontend::catch_interrupts();
        let ending = if let Some(window) = window {
            console::note("Type as on a PC, with keywords spelled out. The other keys:");
            for row in frontend::key_list(KEY_LIST_WIDTH) {
                console::note(format_args!("  {row}"));
            }
            window.run(&mut Workbench::new(&mut job, self.speed, &mut Console))?
        } else {
            headless::run(&mut job, |notice| console::note(notice))
        };
        self.output.conclude(
            &mut job.runner,
            job.outputs,
            &ending,
            self.headless,
            Map::new(),
        )
    }
}
