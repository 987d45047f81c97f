//! Search with propagation: for many clues and few codes, and when nothing else fits in memory.
//!
//! A node is the choices taken and those still open. Propagation bans the choices of a tally that is
//! full, and takes those of a tally that needs them all. When neither applies the node has two
//! children, one that takes a choice and one that bans it, and they share out its solutions.
//!
//! For example, from the pegs A and B, `A A A` has one place right and `A A B` has two. Take A at
//! place 1: the first clue is full, so places 2 and 3 are B, and `A B B` meets the second. Ban it
//! instead: place 1 is B, the second clue needs both its other choices, and `B A B` meets the first.
//! Two codes fit.
//!
//! With overlaps there is a root for each profile. `weighed` also prunes by the [`entropy`] bound.
//! The cost is at least a node for each solution, with memory for one path.
//!
//! The rules are those of pseudo-Boolean solvers: see Chai and Kuehlmann, "A fast pseudo-Boolean
//! constraint solver" (2003). The forecast follows Knuth, "Estimating the efficiency of backtrack
//! programs" (1975), with Rubinstein's stochastic enumeration (2013).

mod entropy;
mod estimate;
mod explorer;
mod node;
mod plan;

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use num_bigint::BigUint;

use self::explorer::{Explorer, Pruning, Visitor};
use self::node::{Matrix, Node};
pub(super) use self::plan::{propose_plain, propose_weighed};
use super::Visit;
use super::profiles::Profiles;
use crate::code::engine::model::answer::{Counted, Goal};
use crate::code::engine::model::pegset::ones;
use crate::code::engine::model::problem::{Problem, Span};
use crate::code::engine::support::cost;
use crate::code::engine::support::ledger::table_bytes;
use crate::code::engine::support::numbers::Sum;
use crate::code::engine::support::resources::{Resources, Stopped};

struct Search<'a> {
    problem: &'a Problem,
    profiles: Option<&'a Profiles>,
    spans: Vec<Span>,
    matrix: Matrix,
    /// The number of pegs of each choice, and as bits the choices that have several.
    weights: Vec<u32>,
    heavy: Vec<u64>,
}

/// How to run a search.
#[derive(Clone, Copy, Debug)]
struct Attempt {
    pruning: Pruning,
    /// Its work, if it has been sampled.
    expected: Option<f64>,
}

impl Attempt {
    fn is_brief(self) -> bool {
        self.expected.is_none_or(|expected| expected < cost::search::WORTH_SHARING)
    }
}

impl<'a> Search<'a> {
    /// The bytes that a search takes on one thread.
    pub fn bytes(problem: &Problem) -> f64 {
        16.0 * Matrix::size(problem) as f64 + node_bytes(problem) * problem.columns.len() as f64
    }

    /// The work of a node halfway down the tree.
    pub fn node_cost(problem: &Problem, pruning: Pruning) -> f64 {
        let scan = cost::search::NODE + Matrix::size(problem) as f64 * cost::search::WORD;
        match pruning {
            Pruning::Propagation => scan,
            Pruning::Entropy => scan + entropy::cost(problem),
        }
    }

    /// A problem with overlaps must come with its profiles.
    pub fn new(problem: &'a Problem, profiles: Option<&'a Profiles>) -> Self {
        let matrix = Matrix::new(problem);
        let weights: Vec<u32> = problem.choices().map(|choice| choice.weight()).collect();
        let heavy = weights.chunks(64).map(|word| {
            word.iter().rev().fold(0, |bits, &weight| bits << 1 | u64::from(weight > 1))
        });
        let spans = problem.narrowed_spans(&problem.reach());
        Self { problem, profiles, spans, matrix, heavy: heavy.collect(), weights }
    }

    fn explorer(&self, pruning: Pruning) -> Explorer<'_> {
        Explorer::new(
            &self.matrix,
            self.spans.len(),
            pruning,
            Self::node_cost(self.problem, Pruning::Propagation),
        )
    }

    fn roots(&self) -> u64 {
        self.profiles.map_or(1, Profiles::count)
    }

    fn root(&self, rank: u64) -> Node {
        let mut spans = self.spans.clone();
        if let Some(profiles) = self.profiles {
            spans.truncate(self.problem.clues);
            spans.extend(profiles.nth(rank).into_iter().map(Span::exactly));
        }
        self.matrix.root(&spans, self.problem.columns.len())
    }

    pub fn count(
        &self,
        resources: &Resources,
        attempt: Attempt,
        goal: Goal,
    ) -> Result<Counted, Stopped> {
        let shared =
            Shared { resources, attempt, work: AtomicU64::new(0), found: AtomicU64::new(0) };
        let affordable = table_bytes(resources) as f64 / Self::bytes(self.problem);
        let resources =
            &resources.clone().threads(resources.thread_limit().min(affordable as usize));
        let nodes = self.first_nodes(resources, attempt);
        let starts = nodes.as_ref().map_or(self.roots(), |nodes| nodes.len() as u64);
        let jobs =
            if attempt.is_brief() { 1 } else { starts.min(64 * resources.thread_limit() as u64) };
        let mut counters = resources.in_parallel(0..jobs as usize, |_, job| {
            let mut explorer = self.explorer(attempt.pruning);
            let marginals =
                vec![Sum::default(); if goal == Goal::Ways { self.weights.len() } else { 0 }];
            let mut counter = Counter {
                search: self,
                meter: Meter::new(&shared),
                goal,
                count: Sum::default(),
                marginals,
            };
            let _ =
                (job as u64..starts).step_by(jobs as usize).try_for_each(|start| match &nodes {
                    Some(nodes) => explorer.explore(&nodes[start as usize], &mut counter),
                    None => explorer.explore(&self.root(start), &mut counter),
                });
            counter.meter.stopped.map_or(Ok(counter), Err)
        })?;
        let mut counted = Counted::default();
        for counter in counters.drain(..) {
            counted.count += counter.count.total();
            counted.marginals.resize(counter.marginals.len(), BigUint::ZERO);
            counted
                .marginals
                .iter_mut()
                .zip(&counter.marginals)
                .for_each(|(total, marginal)| *total += marginal.total());
        }
        Ok(counted)
    }

    /// Hands `visit` the choices of each solution.
    pub fn solutions(
        &self,
        resources: &Resources,
        attempt: Attempt,
        visit: Visit<'_>,
    ) -> Result<(), Stopped> {
        let shared =
            Shared { resources, attempt, work: AtomicU64::new(0), found: AtomicU64::new(0) };
        let mut lister = Lister { meter: Meter::new(&shared), visit, choices: Vec::new() };
        let mut explorer = self.explorer(attempt.pruning);
        let _ =
            (0..self.roots()).try_for_each(|rank| explorer.explore(&self.root(rank), &mut lister));
        lister.meter.stopped.map_or(Ok(()), Err)
    }

    /// Enough nodes to keep the threads busy, or `None` if the roots will do.
    fn first_nodes(&self, resources: &Resources, attempt: Attempt) -> Option<Vec<Node>> {
        let affordable = resources.memory_limit() as f64 / 512.0 / node_bytes(self.problem);
        let wanted = (512 * resources.thread_limit()).min(affordable as usize);
        if resources.thread_limit() == 1 || attempt.is_brief() || self.roots() >= wanted as u64 {
            return None;
        }
        let mut explorer = self.explorer(attempt.pruning);
        let mut open: std::collections::VecDeque<Node> =
            (0..self.roots()).map(|rank| self.root(rank)).collect();
        let (mut solved, mut children, mut spent) = (Vec::new(), Vec::new(), 0.0);
        let budget = (attempt.expected? * cost::search::CUTTING_SHARE).min(cost::search::CUTTING);
        while open.len() + solved.len() < wanted && spent < budget {
            let Some(node) = open.pop_front() else { break };
            if !explorer.expand(&node, &mut children, cost::search::CUTTING_NODE) {
                solved.push(node);
            }
            open.extend(children.drain(..));
            spent += explorer.take_work();
        }
        solved.extend(open);
        Some(solved)
    }
}

fn node_bytes(problem: &Problem) -> f64 {
    (200 + 16 * problem.spans.len() + 8 * problem.columns.len() + problem.choices().count() / 4)
        as f64
}

/// What the jobs of one search have done between them.
struct Shared<'a> {
    resources: &'a Resources,
    attempt: Attempt,
    work: AtomicU64,
    /// Codes found, each solution counted up to the limit of [`Goal::UpTo`].
    found: AtomicU64,
}

/// Ends a job that is cancelled or over budget.
struct Meter<'a> {
    shared: &'a Shared<'a>,
    stopped: Option<Stopped>,
}

impl<'a> Meter<'a> {
    fn new(shared: &'a Shared<'a>) -> Self {
        Self { shared, stopped: None }
    }

    fn pause(&mut self, work: f64) -> ControlFlow<()> {
        let Shared { resources, attempt, .. } = self.shared;
        let spent = self.shared.work.fetch_add(work as u64, Relaxed) as f64;
        let fraction = attempt.expected.map(|expected| spent / expected.max(spent * 1.1 + 1.0));
        self.stopped = resources.spend(work, fraction).err();
        if self.stopped.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

struct Counter<'a> {
    search: &'a Search<'a>,
    meter: Meter<'a>,
    goal: Goal,
    count: Sum,
    marginals: Vec<Sum>,
}

impl Counter<'_> {
    fn has_enough(&self) -> bool {
        matches!(self.goal, Goal::UpTo(limit) if self.meter.shared.found.load(Relaxed) >= limit)
    }
}

impl Visitor for Counter<'_> {
    fn solution(&mut self, taken: &[u64]) -> ControlFlow<()> {
        let Search { weights, heavy, .. } = self.search;
        let factors = || {
            ones(taken.iter().zip(heavy).map(|(taken, heavy)| taken & heavy))
                .map(|choice| weights[choice])
        };
        let small = factors().try_fold(1u128, |product, factor| product.checked_mul(factor.into()));
        let big: Option<BigUint> = small.is_none().then(|| factors().product());
        let add = |sum: &mut Sum| match &big {
            Some(big) => sum.add_big(big),
            None => sum.add(small.unwrap_or_default()),
        };
        add(&mut self.count);
        match self.goal {
            Goal::Count => {}
            Goal::Ways => {
                ones(taken.iter().copied()).for_each(|choice| add(&mut self.marginals[choice]))
            }
            Goal::UpTo(_) => {
                let codes = small.and_then(|codes| u64::try_from(codes).ok()).unwrap_or(u64::MAX);
                let _ = self
                    .meter
                    .shared
                    .found
                    .fetch_update(Relaxed, Relaxed, |found| Some(found.saturating_add(codes)));
            }
        }
        if self.has_enough() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn pause(&mut self, work: f64) -> ControlFlow<()> {
        if self.has_enough() { ControlFlow::Break(()) } else { self.meter.pause(work) }
    }
}

struct Lister<'a> {
    meter: Meter<'a>,
    visit: Visit<'a>,
    choices: Vec<usize>,
}

impl Visitor for Lister<'_> {
    fn solution(&mut self, taken: &[u64]) -> ControlFlow<()> {
        self.choices.clear();
        self.choices.extend(ones(taken.iter().copied()));
        (self.visit)(&self.choices);
        ControlFlow::Continue(())
    }

    fn pause(&mut self, work: f64) -> ControlFlow<()> {
        self.meter.pause(work)
    }
}
