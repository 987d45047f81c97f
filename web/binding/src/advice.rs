//! What to do next, the reasons for what is known, and what to mend when nothing fits.

use serde::Serialize;
use surmise::code::explain::Repair;
use surmise::code::read::Document;
use surmise::code::reasons::Reason;
use surmise::code::tree::Tries;
use surmise::code::{Clue, Game, Strategy, json, prose};
use tsify::Tsify;
use wasm_bindgen::JsError;

use crate::answer::solver;
use crate::clue::Row;
use crate::edit::Edit;

/// So many of the most telling questions are ranked.
const QUESTIONS: usize = 5;

#[derive(Serialize, Tsify)]
pub struct Advice {
    suggestion: json::Suggestion,
    guess: Row,
    /// The tries that it was planned for, if they are limited.
    tries_left: Option<usize>,
    /// Whether the next move is the suggestion's question. No guess is to be shown then.
    asks_first: bool,
}

impl Advice {
    /// `None` if no code fits. `game` is that of `document`, after some of its clues.
    pub fn new(
        document: &Document,
        game: &Game,
        with_booths: bool,
    ) -> Result<Option<Self>, JsError> {
        let used = game.clues().iter().filter(|clue| matches!(clue, Clue::Guess { .. })).count();
        let tries_left = document.saved().tries().filter(|&all| all > used).map(|all| all - used);
        let strategy = Strategy::default();
        let found = match tries_left.map(Tries::new) {
            Some(tries) if with_booths => {
                solver().suggest_within(game, tries.with_questions().as_of(game), 0)?
            }
            Some(tries) => solver().suggest_within(game, tries, 0)?,
            None => solver().suggest(game, strategy, 0)?,
        };
        Ok(found.map(|found| Self {
            suggestion: json::suggestion(game, strategy, &found, Some(QUESTIONS)),
            guess: Row::of(game, found.pegs()),
            tries_left,
            asks_first: found.asks_first(),
        }))
    }
}

/// One step of the reasoning, and the clues that it cites.
#[derive(Serialize, Tsify)]
pub struct Deduction {
    clues: Vec<usize>,
    text: String,
}

pub fn reasoning(game: &Game) -> Result<Vec<Deduction>, JsError> {
    let solver = solver();
    let step = |reason: &Reason| Deduction {
        clues: reason.cited().iter().map(|clue| clue + 1).collect(),
        text: prose::reason(game, reason),
    };
    Ok(solver.reasons(game, &solver.explain(game)?)?.iter().map(step).collect())
}

/// A repair, and how many codes it leaves.
#[derive(Serialize, Tsify)]
pub struct Mend {
    edits: Vec<Edit>,
    count: String,
}

/// The likeliest first.
pub fn repairs(game: &Game, is_puzzle: bool) -> Result<Vec<Mend>, JsError> {
    let mut repairs = solver().repairs(game)?;
    if is_puzzle {
        solver().rank_for_puzzle(game, &mut repairs)?;
    }
    let mend = |repair: &Repair| Mend {
        edits: Edit::of(game, &repair.change()),
        count: repair.count().to_string(),
    };
    Ok(repairs.iter().map(mend).collect())
}
