//! Which rows may be played as a guess, and which of them win.

use super::limits;
use super::reply::right_places;
use crate::code::{Clue, Game, GameError, Peg, Reply};
use crate::random::Random;

/// What a player may lay out as a guess. It binds advice and play, never the clues already given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Guesses {
    /// Any full row that the bag can supply.
    #[default]
    FromBag,
    /// Each peg at most once. If there are more places than kinds, the spare ones are left empty.
    Distinct,
}

/// Why a row may not be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GuessError {
    /// It is no row of this game.
    #[error(transparent)]
    Unsuited(#[from] GameError),
    /// It leaves too many places empty.
    #[error("the guess fills {found} places, not {expected}")]
    Unfilled {
        /// The places that it fills.
        found: usize,
        /// The game's [`seats`](Game::seats).
        expected: usize,
    },
    /// It shows more copies of a peg than the bag holds.
    #[error("the bag could not supply this guess")]
    Unsupplied,
    /// It shows this peg twice, against [`Guesses::Distinct`].
    #[error("{0:?} is in the guess twice")]
    Repeated(String),
}

impl Game {
    /// The same game, with later guesses bound by this rule.
    ///
    /// # Errors
    /// On [`Guesses::Distinct`] with a word list, or with more places than a bag can have kinds.
    pub fn with_guesses(self, guesses: Guesses) -> Result<Self, GameError> {
        if guesses == Guesses::Distinct {
            self.check_shares_pegs("distinct guesses")?;
        }
        match guesses {
            Guesses::Distinct if self.words.is_some() => Err(GameError::DistinctWords),
            Guesses::Distinct if self.length() >= limits::KINDS => Err(GameError::DistinctTooLong),
            Guesses::Distinct | Guesses::FromBag => Ok(Self { guesses, ..self }),
        }
    }

    /// The rule for later guesses.
    pub fn guesses(&self) -> Guesses {
        self.guesses
    }

    /// The number of places that a legal guess fills: all, unless distinct pegs run out first.
    pub fn seats(&self) -> usize {
        match self.guesses {
            Guesses::FromBag => self.length(),
            Guesses::Distinct => self.guess_supply().sum::<usize>().min(self.length()),
        }
    }

    /// For each peg, the most copies in a legal guess.
    pub(crate) fn guess_supply(&self) -> impl Iterator<Item = usize> {
        self.bag.supply(if self.guesses == Guesses::Distinct { 1 } else { self.length() })
    }

    /// Checks that `guess` may be played. It need not fit the clues, nor be in the word list.
    ///
    /// # Errors
    /// With the first rule that it breaks.
    pub fn check_guess<P: Copy + Into<Option<Peg>>>(&self, guess: &[P]) -> Result<(), GuessError> {
        self.check_row(guess)?;
        let pegs: Vec<Peg> = guess.iter().filter_map(|&peg| peg.into()).collect();
        let is_repeat = |&at: &usize| pegs[..at].contains(&pegs[at]);
        if self.guesses == Guesses::Distinct
            && let Some(at) = (0..pegs.len()).find(is_repeat)
        {
            Err(GuessError::Repeated(self.bag.name(pegs[at]).to_owned()))
        } else if !self.bag.can_supply(pegs.iter().copied()) {
            Err(GuessError::Unsupplied)
        } else if pegs.len() < self.seats() {
            Err(GuessError::Unfilled { found: pegs.len(), expected: self.seats() })
        } else {
            Ok(())
        }
    }

    /// Whether `guess` wins against `secret`, by being as right as a legal guess can be.
    ///
    /// It must then be the secret, except that a [distinct](Guesses::Distinct) guess need only
    /// have each of the secret's pegs in a right place.
    pub fn hits<P: Copy + Into<Option<Peg>>>(&self, guess: &[P], secret: &[Peg]) -> bool {
        right_places(guess, secret) >= self.right_to_hit(secret)
    }

    /// The right places with which a guess hits `secret`.
    pub(crate) fn right_to_hit(&self, secret: &[Peg]) -> usize {
        let firsts = (0..secret.len()).filter(|&at| !secret[..at].contains(&secret[at]));
        if self.guesses == Guesses::Distinct { firsts.count() } else { secret.len() }
    }

    /// Whether this reply alone shows that its guess [`hits`](Self::hits) the secret.
    ///
    /// A [`Reply::Common`] never does, since an anagram of the secret earns the same.
    pub fn is_winning(&self, reply: Reply) -> bool {
        reply.right().is_some_and(|right| right >= self.seats())
    }

    /// How often `code` has been played without a reply that says whether it won.
    ///
    /// A reply says only what it says. Every peg in common is what the secret itself scores, so a
    /// guess with that reply can still be the secret, in every count, chance and plan. But a
    /// player who asks for another guess has not won with it, so advice plays it last.
    pub(crate) fn times_played(&self, code: &[Peg]) -> usize {
        let is_play = |clue: &&Clue| match clue {
            Clue::Guess { pegs, reply: Reply::Common(common) } if *common == code.len() => {
                pegs.iter().zip(code).all(|(&shown, &held)| shown == Some(held))
            }
            _ => false,
        };
        self.clues.iter().filter(is_play).count()
    }

    /// A legal guess at random, which is a word if the game has a list. The bag must fill a row.
    pub(crate) fn random_guess(&self, random: &mut Random) -> Vec<Option<Peg>> {
        let length = self.length();
        if let Some(words) = &self.words {
            let drawn = random.below(words.iter().len());
            let mut onward = (drawn..words.iter().len()).chain(0..drawn).map(|at| words.word(at));
            let supplied = onward.find(|word| self.bag.can_supply(word.iter().copied()));
            return supplied.unwrap_or(words.word(drawn)).iter().copied().map(Some).collect();
        }
        if self.is_pairing() {
            let mut people: Vec<usize> = (0..length).collect();
            random.shuffle(&mut people);
            let couples = people.chunks_exact(2).map(|couple| [couple[0], couple[1]]);
            return self.night(couples).expect("a shuffle names everyone once");
        }
        self.filled_at_random(vec![None; length], random)
    }

    /// The start of a legal guess, with its empty places filled from what is left in the bag.
    pub(crate) fn filled_at_random(
        &self,
        mut guess: Vec<Option<Peg>>,
        random: &mut Random,
    ) -> Vec<Option<Peg>> {
        let mut left: Vec<_> = self.bag.pegs().zip(self.guess_supply()).collect();
        guess.iter().flatten().for_each(|&peg| left[usize::from(peg)].1 -= 1);
        left.retain(|&(_, copies)| copies > 0);
        let empty: Vec<usize> = (0..guess.len()).filter(|&place| guess[place].is_none()).collect();
        let mut drawn = Vec::with_capacity(empty.len());
        while drawn.len() < empty.len() && !left.is_empty() {
            let kind = random.below(left.len());
            drawn.push(Some(left[kind].0));
            left[kind].1 -= 1;
            if left[kind].1 == 0 {
                left.swap_remove(kind);
            }
        }
        drawn.resize(empty.len(), None);
        // Scarce pegs and empty places would otherwise gather at one end.
        random.shuffle(&mut drawn);
        for (place, peg) in empty.into_iter().zip(drawn) {
            // A question may have fewer options than the bag has pegs.
            let options = self.pegs_at(place);
            guess[place] = peg.map(|peg| options[usize::from(peg) % options.len()]);
        }
        guess
    }
}
