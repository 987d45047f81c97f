//! The codes that take each choice.
//!
//! A column takes a stock by a pin, or as a free column. The first is a sum of paths that are weighed
//! by the columns that one step pins. For the second, a path is weighed by two steps: by the columns
//! that a group leaves free, and by the copies that the stock gives to free columns. One of each is
//! then set aside for the other, and the rest are shuffled.
//!
//! Two sweeps give all sums with one mark. Those with two take one more sweep for each stock, which
//! starts at its fill and goes both ways. Of stocks that mirror each other, only the first needs it.

use num_bigint::{BigInt, BigUint};

use super::graph::{Graph, Marks};
use super::lanes::{LANES, Lanes};
use super::pass::Pass;
use super::script::{Act, Pin, Script};
use crate::code::engine::support::resources::Stopped;

pub(super) struct Odds<'a> {
    script: &'a Script<'a>,
    /// For each group, the acts that pin its columns.
    pins: Vec<Vec<(usize, &'a Pin)>>,
    /// For each stock, the groups that it pins, and the first stock that mirrors it.
    groups: Vec<Vec<usize>>,
    firsts: Vec<usize>,
}

/// The sums of one pass.
#[derive(Default)]
pub(super) struct Sums {
    pub total: Lanes,
    /// For each act, the paths with its pins marked.
    pinned: Vec<Lanes>,
    /// For each first stock, the paths with its fill marked: alone, and with each group's last pin.
    free: Vec<(Lanes, Vec<Lanes>)>,
}

impl From<Lanes> for Sums {
    fn from(total: Lanes) -> Self {
        Self { total, ..Self::default() }
    }
}

/// Makes an integer of what a function picks from the sums of each pass.
pub(super) type Combine<'a> = &'a dyn Fn(&dyn Fn(&Sums) -> [u64; LANES]) -> BigInt;

impl<'a> Odds<'a> {
    pub fn new(script: &'a Script<'a>) -> Self {
        let mut pins = vec![Vec::new(); script.groups.len()];
        let mut groups = vec![Vec::new(); script.stocks.len()];
        for (index, act) in script.acts.iter().enumerate() {
            let Act::Pin(pin) = act else { continue };
            pins[pin.group].push((index, pin));
            pin.supply.into_iter().for_each(|stock| groups[stock].push(pin.group));
        }
        groups.iter_mut().for_each(Vec::dedup);
        let mut odds = Self { script, pins, groups, firsts: Vec::new() };
        let stocks = 0..script.stocks.len();
        let first = |stock| (0..stock).find(|&other| odds.mirror(stock, other)).unwrap_or(stock);
        odds.firsts = stocks.map(first).collect();
        odds
    }

    /// Whether exchanging two stocks, with groups that only they pin, leaves the problem as it is.
    fn mirror(&self, one: usize, other: usize) -> bool {
        let script = self.script;
        let terms = |stock: usize| {
            self.groups[stock].iter().flat_map(|&group| &self.pins[group]).map(move |(_, pin)| {
                let term =
                    (script.size(pin.group), pin.weight, &pin.hits, pin.is_main, pin.is_last);
                (pin.supply == Some(stock)).then_some(term)
            })
        };
        script.stocks[one] == script.stocks[other]
            && script.problem.overlaps.iter().all(|each| each.shown[one] == each.shown[other])
            && terms(one).all(|term| term.is_some())
            && terms(one).eq(terms(other))
    }

    /// The stocks that take a sweep of their own.
    pub fn swept_stocks(&self) -> usize {
        self.firsts.iter().enumerate().filter(|&(stock, &first)| stock == first).count()
    }

    pub fn sums<'p>(
        &self,
        pass: &Pass<'p>,
        [graph, reversed]: [&'p Graph<'p>; 2],
    ) -> Result<Sums, Stopped> {
        let (acts, steps) = (&self.script.acts, graph.steps.len());
        let steps_where = |is_wanted: &dyn Fn(&Act) -> bool| -> Vec<bool> {
            acts.iter().map(is_wanted).chain([false]).collect()
        };
        let mut pinned = vec![[0; LANES]; steps];
        let pins = steps_where(&|act| matches!(act, Act::Pin(pin) if pin.choice.is_some()));
        let marked = pass.marked(pass.end(graph), Marks::Pinned, &pins)?;
        let total = pass.meet(pass.end(reversed), &marked, &mut pinned)?;
        drop(marked);

        let mut wanted = steps_where(&|act| match *act {
            Act::Pin(ref pin) => pin.is_last,
            Act::Fill(supply) => supply.is_some_and(|stock| self.firsts[stock] == stock),
        });
        let shuffled = pass.pull(&pass.end(graph), Some(Marks::Free))?;
        let mut onward = pass.marked(shuffled, Marks::Free, &wanted)?;
        wanted.reverse();
        let mut arriving = pass.marked(pass.end(reversed), Marks::Free, &wanted)?;
        let mut fills = Vec::new();
        for (step, act) in acts.iter().enumerate() {
            if let &Act::Fill(Some(stock)) = act {
                let both = onward[step].take().zip(arriving[steps - 1 - step].take());
                fills.extend(both.map(|both| (stock, both)));
            }
        }
        let mut free = vec![Default::default(); self.firsts.len()];
        for (stock, (before, after)) in fills {
            let mut sums = vec![[0; LANES]; steps];
            let alone = pass.meet(before, &arriving, &mut sums)?;
            sums.reverse();
            pass.meet(after, &onward, &mut sums)?;
            free[stock] = (alone, sums);
        }
        Ok(Sums { total, pinned, free })
    }

    /// The codes that take each of the problem's choices, of so many in all.
    pub fn marginals(&self, count: &BigInt, combine: Combine<'_>) -> Vec<BigUint> {
        let problem = self.script.problem;
        let mut marginals = vec![BigUint::ZERO; problem.choices().count()];
        for (group, choices) in self.script.groups.iter().enumerate() {
            let size = self.script.size(group);
            let stocks = choices.iter().map(|(choice, _)| problem.stock_of(choice));
            let sum = |(rank, stock)| combine(&|sums| self.taking(sums, (group, rank), stock));
            let sums: Vec<BigInt> = stocks.enumerate().map(sum).collect();
            // What is left are free columns with a peg of no stock, each as often as any other.
            let unstocked = self.script.unstocked_pegs(choices).max(1);
            let each_peg = (count * size - sums.iter().sum::<BigInt>()) / unstocked;
            for ((choice, positions), mut sum) in choices.iter().zip(sums) {
                if problem.stock_of(choice).is_none() {
                    sum += &each_peg * choice.weight();
                }
                let each = sum.magnitude() / size;
                positions.iter().for_each(|&at| marginals[at].clone_from(&each));
            }
        }
        marginals
    }

    /// The columns of a group that take one choice, by its pins or freely from its stock, in all codes.
    fn taking(
        &self,
        sums: &Sums,
        (group, rank): (usize, usize),
        stock: Option<usize>,
    ) -> [u64; LANES] {
        let mut sum = stock.map_or([0; LANES], |stock| {
            let first = self.firsts[stock];
            let pairs = self.groups[stock].iter().zip(&self.groups[first]);
            let mut images = pairs.flat_map(|(&own, &its)| [(own, its), (its, own)]);
            let image = images.find(|&(from, _)| from == group).map_or(group, |(_, to)| to);
            let (alone, with_group) = &sums.free[first];
            match self.pins[image].last() {
                Some(&(last, _)) => with_group[last].map(u64::from),
                // The columns of a group without pins are all free.
                None => alone.map(|each| u64::from(each) * u64::from(self.script.size(group))),
            }
        });
        for &(act, _) in self.pins[group].iter().filter(|(_, pin)| pin.choice == Some(rank)) {
            sum.iter_mut().zip(sums.pinned[act]).for_each(|(sum, more)| *sum += u64::from(more));
        }
        sum
    }
}
