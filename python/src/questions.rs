//! The questions. An answer of many parts crosses as the JSON that the command prints.

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use serde::Serialize;
use surmise::BigUint;
use surmise::code::edit::{self, Edit};
use surmise::code::prose::odds::{Chances, heat_map};
use surmise::code::read::{self, Overrides};
use surmise::code::tree::{TreeError, Tries};
use surmise::code::{self, Goal, PreviewError, Sampling, Solver, json, prose, write};

use crate::codes::tuples;
use crate::document::{Document, Names, pegs_named};
use crate::errors::{invalid, no_code_fits, stopped, unreadable};
use crate::work::Limits;

/// Starting a thread takes longer than a small count. So a game of at most this many places times
/// clues is first tried on the caller's thread, for so short a time that no signal waits long.
const SMALL_GAME: usize = 1000;
const SHORT_TRY: Duration = Duration::from_millis(2);

/// A larger heat map would take megabytes, and stall the notebook that shows it.
const MOST_CELLS: usize = 10_000;

fn to_json(answer: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(answer).map_err(invalid)
}

fn some_fit(count: &BigUint) -> PyResult<()> {
    if *count == BigUint::ZERO { Err(no_code_fits()) } else { Ok(()) }
}

impl Document {
    fn ask<T: Send + 'static>(
        &self,
        py: Python<'_>,
        limits: &Limits,
        question: impl FnOnce(&Solver, &read::Document) -> PyResult<T> + Send + 'static,
    ) -> PyResult<T> {
        let document = Arc::clone(&self.0);
        limits.ask(py, move |solver| question(solver, &document))
    }
}

#[pyfunction]
pub fn count(py: Python<'_>, document: &Document, limits: Limits) -> PyResult<BigUint> {
    let game = document.0.game();
    if game.length() * (game.clues().len() + 1) <= SMALL_GAME {
        let hurried = limits.solver()?.threads(1).time_limit(SHORT_TRY);
        // Any failure is left to the second try, which reports it.
        let count = || catch_unwind(AssertUnwindSafe(|| hurried.count(game)));
        if let Ok(Ok(count)) = py.detach(count) {
            return Ok(count);
        }
    }
    document.ask(py, &limits, |solver, document| solver.count(document.game()).map_err(stopped))
}

/// The count, the ways by place and then by peg, and their heat map.
#[pyfunction]
pub fn odds(
    py: Python<'_>,
    document: &Document,
    limits: Limits,
) -> PyResult<(BigUint, Vec<Vec<BigUint>>, Option<String>)> {
    document.ask(py, &limits, |solver, document| {
        let game = document.game();
        let odds = solver.odds(game).map_err(stopped)?;
        some_fit(odds.count())?;
        let row =
            |place| game.pegs_at(place).iter().map(|&peg| odds.ways(place, peg).clone()).collect();
        let ways = (0..game.length()).map(row).collect();
        let is_drawn = game.length() * game.bag().kinds() <= MOST_CELLS;
        Ok((odds.count().clone(), ways, is_drawn.then(|| heat_map(game, Chances::Counted(&odds)))))
    })
}

/// The value, the interval's ends, whether it is exact, and all that in words.
type Estimate = (Option<BigUint>, BigUint, Option<BigUint>, bool, String);

#[pyfunction]
pub fn estimate(
    py: Python<'_>,
    document: &Document,
    limits: Limits,
    error: f64,
    seed: u64,
) -> PyResult<Estimate> {
    document.ask(py, &limits, move |solver, document| {
        let sampling = Sampling::new(seed).error(error);
        let found = solver.estimate(document.game(), sampling).map_err(stopped)?;
        let (value, high) = (found.value().cloned(), found.high().cloned());
        Ok((value, found.low().clone(), high, found.is_exact(), found.to_string()))
    })
}

#[pyfunction]
pub fn sample<'py>(
    py: Python<'py>,
    document: &Document,
    limits: Limits,
    draws: u64,
    seed: u64,
) -> PyResult<Vec<Bound<'py, PyTuple>>> {
    let codes = document.ask(py, &limits, move |solver, document| {
        let mut codes = Vec::new();
        let keep = |code: &[_]| {
            codes.push(code.to_vec());
            ControlFlow::Continue(())
        };
        solver.sample(document.game(), draws, seed, keep).map_err(stopped)?;
        if codes.is_empty() && draws > 0 { Err(no_code_fits()) } else { Ok(codes) }
    })?;
    tuples(py, document.0.game(), &codes)
}

/// A guess as a sheet would have it, or as the names of its pegs.
#[derive(FromPyObject)]
pub enum Guess {
    Text(String),
    Names(Names),
}

#[pyfunction]
pub fn preview(
    py: Python<'_>,
    document: &Document,
    limits: Limits,
    guess: Guess,
) -> PyResult<String> {
    document.ask(py, &limits, move |solver, document| {
        let game = document.game();
        let guess = match guess {
            Guess::Text(text) => read::guess(game, &text).map_err(unreadable)?,
            Guess::Names(names) => pegs_named(game, &names).map_err(invalid)?,
        };
        let preview = solver.preview(game, &guess).map_err(|error| match error {
            PreviewError::Stopped(why) => stopped(why),
            error => invalid(error),
        })?;
        some_fit(preview.count())?;
        to_json(&json::preview(&preview))
    })
}

#[pyfunction]
pub fn suggest(
    py: Python<'_>,
    document: &Document,
    limits: Limits,
    strategy: Option<&str>,
    tries: Option<usize>,
    seed: u64,
) -> PyResult<String> {
    let strategy = strategy.map(str::parse).transpose().map_err(invalid)?.unwrap_or_default();
    document.ask(py, &limits, move |solver, document| {
        let game = document.game();
        let suggestion = match tries {
            Some(tries) => solver.suggest_within(game, Tries::new(tries), seed),
            None => solver.suggest(game, strategy, seed),
        };
        let suggestion = suggestion.map_err(stopped)?.ok_or_else(no_code_fits)?;
        to_json(&json::suggestion(game, strategy, &suggestion, Some(usize::MAX)))
    })
}

#[pyfunction]
pub fn tree(
    py: Python<'_>,
    document: &Document,
    limits: Limits,
    goal: &str,
    tries: Option<usize>,
) -> PyResult<String> {
    let goal = match (goal, tries) {
        ("mean", None) => Goal::Mean,
        ("mean", Some(tries)) => Goal::MeanWithin(tries),
        ("worst", None) => Goal::Worst,
        ("wins", Some(tries)) => Goal::Wins(Tries::new(tries)),
        _ => return Err(invalid("goal is 'mean', 'worst' without tries, or 'wins' with tries")),
    };
    document.ask(py, &limits, move |solver, document| {
        let tree = solver.tree(document.game(), goal).map_err(|error| match error {
            TreeError::Stopped(why) => stopped(why),
            error => invalid(error),
        })?;
        to_json(&json::tree(document.game(), &tree.ok_or_else(no_code_fits)?))
    })
}

/// The explanation, and the change of each of its repairs, in words and to apply.
#[pyfunction]
pub fn explain(
    py: Python<'_>,
    document: &Document,
    limits: Limits,
    why: bool,
) -> PyResult<(String, Vec<(String, Change)>)> {
    document.ask(py, &limits, move |solver, document| {
        let game = document.game();
        let explanation = solver.explain(game).map_err(stopped)?;
        let reasons = why.then(|| solver.reasons(game, &explanation)).transpose();
        let answer =
            json::explanation(document, &explanation, reasons.map_err(stopped)?.as_deref());
        let changes = explanation.repairs().iter().map(|repair| repair.change());
        let changes = changes.map(|change| (prose::change(game, &change), Change(change)));
        Ok((to_json(&answer)?, changes.collect()))
    })
}

#[pyclass(frozen, module = "surmise_games._native")]
pub struct Change(code::Change);

#[pymethods]
impl Change {
    /// The mended game. It goes by way of its sheet, which keeps the labels.
    fn apply(&self, document: &Document) -> PyResult<Document> {
        let (sheet, none) = (write::document(&document.0), Overrides::new());
        let mended = edit::apply(&sheet, &none, &Edit::Change(self.0.clone())).map_err(invalid)?;
        Document::from_read(read::parse(&mended, &none))
    }
}
