//! Steps that try every possibility, for when no short argument is found.
//!
//! A trial is a set of clues that, with the rules and the [`Grid`] of what is known, crosses
//! something off. Sets are tried in order of size, so each needs as few clues as any could at that
//! point. Explaining by the cheapest step is the idea of Bogaerts, Gamba and Guns.

use std::collections::BTreeSet;
use std::iter::successors;

use super::grid::placings;
use super::propagator::{Given, Propagator};
use super::rule::Ground;
use super::trail::{Deduction, Trail};
use super::{Claim, Difficulty, Grid};
use crate::code::advice::needed::drop_spare;
use crate::code::{Solver, Stopped};

/// The work, in rough nanoseconds, for each of the two ways to find a step, and for naming what it
/// rests on.
const STEP_BUDGET: f64 = 1e9;
const PREMISE_BUDGET: f64 = 1e8;

/// Some clues, and what stays open with them: `None` at a contradiction.
type Step = (Vec<usize>, Option<Grid>);

impl Propagator<'_> {
    /// Adds a trial of the fewest of `clues` to the trail. All of them lead to `goal`, which is
    /// `None` for a contradiction.
    pub(super) fn add_trial(
        &mut self,
        solver: &Solver,
        trail: &mut Trail,
        clues: &[usize],
        goal: Option<&Grid>,
    ) -> Result<(), Stopped> {
        let game = self.game;
        let is_crossed = |&claim: &Claim| trail.cause(claim).is_some();
        let known = Grid::stating(game, placings(game).map(Claim::opposite).filter(is_crossed));
        let telling = clues.iter().copied().filter(|&clue| !known.implies(&game.clues()[clue]));
        let (mut clues, mut grid) = (Vec::from_iter(telling), goal.cloned());
        self.prepare(solver, &known)?;
        let given = self.given(&known);
        // The set of all the clues needs no trial.
        let (widest, mut best) = (clues.len().saturating_sub(1), None);
        let search = |solver: &Solver| smallest(solver, &given, &clues, widest, &mut best);
        let is_complete = solver.attempt(STEP_BUDGET, search)?.is_some();
        if let Some(step) = best {
            (clues, grid) = step;
        } else if !is_complete {
            // The next best step drops each clue without which it still tells something.
            solver.attempt(STEP_BUDGET, |solver| {
                drop_spare(&mut clues, &mut |fewer| {
                    let left = given.narrowed(solver, fewer)?;
                    let tells = left.as_ref() != Some(&known);
                    if tells {
                        grid = left;
                    }
                    Ok(tells)
                })
            })?;
        }
        let is_in_grid = |&at: &usize| trail.statements[at].claim.is_about_places();
        let premises = (0..trail.statements.len()).filter(is_in_grid).collect();
        let conclusions = grid.map(|grid| grid.claims(game)).unwrap_or_default();
        trail.add(Deduction::new(Ground::Trial, clues, premises), &conclusions);
        Ok(())
    }

    /// The difficulty of the whole game, which must have one solution, to a reader who can try every
    /// possibility. No argument is easier than that.
    pub fn grade(&mut self, solver: &Solver) -> Result<Difficulty, Stopped> {
        let clues: Vec<usize> = (0..self.game.clues().len()).collect();
        for &difficulty in Difficulty::ALL {
            if let Some(widest) = difficulty.widest_step()
                && self.solves(solver, &clues, widest)?
            {
                return Ok(difficulty);
            }
        }
        Ok(Difficulty::Hard)
    }

    /// Whether steps of at most `widest` of these clues settle every place.
    ///
    /// Knowing more never spoils a step, so the order in which they are taken does not matter.
    pub fn solves(
        &mut self,
        solver: &Solver,
        clues: &[usize],
        widest: usize,
    ) -> Result<bool, Stopped> {
        let mut known = Grid::blank(self.game);
        while !known.is_solved() {
            self.prepare(solver, &known)?;
            let mut best = None;
            smallest(solver, &self.given(&known), clues, widest, &mut best)?;
            let Some((_, Some(grid))) = best else { return Ok(false) };
            known = grid;
        }
        Ok(true)
    }

    /// Enough of a trial's premises for its `used` statements to follow. None is spare, unless the
    /// budget runs out.
    pub(super) fn premises(
        &self,
        solver: &Solver,
        trail: &Trail,
        position: usize,
        used: &BTreeSet<usize>,
    ) -> Result<Vec<usize>, Stopped> {
        let trial = trail.told(position, used);
        let claim = |&statement: &usize| trail.statements[statement].claim;
        let suffice = |solver: &Solver, premises: &[usize]| -> Result<bool, Stopped> {
            let given = Grid::stating(self.game, premises.iter().map(claim));
            Ok(self.given(&given).narrowed(solver, &trial.clues)?.is_none_or(|left| {
                !trial.is_contradiction() && trial.conclusions.iter().all(|&it| left.shows(it))
            }))
        };
        let mut kept = trail.deductions[position].premises.clone();
        // The last are dropped first: those that nothing else uses, and those that say least.
        kept.sort_by_key(|it| (!used.contains(it), matches!(claim(it), Claim::NotAt { .. })));
        solver.attempt(PREMISE_BUDGET, |solver| {
            if !kept.is_empty() && suffice(solver, &[])? {
                kept.clear();
            }
            drop_spare(&mut kept, &mut |fewer| suffice(solver, fewer))
        })?;
        kept.sort_unstable();
        Ok(kept)
    }
}

/// Puts in `best` the step that tells most, among those with the fewest clues, up to `widest`.
///
/// If the work is stopped, `best` may still hold one with the fewest clues.
fn smallest(
    solver: &Solver,
    given: &Given,
    clues: &[usize],
    widest: usize,
    best: &mut Option<Step>,
) -> Result<(), Stopped> {
    let bits_left = |grid: &Option<Grid>| grid.as_ref().map_or(f64::NEG_INFINITY, Grid::bits);
    for size in 0..=widest.min(clues.len()) {
        for chosen in successors(Some(Vec::from_iter(0..size)), |it| next_subset(it, clues.len())) {
            let subset: Vec<usize> = chosen.iter().map(|&position| clues[position]).collect();
            let grid = given.narrowed(solver, &subset)?;
            if grid.as_ref() != Some(given.known)
                && best.as_ref().is_none_or(|(_, best)| bits_left(&grid) < bits_left(best))
            {
                *best = Some((subset, grid));
            }
        }
        if best.is_some() {
            break;
        }
    }
    Ok(())
}

/// The combination of rising positions below `end` that comes after `chosen`, if there is one.
fn next_subset(chosen: &[usize], end: usize) -> Option<Vec<usize>> {
    let moved = (0..chosen.len()).rfind(|&at| chosen[at] + chosen.len() - at < end)?;
    Some(chosen[..moved].iter().copied().chain(chosen[moved] + 1..).take(chosen.len()).collect())
}
