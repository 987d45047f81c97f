//! Gathers what the paths of all runs say beside the count: odds, and a sample of codes.

use super::paths::Paths;
use super::system::System;
use crate::code::Peg;
use crate::random::Random;

/// The odds of each peg at each place, as a mean of the runs weighted by their shares of the count.
pub(super) struct OddsPool {
    places: usize,
    kinds: usize,
    cells: Vec<Cell>,
    /// The sum of the runs' squared shares.
    squares: f64,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    mean: f64,
    /// Sums over the runs of squared share × chance, and of squared share × squared chance.
    moments: [f64; 2],
}

impl OddsPool {
    /// The memory for a cell, with its copies in a run's odds and in an answer.
    pub const CELL_BYTES: usize = size_of::<Cell>() + 32;

    pub fn new(places: usize, kinds: usize) -> Self {
        Self { places, kinds, cells: vec![Cell::default(); places * kinds], squares: 0.0 }
    }

    /// Adds a run that has this share of all that has been found.
    pub fn add(&mut self, system: &System, paths: &Paths, share: f64) {
        let (kept, own) = ((1.0 - share) * (1.0 - share), share * share);
        self.squares = kept * self.squares + own;
        let chances = paths.chances(system, self.places, self.kinds);
        for (cell, chance) in self.cells.iter_mut().zip(chances.into_iter().map(f64::from)) {
            cell.mean += share * (chance - cell.mean);
            let [first, second] = cell.moments;
            cell.moments = [kept * first + own * chance, kept * second + own * chance * chance];
        }
    }

    /// Place by place.
    pub fn chances(&self) -> Vec<f64> {
        self.cells.iter().map(|cell| cell.mean.clamp(0.0, 1.0)).collect()
    }

    /// The largest standard error of a cell.
    pub fn worst_error(&self) -> f64 {
        let variance = |&Cell { mean, moments: [first, second] }: &Cell| {
            second - 2.0 * mean * first + mean * mean * self.squares
        };
        self.cells.iter().map(variance).fold(0.0, f64::max).sqrt()
    }
}

/// Codes that fit, each drawn from all the runs in proportion to its weight.
pub(super) struct CodePool {
    length: usize,
    /// The codes, one after another, once some run has found one.
    pub pegs: Vec<Peg>,
    random: Random,
}

impl CodePool {
    pub fn new(codes: usize, length: usize, random: Random) -> Self {
        Self { length, pegs: vec![0; codes * length], random }
    }

    /// Adds a run that has this share of all that has been found.
    pub fn add(&mut self, system: &System, paths: &Paths, share: f64) {
        let codes = self.pegs.chunks_mut(self.length.max(1));
        let mut replaced: Vec<_> = codes.filter(|_| self.random.fraction() < share).collect();
        paths.draw(system, &mut replaced, &mut self.random);
    }
}
