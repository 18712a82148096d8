//! The machine in a terminal.

mod cells;
mod keys;
mod layout;

use std::{
    io::{self, IsTerminal, Write},
    panic,
    sync::mpsc::{self, Receiver},
    thread,
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use crossterm::{
    clipboard::CopyToClipboard,
    cursor,
    event::{self, Event, KeyCode, KeyEvent, KeyModifiers},
    execute, queue,
    style::PrintStyledContent,
    terminal::{self, Clear, ClearType},
};

use super::{
    Ending, Workbench,
    workbench::{Command, Input},
};
use keys::Repeats;
use layout::Line;

/// Stands in when the terminal does not know its size, as over a serial line.
const USUAL_SIZE: (u16, u16) = (80, 24);

/// The terminal is put back as it was when this is dropped.
pub struct Terminal {
    events: Receiver<io::Result<(Event, Instant)>>,
    repeats: Repeats,
    shown: Vec<Line>,
}

impl Terminal {
    /// Whether someone is at a terminal, with neither input nor output redirected.
    pub fn is_at_hand() -> bool {
        let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb
    }

    pub fn open() -> Result<Self> {
        ensure!(
            io::stdout().is_terminal() || io::stderr().is_terminal(),
            "--terminal needs a terminal to draw on; use --headless"
        );
        terminal::enable_raw_mode().context("cannot read the terminal's keys; use --headless")?;
        // A panic's message would otherwise go with the alternate screen.
        let usual_hook = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            restore();
            usual_hook(panic);
        }));
        let terminal = Self {
            events: read_events(),
            repeats: Repeats::default(),
            shown: Vec::new(),
        };
        execute!(
            output(),
            terminal::EnterAlternateScreen,
            terminal::DisableLineWrap,
            cursor::Hide
        )?;
        // An old Windows console has no such thing, and types a paste instead.
        let _ = execute!(output(), event::EnableBracketedPaste);
        Ok(terminal)
    }

    pub fn run(mut self, bench: &mut Workbench) -> Result<Ending> {
        loop {
            bench.tick();
            while let Ok(event) = self.events.try_recv() {
                match event.context("cannot read the terminal")? {
                    (Event::Key(key), _) if is_interrupt(key) => return Ok(Ending::Interrupted),
                    (Event::Key(key), at) if !key.is_release() => self.press(key, at, bench)?,
                    (Event::Paste(text), _) => bench.paste(&text),
                    (Event::Resize(..), _) => self.shown.clear(),
                    _ => {}
                }
            }
            if let Some(ending) = bench.ending() {
                return Ok(ending);
            }
            self.draw(bench).context("cannot write to the terminal")?;
        }
    }

    fn press(&mut self, key: KeyEvent, at: Instant, bench: &mut Workbench) -> io::Result<()> {
        let is_held = self.repeats.is_held(key.code, at);
        match keys::translate(key, bench.runner().family()) {
            Some(Input::Key(_)) if is_held && bench.runner().key_is_down() => {}
            Some(Input::Command(Command::Paste)) => bench.show("use the terminal's own paste key"),
            Some(Input::Command(Command::Copy)) => {
                let text = bench.runner().screen().to_string();
                execute!(output(), CopyToClipboard::to_clipboard_from(text))?;
                bench.show("copied the screen, if this terminal allows it");
            }
            Some(input) => bench.handle(input),
            None => {}
        }
        Ok(())
    }

    /// Sends only the lines that have changed, which keeps it usable over a slow link.
    fn draw(&mut self, bench: &mut Workbench) -> io::Result<()> {
        let size = terminal::size()
            .ok()
            .filter(|&(width, height)| width > 0 && height > 0);
        let (width, height) = size.unwrap_or(USUAL_SIZE);
        let lines = layout::compose(bench, width.into(), height.into());
        let mut codes = Vec::new();
        for (index, line) in lines.iter().enumerate() {
            if self.shown.get(index) == Some(line) {
                continue;
            }
            queue!(codes, cursor::MoveTo(0, index as u16))?;
            for run in line.chunk_by(|(first, _), (second, _)| first == second) {
                let text: String = run.iter().map(|&(_, character)| character).collect();
                queue!(codes, PrintStyledContent(run[0].0.apply(text)))?;
            }
            if line.len() < width.into() {
                queue!(codes, Clear(ClearType::UntilNewLine))?;
            }
        }
        self.shown = lines;
        let mut output = output();
        output.write_all(&codes)?;
        output.flush()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

/// Each part is tried, and there is nowhere to say that one failed.
fn restore() {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        let _ = execute!(output(), event::DisableBracketedPaste);
        let _ = execute!(
            output(),
            cursor::Show,
            terminal::EnableLineWrap,
            terminal::LeaveAlternateScreen
        );
        let _ = terminal::disable_raw_mode();
    }
}

/// Standard output, unless that has been redirected to catch `--json`.
fn output() -> Box<dyn Write> {
    if io::stdout().is_terminal() {
        Box::new(io::stdout())
    } else {
        Box::new(io::stderr())
    }
}

/// On a thread of its own, since a read never returns once the terminal has hung up.
fn read_events() -> Receiver<io::Result<(Event, Instant)>> {
    let (sender, receiver) = mpsc::sync_channel(1024);
    thread::spawn(move || {
        while sender
            .send(event::read().map(|event| (event, Instant::now())))
            .is_ok()
        {}
    });
    receiver
}

fn is_interrupt(key: KeyEvent) -> bool {
    (key.code, key.modifiers) == (KeyCode::Char('c'), KeyModifiers::CONTROL)
}
