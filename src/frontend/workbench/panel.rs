//! The debugger's panel: the listing round the current line, the variables and the GOSUB stack.

use super::{
    Command,
    page::{self, GAP, Row, Style, line, paragraph},
};
use crate::{
    basic::{self, Line},
    debug::{self, values},
    frontend::Job,
};

/// From this width up, the variables go beside the listing rather than under it.
const WIDE: usize = 90;

#[derive(Default)]
pub struct Panel {
    /// The line that the user has moved to. Until then the panel follows the program.
    cursor: Option<u16>,
    variables_page: usize,
}

impl Panel {
    /// The line that the breakpoint key acts on.
    pub fn chosen_line(&self, job: &Job) -> Option<u16> {
        let program = job.runner.program_area();
        let lines: Vec<_> = Line::all_in(&program).collect();
        Some(lines.get(self.chosen_index(job, &lines))?.number)
    }

    pub fn move_cursor(&mut self, job: &Job, by: isize) {
        let program = job.runner.program_area();
        let lines: Vec<_> = Line::all_in(&program).collect();
        if let Some(line) = lines.get(self.chosen_index(job, &lines).saturating_add_signed(by)) {
            self.cursor = Some(line.number);
        }
    }

    pub fn follow_program(&mut self) {
        self.cursor = None;
    }

    pub fn scroll_variables(&mut self, pages: isize) {
        self.variables_page = self.variables_page.saturating_add_signed(pages);
    }

    fn chosen_index(&self, job: &Job, lines: &[Line]) -> usize {
        let number = self.cursor.or(current_line(job)).unwrap_or(0);
        let index = lines.iter().position(|line| line.number >= number);
        index.unwrap_or(lines.len().saturating_sub(1))
    }

    pub fn rows(&mut self, job: &Job, width: usize, height: usize) -> Vec<Row> {
        let (style, state) = state(job);
        let top = paragraph(style, &state, width);
        let stack = line(Style::Plain, &gosub_stack(job), width);
        let bottom = [vec![stack], keys(width)].concat();
        let room = height.saturating_sub(top.len() + bottom.len());
        let middle = if width >= WIDE {
            let left = width * 11 / 20;
            let listing = self.listing(job, left - GAP, room);
            page::side_by_side(&listing, left, &self.variables(job, width - left, room))
        } else {
            let listing = self.listing(job, width, room / 2);
            [listing, self.variables(job, width, room - room / 2)].concat()
        };
        [top, middle, bottom].concat()
    }

    /// Exactly `height` rows. Only the chosen line is shown whole.
    fn listing(&self, job: &Job, width: usize, height: usize) -> Vec<Row> {
        let program = job.runner.program_area();
        let lines: Vec<_> = Line::all_in(&program).collect();
        let chosen = self.chosen_index(job, &lines);
        let rows_of = |index: usize| {
            let number = lines[index].number;
            let is_breakpoint = job.debugger.breakpoints.contains(&number);
            let text = format!(
                "{}{}{:indent$}{}",
                if is_breakpoint { '*' } else { ' ' },
                if current_line(job) == Some(number) {
                    '>'
                } else {
                    ' '
                },
                "",
                basic::line_text(job.runner.family(), &lines[index]),
                indent = 5 - number.to_string().len(),
            );
            match (index == chosen, is_breakpoint) {
                (true, _) => paragraph(Style::Chosen, &text, width),
                (_, true) => vec![line(Style::Alarm, &text, width)],
                _ => vec![line(Style::Plain, &text, width)],
            }
        };
        let mut rows = if lines.is_empty() {
            vec![line(Style::Faint, "there is no program", width)]
        } else {
            let room = (height + 1).saturating_sub(rows_of(chosen).len()).max(1);
            page::around(chosen, lines.len(), room)
                .flat_map(rows_of)
                .collect()
        };
        rows.resize(height, Row::new());
        rows
    }

    /// Exactly `height` rows. Plain numbers come first, where arrays cannot push them out of sight.
    fn variables(&mut self, job: &Job, width: usize, height: usize) -> Vec<Row> {
        let mut variables = values::read(&job.runner);
        variables.sort_by_key(|variable| variable.full_name().ends_with(['$', '(']));
        let texts = variables
            .iter()
            .map(|variable| values::describe(variable, job.runner.family()));
        let mut rows = page::flow(Style::Plain, texts, width);
        let room = height.saturating_sub(1).max(1);
        let pages = rows.len().div_ceil(room).max(1);
        self.variables_page = self.variables_page.min(pages - 1);
        let heading = match pages {
            1 => "Variables".to_owned(),
            _ => format!(
                "Variables, {} of {pages} (PgUp, PgDn)",
                self.variables_page + 1
            ),
        };
        rows.splice(
            ..self.variables_page * room,
            [line(Style::Heading, &heading, width)],
        );
        rows.resize(height, Row::new());
        rows
    }
}

fn current_line(job: &Job) -> Option<u16> {
    let reported = job.runner.report().map(|report| report.line());
    job.stopped_before
        .or(job.runner.running_line())
        .or(reported)
}

fn state(job: &Job) -> (Style, String) {
    let runner = &job.runner;
    let text = match (job.stopped_before, runner.running_line(), runner.report()) {
        _ if !debug::can_follow(runner) => {
            "This ROM is not a known one, so its lines cannot be followed".to_owned()
        }
        (Some(line), ..) => format!("Stopped before line {line}"),
        (_, Some(line), _) if runner.is_at_input() => {
            format!("Line {line} is waiting for its INPUT")
        }
        (_, Some(line), _) => format!("In line {line}"),
        (.., Some(report)) if report.is_error() => {
            return (Style::Alarm, format!("Stopped with {report}"));
        }
        _ if job.debugger.is_stepping => "Will stop at the first line that runs".to_owned(),
        _ => "No program is running".to_owned(),
    };
    (Style::Heading, text)
}

fn gosub_stack(job: &Job) -> String {
    let lines: Vec<_> = job.runner.gosubs().iter().map(u16::to_string).collect();
    if lines.is_empty() {
        "GOSUB stack: empty".to_owned()
    } else {
        format!("GOSUB stack: called from {}", lines.join(", from "))
    }
}

fn keys(width: usize) -> Vec<Row> {
    let keys = [
        (Command::Step, "step"),
        (Command::StepBack, "back"),
        (Command::Pause, "continue"),
        (Command::Debugger, "close"),
        (Command::Breakpoint, "breakpoint"),
    ];
    let keys = keys.map(|(command, purpose)| format!("{} {purpose}", command.shortcut()));
    page::flow(
        Style::Faint,
        keys.into_iter()
            .chain(["Up, Down choose a line".to_owned()]),
        width,
    )
}
