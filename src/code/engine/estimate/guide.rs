//! A guess at how many ways there are to complete a state.
//!
//! It is the product of a [`Lookahead`] for each tally, corrected by a [`Copula`]. It only steers the
//! thinning, so it may be as wrong as it likes, with one exception: it gives up on a state only if
//! no code passes through it, and after a tally's last step it gives up on all that miss the target.

use super::beliefs::Beliefs;
use super::copula::Copula;
use super::lookahead::{HOPELESS, Lookahead};
use super::lowering::lower;
use super::system::{Move, System, Value};
use crate::code::Game;
use crate::code::engine::support::ledger::Lease;
use crate::code::engine::support::resources::{Resources, Stopped};

/// A system without the moves that are known to lead nowhere, and the guess after each step.
pub(super) struct Guide {
    pub system: System,
    stages: Vec<Stage>,
}

struct Stage {
    /// The tallies that the step adds to, and their lookaheads from here on.
    lookaheads: Vec<(usize, Lookahead)>,
    /// Those that no later step adds to.
    finished: Vec<usize>,
    copula: Copula,
    /// For each move, the part of its rating that is the same from every state.
    biases: Vec<f64>,
}

impl Guide {
    /// The guide for a game, or `None` if plainly no code fits.
    pub fn new(
        resources: &Resources,
        game: &Game,
        lease: &Lease<'_>,
    ) -> Result<Option<Self>, Stopped> {
        let mut system = lower(resources, game, lease)?;
        let Some(beliefs) = Beliefs::new(resources, &system, lease)? else { return Ok(None) };
        let lookaheads = beliefs.lookaheads(resources)?;
        // The copies of a peg are no sum of many small parts, so the two phases are kept apart.
        let (odds, mut copulas) = (beliefs.hedged_odds(), Vec::new());
        for phase in [0..system.preamble(), system.preamble()..system.steps.len()] {
            copulas.extend(Copula::within(resources, &system, &odds, phase, lease)?);
        }
        let mut is_added_later = vec![false; system.targets.len()];
        let mut stages = Vec::new();
        let steps = system.steps.iter_mut().zip(&beliefs.odds);
        for ((step, odds), (lookaheads, copula)) in
            steps.zip(lookaheads.into_iter().zip(copulas)).rev()
        {
            let mut odds = odds.iter();
            step.moves.retain(|_| odds.next() != Some(&0.0));
            let finished = (lookaheads.iter().map(|&(tally, _)| tally))
                .filter(|&tally| !std::mem::replace(&mut is_added_later[tally], true))
                .collect();
            let bias = |made: &Move| libm::log2(made.weight().into()) + copula.curvature(made);
            let biases = step.moves.iter().map(bias).collect();
            stages.push(Stage { lookaheads, finished, copula, biases });
        }
        stages.reverse();
        Ok(Some(Self { system, stages }))
    }

    /// A cursor before the first step.
    pub fn start(&self) -> Cursor<'_> {
        let tallies = self.system.targets.len();
        Cursor {
            guide: self,
            taken: 0,
            lookaheads: vec![None; tallies],
            staying: vec![0.0; tallies],
            slopes: vec![0.0; tallies],
        }
    }
}

/// Goes through the steps in order, and rates the moves of each.
pub(super) struct Cursor<'a> {
    guide: &'a Guide,
    taken: usize,
    /// The lookahead of each tally after the current step, unless it is not begun or was finished
    /// before.
    lookaheads: Vec<Option<&'a Lookahead>>,
    /// Scratch space, by tally.
    staying: Vec<f64>,
    slopes: Vec<f32>,
}

impl<'a> Cursor<'a> {
    fn stage(&self) -> &'a Stage {
        &self.guide.stages[self.taken - 1]
    }

    /// Goes on to the next step, and gives its moves.
    pub fn advance(&mut self) -> Option<&'a [Move]> {
        let step = self.guide.system.steps.get(self.taken)?;
        if self.taken > 0 {
            self.finished().iter().for_each(|&tally| self.lookaheads[tally] = None);
        }
        self.taken += 1;
        for (tally, lookahead) in &self.stage().lookaheads {
            self.lookaheads[*tally] = Some(lookahead);
        }
        self.slopes.fill(0.0);
        Some(&step.moves)
    }

    /// The tallies that end with the current step.
    pub fn finished(&self) -> &'a [usize] {
        &self.stage().finished
    }

    /// The numbers that [`rate`](Self::rate) computes one at a time, and those that it computes in
    /// bulk.
    pub fn effort(&self) -> (usize, usize) {
        let moves = &self.guide.system.steps[self.taken - 1].moves;
        let terms: usize = moves.iter().map(|made| 1 + made.terms.len()).sum();
        let members = self.stage().copula.members.len();
        (self.lookaheads.len() + terms + members, members * members)
    }

    /// Writes the rating of each move from a state: the logarithm to base 2 of the codes that
    /// it is guessed to lead to, up to a constant, plus `offset`. It is −∞ if there are none.
    #[inline(always)]
    pub fn rate(&mut self, values: &[Value], offset: f64, ratings: &mut [f32]) {
        let stage = self.stage();
        let mut base = offset + f64::from(stage.copula.log_factor(values, &mut self.slopes));
        for ((lookahead, &value), staying) in
            self.lookaheads.iter().zip(values).zip(&mut self.staying)
        {
            *staying = lookahead.map_or(0.0, |lookahead| lookahead.log_chance(value.into()));
            base += *staying;
        }
        let moves = &self.guide.system.steps[self.taken - 1].moves;
        for ((made, bias), rating) in moves.iter().zip(&stage.biases).zip(ratings) {
            let mut log = base + bias;
            for (tally, amount) in made.terms() {
                let value = i32::from(values[tally]) + i32::from(amount);
                let moved =
                    self.lookaheads[tally].map_or(0.0, |lookahead| lookahead.log_chance(value));
                log +=
                    moved - self.staying[tally] + f64::from(self.slopes[tally] * f32::from(amount));
            }
            *rating = if log > HOPELESS / 2.0 { log as f32 } else { f32::NEG_INFINITY };
        }
    }
}
