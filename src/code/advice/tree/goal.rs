//! What a strategy is judged by.

use super::Move;
use crate::code::{Clue, Game};

/// What makes one strategy better than another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// The fewest guesses over all secrets, and so the shortest game on average.
    #[default]
    Mean,
    /// The same, among the strategies that never need more than so many guesses.
    MeanWithin(usize),
    /// The shortest longest game.
    Worst,
    /// The most secrets hit before the tries run out.
    Wins(Tries),
}

impl Goal {
    /// What the goal charges for, and the moves that it allows.
    pub(super) fn prices_and_tries(self) -> (Prices, Tries) {
        match self {
            Self::Mean => (Prices::FEWEST_GUESSES, Tries::UNLIMITED),
            Self::MeanWithin(tries) => (Prices::FEWEST_GUESSES, Tries::new(tries)),
            Self::Worst => (Prices::NO_LOSS, Tries::UNLIMITED),
            Self::Wins(tries) => (Prices::FEWEST_LOSSES, tries),
        }
    }
}

/// The moves that are left in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tries {
    count: usize,
    has_questions: bool,
    asks_now: bool,
}

impl Tries {
    pub(crate) const UNLIMITED: Self = Self::new(usize::MAX);

    /// So many more guesses.
    pub const fn new(count: usize) -> Self {
        Self { count, has_questions: false, asks_now: false }
    }

    /// The same guesses, with one question before each: "is this peg at this place?"
    #[must_use]
    pub const fn with_questions(self) -> Self {
        Self { has_questions: true, asks_now: self.count > 0, ..self }
    }

    /// The same once the question before the first guess has been answered.
    #[must_use]
    pub const fn asked(self) -> Self {
        Self { asks_now: false, ..self }
    }

    /// The same, but [`asked`](Self::asked) if the last clue of `game` is a fact and no guess.
    #[must_use]
    pub fn as_of(self, game: &Game) -> Self {
        match game.clues().last() {
            None | Some(Clue::Guess { .. }) => self,
            Some(_) => self.asked(),
        }
    }

    /// The number of guesses.
    pub const fn count(self) -> usize {
        self.count
    }

    /// Whether questions come between the guesses.
    pub const fn has_questions(self) -> bool {
        self.has_questions
    }

    /// Whether the next move is a question.
    pub const fn asks_now(self) -> bool {
        self.asks_now
    }

    /// What is left after `play`. A guess gives up a question that was yet to be asked.
    pub(crate) fn after(self, play: &Move) -> Self {
        if play.guesses() == 0 { self.next() } else { self.asked().next() }
    }

    /// What is left after the next move.
    pub(super) fn next(self) -> Self {
        if self.asks_now || self == Self::UNLIMITED {
            return self.asked();
        }
        let count = self.count.saturating_sub(1);
        Self { count, asks_now: self.has_questions && count > 0, ..self }
    }
}

/// What a strategy pays. Lower is better.
pub(super) type Cost = u64;

/// The cost of a strategy that breaks a limit. It is above any total of guesses.
pub(super) const FAILURE: Cost = 1 << 40;

/// Each goal is a price for a guess and a price for a lost game, so one search serves all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Prices {
    /// For each guess of each game.
    pub guess: Cost,
    /// For each secret that is not hit in time.
    pub loss: Cost,
}

impl Prices {
    pub const FEWEST_GUESSES: Self = Self { guess: 1, loss: FAILURE };
    pub const FEWEST_LOSSES: Self = Self { guess: 0, loss: 1 };
    /// Any strategy that wins every game is as good as another.
    pub const NO_LOSS: Self = Self { guess: 0, loss: FAILURE };
}
