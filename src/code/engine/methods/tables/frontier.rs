//! Follows an order of elimination without running it, to forecast the states of each layer.

use super::ending::{Departure, Fill, departures};
use super::graph::MAX_CLOSED_COPIES;
use super::partial_sum::PartialSum;
use super::schedule::Scheduler;
use super::totals::Totals;
use crate::code::engine::model::problem::{Choice, Span};
use crate::code::engine::support::cost::tables as costs;
use crate::code::engine::support::layers::Key;

/// A number of vertices for each capacity from 0 to 3.
pub(super) type ByCapacity = [u32; 4];

/// What is open at some point of an order.
pub(super) struct Frontier<'a> {
    scheduler: &'a Scheduler<'a>,
    /// For each vertex its eliminated neighbours, or `None` once it is eliminated itself.
    seen: Vec<Option<u32>>,
    /// Vertices in the state.
    open: Vec<usize>,
    /// For each clue that is in the key, how far its equation has come.
    sums: Vec<Option<PartialSum>>,
    /// The closed columns: all of them, the loose ones, and those that may have taken no stock.
    closed_columns: u32,
    loose_columns: u32,
    unstocked_columns: u32,
    /// The span and the cells of each closed stock that had any.
    closed_stocks: Vec<(Span, u32)>,
    /// The cells that those may have used.
    closed_cells: Span,
}

/// The steps from layer to layer that an event takes, and the transitions of all those together.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub steps: f64,
    pub transitions: f64,
}

impl<'a> Frontier<'a> {
    pub fn new(scheduler: &'a Scheduler<'a>) -> Self {
        let Scheduler { graph, basis, dense, interpolated, .. } = scheduler;
        let is_in_key = |clue| !dense.contains(&clue) && !interpolated.contains(&clue);
        let sum = |(clue, &equation)| is_in_key(clue).then(|| PartialSum::new(equation));
        Self {
            scheduler,
            seen: vec![Some(0); graph.neighbours.len()],
            open: Vec::new(),
            sums: basis.equations.iter().enumerate().map(sum).collect(),
            closed_columns: 0,
            loose_columns: 0,
            unstocked_columns: 0,
            closed_stocks: Vec::new(),
            closed_cells: Span::exactly(0),
        }
    }

    pub fn eliminate(&mut self, vertex: usize) -> Effort {
        let Scheduler { task, graph, spans, fill, .. } = self.scheduler;
        let (problem, columns) = (task.problem, graph.columns());
        let (mut cells, mut transitions) = (0u32, 0);
        for &neighbour in &graph.neighbours[vertex] {
            let Some(seen) = &mut self.seen[neighbour] else { continue };
            *seen += 1;
            if *seen == 1 {
                self.open.push(neighbour);
            }
            let (column, stock) = (vertex.min(neighbour), vertex.max(neighbour));
            let position = graph.position(column, stock);
            position.into_iter().for_each(|at| self.pass(&problem.columns[column].choices[at]));
            cells += 1;
            transitions += u32::from(position.is_some()) + u32::from(graph.loose[column]);
        }
        let mut steps = if cells == 0 { costs::IDLE_STEP } else { 1.0 };
        let mut stays = false;
        if let Some(column) = problem.columns.get(vertex) {
            let unstocked = column.choices.iter().filter(|each| problem.stock_of(each).is_none());
            let unstocked = unstocked.inspect(|choice| self.pass(choice)).count() as u32;
            steps = if unstocked > 0 { 1.0 } else { steps };
            transitions += unstocked + u32::from(graph.loose[vertex]);
            transitions += u32::from(self.seen[vertex] != Some(0));
            self.closed_columns += 1;
            self.loose_columns += u32::from(graph.loose[vertex]);
            self.unstocked_columns += unstocked.min(1);
        } else if let degree @ 1.. = graph.neighbours[vertex].len() as u32 {
            let span = spans[problem.clues + vertex - columns];
            let used = self.used(vertex, degree);
            if span.most > 1 {
                // Its own counter multiplies the states while its cells are decided.
                let values = 1.0 + f64::from(used.most) / 2.0;
                steps = values * f64::from(cells) + costs::CLOSING_STEP;
                transitions = (values * f64::from(transitions + cells)) as u32;
            }
            let gifts = if *fill == Fill::Series { span.most + 1 } else { 1 };
            transitions += (used.most + 1) * gifts.min(MAX_CLOSED_COPIES);
            stays = !problem.overlaps.is_empty()
                || *fill != Fill::Nothing && span.most > MAX_CLOSED_COPIES;
            if !stays {
                self.closed_stocks.push((span, degree));
                self.closed_cells.least += used.least;
                self.closed_cells.most += used.most;
            }
        } else {
            steps = 0.0;
        }
        self.seen[vertex] = None;
        self.open.retain(|&open| open != vertex);
        self.open.extend(stays.then_some(vertex));
        Effort { steps, transitions: transitions.into() }
    }

    fn pass(&mut self, choice: &Choice) {
        for (clue, sign) in self.scheduler.basis.terms(choice) {
            self.sums[clue].iter_mut().for_each(|sum| sum.pass(sign));
        }
    }

    /// How many cells a vertex may have used, of those that it has `seen`.
    fn used(&self, vertex: usize, seen: u32) -> Span {
        let Scheduler { task, graph, spans, fill, .. } = self.scheduler;
        let Some(stock) = vertex.checked_sub(graph.columns()) else {
            return Span { least: 0, most: 1 };
        };
        let span = spans[task.problem.clues + stock];
        let to_come = graph.neighbours[vertex].len() as u32 - seen;
        let least = if *fill == Fill::Nothing { span.least.saturating_sub(to_come) } else { 0 };
        Span { least, most: span.most.min(seen).max(least) }
    }

    /// For each small capacity, the open vertices that have it. These could be spare axes.
    pub fn open_by_capacity(&self) -> ByCapacity {
        let mut open = ByCapacity::default();
        for capacity in self.open.iter().map(|&vertex| self.scheduler.graph.capacity[vertex]) {
            open.get_mut(capacity as usize).into_iter().for_each(|count| *count += 1);
        }
        open
    }

    /// The combinations of the sums in the key, or `None` if the key would need too many bits.
    pub fn sum_states(&self) -> Option<f64> {
        let open = self.sums.iter().flatten().filter(|sum| sum.is_open());
        let capacities = self.open.iter().map(|&vertex| self.scheduler.graph.capacity[vertex]);
        let capacities = capacities.chain(open.clone().map(|sum| sum.capacity()));
        let bits: u32 = capacities.map(|capacity| capacity.max(1).ilog2() + 2).sum();
        (bits <= Key::BITS).then(|| open.map(|sum| f64::from(sum.values())).product())
    }

    /// Roughly the combinations of everything else in the state.
    ///
    /// Each column that is open or closed has used a copy, has taken no stock, is free, or is still
    /// unused. So the counters add up to a known total, but for what the state has forgotten.
    pub fn vertex_states(&self) -> f64 {
        let Scheduler { graph, fill, unstocked_columns, .. } = self.scheduler;
        let open_columns = self.open.iter().filter(|&&vertex| vertex < graph.columns()).count();
        let total = self.closed_columns + open_columns as u32;
        let mut totals = Totals::new(total);
        for &vertex in &self.open {
            let seen = self.seen[vertex].unwrap_or(graph.neighbours[vertex].len() as u32);
            totals.add(self.used(vertex, seen));
        }
        totals.add(Span { least: 0, most: self.loose_columns });
        let (mut forgotten, mut orderings) = (self.closed_cells, 1.0);
        if *fill == Fill::Spans {
            forgotten = Span::exactly(0);
            let (mut above, mut rank) = (0, 0.0);
            let (stocks, columns) = (self.closed_stocks.iter().copied(), graph.columns() as u32);
            for Departure { most, is_implied, .. } in
                departures(stocks, columns, *unstocked_columns)
            {
                // Only stocks that have left the span above can leave this one, but for its own.
                rank = 1.0 + rank * f64::from(above.min(most)) / f64::from(most);
                (above, orderings) = (most, orderings * rank);
                match is_implied {
                    true => forgotten.most = most,
                    false => totals.add(Span { least: 0, most }),
                }
            }
        }
        let least = total.saturating_sub(forgotten.most + self.unstocked_columns);
        let states = totals.between(least, total.saturating_sub(forgotten.least));
        (states / libm::pow(orderings, costs::ORDERED_SPANS)).max(1.0)
    }
}
