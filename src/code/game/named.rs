//! From the names of places and pegs to their numbers, and back.

use unicode_normalization::UnicodeNormalization;

use crate::code::{Game, GameError, Peg};

impl Game {
    /// Whether the places are just 1, 2, 3 and so on.
    pub(crate) fn has_numbered_places(&self) -> bool {
        self.places.iter().zip(1usize..).all(|(name, number)| *name == number.to_string())
    }

    /// The place that has this name.
    ///
    /// # Errors
    /// If there is none.
    pub fn place(&self, name: &str) -> Result<usize, GameError> {
        let place = self.places.iter().position(|known| is_same(known, name));
        place.ok_or_else(|| GameError::UnknownPlace(name.to_owned()))
    }

    /// The peg that has this name.
    ///
    /// # Errors
    /// If there is none.
    pub fn peg(&self, name: &str) -> Result<Peg, GameError> {
        let peg = self.bag.pegs().find(|&peg| is_same(self.bag.name(peg), name));
        peg.ok_or_else(|| GameError::UnknownPeg(name.to_owned()))
    }

    /// The peg that has this name at a place: one of its own [options](Self::options), if it has any.
    ///
    /// # Errors
    /// If there is none.
    pub fn peg_at(&self, place: usize, name: &str) -> Result<Peg, GameError> {
        let Some(options) = self.options().and_then(|all| all.get(place)) else {
            return self.peg(name);
        };
        let peg = self.bag.pegs().zip(options).find(|(_, known)| is_same(known, name));
        peg.map(|(peg, _)| peg).ok_or_else(|| GameError::UnknownPeg(name.to_owned()))
    }

    /// The pegs that have these names: a code, or a guess for [`Clue::guess`](super::Clue::guess).
    ///
    /// # Errors
    /// If a name is no peg's.
    pub fn pegs<S: AsRef<str>>(
        &self,
        names: impl IntoIterator<Item = S>,
    ) -> Result<Vec<Peg>, GameError> {
        (0..).zip(names).map(|(place, name)| self.peg_at(place, name.as_ref())).collect()
    }

    /// The names of the pegs of a code.
    ///
    /// # Panics
    /// If the bag lacks one of them.
    pub fn names(&self, code: &[Peg]) -> Vec<&str> {
        code.iter().enumerate().map(|(place, &peg)| self.peg_name(place, peg)).collect()
    }
}

/// An accent may be typed with its letter or after it, and the name is the same.
fn is_same(one: &str, other: &str) -> bool {
    one == other || !(one.is_ascii() && other.is_ascii()) && one.nfc().eq(other.nfc())
}
