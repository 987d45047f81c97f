//! Repairs that suppose a mistyped guess: one wrong peg, or two neighbours exchanged.
//!
//! A code that fits such a repair also fits one that gives the guess as written a score at most two
//! marks away. So only the guesses that have such a repair are tried, and these repairs never point
//! to a clue that the others miss.

use std::collections::BTreeSet;

use num_bigint::BigUint;
use num_traits::Zero;

use super::rank::marks_apart;
use super::{Change, Repair};
use crate::code::{Clue, Game, GuessError, Peg, Solver, Stopped};

/// The work for all of the guesses, in rough nanoseconds. Each has an equal share.
const BUDGET: f64 = 2e9;
/// Up to this many codes, scoring each is quicker than a count.
const LISTABLE: usize = 2000;
/// The work that the engine does not count: for each peg of a listed code that is scored, and for
/// each cell of a game that is put to it.
const PEG_WORK: f64 = 5.0;
const CELL_WORK: f64 = 200.0;

impl Solver {
    /// The repairs of mistyped guesses, in a game that has these other single `repairs`.
    pub(super) fn mistyped_guesses(
        &self,
        game: &Game,
        repairs: &[Repair],
    ) -> Result<Vec<Repair>, Stopped> {
        let near_miss = |repair: &Repair| {
            let Change::Score { clue, reply } = repair.change else { return None };
            let Clue::Guess { reply: written, .. } = game.clues()[clue] else { return None };
            (marks_apart(written, reply) <= 2).then_some(clue)
        };
        let suspects: BTreeSet<usize> = repairs.iter().filter_map(near_miss).collect();
        let share = BUDGET / suspects.len() as f64;
        let mut found = Vec::new();
        for &clue in &suspects {
            found.extend(self.attempt(share, |it| it.retyped(game, clue))?.into_iter().flatten());
        }
        Ok(found)
    }

    fn retyped(&self, game: &Game, clue: usize) -> Result<Vec<Repair>, Stopped> {
        let Clue::Guess { pegs: ref written, reply } = game.clues()[clue] else {
            return Ok(vec![]);
        };
        let rest = game.without(&[clue]);
        let is_listable = self.count(&rest)? <= LISTABLE.into();
        let codes = is_listable.then(|| self.first_codes(&rest, LISTABLE)).transpose()?;
        // Where the other guesses keep to the bag, the true one did too.
        let keeps_to_bag = rest.clues().iter().all(|other| match other {
            Clue::Guess { pegs, .. } => is_from_bag(game, pegs),
            _ => true,
        });
        let (length, kinds) = (game.length(), game.bag().kinds());
        let work_for_each = match &codes {
            Some(codes) => (length * (codes.len() + 1)) as f64 * PEG_WORK,
            None => (length * (kinds + game.clues().len())) as f64 * CELL_WORK,
        };
        // Paying first gives up at once on a guess that has too many slips to try.
        self.resources().spend((length * kinds) as f64 * work_for_each, None)?;
        let mut repairs = Vec::new();
        for pegs in slips_of(game, written) {
            self.report(None)?;
            let meant = Clue::Guess { pegs: pegs.clone(), reply };
            if game.check(&meant).is_err() || keeps_to_bag && !is_from_bag(game, &pegs) {
                continue;
            }
            let count: BigUint = match &codes {
                Some(codes) => codes.iter().filter(|code| meant.holds_for(code)).count().into(),
                None => self.count(&rest.and(meant))?,
            };
            if !count.is_zero() {
                repairs.push(Repair { change: Change::Guess { clue, pegs }, count });
            }
        }
        Ok(repairs)
    }
}

/// Whether a guess could be played, but for its empty places.
fn is_from_bag(game: &Game, guess: &[Option<Peg>]) -> bool {
    matches!(game.check_guess(guess), Ok(()) | Err(GuessError::Unfilled { .. }))
}

/// Every other row that has two neighbours of `guess` exchanged, or one of its pegs replaced.
fn slips_of(game: &Game, guess: &[Option<Peg>]) -> impl Iterator<Item = Vec<Option<Peg>>> {
    // The answer to one question is no option of the next.
    let exchanged = (1..guess.len()).filter(|_| game.options().is_none()).map(|place| {
        let mut row = guess.to_vec();
        row.swap(place - 1, place);
        row
    });
    let filled = (0..guess.len()).filter(|&place| guess[place].is_some());
    let replaced = filled.flat_map(move |place| {
        game.pegs_at(place).iter().map(move |&peg| {
            let mut row = guess.to_vec();
            row[place] = Some(peg);
            row
        })
    });
    exchanged.chain(replaced).filter(move |row| row != guess)
}
