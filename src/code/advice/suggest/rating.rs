//! How well a guess splits the codes, by a strategy's measure.

use std::mem;

use super::Strategy;
use crate::code::advice::guesses::{Columns, Key, Rows, guesses_needed};
use crate::code::{Game, Peg, limits};

/// The work of rating a guess, apart from its codes. Work is counted in codes scored.
pub(super) const WORK_PER_GUESS: usize = 24;

/// Lower is better. Costs are integers so that equal splits tie exactly, in any order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rating {
    pub cost: u64,
    pub cannot_win: bool,
}

/// The fixed-point unit of costs that are not whole numbers.
const ONE: f64 = (1u64 << 24) as f64;

const LANES: usize = 4;

/// Rates guesses against one set of codes.
pub(super) struct Rater {
    pub columns: Columns,
    strategy: Strategy,
    /// What the strategy charges for leaving a part of each size.
    costs: Vec<u64>,
    /// Codes by key, in several lanes so that a run of one key does not stall. Zero between calls.
    tally: Vec<[u32; LANES]>,
}

impl Rater {
    pub fn new(game: &Game, codes: &Rows, strategy: Strategy) -> Self {
        let (columns, scoring) = (Columns::new(game, codes), game.scoring());
        let cost = |size: usize| {
            let codes = size as f64;
            match strategy {
                _ if size == 0 => 0,
                Strategy::Lookahead => (codes * guesses_needed(codes, scoring) * ONE) as u64,
                Strategy::Entropy | Strategy::Consistent => {
                    (codes * libm::log2(codes) * ONE) as u64
                }
                Strategy::Minimax => size as u64,
                Strategy::Parts => size as u64 - 1,
                Strategy::Expected => (size as u64).pow(2),
            }
        };
        let tally = vec![[0; LANES]; columns.keys];
        Self { columns, strategy, costs: (0..=codes.len()).map(cost).collect(), tally }
    }

    /// Rates a split into parts of these sizes, the winning reply's included.
    pub fn rate_split(&self, sizes: impl Iterator<Item = u32>, can_win: bool) -> Rating {
        let costs = sizes.map(|size| self.costs[size as usize]);
        let cost = match self.strategy {
            Strategy::Minimax => costs.max().unwrap_or(0),
            // The code that is hit needs no further guess.
            Strategy::Lookahead => costs.sum::<u64>() - self.costs[usize::from(can_win)],
            _ => costs.sum(),
        };
        Rating { cost, cannot_win: !can_win }
    }

    /// Rates the guess that gets these replies from the codes.
    pub fn rate(&mut self, keys: &[Key]) -> Rating {
        let mut lent = mem::take(&mut self.tally);
        let (columns, tally) = (&self.columns, lent.as_mut_slice());
        let (reply, win) = (|key| usize::from(columns.reply(key)), usize::from(columns.win));
        let rating = if keys.len() <= 2 * tally.len() {
            keys.iter().for_each(|&key| tally[reply(key)][0] += 1);
            let can_win = tally[win][0] > 0;
            self.rate_split(keys.iter().map(|&key| mem::take(&mut tally[reply(key)][0])), can_win)
        } else {
            let (groups, rest) = keys.as_chunks::<LANES>();
            for group in groups {
                for (lane, &key) in group.iter().enumerate() {
                    tally[usize::from(key)][lane] += 1;
                }
            }
            rest.iter().for_each(|&key| tally[usize::from(key)][0] += 1);
            for key in 0..if columns.hides_right { tally.len() } else { 0 } {
                tally[reply(key as Key)][0] += mem::take(&mut tally[key]).iter().sum::<u32>();
            }
            let can_win = tally[win] != [0; LANES];
            self.rate_split(tally.iter_mut().map(|lanes| mem::take(lanes).iter().sum()), can_win)
        };
        self.tally = lent;
        rating
    }

    /// Rates each guess, scoring only the places from where it differs from the one before.
    pub fn rate_all<'a>(&mut self, guesses: &'a Rows) -> Vec<(Rating, &'a [Peg])> {
        let (length, width) = (guesses.length, self.columns.codes);
        // Layer `n` holds the keys of the first `n` places of `previous`.
        let mut layers = vec![0; (length + 1) * width];
        let mut previous: &[Peg] = &[];
        let mut laid = [0; limits::KINDS];
        let rated = guesses.iter().map(|guess| {
            let shared = previous.iter().zip(guess).take_while(|(old, new)| old == new).count();
            previous[shared..].iter().for_each(|&peg| laid[usize::from(peg)] -= 1);
            for (place, &peg) in guess.iter().enumerate().skip(shared) {
                let (before, after) = layers[place * width..][..2 * width].split_at_mut(width);
                self.columns.lay(before, place, peg, laid[usize::from(peg)], after);
                laid[usize::from(peg)] += 1;
            }
            previous = guess;
            (self.rate(&layers[length * width..]), guess)
        });
        rated.collect()
    }
}
