//! Lattice reduction: for many long clues and few codes, as on a true/false exam.
//!
//! Write a code as a vector with a 1 for each choice that it takes. Each column sums to 1 and each
//! clue to its score, so the codes are among the integer points of some linear equations. Those
//! points are an *origin* plus the integer combinations of a *basis*. A search over choices learns
//! nothing from a long clue until most of its places are filled. A search over the coefficients of
//! the basis meets every clue at every node, and only has to keep the entries between 0 and 1. If
//! the basis is short and nearly orthogonal, each coefficient has few values that can.
//!
//! Take four true/false columns, and write only the entry for "true". Let TTTT score 2 and TTFF
//! score 2, so that a + b + c + d = 2 and a + b − c − d = 0. The integer points are
//!
//! ```text
//! (1, 0, 1, 0) + u (−1, 1, 0, 0) + v (0, 0, −1, 1)
//! ```
//!
//! Fixing v fixes d − c = 2v − 1, whatever u is. No code has d − c beyond ±1, so v is 0 or 1, and
//! then likewise u: four codes, and no dead end. In general the vectors overlap, and what a
//! coefficient fixes is the coordinate along its vector's Gram–Schmidt direction.
//!
//! | file | job |
//! | --- | --- |
//! | [`system`] | the equations, and the check of each point in integers |
//! | [`basis`], [`shortest`], [`reduction`] | the basis, in integers, and its reduction by LLL and BKZ |
//! | [`functional`], [`tree`] | the test that prunes, and why rounding cannot make it lose a solution |
//! | [`mod@walk`] | walking, sampling and sharing out the tree |
//!
//! Stocks with a range, and overlaps, are no equations: they are only checked at the leaves. The
//! cost is exponential in the rank of the basis, and at least a leaf for each solution.
//!
//! Sources: Lenstra, Lenstra and Lovász, "Factoring polynomials with rational coefficients" (1982),
//! for LLL; Schnorr and Euchner, "Lattice basis reduction" (1994), for BKZ and the enumeration;
//! Aardal, Hurkens and Lenstra, "Solving a system of linear Diophantine equations with lower and
//! upper bounds on the variables" (2000), for the reformulation; Wassermann, "Attacking the market
//! split problem with lattice point enumeration" (2002), for pruning by Hölder's inequality.

mod basis;
mod functional;
mod reduction;
mod shortest;
mod system;
mod tree;
mod walk;

use std::cell::{Ref, RefCell};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use num_bigint::BigUint;

use self::reduction::Reduction;
use self::system::System;
use self::tree::Tree;
use self::walk::{Branch, Event, branches, walk};
use super::{Plan, Task, Visit, proposal, search};
use crate::code::engine::model::answer::{Counted, Goal};
use crate::code::engine::support::cost::{Cost, lattice as cost};
use crate::code::engine::support::ledger::Ledger;
use crate::code::engine::support::resources::{Resources, Stopped};
use crate::code::engine::support::threads::locked;

/// Beyond this many choices, reduction alone would take too long.
const MOST_CHOICES: usize = 600;
/// The branches that each thread gets, so that uneven ones average out.
const BRANCHES_A_THREAD: usize = 256;

struct LatticePlan<'a> {
    task: Task<'a>,
    choices: usize,
    /// Begun when first needed. A run that is cut short keeps what it has reduced.
    reduction: RefCell<Option<Reduction<'a>>>,
}

pub(crate) fn propose(task: Task<'_>) -> Vec<Box<dyn Plan + '_>> {
    let choices = task.problem.columns.iter().map(|column| column.choices.len()).sum();
    let plan = LatticePlan { task, choices, reduction: RefCell::new(None) };
    let suits = choices <= MOST_CHOICES && plan.bytes() <= task.memory;
    proposal(suits.then_some(plan))
}

impl<'a> LatticePlan<'a> {
    /// The rank of the basis before any clue is taken in.
    fn freedom(&self) -> f64 {
        (self.choices - self.task.problem.columns.len()) as f64
    }

    /// The memory of the basis, two trees, and the building and sampling of one.
    fn bytes(&self) -> f64 {
        (self.freedom() * cost::ENTRY_BYTES + cost::SAMPLE_BYTES) * self.choices as f64
    }

    fn step(&self) -> Option<f64> {
        let begin = || Reduction::new(System::new(self.task.problem));
        self.reduction.borrow_mut().get_or_insert_with(begin).step()
    }

    /// Finishes the reduction and gives `job` the walk, unless the equations have no solution.
    fn with_walk<T: Default>(
        &self,
        resources: &Resources,
        job: impl FnOnce(&Walk<'_>, &Ledger) -> Result<T, Stopped>,
    ) -> Result<T, Stopped> {
        let ledger = Ledger::new(resources);
        let lease = ledger.lease();
        lease.grow(self.bytes() as usize)?;
        while let Some(work) = self.step() {
            resources.spend(work, None)?;
        }
        let reduction = Ref::map(self.reduction.borrow(), |begun| begun.as_ref().expect("stepped"));
        // Numbers that do not fit are like tables that do not: another method or a split takes over.
        let Some(tree) = reduction.tree().map_err(|_| Stopped::OutOfMemory)? else {
            return Ok(T::default());
        };
        let forecast = reduction.forecast().unwrap_or_default();
        job(&Walk { system: &reduction.system, tree, forecast, work: AtomicU64::new(0) }, &ledger)
    }
}

impl Plan for LatticePlan<'_> {
    fn cost(&self) -> Cost {
        let forecast = self.reduction.borrow().as_ref().and_then(Reduction::forecast);
        Cost { time: forecast.unwrap_or(f64::INFINITY), bytes: self.bytes() }
    }

    fn run(&self, resources: &Resources) -> Result<Counted, Stopped> {
        let marginals = if self.task.goal == Goal::Ways { self.choices } else { 0 };
        let mut counted = self.with_walk(resources, |walk, ledger| {
            walk.count(resources, ledger, self.task.goal, marginals)
        })?;
        counted.marginals.resize(marginals, BigUint::ZERO);
        Ok(counted)
    }

    fn least_effort(&self) -> f64 {
        self.freedom() * self.freedom() * self.task.problem.clues as f64 * cost::FIRST_EFFORT
    }

    fn refine(&mut self, mut effort: f64, _ceiling: f64) {
        while effort > 0.0
            && let Some(work) = self.step()
        {
            effort -= work;
        }
    }

    fn least_time(&self) -> f64 {
        // It visits every solution, as the search over choices does.
        search::propose_plain(self.task).first().map_or(0.0, |search| search.least_time())
    }

    fn can_list(&self) -> bool {
        true
    }

    fn solutions(&self, resources: &Resources, visit: Visit<'_>) -> Result<(), Stopped> {
        self.with_walk(resources, |walk, _| {
            walk.solutions(resources, &Branch::root(walk.tree), || false, visit)
        })
    }
}

/// A walk of the whole tree, which threads may share.
struct Walk<'a> {
    system: &'a System<'a>,
    tree: &'a Tree,
    forecast: f64,
    work: AtomicU64,
}

impl Walk<'_> {
    /// Counts the codes, and those that take each of the first `marginals` choices.
    fn count(
        &self,
        resources: &Resources,
        ledger: &Ledger,
        goal: Goal,
        marginals: usize,
    ) -> Result<Counted, Stopped> {
        // A thread holds a path, and its branches may overshoot by a level's growth.
        let thread_bytes = self.tree.node_bytes() * (self.tree.depth() + 4 * BRANCHES_A_THREAD);
        let affordable = (ledger.available() / thread_bytes as u64) as usize;
        let threads = resources.thread_limit().min(affordable);
        let is_shared = threads > 1 && self.forecast > cost::WORTH_SHARING;
        let lease = ledger.lease();
        lease.grow(if is_shared { threads * thread_bytes } else { 0 })?;
        let branches = branches(self.tree, if is_shared { threads * BRANCHES_A_THREAD } else { 1 });
        let total = std::sync::Mutex::new(Counted {
            count: BigUint::ZERO,
            marginals: vec![BigUint::ZERO; marginals],
        });
        let total_so_far = || locked(&total);
        let has_enough = || goal.is_met_by(&total_so_far().count);
        resources.clone().threads(threads).in_parallel(0..branches.len(), |resources, index| {
            self.solutions(resources, &branches[index], has_enough, &mut |taken| {
                let codes: BigUint = self.system.weights(taken).product();
                let mut total = total_so_far();
                if marginals > 0 {
                    taken.iter().for_each(|&choice| total.marginals[choice] += &codes);
                }
                total.count += codes;
            })
        })?;
        Ok(std::mem::take(&mut total_so_far()))
    }

    /// Hands `visit` the solutions below a branch, until it has enough.
    fn solutions(
        &self,
        resources: &Resources,
        branch: &Branch,
        has_enough: impl Fn() -> bool,
        visit: Visit<'_>,
    ) -> Result<(), Stopped> {
        let mut outcome = Ok(());
        let _ = walk(self.tree, branch, &mut |event| {
            match event {
                Event::Point(point) => {
                    self.system.solution(point).iter().for_each(|taken| visit(taken))
                }
                Event::Work(_) if has_enough() => return ControlFlow::Break(()),
                Event::Work(work) => {
                    let done = self.work.fetch_add(work as u64, Relaxed) as f64;
                    outcome =
                        resources.spend(work, Some(done / self.forecast.max(1.1 * done + 1.0)));
                }
            }
            if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        outcome
    }
}
