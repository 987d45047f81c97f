//! What a set of clues crosses off a grid: every peg that no code fitting them has at that place.
//!
//! The engine's odds answer that for any game. But a search asks it thousands of times, so once the
//! grid allows few enough codes they are listed, and each question is an intersection of bit sets.

use std::ops::ControlFlow;

use num_traits::{ToPrimitive, Zero};

use super::grid::Grid;
use crate::code::{Game, Peg, Solver, Stopped};

/// The most codes that are listed, and the most pegs that scoring them by every clue may look at.
const MOST_CODES: usize = 1 << 19;
const MOST_SCORING: usize = 1 << 27;

/// In rough nanoseconds, the work that the engine does not count: to put a question to it, for each
/// cell of the odds, and for each peg of a listed code or word of a bit set that is looked at.
const QUESTION_WORK: f64 = 30_000.0;
const CELL_WORK: f64 = 200.0;
const LOOK_WORK: f64 = 2.0;

/// Makes trials with any choice of one game's clues.
pub(in crate::code::advice) struct Propagator<'a> {
    pub(super) game: &'a Game,
    listing: Option<Listing>,
}

/// The codes that the rules and one grid allow. Each set below has a bit for each of them.
struct Listing {
    grid: Grid,
    codes: usize,
    /// For each clue, the codes of which it is true.
    fitting: Vec<Vec<u64>>,
    /// For each place and peg, the codes that have it there.
    holding: Vec<Vec<u64>>,
}

/// The words of a bit set that are not zero, each with its position.
type Sparse = Vec<(usize, u64)>;

impl<'a> Propagator<'a> {
    pub fn new(game: &'a Game) -> Self {
        Self { game, listing: None }
    }

    fn listing_for(&self, known: &Grid) -> Option<&Listing> {
        self.listing.as_ref().filter(|listing| known.is_within(&listing.grid))
    }

    /// Lists the codes that `known` allows, if that is yet to be done and they are few enough.
    pub(super) fn prepare(&mut self, solver: &Solver, known: &Grid) -> Result<(), Stopped> {
        if self.listing_for(known).is_some() {
            return Ok(());
        }
        let (length, kinds, clues) =
            (self.game.length(), self.game.bag().kinds(), self.game.clues());
        let scoring = (length * (clues.len() + 1)).max(1);
        // A quarter of the memory, in bits.
        let room =
            solver.memory_limit().saturating_mul(2) / (length * kinds + clues.len() + 1) as u64;
        let most = (MOST_CODES.min(MOST_SCORING / scoring) as u64).min(room) as usize;
        let allowed = self.game.with_clues(known.as_clues().collect());
        let Some(codes) = solver.count(&allowed)?.to_usize().filter(|&codes| codes <= most) else {
            return Ok(());
        };
        solver.resources().spend((codes * scoring) as f64 * LOOK_WORK, None)?;
        let sets = |many| vec![vec![0; codes.div_ceil(64)]; many];
        let (mut fitting, mut holding) = (sets(clues.len()), sets(length * kinds));
        let mut listed = 0;
        solver.list(&allowed, |code| {
            let (word, bit) = (listed / 64, 1 << (listed % 64));
            for (set, _) in fitting.iter_mut().zip(clues).filter(|(_, clue)| clue.holds_for(code)) {
                set[word] |= bit;
            }
            for (place, &peg) in code.iter().enumerate() {
                holding[place * kinds + usize::from(peg)][word] |= bit;
            }
            listed += 1;
            ControlFlow::Continue(())
        })?;
        self.listing = Some(Listing { grid: known.clone(), codes, fitting, holding });
        Ok(())
    }

    /// Takes `known` as given, for any number of trials.
    pub(super) fn given<'b>(&'b self, known: &'b Grid) -> Given<'b> {
        let listed = self.listing_for(known).map(|listing| {
            let all = |word: usize| u64::MAX >> (64 * (word + 1)).saturating_sub(listing.codes);
            let mut codes: Sparse =
                (0..listing.codes.div_ceil(64)).map(|at| (at, all(at))).collect();
            for ((place, peg), holding) in self.game.cells().zip(&listing.holding) {
                if listing.grid.is_open(place, peg) && !known.is_open(place, peg) {
                    keep(&mut codes, |word| !holding[word]);
                }
            }
            (listing, codes)
        });
        Given { game: self.game, known, listed }
    }
}

/// A propagator that takes one grid as known.
pub(super) struct Given<'a> {
    game: &'a Game,
    pub known: &'a Grid,
    /// A listing, and those of its codes that `known` allows.
    listed: Option<(&'a Listing, Sparse)>,
}

impl Given<'_> {
    /// What stays open once these clues are added, or `None` if no code is left.
    pub fn narrowed(&self, solver: &Solver, clues: &[usize]) -> Result<Option<Grid>, Stopped> {
        let (game, kinds) = (self.game, self.game.bag().kinds());
        let Some((listing, codes)) = &self.listed else {
            let cells = game.length() * (kinds + clues.len());
            solver.resources().spend(QUESTION_WORK + cells as f64 * CELL_WORK, None)?;
            let chosen = clues.iter().map(|&clue| game.clues()[clue].clone());
            let odds =
                solver.odds(&game.with_clues(self.known.as_clues().chain(chosen).collect()))?;
            let is_open = |place, peg| !odds.ways(place, peg).is_zero();
            return Ok((!odds.count().is_zero()).then(|| Grid::new(game, is_open)));
        };
        // Most cells are shown to be open by one of the first words.
        let looks = codes.len() * (clues.len() + 2) + 8 * listing.holding.len();
        solver.resources().spend(looks as f64 * LOOK_WORK, None)?;
        let mut codes = codes.clone();
        for &clue in clues {
            keep(&mut codes, |word| listing.fitting[clue][word]);
        }
        let is_open = |place, peg: Peg| {
            let holding = &listing.holding[place * kinds + usize::from(peg)];
            self.known.is_open(place, peg)
                && codes.iter().any(|&(at, bits)| bits & holding[at] != 0)
        };
        Ok((!codes.is_empty()).then(|| Grid::new(game, is_open)))
    }
}

fn keep(codes: &mut Sparse, mask: impl Fn(usize) -> u64) {
    codes.retain_mut(|(word, bits)| {
        *bits &= mask(*word);
        *bits != 0
    });
}
