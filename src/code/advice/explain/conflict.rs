//! Clues that no code fits, with none to spare.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::Repair;
use crate::code::{Clue, Game, Solver, Stopped};

/// With up to this many mendable clues, it is cheap to look for a conflict of just one clue more.
const FEW_SUSPECTS: usize = 3;

impl Solver {
    /// A conflict of a game that no code fits and that has these repairs.
    pub(super) fn conflict(
        &self,
        game: &Game,
        repairs: &[Repair],
    ) -> Result<BTreeSet<usize>, Stopped> {
        let suspects: BTreeSet<usize> = repairs.iter().filter_map(|it| it.change.clue()).collect();
        let mut others: Vec<usize> =
            (0..game.clues().len()).filter(|clue| !suspects.contains(clue)).collect();

        // A few suspects and at most one clue more can be checked by eye. None of that is spare:
        // the suspects are in every conflict, and are first tried by themselves.
        let extras = [None].into_iter().chain(others.iter().copied().map(Some));
        for extra in extras.filter(|_| suspects.len() <= FEW_SUSPECTS) {
            self.report(None)?;
            let short = suspects.iter().copied().chain(extra);
            if self.leaves_at_most(&game.keeping(short.clone()), 0)? {
                return Ok(short.collect());
            }
        }
        // A conflict among the most telling clues tends to be the shortest, and the easiest to prove.
        others.sort_by_key(|&clue| Reverse(surprise(game, &game.clues()[clue])));
        let order: Vec<usize> = suspects.iter().copied().chain(others).collect();
        let needed = self.needed_clues(&game.keeping(order.iter().copied()), 0, suspects.len())?;
        Ok(needed.into_iter().map(|rank| order[rank]).collect())
    }
}

/// How far a clue is from what a random code would give.
fn surprise(game: &Game, clue: &Clue) -> usize {
    match clue {
        Clue::Guess { reply, .. } => {
            reply.right().map_or(0, |right| (right * game.bag().kinds()).abs_diff(game.length()))
        }
        _ => usize::MAX,
    }
}
