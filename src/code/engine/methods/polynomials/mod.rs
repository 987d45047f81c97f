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
//! through, and [`lanes`] adds up the paths modulo several primes at once. The cost is edges × row ×
//! primes: polynomial in the length, and exponential in the groups of columns that are open at once.
//!
//! For odds, a choice is its pin plus a free column that is set aside for its stock. That takes a
//! forward and a backward pass for the pins, and the same again for each stock.

mod forecast;
mod graph;
mod lanes;
mod script;

use num_bigint::BigUint;

use self::graph::Graph;
use self::lanes::{LANES, Lanes, Primes};
use self::script::{Act, Script, Supply};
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

/// One number for each prime, in the order of the passes.
type Residues = Vec<u64>;

/// What one sweep over a script gives.
struct Swept {
    total: Residues,
    /// For each act, the same with every path weighed by the columns that the act marks.
    marked: Vec<Residues>,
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
        let moduli: Vec<u128> = primes.iter().flat_map(Primes::moduli).map(u128::from).collect();
        let combine = chinese_remainder(&moduli);
        let number = |residues: &[u64]| {
            let reduced = residues.iter().zip(&moduli).map(|(&sum, &prime)| sum % prime as u64);
            combine(&reduced.collect::<Vec<_>>()).into_parts().1
        };
        let whole = self.sweep(resources, &primes, None)?;
        let mut counted = Counted { count: number(&whole.total), marginals: Vec::new() };
        if self.task.goal != Goal::Ways {
            return Ok(counted);
        }
        counted.marginals.resize(self.task.problem.choices().count(), BigUint::ZERO);
        for supply in self.script.supplies() {
            let aside = self.sweep(resources, &primes, Some(supply))?;
            for (index, group) in self.script.groups.iter().enumerate() {
                for (rank, (choice, positions)) in group.iter().enumerate() {
                    if self.task.problem.stock_of(choice) == supply {
                        let each =
                            number(&self.taking((index, rank), &whole, &aside)) / positions.len();
                        positions.iter().for_each(|&at| counted.marginals[at].clone_from(&each));
                    }
                }
            }
        }
        Ok(counted)
    }
}

impl Polynomials<'_> {
    /// The codes that take one choice of a group, summed over the group's columns.
    fn taking(&self, (group, rank): (usize, usize), whole: &Swept, aside: &Swept) -> Residues {
        let (choice, columns) = &self.script.groups[group][rank];
        let pins = self.script.acts.iter().enumerate().filter_map(|(index, act)| match act {
            Act::Pin(pin) if pin.group == group => Some((index, pin)),
            _ => None,
        });
        // The columns of a group without pins are all free.
        let (free, times) = match pins.clone().next_back() {
            Some((last, _)) => (&aside.marked[last], 1),
            None => (&aside.total, columns.len() as u64),
        };
        let mut sum: Residues =
            free.iter().map(|free| free * times * u64::from(choice.weight())).collect();
        for (index, _) in pins.filter(|(_, pin)| pin.choice == Some(rank)) {
            sum.iter_mut().zip(&whole.marked[index]).for_each(|(sum, pinned)| *sum += pinned);
        }
        sum
    }

    /// Adds up the paths of the script, perhaps with one free column set `aside` for a supply.
    fn sweep(
        &self,
        resources: &Resources,
        primes: &[Primes],
        aside: Option<Supply>,
    ) -> Result<Swept, Stopped> {
        let ledger = Ledger::new(resources);
        let graph = Graph::new(resources, &ledger, &self.script, aside)?;
        let reversed =
            (self.task.goal == Goal::Ways).then(|| graph.reversed(&ledger)).transpose()?;
        // Passes that run side by side each need their own layers.
        let affordable = ledger.available() / graph.pass_bytes(reversed.is_some()).max(1);
        let resources = resources.clone().threads(resources.threads.min(affordable as usize));
        let passes = resources.in_parallel(0..primes.len(), |resources, pass| {
            let progress = |done: f64| (pass as f64 + done) / primes.len() as f64;
            primes[pass].add_paths((resources, &ledger), &graph, reversed.as_ref(), &progress)
        })?;
        let gather = |index: usize| -> Residues {
            let lanes =
                passes.iter().map(|sums: &Vec<Lanes>| sums.get(index).unwrap_or(&[0; LANES]));
            lanes.flatten().map(|&residue| residue.into()).collect()
        };
        let marked = (1..=self.script.acts.len()).filter(|_| reversed.is_some());
        Ok(Swept { total: gather(0), marked: marked.map(gather).collect() })
    }
}
