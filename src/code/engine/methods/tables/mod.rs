//! Elimination with dense tables: for few clues, or small scores.
//!
//! Columns and stocks are eliminated one at a time, and only those that are half done stay in the
//! state. The methods of this module differ in how they write the problem:
//!
//! - `tables` takes each column choice by choice. From endless pegs A, B and C, each column under one
//!   guess is z + 2, where z marks a hit. Three columns give z³ + 6z² + 12z + 8, so 12 codes have one
//!   place right. The row of coefficients is the table.
//! - `overflows` does the same, but its stocks [switch](switches) to inclusion–exclusion on the way.
//! - `loose` takes a column by inclusion–exclusion. It stays *free*, to be filled at the end with any
//!   stock, or it sits on a cell that clues count or that is banned, with the weight z^clues − 1 or
//!   −1. For the bag `A B C` and the guess `A B C`, j of the three columns sit on their cells and the
//!   rest are shuffled: the sum of C(3, j) (z − 1)^j (3 − j)! is z³ + 3z + 2, so 3 codes have one
//!   place right. Loose columns touch few stocks, so few stocks are in the state at once.
//! - `series` is `loose` with another way to [fill](Fill) the free columns, for uneven bags.
//! - `differences` is `tables` or `loose` over a sparse [basis](crate::code::engine::model::basis) of
//!   the clues, and remembers each equation only between its first and last column.
//!
//! A [`schedule`] is compiled into a [`program`] of steps, which a [`pass`] runs. A state is a few
//! counters. Some are packed in a key, and the others are the axes of that key's dense row. An entry
//! is the signed number of ways to decide the cells so far with those counters. The cost is keys ×
//! row × cells. Odds take a backward pass, and with loose columns one more for each stock.
//!
//! See Dechter, "Bucket elimination" (1999), and for loose columns Kaplansky and Riordan, "The
//! problem of the rooks and its applications" (1946).

mod beam;
mod ending;
mod forecast;
mod frontier;
mod graph;
mod interpolate;
mod layer;
mod merge;
mod page;
mod partial_sum;
mod pass;
mod program;
mod proposal;
mod rows;
mod schedule;
mod slots;
mod switches;
mod totals;
mod transition;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;

pub(crate) use self::ending::Fill;
use self::page::Pool;
use self::pass::Pass;
use self::program::{Labels, Program};
pub(super) use self::proposal::{
    propose_differences, propose_loose, propose_overflows, propose_plain, propose_series,
};
use self::schedule::Schedule;
#[cfg(test)]
pub(crate) use self::schedule::{Scheduler, Style};
use super::Task;
use crate::code::engine::model::answer::{Counted, Goal};
use crate::code::engine::support::ledger::Ledger;
use crate::code::engine::support::resources::{Resources, Stopped};

impl Schedule {
    pub fn run(&self, resources: &Resources, task: Task<'_>) -> Result<Counted, Stopped> {
        let (problem, ledger) = (task.problem, Ledger::new(resources));
        let pool = &Pool::new(resources, &ledger);
        let labels = if task.goal == Goal::Ways { Labels::Choices } else { Labels::None };
        let mut marginals = natural(self.interpolate(pool, task, labels, &[])?);
        let mut counted = Counted { count: marginals.pop().unwrap_or_default(), marginals };
        if task.goal != Goal::Ways || self.fill == Fill::Nothing {
            return Ok(counted);
        }
        let mut filled: Vec<Vec<BigUint>> = Vec::new();
        for stock in 0..problem.stocks().len() {
            filled.push(match filled.get(self.graph.first_twin(problem, stock)) {
                Some(twin) => twin.clone(),
                None => {
                    // With a column set aside, the sum of all paths counts nothing.
                    let mut sums = self.interpolate(pool, task, Labels::Filled(stock), &[])?;
                    sums.pop();
                    natural(sums)
                }
            });
        }
        let columns = problem.columns.iter().enumerate();
        let cells = columns
            .flat_map(|(index, column)| column.choices.iter().map(move |choice| (index, choice)));
        for (marginal, (column, choice)) in counted.marginals.iter_mut().zip(cells) {
            let is_filled = self.graph.loose[column] && choice.tallies.len() == 1;
            if let Some(stock) = problem.stock_of(choice).filter(|_| is_filled) {
                *marginal = std::mem::take(&mut filled[stock][column]);
            }
        }
        Ok(counted)
    }

    /// The marginals and then the count, with the first interpolated clues weighed by these `factors`.
    fn interpolate(
        &self,
        pool: &Pool<'_>,
        task: Task<'_>,
        labels: Labels,
        factors: &[(usize, i64)],
    ) -> Result<Vec<BigInt>, Stopped> {
        let Some(&clue) = self.interpolated.get(factors.len()) else {
            let program =
                Program::compile(task, self, labels, factors).ok_or(Stopped::OutOfMemory)?;
            let sums = Pass { schedule: self, program: &program, labels: labels.len(task.problem) }
                .run(pool)?;
            return Ok(divided(sums, &program.ending.excess.into()));
        };
        let degree = task.problem.reach()[clue];
        let (weights, divisor) =
            interpolate::lagrange_weights(degree, task.problem.spans[clue].most);
        let mut sums = vec![BigInt::ZERO; labels.len(task.problem) + 1];
        for (point, weight) in interpolate::points(degree).zip(weights) {
            let factors = [factors, &[(clue, point)]].concat();
            let values = self.interpolate(pool, task, labels, &factors)?;
            sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value * &weight);
        }
        Ok(divided(sums, &divisor))
    }
}

fn natural(sums: Vec<BigInt>) -> Vec<BigUint> {
    sums.into_iter().map(|sum| sum.try_into().expect("paths add up to a number of codes")).collect()
}

/// Each of some multiples of `divisor`, over it. A remainder would mean a wrong count.
fn divided(sums: Vec<BigInt>, divisor: &BigInt) -> Vec<BigInt> {
    let quotient = |sum: BigInt| {
        let (quotient, remainder) = sum.div_rem(divisor);
        assert!(remainder == BigInt::ZERO, "a sum of paths is no multiple of its excess");
        quotient
    };
    sums.into_iter().map(quotient).collect()
}
