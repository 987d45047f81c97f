//! Layers of states with their numbers of rows, and the steps between them.
//!
//! A layer is cut into buckets by a *linear* hash, so each bucket of the next layer comes from one
//! bucket for each move. Buckets are therefore built one at a time in cache, by any thread, and no
//! large table is ever hashed or sorted.

use std::ops::Range;

use crate::code::engine::support::cost::halves::{BUCKET, EDGE, STATE};
use crate::code::engine::support::layers::{Buckets, Index, Key, Move, Window};
use crate::code::engine::support::ledger::{Lease, Ledger};
use crate::code::engine::support::resources::{Resources, Stopped};

/// A step with fewer edges than this to follow is not worth starting a thread for.
const WORTH_SHARING: usize = 25_000;

#[derive(Clone, Default)]
pub(super) struct Bucket {
    pub keys: Vec<Key>,
    pub values: Vec<u64>,
}

pub(super) struct Layer<'a> {
    pub buckets: Vec<Bucket>,
    _lease: Lease<'a>,
}

impl Layer<'_> {
    pub fn len(&self) -> usize {
        self.buckets.iter().map(|bucket| bucket.keys.len()).sum()
    }
}

/// The ways to complete a row from each state of a layer. An empty bucket is all 0.
pub(super) struct Adjoint<'a> {
    pub buckets: Vec<Vec<u128>>,
    pub _lease: Lease<'a>,
}

/// What all the layers of one problem have in common.
#[derive(Clone, Copy)]
pub(super) struct Sweep<'a> {
    pub resources: &'a Resources,
    pub ledger: &'a Ledger,
    pub buckets: Buckets,
}

impl<'a> Sweep<'a> {
    /// The layer of the empty row.
    pub fn origin(&self) -> Layer<'a> {
        let mut buckets = vec![Bucket::default(); self.buckets.count];
        buckets[0] = Bucket { keys: vec![0], values: vec![1] };
        Layer { buckets, _lease: self.ledger.lease() }
    }

    /// Runs `job` on runs of the buckets, on several threads if there are enough `edges` to follow.
    pub fn over_buckets<T: Send>(
        &self,
        edges: usize,
        job: impl Fn(Range<usize>) -> Result<T, Stopped> + Sync,
    ) -> Result<Vec<T>, Stopped> {
        let (count, threads) = (self.buckets.count, self.resources.thread_limit());
        if threads == 1 || edges < WORTH_SHARING {
            return Ok(vec![job(0..count)?]);
        }
        let jobs = count.min(threads * (edges / WORTH_SHARING).clamp(4, 32));
        self.resources
            .in_parallel(0..jobs, |_, index| job(index * count / jobs..(index + 1) * count / jobs))
    }

    /// The layer that `moves` lead to, each with its weight.
    pub fn advance(
        &self,
        layer: &Layer<'_>,
        moves: &[Move],
        weights: &[u64],
    ) -> Result<Layer<'a>, Stopped> {
        let lease = self.ledger.lease();
        lease.grow(self.buckets.count * (size_of::<Bucket>() + 32))?;
        self.resources.spend((self.buckets.count * (moves.len() + 2)) as f64 * BUCKET, None)?;
        let strides: Vec<usize> = moves.iter().map(|&step| self.buckets.stride(step)).collect();
        let runs = self.over_buckets(layer.len() * moves.len(), |targets| {
            let scratch = self.ledger.lease();
            let (mut index, mut rows, mut ends) = (Index::default(), Vec::new(), Vec::new());
            let mut values = Vec::new();
            let build = |target| {
                let source = |&stride: &usize| &layer.buckets[self.buckets.behind(target, stride)];
                let mut end = 0;
                ends.clear();
                for (step, source) in moves.iter().zip(strides.iter().map(source)) {
                    end = admit(step.window, &source.keys, &mut rows, end);
                    scratch.cover(end * 48)?;
                    ends.push(end);
                }
                if end == 0 {
                    return Ok(Bucket::default());
                }
                index.reset(end);
                values.clear();
                values.resize(end, 0);
                let mut start = 0;
                for (number, source) in strides.iter().map(source).enumerate() {
                    let (delta, weight) = (moves[number].delta(), weights[number]);
                    for &row in &rows[std::mem::replace(&mut start, ends[number])..ends[number]] {
                        let to = index.insert(source.keys[row as usize].wrapping_add(delta));
                        values[to as usize] += source.values[row as usize] * weight;
                    }
                }
                let states = index.keys.len();
                self.resources.spend(end as f64 * EDGE + states as f64 * STATE, None)?;
                lease.grow(states * (size_of::<Key>() + size_of::<u64>()))?;
                Ok(Bucket { keys: index.keys.clone(), values: values[..states].to_vec() })
            };
            targets.map(build).collect::<Result<Vec<_>, _>>()
        })?;
        Ok(Layer { buckets: runs.into_iter().flatten().collect(), _lease: lease })
    }

    /// The adjoint of `layer`, from that of the `next`. It adds the codes that take each move.
    pub fn retreat(
        &self,
        layer: &Layer<'_>,
        (moves, weights): (&[Move], &[u64]),
        (next, next_adjoint): (&Layer<'_>, &Adjoint<'_>),
        marginals: &mut [u128],
    ) -> Result<Adjoint<'a>, Stopped> {
        let lease = self.ledger.lease();
        let strides: Vec<usize> = moves.iter().map(|&step| self.buckets.stride(step)).collect();
        let runs = self.over_buckets(layer.len() * moves.len(), |sources| {
            let (mut index, mut marginals) = (Index::default(), vec![0; moves.len()]);
            let build = |source: usize| {
                let Bucket { keys, values } = &layer.buckets[source];
                let (mut adjoint, mut edges) = (Vec::new(), 0.0);
                for (number, step) in moves.iter().enumerate().filter(|_| !keys.is_empty()) {
                    let target = (source + strides[number]) % self.buckets.count;
                    let states =
                        next.buckets[target].keys.iter().zip(&next_adjoint.buckets[target]);
                    for (key, ways) in states.filter(|&(_, &ways)| ways > 0) {
                        let key = key.wrapping_sub(step.delta());
                        if !step.window.admits(key) {
                            continue;
                        } else if adjoint.is_empty() {
                            lease.grow(values.len() * size_of::<u128>())?;
                            adjoint.resize(values.len(), 0);
                            index.reset(keys.len());
                            keys.iter().for_each(|&key| _ = index.insert(key));
                        }
                        if let Some(from) = index.find(key) {
                            let ways = ways * u128::from(weights[number]);
                            adjoint[from as usize] += ways;
                            marginals[number] += ways * u128::from(values[from as usize]);
                            edges += 1.0;
                        }
                    }
                }
                if edges > 0.0 {
                    self.resources.spend(2.0 * EDGE * edges, None)?;
                }
                Ok(adjoint)
            };
            let adjoints = sources.map(build).collect::<Result<Vec<_>, Stopped>>()?;
            Ok((adjoints, marginals))
        })?;
        let mut buckets = Vec::with_capacity(self.buckets.count);
        for (adjoints, shares) in runs {
            buckets.extend(adjoints);
            marginals.iter_mut().zip(shares).for_each(|(total, share)| *total += share);
        }
        Ok(Adjoint { buckets, _lease: lease })
    }
}

/// Writes the row of each key in the window from `rows[end]` on, and gives the new end.
fn admit(window: Window, keys: &[Key], rows: &mut Vec<u32>, mut end: usize) -> usize {
    if rows.len() < end + keys.len() {
        rows.resize(end + keys.len(), 0);
    }
    for (row, &key) in keys.iter().enumerate() {
        rows[end] = row as u32;
        end += usize::from(window.admits(key));
    }
    end
}
