//! The least that a set of codes can cost, from its size alone or by its own codes.
//!
//! If a guess hits one code at most and can get 13 other replies, then at best one code is found by
//! the first guess, 13 by the second, 169 by the third, and so on. That bounds both the guesses in
//! all and the codes that so many tries can win. A question doubles the codes that can be won.

use super::goal::{Cost, FAILURE, Prices, Tries};
use super::node::Move;
use super::planes::Shape;
use super::split::Set;
use super::table::{Code, Table, whole};
use crate::code::advice::guesses::{Rows, guesses_needed, legal};
use crate::code::engine::Resources;
use crate::code::{Game, Guesses, Scoring};

/// The fixed-point unit of a rating, and the bit from which it counts certain losses.
const RATING_UNIT: f64 = 65536.0;
pub(super) const RATING_LOSS_BIT: u32 = 44;

/// The most that one guess can do.
#[derive(Clone, Copy)]
pub(super) struct Branching {
    /// The codes that it hits. It is 1 only where a guess must be the secret to hit it.
    pub hits: usize,
    /// The different replies that it gets from the other codes.
    pub replies: usize,
}

impl Branching {
    /// What holds for every legal guess of `game`, among so many codes.
    pub fn of(game: &Game, codes: usize) -> Self {
        let (length, scoring) = (game.length(), game.scoring());
        let copies = || game.bag().supply(length);
        let replies = scoring.replies(length).take(codes + 2).count();
        if game.guesses() == Guesses::Distinct && copies().any(|copies| copies > 1) {
            return Self { hits: codes, replies };
        }
        // Where guess and secret hold the same pegs, exactly one place cannot be wrong.
        let has_near_miss = scoring != Scoring::BlackWhite && copies().sum::<usize>() > length;
        let unheard = if scoring == Scoring::Common { 0 } else { 2 - usize::from(has_near_miss) };
        Self { hits: 1, replies: replies.saturating_sub(unheard) }
    }
}

/// The bounds of sets of up to some number of codes, under one goal.
pub(super) struct LowerBounds {
    pub prices: Prices,
    pub branching: Branching,
    /// By size: the price of the fewest guesses that find all the codes.
    fewest: Vec<Cost>,
    /// By size: an estimate of the guesses that good play takes.
    likely: Vec<u64>,
    /// By tries, the first being a guess: the most codes that they win. The last covers any set.
    capacities: Vec<usize>,
}

impl LowerBounds {
    pub fn new(
        game: &Game,
        prices: Prices,
        tries: Tries,
        branching: Branching,
        codes: usize,
    ) -> Self {
        let branching =
            Branching { hits: branching.hits.max(1), replies: branching.replies.max(1) };
        let fan = branching.replies << usize::from(tries.has_questions());
        let mut capacities = vec![0];
        let mut fewest = vec![0];
        while fewest.len() <= codes {
            let capacity = fan.saturating_mul(fewest.len() - 1).saturating_add(branching.hits);
            for size in fewest.len()..=capacity.min(codes) {
                fewest.push(fewest[size - 1] + prices.guess * capacities.len() as Cost);
            }
            capacities.push(capacity.min(codes));
        }
        let estimate = |size: f64| size * guesses_needed(size, game.scoring()) * RATING_UNIT;
        let likely = [0].into_iter().chain((1..=codes).map(|size| estimate(size as f64) as u64));
        Self { prices, branching, fewest, likely: likely.collect(), capacities }
    }

    /// The most codes that the tries can win.
    pub fn most_won(&self, tries: Tries) -> usize {
        let capacity = self.capacities[tries.count().min(self.capacities.len() - 1)];
        capacity << usize::from(tries.asks_now())
    }

    fn losses(&self, size: usize, tries: Tries) -> u64 {
        size.saturating_sub(self.most_won(tries)) as u64
    }

    /// No set of this size costs less. It may be above [`FAILURE`].
    pub fn by_size(&self, size: usize, tries: Tries) -> Cost {
        self.fewest[size] + self.prices.loss * self.losses(size, tries)
    }

    /// How unpromising a part of this size is: by its certain losses, then by its likely guesses.
    pub fn rating(&self, size: usize, tries: Tries) -> u64 {
        self.likely[size] + (self.losses(size, tries) << RATING_LOSS_BIT)
    }

    /// Whether every set of this size costs exactly its bound.
    pub fn is_tight(&self, size: usize, tries: Tries) -> bool {
        // Two codes are tried in turn. A last try hits one code, for each answer to its question.
        size <= 1
            || tries.count() == 0
            || self.branching.hits == 1 && (size == 2 || tries.count() == 1)
    }

    /// The price of the next move itself, in a game against each of `size` codes.
    pub fn move_cost(&self, size: usize, tries: Tries) -> Cost {
        if tries.asks_now() { 0 } else { self.prices.guess * size as Cost }
    }

    /// The least cost of a move that has this shape on `set`: even parts are best.
    pub fn by_shape(&self, set: Set, Shape { parts, hits }: Shape) -> Cost {
        let (size, tries, parts) = (set.codes.len(), set.tries, parts.max(1));
        let left = size.saturating_sub(if hits { self.branching.hits } else { 0 });
        let (each, larger) = (left / parts, left % parts);
        self.move_cost(size, tries)
            + self.by_size(each, tries.next()) * (parts - larger) as Cost
            + self.by_size(left.div_ceil(parts), tries.next()) * larger as Cost
    }

    /// The bound from trying only a set's own codes as the guess, the code that reaches it if one
    /// does, and the cells that this looked at.
    ///
    /// Most tiny sets are settled so: by a code that tells the others apart or, since any other guess
    /// gives up the chance to hit, by one that leaves a single pair together. The first guesses of
    /// `table` must be those that hit its codes. The bound holds whatever other guesses are legal.
    pub fn by_own_codes(&self, table: &Table, set: Set) -> (Cost, Option<Code>, usize) {
        let (codes, size, tries) = (set.codes, set.codes.len(), set.tries);
        let least = self.by_size(size, tries).min(FAILURE);
        if tries.asks_now() || tries.count() == 0 {
            return (least, None, 0);
        } else if self.is_tight(size, tries) {
            return (least, Some(codes[0]), 0);
        } else if self.branching.hits > 1 || size > self.branching.replies + 2 {
            return (least, None, 0);
        }
        let (mut widest, mut looks) = ((0, codes[0]), 0);
        for &guess in codes {
            let mut seen = [0u64; 4];
            for mark in codes.iter().map(|&code| table.mark(code, guess.into())) {
                seen[mark / 64] |= 1 << (mark % 64);
            }
            looks += size;
            let parts = seen.iter().map(|word| word.count_ones() as usize).sum::<usize>() - 1;
            if parts > widest.0 {
                widest = (parts, guess);
            }
            if parts == size - 1 {
                break;
            }
        }
        let (parts, guess) = widest;
        let own = self.by_shape(set, Shape { parts, hits: true });
        let other = self.by_shape(set, Shape { parts: self.branching.replies, hits: false });
        // All parts are single codes, but perhaps for one pair.
        let is_reached = parts + 2 >= size;
        let best = (is_reached && own <= other).then_some(guess);
        (own.min(other).clamp(least, FAILURE), best, looks)
    }

    /// The fewest tries that could win all of `size` codes.
    pub fn fewest_tries(&self, size: usize) -> usize {
        self.capacities.partition_point(|&capacity| capacity < size)
    }
}

/// A bound for the strategies with this `first` move, or for all, that needs no table of guesses.
pub(super) fn first_bound(
    game: &Game,
    codes: &Rows,
    first: Option<&Move>,
    prices: Prices,
    tries: Tries,
) -> Cost {
    let branching = Branching::of(game, codes.len());
    let bounds = LowerBounds::new(game, prices, tries, branching, codes.len());
    if let Some(first) = first {
        let parts = first.split(game, codes).into_values();
        let later = parts.map(|part| first_bound(game, &part, None, prices, tries.next()));
        return (bounds.move_cost(codes.len(), tries) + later.sum::<Cost>()).min(FAILURE);
    }
    if codes.len() <= (branching.replies + 2).min(u8::MAX.into())
        && let guesses = legal::seatings(game, codes.iter())
        && let Ok(Some(table)) = Table::of_guesses(&Resources::new(0), game, codes, &guesses)
    {
        let set = Set { codes: &whole(codes), fingerprint: 0, tries, confirmed: &[] };
        return bounds.by_own_codes(&table, set).0;
    }
    bounds.by_size(codes.len(), tries).min(FAILURE)
}
