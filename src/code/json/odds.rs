//! The odds of every peg at every place.

use serde::Serialize;

use super::{Estimate, estimate};
use crate::code::{self, Game, Peg};

/// `{"count":"4","places":[…],"pegs":[…],"ways":[["2",…],…]}`, with `ways` by place and then by peg.
///
/// Where it was counted, `shared` has for each place the codes in which it shares its peg.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Odds {
    count: String,
    #[serde(flatten)]
    headings: Headings,
    ways: Vec<Vec<String>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    shared: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    chances: Option<Vec<Vec<f64>>>,
}

/// The odds of `game`. `with_chances` adds the ways as shares of the count, for a reader that has
/// no large numbers.
pub fn odds(game: &Game, odds: &code::Odds, with_chances: bool) -> Odds {
    let shared = (0..game.length()).filter_map(|place| odds.shared(place));
    Odds {
        count: odds.count().to_string(),
        headings: headings(game),
        ways: table(game, |place, peg| odds.ways(place, peg).to_string()),
        shared: shared.map(ToString::to_string).collect(),
        chances: with_chances.then(|| table(game, |place, peg| odds.chance(place, peg))),
    }
}

/// The keys of an [`estimate`], then `"places":[…],"pegs":[…],"chances":[[0.25,…],…],"error":0.01`.
///
/// `chances` goes by place and then by peg. `error` is `null` unless it is reliable.
#[derive(Debug, Serialize)]
pub struct EstimatedOdds {
    #[serde(flatten)]
    count: Estimate,
    #[serde(flatten)]
    headings: Headings,
    chances: Vec<Vec<f64>>,
    error: Option<f64>,
}

/// The sampled odds of `game`.
pub fn estimated_odds(game: &Game, odds: &code::estimate::EstimatedOdds) -> EstimatedOdds {
    // Sampled chances are kept in single precision.
    let short = |chance: f64| (chance * 1e6).round() / 1e6;
    EstimatedOdds {
        count: estimate(odds.count()),
        headings: headings(game),
        chances: table(game, |place, peg| short(odds.chance(place, peg))),
        error: odds.error().map(short),
    }
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
struct Headings {
    places: Vec<String>,
    pegs: Vec<String>,
    /// Where each place has its own options: their names, by place and then by peg.
    #[serde(skip_serializing_if = "Option::is_none")]
    options: Option<Vec<Vec<String>>>,
}

fn headings(game: &Game) -> Headings {
    let pegs = game.bag().pegs().map(|peg| game.bag().name(peg).to_owned()).collect();
    Headings { places: game.places().to_vec(), pegs, options: game.options().map(<[_]>::to_vec) }
}

fn table<T>(game: &Game, cell: impl Fn(usize, Peg) -> T) -> Vec<Vec<T>> {
    let row = |place| game.bag().pegs().map(|peg| cell(place, peg)).collect();
    (0..game.length()).map(row).collect()
}
