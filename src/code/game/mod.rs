//! A game: valid once built.

mod bag;
mod clue;
mod constraint;
mod error;
mod genre;
mod guess;
pub mod limits;
mod named;
mod options;
mod pairing;
mod reply;
mod words;

use std::sync::Arc;

pub use self::bag::{Bag, Copies, Peg};
pub use self::clue::Clue;
pub(crate) use self::constraint::Constraint;
pub use self::error::GameError;
use self::error::check_names;
pub use self::guess::{GuessError, Guesses};
pub use self::reply::{Reply, Scoring};
pub use self::words::Words;

/// A bag, a row of places and the clues so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    bag: Bag,
    places: Arc<[String]>,
    scoring: Scoring,
    guesses: Guesses,
    words: Option<Words>,
    /// For each place, the names of its own pegs.
    options: Option<Arc<[Vec<String>]>>,
    clues: Vec<Clue>,
}

impl Game {
    /// A game without clues, whose places are named 1, 2, 3 and so on.
    ///
    /// # Errors
    /// Past the [`limits`].
    pub fn new(bag: Bag, length: usize) -> Result<Self, GameError> {
        Self::with_places(bag, (1..=length).map(|place| place.to_string()))
    }

    /// A game without clues, whose places have these names.
    ///
    /// # Errors
    /// Past the [`limits`], or on a bad or repeated name.
    pub fn with_places<S: Into<String>>(
        bag: Bag,
        names: impl IntoIterator<Item = S>,
    ) -> Result<Self, GameError> {
        let places: Arc<[String]> =
            names.into_iter().take(limits::PLACES + 1).map(Into::into).collect();
        if places.len() > limits::PLACES {
            return Err(GameError::TooManyPlaces);
        }
        check_names(places.iter().map(String::as_str))?;
        Ok(Self {
            bag,
            places,
            scoring: Scoring::default(),
            guesses: Guesses::default(),
            words: None,
            options: None,
            clues: Vec::new(),
        })
    }

    /// The same game, with later guesses scored in this way.
    ///
    /// Nothing changes if it is a pairing, or if `scoring` is one that only pairings have. Nor can
    /// questions with their own options be scored by misplaced or common pegs.
    #[must_use]
    pub fn with_scoring(self, scoring: Scoring) -> Self {
        let is_by_place = matches!(scoring, Scoring::Right | Scoring::Wrong);
        let is_barred = scoring == Scoring::Couples || self.options.is_some() && !is_by_place;
        if is_barred || self.is_pairing() { self } else { Self { scoring, ..self } }
    }

    /// Adds a clue.
    ///
    /// # Errors
    /// If the clue does not suit the bag and the places, or is past the [`limits`].
    pub fn push(&mut self, clue: Clue) -> Result<(), GameError> {
        if self.clues.len() == limits::CLUES {
            return Err(GameError::TooManyClues);
        }
        self.check(&clue)?;
        self.clues.push(clue);
        Ok(())
    }

    /// Takes back the last clue.
    pub fn pop(&mut self) -> Option<Clue> {
        self.clues.pop()
    }

    /// The game as it stood after its first `clues` clues.
    #[must_use]
    pub fn after(&self, clues: usize) -> Self {
        self.with_clues(self.clues.iter().take(clues).cloned().collect())
    }

    /// The same rules with other clues, which must suit them.
    pub(crate) fn with_clues(&self, clues: Vec<Clue>) -> Self {
        debug_assert!(clues.iter().all(|clue| self.check(clue).is_ok()));
        Self {
            bag: self.bag.clone(),
            places: Arc::clone(&self.places),
            scoring: self.scoring,
            guesses: self.guesses,
            words: self.words.clone(),
            options: self.options.clone(),
            clues,
        }
    }

    /// The same game with one more clue, which must suit it. No limit on clues holds here.
    pub(crate) fn and(&self, clue: Clue) -> Self {
        self.with_clues(self.clues.iter().cloned().chain([clue]).collect())
    }

    /// The same game with other numbers of copies of the same kinds. It must be no pairing.
    pub(crate) fn with_bag(&self, bag: Bag) -> Self {
        debug_assert!(bag.kinds() == self.bag.kinds() && !self.is_pairing());
        Self { bag, ..self.clone() }
    }

    /// The pegs that the secret is drawn from.
    pub fn bag(&self) -> &Bag {
        &self.bag
    }

    /// The number of places.
    pub fn length(&self) -> usize {
        self.places.len()
    }

    /// The names of the places.
    pub fn places(&self) -> &[String] {
        &self.places
    }

    /// How later guesses are scored. Each past guess keeps its own kind of reply.
    pub fn scoring(&self) -> Scoring {
        self.scoring
    }

    /// The guesses and facts, in order.
    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }

    /// What the clues, and the options of each place, demand of a code.
    pub(crate) fn constraints(&self) -> impl Iterator<Item = Constraint<'_>> {
        self.option_constraints().chain(self.clues.iter().flat_map(Clue::constraints))
    }

    /// Whether `code` could be the secret.
    pub fn fits(&self, code: &[Peg]) -> bool {
        code.len() == self.length()
            && self.constraints().all(|constraint| constraint.holds_for(code))
            && self.bag.admits(code)
            && self.words.as_ref().is_none_or(|words| words.contains(code))
            && !(self.is_pairing() && pairing::one_sided(code).is_some())
    }

    /// Checks that a clue suits the game, whether or not it is true.
    pub(crate) fn check(&self, clue: &Clue) -> Result<(), GameError> {
        if let Clue::Guess { pegs, reply } = clue {
            self.check_row(pegs)?;
            match (reply, self.is_pairing()) {
                (Reply::Couples(_), false) => return Err(GameError::NotAPairing),
                (Reply::Couples(_) | Reply::Hidden, true) | (_, false) => {}
                (_, true) => return Err(GameError::NotInPairing("a score that is not of couples")),
            }
        }
        // A guess's last constraint has all of its marks, which the error should give.
        clue.constraints().rev().try_for_each(|constraint| constraint.check(self))
    }

    /// Checks that a row has the game's length and pegs, and in a pairing that it is of couples.
    fn check_row<P: Copy + Into<Option<Peg>>>(&self, row: &[P]) -> Result<(), GameError> {
        if row.len() != self.length() {
            return Err(GameError::WrongLength { found: row.len(), expected: self.length() });
        }
        row.iter().filter_map(|&peg| peg.into()).try_for_each(|peg| self.check_peg(peg))?;
        match self.is_pairing().then(|| pairing::one_sided(row)).flatten() {
            Some(person) => Err(GameError::OneSided(self.places[person].clone())),
            None => Ok(()),
        }
    }

    fn check_peg(&self, peg: Peg) -> Result<(), GameError> {
        match usize::from(peg) {
            index if index < self.bag.kinds() => Ok(()),
            index => Err(GameError::NoSuchPeg(index)),
        }
    }
}
