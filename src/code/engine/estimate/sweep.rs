//! One run: a sweep over the steps that keeps only so many states.
//!
//! A state is the value of every tally, and its weight is the number of ways to reach it. At each
//! step, every move from every state is a candidate. The candidates are thinned, and those that
//! lead to the same state are merged.

use super::guide::{Cursor, Guide};
use super::paths::{Edge, Paths};
use super::priority::{prioritise, temper};
use super::system::{Move, Value};
use super::wide_float::WideFloat;
use crate::code::engine::support::resources::{Resources, Stopped};
use crate::code::engine::support::thinning::thin;
use crate::random::Random;

/// The work for a state, for each number that rating it computes singly, and for each in bulk.
const STATE_WORK: f64 = 50.0;
const SINGLE_WORK: f64 = 3.0;
const BULK_WORK: f64 = 0.15;

/// What one run found.
pub(super) struct Run {
    /// Its mean, over all seeds, is the count.
    pub total: WideFloat,
    pub paths: Paths,
    pub work: f64,
}

/// The states between two steps.
#[derive(Default)]
struct Layer {
    /// The values of all tallies, state by state.
    values: Vec<Value>,
    weights: Vec<WideFloat>,
    /// A linear hash of the values that still matter. States are merged on this alone: two in a
    /// layer of a million collide once in ten million layers, which is no error beside sampling's.
    keys: Vec<u64>,
}

/// The memory of a run, for each state of its width.
pub(super) fn bytes_per_state(guide: &Guide) -> usize {
    let steps = &guide.system.steps;
    let moves = steps.iter().map(|step| step.moves.len()).max().unwrap_or(0);
    let state = size_of::<Value>() * guide.system.targets.len() + size_of::<(WideFloat, u64)>();
    // The rest is for the index, the picks and the weights of the edges.
    steps.len() * size_of::<Edge>() + 2 * moves * size_of::<f32>() + 2 * state + 64
}

/// Sweeps with at most `width` states, which must be 2 or more.
pub(super) fn run(
    resources: &Resources,
    guide: &Guide,
    width: usize,
    random: &mut Random,
) -> Result<Run, Stopped> {
    let tallies = guide.system.targets.len();
    let mut sweep = Sweep {
        tallies,
        multipliers: (0..tallies).map(|_| random.next_u64()).collect(),
        layer: Layer { values: vec![0; tallies], weights: vec![WideFloat::ONE], keys: vec![0] },
        ..Sweep::default()
    };
    let (mut cursor, mut paths, mut work) = (guide.start(), Paths::default(), 0.0);
    while let Some(moves) = cursor.advance() {
        let (singly, in_bulk) = cursor.effort();
        let each = STATE_WORK + SINGLE_WORK * singly as f64 + BULK_WORK * in_bulk as f64;
        let step_work = each * sweep.layer.weights.len() as f64;
        resources.spend(step_work, None)?;
        work += step_work;
        let is_thinned = pick(&mut sweep, &mut cursor, moves.len(), width, random);
        sweep.forget(cursor.finished());
        paths.steps.push((sweep.merge(moves), is_thinned));
    }
    // Every tally is now forgotten, so at most one state is left.
    let total = sweep.layer.weights.first().copied().unwrap_or(WideFloat::ZERO);
    paths.trace_flow();
    Ok(Run { total, paths, work })
}

#[derive(Default)]
struct Sweep {
    tallies: usize,
    /// What a unit of each tally adds to a key.
    multipliers: Vec<u64>,
    layer: Layer,
    /// The candidates that were kept, each with the factor for its weight.
    picks: Vec<(usize, f64)>,
    /// Space that is used again at every step.
    spare: Layer,
    ratings: Vec<f32>,
    tempered: Vec<f32>,
    index: Vec<u32>,
    edge_weights: Vec<WideFloat>,
}

simd! {
    /// Rates every candidate and thins them. Says whether that left anything to chance.
    fn pick(
        sweep: &mut Sweep,
        cursor: &mut Cursor<'_>,
        moves: usize,
        width: usize,
        random: &mut Random,
    ) -> bool {
        let Sweep { tallies, layer, picks, ratings, tempered, .. } = sweep;
        refill(ratings, layer.weights.len() * moves, 0.0);
        make_room(tempered, ratings.len());
        // Ratings near 0 keep the most precision.
        let usual = layer.weights.first().map_or(0.0, |weight| weight.rough_log2());
        for (state, weight) in layer.weights.iter().enumerate() {
            let values = &layer.values[state * *tallies..][..*tallies];
            let (weight, own) = (weight.rough_log2() - usual, &mut ratings[state * moves..][..moves]);
            cursor.rate(values, weight, own);
            tempered.extend(own.iter().map(|&rating| temper(rating, weight as f32)));
        }
        make_room(picks, width.min(ratings.len()));
        let candidates = ratings.iter().filter(|rating| rating.is_finite()).count();
        if candidates <= width {
            picks.extend((0..ratings.len()).filter(|&at| ratings[at].is_finite()).map(|at| (at, 1.0)));
        } else {
            prioritise(ratings, tempered, candidates);
            thin(ratings, width, random, |candidate, factor| picks.push((candidate, factor)));
        }
        candidates > width
    }
}

impl Sweep {
    /// Takes tallies out of the keys, so that states that differ only in them merge.
    fn forget(&mut self, finished: &[usize]) {
        for &tally in finished {
            let multiplier = std::mem::take(&mut self.multipliers[tally]);
            let values = self.layer.values.iter().skip(tally).step_by(self.tallies);
            for (key, &value) in self.layer.keys.iter_mut().zip(values) {
                *key = key.wrapping_sub(multiplier.wrapping_mul(value as u64));
            }
        }
    }

    /// Makes the next layer from the picks, and gives the edges into it.
    fn merge(&mut self, moves: &[Move]) -> Vec<Edge> {
        const VACANT: u32 = u32::MAX;
        let Self { tallies, layer, spare: next, picks, index, edge_weights, .. } = self;
        let key_of = |made: &Move| {
            let term = |(tally, amount)| u64::wrapping_mul(self.multipliers[tally], amount as u64);
            made.terms().map(term).fold(0, u64::wrapping_add)
        };
        let move_keys: Vec<u64> = moves.iter().map(key_of).collect();
        let slots = (2 * picks.len()).next_power_of_two().max(2);
        refill(index, slots, VACANT);
        make_room(&mut next.values, picks.len() * *tallies);
        make_room(&mut next.weights, picks.len());
        make_room(&mut next.keys, picks.len());
        make_room(edge_weights, picks.len());
        let mut edges = Vec::with_capacity(picks.len());
        for &(candidate, factor) in picks.iter() {
            let (from, made) = (candidate / moves.len(), candidate % moves.len());
            let key = layer.keys[from].wrapping_add(move_keys[made]);
            let weight = layer.weights[from] * (factor * f64::from(moves[made].weight()));
            let mut slot = (key >> (u64::BITS - slots.ilog2())) as usize;
            while index[slot] != VACANT && next.keys[index[slot] as usize] != key {
                slot = (slot + 1) & (slots - 1);
            }
            if let Some(merged) = next.weights.get_mut(index[slot] as usize) {
                *merged = *merged + weight;
            } else {
                index[slot] = next.keys.len() as u32;
                next.keys.push(key);
                next.weights.push(weight);
                let start = next.values.len();
                next.values.extend_from_slice(&layer.values[from * *tallies..][..*tallies]);
                moves[made]
                    .terms()
                    .for_each(|(tally, amount)| next.values[start + tally] += amount);
            }
            edge_weights.push(weight);
            edges.push(Edge { from: from as u32, made: made as u32, to: index[slot], flow: 0.0 });
        }
        for (edge, weight) in edges.iter_mut().zip(edge_weights) {
            edge.flow = weight.over(next.weights[edge.to as usize]) as f32;
        }
        std::mem::swap(layer, next);
        edges
    }
}

/// Empties a vector and gives it room for `items`, but no more than it has ever needed.
fn make_room<T>(vector: &mut Vec<T>, items: usize) {
    vector.clear();
    vector.reserve_exact(items);
}

fn refill<T: Clone>(vector: &mut Vec<T>, items: usize, item: T) {
    make_room(vector, items);
    vector.resize(items, item);
}
