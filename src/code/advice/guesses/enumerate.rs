//! Listing the legal guesses.

use super::{Rows, Symmetries, legal};
use crate::code::{Game, Peg};

/// The longest code whose guesses are enumerated.
pub(super) const LONGEST: usize = 64;

impl Symmetries {
    /// The legal guesses that they leave, in order, unless there are more than `limit`.
    pub fn guesses(&self, game: &Game, limit: usize) -> Option<Rows> {
        let length = game.length();
        if game.words().is_some() {
            let words = Rows::of(length, legal::words(game).take(limit + 1));
            return (words.len() <= limit).then_some(words);
        } else if length > LONGEST {
            return None;
        }
        let (guess, laid, found) = (Vec::new(), vec![0; self.supply.len()], Rows::new(length));
        let steps_left = (limit + length) * 8;
        let mut rows =
            Enumeration { game, symmetries: self, guess, laid, found, limit, steps_left };
        rows.extend().map(|()| rows.found)
    }
}

struct Enumeration<'a> {
    game: &'a Game,
    symmetries: &'a Symmetries,
    guess: Vec<Peg>,
    /// The copies of each peg in `guess`.
    laid: Vec<usize>,
    found: Rows,
    limit: usize,
    /// A tight bag leaves dead ends, which `limit` alone would not bound.
    steps_left: usize,
}

impl Enumeration<'_> {
    /// Adds every completion of the guess, or gives up.
    fn extend(&mut self) -> Option<()> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        let (place, kinds) = (self.guess.len(), self.laid.len());
        if place == self.game.length() {
            self.found.push(&self.guess);
            return (self.found.len() <= self.limit).then_some(());
        }
        // In a pairing, whoever has been chosen must choose back, and the others choose later ones.
        let pegs = match self.guess.iter().position(|&peg| usize::from(peg) == place) {
            _ if !self.game.is_pairing() => 0..kinds,
            Some(partner) => partner..partner + 1,
            None => place + 1..kinds,
        };
        for peg in pegs {
            if self.symmetries.allow(&self.guess, &self.laid, peg) {
                self.guess.push(peg as Peg);
                self.laid[peg] += 1;
                self.extend()?;
                self.laid[peg] -= 1;
                self.guess.pop();
            }
        }
        Some(())
    }
}
