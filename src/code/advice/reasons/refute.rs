//! Arguments by contradiction, for when no rule tells anything new.
//!
//! Each open claim is supposed in turn, and the rules are followed from there. Of the suppositions
//! that fail, the one is taken that is short for what it gains.

use std::collections::BTreeSet;

use super::grid::placings;
use super::rule::{Ground, Rule, has_copies};
use super::trail::{Deduction, Trail};
use super::{Claim, Inference};
use crate::code::{Solver, Stopped};
use crate::random::Random;

/// A longer chain is harder to follow than it is to take a trial on trust.
const LONGEST_CHAIN: usize = 8;
/// The cost of having one more clue in mind, where a sentence costs 1.
const CLUE_COST: f64 = 0.5;
/// Noise multiplies a rating by up to this.
const MOST_NOISE: f64 = 3.0;
/// The work, in rough nanoseconds, for one search.
const BUDGET: f64 = 2e8;
/// The rough nanoseconds to copy one statement of a trail.
const COPY_WORK: f64 = 200.0;

/// How a supposition is chosen.
pub(super) struct Preference {
    /// Whether fewer clues always win, however long their chain.
    pub is_narrow: bool,
    pub noise: Option<Random>,
}

/// Adds an argument by contradiction to the trail, and says whether one was found.
pub(super) fn advance(
    solver: &Solver,
    rules: &[Rule],
    trail: &mut Trail,
    preference: &mut Preference,
) -> Result<bool, Stopped> {
    if rules.is_empty() {
        return Ok(false);
    }
    let game = trail.game;
    let pegs = game.bag().pegs().filter(|_| has_copies(game));
    let present = pegs.map(|peg| Claim::AtLeast { peg, copies: 1 });
    let open = present.chain(placings(game)).filter(|&claim| trail.is_open(claim));
    let mut best: Option<((usize, f64), Deduction, Claim)> = None;
    solver.attempt(BUDGET, |solver| {
        for supposed in open.flat_map(|claim| [claim, claim.opposite()]) {
            solver.resources().spend(trail.statements.len() as f64 * COPY_WORK, None)?;
            if !trail.supposing(supposed).saturated(solver, rules)?.is_contradicted {
                continue;
            }
            let mut ending = trail.supposing(supposed);
            while !ending.is_contradicted && ending.advance(solver, rules)? {}
            let Some(deduction) = refutation(trail, &ending) else { continue };
            let conclusion = supposed.opposite();
            let clues = trail.clues_behind(&deduction).len();
            let links: f64 = deduction.chain.iter().map(Inference::effort).sum();
            let cost = (links + CLUE_COST * clues as f64) / gain(solver, rules, trail, conclusion)?;
            let draw = preference.noise.as_mut().map_or(0.0, Random::fraction);
            let width = if preference.is_narrow { clues.max(1) } else { 0 };
            let rating = (width, cost * libm::pow(MOST_NOISE, draw));
            if best.as_ref().is_none_or(|&(best, ..)| rating < best) {
                best = Some((rating, deduction, conclusion));
            }
        }
        Ok(())
    })?;
    Ok(best.map(|(_, deduction, conclusion)| trail.add(deduction, &[conclusion])).is_some())
}

/// A measure of how much follows from a claim by the rules alone.
fn gain(solver: &Solver, rules: &[Rule], trail: &Trail, claim: Claim) -> Result<f64, Stopped> {
    let known = trail.supposing(claim).saturated(solver, rules)?.known();
    // A peg that is in the code crosses nothing off by itself, but is often the key to the rest.
    let promise = if matches!(claim, Claim::AtLeast { .. }) { trail.game.length() } else { 0 };
    Ok(libm::sqrt((known - trail.known() + promise) as f64))
}

/// The way from `start` to the contradiction with which `ending` ends, if it does and that is short.
fn refutation(start: &Trail, ending: &Trail) -> Option<Deduction> {
    let links = ending.support(start.deductions.len() + 1);
    if !ending.is_contradicted || links.len() > LONGEST_CHAIN {
        return None;
    }
    let used = links.iter().flat_map(|&link| ending.deductions[link].premises.clone()).collect();
    let chain: Vec<_> = links.iter().map(|&link| ending.told(link, &used)).collect();
    let clues: BTreeSet<usize> = chain.iter().flat_map(|link| link.clues.clone()).collect();
    let premises = used.range(..start.statements.len()).copied().collect();
    Some(Deduction { chain, ..Deduction::new(Ground::Refutation, Vec::from_iter(clues), premises) })
}
