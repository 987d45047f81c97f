//! Many rows of pegs in one allocation.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use crate::code::engine::{self, Region};
use crate::code::{Game, Peg, Solver, Stopped};

/// The most codes, and the most pegs in them all, that advice lists.
const MOST_CODES: usize = 1 << 16;
const MOST_PEGS: usize = 1 << 20;

/// Rows of one length, in the order in which they were added.
#[derive(Clone)]
pub(crate) struct Rows {
    /// The number of places in a row.
    pub length: usize,
    /// Kept apart from `pegs` because rows may be empty.
    rows: usize,
    pegs: Vec<Peg>,
}

impl Rows {
    pub fn new(length: usize) -> Self {
        Self { length, rows: 0, pegs: Vec::new() }
    }

    pub fn of<'a>(length: usize, rows: impl IntoIterator<Item = &'a [Peg]>) -> Self {
        let mut codes = Self::new(length);
        rows.into_iter().for_each(|row| codes.push(row));
        codes
    }

    /// The `count` codes that fit `game`, in order, unless they are too many to list.
    pub fn fitting(solver: &Solver, game: &Game, count: &BigUint) -> Result<Option<Self>, Stopped> {
        let length = game.length();
        let count = match usize::try_from(count) {
            Ok(0) => return Ok(Some(Self::new(length))),
            Ok(count) if count <= MOST_CODES.min(MOST_PEGS / length.max(1)) => count,
            _ => return Ok(None),
        };
        // Gathering and sorting spares the counts that listing in order would take.
        let pegs = engine::all_codes(solver.resources(), &Region::whole(game))?;
        let mut rows: Vec<_> = (0..count).map(|row| &pegs[row * length..][..length]).collect();
        rows.sort_unstable();
        Ok(Some(Self::of(length, rows)))
    }

    pub fn push(&mut self, row: &[Peg]) {
        debug_assert_eq!(row.len(), self.length);
        self.pegs.extend_from_slice(row);
        self.rows += 1;
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.rows
    }

    pub fn row(&self, index: usize) -> &[Peg] {
        &self.pegs[index * self.length..][..self.length]
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[Peg]> + Clone {
        (0..self.rows).map(|index| self.row(index))
    }

    /// The first half of the rows, and the rest.
    pub fn halves(&self) -> [Self; 2] {
        let halves = [0..self.rows / 2, self.rows / 2..self.rows];
        halves.map(|half| Self::of(self.length, half.map(|index| self.row(index))))
    }

    /// How many rows hold each peg at each place: `[place][peg]`.
    pub fn ways(&self, kinds: usize) -> Vec<Vec<u32>> {
        let mut ways = vec![vec![0; kinds]; self.length];
        for row in self.iter() {
            for (tally, &peg) in ways.iter_mut().zip(row) {
                tally[usize::from(peg)] += 1;
            }
        }
        ways
    }

    /// The questions whose answer these codes leave open, the nearest to even first.
    pub fn open_questions(&self, game: &Game) -> Vec<(usize, Peg)> {
        let ways = self.ways(game.bag().kinds());
        super::open_questions(game, self.rows as u32, |place, peg| ways[place][usize::from(peg)])
    }

    /// The rows that have a key, by that key. Every part keeps their order.
    pub fn split<K: Ord>(&self, key: impl Fn(&[Peg]) -> Option<K>) -> BTreeMap<K, Self> {
        let mut parts = BTreeMap::new();
        for (key, row) in self.iter().filter_map(|row| Some((key(row)?, row))) {
            parts.entry(key).or_insert_with(|| Self::new(self.length)).push(row);
        }
        parts
    }
}
