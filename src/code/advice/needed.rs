//! Cutting a game down to the clues that it needs.

use crate::code::{Game, Solver, Stopped};

/// Drops each item, from the last to the first, without which the others `are_enough`.
///
/// If the work is stopped, those that are left are still enough.
pub(super) fn drop_spare(
    items: &mut Vec<usize>,
    are_enough: &mut dyn FnMut(&[usize]) -> Result<bool, Stopped>,
) -> Result<(), Stopped> {
    for spare in (0..items.len()).rev() {
        if are_enough(&[&items[..spare], &items[spare + 1..]].concat())? {
            items.remove(spare);
        }
    }
    Ok(())
}

impl Game {
    /// The game with only the clues at these positions.
    pub(crate) fn keeping(&self, clues: impl IntoIterator<Item = usize>) -> Self {
        self.with_clues(clues.into_iter().map(|clue| self.clues()[clue].clone()).collect())
    }

    /// The game without the clues at these positions.
    pub(crate) fn without(&self, clues: &[usize]) -> Self {
        self.keeping((0..self.clues().len()).filter(|clue| !clues.contains(clue)))
    }
}

impl Solver {
    /// Whether no more than `most` codes fit.
    pub(crate) fn leaves_at_most(&self, game: &Game, most: usize) -> Result<bool, Stopped> {
        Ok(self.count_up_to(game, most + 1)? <= most)
    }

    /// Positions, in order, of clues that leave at most `most` codes and have none to spare.
    /// The whole game must leave at most that many, and its first `known` clues must be needed.
    ///
    /// Clues go from the last to the first, in runs that grow while they prove spare. So a long
    /// game costs few questions, and no question has far fewer clues than the answer, which is
    /// where counting is hardest.
    pub(crate) fn needed_clues(
        &self,
        game: &Game,
        most: usize,
        known: usize,
    ) -> Result<Vec<usize>, Stopped> {
        let mut needed = Vec::new();
        let mut untried = game.clues().len();
        let mut run = 1;
        while untried > known {
            self.report(None)?;
            run = run.min(untried.div_ceil(4)).min(untried - known);
            let rest = (0..untried - run).chain(needed.iter().rev().copied());
            if self.leaves_at_most(&game.keeping(rest), most)? {
                untried -= run;
                run *= 2;
            } else if run > 1 {
                run = 1;
            } else {
                untried -= 1;
                needed.push(untried);
            }
        }
        Ok((0..known).chain(needed.into_iter().rev()).collect())
    }
}
