//! How a guess is scored.

use super::limits;
use crate::code::Peg;

/// What the maker says about a guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Reply {
    /// This many places are right. The Hamming distance is the length less this.
    Right(usize),
    /// The marks of classic Mastermind.
    BlackWhite {
        /// Places that are right: blacks, or bulls.
        right: usize,
        /// Further pegs that the secret holds in other places: whites, or cows.
        misplaced: usize,
    },
    /// The score was not revealed.
    Hidden,
    /// Blacks plus whites alone, as in Jotto: the pegs that the secret holds, wherever they stand.
    Common(usize),
    /// This many couples of a [pairing](super::Game::pairing) are right.
    Couples(usize),
}

impl Reply {
    /// A scoring that gives replies of this kind. One that is hidden is taken for right places.
    pub(crate) fn scoring(self) -> Scoring {
        match self {
            Self::Right(_) | Self::Hidden => Scoring::Right,
            Self::BlackWhite { .. } => Scoring::BlackWhite,
            Self::Common(_) => Scoring::Common,
            Self::Couples(_) => Scoring::Couples,
        }
    }

    /// The number of right places, if it was revealed. A right couple is two right places.
    pub fn right(self) -> Option<usize> {
        match self {
            Self::Right(right) | Self::BlackWhite { right, .. } => Some(right),
            Self::Couples(couples) => Some(couples.saturating_mul(2)),
            Self::Hidden | Self::Common(_) => None,
        }
    }

    /// The number of misplaced pegs, if it was revealed.
    pub fn misplaced(self) -> Option<usize> {
        match self {
            Self::BlackWhite { misplaced, .. } => Some(misplaced),
            Self::Right(_) | Self::Hidden | Self::Common(_) | Self::Couples(_) => None,
        }
    }

    /// The number of right and misplaced pegs together, if it was revealed.
    pub fn common(self) -> Option<usize> {
        match self {
            Self::BlackWhite { right, misplaced } => Some(right.saturating_add(misplaced)),
            Self::Common(common) => Some(common),
            Self::Right(_) | Self::Hidden | Self::Couples(_) => None,
        }
    }
}

/// How a game's replies are given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scoring {
    /// The number of right places.
    #[default]
    Right,
    /// The number of wrong places. It tells the same as `Right`, and its replies are [`Reply::Right`].
    Wrong,
    /// Right places and misplaced pegs.
    BlackWhite,
    /// The number of pegs in common. The secret and its anagrams earn the same reply.
    Common,
    /// The number of right couples. Every [pairing](super::Game::pairing) has it, and no other game.
    Couples,
}

impl Scoring {
    /// The reply that `guess` earns against `secret`. An empty place is never right.
    pub fn reply<P: Copy + Into<Option<Peg>>>(self, guess: &[P], secret: &[Peg]) -> Reply {
        match self {
            Self::Right | Self::Wrong => Reply::Right(right_places(guess, secret)),
            Self::BlackWhite => {
                let right = right_places(guess, secret);
                Reply::BlackWhite { right, misplaced: common_pegs(guess, secret) - right }
            }
            Self::Common => Reply::Common(common_pegs(guess, secret)),
            Self::Couples => Reply::Couples(right_places(guess, secret) / 2),
        }
    }

    /// Every reply that can be written for a guess of `length` places, in order.
    pub fn replies(self, length: usize) -> impl Iterator<Item = Reply> {
        let highest = if self == Self::Couples { length / 2 } else { length };
        (0..=highest).flat_map(move |score| {
            let most_misplaced = if self == Self::BlackWhite { length - score } else { 0 };
            (0..=most_misplaced).map(move |misplaced| match self {
                Self::Right | Self::Wrong => Reply::Right(score),
                Self::BlackWhite => Reply::BlackWhite { right: score, misplaced },
                Self::Common => Reply::Common(score),
                Self::Couples => Reply::Couples(score),
            })
        })
    }
}

/// The number of places at which `secret` holds the peg that `guess` shows.
pub(super) fn right_places<P: Copy + Into<Option<Peg>>>(guess: &[P], secret: &[Peg]) -> usize {
    guess.iter().zip(secret).filter(|&(&shown, &held)| shown.into() == Some(held)).count()
}

/// The number of pegs of `guess` that can each be matched with an equal one of `secret`.
pub(super) fn common_pegs<P: Copy + Into<Option<Peg>>>(guess: &[P], secret: &[Peg]) -> usize {
    let mut unmatched = [0u32; limits::KINDS];
    for &peg in secret {
        unmatched[usize::from(peg)] += 1;
    }
    let mut common = 0;
    for peg in guess.iter().filter_map(|&peg| peg.into()).map(usize::from) {
        let matched = u32::from(unmatched[peg] > 0);
        unmatched[peg] -= matched;
        common += matched as usize;
    }
    common
}
