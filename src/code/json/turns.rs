//! How a match ended, and its points.

use num_bigint::BigUint;
use serde::Serialize;

use super::parts::names;
use crate::code::turns::Match;
use crate::code::{self, Peg};

/// `{"maker":"4","breaker":"0"}`
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Points {
    maker: String,
    breaker: String,
}

/// Both players' points.
pub fn points(points: &code::points::Points) -> Points {
    Points { maker: points.maker().to_string(), breaker: points.breaker().to_string() }
}

/// `{"outcome":"hit","guesses":3,"count":"1","secret":["1","3"],"maker":"0","breaker":"7"}`
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Ending {
    outcome: &'static str,
    guesses: usize,
    count: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    secret: Option<Vec<String>>,
    #[serde(flatten)]
    points: Option<Points>,
}

/// A match that leaves `count` codes, with its secret if that is to be shown, and any points.
pub fn ending(
    played: &Match,
    count: &BigUint,
    secret: Option<&[Peg]>,
    earned: Option<&code::points::Points>,
) -> Ending {
    Ending {
        outcome: match played.is_over() {
            true if played.is_hit() => "hit",
            true => "missed",
            false => "unfinished",
        },
        guesses: played.turns(),
        count: count.to_string(),
        secret: secret.map(|secret| names(played.game(), secret)),
        points: earned.map(points),
    }
}
