//! The core problem, to which every game reduces.
//!
//! A code takes one *choice* in each *column*. Each choice adds one to some *tallies*, and every
//! tally must end within its span. A tally is a *clue* (the right places of one guess) or a
//! *stock* (the copies of one scarce peg). A tally has at most one choice in a column, and a choice
//! has at most one stock. Whites add *overlaps*, which depend on the stocks alone.

use num_bigint::BigUint;
use smallvec::SmallVec;

use super::pegset::PegSet;

use crate::code::engine::support::numbers::{factorial, falling};

/// The values that a tally may end on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Span {
    pub least: u32,
    pub most: u32,
}

impl Span {
    pub fn exactly(value: u32) -> Self {
        Self { least: value, most: value }
    }

    pub fn is_exact(self) -> bool {
        self.least == self.most
    }

    pub fn contains(self, value: u32) -> bool {
        (self.least..=self.most).contains(&value)
    }

    /// What remains once `used` are counted, if that is not too many.
    pub fn after(self, used: u32) -> Option<Self> {
        Some(Self { least: self.least.saturating_sub(used), most: self.most.checked_sub(used)? })
    }
}

/// Indices of tallies, ascending, so that a stock comes last.
pub(crate) type Tallies = SmallVec<[u16; 8]>;

/// Pegs that are alike in one column. Only a choice without tallies has more than one.
#[derive(Clone, Debug)]
pub(crate) struct Choice {
    pub pegs: PegSet,
    pub tallies: Tallies,
}

impl Choice {
    /// Its size on a 64-bit machine. Shards depend on it, so it must be the same on all.
    const BYTES: usize = 64;

    pub fn weight(&self) -> u32 {
        self.pegs.len()
    }

    pub fn tallies(&self) -> impl Iterator<Item = usize> + Clone {
        self.tallies.iter().map(|&tally| usize::from(tally))
    }

    pub fn adds_to(&self, tally: usize) -> bool {
        self.tallies.contains(&(tally as u16))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Column {
    pub place: usize,
    pub choices: Vec<Choice>,
}

impl Column {
    pub fn weight(&self) -> u32 {
        self.choices.iter().map(Choice::weight).sum()
    }

    pub fn tallies(&self) -> impl Iterator<Item = usize> {
        self.choices.iter().flat_map(Choice::tallies)
    }
}

/// Blacks plus whites: the sum over stocks of min(`shown`, copies in the code) is `total`.
#[derive(Clone, Debug)]
pub(crate) struct Overlap {
    pub shown: Vec<u32>,
    pub total: u32,
}

impl Overlap {
    pub fn with(&self, copies: impl IntoIterator<Item = u32>) -> u32 {
        self.shown.iter().zip(copies).map(|(&shown, copies)| shown.min(copies)).sum()
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Problem {
    pub columns: Vec<Column>,
    /// The clues, which are exact, and then the stocks.
    pub spans: Vec<Span>,
    pub clues: usize,
    pub overlaps: Vec<Overlap>,
    /// Places that are no longer columns: each takes any of its pegs, whatever the rest do.
    pub settled: Vec<(usize, PegSet)>,
}

impl Problem {
    pub fn stocks(&self) -> &[Span] {
        &self.spans[self.clues..]
    }

    /// Roughly the memory that it takes.
    pub fn bytes(&self) -> u64 {
        let choices = self.choices().map(|choice| Choice::BYTES + 2 * choice.tallies.len());
        let overlaps = 4 * self.overlaps.len() * self.stocks().len();
        (choices.sum::<usize>() + overlaps + 64 * (self.columns.len() + self.settled.len() + 4))
            as u64
    }

    /// The stock that a choice draws on, as an index into [`stocks`](Self::stocks).
    pub fn stock_of(&self, choice: &Choice) -> Option<usize> {
        usize::from(*choice.tallies.last()?).checked_sub(self.clues)
    }

    /// Every choice, column by column. Methods name a choice by its position here.
    pub fn choices(&self) -> impl Iterator<Item = &Choice> {
        self.columns.iter().flat_map(|column| &column.choices)
    }

    /// The place and pegs of each of [`choices`](Self::choices).
    pub fn cells(&self) -> impl Iterator<Item = (usize, PegSet)> {
        self.columns
            .iter()
            .flat_map(|column| column.choices.iter().map(|choice| (column.place, choice.pegs)))
    }

    /// For each column, the position of its first choice in [`choices`](Self::choices).
    pub fn first_choices(&self) -> Vec<usize> {
        let mut next = 0;
        let sizes = self.columns.iter().map(|column| column.choices.len());
        sizes.map(|size| (next, next += size).0).collect()
    }

    /// For each tally, the number of columns that could add to it.
    pub fn reach(&self) -> Vec<u32> {
        let mut reach = vec![0; self.spans.len()];
        self.columns.iter().flat_map(Column::tallies).for_each(|tally| reach[tally] += 1);
        reach
    }

    /// The number of columns that could do without any stock.
    pub fn unstocked_columns(&self) -> u32 {
        let unstocked =
            |column: &&Column| column.choices.iter().any(|choice| self.stock_of(choice).is_none());
        self.columns.iter().filter(unstocked).count() as u32
    }

    /// The spans, narrowed by their reach and by the need to fill every column exactly once.
    pub fn narrowed_spans(&self, reach: &[u32]) -> Vec<Span> {
        let within_reach =
            |(span, &reach): (&Span, &u32)| Span { most: span.most.min(reach), ..*span };
        let mut spans: Vec<Span> = self.spans.iter().zip(reach).map(within_reach).collect();
        let stocks = &mut spans[self.clues..];
        let columns = self.columns.len() as u32;
        let supply = stocks.iter().map(|span| span.most).sum::<u32>() + self.unstocked_columns();
        let demand = stocks.iter().map(|span| span.least).sum::<u32>();
        for span in stocks {
            *span = Span {
                least: span.least.max(columns.saturating_sub(supply - span.most)),
                most: span.most.min(columns.saturating_sub(demand - span.least)),
            };
        }
        spans
    }

    /// Whether every code uses every copy of every stock, and nothing else.
    pub fn uses_whole_bag(&self) -> bool {
        let supply: u32 = self.stocks().iter().map(|span| span.most).sum();
        supply as usize == self.columns.len() && self.unstocked_columns() == 0
    }

    /// A number that the count of the columns cannot exceed.
    pub fn count_bound(&self) -> BigUint {
        let by_columns: BigUint = self.columns.iter().map(Column::weight).product();
        if self.unstocked_columns() > 0 {
            return by_columns;
        }
        let supply = self.stocks().iter().map(|span| span.most).sum();
        let mut by_bag = falling(supply, self.columns.len() as u32);
        if self.uses_whole_bag() {
            self.stocks().iter().for_each(|span| by_bag /= factorial(span.most));
        }
        by_columns.min(by_bag)
    }

    /// Whether it keeps the rules that this module's comment gives, on which every method relies.
    pub fn is_well_formed(&self) -> bool {
        let is_sound = |choice: &Choice| {
            choice.tallies.is_sorted_by(|a, b| a < b)
                && choice.tallies().all(|tally| tally < self.spans.len())
                && choice.tallies().filter(|&tally| tally >= self.clues).count() <= 1
                && choice.weight() >= 1
        };
        let has_tallies_once = |column: &Column| {
            let mut tallies: Vec<usize> = column.tallies().collect();
            tallies.sort_unstable();
            tallies.is_sorted_by(|a, b| a < b)
        };
        self.choices().all(is_sound)
            && self.columns.iter().all(has_tallies_once)
            && self.spans[..self.clues].iter().all(|span| span.is_exact())
            && self.overlaps.iter().all(|overlap| overlap.shown.len() == self.stocks().len())
    }

    /// Keeps the tallies that `keep` marks, renumbered, in the spans, choices and overlaps.
    pub fn retain_tallies(&mut self, keep: &[bool]) {
        fn retain_marked<T>(items: &mut Vec<T>, keep: &[bool]) {
            let mut marks = keep.iter();
            items.retain(|_| marks.next() == Some(&true));
        }

        let mut next = 0;
        let numbers: Vec<u16> =
            keep.iter().map(|&kept| (next, next += u16::from(kept)).0).collect();
        for choice in self.columns.iter_mut().flat_map(|column| &mut column.choices) {
            choice.tallies.retain(|tally| {
                let old = usize::from(std::mem::replace(tally, numbers[usize::from(*tally)]));
                keep[old]
            });
        }
        for overlap in &mut self.overlaps {
            retain_marked(&mut overlap.shown, &keep[self.clues..]);
        }
        retain_marked(&mut self.spans, keep);
        self.clues = keep[..self.clues].iter().filter(|&&kept| kept).count();
    }
}
