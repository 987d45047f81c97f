//! A game against a hidden code. Its sheet is a saved game, as `surmise play` writes and resumes.

use serde::Serialize;
use surmise::code::read::{Document, Role};
use surmise::code::turns::{Match, MatchError};
use surmise::code::{Game, Peg, json};
use tsify::Tsify;
use wasm_bindgen::JsError;

use crate::answer::solver;
use crate::clue::{Row, Score};

/// The match in `game`, if its document is a saved game in which the person guesses.
pub fn resumed(document: &Document, game: &Game) -> Option<Result<Match, MatchError>> {
    let saved = document.saved();
    let role = saved.role().filter(|&role| role == Role::Breaker)?;
    Some(Match::new(game.clone(), saved.tries()?, role, saved.seed()?))
}

fn required(document: &Document, game: &Game) -> Result<Match, JsError> {
    Ok(resumed(document, game).ok_or_else(|| JsError::new("this game has no hidden code"))??)
}

fn secret(play: &Match) -> Result<Vec<Peg>, JsError> {
    play.secret(&solver())?.ok_or_else(|| JsError::new("no code fits"))
}

/// The reply that the hidden code gives to a legal guess.
pub fn reply(document: &Document, game: &Game, guess: &Row) -> Result<Score, JsError> {
    let mut play = required(document, game)?;
    let guess = guess.pegs(game)?;
    let reply = play.reply(&guess, &secret(&play)?);
    play.play(&guess, reply)?;
    Ok(Score::of(reply))
}

/// The secret and the points of a match that is over, or given up.
pub fn ending(document: &Document, game: &Game) -> Result<json::Ending, JsError> {
    let (play, solver) = (required(document, game)?, solver());
    let (count, points) = (play.count(&solver)?, play.points(&solver)?);
    Ok(json::ending(&play, &count, Some(&secret(&play)?), points.as_ref()))
}

/// A guess beside the one that the computer would have made in its place.
#[derive(Serialize, Tsify)]
pub struct Review {
    played: json::Preview,
    best: json::Preview,
    best_guess: Row,
    is_as_good: bool,
    /// On the last try only a hit counts: these are then the two guesses' chances of one.
    chances: Option<[f64; 2]>,
}

/// Reviews the last guess of `game`.
pub fn review(document: &Document, game: &Game) -> Result<Review, JsError> {
    let review = required(document, game)?.review(&solver())?;
    let review = review.ok_or_else(|| JsError::new("there is no guess to review"))?;
    Ok(Review {
        played: json::preview(review.played()),
        best: json::preview(review.best()),
        best_guess: Row::of(game, review.best_guess()),
        is_as_good: review.is_as_good(),
        chances: review.is_last_try().then(|| review.merit()),
    })
}
