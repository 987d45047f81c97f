//! From all that was deduced to the steps that are told.
//!
//! Working back from the goals finds the statements that are used, and the rest are left out. A
//! short deduction that says nothing about places, such as "6 is in the code", opens the first step
//! that needs it.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::propagator::Propagator;
use super::rule::Ground;
use super::trail::Trail;
use super::{Claim, Inference, Reason};
use crate::code::{Solver, Stopped};

/// The steps of a trail that has reached its `goals`, or a contradiction.
pub(super) fn steps(
    solver: &Solver,
    propagator: &Propagator,
    mut trail: Trail,
    goals: &[Claim],
) -> Result<Vec<Reason>, Stopped> {
    let mut goals: Vec<(usize, Claim)> =
        goals.iter().filter_map(|&goal| Some((trail.cause(goal)?, goal))).collect();
    goals.sort_by_key(|&(cause, _)| cause);
    let mut used: BTreeSet<usize> = goals.iter().map(|&(cause, _)| cause).collect();
    let order = needed(solver, propagator, &mut trail, &mut used)?;

    let (mut reasons, mut stated) = (Vec::new(), FxHashSet::default());
    let mut untold: BTreeSet<usize> = BTreeSet::new();
    for position in order {
        let last = trail.told(position, &used);
        let is_about_places = last.conclusions.iter().any(|claim| claim.is_about_places());
        if !is_about_places && !last.is_contradiction() && last.chain.is_empty() {
            untold.insert(position);
            continue;
        }
        let mut clues = trail.clues_behind(&trail.deductions[position]);
        let opening = take_below(&trail, position, &mut untold);
        let mut inferences: Vec<Inference> =
            opening.into_iter().map(|position| trail.told(position, &used)).collect();
        if let Some(reading) = reading_below(&trail, position) {
            let premises = trail.deductions[position].premises.iter().copied().collect();
            inferences.push(trail.told(reading, &premises));
            clues.extend(&trail.deductions[reading].clues);
            clues.sort_unstable();
        }
        let own = trail.statements_of(position);
        let shown = goals[goals.partition_point(|&(cause, _)| cause < own.start)..].iter();
        let shown = shown.take_while(|&&(cause, _)| cause < own.end).map(|(_, goal)| goal);
        let claims = last.conclusions.iter().chain(shown);
        let facts = claims.flat_map(|claim| claim.facts(trail.game));
        let facts = facts.filter(|fact| stated.insert(fact.clone())).collect();
        inferences.push(last);
        reasons.push(Reason { clues, facts, inferences });
    }
    Ok(reasons)
}

/// The deductions that are needed, in order. It adds their premises to the statements `used`.
fn needed(
    solver: &Solver,
    propagator: &Propagator,
    trail: &mut Trail,
    used: &mut BTreeSet<usize>,
) -> Result<Vec<usize>, Stopped> {
    let mut needed = Vec::new();
    for position in (0..trail.deductions.len()).rev() {
        let is_ending = trail.is_contradicted && needed.is_empty();
        if !is_ending && used.range(trail.statements_of(position)).next().is_none() {
            continue;
        }
        needed.push(position);
        if trail.deductions[position].ground == Ground::Trial {
            trail.deductions[position].premises =
                propagator.premises(solver, trail, position, used)?;
        }
        if reading_below(trail, position).is_none() {
            used.extend(&trail.deductions[position].premises);
        }
    }
    needed.reverse();
    Ok(needed)
}

/// Takes from `untold` the deductions that one rests on.
fn take_below(trail: &Trail, position: usize, untold: &mut BTreeSet<usize>) -> BTreeSet<usize> {
    let (mut taken, mut open) = (BTreeSet::new(), vec![position]);
    while let Some(next) = open.pop() {
        let below = trail.deductions[next].premises.iter().map(|&it| trail.statements[it].by);
        open.extend(below.filter(|&by| untold.remove(&by) && taken.insert(by)));
    }
    taken
}

fn reading_below(trail: &Trail, position: usize) -> Option<usize> {
    trail.reading_below(trail.deductions[position].ground, &trail.deductions[position].premises)
}
