//! One run of a program: from its start, or from both its ends until they meet.
//!
//! The value of a state is the weight of all paths to it from the end at which its sweep began. Any
//! layer therefore gives the count, as the inner product of its two sides. Working from both ends
//! halves the length of the numbers, and spares the many states from which no path leads on.
//!
//! For marginals, each sweep then goes on through the layers that the other has left. The paths that
//! take a transition are its weight times the values before and after it.

use num_bigint::{BigInt, BigUint};

use super::layer::Layer;
use super::merge::{Opposite, Sweep};
use super::page::Pool;
use super::program::Program;
use super::rows::Format;
use super::schedule::Schedule;
use super::transition::{State, Step, Transition, growth};
use crate::code::engine::support::cost::tables::ENDING;
use crate::code::engine::support::layers::Key;
use crate::code::engine::support::ledger::Lease;
use crate::code::engine::support::resources::{Resources, Stopped};

/// What one state takes in a list from which a layer is made.
pub(super) const LISTED_STATE_BYTES: usize = 160;

pub(super) struct Pass<'a> {
    pub schedule: &'a Schedule,
    pub program: &'a Program<'a>,
    /// The number of labels, which is 0 unless marginals are wanted.
    pub labels: usize,
}

/// One of the two sweeps.
struct Side<'a> {
    last: Layer<'a>,
    /// The layers before it, if marginals need them.
    earlier: Option<Vec<Layer<'a>>>,
    is_backward: bool,
}

impl Pass<'_> {
    /// The paths that take each label, and then all paths.
    pub fn run(&self, pool: &Pool<'_>) -> Result<Vec<BigInt>, Stopped> {
        let (steps, shape) = (&self.program.steps, &self.schedule.shape);
        let Pool { resources, ledger, .. } = pool;
        let keeps_layers = self.labels > 0;
        let keeps_zeros = keeps_layers && steps.iter().flatten().any(|each| each.weight < 0);
        let sweep = Sweep { pool, shape, keeps_zeros };
        let format =
            Format::new(shape.size, steps.iter().map(|step| growth(step)).max().unwrap_or(1));
        let side = |values, is_backward| -> Result<Side<'_>, Stopped> {
            let (last, earlier) = (Layer::of(pool, format, values)?, keeps_layers.then(Vec::new));
            Ok(Side { last, earlier, is_backward })
        };
        let one = |key: Key| (State { key, entry: 0 }, BigUint::from(1u32));
        let mut forward = side(vec![one(0)], false)?;
        let mut backward = {
            if self.schedule.meets {
                pool.shed();
            }
            let lease = ledger.lease();
            let ends = self.program.ending.ends(resources, &lease)?;
            ends.map(|keys| side(keys.into_iter().map(one).collect(), true)).transpose()?
        };

        let (mut left, mut done) = (0..steps.len(), 0.0);
        let stride = if self.labels > 0 { 0.5 } else { 1.0 } / steps.len() as f64;
        let mut tick = || (done, done += stride).0;
        while !left.is_empty() {
            let (side, step) = match &mut backward {
                Some(side) if side.last.bytes() < forward.last.bytes() => (side, left.next_back()),
                _ => (&mut forward, left.next()),
            };
            side.advance(&sweep, &steps[step.unwrap_or_default()], None, tick())?;
        }

        let mut sums = vec![BigInt::ZERO; self.labels + 1];
        let (marginals, total) = sums.split_at_mut(self.labels);
        let mut backward = match backward {
            Some(backward) => {
                total[0] = sweep.inner_product(&forward.last, &backward.last)?;
                backward
            }
            None => {
                side(self.weigh(resources, &forward.last, &mut total[0], &ledger.lease())?, true)?
            }
        };
        if self.labels > 0 {
            let sweep = Sweep { keeps_zeros: false, ..sweep };
            let (before, after) = steps.split_at(left.start);
            let [first, second] =
                [&mut forward, &mut backward].map(|side| side.earlier.take().unwrap_or_default());
            backward.cross(&sweep, before.iter().rev(), first, marginals, &mut tick)?;
            forward.cross(&sweep, after.iter(), second, marginals, &mut tick)?;
        }
        Ok(sums)
    }

    /// Adds up the last layer into `total`. Gives the weights of its states, if there are labels.
    fn weigh(
        &self,
        resources: &Resources,
        last: &Layer<'_>,
        total: &mut BigInt,
        lease: &Lease<'_>,
    ) -> Result<Vec<(State, BigUint)>, Stopped> {
        let (mut weights, untouched) = (Vec::new(), self.program.ending.untouched(resources)?);
        let entries = self.program.ending.final_entries();
        let states = last
            .rows()
            .flat_map(|(key, row)| entries.clone().map(move |entry| (State { key, entry }, row)));
        for (state, row) in states {
            let value = last.format.read(row, state.entry);
            if value.is_none() && self.labels == 0 {
                continue;
            }
            resources.spend(ENDING, None)?;
            let weight = self.program.ending.weight(state, &untouched, resources)?;
            *total += value.unwrap_or_default() * BigInt::from(weight.clone());
            if self.labels > 0 && weight != BigUint::ZERO {
                lease.grow(LISTED_STATE_BYTES + weight.bits() as usize / 8)?;
                weights.push((state, weight));
            }
        }
        Ok(weights)
    }
}

impl<'a> Side<'a> {
    fn advance(
        &mut self,
        sweep: &Sweep<'a>,
        step: &Step,
        opposite: Option<Opposite<'a, '_>>,
        progress: f64,
    ) -> Result<(), Stopped> {
        let reversed: Option<Step> =
            self.is_backward.then(|| step.iter().map(Transition::reversed).collect());
        let layer = Layer { pages: std::mem::take(&mut self.last.pages), ..self.last };
        self.earlier.iter_mut().for_each(|earlier| earlier.push(layer.clone()));
        self.last = sweep.advance(layer, reversed.as_ref().unwrap_or(step), opposite, progress)?;
        Ok(())
    }

    /// Goes on through the steps that left the `other` side's layers, and adds up their marginals.
    fn cross<'s>(
        mut self,
        sweep: &Sweep<'a>,
        steps: impl Iterator<Item = &'s Step>,
        other: Vec<Layer<'a>>,
        marginals: &mut [BigInt],
        progress: &mut dyn FnMut() -> f64,
    ) -> Result<(), Stopped> {
        for (step, layer) in steps.zip(other.into_iter().rev()) {
            self.advance(sweep, step, Some(Opposite { layer: &layer, marginals }), progress())?;
        }
        Ok(())
    }
}
