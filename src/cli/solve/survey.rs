//! `zxknight solve --survey`.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Result, bail};
use serde_json::json;

use super::{in_colour, patience};
use crate::{
    cli::{Status, console, status::WrongUsage},
    tour::{
        Budget, Ending, Method, Puzzle,
        draw::{self, Cell},
    },
};

/// A survey solves the board once for each square, so its work is the square of this.
const MOST_SQUARES: usize = 10_000;

#[derive(PartialEq, Eq)]
struct Verdict {
    mark: char,
    colour: u32,
    /// Its name in JSON.
    name: &'static str,
    meaning: &'static str,
}

const SOLVED: Verdict = Verdict {
    mark: 'o',
    colour: Cell::GOOD,
    name: "solved",
    meaning: "solved",
};
const STUCK: Verdict = Verdict {
    mark: 'x',
    colour: Cell::BAD,
    name: "stuck",
    meaning: "stuck, though there is a tour",
};
const UNFINISHED: Verdict = Verdict {
    mark: '?',
    colour: Cell::DOUBTFUL,
    name: "unfinished",
    meaning: "unfinished within an even share of --limit",
};
const IMPOSSIBLE: Verdict = Verdict {
    mark: '-',
    colour: Cell::NEUTRAL,
    name: "impossible",
    meaning: "no tour exists",
};

pub fn execute(puzzle: Puzzle, method: Method, budget: &Budget, json: bool) -> Result<Status> {
    let board = puzzle.board;
    if board.area() > MOST_SQUARES {
        bail!(WrongUsage(format!(
            "--survey solves the board from every square, so it takes boards of up to \
             {MOST_SQUARES} squares, and {board} has {}",
            board.area()
        )));
    }
    let done = AtomicUsize::new(0);
    let endings = patience::with_progress(
        || format!("{} of {} starts", done.load(Relaxed), board.area()),
        || puzzle.survey(method, budget, &done),
    );
    let verdicts: Vec<_> = (endings.iter())
        .map(|ending| match ending {
            None => &SOLVED,
            Some(Ending::Stuck) => &STUCK,
            Some(Ending::Halted(_)) => &UNFINISHED,
            Some(Ending::Impossible(_) | Ending::Exhausted) => &IMPOSSIBLE,
        })
        .collect();

    if json {
        let names: Vec<_> = verdicts.iter().map(|verdict| verdict.name).collect();
        let rows: Vec<_> = names.chunks(board.columns).collect();
        let result = json!({"rows": board.rows, "columns": board.columns, "survey": rows});
        console::print(format_args!("{result}\n"))?;
    } else {
        let cells = verdicts.iter().map(|v| Cell::Mark(v.mark, v.colour));
        console::print(draw::grid(board, cells, 1, in_colour()))?;
    }
    if budget.is_interrupted() {
        console::note("Interrupted; ? marks the starts that were not finished");
        return Ok(Status::Interrupted);
    }
    for kind in [&SOLVED, &STUCK, &UNFINISHED, &IMPOSSIBLE] {
        let starts: Vec<_> = (board.squares().zip(&verdicts))
            .filter(|&(_, &verdict)| verdict == kind)
            .map(|(square, _)| board.describe(square))
            .collect();
        let named = match starts.len() {
            0 => continue,
            1..=6 if kind == &STUCK => format!(": {}", starts.join(", ")),
            _ => String::new(),
        };
        let (mark, meaning, count) = (kind.mark, kind.meaning, starts.len());
        console::note(format_args!(
            "{mark}  {count} of {}: {meaning}{named}",
            board.area()
        ));
    }
    let any_solved = verdicts.contains(&&SOLVED);
    Ok(if any_solved {
        Status::Done
    } else {
        Status::Failed
    })
}
