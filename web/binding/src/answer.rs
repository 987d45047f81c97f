//! What the page asks of the solver. Most answers are those of the command's `--json`.

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};
use surmise::code::{Game, Sampling, Solver, json};
use tsify::Tsify;
use wasm_bindgen::JsError;

use crate::advice::{self, Advice, Deduction, Mend};
use crate::clue::{Clue, Row, Score};
use crate::play::{self, Review};
use crate::puzzle::Order;
use crate::source::Source;

/// What a phone can be asked for.
const MEMORY: u64 = 256 << 20;

/// A game after so many of its clues, and with some facts assumed.
#[derive(Deserialize, Tsify)]
pub struct Position {
    source: Source,
    clues: usize,
    assumed: Vec<Clue>,
}

#[derive(Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Request {
    Count,
    /// By sampling alone, for about so many seconds.
    Estimate {
        effort: f64,
    },
    Odds,
    Sample {
        draws: u64,
        seed: u64,
    },
    Preview {
        guess: Row,
    },
    /// `with_booths` if one question may be asked before each try.
    Advice {
        with_booths: bool,
    },
    Reasons,
    /// This and the next are only of a game that no code fits.
    Repairs {
        is_puzzle: bool,
    },
    Conflict,
    /// This and the next two are only of a game against a hidden code.
    Reply {
        guess: Row,
    },
    Review,
    Ending,
    /// This and the next are only of a game without clues. The answers are a sheet and an HTML file.
    Puzzle {
        order: Order,
    },
    Booklet {
        order: Order,
        count: usize,
    },
}

/// Each answers the request of the same name.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Count(json::Count),
    Estimate(json::Estimate),
    Odds(json::Odds),
    Sample(Vec<Vec<String>>),
    Preview(json::Preview),
    Advice(Option<Box<Advice>>),
    Reasons(Vec<Deduction>),
    Repairs(Vec<Mend>),
    Conflict(Vec<usize>),
    Reply(Score),
    Review(Review),
    Ending(json::Ending),
    Puzzle(String),
    Booklet(String),
}

/// WebAssembly can start no thread. The page cancels by ending the worker.
pub fn solver() -> Solver {
    Solver::new().threads(1).memory(MEMORY)
}

pub fn to(request: Request, position: &Position) -> Result<Answer, JsError> {
    let (solver, document) = (solver(), &position.source.document()?);
    let game = &assuming(document.game().after(position.clues), &position.assumed)?;
    Ok(match request {
        Request::Count => Answer::Count(json::count(&solver.count(game)?)),
        Request::Estimate { effort } => {
            let sampling = Sampling::new(0).sampled().effort(effort);
            Answer::Estimate(json::estimate(&solver.estimate(game, sampling)?))
        }
        Request::Odds => Answer::Odds(json::odds(game, &solver.odds(game)?, true)),
        Request::Sample { draws, seed } => {
            let mut codes = Vec::new();
            solver.sample(game, draws, seed, |code| {
                codes.push(game.names(code).into_iter().map(str::to_owned).collect());
                ControlFlow::Continue(())
            })?;
            Answer::Sample(codes)
        }
        Request::Preview { guess } => {
            Answer::Preview(json::preview(&solver.preview(game, &guess.pegs(game)?)?))
        }
        Request::Advice { with_booths } => {
            Answer::Advice(Advice::new(document, game, with_booths)?.map(Box::new))
        }
        Request::Reasons => Answer::Reasons(advice::reasoning(game)?),
        Request::Repairs { is_puzzle } => Answer::Repairs(advice::repairs(game, is_puzzle)?),
        Request::Conflict => {
            Answer::Conflict(solver.explain(game)?.conflict().iter().map(|at| at + 1).collect())
        }
        Request::Reply { guess } => Answer::Reply(play::reply(document, game, &guess)?),
        Request::Review => Answer::Review(play::review(document, game)?),
        Request::Ending => Answer::Ending(play::ending(document, game)?),
        Request::Puzzle { order } => Answer::Puzzle(order.puzzle(game)?),
        Request::Booklet { order, count } => Answer::Booklet(order.booklet(game, count)?),
    })
}

fn assuming(mut game: Game, facts: &[Clue]) -> Result<Game, JsError> {
    for fact in facts {
        game.push(fact.in_game(&game)?)?;
    }
    Ok(game)
}
