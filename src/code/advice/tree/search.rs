//! Branch and bound over sets of codes.
//!
//! The cost of a set is the least, over all moves, of the move's own price and the costs of the
//! parts that it leaves. [`Searcher::solve`] is given a limit, the cost to beat. It tries moves from
//! the most promising on, and drops each as soon as bounds on its parts add up to the limit. The
//! bounds are raised in three rounds, each dearer than the last and each over all parts:
//!
//! 1. a probe: the part's size, what its own codes can do as guesses, and the transposition table;
//! 2. a scan: the least that any move could make of it, by the sizes of the parts that it leaves;
//! 3. solving it, up to its share of what is missing to the limit.
//!
//! A narrow search tries only the few best-rated moves of each set. The order of moves, and which
//! ones a narrow search keeps, depend on the set alone, and the first of the best moves wins. So
//! neither threads nor what that table has forgotten can change a tree.

use std::cmp::Reverse;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::board::Board;
use super::bounds::LowerBounds;
use super::canonical::Canonical;
use super::goal::{Cost, FAILURE, Prices, Tries};
use super::incumbent::{FULL, Incumbent};
use super::planes::{Planes, Shape, Shapes};
use super::split::{Set, Split};
use super::transpositions::{Entry, Fingerprint, Transpositions, Value, mix};
use super::weights::{Candidate, Weights};
use crate::code::Stopped;
use crate::code::advice::guesses::{Rows, Symmetries};
use crate::code::engine::{Resources, locked};

/// Up to so many codes for each possible response, shapes alone order the moves on a set, and bound
/// it. They say less than the sizes of the parts, but are several times quicker to find.
const ORDERED_BY_SHAPE: usize = 3;
const BOUNDED_BY_SHAPE: usize = 10;
/// From so many codes on, the parts of a set share the task of refuting a move.
const SHARED_FROM: usize = 200;
/// A thread is started only if it has this many moves to try.
const MOVES_PER_THREAD: usize = 4;
/// The work of splitting a set or weighing a move on it, and what each code adds to that.
const WORK_PER_MOVE: f64 = 60.0;
const WORK_PER_CODE: f64 = 3.0;
/// The work of a look at the transposition table.
const WORK_PER_RECALL: f64 = 60.0;
/// The work between two reports to the watcher.
const WORK_PER_REPORT: f64 = 1e5;

/// What all threads share.
pub(super) struct Search<'a> {
    pub board: &'a Board<'a>,
    pub bounds: LowerBounds,
    /// The set of all the board's codes.
    pub root: Set<'a>,
    transpositions: &'a Transpositions,
    canonical: Option<Canonical>,
}

impl<'a> Search<'a> {
    pub fn new(
        board: &'a Board<'a>,
        prices: Prices,
        tries: Tries,
        transpositions: &'a Transpositions,
    ) -> Self {
        let Board { game, codes, branching, has_all_guesses, .. } = *board;
        let bounds = LowerBounds::new(game, prices, tries, branching, codes.len());
        let canonical = Canonical::of(game).filter(|_| has_all_guesses);
        Self { board, bounds, root: board.whole(tries), transpositions, canonical }
    }

    /// A searcher that tries at most `width` moves on each set.
    pub fn searcher(&'a self, resources: &'a Resources, width: usize) -> Searcher<'a> {
        Searcher { search: self, resources, width, unreported: 0.0 }
    }
}

/// One thread's part in a search.
pub(super) struct Searcher<'a> {
    pub search: &'a Search<'a>,
    resources: &'a Resources,
    width: usize,
    unreported: f64,
}

/// A set, and what is known of it so far.
#[derive(Clone, Copy)]
struct Probed<'a> {
    set: Set<'a>,
    key: Fingerprint,
    value: Value,
    is_scanned: bool,
}

impl<'a> Searcher<'a> {
    /// The cost of `set` if that is under `limit`, or else a bound that is not.
    pub fn solve(&mut self, set: Set, limit: Cost) -> Result<Cost, Stopped> {
        let mut probed = self.probe(set);
        self.deepen(&mut probed, limit).map(|()| probed.value.bound)
    }

    /// The first of the best moves on a set that has a strategy.
    ///
    /// The transposition table holds no moves, since sets that share an entry need different ones.
    pub fn best_move(&mut self, set: Set) -> Result<usize, Stopped> {
        let Search { board, bounds, .. } = self.search;
        if let (_, Some(code), _) = bounds.by_own_codes(board.table(set), set) {
            return Ok(code.into());
        }
        let cost = self.solve(set, FAILURE)?;
        let best = self.try_moves(set, Incumbent::new(cost, cost + 1))?.1;
        Ok(best.expect("some move has the set's cost"))
    }

    /// Finds the cost of a set if that is under `limit`, or else raises its bound that far.
    fn deepen(&mut self, probed: &mut Probed<'_>, limit: Cost) -> Result<(), Stopped> {
        let Probed { set, value, .. } = *probed;
        if !value.is_exact && value.bound < limit {
            let (bound, best) = self.try_moves(set, Incumbent::new(value.bound, limit))?;
            self.learn(probed, Value { bound, is_exact: best.is_some() });
        }
        Ok(())
    }

    fn try_moves(&mut self, set: Set, best: Incumbent) -> Result<(Cost, Option<usize>), Stopped> {
        let best = Mutex::new(best);
        match self.planes_if_small(set, ORDERED_BY_SHAPE) {
            Some(planes) => self.try_by_shape(set, &planes.shapes(set.codes), &best)?,
            None => self.try_by_rating(set, &best)?,
        }
        Ok(locked(&best).result())
    }

    /// Tries the moves on a small set, one shape at a time, since most shapes are never reached.
    fn try_by_shape(
        &mut self,
        set: Set,
        shapes: &Shapes,
        best: &Mutex<Incumbent>,
    ) -> Result<(), Stopped> {
        let Search { board, bounds, .. } = self.search;
        let weights = Weights::new(bounds, set.codes.len(), set.tries);
        self.spend(shapes.work)?;
        let narrower = shapes.widest().flat_map(|Shape { parts, hits }| {
            (if hits { 0 } else { 2 }..=parts).map(move |parts| Shape { parts, hits })
        });
        let mut order: SmallVec<[_; 32]> =
            narrower.map(|shape| (bounds.by_shape(set, shape), shape)).collect();
        order.sort_unstable_by_key(|&(bound, Shape { parts, hits })| {
            (bound, Reverse(2 * parts + 3 * usize::from(hits)))
        });
        let (mut width, mut seen, mut rank) = (self.width, FxHashSet::default(), 0);
        for (bound, shape) in order {
            if width == 0 || locked(best).limit_for(rank, bound).is_none() {
                break;
            }
            let (mut candidates, mut incumbent) = (Vec::new(), locked(best));
            for play in shapes.moves(shape).filter(|&play| board.allows(set, play)) {
                self.charge_move(set);
                let candidate = weights.one(board.table(set), set.codes, play);
                incumbent.offer(&mut candidates, width, candidate);
            }
            drop(incumbent);
            candidates.sort_unstable();
            if width != FULL {
                width -= candidates.len();
            }
            for candidate in candidates {
                self.try_move(set, (rank, candidate), best, &mut seen)?;
                rank += 1;
            }
        }
        Ok(())
    }

    /// Tries the moves on a large set, on several threads if there are enough of them.
    fn try_by_rating(&mut self, set: Set, best: &Mutex<Incumbent>) -> Result<(), Stopped> {
        let (search, board, width) = (self.search, self.search.board, self.width);
        let weights = Weights::new(&search.bounds, set.codes.len(), set.tries);
        let (mut candidates, mut incumbent) = (Vec::new(), locked(best));
        let work = weights.all(board.table(set), set.codes, |candidate| {
            if board.allows(set, candidate.play) {
                incumbent.offer(&mut candidates, width, candidate);
            }
        });
        drop(incumbent);
        candidates.sort_unstable();
        self.spend(work)?;
        let is_free = board.has_all_guesses && !set.tries.asks_now() && set.confirmed.is_empty();
        if width == FULL && is_free && candidates.len() > 1 {
            let codes = set.codes.iter().map(|&code| board.codes.row(code.into()));
            let codes = Rows::of(board.game.length(), codes);
            let symmetries = Symmetries::of(board.game, &codes, true);
            self.spend(symmetries.work + WORK_PER_MOVE * candidates.len() as f64)?;
            candidates.retain(|guess| !symmetries.lower(board.guesses.row(guess.play)));
        }
        // Moves that leave the same parts have the same rating, so one thread meets them all.
        let batches: Vec<_> = candidates.chunk_by(|a, b| a.rating == b.rating).collect();
        let next = AtomicUsize::new(0);
        let work = |searcher: &mut Searcher<'_>| {
            let mut seen = FxHashSet::default();
            loop {
                let rank = next.fetch_add(1, Relaxed);
                let Some(&batch) = batches.get(rank) else { return Ok(()) };
                seen.clear();
                for &candidate in batch {
                    searcher.try_move(set, (rank, candidate), best, &mut seen)?;
                }
            }
        };
        match self.resources.thread_limit().min(batches.len() / MOVES_PER_THREAD) {
            0 | 1 => work(self),
            threads => (self.resources)
                .in_parallel(0..threads, |part, _| work(&mut search.searcher(part, width)))
                .map(drop),
        }
    }

    /// Tries a move against the incumbent, unless one that leaves the same parts has been `seen`.
    fn try_move(
        &mut self,
        set: Set,
        (rank, candidate): (usize, Candidate),
        best: &Mutex<Incumbent>,
        seen: &mut FxHashSet<Fingerprint>,
    ) -> Result<(), Stopped> {
        let Some(limit) = locked(best).limit_for(rank, candidate.bound) else { return Ok(()) };
        self.charge_move(set);
        let split = self.search.board.split(set, candidate.play);
        if seen.insert(split.fingerprint()) {
            let cost = self.cost_of(&split, limit)?;
            locked(best).enter(rank, candidate.play, cost, limit);
        }
        self.spend(0.0)
    }

    /// The cost of the move that makes `split` if that is under `limit`, or else a bound that is not.
    pub fn cost_of(&mut self, split: &Split, limit: Cost) -> Result<Cost, Stopped> {
        let (bounds, size) = (&self.search.bounds, split.codes.len());
        let by_size = |part: Set| bounds.by_size(part.codes.len(), part.tries);
        let mut total =
            bounds.move_cost(size, split.tries) + split.parts().map(by_size).sum::<Cost>();
        let mut parts = SmallVec::<[_; 16]>::new();
        parts.extend(split.parts().filter(|part| !bounds.is_tight(part.codes.len(), part.tries)));
        // Marks are numbered by chance, and the largest parts have the most to add.
        parts.sort_unstable_by_key(|part| (Reverse(part.codes.len()), part.codes[0]));
        let mut open = Vec::with_capacity(parts.len());
        for part in parts {
            if total >= limit {
                return Ok(total);
            }
            let probed = self.probe(part);
            total = total + probed.value.bound - by_size(part);
            open.extend((!probed.value.is_exact).then_some(probed));
        }
        for part in open.iter_mut().filter(|part| !part.is_scanned) {
            if total >= limit {
                return Ok(total);
            }
            let others = total - part.value.bound;
            self.scan(part)?;
            total = others + part.value.bound;
        }
        // Small parts are the cheapest to raise, so they go first. The work of raising a large one
        // grows steeply as it nears its cost, so at first each is asked only for its share.
        open.reverse();
        for is_shared in [size >= SHARED_FROM, false] {
            let mut codes_left: Cost = open.iter().map(|part| part.set.codes.len() as Cost).sum();
            for part in &mut open {
                if total >= limit {
                    return Ok(total);
                }
                let (others, size) = (total - part.value.bound, part.set.codes.len() as Cost);
                let missing = limit - total;
                let asked = if is_shared { (missing * size).div_ceil(codes_left) } else { missing };
                self.deepen(part, part.value.bound + asked)?;
                (total, codes_left) = (others + part.value.bound, codes_left - size);
            }
            open.retain(|part| !part.value.is_exact);
        }
        Ok(total)
    }

    /// What can be told of a set without a scan.
    fn probe<'s>(&mut self, set: Set<'s>) -> Probed<'s> {
        let Search { board, bounds, transpositions, .. } = self.search;
        let (bound, best, looks) = bounds.by_own_codes(board.table(set), set);
        self.unreported += looks as f64;
        let value = Value { bound, is_exact: best.is_some() };
        let own = Probed { set, key: 0, value, is_scanned: false };
        if value.is_exact {
            return own;
        }
        let key = self.key(set);
        match transpositions.get(key) {
            Some(value) => Probed { key, value, is_scanned: true, ..own },
            None => Probed { key, ..own },
        }
    }

    /// Raises the bound of a set to the least that any move has on it.
    fn scan(&mut self, probed: &mut Probed<'_>) -> Result<(), Stopped> {
        let (Search { board, bounds, .. }, set, mut least) = (self.search, probed.set, FAILURE);
        let work = if let Some(planes) = self.planes_if_small(set, BOUNDED_BY_SHAPE) {
            let shapes = planes.shapes(set.codes);
            least = shapes.widest().map(|it| bounds.by_shape(set, it)).fold(least, Cost::min);
            shapes.work
        } else {
            let weights = Weights::new(bounds, set.codes.len(), set.tries);
            weights.all(board.table(set), set.codes, |it| least = least.min(it.bound))
        };
        self.learn(probed, Value { bound: least.max(probed.value.bound), is_exact: false });
        self.spend(work)
    }

    fn learn(&self, probed: &mut Probed<'_>, value: Value) {
        probed.value = value;
        self.search.transpositions.put(probed.key, Entry::new(probed.set.codes.len(), value));
    }

    fn planes_if_small(&self, set: Set, per_mark: usize) -> Option<&'a Planes> {
        let table = self.search.board.table(set);
        table.planes.as_ref().filter(|_| set.codes.len() <= per_mark * table.marks)
    }

    /// A set's cost also depends on the prices, the tries that are left, what is confirmed, and the width.
    ///
    /// Which moves a narrow search keeps depends on the names of the pegs, so only the full one
    /// takes sets in their canonical form.
    fn key(&mut self, set: Set) -> Fingerprint {
        let is_free = self.width == FULL && set.confirmed.is_empty();
        self.unreported += WORK_PER_RECALL;
        let codes = match self.search.canonical.as_ref().filter(|_| is_free) {
            Some(canonical) => {
                self.unreported += canonical.work(self.search.board.codes, set.codes);
                canonical.fingerprint(self.search.board.codes, set.codes)
            }
            None => set.fingerprint,
        };
        // The high bits keep these numbers apart from one another, and from those of codes.
        let [count, width] = [set.tries.count(), self.width].map(|it| it.min(0xff_ffff) as u64);
        let (price, asks) = (self.search.bounds.prices.guess, u64::from(set.tries.asks_now()));
        let stage = mix(1 << 60 | price << 49 | count << 25 | width << 1 | asks);
        let cells = set.confirmed.iter().map(|&(place, peg)| (place as u64) << 8 | u64::from(peg));
        cells.fold(codes ^ stage, |key, cell| key ^ mix(2 << 60 | cell))
    }

    fn charge_move(&mut self, set: Set) {
        self.unreported += WORK_PER_MOVE + WORK_PER_CODE * set.codes.len() as f64;
    }

    fn spend(&mut self, work: f64) -> Result<(), Stopped> {
        self.unreported += work;
        if self.unreported < WORK_PER_REPORT {
            return Ok(());
        }
        self.resources.spend(std::mem::take(&mut self.unreported), None)
    }
}
