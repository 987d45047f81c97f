//! The state of a search, from which a later one can go on.

use super::TreeOptions;
use super::goal::{Goal, Tries};
use super::node::Node;
use super::transpositions::{Entry, Fingerprint, mix};
use crate::code::advice::guesses::{Rows, legal};
use crate::code::{Game, Guesses, Scoring};

/// The best tree of a search so far, and what it has proved.
///
/// With the feature `serde`, `json::checkpoint` gives its stored form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checkpoint {
    /// The [`identity`] of the search.
    pub(crate) identity: [u64; 2],
    pub(crate) root: Node,
    /// No strategy costs less or, for the shortest longest game, takes fewer tries.
    pub(crate) bound: u64,
    /// The transposition table's largest sets.
    pub(crate) entries: Vec<(Fingerprint, Entry)>,
}

/// One number for many, in order. It is stored, so it must never change.
pub(crate) fn digest(numbers: impl IntoIterator<Item = u64>) -> u64 {
    numbers.into_iter().fold(0, |digest, number| mix(digest) as u64 ^ (mix(number) >> 64) as u64)
}

/// Digests of all that a proof depends on: of the position, and of what is asked of it.
///
/// Clues count only by the codes that they leave, so a sheet may be reworded.
pub(super) fn identity(game: &Game, codes: &Rows, options: &TreeOptions<'_>) -> [u64; 2] {
    let scoring = match game.scoring() {
        Scoring::Right | Scoring::Wrong => 0,
        Scoring::BlackWhite => 1,
        Scoring::Common => 2,
        Scoring::Couples => 3,
    };
    let cell = |peg: &Option<u8>| peg.map_or(0, |peg| u64::from(peg) + 1);
    let position = digest([
        scoring,
        u64::from(game.guesses() == Guesses::Distinct),
        digest(legal::supply(game).into_iter().map(|copies| copies as u64)),
        digest(legal::kept(game).iter().map(cell)),
        digest(legal::words(game).flatten().map(|&peg| peg.into())),
        digest(codes.iter().flatten().map(|&peg| peg.into())),
    ]);
    let (kind, tries) = match options.goal {
        Goal::Mean => (0, Tries::new(0)),
        Goal::MeanWithin(tries) => (1, Tries::new(tries)),
        Goal::Worst => (2, Tries::new(0)),
        Goal::Wins(tries) => (3, tries),
    };
    let goal = [kind, tries.count() as u64, tries.has_questions().into(), tries.asks_now().into()];
    [position, digest(goal.into_iter().chain(options.first.iter().flatten().map(cell)))]
}
