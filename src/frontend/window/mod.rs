//! The machine in a window.

mod canvas;
mod keys;

use std::{
    env,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use minifb::{ScaleMode, WindowOptions};

use super::{
    Ending, Workbench,
    workbench::{Command, Input},
};
use crate::{
    image::Image,
    machine::{PICTURE_HEIGHT, PICTURE_WIDTH},
};
use canvas::Canvas;
use keys::Keys;

const FIRST_SCALE: usize = 3;
/// minifb does not say when the window has been uncovered, so a still one is drawn this often.
const REPAINT_PERIOD: Duration = Duration::from_millis(250);

/// Why no window can open.
#[derive(Debug, thiserror::Error)]
#[error("no window can open: {0}")]
pub struct NoWindow(String);

/// All that the window shows. It is drawn again only when this changes.
#[derive(PartialEq)]
struct View {
    size: (usize, usize),
    picture: Image,
}

pub struct Window {
    system: minifb::Window,
    keys: Keys,
    title: String,
    shown: Option<(View, Instant)>,
    had_focus: bool,
}

impl Window {
    pub fn open() -> Result<Self, NoWindow> {
        let options = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::UpperLeft,
            ..WindowOptions::default()
        };
        let [width, height] = [PICTURE_WIDTH, PICTURE_HEIGHT].map(|size| size * FIRST_SCALE);
        let mut system = minifb::Window::new("zxknight", width, height, options)
            .map_err(|error| NoWindow(explain(&error)))?;
        // The workbench keeps time.
        system.set_target_fps(0);
        let keys = Keys::default();
        system.set_input_callback(Box::new(keys.queue.clone()));
        Ok(Self {
            system,
            keys,
            title: String::new(),
            shown: None,
            had_focus: false,
        })
    }

    pub fn run(mut self, bench: &mut Workbench) -> Result<Ending> {
        loop {
            bench.tick();
            self.show_title(bench);
            self.draw(bench).context("cannot draw in the window")?;
            self.read_input(bench);
            if let Some(ending) = bench.ending() {
                return Ok(ending);
            }
        }
    }

    fn read_input(&mut self, bench: &mut Workbench) {
        for input in self.keys.take(bench.runner().family()) {
            bench.handle(input);
        }
        let has_focus = self.system.is_active();
        if std::mem::replace(&mut self.had_focus, has_focus) && !has_focus {
            bench.handle(self.keys.release_all());
        }
        if !self.system.is_open() {
            bench.handle(Input::Command(Command::Quit));
        }
    }

    fn show_title(&mut self, bench: &Workbench) {
        let mut phrases = bench.status();
        phrases.extend(bench.notice().map(str::to_owned));
        let title = phrases.join(" - ");
        if title != self.title {
            self.system.set_title(&title);
            self.title = title;
        }
    }

    /// Also has the window read its events.
    fn draw(&mut self, bench: &Workbench) -> minifb::Result<()> {
        let view = View {
            size: self.system.get_size(),
            picture: bench.picture().clone(),
        };
        let (width, height) = view.size;
        let is_shown =
            |(shown, at): &(View, Instant)| *shown == view && at.elapsed() < REPAINT_PERIOD;
        if width == 0 || height == 0 || self.shown.as_ref().is_some_and(is_shown) {
            self.system.update();
            return Ok(());
        }
        let mut canvas = Canvas::new(view.size);
        canvas.picture(&view.picture, height);
        self.shown = Some((view, Instant::now()));
        self.system
            .update_with_buffer(&canvas.0.pixels, width, height)
    }
}

fn explain(error: &minifb::Error) -> String {
    let minifb::Error::WindowCreate(cause) = error else {
        return error.to_string();
    };
    if cfg!(any(windows, target_os = "macos")) {
        return cause.clone();
    }
    match env::var("DISPLAY").ok().filter(|name| !name.is_empty()) {
        None => "there is no display (DISPLAY is not set)".to_owned(),
        Some(name) if cause.contains("XOpenDisplay") => {
            format!("the display {name} does not answer")
        }
        Some(_) if cause.contains("failed to load") => {
            "libX11 or libXcursor is not installed".to_owned()
        }
        Some(_) => cause.clone(),
    }
}
