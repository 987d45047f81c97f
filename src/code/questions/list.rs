//! The codes that fit, in order.
//!
//! A plain [`Walk`] finds them while they are dense. When it stalls, counts find the largest branch
//! around it that holds few codes. Those are gathered and sorted, and the walk goes on behind it.

use std::fmt;
use std::iter::FusedIterator;
use std::ops::ControlFlow;

use crate::code::engine::{self, Region, Stride, Walk};
use crate::code::{Game, Peg, Solver, Stopped};

/// The pegs that a walk may try between two codes, beside a few for each place.
const PATIENCE: usize = 3000;
/// The most codes in a gathered branch. It starts small, so that the first codes come soon.
const FIRST_BATCH: usize = 256;
const LAST_BATCH: usize = 1 << 18;
/// The bytes that a gathered code takes beside its pegs, which are held twice for a moment.
const GATHERED_OVERHEAD: u64 = 40;

/// The codes that fit a game, each found when it is asked for. [`Solver::codes`] makes it.
///
/// It ends after the last code, or after an error.
pub struct Codes {
    solver: Solver,
    /// Where the codes come from that are not gathered yet, until there are no more.
    walk: Result<Option<Box<Walk>>, Stopped>,
    /// Codes that were found together and are still to come, the lowest last.
    gathered: Vec<Vec<Peg>>,
    batch: usize,
    /// The longest prefix known to have more than a batch of codes.
    crowded: Option<Vec<Peg>>,
    strides: u64,
}

impl Codes {
    /// The codes of `game`, of which about `wanted` or more will be used.
    fn new(solver: &Solver, game: &Game, wanted: usize) -> Self {
        let (region, mut gathered) = (Region::whole(game), Vec::new());
        let walk = if let Some(words) = game.words() {
            engine::fitting_words(solver.resources(), &region, words).map(|fitting| {
                gathered.extend(fitting.into_iter().rev().map(<[Peg]>::to_vec));
                None
            })
        } else if game.length() == 0 {
            gathered.extend(game.fits(&[]).then(Vec::new));
            Ok(None)
        } else {
            Ok(Some(Box::new(Walk::new(&region))))
        };
        let batch = wanted.min(solver.largest_batch(game));
        Self { solver: solver.clone(), walk, gathered, batch, crowded: None, strides: 0 }
    }

    /// Hands `visit` the codes to come until it says `Break`. A later call goes on from there.
    fn resume(&mut self, visit: &mut dyn FnMut(&[Peg]) -> ControlFlow<()>) -> Result<(), Stopped> {
        // An error leaves no walk behind.
        let mut walk = std::mem::replace(&mut self.walk, Ok(None))?;
        loop {
            let flow = if let Some(code) = self.gathered.pop() {
                visit(&code)
            } else {
                let Some(walk) = &mut walk else { return Ok(()) };
                if self.strides.is_multiple_of(256) {
                    self.solver.report(None)?;
                }
                self.strides += 1;
                match walk.advance(PATIENCE + 8 * walk.game().length()) {
                    Stride::Found => visit(walk.path()),
                    Stride::Stalled => self.gather(walk).map(ControlFlow::Continue)?,
                    Stride::Finished => return Ok(()),
                }
            };
            if flow.is_break() {
                self.walk = Ok(walk);
                return Ok(());
            }
        }
    }

    /// Gathers the sparse branch in which `walk` has stalled, if it is in one, and moves it past.
    fn gather(&mut self, walk: &mut Walk) -> Result<(), Stopped> {
        let (solver, region) = (&self.solver, Region::whole(walk.game()));
        let (path, next) = walk.frontier();
        let Some(depth) = self.sparse_depth(&region, path)? else {
            self.crowded = Some(path.to_vec());
            return Ok(());
        };
        let pegs = engine::all_codes(solver.resources(), &region.starting_with(&path[..depth]))?;
        let is_to_come = |code: &&[Peg]| {
            (&code[..path.len()], code.get(path.len()).map_or(0, |&peg| peg.into())) >= (path, next)
        };
        let codes = pegs.chunks(walk.game().length()).filter(is_to_come);
        self.gathered = codes.map(<[Peg]>::to_vec).collect();
        self.gathered.sort_unstable_by(|a, b| b.cmp(a));
        self.crowded = depth.checked_sub(1).map(|depth| path[..depth].to_vec());
        let largest = solver.largest_batch(walk.game());
        if self.gathered.len() > self.batch / 16 && self.batch < largest {
            (self.batch, self.crowded) = ((4 * self.batch).min(largest), None);
        }
        walk.skip(depth);
        Ok(())
    }

    /// The length of the shortest prefix of `path` that at most a batch of codes begin with.
    fn sparse_depth(&self, region: &Region<'_>, path: &[Peg]) -> Result<Option<usize>, Stopped> {
        let shared = |other: &Vec<Peg>| other.iter().zip(path).take_while(|(a, b)| a == b).count();
        let mut low = self.crowded.as_ref().map_or(0, |crowded| shared(crowded) + 1);
        // Longer prefixes are cheaper to count, so close in from the end.
        let (mut high, mut leap) = (path.len() + 1, 1);
        while low < high {
            let depth = high.saturating_sub(leap).max((low + high) / 2).min(high - 1);
            let branch = region.starting_with(&path[..depth]);
            if self.solver.count_region_up_to(&branch, self.batch + 1)? > self.batch {
                low = depth + 1;
            } else {
                (high, leap) = (depth, 4 * leap);
            }
        }
        Ok((high <= path.len()).then_some(high))
    }
}

impl Iterator for Codes {
    type Item = Result<Vec<Peg>, Stopped>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut next = None;
        let outcome = self.resume(&mut |code| {
            next = Some(code.to_vec());
            ControlFlow::Break(())
        });
        outcome.map(|()| next).transpose()
    }
}

impl FusedIterator for Codes {}

impl fmt::Debug for Codes {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Codes").finish_non_exhaustive()
    }
}

impl Solver {
    /// The codes that fit, in the order of the bag's pegs. An item is an error if the work is
    /// [`Stopped`].
    ///
    /// ```
    /// use surmise::code::{Game, Solver};
    ///
    /// let game: Game = "pegs: a-z\nlength: 30".parse()?;
    /// let second = Solver::new().codes(&game).nth(1).ok_or("too few codes")??;
    /// assert_eq!(game.names(&second).concat(), "a".repeat(29) + "b");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn codes(&self, game: &Game) -> Codes {
        Codes::new(self, game, FIRST_BATCH)
    }

    /// Lends `visit` each of the [`codes`](Self::codes) until it says `Break`. That spares an
    /// allocation for each.
    ///
    /// # Errors
    /// If the work is [`Stopped`].
    pub fn list(
        &self,
        game: &Game,
        mut visit: impl FnMut(&[Peg]) -> ControlFlow<()>,
    ) -> Result<(), Stopped> {
        self.codes(game).resume(&mut visit)
    }

    /// The lowest `limit` codes that fit, or all of them if there are fewer.
    pub(crate) fn first_codes(&self, game: &Game, limit: usize) -> Result<Vec<Vec<Peg>>, Stopped> {
        Codes::new(self, game, limit.max(FIRST_BATCH)).take(limit).collect()
    }

    fn largest_batch(&self, game: &Game) -> usize {
        let bytes = 2 * game.length() as u64 + GATHERED_OVERHEAD;
        (self.memory_limit() / 8 / bytes).clamp(1, LAST_BATCH as u64) as usize
    }
}
