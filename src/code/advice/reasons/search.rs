//! Finding a short way to the goals.
//!
//! One goal is reached at a time, by the cheapest argument from what has been told so far, and
//! whatever that argument does not use is forgotten. Only the choice of suppositions looks no
//! further than one step. At first those with the fewest clues are taken. If any were needed, the
//! search is run again a few times with that choice disturbed at random, and the shortest result is kept.

use super::grid::Grid;
use super::propagator::Propagator;
use super::refute::{self, Preference};
use super::rule::{Ground, Rule};
use super::steps::steps;
use super::trail::{Deduction, Trail};
use super::{Claim, Inference, Reason};
use crate::code::{Game, Solver, Stopped};
use crate::random::Random;

/// The work, in rough nanoseconds, for the first search, and for all of the later ones.
const FIRST_BUDGET: f64 = 5e9;
const RETRY_BUDGET: f64 = 3e8;

pub(super) struct Search<'a> {
    pub game: &'a Game,
    /// The clues that may be used.
    pub clues: Vec<usize>,
    pub rules: Vec<Rule>,
    /// The claims that are to be shown, and their grid. With no grid, a contradiction is.
    pub goals: Vec<Claim>,
    pub solved: Option<Grid>,
}

impl Search<'_> {
    /// The shortest steps from a first search and so many `retries`.
    pub fn shortest(&self, solver: &Solver, retries: u64) -> Result<Vec<Reason>, Stopped> {
        let goals = self.goals.iter().copied().collect();
        let (start, mut propagator) = (Trail::new(self.game, &goals), Propagator::new(self.game));
        let mut trail = start.clone();
        let plain = Preference { is_narrow: true, noise: None };
        let finished =
            solver.attempt(FIRST_BUDGET, |s| self.run(s, &mut trail, &mut propagator, plain))?;
        // Out of budget, the rest is one step.
        if finished.is_none() {
            trail.add(Deduction::new(Ground::Trial, self.clues.clone(), Vec::new()), &self.goals);
        }
        let has = |ground| trail.deductions.iter().any(|deduction| deduction.ground == ground);
        let retries = if has(Ground::Refutation) && !has(Ground::Trial) { retries } else { 0 };
        let mut best = steps(solver, &propagator, trail, &self.goals)?;
        solver.attempt(RETRY_BUDGET, |solver| {
            for seed in 0..retries {
                let mut trail = start.clone();
                let noise = (seed > 0).then(|| Random::new(seed));
                let preference = Preference { is_narrow: seed % 4 == 3, noise };
                self.run(solver, &mut trail, &mut propagator, preference)?;
                let found = steps(solver, &propagator, trail, &self.goals)?;
                if effort(&found) < effort(&best) {
                    best = found;
                }
            }
            Ok(())
        })?;
        Ok(best)
    }

    /// Extends the trail to the end. It stays sound if the work is stopped.
    fn run(
        &self,
        solver: &Solver,
        trail: &mut Trail,
        propagator: &mut Propagator,
        mut preference: Preference,
    ) -> Result<(), Stopped> {
        while !trail.is_contradicted && (self.solved.is_none() || trail.goals_left > 0) {
            let mut longer = trail.clone();
            while !longer.is_contradicted && longer.goals_left == trail.goals_left {
                if !longer.advance(solver, &self.rules)?
                    && !refute::advance(solver, &self.rules, &mut longer, &mut preference)?
                {
                    propagator.add_trial(solver, &mut longer, &self.clues, self.solved.as_ref())?;
                }
            }
            trail.adopt(&longer);
        }
        Ok(())
    }
}

/// What it takes to read the steps. They count for more if one needs several clues at once.
fn effort(reasons: &[Reason]) -> f64 {
    let reading: f64 = reasons.iter().flat_map(Reason::inferences).map(Inference::effort).sum();
    let widest = reasons.iter().map(|reason| reason.clues.len()).max().unwrap_or(0);
    reading * (1.0 + 0.25 * widest.min(3) as f64)
}
