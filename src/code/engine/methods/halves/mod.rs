//! Meet in the middle: for many clues with large scores, where few rows share their tallies.
//!
//! A code is a row of the left columns and a row of the right ones, whose tallies add up to the
//! targets. So each half lists its tallies, and equal ones are merged with a count.
//!
//! For example, from the pegs A and B, `A A A A` has two places right and so has `A B A B`. The rows
//! AA, AB, BA and BB of either half score (2, 1), (1, 2), (1, 0) and (0, 1). Each has one partner
//! that brings it to (2, 2), so four codes fit, found from 4 + 4 rows in place of 16.
//!
//! A state is every tally, packed in a key, with the number of rows that reach it. Each half is
//! itself a *head* and a *tail*, built as layers, whose sums are never stored. The hash is linear, so
//! the sums that fall in one bucket can be made on demand and joined with one bucket of the other
//! half. The cost is about the square root of the number of rows, with memory only for the heads.
//!
//! See Horowitz and Sahni, "Computing partitions with applications to the knapsack problem" (1974),
//! and for the four lists Schroeppel and Shamir, "A T = O(2^(n/2)), S = O(2^(n/4)) algorithm for
//! certain NP-complete problems" (1981).

mod chain;
mod half;
mod join;
mod layers;
mod packing;
mod plan;
mod rows;
mod sieve;

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use num_bigint::BigUint;

use self::chain::{Adjoints, Builder, Chain};
use self::half::{Half, Hit};
use self::join::Join;
use self::layers::Sweep;
use self::packing::Packing;
pub(crate) use self::plan::Deal;
use self::rows::Tracer;
use self::sieve::Sieve;
use super::{Plan, Task, Visit, proposal};
use crate::code::engine::model::answer::{Counted, Goal};
use crate::code::engine::model::problem::Problem;
use crate::code::engine::support::cost::{self, Cost};
use crate::code::engine::support::layers::Buckets;
use crate::code::engine::support::ledger::Ledger;
use crate::code::engine::support::resources::{Resources, Stopped};
use crate::code::engine::support::threads::locked;

/// With more states than this in each bucket, a head starts again with so many times the buckets.
const CROWDED_BUCKET: f64 = 8192.0;
const BUCKET_GROWTH: f64 = 32.0;

/// The codes whose left half falls in a bucket whose number is `index` modulo `count`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slice {
    pub index: usize,
    pub count: usize,
}

impl Slice {
    pub const ALL: Self = Self { index: 0, count: 1 };
}

/// The two halves of a problem, built and ready to be joined.
struct Meeting<'a> {
    builder: Builder<'a>,
    halves: [Half<'a>; 2],
}

struct HalvesPlan<'a> {
    task: Task<'a>,
    deal: Deal,
}

pub(super) fn propose(task: Task<'_>) -> Vec<Box<dyn Plan + '_>> {
    let deal = Deal::new(task.problem, task.goal, task.memory, 1);
    proposal(deal.map(|deal| HalvesPlan { task, deal }))
}

impl Plan for HalvesPlan<'_> {
    fn cost(&self) -> Cost {
        self.deal.cost
    }

    fn run(&self, resources: &Resources) -> Result<Counted, Stopped> {
        self.deal.run(resources, self.task.problem, self.task.goal, Slice::ALL)
    }

    fn can_list(&self) -> bool {
        true
    }

    fn solutions(&self, resources: &Resources, visit: Visit<'_>) -> Result<(), Stopped> {
        self.deal.solutions(resources, self.task.problem, visit)
    }
}

impl Deal {
    pub fn run(
        &self,
        resources: &Resources,
        problem: &Problem,
        goal: Goal,
        slice: Slice,
    ) -> Result<Counted, Stopped> {
        let (packing, ledger) =
            (Packing::new(problem).ok_or(Stopped::OutOfMemory)?, Ledger::new(resources));
        let meeting = self.meeting(resources, &ledger, &packing, goal == Goal::Ways, slice)?;
        let lease = ledger.lease();
        let blank = |chain: &Chain<'_>| -> Result<Adjoints, Stopped> {
            lease.grow(chain.last().len() * size_of::<u128>())?;
            Ok(chain.last().buckets.iter().map(|_| Mutex::default()).collect())
        };
        let with_worth = meeting.halves.iter().filter(|_| goal == Goal::Ways);
        let worths = with_worth.map(|half| Ok([blank(&half.head)?, blank(&half.tail)?]));
        let worths = worths.collect::<Result<Vec<_>, Stopped>>()?;
        let count = meeting.join(slice, |hits| {
            for ((half, next_adjoint), hits) in meeting.halves.iter().zip(&worths).zip(hits) {
                half.credit(hits, next_adjoint);
            }
        })?;

        let mut marginals = vec![0; if goal == Goal::Ways { problem.choices().count() } else { 0 }];
        for (half, [head, tail]) in meeting.halves.into_iter().zip(worths) {
            meeting.builder.add_marginals(half.head, head, &mut marginals)?;
            meeting.builder.add_marginals(half.tail, tail, &mut marginals)?;
        }
        Ok(Counted {
            count: count.into(),
            marginals: marginals.into_iter().map(BigUint::from).collect(),
        })
    }

    /// Hands `visit` the choices of each solution. There must be few enough to keep in memory.
    fn solutions(
        &self,
        resources: &Resources,
        problem: &Problem,
        visit: Visit<'_>,
    ) -> Result<(), Stopped> {
        let (packing, ledger) =
            (Packing::new(problem).ok_or(Stopped::OutOfMemory)?, Ledger::new(resources));
        let meeting = self.meeting(resources, &ledger, &packing, true, Slice::ALL)?;
        let quarters = Mutex::new(Vec::new());
        meeting.join(Slice::ALL, |hits| {
            let found = rows::matching_keys(&packing, &meeting.halves, hits);
            locked(&quarters).extend(found);
        })?;
        let [left, right] = &meeting.halves;
        let (lease, mut choices) = (ledger.lease(), Vec::new());
        let chains = [&left.head, &left.tail, &right.head, &right.tail];
        let tracer = Tracer::new(&packing, chains, &lease)?;
        for keys in locked(&quarters).drain(..) {
            resources.report(None)?;
            tracer.trace(0, keys, &mut choices, visit);
        }
        Ok(())
    }

    fn meeting<'a>(
        &'a self,
        resources: &'a Resources,
        ledger: &'a Ledger,
        packing: &'a Packing<'a>,
        keeps_layers: bool,
        slice: Slice,
    ) -> Result<Meeting<'a>, Stopped> {
        // Clues that go together can leave far more states than were forecast. Slices are numbered
        // by the planned buckets, though, so they must keep those.
        let mut wanted = self.buckets.max(1.0);
        loop {
            let buckets = Buckets::new(wanted, packing.exact);
            let may_grow = slice.count == 1 && wanted < self.most_buckets;
            let most_states = if may_grow { wanted * CROWDED_BUCKET } else { f64::INFINITY };
            let sweep = Sweep { resources, ledger, buckets };
            let builder =
                Builder { sweep, packing, keeps_layers, slices: slice.count as f64, most_states };
            let half = |side: usize, memory| {
                builder.half(&self.halves[side], self.join_costs[side], memory)
            };
            if let Some(left) = half(0, ledger.available() * 2 / 5)?
                && let Some(mut right) = half(1, ledger.available() * 3 / 4)?
            {
                right.mirror(packing.target);
                return Ok(Meeting { builder, halves: [left, right] });
            }
            wanted = (wanted * BUCKET_GROWTH).min(self.most_buckets);
        }
    }
}

impl Meeting<'_> {
    /// Counts the codes of a slice. If layers are kept, `found` gets each bucket's hits on both sides.
    fn join(&self, slice: Slice, found: impl Fn([&[Hit]; 2]) + Sync) -> Result<u128, Stopped> {
        let Builder { sweep, packing, keeps_layers, .. } = self.builder;
        let ([left, right], buckets) = (&self.halves, sweep.buckets);
        let states = left.size().saturating_add(right.size());
        let sifting = states as f64 / buckets.count as f64 * cost::halves::SIFT;
        let begun = AtomicUsize::new(0);
        let totals = sweep.over_buckets(states / 4, |run| {
            let (mut join, mut sieve, mut total) = (Join::default(), Sieve::default(), 0);
            let scratch = sweep.ledger.lease();
            for bucket in run.filter(|bucket| bucket % slice.count == slice.index) {
                let progress =
                    Some(begun.fetch_add(slice.count, Relaxed) as f64 / buckets.count as f64);
                let spend = |work| sweep.resources.spend(work, progress);
                spend(sifting)?;
                let partner = buckets.behind(buckets.of(packing.target), bucket);
                let [left_offer, right_offer] = &mut join.offers;
                left.mark(buckets, bucket, &mut sieve);
                right.offer((buckets, partner), &mut sieve, right_offer, &scratch)?;
                if right_offer.len == 0 {
                    continue;
                }
                sieve.reset(right_offer.len);
                sieve.mark(&right_offer.fingerprints[..right_offer.len], 0);
                left.offer((buckets, bucket), &mut sieve, left_offer, &scratch)?;
                spend((left_offer.len + right_offer.len) as f64 * cost::halves::MATCH)?;
                let tested = |pairs: usize| spend(pairs as f64 * cost::halves::PAIR);
                let codes = join.count(packing, keeps_layers, tested)?;
                if keeps_layers && codes > 0 {
                    let left_hits = left.hits((buckets, bucket), &mut sieve, &join.sides[0]);
                    found([
                        &left_hits,
                        &right.hits((buckets, partner), &mut sieve, &join.sides[1]),
                    ]);
                }
                total += codes;
            }
            Ok(total)
        })?;
        Ok(totals.iter().sum())
    }
}
