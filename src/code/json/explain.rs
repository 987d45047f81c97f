//! Conflicts, repairs, certainties and reasons.

use num_bigint::BigUint;
use serde::Serialize;
use serde_json::{Value, json};

use super::parts::{Cell, Marks, joined, located, names};
use crate::code::explain::{self, Repair};
use crate::code::read::Document;
use crate::code::reasons::{Claim, Inference, Reason};
use crate::code::{Change, Clue, Game, prose, write};

/// `{"count":"0","conflict":[{"clue":1,"line":2}],"repairs":[…],"certain":[],"ruled_out":[]}`
#[derive(Debug, Serialize)]
pub struct Explanation {
    count: String,
    conflict: Value,
    repairs: Value,
    #[serde(flatten)]
    known: Known,
    #[serde(skip_serializing_if = "Option::is_none")]
    reasons: Option<Value>,
}

/// The pegs that places are known to hold, and known not to.
#[derive(Debug, Serialize)]
struct Known {
    certain: Vec<Cell>,
    ruled_out: Vec<Cell>,
}

/// The explanation of the game in `document`, with the `reasons` for it if they were asked for.
pub fn explanation(
    document: &Document,
    explanation: &explain::Explanation,
    reasons: Option<&[Reason]>,
) -> Explanation {
    let game = document.game();
    Explanation {
        count: explanation.count().to_string(),
        conflict: explanation.conflict().iter().map(|&clue| located(document, clue)).collect(),
        repairs: each_repair(document, explanation.repairs()),
        known: known(game, explanation.certainties()),
        reasons: reasons.map(|steps| steps.iter().map(|step| reason(game, step)).collect()),
    }
}

/// The repairs of the game in `document`, which `count` codes fit.
///
/// `{"count":"0","repairs":[{"kind":"score","clue":1,"line":2,"right":0,"count":"3"}]}`
pub fn repairs(document: &Document, count: &BigUint, repairs: &[Repair]) -> Value {
    json!({ "count": count.to_string(), "repairs": each_repair(document, repairs) })
}

fn each_repair(document: &Document, repairs: &[Repair]) -> Value {
    let repair = |repair: &Repair| {
        joined(change(document, &repair.change()), json!({ "count": repair.count().to_string() }))
    };
    repairs.iter().map(repair).collect()
}

fn change(document: &Document, made: &Change) -> Value {
    let game = document.game();
    let (kind, details) = match made {
        Change::Score { reply, .. } => ("score", json!(Marks::from(*reply))),
        Change::Guess { pegs, .. } => ("guess", json!({ "guess": names(game, pegs) })),
        Change::Drop { clue } => match game.clues()[*clue].opposite() {
            Some(fact) => ("drop", json!({ "opposite": write::clue(game, &fact) })),
            None => ("drop", json!({})),
        },
        Change::Repeats => ("repeats", json!({})),
        Change::Swap => ("swap", json!({})),
        Change::Several(parts) => {
            let parts: Value = parts.iter().map(|part| change(document, part)).collect();
            ("several", json!({ "changes": parts }))
        }
    };
    let clue = made.clue().map_or(json!({}), |clue| located(document, clue));
    joined(joined(json!({ "kind": kind }), clue), details)
}

fn known(game: &Game, facts: &[Clue]) -> Known {
    let (mut certain, mut ruled_out) = (Vec::new(), Vec::new());
    for fact in facts {
        match *fact {
            Clue::Is { place, peg } => certain.push(Cell::new(game, place, peg)),
            Clue::IsNot { place, peg } => ruled_out.push(Cell::new(game, place, peg)),
            _ => unreachable!("a certainty is about one peg at one place"),
        }
    }
    Known { certain, ruled_out }
}

fn reason(game: &Game, reason: &Reason) -> Value {
    let findings =
        joined(json!({ "clues": from_one(reason.clues()) }), json!(known(game, reason.facts())));
    let argument = json!({
        "contradiction": reason.is_contradiction(),
        "text": prose::reason(game, reason),
        "argument": argument(game, reason.inferences()),
    });
    joined(findings, argument)
}

fn argument(game: &Game, inferences: &[Inference]) -> Value {
    let claims = |claims: &[Claim]| -> Value { claims.iter().map(|&it| claim(game, it)).collect() };
    let inference = |inference: &Inference| {
        json!({
            "clues": from_one(inference.clues()),
            "premises": claims(inference.premises()),
            "conclusions": claims(inference.conclusions()),
            "chain": argument(game, inference.chain()),
            "trial": inference.is_trial(),
        })
    };
    inferences.iter().map(inference).collect()
}

fn claim(game: &Game, claim: Claim) -> Value {
    let cell = |place, peg| json!(Cell::new(game, place, peg));
    let stock = |peg, copies| json!({ "peg": game.bag().name(peg), "copies": copies });
    let (kind, details) = match claim {
        Claim::At { place, peg } => ("at", cell(place, peg)),
        Claim::NotAt { place, peg } => ("not_at", cell(place, peg)),
        Claim::AtLeast { peg, copies } => ("at_least", stock(peg, copies)),
        Claim::AtMost { peg, copies } => ("at_most", stock(peg, copies)),
    };
    joined(json!({ "kind": kind }), details)
}

fn from_one(clues: &[usize]) -> Value {
    clues.iter().map(|clue| clue + 1).collect()
}
