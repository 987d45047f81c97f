//! The pieces that several answers are made of.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::code::read::Document;
use crate::code::{Game, Peg, Reply};

/// A code or a guess, as the names of its pegs. An empty place is `_`, as in a sheet.
pub(super) fn names<P: Copy + Into<Option<Peg>>>(game: &Game, pegs: &[P]) -> Vec<String> {
    let name = |(place, &peg): (usize, &P)| peg.into().map_or("_", |peg| game.peg_name(place, peg));
    pegs.iter().enumerate().map(name).map(str::to_owned).collect()
}

/// A peg at a place.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub(super) struct Cell {
    pub place: usize,
    pub peg: String,
}

impl Cell {
    pub fn new(game: &Game, place: usize, peg: Peg) -> Self {
        Self { place: place + 1, peg: game.peg_name(place, peg).to_owned() }
    }
}

/// A reply. It has `misplaced` only if whites are told, and `common` only if nothing else is. In a
/// pairing, `right` counts couples.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub(super) struct Marks {
    right: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    misplaced: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    common: Option<usize>,
}

impl From<Reply> for Marks {
    fn from(reply: Reply) -> Self {
        let right = if let Reply::Couples(couples) = reply { Some(couples) } else { reply.right() };
        let common = reply.common().filter(|_| right.is_none());
        Self { right, misplaced: reply.misplaced(), common }
    }
}

/// A clue, the line on which it starts unless it is only assumed, and its label if it has one.
pub(super) fn located(document: &Document, clue: usize) -> Value {
    let mut located = json!({ "clue": clue + 1, "line": document.line(clue) });
    if let Some(label) = document.label(clue) {
        located["label"] = label.into();
    }
    located
}

/// One object with the keys of two.
pub(super) fn joined(mut first: Value, mut second: Value) -> Value {
    if let (Value::Object(first), Value::Object(second)) = (&mut first, &mut second) {
        first.append(second);
    }
    first
}
