//! The cells that tie columns to stocks, as a graph.
//!
//! A vertex is *open* from when a neighbour is eliminated until it is eliminated itself. Only open
//! vertices are in the state, so the order decides the cost.

use crate::code::engine::model::problem::{Problem, Span};

/// Loose columns keep a stock with more copies than this in the key to the end.
pub(super) const MAX_CLOSED_COPIES: u32 = 8;

/// Vertices are the columns, then the stocks.
pub(super) struct Graph {
    /// Whether each column is written as "any stock, with corrections" rather than choice by choice.
    pub loose: Vec<bool>,
    pub neighbours: Vec<Vec<usize>>,
    /// How many of its cells each vertex can use.
    pub capacity: Vec<u32>,
    /// For each column and stock, the position of their choice in the column.
    positions: Vec<Vec<Option<u8>>>,
}

impl Graph {
    /// With `loosen`, columns are loose wherever that takes fewer cells.
    pub fn new(problem: &Problem, loosen: bool) -> Self {
        let (columns, stocks) = (problem.columns.len(), problem.stocks().len());
        let mut graph = Self {
            loose: Vec::new(),
            neighbours: vec![Vec::new(); columns + stocks],
            capacity: vec![1; columns],
            positions: Vec::new(),
        };
        for (index, column) in problem.columns.iter().enumerate() {
            let mut positions = vec![None; stocks];
            for (position, choice) in column.choices.iter().enumerate() {
                problem
                    .stock_of(choice)
                    .into_iter()
                    .for_each(|stock| positions[stock] = Some(position as u8));
            }
            // For each stock: `None` if it is banned here, or else whether a clue counts it.
            let is_counted = |position: u8| column.choices[usize::from(position)].tallies.len() > 1;
            let cells: Vec<_> = positions.iter().map(|position| position.map(is_counted)).collect();
            graph.positions.push(positions);
            let size = |skipped| cells.iter().filter(|&&cell| cell != skipped).count();
            let loose = loosen && size(Some(false)) < size(None);
            for stock in (0..stocks).filter(|&stock| cells[stock] != loose.then_some(false)) {
                graph.neighbours[index].push(columns + stock);
                graph.neighbours[columns + stock].push(index);
            }
            graph.loose.push(loose);
        }
        // A stock that stays to the end must not seem small enough for an axis.
        let capacity = |(span, cells): (&Span, u32)| match span.most {
            most @ ..=MAX_CLOSED_COPIES => most.min(cells),
            most => most,
        };
        let stocks: Vec<u32> =
            problem.stocks().iter().zip(graph.cells_of_stocks()).map(capacity).collect();
        graph.capacity.extend(stocks);
        graph
    }

    pub fn columns(&self) -> usize {
        self.loose.len()
    }

    /// The position in a column of the choice that draws on a stock's vertex.
    pub fn position(&self, column: usize, stock: usize) -> Option<usize> {
        self.positions[column][stock - self.columns()].map(usize::from)
    }

    /// For each stock, its number of cells.
    pub fn cells_of_stocks(&self) -> impl Iterator<Item = u32> + Clone {
        self.neighbours[self.columns()..].iter().map(|cells| cells.len() as u32)
    }

    /// The spans that a sweep heeds. Narrowed ones hold for whole codes, and not for loose cells.
    pub fn spans(&self, problem: &Problem, reach: &[u32]) -> Vec<Span> {
        if self.has_loose_columns() { problem.spans.clone() } else { problem.narrowed_spans(reach) }
    }

    /// The first stock that nothing tells from this one: it has the same span, and neither has a cell.
    pub fn first_twin(&self, problem: &Problem, stock: usize) -> usize {
        let is_untouched = |stock: usize| self.neighbours[self.columns() + stock].is_empty();
        let is_alike = |&other: &usize| {
            is_untouched(other) && problem.stocks()[other] == problem.stocks()[stock]
        };
        (0..stock).filter(|_| is_untouched(stock)).find(is_alike).unwrap_or(stock)
    }

    pub fn has_loose_columns(&self) -> bool {
        self.loose.contains(&true)
    }

    /// Eliminates `pivots` in turn, and every other vertex as soon as it has no neighbour left.
    pub fn order_by(&self, pivots: impl IntoIterator<Item = usize>) -> Vec<usize> {
        let mut left: Vec<usize> = self.neighbours.iter().map(Vec::len).collect();
        let mut order: Vec<usize> = (0..left.len()).filter(|&vertex| left[vertex] == 0).collect();
        for pivot in pivots {
            if std::mem::take(&mut left[pivot]) == 0 {
                continue;
            }
            order.push(pivot);
            for &neighbour in &self.neighbours[pivot] {
                if left[neighbour] == 1 {
                    order.push(neighbour);
                }
                left[neighbour] = left[neighbour].saturating_sub(1);
            }
        }
        order
    }
}
