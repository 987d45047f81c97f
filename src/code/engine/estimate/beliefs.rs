//! Rough odds for every move, by belief propagation.
//!
//! Each tally sends every step that adds to it a *message*: for each amount, the chance that the
//! other steps then reach the target, were they independent. A step's *belief* in a move is its
//! weight times all its messages. A tally works out its messages from the beliefs without its own
//! (the *cavity*), by one pass forward and one back. See Mézard and Montanari, *Information,
//! Physics, and Computation*, chapter 14.
//!
//! Every tally here touches nearly every step, so plain propagation hears the same evidence many
//! times over. Where the codes lie in a few clusters, it grows sure of one, and the sampler would
//! never visit the others. Two things keep it modest:
//!
//! - A belief takes only the square root of each message, while a cavity leaves out the whole. This
//!   is *fractional* propagation, with a power of ½. The beliefs still
//!   meet every target on average, but are spread more evenly.
//! - The guide is built from beliefs that are [hedged](Beliefs::hedged_odds).
//!
//! A belief is 0 only if no code takes the move: every other number here is kept above a floor.
//! Nothing else about the beliefs bears on an estimate's mean, only on its spread.

use super::lookahead::{Lookahead, Normal, Window};
use super::system::{System, Target};
use crate::code::engine::support::ledger::Lease;
use crate::code::engine::support::resources::{Resources, Stopped};

/// A tally that can hold more values than this is taken to be normal.
const TABLE_VALUES: usize = 256;
/// Passes go on until no belief changes by this much, or the passes or the work run out.
const SETTLED: f64 = 1e-3;
const PASSES: std::ops::RangeInclusive<usize> = 8..=60;
const WORK: f64 = 3e8;
/// The work for each number that a pass computes.
const ENTRY_WORK: f64 = 3.0;
/// The least share that a possible move has of a message, of a belief and of a list of chances.
const LEAST_MESSAGE: f64 = 1e-6;
const LEAST_BELIEF: f64 = 1e-30;
const LEAST_CHANCE: f64 = 1e-250;
/// Hedged beliefs expect a code to take this many moves by sheer chance, but no larger share of all.
const SURPRISES: f64 = 1.5;
const MOST_HEDGE: f64 = 0.05;
/// The most that a normal tally's tilt is asked to change in one pass.
const TILT_STEP: f64 = 2.0;

/// A move that adds to a tally, or all of a step's moves that do not.
struct Part {
    /// The move's index in its step, or [`REST`].
    index: u32,
    amount: i32,
    /// The tally's factor in the belief: the square root of its message.
    factor: f64,
}

const REST: u32 = u32::MAX;

/// An edge of the factor graph: a step that adds to a tally.
struct FactorEdge {
    step: usize,
    /// By index, so the rest come last.
    parts: Vec<Part>,
    /// The values that the tally can hold afterwards.
    window: Window,
}

struct Tally {
    target: Target,
    edges: Vec<FactorEdge>,
    /// Set if the tally is taken to be normal.
    tilt: Option<f64>,
}

pub(super) struct Beliefs {
    /// For each step, the odds of its moves. They add up to 1.
    pub odds: Vec<Vec<f64>>,
    tallies: Vec<Tally>,
}

impl Beliefs {
    /// The beliefs, or `None` if they show that the system has no solution.
    pub fn new(
        resources: &Resources,
        system: &System,
        lease: &Lease<'_>,
    ) -> Result<Option<Self>, Stopped> {
        let Some(mut beliefs) = Self::uninformed(system) else { return Ok(None) };
        lease.grow(beliefs.tallies.iter().map(Tally::lookahead_bytes).sum())?;
        let works: Vec<f64> = beliefs.tallies.iter().map(|tally| tally.work(system)).collect();
        let passes = (WORK / works.iter().sum::<f64>()) as usize;
        for _ in 0..passes.clamp(*PASSES.start(), *PASSES.end()) {
            let before = beliefs.odds.concat();
            for (tally, &work) in beliefs.tallies.iter_mut().zip(&works) {
                resources.spend(work, None)?;
                if tally.update(&mut beliefs.odds).is_none() {
                    return Ok(None);
                }
            }
            let is_steady = |(&now, was): (&f64, f64)| {
                (now - was).abs() < SETTLED && (now == 0.0) == (was == 0.0)
            };
            if beliefs.odds.iter().flatten().zip(before).all(is_steady) {
                break;
            }
        }
        Ok(Some(beliefs))
    }

    fn uninformed(system: &System) -> Option<Self> {
        let isolated = |&target| Tally { target, edges: Vec::new(), tilt: None };
        let mut tallies: Vec<_> = system.targets.iter().map(isolated).collect();
        let mut odds = Vec::new();
        for (at, step) in system.steps.iter().enumerate() {
            let mut weights: Vec<f64> = step.moves.iter().map(|it| it.weight().into()).collect();
            normalise(&mut weights, LEAST_BELIEF)?;
            odds.push(weights);
            for (index, made) in (0..).zip(&step.moves) {
                for (tally, amount) in made.terms() {
                    let edges = &mut tallies[tally].edges;
                    if edges.last().is_none_or(|edge| edge.step != at) {
                        let window = Window { first: 0, last: 0 };
                        edges.push(FactorEdge { step: at, parts: Vec::with_capacity(2), window });
                    }
                    let part = Part { index, amount: amount.into(), factor: 1.0 };
                    edges.last_mut()?.parts.push(part);
                }
            }
        }
        for tally in &mut tallies {
            for edge in &mut tally.edges {
                if edge.parts.len() < odds[edge.step].len() {
                    edge.parts.push(Part { index: REST, amount: 0, factor: 1.0 });
                }
            }
            tally.set_windows()?;
        }
        Some(Self { odds, tallies })
    }

    /// The share of a hedged belief that is spread evenly. It falls with the length of the code, or
    /// it would pull a long tally far off its target.
    fn hedge(&self) -> f64 {
        MOST_HEDGE.min(SURPRISES / self.odds.len() as f64)
    }

    /// The odds, with a small share spread evenly over the moves that are possible.
    pub fn hedged_odds(&self) -> Vec<Vec<f64>> {
        self.odds.iter().map(|odds| mixed(odds, &even(odds), self.hedge())).collect()
    }

    /// For each step, the tallies that it adds to, each with its lookahead after that step.
    pub fn lookaheads(
        &self,
        resources: &Resources,
    ) -> Result<Vec<Vec<(usize, Lookahead)>>, Stopped> {
        let mut lookaheads: Vec<Vec<_>> = self.odds.iter().map(|_| Vec::new()).collect();
        for (index, tally) in self.tallies.iter().enumerate() {
            resources.report(None)?;
            for (edge, lookahead) in
                tally.edges.iter().zip(tally.lookaheads(&self.odds, self.hedge()))
            {
                lookaheads[edge.step].push((index, lookahead));
            }
        }
        Ok(lookaheads)
    }
}

impl Tally {
    /// Finds the values that can be reached from both ends. Gives `None` if there are none.
    fn set_windows(&mut self) -> Option<()> {
        let span = |edge: &FactorEdge| {
            let amounts = edge.parts.iter().map(|part| part.amount);
            amounts.fold((i32::MAX, i32::MIN), |span, it| (span.0.min(it), span.1.max(it)))
        };
        let spans = self.edges.iter().map(span);
        let all = spans.fold((0, 0), |sum, span| (sum.0 + span.0, sum.1 + span.1));
        let (mut least, mut most) = (0, 0);
        for edge in &mut self.edges {
            let added = span(edge);
            (least, most) = (least + added.0, most + added.1);
            edge.window = Window {
                first: least.max(self.target.least - (all.1 - most)),
                last: most.min(self.target.most - (all.0 - least)),
            };
        }
        let sizes = || self.edges.iter().map(|edge| edge.window.len());
        let is_wide = sizes().any(|size| size > TABLE_VALUES);
        // A normal curve has no gap at zero.
        self.tilt = (is_wide && !self.target.excludes_zero).then_some(0.0);
        let is_possible =
            sizes().all(|size| size > 0) && (!self.edges.is_empty() || self.target.contains(0));
        is_possible.then_some(())
    }

    fn table_len(&self, edge: &FactorEdge) -> usize {
        if self.tilt.is_some() { 0 } else { edge.window.len() }
    }

    fn lookahead_bytes(&self) -> usize {
        self.edges.iter().map(|edge| 96 + size_of::<f32>() * self.table_len(edge)).sum()
    }

    /// The work of one update.
    fn work(&self, system: &System) -> f64 {
        let entries = |edge: &FactorEdge| {
            edge.parts.len() * (3 * self.table_len(edge) + 32) + system.steps[edge.step].moves.len()
        };
        ENTRY_WORK * self.edges.iter().map(entries).sum::<usize>() as f64
    }

    /// Sends new messages. Gives `None` if they leave a step without a move.
    fn update(&mut self, odds: &mut [Vec<f64>]) -> Option<()> {
        let mut messages = match self.tilt {
            None => self.tabulated_messages(odds),
            Some(tilt) => self.normal_messages(odds, tilt),
        };
        if self.target.is_tie {
            // A tie only says what is impossible.
            messages.iter_mut().flatten().for_each(|message| *message = f64::from(*message > 0.0));
        }
        for (edge, mut messages) in self.edges.iter_mut().zip(messages) {
            normalise(&mut messages, LEAST_MESSAGE)?;
            if self.tilt.is_some() {
                // A normal tally asks for a factor, not a message. Halfway there, nothing swings.
                messages.iter_mut().zip(&edge.parts).for_each(|(new, old)| *new *= old.factor);
            }
            edge.receive(messages, &mut odds[edge.step])?;
        }
        Some(())
    }

    /// For each edge, the chance to reach the target from each value of its window.
    fn chances_onward(&self, cavities: &[Vec<f64>]) -> Vec<Vec<f64>> {
        let Some(Window { first, last }) = self.edges.last().map(|edge| edge.window) else {
            return Vec::new();
        };
        let at_end = (first..=last).map(|value| f64::from(u8::from(self.target.contains(value))));
        let mut lookaheads = vec![Vec::new(); self.edges.len()];
        lookaheads[self.edges.len() - 1] = at_end.collect();
        for index in (1..self.edges.len()).rev() {
            let (edge, before) = (&self.edges[index], self.edges[index - 1].window);
            let mut lookahead = vec![0.0; before.len()];
            for (part, chance) in edge.parts.iter().zip(&cavities[index]) {
                let (from, to) = overlap(before, part.amount, edge.window);
                let pairs = lookahead.iter_mut().skip(from).zip(lookaheads[index].iter().skip(to));
                pairs.for_each(|(sum, onward)| *sum += chance * onward);
            }
            normalise(&mut lookahead, LEAST_CHANCE);
            lookaheads[index - 1] = lookahead;
        }
        lookaheads
    }

    fn tabulated_messages(&self, odds: &[Vec<f64>]) -> Vec<Vec<f64>> {
        let cavity =
            |edge: &FactorEdge| edge.shares_over(&odds[edge.step], |factor| factor * factor);
        let cavities: Vec<_> = self.edges.iter().map(cavity).collect();
        let onward = self.chances_onward(&cavities);
        let (mut before, mut reached) = (Window { first: 0, last: 0 }, vec![1.0]);
        let mut messages = Vec::new();
        for ((edge, cavity), onward) in self.edges.iter().zip(cavities).zip(onward) {
            let mut next = vec![0.0; onward.len()];
            let message = |(part, chance): (&Part, f64)| {
                let (from, to) = overlap(before, part.amount, edge.window);
                let after = next.iter_mut().zip(&onward).skip(to);
                let mut message = 0.0;
                for (&reached, (next, &onward)) in reached.iter().skip(from).zip(after) {
                    *next += reached * chance;
                    // The product of two floors would round to 0.
                    if reached > 0.0 && onward > 0.0 {
                        message += (reached * onward).max(LEAST_CHANCE);
                    }
                }
                message
            };
            messages.push(edge.parts.iter().zip(cavity).map(message).collect());
            normalise(&mut next, LEAST_CHANCE);
            (before, reached) = (edge.window, next);
        }
        messages
    }

    /// Also takes half a Newton step toward the tilt at which the beliefs meet the target.
    fn normal_messages(&mut self, odds: &[Vec<f64>], tilt: f64) -> Vec<Vec<f64>> {
        let moments: Vec<_> = self.edges.iter().map(|it| it.moments(&odds[it.step])).collect();
        let (mean, variance) =
            moments.iter().fold((0.0, 1e-9), |sum, own| (sum.0 + own.0, sum.1 + own.1));
        let Target { least, most, .. } = self.target;
        let aim = (mean - tilt * variance).clamp(least.into(), most.into());
        let change = ((aim - mean) / variance).clamp(-TILT_STEP, TILT_STEP);
        self.tilt = Some(tilt + change / 2.0);
        let messages = |(edge, own): (&FactorEdge, (f64, f64))| {
            let mean = aim - change * variance - own.0;
            let others = Normal { mean, variance: variance - own.1, tilt, target: self.target };
            let logs = edge.parts.iter().map(|part| others.log_chance(part.amount));
            let highest = logs.clone().fold(f64::MIN, f64::max);
            logs.map(|log| libm::exp(log - highest).max(LEAST_MESSAGE)).collect()
        };
        self.edges.iter().zip(moments).map(messages).collect()
    }

    fn lookaheads(&self, odds: &[Vec<f64>], hedge: f64) -> Vec<Lookahead> {
        let Some(tilt) = self.tilt else {
            // The lookaheads are multiplied together, so each leaves out just its own factor.
            let others = |edge: &FactorEdge| {
                let odds = &odds[edge.step];
                mixed(&edge.shares_over(odds, |factor| factor), &edge.shares(&even(odds)), hedge)
            };
            let chances = self.chances_onward(&self.edges.iter().map(others).collect::<Vec<_>>());
            let table = |(edge, lookahead): (&FactorEdge, Vec<f64>)| {
                Lookahead::table(edge.window, &lookahead)
            };
            return self.edges.iter().zip(chances).map(table).collect();
        };
        let mut later = Normal { mean: 0.0, variance: 0.0, tilt, target: self.target };
        let mut lookaheads = Vec::new();
        for edge in self.edges.iter().rev() {
            lookaheads.push(Lookahead::Normal(edge.window, Box::new(later)));
            let (mean, variance) = edge.moments(&odds[edge.step]);
            later.mean += mean;
            later.variance += variance;
        }
        lookaheads.reverse();
        lookaheads
    }
}

impl FactorEdge {
    /// The part to which each move belongs, in the order of the moves.
    fn part_of_each_move(&self) -> impl Iterator<Item = usize> {
        let mut next = 0;
        (0..).map(move |index| {
            let is_own = self.parts.get(next).is_some_and(|part| part.index == index);
            next += usize::from(is_own);
            if is_own { next - 1 } else { self.parts.len() - 1 }
        })
    }

    /// The belief in each part.
    fn shares(&self, odds: &[f64]) -> Vec<f64> {
        let mut shares = vec![0.0; self.parts.len()];
        odds.iter().zip(self.part_of_each_move()).for_each(|(odds, part)| shares[part] += odds);
        shares
    }

    /// The belief in each part, once it is divided by some function of the tally's own factor.
    fn shares_over(&self, odds: &[f64], divisor: impl Fn(f64) -> f64) -> Vec<f64> {
        let mut shares = self.shares(odds);
        shares.iter_mut().zip(&self.parts).for_each(|(share, part)| *share /= divisor(part.factor));
        normalise(&mut shares, LEAST_BELIEF);
        shares
    }

    /// The mean and the variance of the amount.
    fn moments(&self, odds: &[f64]) -> (f64, f64) {
        let shares = self.shares(odds);
        let parts = || self.parts.iter().map(|part| f64::from(part.amount)).zip(&shares);
        let mean: f64 = parts().map(|(amount, share)| amount * share).sum();
        (mean, parts().map(|(amount, share)| (amount - mean) * (amount - mean) * share).sum())
    }

    /// Puts the square roots of new messages into the beliefs, in place of the old factors.
    fn receive(&mut self, messages: Vec<f64>, odds: &mut [f64]) -> Option<()> {
        let mut changes = messages;
        for (part, change) in self.parts.iter_mut().zip(&mut changes) {
            *change = change.sqrt() / part.factor;
            if *change > 0.0 {
                part.factor *= *change;
            }
        }
        odds.iter_mut()
            .zip(self.part_of_each_move())
            .for_each(|(odds, part)| *odds *= changes[part]);
        normalise(odds, LEAST_BELIEF)
    }
}

/// Equal odds for the moves that are possible.
fn even(odds: &[f64]) -> Vec<f64> {
    let possible = odds.iter().filter(|&&odds| odds > 0.0).count() as f64;
    odds.iter().map(|&odds| f64::from(odds > 0.0) / possible).collect()
}

/// The odds `own`, with a `share` of them given over to `other`.
fn mixed(own: &[f64], other: &[f64], share: f64) -> Vec<f64> {
    own.iter().zip(other).map(|(own, other)| own + share * (other - own)).collect()
}

/// How many values to skip in each window, so that the rest pair up across a step of `amount`.
fn overlap(before: Window, amount: i32, after: Window) -> (usize, usize) {
    let lead = before.first + amount - after.first;
    ((-lead).max(0) as usize, lead.max(0) as usize)
}

/// Scales numbers to add up to 1, and lifts those above 0 to `floor`. Gives `None` if all are 0.
fn normalise(numbers: &mut [f64], floor: f64) -> Option<()> {
    let total: f64 = numbers.iter().sum();
    for number in numbers.iter_mut().filter(|number| **number > 0.0) {
        *number = (*number / total).max(floor);
    }
    (total > 0.0).then_some(())
}
