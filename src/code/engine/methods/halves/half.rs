//! One half of the columns, whose states are the sums of a head's and a tail's.

use super::chain::{Adjoints, Chain};
use super::join::{Offer, Side};
use super::sieve::{Sieve, fingerprint};
use crate::code::engine::support::layers::{Buckets, Key, Window};
use crate::code::engine::support::ledger::Lease;
use crate::code::engine::support::resources::Stopped;
use crate::code::engine::support::threads::locked;

/// A state of the tail.
struct Ending {
    key: Key,
    rows: u64,
    fingerprint: u64,
    bucket: usize,
    row: usize,
}

/// A sum that has partners in the other half.
pub(super) struct Hit {
    /// The bucket and row of its head.
    head: (usize, usize),
    /// The position of its tail among the endings.
    ending: usize,
    partners: u64,
}

pub(super) struct Half<'a> {
    pub head: Chain<'a>,
    pub tail: Chain<'a>,
    /// The fingerprints of the head's states, bucket after bucket, and where each bucket starts.
    fingerprints: Vec<u64>,
    starts: Vec<usize>,
    endings: Vec<Ending>,
    window: Window,
    _lease: Lease<'a>,
}

impl<'a> Half<'a> {
    /// Only sums in the `window` count. Their `exact` fields are printed.
    pub fn new(
        head: Chain<'a>,
        tail: Chain<'a>,
        window: Window,
        exact: Key,
        lease: Lease<'a>,
    ) -> Result<Self, Stopped> {
        lease
            .grow(head.last().len() * size_of::<u64>() + tail.last().len() * size_of::<Ending>())?;
        let (mut fingerprints, mut starts) = (Vec::with_capacity(head.last().len()), vec![0]);
        for bucket in &head.last().buckets {
            fingerprints.extend(bucket.keys.iter().map(|key| fingerprint(key & exact)));
            starts.push(fingerprints.len());
        }
        let mut endings = Vec::with_capacity(tail.last().len());
        for (bucket, states) in tail.last().buckets.iter().enumerate() {
            let ending = |(row, (&key, &rows))| Ending {
                key,
                rows,
                fingerprint: fingerprint(key & exact),
                bucket,
                row,
            };
            endings.extend(states.keys.iter().zip(&states.values).enumerate().map(ending));
        }
        Ok(Self { head, tail, fingerprints, starts, endings, window, _lease: lease })
    }

    /// The number of sums.
    pub fn size(&self) -> usize {
        self.fingerprints.len().saturating_mul(self.endings.len())
    }

    /// Makes the states that match each other have the same fingerprint: each takes what it lacks of `target`.
    pub fn mirror(&mut self, target: Key) {
        self.fingerprints
            .iter_mut()
            .for_each(|fingerprint| *fingerprint = fingerprint.wrapping_neg());
        self.endings.iter_mut().for_each(|ending| {
            ending.fingerprint = fingerprint(target).wrapping_sub(ending.fingerprint)
        });
    }

    /// The endings, each with the head's bucket that takes it into `bucket` and that bucket's fingerprints.
    fn runs(
        &self,
        buckets: Buckets,
        bucket: usize,
    ) -> impl Iterator<Item = (&Ending, usize, &[u64])> {
        self.endings.iter().map(move |ending| {
            let head = buckets.behind(bucket, ending.bucket);
            (ending, head, &self.fingerprints[self.starts[head]..self.starts[head + 1]])
        })
    }

    /// Makes `sieve` hold the sums in `bucket`.
    pub fn mark(&self, buckets: Buckets, bucket: usize, sieve: &mut Sieve) {
        sieve
            .reset(self.runs(buckets, bucket).map(|(_, _, fingerprints)| fingerprints.len()).sum());
        self.runs(buckets, bucket)
            .for_each(|(ending, _, fingerprints)| sieve.mark(fingerprints, ending.fingerprint));
    }

    /// Fills `offer` with the sums in `bucket` that pass the sieve.
    pub fn offer(
        &self,
        (buckets, bucket): (Buckets, usize),
        sieve: &mut Sieve,
        offer: &mut Offer,
        scratch: &Lease<'_>,
    ) -> Result<(), Stopped> {
        let mut len = 0;
        for (ending, head, fingerprints) in self.runs(buckets, bucket) {
            let passed = sieve.sift(fingerprints, ending.fingerprint);
            if offer.keys.len() < len + passed.len() {
                let room = (len + passed.len()) * 5 / 4;
                scratch.cover(room * 200)?;
                offer.keys.resize(room, 0);
                offer.counts.resize(room, 0);
                offer.fingerprints.resize(room, 0);
            }
            let head = &self.head.last().buckets[head];
            for row in passed.iter().map(|&row| row as usize) {
                let key = head.keys[row] + ending.key;
                offer.keys[len] = key;
                offer.counts[len] = head.values[row] * ending.rows;
                offer.fingerprints[len] = fingerprints[row].wrapping_add(ending.fingerprint);
                len += usize::from(self.window.admits(key));
            }
        }
        offer.len = len;
        Ok(())
    }

    /// The sums in `bucket` that have partners, by ending. Every such sum must pass the sieve.
    pub fn hits(
        &self,
        (buckets, bucket): (Buckets, usize),
        sieve: &mut Sieve,
        side: &Side,
    ) -> Vec<Hit> {
        let mut hits = Vec::new();
        for (position, (ending, head, fingerprints)) in self.runs(buckets, bucket).enumerate() {
            let keys = &self.head.last().buckets[head].keys;
            let hit = |row: usize| {
                let partners = side.partners[side.index.find(keys[row] + ending.key)? as usize];
                (partners > 0).then_some(Hit { head: (head, row), ending: position, partners })
            };
            hits.extend(
                sieve
                    .sift(fingerprints, ending.fingerprint)
                    .iter()
                    .filter_map(|&row| hit(row as usize)),
            );
        }
        hits
    }

    /// The keys of a hit's head and tail.
    pub fn keys(&self, hit: &Hit) -> [Key; 2] {
        [self.head.last().buckets[hit.head.0].keys[hit.head.1], self.endings[hit.ending].key]
    }

    /// Hands the partners of each hit back to the head and the tail that made it.
    pub fn credit(&self, hits: &[Hit], [heads, tails]: &[Adjoints; 2]) {
        for run in hits.chunk_by(|a, b| a.ending == b.ending) {
            let (ending, bucket) = (&self.endings[run[0].ending], run[0].head.0);
            let head = &self.head.last().buckets[bucket];
            let mut next_adjoint = locked(&heads[bucket]);
            next_adjoint.resize(head.keys.len(), 0);
            let mut to_tail = 0;
            for &Hit { head: (_, row), partners, .. } in run {
                next_adjoint[row] += u128::from(partners) * u128::from(ending.rows);
                to_tail += u128::from(partners) * u128::from(head.values[row]);
            }
            drop(next_adjoint);
            let mut next_adjoint = locked(&tails[ending.bucket]);
            next_adjoint.resize(self.tail.last().buckets[ending.bucket].keys.len(), 0);
            next_adjoint[ending.row] += to_tail;
        }
    }
}
