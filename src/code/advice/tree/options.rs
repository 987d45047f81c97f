//! What is asked of a search, and what it may use.

use std::fmt;
use std::ops::ControlFlow;

use super::{Checkpoint, Goal};
use crate::code::{Peg, Solver};

type Keeper<'a> = dyn FnMut(&Checkpoint) -> ControlFlow<()> + 'a;

/// What [`Solver::tree_with`] is to search for.
pub struct TreeOptions<'a> {
    pub(crate) goal: Goal,
    pub(crate) first: Option<Vec<Option<Peg>>>,
    /// A first guess that is kept unless a better one is found.
    pub(crate) opening: Option<&'a [Peg]>,
    pub(crate) resumed: Option<Checkpoint>,
    pub(crate) keeper: Option<Box<Keeper<'a>>>,
}

impl<'a> TreeOptions<'a> {
    /// The best of all strategies for this goal.
    pub fn new(goal: Goal) -> Self {
        Self { goal, first: None, opening: None, resumed: None, keeper: None }
    }

    /// Only among the strategies that start with this guess.
    #[must_use]
    pub fn first<P: Copy + Into<Option<Peg>>>(self, guess: &[P]) -> Self {
        Self { first: Some(guess.iter().map(|&peg| peg.into()).collect()), ..self }
    }

    /// Hands `keeper` a checkpoint at the start, now and then, and at the end, stopped or not.
    ///
    /// They are a second or two apart at first, and later a sixteenth of the work so far. A `Break`
    /// stops the search.
    #[must_use]
    pub fn kept_by(self, keeper: impl FnMut(&Checkpoint) -> ControlFlow<()> + 'a) -> Self {
        Self { keeper: Some(Box::new(keeper)), ..self }
    }

    /// Goes on from a checkpoint of a search with the same position, goal and first guess.
    #[must_use]
    pub fn resuming(self, checkpoint: Checkpoint) -> Self {
        Self { resumed: Some(checkpoint), ..self }
    }
}

impl fmt::Debug for TreeOptions<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("TreeOptions");
        fields.field("goal", &self.goal).field("first", &self.first).finish_non_exhaustive()
    }
}

/// What one search may use.
pub(crate) struct Limits {
    pub table_bytes: usize,
    /// For the transposition table.
    pub cache_bytes: usize,
    /// The most guesses in a table.
    pub guesses: usize,
    /// A budget of counted work, spent on one thread so that it ends alike everywhere.
    pub work: Option<f64>,
}

impl Limits {
    /// For a whole tree, only the memory is a limit.
    pub const WHOLE: Self =
        Self { table_bytes: usize::MAX, cache_bytes: usize::MAX, guesses: 1 << 22, work: None };

    /// The same, cut down to the solver's memory. A quarter is left for the codes and the tree.
    pub fn within(self, solver: &Solver) -> Self {
        let memory = solver.memory_limit().min(isize::MAX as u64) as usize;
        let table_bytes = self.table_bytes.min(memory / 2);
        Self { table_bytes, cache_bytes: self.cache_bytes.min(memory / 4), ..self }
    }
}
