//! What the native solver expects of a program, and how long that should take in BASIC.

use super::Numbers;
use crate::{
    model::Model,
    tour::{Board, Budget, Ending, Method, Puzzle, Route, Square},
};

/// A program may take this many times as long as the magazine's, and this many seconds more.
const LENIENCE: f64 = 4.0;
const SETTING_UP_TIME: f64 = 120.0;

/// A ZX81 is put in FAST for a search of more steps than this.
const MOST_STEPS_IN_SLOW: u64 = 2000;
const SECONDS_A_STEP_IN_FAST: f64 = 0.35;

/// The magazine program's time for a move or a backtrack, on the original ROM.
fn seconds_a_step(model: Model) -> f64 {
    match model {
        Model::Zx81 => 1.4,
        Model::Ts1000 => 2.15,
        Model::Ts2068 => 0.65,
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Case {
    pub board: Board,
    pub start: Square,
    pub method: Method,
    pub tours: usize,
}

/// A board that the program should come to.
pub struct Stage {
    /// A tour, or an empty board where there is none or no more.
    pub numbers: Numbers,
    /// The solver's moves and backtracks since the stage before. With none, there is no tour, and
    /// a program can show that in time only by reasoning.
    pub steps: Option<u64>,
}

impl Stage {
    pub fn is_tour(&self) -> bool {
        self.numbers.iter().all(Option::is_some)
    }

    /// The emulated seconds that a program is given.
    pub fn timeout(&self, model: Model) -> f64 {
        SETTING_UP_TIME + LENIENCE * seconds_a_step(model) * self.steps.unwrap_or(0) as f64
    }
}

pub struct Plan {
    pub case: Case,
    pub stages: Vec<Stage>,
}

impl Plan {
    /// Runs the solver. There is no plan if it needs more than `limit` moves.
    pub fn new(case: Case, limit: u64) -> Option<Self> {
        let Case { board, start, .. } = case;
        let puzzle = Puzzle {
            board,
            closed: false,
        };
        let attempt = puzzle.solve(
            case.method,
            Some(start),
            case.tours,
            &Budget::new(limit),
            |_| {},
        );
        let mut steps_before = 0;
        let mut steps_to = |route: &Route| {
            let steps = route.moves + route.backtracks;
            Some(steps - std::mem::replace(&mut steps_before, steps))
        };
        let mut stages: Vec<_> = (attempt.tours.iter())
            .map(|tour| Stage {
                numbers: board.numbering(&tour.path),
                steps: steps_to(tour),
            })
            .collect();
        if let Some((ending, route)) = &attempt.shortfall {
            let steps = match ending {
                Ending::Exhausted | Ending::Stuck => steps_to(route),
                _ if puzzle.obstacle(start).is_some() => None,
                _ => return None,
            };
            let numbers = board.numbering(&[]);
            stages.push(Stage { numbers, steps });
        }
        Some(Self { case, stages })
    }

    pub fn steps(&self) -> u64 {
        self.stages.iter().filter_map(|stage| stage.steps).sum()
    }

    pub(super) fn is_worth_fast_mode(&self) -> bool {
        self.steps() > MOST_STEPS_IN_SLOW
    }

    /// The emulated seconds that the check takes at the pace of the magazine's program.
    pub fn seconds(&self, model: Model) -> f64 {
        let pace = match model {
            Model::Zx81 | Model::Ts1000 if self.is_worth_fast_mode() => SECONDS_A_STEP_IN_FAST,
            _ => seconds_a_step(model),
        };
        pace * self.steps() as f64
    }
}
