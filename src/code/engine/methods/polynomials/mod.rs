//! Peg by peg, closing each stock into a polynomial: for long codes from any bag, with few clues.
//!
//! Write each column as "any peg", plus corrections called *pins*: z − 1 on a cell that a clue
//! counts, where z marks a hit, and −1 on a cell that is banned. Multiplying out, each column is
//! either pinned or *free*. A stock that has `a` copies pinned and `b` on free columns weighs 1/b!,
//! and the f free columns are shuffled at the end, in f! ways. So a finished stock leaves nothing in
//! the state but the totals of `a` and `b`, however many copies it had.
//!
//! For example, the bag `A A B B` fills four places, and the guess `A A B B` has none right. Pinning
//! 0, 1 or 2 of the guess's As can be done in 1, 2 or 1 ways, with the weight −1 each, and leaves
//! 2, 1 or 0 free: x²/2 − 2x + 1. B gives the same. The product is x⁴/4 − 2x³ + 5x² − 4x + 1, and
//! putting f! for x^f gives 6 − 12 + 10 − 4 + 1 = 1 code, which is `B B A A`.
//!
//! This is the rook-polynomial count of Kaplansky and Riordan. With a bag that is used up it is the
//! Laguerre integral of Even and Gillis, "Derangements and Laguerre polynomials" (1976).
//!
//! [`script`] lists the pins and stocks in order, [`graph`] finds the states that they lead
//! through, and a [`pass`] adds up the paths modulo several primes at once. The cost is edges × row ×
//! primes: polynomial in the length, and exponential in the groups of columns that are open at once.
//! [`odds`] take a few more sweeps, and one for each stock.

mod forecast;
mod graph;
mod lanes;
mod odds;
mod pass;
mod script;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use num_bigint::BigUint;

use self::graph::Graph;
use self::lanes::{Factorials, LANES, Primes};
use self::odds::{Odds, Sums};
use self::pass::Pass;
use self::script::Script;
use super::{Plan, Task, proposal};
use crate::code::engine::model::answer::{Counted, Goal};
use crate::code::engine::support::cost::Cost;
use crate::code::engine::support::ledger::Ledger;
use crate::code::engine::support::numbers::chinese_remainder;
use crate::code::engine::support::resources::{Resources, Stopped};

struct Polynomials<'a> {
    task: Task<'a>,
    script: Script<'a>,
    cost: Cost,
}

pub(super) fn propose(task: Task<'_>) -> Vec<Box<dyn Plan + '_>> {
    let plan = Script::new(task.problem, task.is_forced).and_then(|script| {
        let passes = Primes::passes(&largest_number(task));
        let cost = forecast::cost(&script, passes, task.goal)?;
        Some(Polynomials { task, script, cost })
    });
    proposal(plan)
}

/// A bound on the count, and on the codes that take a choice in each column of a group in all.
fn largest_number(task: Task<'_>) -> BigUint {
    task.problem.count_bound() * task.problem.columns.len()
}

impl Plan for Polynomials<'_> {
    fn cost(&self) -> Cost {
        self.cost
    }

    fn run(&self, resources: &Resources) -> Result<Counted, Stopped> {
        let primes = Primes::beyond(&largest_number(self.task));
        let ledger = &Ledger::new(resources);
        let graph = Graph::new(resources, ledger, &self.script)?;
        let odds = match self.task.goal {
            Goal::Ways => Some((Odds::new(&self.script), graph.reversed(ledger)?)),
            _ => None,
        };
        // Passes that run side by side each need their own layers.
        let affordable = ledger.available() / graph.pass_bytes(odds.is_some()).max(1);
        let resources = resources.clone().threads(resources.threads.min(affordable as usize));
        let (begun, steps) = (AtomicUsize::new(0), (primes.len() * graph.steps.len()) as f64);
        let progress = &|| odds.is_none().then(|| begun.fetch_add(1, Relaxed) as f64 / steps);
        let sums = resources.in_parallel(&primes, |resources, primes| {
            let factorials = Factorials::new(primes, graph.columns + 1);
            let pass = Pass { resources, ledger, primes, factorials, progress };
            match &odds {
                Some((odds, reversed)) => odds.sums(&pass, [&graph, reversed]),
                None => pass.sweep(pass.end(&graph), &mut |_| Ok(())).map(Sums::from),
            }
        })?;

        let moduli: Vec<u128> = primes.iter().flat_map(Primes::moduli).map(u128::from).collect();
        let rebuild = chinese_remainder(&moduli);
        let combine = |pick: &dyn Fn(&Sums) -> [u64; LANES]| {
            let residues = sums.iter().flat_map(pick).zip(&moduli);
            rebuild(&residues.map(|(sum, &prime)| sum % prime as u64).collect::<Vec<_>>())
        };
        let count = combine(&|sums| sums.total.map(u64::from));
        let marginals = odds.map_or_else(Vec::new, |(odds, _)| odds.marginals(&count, &combine));
        Ok(Counted { count: count.into_parts().1, marginals })
    }
}
