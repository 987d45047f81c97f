//! The strategies, each a partner who writes hints and a player who reads them.

use std::fmt;
use std::str::FromStr;

use super::run::{Partner, Player};
use super::standalone::board::{Board, Table, Turn};
use super::standalone::coded::Schedule;
use super::standalone::error::MemoError;
use super::standalone::relay::Terms;
use super::standalone::rules::{Deck, Hint, Rules};
use super::standalone::search::Purse;
use super::standalone::{coded, marks, search};

/// What a hint means. The misses given are for 25 pairs and 50 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strategy {
    /// The hint seeds a blind player who is lucky on this deck: about 5.87 misses on average.
    #[default]
    Coded,
    /// The hint marks one card of each pair: 12 misses. It needs a bit for each card.
    Marks,
    /// The hint is ignored, and memory is perfect: 14.83 misses on average.
    Blind,
    /// The hints of a run are one stream, so that a game's spare bits serve later games: about 5.14
    /// misses on average in a run of 100. Use [`Team::partner`] and [`Team::player`]; a game on its
    /// own is played as by `Coded`.
    Relay,
}

impl Strategy {
    /// Every strategy.
    pub const ALL: &'static [Self] = &[Self::Coded, Self::Marks, Self::Blind, Self::Relay];

    /// The name that [`FromStr`] reads.
    pub fn name(self) -> &'static str {
        match self {
            Self::Coded => "coded",
            Self::Marks => "marks",
            Self::Blind => "blind",
            Self::Relay => "relay",
        }
    }

    /// Whether a hint may hold bits for later games of its run.
    pub fn carries_bits(self) -> bool {
        self == Self::Relay
    }
}

impl FromStr for Strategy {
    type Err = MemoError;

    fn from_str(name: &str) -> Result<Self, MemoError> {
        let found = Self::ALL.iter().copied().find(|strategy| strategy.name() == name);
        found.ok_or_else(|| MemoError::UnknownStrategy(name.to_owned()))
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A partner and a player who have agreed on a strategy. Build one, and use it for many decks.
#[derive(Clone, Debug)]
pub struct Team {
    strategy: Strategy,
    rules: Rules,
    /// How a game on its own is played, if that is as by `coded`.
    schedule: Option<Schedule>,
}

impl Team {
    /// Fails if `strategy` needs more bits than `rules` give.
    pub fn new(strategy: Strategy, rules: Rules) -> Result<Self, MemoError> {
        if strategy == Strategy::Marks && rules.bits() < rules.cards() {
            return Err(MemoError::TooFewBitsToMark { bits: rules.bits(), cards: rules.cards() });
        }
        let is_coded = matches!(strategy, Strategy::Coded | Strategy::Relay);
        Ok(Self { strategy, rules, schedule: is_coded.then(|| Schedule::new(rules)) })
    }

    /// The strategy that was agreed on.
    pub fn strategy(&self) -> Strategy {
        self.strategy
    }

    /// The size of the decks and of the hints.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The partner's hint for a game on its own. Fails if the deck's length is not the rules'.
    pub fn hint(&self, deck: &Deck) -> Result<Hint, MemoError> {
        Ok(self.partner(1).see(deck)?[0])
    }

    /// The player's whole game on `deck`, of which it sees only the cards that it flips.
    ///
    /// Any hint gives a legal game with fewer misses than pairs. Fails if the length of the deck
    /// or of the hint is not the rules'.
    pub fn play(&self, deck: &Deck, hint: &Hint) -> Result<Vec<Turn>, MemoError> {
        self.player(1).play(deck, hint)
    }

    /// The partner for a run of `games`.
    pub fn partner(&self, games: u64) -> Partner<'_> {
        Partner::new(self, games)
    }

    /// The player for a run of `games`, which must be the number that the partner was given.
    pub fn player(&self, games: u64) -> Player<'_> {
        Player::new(self, games)
    }

    /// The terms of the relay, if there is one. A single game has nowhere to carry bits to, and
    /// none need be carried where every hint is long enough for a game without a miss.
    pub(super) fn relay_terms(&self, games: u64) -> Option<Terms> {
        let can_gain = self.schedule.as_ref().is_some_and(|schedule| schedule.aim > 0);
        (self.strategy.carries_bits() && games > 1 && can_gain)
            .then(|| Terms::new(self.rules, games))
    }

    pub(super) fn hint_within(&self, pictures: &[u8], purse: &mut Purse) -> u128 {
        match &self.schedule {
            Some(schedule) => search::hint(schedule, pictures, purse),
            None if self.strategy == Strategy::Marks => marks::hint(pictures),
            None => 0,
        }
    }

    pub(super) fn play_alone<T: Table>(
        &self,
        hint: &Hint,
        board: &mut Board<T>,
    ) -> Result<(), T::Error> {
        match &self.schedule {
            Some(schedule) => coded::play(schedule, hint.value, board),
            None if self.strategy == Strategy::Marks => marks::play(hint.value as u64, board),
            None => marks::play(0, board),
        }
    }
}
