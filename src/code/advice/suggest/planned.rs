//! Advice that the search over whole strategies backs, as far as a budget of work goes.

use super::Strategy;
use super::position::{Choice, Fitting};
use crate::code::advice::tree::{Goal, Limits, Move, Tree, TreeError, TreeOptions, Tries};
use crate::code::{Game, Peg, Solver, Stopped};

/// For the shortest game, where every guess has been rated. These few megabytes are not cut down
/// to the memory limit, which may refuse the advice but must not change it.
const AFTER_RATING: Limits =
    Limits { table_bytes: 16 << 20, cache_bytes: 4 << 20, guesses: 1 << 16, work: Some(5e7) };
const MOST_CODES_AFTER_RATING: usize = 1500;
/// The same after a local search, which has already taken long. Only endgames can be proved then.
const AFTER_CLIMB: Limits = Limits { guesses: 1 << 11, work: Some(4e6), ..AFTER_RATING };
const MOST_CODES_AFTER_CLIMB: usize = 32;
/// For the most wins. No rating stands in for the search here, so it gets more.
const FOR_WINS: Limits =
    Limits { table_bytes: 48 << 20, cache_bytes: 16 << 20, guesses: 1 << 17, work: Some(1e9) };

/// What advice is for.
#[derive(Clone, Copy)]
pub(crate) enum Aim {
    Shortest(Strategy),
    /// With the tries that are left. It is the usual guess, unless another wins more.
    MostWins(Tries),
}

impl Fitting {
    /// The next guess in `game`, and the strategy that it starts if the position could be planned.
    /// At least one code must fit.
    pub fn advise(
        &self,
        solver: &Solver,
        game: &Game,
        aim: Aim,
        seed: u64,
    ) -> Result<(Choice, Option<Tree>), Stopped> {
        let strategy =
            if let Aim::Shortest(strategy) = aim { strategy } else { Strategy::Lookahead };
        let mut choice = self.choose(solver, game, strategy, seed)?;
        let (limits, most_codes) = if choice.exhaustive {
            (AFTER_RATING, MOST_CODES_AFTER_RATING)
        } else {
            (AFTER_CLIMB, MOST_CODES_AFTER_CLIMB)
        };
        // Plans a strategy from the guess so far, and takes that strategy's guess.
        let improve = |guess: &mut Vec<Peg>, goal, limits: Limits, most_codes| {
            let Self::Listed(codes) = self else { return Ok(None) };
            if strategy != Strategy::Lookahead || codes.len() > most_codes {
                return Ok(None);
            }
            let options = TreeOptions { opening: Some(guess), ..TreeOptions::new(goal) };
            let plan = match solver.plan(game, codes, options, &limits) {
                Err(TreeError::Stopped(stopped)) => return Err(stopped),
                plan => plan.ok(),
            };
            if let Some(Move::Guess(first)) = plan.as_ref().map(|plan| plan.root().play()) {
                *guess = game.unshown(first);
            }
            Ok(plan)
        };
        let mut plan = improve(&mut choice.guess, Goal::Mean, limits, most_codes)?;
        if let Aim::MostWins(tries) = aim {
            if tries.count() == 1 {
                choice.guess.clone_from(&choice.best_fitting);
            }
            plan =
                improve(&mut choice.guess, Goal::Wins(tries), FOR_WINS.within(solver), usize::MAX)?;
        }
        Ok((choice, plan))
    }
}
