//! What is remembered of closed stocks, and what each final state is worth.
//!
//! Loose columns that stayed free are filled at the end, from what the stocks have left.

use std::cmp::Reverse;

use num_bigint::BigUint;

use super::graph::MAX_CLOSED_COPIES;
use super::pass::LISTED_STATE_BYTES;
use super::schedule::Schedule;
use super::slots::Slots;
use super::transition::{Change, Slot, State, Step, Transition};
use crate::code::engine::methods::Task;
use crate::code::engine::methods::profiles::Profiles;
use crate::code::engine::model::mixes::Rows;
use crate::code::engine::model::problem::{Problem, Span};
use crate::code::engine::support::cost::tables::END;
use crate::code::engine::support::layers::Key;
use crate::code::engine::support::ledger::Lease;
use crate::code::engine::support::numbers::{factorial, falling};
use crate::code::engine::support::resources::{Resources, Stopped};

/// How the free columns are filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fill {
    /// No column is loose.
    Nothing,
    /// They take all that is left. A closed stock's copies count as distinct, which needs no memory
    /// of it, and makes every count too large by a known factor.
    Everything,
    /// Each used copy takes its stock from one span to the next smaller. The state counts how many
    /// stocks have left each span, which tells what they all have left.
    Spans,
    /// A closing stock decides how many copies b it gives to free columns, with the weight 1/b!. The
    /// state has only the total of those, as the last axis before the spare ones.
    Series,
}

/// A span that stocks can leave by using a copy.
pub(super) struct Departure {
    pub span: Span,
    /// How many can.
    pub most: u32,
    /// Whether the state need not count them. Where every column that is not free uses a copy, one
    /// count follows from the others.
    pub is_implied: bool,
}

pub(super) struct Ending<'a> {
    task: Task<'a>,
    schedule: &'a Schedule,
    stocks: Vec<Span>,
    /// The loose columns that stayed free, and whether one of them is set aside.
    free: Option<Slot>,
    sets_one_aside: bool,
    /// The copies that the stocks have counted in all, which a backward sweep must keep in bounds.
    counted: Option<Slot>,
    /// The spans that closed stocks can leave, the largest first, with the count of those that did.
    departures: Vec<(Span, Option<Change>)>,
    closed: Vec<Span>,
    /// Stocks that stay in the state.
    kept: Vec<(usize, Slot)>,

    /// Every count that the program gives is this many times too large.
    pub excess: BigUint,
}

/// The spans that some stocks can leave before they close, the largest first.
pub(super) fn departures(
    stocks: impl Iterator<Item = (Span, u32)>,
    columns: u32,
    unstocked_columns: u32,
) -> Vec<Departure> {
    let closing = stocks.filter(|(span, _)| span.most <= MAX_CLOSED_COPIES);
    let passed = closing
        .flat_map(|(span, cells)| (0..span.most.min(cells)).flat_map(move |used| span.after(used)));
    let mut spans: Vec<Span> = passed.collect();
    spans.sort_unstable_by_key(|span| Reverse((span.most, span.least)));
    let alike = spans.chunk_by(Span::eq);
    let commonest = alike.clone().min_by_key(|alike| Reverse(alike.len())).map(|alike| alike[0]);
    let departure = |alike: &[Span]| Departure {
        span: alike[0],
        most: columns.min(alike.len() as u32),
        is_implied: unstocked_columns == 0 && commonest == Some(alike[0]),
    };
    alike.map(departure).collect()
}

/// The copies past which neither the overlaps nor its span tell a stock's counts apart, if any.
pub(super) fn saturation(
    problem: &Problem,
    stock: usize,
    narrowed: Span,
    cells: usize,
) -> Option<u32> {
    let shown = problem.overlaps.iter().map(|overlap| overlap.shown[stock]).max()?;
    let never_runs_out = problem.stocks()[stock].most as usize >= cells;
    Some(shown.max(narrowed.least)).filter(|&most| never_runs_out && most < narrowed.most)
}

impl<'a> Ending<'a> {
    pub fn new(
        task: Task<'a>,
        schedule: &'a Schedule,
        stocks: Vec<Span>,
        sets_one_aside: bool,
        slots: &mut Slots<'_>,
    ) -> Option<Self> {
        let (problem, graph) = (task.problem, &schedule.graph);
        let columns = graph.columns() as u32;
        let mut slot_if = |is_needed: bool, most| match is_needed {
            true => slots.reserve(most).map(Some),
            false => Some(None),
        };
        let free = slot_if(schedule.fill != Fill::Nothing, columns)?;
        let counted =
            slot_if(schedule.meets && !stocks.iter().all(|span| span.is_exact()), columns)?;
        let cells = stocks.iter().copied().zip(graph.cells_of_stocks());
        let mut spans = Vec::new();
        if schedule.fill == Fill::Spans {
            for Departure { span, most, is_implied } in
                departures(cells, columns, problem.unstocked_columns())
            {
                let slot = slot_if(!is_implied, most)?;
                spans.push((span, slot.map(|slot| Change::add(slot, 1, most))));
            }
        }

        Some(Self {
            task,
            schedule,
            free,
            sets_one_aside,
            counted,
            departures: spans,
            closed: Vec::new(),
            kept: Vec::new(),

            excess: 1u32.into(),
            stocks,
        })
    }

    fn columns(&self) -> u32 {
        self.task.problem.columns.len() as u32
    }

    pub fn one_more_free(&self) -> Option<Change> {
        self.free.map(|slot| Change::add(slot, 1, self.columns()))
    }

    pub fn one_more_counted(&self) -> Option<Change> {
        self.counted.map(|slot| Change::add(slot, 1, self.columns()))
    }

    pub fn counted_at_most(&self, columns: u32) -> Option<Change> {
        self.counted.map(|slot| Change::within(slot, 0, columns))
    }

    pub fn saturation(&self, stock: usize) -> Option<u32> {
        let cells = self.schedule.graph.neighbours[self.columns() as usize + stock].len();
        saturation(self.task.problem, stock, self.stocks[stock], cells)
    }

    /// The step that takes a stock, which has used up to `capacity` copies, out of the state.
    ///
    /// It is `None` if the stock stays in the state or was never in it.
    pub fn close(
        &mut self,
        stock: usize,
        slot: Option<Slot>,
        capacity: u32,
        is_last: bool,
    ) -> Option<Step> {
        let (span, fill) = (self.stocks[stock], self.schedule.fill);
        let stays = match fill {
            Fill::Nothing => {
                is_last || self.counted.is_some() || !self.task.problem.overlaps.is_empty()
            }
            _ => span.most > MAX_CLOSED_COPIES,
        };
        if let Some(slot) = slot.filter(|_| stays) {
            self.kept.push((stock, slot));
            return None;
        } else if fill == Fill::Everything || fill == Fill::Series && slot.is_some() {
            self.excess *= factorial(span.most);
        }
        let slot = slot?;
        self.closed.push(span);
        let above = |copies: u32| (copies + 1..=span.most).map(i64::from).product::<i64>();
        let mut step = Vec::new();
        for (used, left) in (0..=capacity).zip((0..).map_while(|used| span.after(used))) {
            let clear = Change::replace(slot, used, 0);
            match fill {
                Fill::Nothing => {
                    step.extend((left.least == 0).then(|| Transition::new([clear], 1)))
                }
                Fill::Everything => step.push(Transition::new([clear], above(left.most))),
                Fill::Spans => {
                    let passed: Vec<Span> = (0..used).flat_map(|used| span.after(used)).collect();
                    let slots = self.departures.iter().filter(|(span, _)| passed.contains(span));
                    let counts = slots.filter_map(|&(_, count)| count);
                    step.push(Transition::new(counts.chain([clear]), 1));
                }
                Fill::Series => step.extend((left.least..=left.most).map(|given| {
                    let supply = Change::add(self.supplied(), given as i32, self.columns());
                    Transition::new([clear, supply], above(given))
                })),
            }
        }
        Some(step)
    }

    fn supplied(&self) -> Slot {
        Slot::Axis(self.schedule.dense.len())
    }

    /// The entries of a row that are in use at the end, when every axis but a series' is back at 0.
    pub fn final_entries(&self) -> impl Iterator<Item = usize> + Clone {
        let Schedule { fill, shape, dense, .. } = self.schedule;
        let (most, stride) = if *fill == Fill::Series {
            (self.columns() as usize, shape.stride(dense.len()))
        } else {
            (0, 0)
        };
        (0..=most).map(move |given| given * stride)
    }

    /// The keys of all final states in order, if they are known beforehand. Each has the weight 1.
    pub fn ends(
        &self,
        resources: &Resources,
        lease: &Lease<'_>,
    ) -> Result<Option<Vec<Key>>, Stopped> {
        let pack = |slot: Slot, copies: u32| match slot {
            Slot::Field(field) => field.pack(copies),
            Slot::Axis(_) => unreachable!("only loose columns have spare axes"),
        };
        if !self.schedule.meets {
            return Ok(None);
        }
        let (problem, mut own) = (self.task.problem, None);
        let profiles = match self.task.profiles {
            Some(profiles) => profiles,
            None => own.insert(Profiles::new(resources, problem, self.task.memory as u64 / 4)?),
        };
        let counted = self.counted.map_or(0, |slot| pack(slot, 1));
        // For each node, the distinct keys with which paths reach it. The first layer has no stock.
        let mut reached: Vec<Vec<Key>> = vec![vec![0]; profiles.layers[0].len()];
        for (layer, [nodes, targets]) in profiles.layers.array_windows().enumerate() {
            let kept = self.kept.iter().find(|&&(stock, _)| stock + 1 == layer);
            let most = kept.and_then(|&(stock, _)| self.saturation(stock)).unwrap_or(u32::MAX);
            let gain = kept.map_or(0, |&(_, slot)| pack(slot, 1) + counted);
            let offers =
                nodes.iter().zip(&reached).map(|(node, keys)| node.edges.len() * keys.len());
            let offered: usize = offers.sum();
            lease.cover(offered * LISTED_STATE_BYTES)?;
            resources.spend(offered as f64 * END, None)?;
            let mut next = vec![Vec::new(); targets.len()];
            for (node, keys) in nodes.iter().zip(reached) {
                for &(copies, to) in &node.edges {
                    let gain = gain * Key::from(copies.min(most));
                    next[to as usize].extend(keys.iter().map(|key| key + gain));
                }
            }
            for keys in &mut next {
                // This sort merges the sorted runs that it finds.
                keys.sort();
                keys.dedup();
            }
            reached = next;
        }
        Ok(Some(reached.concat()))
    }

    /// The rows from the stocks that have no cell, and so always have all their copies left.
    pub fn untouched(&self, resources: &Resources) -> Result<Rows, Stopped> {
        let is_filled = matches!(self.schedule.fill, Fill::Spans | Fill::Series);
        let stocks = self.stocks.iter().zip(self.schedule.graph.cells_of_stocks());
        let spans = stocks.filter(|&(_, cells)| cells == 0 && is_filled).map(|(&span, _)| span);
        Rows::new(self.columns()).with(spans, resources)
    }

    /// The ways to finish a code from a final state.
    pub fn weight(
        &self,
        state: State,
        untouched: &Rows,
        resources: &Resources,
    ) -> Result<BigUint, Stopped> {
        let read = |slot: Slot| slot.read(state, &self.schedule.shape);
        let kept = self.kept.iter().map(|&(stock, slot)| (stock, read(slot)));
        let left = kept.clone().filter_map(|(stock, used)| self.stocks[stock].after(used));
        let all_free = self.free.map_or(0, read);
        let Some(free) = all_free.checked_sub(self.sets_one_aside.into()) else {
            return Ok(BigUint::ZERO);
        };
        Ok(match self.schedule.fill {
            Fill::Nothing => {
                let gain = |shown: &[u32]| {
                    kept.clone().map(|(stock, used)| shown[stock].min(used)).sum::<u32>()
                };
                let overlaps = &self.task.problem.overlaps;
                u32::from(overlaps.iter().all(|overlap| gain(&overlap.shown) == overlap.total))
                    .into()
            }
            Fill::Everything => {
                left.fold(factorial(free), |ways, span| ways / factorial(span.most))
            }
            Fill::Spans => {
                let read_count = |count: Change| read(count.counter);
                let known = self.departures.iter().filter_map(|&(_, count)| count.map(read_count));
                let known: u32 = known.chain(kept.clone().map(|(_, used)| used)).sum();
                let mut spans = self.closed.clone();
                for &(from, count) in &self.departures {
                    let moved = count.map_or_else(
                        || self.columns().saturating_sub(all_free + known),
                        read_count,
                    );
                    let leaving =
                        spans.iter_mut().filter(|span| **span == from).take(moved as usize);
                    leaving.for_each(|span| *span = from.after(1).unwrap_or(from));
                }
                untouched.of_length(free, left.chain(spans), resources)?
            }
            Fill::Series => match read(self.supplied()) {
                given if given > free => BigUint::ZERO,
                given => {
                    falling(free, given) * untouched.of_length(free - given, left, resources)?
                }
            },
        })
    }
}
