//! Compiles a problem and a schedule into steps.
//!
//! A state holds the sum so far of each open equation that is not interpolated, and the cells used by
//! each open vertex. With loose columns it also holds what the [`Ending`] needs to fill them.
//!
//! Steps also run backward. So a step demands 0 of each slot that it opens, and bounds each counter
//! from both sides: by what the cells so far can give, and by what those to come can still mend.

use super::ending::{Ending, Fill};
use super::graph::Graph;
use super::partial_sum::PartialSum;
use super::schedule::{Event, Schedule};
use super::slots::Slots;
use super::transition::{Change, Slot, Step, Steps, Transition};
use crate::code::engine::methods::Task;
use crate::code::engine::model::problem::{Choice, Problem, Span};

pub(super) struct Program<'a> {
    pub steps: Vec<Step>,
    pub ending: Ending<'a>,
}

/// Which marginals a program records.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Labels {
    None,
    /// Those of the choices that have a transition of their own, by their position.
    Choices,
    /// For each loose column, the codes that have this stock there and no clue counts.
    Filled(usize),
}

impl Labels {
    pub fn len(self, problem: &Problem) -> usize {
        match self {
            Self::None => 0,
            Self::Choices => problem.choices().count(),
            Self::Filled(_) => problem.columns.len(),
        }
    }
}

struct Compiler<'a> {
    problem: &'a Problem,
    schedule: &'a Schedule,
    graph: &'a Graph,
    labels: Labels,
    factors: &'a [(usize, i64)],
    first_choices: Vec<usize>,
    /// The span of each tally, and how many cells that could add to it are still to come.
    spans: Vec<Span>,
    to_come: Vec<u32>,
    columns_left: u32,
    slots: Slots<'a>,
    /// For each clue that is not interpolated, how far its equation has come.
    sums: Vec<Option<PartialSum>>,
    clue_slots: Vec<Option<Slot>>,
    vertex_slots: Vec<Option<Slot>>,
    eliminated: Vec<bool>,
    /// The stocks that count the copies which they owe, and the total of those.
    is_owing: Vec<bool>,
    owed: Option<Slot>,
    steps: Steps,
    ending: Ending<'a>,
}

impl<'a> Program<'a> {
    /// The program, or `None` if its state does not fit in a key.
    ///
    /// Each interpolated clue has a factor, by which its hits are weighed.
    pub fn compile(
        task: Task<'a>,
        schedule: &'a Schedule,
        labels: Labels,
        factors: &'a [(usize, i64)],
    ) -> Option<Self> {
        let (problem, graph, to_come) = (task.problem, &*schedule.graph, task.problem.reach());
        let mut spans = graph.spans(problem, &to_come);
        if let Labels::Filled(stock) = labels {
            // One free column and one copy of the stock are set aside for each other.
            spans[problem.clues + stock] = spans[problem.clues + stock].after(1)?;
        }
        let mut slots = Slots::new(&schedule.shape, schedule.spare_axes.clone());
        let stocks = spans[problem.clues..].to_vec();
        let ending =
            Ending::new(task, schedule, stocks, matches!(labels, Labels::Filled(_)), &mut slots)?;
        let owed = if schedule.has_switches() {
            Some(slots.reserve(graph.columns() as u32)?)
        } else {
            None
        };
        let mut clue_slots = vec![None; problem.clues];
        for (axis, &clue) in schedule.dense.iter().enumerate() {
            clue_slots[clue] = Some(Slot::Axis(axis));
        }
        let sum = |(clue, &equation)| {
            (!schedule.interpolated.contains(&clue)).then(|| PartialSum::new(equation))
        };
        let mut compiler = Compiler {
            problem,
            schedule,
            graph,
            labels,
            factors,
            first_choices: problem.first_choices(),
            spans,
            to_come,
            columns_left: graph.columns() as u32,
            slots,
            sums: schedule.basis.equations.iter().enumerate().map(sum).collect(),
            clue_slots,
            vertex_slots: vec![None; graph.neighbours.len()],
            eliminated: vec![false; graph.neighbours.len()],
            is_owing: vec![false; problem.stocks().len()],
            owed,
            steps: Steps::default(),
            ending,
        };
        for &event in &schedule.events {
            match event {
                Event::Switch(stock) => compiler.switch(stock)?,
                Event::Eliminate(column) if column < graph.columns() => {
                    compiler.eliminate_column(column)?
                }
                Event::Eliminate(stock) => compiler.eliminate_stock(stock)?,
            }
        }
        Some(Self { steps: compiler.steps.0, ending: compiler.ending })
    }
}

impl Compiler<'_> {
    /// Marks a vertex as eliminated, and gives its neighbours that are not.
    fn eliminate(&mut self, vertex: usize) -> Vec<usize> {
        self.eliminated[vertex] = true;
        self.graph.neighbours[vertex]
            .iter()
            .copied()
            .filter(|&next| !self.eliminated[next])
            .collect()
    }

    /// The most cells that a vertex counts.
    fn capacity(&self, vertex: usize) -> u32 {
        let most = vertex.checked_sub(self.graph.columns()).map_or(1, |stock| {
            self.ending.saturation(stock).unwrap_or(self.spans[self.problem.clues + stock].most)
        });
        most.min(self.graph.neighbours[vertex].len() as u32)
    }

    /// The slot of a vertex, which this opens if need be.
    fn slot_of(&mut self, vertex: usize) -> Option<Slot> {
        if self.vertex_slots[vertex].is_none() {
            // A stock that switches may owe one copy more than it has.
            let most = self.capacity(vertex) + u32::from(self.owed.is_some());
            let axis = self.slots.spare_axis(self.graph.capacity[vertex]);
            self.vertex_slots[vertex] = Some(axis.or_else(|| self.slots.open(most, 0))?);
        }
        self.vertex_slots[vertex]
    }

    /// Frees the slot of an eliminated vertex. An axis would leave most of each row idle, so it goes
    /// to a vertex from the key: the one that has met the most cells, and so has the most values.
    fn release(&mut self, slot: Slot) {
        let Slot::Axis(axis) = slot else { return self.slots.release(slot) };
        let most = self.schedule.shape.most(axis);
        let keyed = self.vertex_slots.iter().enumerate().filter_map(|(vertex, &own)| {
            let suits = !self.eliminated[vertex] && self.graph.capacity[vertex] == most;
            own.filter(|own| suits && matches!(own, Slot::Field(_))).map(|own| (vertex, own))
        });
        let met = |&(vertex, _): &(usize, Slot)| {
            self.graph.neighbours[vertex].iter().filter(|&&other| self.eliminated[other]).count()
        };
        let Some((vertex, field)) = keyed.max_by_key(met) else { return self.slots.release(slot) };
        let moved = |used| {
            Transition::new([Change::replace(field, used, 0), Change::replace(slot, 0, used)], 1)
        };
        self.steps.append((0..=self.capacity(vertex)).map(moved).collect());
        self.vertex_slots[vertex] = Some(slot);
        self.slots.release(field);
    }

    /// The ways to use one more cell of a vertex. No state admits more than one of them.
    fn uses_of(&mut self, vertex: usize) -> Option<Vec<Transition>> {
        let (slot, capacity) = (self.slot_of(vertex)?, self.capacity(vertex));
        let stock = vertex.checked_sub(self.graph.columns());
        let unchanged = |value| Transition::new([Change::within(slot, value, value)], 1);
        if let Some(owed) = self.owed.filter(|_| stock.is_some_and(|stock| self.is_owing[stock])) {
            let all = self.graph.columns() as u32;
            let paid = [Change::add(slot, -1, capacity + 1), Change::add(owed, -1, all)];
            return Some(vec![Transition::new(paid, 1), unchanged(0)]);
        }
        let counted =
            self.ending.one_more_counted().into_iter().chain([Change::add(slot, 1, capacity)]);
        let saturated = stock.and_then(|stock| self.ending.saturation(stock)).map(unchanged);
        Some(saturated.into_iter().chain([Transition::new(counted, 1)]).collect())
    }

    /// The transition that takes the choice at a position in a column, apart from its stock.
    fn take(
        &mut self,
        column: usize,
        position: usize,
        touched: &mut Vec<usize>,
    ) -> Option<Transition> {
        let choice = &self.problem.columns[column].choices[position];
        let mut taken =
            Transition::new([], i64::from(choice.weight()) * factor(choice, self.factors));
        taken.label =
            (self.labels == Labels::Choices).then(|| self.first_choices[column] + position);
        if let Some(stock) = self.problem.stock_of(choice) {
            self.to_come[self.problem.clues + stock] -= 1;
            touched.push(self.problem.clues + stock);
        }
        for (clue, sign) in self.schedule.basis.terms(choice) {
            let Some(sum) = &mut self.sums[clue] else { continue };
            if self.clue_slots[clue].is_none() {
                self.clue_slots[clue] = Some(self.slots.open(sum.capacity(), sum.zero())?);
            }
            sum.pass(sign);
            touched.push(clue);
            taken.changes.push(Change::add(self.clue_slots[clue]?, sign, sum.capacity()));
        }
        Some(taken)
    }

    /// The transitions that use the cell between a column and a stock, after `claim` on the column.
    fn use_cell(
        &mut self,
        (column, stock): (usize, usize),
        claim: &Transition,
        touched: &mut Vec<usize>,
    ) -> Option<Step> {
        let mut terms = Vec::new();
        if let Some(position) = self.graph.position(column, stock) {
            terms.push(self.take(column, position, touched)?);
        }
        // The final fill counts this stock here as if no clue saw it; this takes that back.
        terms.extend(self.graph.loose[column].then(|| Transition::new([], -1)));
        let uses = self.uses_of(stock)?;
        Some(
            uses.iter()
                .flat_map(|used| terms.iter().map(|term| claim.then(used).then(term)))
                .collect(),
        )
    }

    /// Adds a step, drops the states in which a tally that it `touched` can no longer be met, and
    /// frees the slots of the equations that it completes.
    fn push(&mut self, step: Step, mut touched: Vec<usize>) {
        let opening = self.slots.take_opening();
        self.steps.push(step.iter().map(|transition| opening.then(transition)).collect());
        touched.sort_unstable();
        touched.dedup();
        let owed = self.owed.map(|owed| Change::within(owed, 0, self.columns_left));
        let counted = self.ending.counted_at_most(self.graph.columns() as u32 - self.columns_left);
        let demands =
            touched.iter().filter_map(|&tally| self.demand(tally)).chain(owed).chain(counted);
        self.steps.append(vec![Transition::new(demands, 1)]);
        for clue in touched.into_iter().filter(|&tally| tally < self.problem.clues) {
            if let Some(slot @ Slot::Field(_)) = self.clue_slots[clue]
                && self.sums[clue].is_some_and(|sum| !sum.is_open())
            {
                self.slots.release(slot);
            }
        }
    }

    /// What a state must hold for a tally to be met yet.
    fn demand(&self, tally: usize) -> Option<Change> {
        let Some(stock) = tally.checked_sub(self.problem.clues) else {
            let (sum, slot) = self.sums[tally].zip(self.clue_slots[tally])?;
            let (low, high) = sum.window();
            return if sum.is_open() {
                (low > 0 || high < sum.capacity()).then(|| Change::within(slot, low, high))
            } else {
                Some(Change::replace(slot, low, 0))
            };
        };
        let vertex = self.graph.columns() + stock;
        let slot = self.vertex_slots[vertex].filter(|_| self.schedule.fill == Fill::Nothing)?;
        let (capacity, to_come) = (self.capacity(vertex), self.to_come[tally]);
        if self.is_owing[stock] {
            return (to_come <= capacity).then(|| Change::within(slot, 0, to_come));
        }
        let low = self.spans[tally].least.saturating_sub(to_come);
        let seen = self.graph.neighbours[vertex].len() as u32 - to_come;
        (low > 0 || seen < capacity).then(|| Change::within(slot, low, capacity.min(seen)))
    }

    /// From here on a stock is either ignored, or made to overflow with the weight −1.
    fn switch(&mut self, stock: usize) -> Option<()> {
        let (vertex, all) = (self.graph.columns() + stock, self.graph.columns() as u32);
        let (slot, owed, capacity) = (self.slot_of(vertex)?, self.owed?, self.capacity(vertex));
        let to_come = self.to_come[self.problem.clues + stock];
        let seen = self.graph.neighbours[vertex].len() as u32 - to_come;
        let mut step = Vec::new();
        for used in 0..=capacity.min(seen) {
            step.push(Transition::new([Change::replace(slot, used, 0)], 1));
            let owes = capacity + 1 - used;
            let debt = [Change::replace(slot, used, owes), Change::add(owed, owes as i32, all)];
            step.extend((owes <= to_come).then(|| Transition::new(debt, -1)));
        }
        self.is_owing[stock] = true;
        self.push(step, Vec::new());
        Some(())
    }

    fn eliminate_column(&mut self, column: usize) -> Option<()> {
        let (slot, stocks) = (self.vertex_slots[column], self.eliminate(column));
        self.columns_left -= 1;
        let unused = Transition::new(slot.map(|slot| Change::within(slot, 0, 0)), 1);
        let (mut step, mut touched) = (Vec::new(), Vec::new());
        step.extend(slot.map(|slot| Transition::new([Change::replace(slot, 1, 0)], 1)));
        if self.graph.loose[column] {
            let mut free = unused.then(&Transition::new(self.ending.one_more_free(), 1));
            free.label = matches!(self.labels, Labels::Filled(_)).then_some(column);
            step.push(free);
        }
        for (position, choice) in self.problem.columns[column].choices.iter().enumerate() {
            if self.problem.stock_of(choice).is_none() {
                step.push(unused.then(&self.take(column, position, &mut touched)?));
            }
        }
        for &stock in &stocks {
            step.extend(self.use_cell((column, stock), &unused, &mut touched)?);
        }
        if stocks.is_empty() && touched.is_empty() {
            self.steps.append(step);
        } else {
            self.push(step, touched);
        }
        slot.into_iter().for_each(|slot| self.release(slot));
        Some(())
    }

    fn eliminate_stock(&mut self, vertex: usize) -> Option<()> {
        // One step uses at most one cell, so only a single copy can meet all its cells at once.
        let (columns, capacity) = (self.eliminate(vertex), self.capacity(vertex));
        for batch in columns.chunks(if capacity <= 1 { columns.len().max(1) } else { 1 }) {
            let (mut step, mut touched) = (vec![Transition::new([], 1)], Vec::new());
            for &column in batch {
                let claim = Transition::new([Change::add(self.slot_of(column)?, 1, 1)], 1);
                step.extend(self.use_cell((column, vertex), &claim, &mut touched)?);
            }
            self.push(step, touched);
        }
        let (stock, slot) = (vertex - self.graph.columns(), self.vertex_slots[vertex]);
        if let Some(slot) = slot.filter(|_| self.is_owing[stock]) {
            self.slots.release(slot);
            return Some(());
        }
        let closing = self.ending.close(stock, slot, capacity, self.columns_left == 0);
        if let Some((step, slot)) = closing.zip(slot) {
            self.steps.append(step);
            self.release(slot);
        }
        Some(())
    }
}

/// The product of the factors of those clues that a choice hits.
fn factor(choice: &Choice, factors: &[(usize, i64)]) -> i64 {
    factors.iter().filter(|&&(clue, _)| choice.adds_to(clue)).map(|&(_, factor)| factor).product()
}
