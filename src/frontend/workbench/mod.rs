//! The interactive core that the window and the terminal share.
//!
//! A front end passes the user's keys to [`Workbench::handle`], calls [`Workbench::tick`], which
//! keeps time and runs the machine, and draws what it then finds here.

mod command;
mod input;
mod pace;
mod running;

use std::time::{Duration, Instant};

use super::{Ending, Job, audio::Speaker, is_interrupted};
use crate::{
    files::outputs::Notice,
    image::Image,
    runner::{Failure, Runner, Script},
    time::TStates,
};
pub use command::{Command, Shortcut, key_list};
pub use input::{Input, Keystroke, with_alt};
use pace::Metronome;
pub use pace::Speed;

const NOTICE_TIME: Duration = Duration::from_secs(4);

/// What the workbench needs from the command line.
pub trait Host {
    /// Puts a message where it can still be read after the run.
    fn tell(&mut self, message: &str);
}

pub struct Workbench<'a> {
    job: &'a mut Job,
    host: &'a mut dyn Host,
    /// The machine as it was before any step, for a reset.
    fresh: Runner,
    metronome: Metronome,
    speed: Speed,
    /// The speed that the full-speed key goes back to.
    usual_speed: Speed,
    /// Frames that are due and have not been run. It has a fraction at odd speeds.
    frames_owed: f64,
    is_paused: bool,
    picture: Image,
    /// When the television will have a whole picture, if it is on.
    television_ready: Option<TStates>,
    speaker: Speaker,
    notice: Option<(String, Instant)>,
    failure: Option<Failure>,
    has_quit: bool,
}

impl<'a> Workbench<'a> {
    pub fn new(job: &'a mut Job, speed: Speed, host: &'a mut dyn Host) -> Self {
        Self {
            fresh: job.runner.clone(),
            picture: job.runner.screenshot(),
            job,
            host,
            metronome: Metronome::new(),
            speed,
            usual_speed: if speed == Speed::Max {
                Speed::REAL
            } else {
                speed
            },
            frames_owed: 0.0,
            is_paused: false,
            television_ready: None,
            speaker: Speaker::default(),
            notice: None,
            failure: None,
            has_quit: false,
        }
    }

    pub fn runner(&self) -> &Runner {
        &self.job.runner
    }

    pub fn picture(&self) -> &Image {
        &self.picture
    }

    /// What has just happened.
    pub fn notice(&self) -> Option<&str> {
        let (text, since) = self.notice.as_ref()?;
        (since.elapsed() < NOTICE_TIME).then_some(text)
    }

    /// What the picture cannot say, in short phrases.
    pub fn status(&self) -> Vec<String> {
        let runner = self.runner();
        let speed_key = Command::FullSpeed.shortcut();
        let mut phrases = vec![format!("zxknight {}", runner.setup().model)];
        phrases.push(if self.is_paused {
            format!("paused ({} continues)", Command::Pause.shortcut())
        } else if self.speed == Speed::Max {
            format!("{} ({speed_key} for {})", self.speed, self.usual_speed)
        } else {
            format!("{} ({speed_key} for {})", self.speed, Speed::Max)
        });
        if !runner.machine().has_picture() && !self.is_paused {
            phrases.push("working in FAST, with no picture".to_owned());
        }
        if runner.has_one_key_keywords() {
            phrases.push(format!(
                "one-key keywords ({})",
                Command::Keywords.shortcut()
            ));
        }
        phrases
    }

    /// Why the run is over, once it is.
    pub fn ending(&mut self) -> Option<Ending> {
        if is_interrupted() {
            return Some(Ending::Interrupted);
        }
        self.has_quit
            .then(|| self.failure.take().map_or(Ending::Done, Ending::Failed))
    }

    pub fn handle(&mut self, input: Input) {
        match input {
            Input::Key(keystroke) => keystroke.apply(&mut self.job.runner),
            Input::Command(command) => self.obey(command),
        }
    }

    fn obey(&mut self, command: Command) {
        match command {
            Command::Keywords => self.switch_keywords(),
            Command::FullSpeed => {
                self.speed = if self.speed == Speed::Max {
                    self.usual_speed
                } else {
                    Speed::Max
                };
                self.show(self.speed.to_string());
            }
            Command::Pause => self.is_paused = !self.is_paused,
            Command::Screenshot => {
                let notice = self.job.outputs.screenshot(&self.job.runner);
                self.announce(&notice);
            }
            Command::Reset => {
                self.job.script = Script::new([], Script::USUAL_TIMEOUT);
                self.job.runner = self.fresh.clone();
                (self.television_ready, self.is_paused) = (None, false);
                self.show("reset".to_owned());
            }
            Command::Quit => self.has_quit = true,
        }
    }

    fn switch_keywords(&mut self) {
        let runner = &mut self.job.runner;
        let had_them = runner.has_one_key_keywords();
        runner.set_one_key_keywords(!had_them);
        let notice = match (had_them, runner.has_one_key_keywords()) {
            (true, true) => "this ROM is not a known one, so keywords cannot be spelled out",
            (_, true) => "one-key keywords",
            (_, false) => "keywords are spelled out",
        };
        self.show(notice.to_owned());
    }

    /// Shows a notice for a moment.
    fn show(&mut self, text: String) {
        self.notice = Some((text.replace(char::is_control, "?"), Instant::now()));
    }

    /// Shows a notice that is also worth keeping.
    fn announce(&mut self, notice: &Notice) {
        let text = notice.to_string();
        self.host.tell(&text);
        self.show(text);
    }
}
