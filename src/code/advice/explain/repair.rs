//! The fewest changes that mend a game.
//!
//! Repairs of one change are looked for first, then of two, then of three. So every code that fits
//! a game without its [suspects](super::suspects) is at odds with each of them, and whatever scores
//! such a code gives them are a repair.

use num_bigint::BigUint;
use num_traits::One;

use super::Change;
use super::suspects::MOST_SUSPECTS;
use crate::code::{Clue, Game, Solver, Stopped};

/// Repairs of several changes multiply, so only this many of the likeliest are given.
const MOST_OF_SEVERAL: usize = 100;
/// The ways to change the rules.
const RULE_CHANGES: [&[Change]; 4] =
    [&[], &[Change::Repeats], &[Change::Swap], &[Change::Repeats, Change::Swap]];

/// A change after which some code fits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repair {
    pub(super) change: Change,
    pub(super) count: BigUint,
}

impl Repair {
    /// What to change.
    ///
    /// A fact that it drops is false of every code that then fits, so its
    /// [opposite](Clue::opposite) may be put in its place.
    pub fn change(&self) -> Change {
        self.change.clone()
    }

    /// The number of codes that then fit, which is never 0.
    pub fn count(&self) -> &BigUint {
        &self.count
    }

    /// Whether it leaves exactly one code, as the true repair of a puzzle must.
    pub fn leaves_one(&self) -> bool {
        self.count.is_one()
    }
}

/// A repair in the making.
struct Partial {
    changes: Vec<Change>,
    /// The clues that are yet to be changed.
    suspects: Vec<usize>,
    /// The codes that fit after the changes, if the suspects are left out.
    count: BigUint,
    /// The logarithm of its weight. It can only fall as the suspects are changed.
    bits: f64,
}

impl Solver {
    /// The repairs of a game that no code fits, likeliest first.
    pub(super) fn fewest_repairs(&self, game: &Game) -> Result<Vec<Repair>, Stopped> {
        for size in 1..=MOST_SUSPECTS {
            let starts = self.partial_repairs(game, size)?;
            if starts.is_empty() {
                continue;
            } else if size > 1 {
                return self.likeliest(game, starts, MOST_OF_SEVERAL);
            }
            let mut repairs = self.likeliest(game, starts, usize::MAX)?;
            repairs.extend(self.mistyped_guesses(game, &repairs)?);
            repairs.sort_by_key(|repair| repair.change.clue().unwrap_or(usize::MAX));
            self.rank(game, &mut repairs, &|_| Ok(0.0))?;
            return Ok(repairs);
        }
        Ok(Vec::new())
    }

    /// Each choice of rules to change and clues to suspect, `size` in all, that lets a code fit.
    fn partial_repairs(&self, game: &Game, size: usize) -> Result<Vec<Partial>, Stopped> {
        let matters = |rule: &Change| rule.apply(game).is_some_and(|changed| changed != *game);
        let mut partials = Vec::new();
        for rules in RULE_CHANGES {
            if rules.len() > size || !rules.iter().all(matters) {
                continue;
            }
            let Some(changed) = Change::Several(rules.to_vec()).apply(game) else { continue };
            for suspects in self.suspects(&changed, size - rules.len())? {
                let count = self.count(&changed.without(&suspects))?;
                let bits = self.log_weight(game, rules, &count)?;
                partials.push(Partial { changes: rules.to_vec(), suspects, count, bits });
            }
        }
        Ok(partials)
    }

    /// The `most` likeliest ways to finish these repairs, by a best-first search.
    fn likeliest(
        &self,
        game: &Game,
        mut open: Vec<Partial>,
        most: usize,
    ) -> Result<Vec<Repair>, Stopped> {
        let mut repairs = Vec::new();
        // The best is kept last, and of equals the one that came first.
        open.reverse();
        open.sort_by(|first, second| first.bits.total_cmp(&second.bits));
        while let Some(Partial { mut changes, suspects, count, .. }) = open.pop() {
            self.report(None)?;
            let Some((&clue, later)) = suspects.split_first() else {
                let change =
                    if changes.len() == 1 { changes.remove(0) } else { Change::Several(changes) };
                repairs.push(Repair { change, count });
                if repairs.len() == most {
                    break;
                }
                continue;
            };
            let corrections = if let Clue::Guess { pegs, reply } = &game.clues()[clue] {
                // Its other scores share out the codes that fit without the suspects.
                let dropped = suspects.iter().map(|&clue| Change::Drop { clue });
                let rest = Change::Several(changes.iter().cloned().chain(dropped).collect());
                let rest = rest.apply(game).expect("the changes were made for this game");
                let scores = self.spread(&rest, pegs, reply.scoring())?.outcomes().to_vec();
                scores.into_iter().map(|(reply, n)| (Change::Score { clue, reply }, n)).collect()
            } else {
                vec![(Change::Drop { clue }, count)]
            };
            for (change, count) in corrections {
                let changes = [&changes[..], &[change]].concat();
                let bits = self.log_weight(game, &changes, &count)?;
                let next = Partial { changes, suspects: later.to_vec(), count, bits };
                open.insert(open.partition_point(|other| other.bits < bits), next);
            }
        }
        Ok(repairs)
    }
}
