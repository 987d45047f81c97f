//! Which repair is likeliest.
//!
//! By Bayes' rule a repair weighs the chance of its slips times the share of all secrets that would
//! then have given these clues. The chances of slips are a judgement, and decide only the order.
//! Each is given against that of one score being out by one mark, and slips are independent.

use num_bigint::BigUint;
use num_traits::Zero;

use super::{Change, Repair};
use crate::code::questions::steps::log2;
use crate::code::{Clue, Game, Peg, Reply, Solver, Stopped};

/// Each further mark that a score is out by.
const FURTHER_MARK: f64 = 0.5;
/// A fact that is false.
const FALSE_FACT: f64 = 1.0;
/// A rule that was misunderstood.
const MISTAKEN_RULE: f64 = 4.0;
/// All the ways to mistype one peg of a guess, together; and all the ways to exchange neighbours.
const ANY_WRONG_PEG: f64 = 2.0;
const ANY_EXCHANGE: f64 = 0.5;

/// A setter seldom gives a clue that the puzzle can do without. This is the factor for each.
const SPARE_CLUE: f64 = 0.25;
/// The work, in rough nanoseconds, for finding the spare clues after every repair.
const SPARE_BUDGET: f64 = 1e9;
/// A game with more clues than this was not set by hand, so its spare clues mean nothing.
const MOST_SET_CLUES: usize = 30;

impl Solver {
    /// Sorts the repairs of a game that is known to have been set as a puzzle, likeliest first.
    ///
    /// Those that leave exactly one code come first. Among them, one is likelier the fewer clues it
    /// leaves spare.
    ///
    /// # Errors
    /// If the work is [`Stopped`].
    pub fn rank_for_puzzle(&self, game: &Game, repairs: &mut [Repair]) -> Result<(), Stopped> {
        if game.clues().len() <= MOST_SET_CLUES {
            self.attempt(SPARE_BUDGET, |solver| {
                solver.rank(game, repairs, &|repair| {
                    Ok(solver.spare_clues(game, repair)? as f64 * libm::log2(SPARE_CLUE))
                })
            })?;
        }
        repairs.sort_by_key(|repair| !repair.leaves_one());
        Ok(())
    }

    /// The number of clues that could each be left out, after a repair that leaves one code.
    fn spare_clues(&self, game: &Game, repair: &Repair) -> Result<usize, Stopped> {
        let Some(puzzle) = repair.change.apply(game).filter(|_| repair.leaves_one()) else {
            return Ok(0);
        };
        (0..puzzle.clues().len())
            .map(|clue| self.leaves_at_most(&puzzle.without(&[clue]), 1).map(usize::from))
            .sum()
    }

    /// Sorts the repairs by their weights, to whose logarithms `more_bits` adds. Equals keep their
    /// order, and all do if the work is stopped.
    pub(super) fn rank(
        &self,
        game: &Game,
        repairs: &mut [Repair],
        more_bits: &dyn Fn(&Repair) -> Result<f64, Stopped>,
    ) -> Result<(), Stopped> {
        let mut weighed = Vec::with_capacity(repairs.len());
        for repair in &*repairs {
            let bits = self.log_weight(game, repair.change.parts(), &repair.count)?;
            weighed.push((bits + more_bits(repair)?, repair.clone()));
        }
        weighed.sort_by(|(first, _), (second, _)| second.total_cmp(first));
        repairs.iter_mut().zip(weighed).for_each(|(slot, (_, repair))| *slot = repair);
        Ok(())
    }

    /// The logarithm of the weight of single `changes` after which `count` codes fit.
    pub(super) fn log_weight(
        &self,
        game: &Game,
        changes: &[Change],
        count: &BigUint,
    ) -> Result<f64, Stopped> {
        let swapped = changes.contains(&Change::Swap).then(|| Change::Swap.apply(game)).flatten();
        let clues = swapped.as_ref().unwrap_or(game).clues();
        let mut bits = 0.0;
        for change in changes {
            bits += match (change, change.clue().and_then(|clue| clues.get(clue))) {
                (Change::Score { reply, .. }, Some(Clue::Guess { reply: written, .. })) => {
                    (marks_apart(*written, *reply) as f64 - 1.0) * libm::log2(FURTHER_MARK)
                }
                (Change::Guess { pegs, .. }, Some(Clue::Guess { pegs: written, .. })) => {
                    libm::log2(chance_of_typing(game, written, pegs))
                }
                (Change::Repeats, _) => libm::log2(MISTAKEN_RULE) - self.bits_of_repeats(game)?,
                (Change::Swap, _) => libm::log2(MISTAKEN_RULE),
                _ => libm::log2(FALSE_FACT),
            };
        }
        Ok(log2(count) + bits)
    }

    /// With repeats there are more secrets, so each one that fits counts for less, by so many bits.
    fn bits_of_repeats(&self, game: &Game) -> Result<f64, Stopped> {
        let board = game.after(0);
        let without = self.count(&board)?;
        Ok(match Change::Repeats.apply(&board) {
            Some(wider) if !without.is_zero() => log2(&self.count(&wider)?) - log2(&without),
            _ => 0.0,
        })
    }
}

/// The chance that `meant` is typed as `written`, from which it differs by one slip.
fn chance_of_typing(game: &Game, written: &[Option<Peg>], meant: &[Option<Peg>]) -> f64 {
    match written.iter().zip(meant).filter(|(written, meant)| written != meant).count() {
        1 => ANY_WRONG_PEG / (game.length() * (game.bag().kinds() - 1)) as f64,
        _ => ANY_EXCHANGE / (game.length() - 1) as f64,
    }
}

/// How many marks must be added, removed or recoloured to turn one reply into the other.
pub(super) fn marks_apart(first: Reply, second: Reply) -> usize {
    let marks = |reply| match reply {
        Reply::BlackWhite { right, misplaced } => (right, misplaced),
        Reply::Right(marks) | Reply::Common(marks) | Reply::Couples(marks) => (marks, 0),
        Reply::Hidden => (0, 0),
    };
    let ((black, white), (other_black, other_white)) = (marks(first), marks(second));
    let in_all = (black + white).abs_diff(other_black + other_white);
    in_all.max(black.abs_diff(other_black)).max(white.abs_diff(other_white))
}
