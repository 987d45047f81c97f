//! What comes out of reading.

use super::layout::Layout;
use super::{Column, LineRole, Remark};
use crate::code::Game;

/// How a game was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The course's list of integers.
    Course,
    /// A sheet or a table.
    Sheet,
}

/// The side that a person plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// Guesses the secret.
    Breaker,
    /// Holds the secret and scores the guesses.
    Maker,
}

/// What a saved game needs besides its clues: the `tries:`, `role:` and `seed:` lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Saved {
    pub(super) tries: Option<usize>,
    pub(super) role: Option<Role>,
    pub(super) seed: Option<u64>,
}

impl Saved {
    /// Each value that is `None` has no line.
    pub fn new(tries: Option<usize>, role: Option<Role>, seed: Option<u64>) -> Self {
        Self { tries, role, seed }
    }

    /// The number of guesses that the breaker is allowed.
    pub fn tries(self) -> Option<usize> {
        self.tries
    }

    /// The side that the person plays.
    pub fn role(self) -> Option<Role> {
        self.role
    }

    /// The seed of the computer's choices.
    pub fn seed(self) -> Option<u64> {
        self.seed
    }
}

/// A game, and what its text said besides.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document {
    pub(super) game: Game,
    pub(super) format: Format,
    /// One for each clue that the text has. Those that were added later follow them.
    pub(super) lines: Vec<usize>,
    pub(super) remarks: Vec<Remark>,
    pub(super) version: Option<u32>,
    pub(super) saved: Saved,
    pub(crate) layout: Layout,
}

impl Document {
    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game, without the rest.
    pub fn into_game(self) -> Game {
        self.game
    }

    /// How it was written.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The line, counted from 1, on which each clue of the text starts.
    pub fn lines(&self) -> &[usize] {
        &self.lines
    }

    /// The label of a clue, counted from 0: the name in its row, or the text before its colon.
    pub fn label(&self, clue: usize) -> Option<&str> {
        self.layout.sources.get(clue)?.label.as_deref()
    }

    /// The columns of its table, if it has one.
    pub fn columns(&self) -> &[Column] {
        &self.layout.columns
    }

    /// The number and the role of each line of a sheet that is neither a clue nor blank, in order.
    pub fn other_lines(&self) -> &[(usize, LineRole)] {
        &self.layout.other_lines
    }

    /// Warnings and notes for whoever wrote it.
    pub fn remarks(&self) -> &[Remark] {
        &self.remarks
    }

    /// The number on its `format:` line, if it has one.
    pub fn version(&self) -> Option<u32> {
        self.version
    }

    /// Its `tries:`, `role:` and `seed:` lines.
    pub fn saved(&self) -> Saved {
        self.saved
    }
}
