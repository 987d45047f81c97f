//! From the first tree to the best, by iterative broadening: searches that try ever more moves on
//! each set.
//!
//! The narrow searches give a good tree soon. After each, the full search gets two turns: one to
//! raise the lower bound in steps, so that it is good whenever the work is stopped, and one to go
//! straight for the proof, which is several times quicker. The transposition table carries the
//! full search from turn to turn.

use super::board::Board;
use super::bounds::first_bound;
use super::goal::{Cost, FAILURE, Goal, Prices, Tries};
use super::incumbent::FULL;
use super::search::Search;
use super::transpositions::Transpositions;
use super::{Checkpoint, Limits, Node, TreeOptions};
use crate::code::advice::guesses::Rows;
use crate::code::engine::Resources;
use crate::code::{Game, Stopped};

/// The moves that each search tries on a set.
const WIDTHS: [usize; 7] = [1, 3, 9, 27, 81, 243, FULL];
/// From this width on, a narrow search that gains nothing is the last.
const WIDE_ENOUGH: usize = 9;
/// A step of the bound aims to close one part in this many of the gap.
const GAP_PARTS: Cost = 16;
/// Up to so many codes a proof may be in reach, and gets so many times the work of each narrow search.
/// With more codes it waits until they are all done.
const PROVABLE_CODES: usize = 1 << 14;
const PROOF_SHARE: f64 = 6.0;
/// The work between two checkpoints: at least this, or one part in so many of all the work so far.
const FIRST_SLICE: f64 = 5e8;
const SLICES: f64 = 16.0;
/// The most sets in a checkpoint, and the bytes that each takes until it is stored.
const MOST_KEPT_SETS: usize = 1 << 17;
const BYTES_PER_KEPT_SET: usize = 256;

/// A strategy for some codes, which is whole at every moment.
pub(super) struct Broadening<'a> {
    pub game: &'a Game,
    pub codes: &'a Rows,
    pub options: TreeOptions<'a>,
    pub limits: &'a Limits,
    /// The table that holds true bounds, which the search takes up if it can try every guess.
    pub transpositions: &'a Transpositions,
    /// That of its checkpoints.
    pub identity: [u64; 2],
    pub root: Node,
    /// No strategy costs less, by the prices and tries of the latest search.
    pub bound: Cost,
    /// No strategy wins every game in fewer tries.
    pub fewest_tries: usize,
    /// The work of the slices that have led to checkpoints.
    pub work: f64,
}

/// The board of a position. It is made when first needed, and stays `None` inside if there is no room.
type LazyBoard<'a> = Option<Option<Board<'a>>>;

impl<'a> Broadening<'a> {
    /// What is proved so far: the least cost or, for the shortest longest game, the fewest tries.
    pub fn proved(&self) -> u64 {
        if self.options.goal == Goal::Worst { self.fewest_tries as u64 } else { self.bound }
    }

    /// Makes the strategy as good as it can be made. When stopped, it keeps what it has gained.
    pub fn run(&mut self, resources: &Resources) -> Result<(), Stopped> {
        let board = &mut None;
        if self.options.goal != Goal::Worst {
            let (prices, tries) = self.options.goal.prices_and_tries();
            return self.broaden(resources, board, prices, tries, &WIDTHS);
        }
        // Take one try after another off the longest game, until that fails.
        while self.root.worst() > self.fewest_tries {
            let (tries, before) = (self.root.worst() - 1, self.root.clone());
            self.bound = 0;
            self.broaden(resources, board, Prices::NO_LOSS, Tries::new(tries), &WIDTHS)?;
            if self.root.worst() > tries {
                if self.bound >= FAILURE {
                    self.fewest_tries = tries + 1;
                }
                // How far a failed search came may depend on the threads.
                self.root = before;
                break;
            }
        }
        // Nothing so far has cared how long the other games are, so make the gains that come quickly.
        self.bound = 0;
        let tries = Tries::new(self.root.worst());
        self.broaden(resources, board, Prices::FEWEST_GUESSES, tries, &WIDTHS[..2])
    }

    fn broaden(
        &mut self,
        resources: &Resources,
        board: &mut LazyBoard<'a>,
        prices: Prices,
        tries: Tries,
        widths: &[usize],
    ) -> Result<(), Stopped> {
        let Self { game, codes, limits, .. } = *self;
        let is_first_fixed = self.options.first.is_some();
        let first = is_first_fixed.then_some(&self.root.play);
        self.bound = self.bound.max(first_bound(game, codes, first, prices, tries));
        let first_cost = self.root.cost(prices, tries);
        if first_cost <= self.bound {
            return Ok(());
        }
        if board.is_none() {
            *board = Some(Board::new(resources, game, codes, tries, limits)?);
        }
        let board = board.as_ref().and_then(Option::as_ref);
        let is_exact = board.is_some_and(|board| board.has_all_guesses);
        // What is learned from some of the guesses must not be taken for true of all.
        let apart = (!is_exact).then(|| Transpositions::new(limits.cache_bytes));
        let transpositions = apart.as_ref().unwrap_or(self.transpositions);
        let search = board.map(|board| Search::new(board, prices, tries, transpositions));
        // On a fixed budget, all of it goes to the tree.
        let alternates = is_exact && limits.work.is_none() && widths.contains(&FULL);
        let prover = search.as_ref().filter(|_| alternates);

        let mut is_stalled = false;
        for &width in widths {
            if is_stalled && width != FULL {
                continue;
            }
            let before = self.root.cost(prices, tries);
            let metered = resources.within(f64::INFINITY);
            match &search {
                Some(search) => self.improve(search, &metered, width)?,
                None => {
                    let pass = Piecewise { resources, limits, prices, width };
                    pass.improve(game, &mut self.root, codes.clone(), tries)?;
                }
            }
            is_stalled = self.root.cost(prices, tries) == before && width >= WIDE_ENOUGH;
            if let Some(search) = prover {
                resources.attempt(metered.spent(), |resources| self.raise(search, resources))?;
                if codes.len() <= PROVABLE_CODES && self.bound < self.root.cost(prices, tries) {
                    let prove = |resources: &Resources| self.improve(search, resources, FULL);
                    resources.attempt(PROOF_SHARE * metered.spent(), prove)?;
                }
            }
            if self.root.cost(prices, tries) <= self.bound {
                break;
            }
            self.save()?;
        }
        // How far each search came may depend on the threads, but this tree does not.
        if let Some(search) = prover.filter(|_| self.bound < first_cost) {
            let mut searcher = search.searcher(resources, FULL);
            searcher.rewrite(&mut self.root, search.root, is_first_fixed)?;
        }
        Ok(())
    }

    /// Makes the strategy the best within this width.
    fn improve(
        &mut self,
        search: &Search,
        resources: &Resources,
        width: usize,
    ) -> Result<(), Stopped> {
        let keeps_move = self.options.first.is_some();
        self.in_slices(resources, &|this, resources| {
            search.searcher(resources, width).improve(&mut this.root, search.root, keeps_move)
        })?;
        if width == FULL && search.board.has_all_guesses {
            self.bound = self.root.cost(search.bounds.prices, search.root.tries);
        }
        Ok(())
    }

    /// Raises the bound in steps, until it is the cost of the best strategy.
    fn raise(&mut self, search: &Search, resources: &Resources) -> Result<(), Stopped> {
        let cost = self.root.cost(search.bounds.prices, search.root.tries);
        let split =
            self.options.first.as_ref().map(|_| search.board.split_as(search.root, &self.root));
        self.in_slices(resources, &|this, resources| {
            let mut searcher = search.searcher(resources, FULL);
            while this.bound < cost {
                let limit = this.bound + (cost - this.bound).div_ceil(GAP_PARTS);
                this.bound = match &split {
                    Some(split) => searcher.cost_of(split, limit)?.min(FAILURE),
                    None => searcher.solve(search.root, limit)?,
                };
                if this.bound < limit {
                    break;
                }
            }
            Ok(())
        })
    }

    /// Runs `job` to its end. If checkpoints are wanted it is cut short now and then and begun
    /// again, which costs little, since the transposition table takes it back to where it was.
    fn in_slices(
        &mut self,
        resources: &Resources,
        job: &dyn Fn(&mut Self, &Resources) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        while self.options.keeper.is_some() {
            let slice = FIRST_SLICE.max(self.work / SLICES);
            if resources.attempt(slice, |resources| job(self, resources))?.is_some() {
                return Ok(());
            }
            self.work += slice;
            self.save()?;
        }
        job(self, resources)
    }

    /// Hands a checkpoint to the keeper, if there is one.
    pub fn save(&mut self) -> Result<(), Stopped> {
        let (identity, bound) = (self.identity, self.proved());
        let Some(keeper) = &mut self.options.keeper else { return Ok(()) };
        let most = MOST_KEPT_SETS.min(self.limits.cache_bytes / 2 / BYTES_PER_KEPT_SET);
        let (root, entries) = (self.root.clone(), self.transpositions.largest(most));
        let is_broken = keeper(&Checkpoint { identity, root, bound, entries }).is_break();
        if is_broken { Err(Stopped::Cancelled) } else { Ok(()) }
    }
}

/// The search of a position that is too large for one board. Its first moves stay as they are.
struct Piecewise<'a> {
    resources: &'a Resources,
    limits: &'a Limits,
    prices: Prices,
    width: usize,
}

impl Piecewise<'_> {
    /// Improves each of the highest branches that has room for a board of its own.
    fn improve(
        &self,
        game: &Game,
        node: &mut Node,
        codes: Rows,
        tries: Tries,
    ) -> Result<(), Stopped> {
        let Self { resources, limits, prices, width } = *self;
        resources.report(None)?;
        let (parts, tries) = (node.play.split(game, &codes), tries.next());
        // A long game would otherwise hold its codes once for each move.
        drop(codes);
        for ((response, child), codes) in node.branches.iter_mut().zip(parts.into_values()) {
            let game = &*node.play.rules_after(game, *response);
            if child.cost(prices, tries) <= first_bound(game, &codes, None, prices, tries) {
                continue;
            }
            if let Some(board) = Board::new(resources, game, &codes, tries, limits)? {
                let transpositions = Transpositions::new(limits.cache_bytes);
                let search = Search::new(&board, prices, tries, &transpositions);
                search.searcher(resources, width).improve(child, search.root, false)?;
            } else {
                self.improve(game, child, codes, tries)?;
            }
        }
        Ok(())
    }
}
