//! What a game looks like, for a front end that adapts to it. No answer depends on these.

use crate::code::{Game, Scoring};

impl Game {
    /// Whether it may be a season of a dating show, whose later clues would be spoilers.
    ///
    /// It errs towards yes: places called `W1`, `W2` and so on may be people.
    pub fn is_season(&self) -> bool {
        let is_named = self.places.iter().any(|place| place.parse::<usize>().is_err());
        let is_limited = self.bag.pegs().all(|peg| self.bag.copies(peg).most().is_some());
        self.is_pairing() || is_named && is_limited
    }

    /// Whether it looks like a lock puzzle: its pegs are digits, and misplaced ones score.
    ///
    /// ```
    /// let game: surmise::code::Game = "bag: 0-9\n682 1b 0w".parse()?;
    /// assert!(game.is_lock() && !game.is_season());
    /// # Ok::<(), surmise::code::read::ReadError>(())
    /// ```
    pub fn is_lock(&self) -> bool {
        let is_digit = |peg| self.bag.name(peg).parse::<u8>().is_ok_and(|digit| digit < 10);
        matches!(self.scoring, Scoring::BlackWhite | Scoring::Common)
            && self.bag.pegs().all(is_digit)
    }
}
