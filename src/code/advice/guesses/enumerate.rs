//! Listing the legal guesses.

use super::{Rows, Symmetries, legal};
use crate::code::{Game, Peg};

/// The longest code whose guesses are enumerated.
pub(super) const LONGEST: usize = 64;

impl Symmetries {
    /// The legal guesses that they leave, in order, unless there are more than `limit`.
    pub fn guesses(&self, game: &Game, limit: usize) -> Option<Rows> {
        let (length, kinds) = (game.length(), self.supply.len());
        if game.words().is_some() {
            let words = Rows::of(length, legal::words(game).take(limit + 1));
            return (words.len() <= limit).then_some(words);
        } else if length > LONGEST {
            return None;
        }
        let (mut found, mut guess, mut laid) = (Rows::new(length), Vec::new(), vec![0; kinds]);
        // A tight bag leaves dead ends, which `limit` alone would not bound.
        let (mut untried, mut steps) = (0, 1);
        while found.len() <= limit && steps <= (limit + length) * 8 {
            let place = guess.len();
            // In a pairing, whoever has been chosen must choose back, and the others choose later ones.
            let pegs = match guess.iter().position(|&peg| usize::from(peg) == place) {
                _ if place == length => 0..0,
                _ if !game.is_pairing() => untried..kinds,
                Some(partner) => untried.max(partner)..partner + 1,
                None => untried.max(place + 1)..kinds,
            };
            if let Some(peg) = pegs.into_iter().find(|&peg| self.allow(&guess, &laid, peg)) {
                guess.push(peg as Peg);
                (laid[peg], untried, steps) = (laid[peg] + 1, 0, steps + 1);
                continue;
            } else if place == length {
                found.push(&guess);
            }
            let Some(peg) = guess.pop().map(usize::from) else { return Some(found) };
            (laid[peg], untried) = (laid[peg] - 1, peg + 1);
        }
        None
    }
}
