//! Makes ever wider runs, and keeps what they found.
//!
//! A wide run is worth more than many narrow ones, but only many runs show their own error. So each
//! run is a little wider than the last: whenever the work is stopped, most of it has gone into some
//! thirty runs of similar width. Widths and seeds depend on a run's number alone, and runs are taken
//! in order, so the number of threads changes nothing.

use std::collections::VecDeque;

use num_bigint::BigUint;

use super::exact;
use super::guide::Guide;
use super::interval::{RunTotal, Totals};
use super::pools::{CodePool, OddsPool};
use super::sweep::{self, Run};
use super::wide_float::WideFloat;
use crate::code::engine::model::pegset::PegSet;
use crate::code::engine::support::ledger::Ledger;
use crate::code::engine::support::resources::{Resources, Stopped};
use crate::code::{Game, Peg};
use crate::random::Random;

const FIRST_WIDTH: usize = 32;
/// The width doubles over this many runs.
const DOUBLING: f64 = 10.0;
/// No run takes more memory, so that any ample limit gives the same answer.
const RUN_BYTES: u64 = 256 << 20;
/// Runs of less work than this are not worth a thread.
const THREAD_WORK: f64 = 1e6;

/// What is known of the count.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Finding {
    /// `None` if no code has been found, which does not show that there is none.
    pub value: Option<BigUint>,
    /// The ends of a 95% interval. With no high end, the low one holds with a chance of 95%.
    pub low: BigUint,
    pub high: Option<BigUint>,
    pub is_exact: bool,
}

impl Finding {
    pub fn exact(count: BigUint) -> Self {
        Self { value: Some(count.clone()), low: count.clone(), high: Some(count), is_exact: true }
    }
}

pub(crate) struct Sampler<'a> {
    game: &'a Game,
    seed: u64,
    /// `None` if plainly no code fits.
    guide: Option<Guide>,
    /// The bytes that are left for runs.
    room: u64,
    /// The memory that it holds between runs.
    pub held: u64,
    /// Runs that other threads made ahead of their turn.
    ahead: VecDeque<Run>,
    totals: Totals,
    exact: Option<BigUint>,
    /// The counted work of the runs that were taken in.
    pub work: f64,
    odds: Option<OddsPool>,
    codes: Option<CodePool>,
}

impl<'a> Sampler<'a> {
    /// Prepares to sample a game that has no word list.
    pub fn new(resources: &Resources, game: &'a Game, seed: u64) -> Result<Self, Stopped> {
        debug_assert!(game.words().is_none());
        let ledger = Ledger::new(&resources.clone().threads(1));
        let (limit, lease) = (ledger.available(), ledger.lease());
        let guide = Guide::new(resources, game, &lease)?;
        Ok(Self {
            game,
            seed,
            exact: guide.is_none().then_some(BigUint::ZERO),
            guide,
            room: ledger.available(),
            held: limit - ledger.available(),
            ahead: VecDeque::new(),
            totals: Totals::default(),
            work: 0.0,
            odds: None,
            codes: None,
        })
    }

    /// Also gathers the odds.
    pub fn with_odds(mut self) -> Result<Self, Stopped> {
        let (places, kinds) = (self.game.length(), self.game.bag().kinds());
        self.set_aside(places * kinds * OddsPool::CELL_BYTES)?;
        Ok(Self { odds: Some(OddsPool::new(places, kinds)), ..self })
    }

    /// Also gathers so many codes.
    pub fn with_codes(mut self, codes: usize) -> Result<Self, Stopped> {
        self.set_aside(2 * codes * self.game.length())?;
        let random = Random::on_stream(self.seed, 0);
        Ok(Self { codes: Some(CodePool::new(codes, self.game.length(), random)), ..self })
    }

    fn set_aside(&mut self, bytes: usize) -> Result<(), Stopped> {
        self.room = self.room.checked_sub(bytes as u64).ok_or(Stopped::OutOfMemory)?;
        self.held += bytes as u64;
        Ok(())
    }

    /// Takes in one more run, unless the count is already exact.
    pub fn advance(&mut self, resources: &Resources) -> Result<(), Stopped> {
        let Some(guide) = self.guide.as_ref().filter(|_| self.exact.is_none()) else {
            return Ok(());
        };
        if self.ahead.is_empty() {
            self.ahead = self.next_runs(resources, guide)?.into();
        }
        let Some(Run { total, paths, work }) = self.ahead.pop_front() else { return Ok(()) };
        let width = self.width(guide, self.totals.runs.len());
        self.totals.runs.push(RunTotal { width, total, effective_size: paths.effective_size() });
        self.work += work;
        if !total.is_zero() {
            let share = if paths.is_thinned() { self.totals.latest_share() } else { 1.0 };
            self.odds.iter_mut().for_each(|pool| pool.add(&guide.system, &paths, share));
            self.codes.iter_mut().for_each(|pool| pool.add(&guide.system, &paths, share));
        }
        if !paths.is_thinned() {
            drop(paths);
            self.ahead.clear();
            let ledger = Ledger::new(&resources.clone().threads(1).memory(self.room));
            self.exact = match exact::count(resources, guide, &ledger) {
                Err(Stopped::OutOfMemory) => None,
                count => Some(count?),
            };
        }
        Ok(())
    }

    fn width(&self, guide: &Guide, run: usize) -> usize {
        let widest = self.room.min(RUN_BYTES) as usize / sweep::bytes_per_state(guide);
        widest.min((FIRST_WIDTH as f64 * libm::exp2(run as f64 / DOUBLING)) as usize)
    }

    /// As many runs as there are threads and memory for.
    fn next_runs(&self, resources: &Resources, guide: &Guide) -> Result<Vec<Run>, Stopped> {
        let first = self.totals.runs.len();
        if self.width(guide, first) < FIRST_WIDTH {
            return Err(Stopped::OutOfMemory);
        }
        let is_brief = self.work < THREAD_WORK * DOUBLING;
        let threads = if is_brief { 1 } else { resources.thread_limit() };
        let (mut bytes, each) = (0, sweep::bytes_per_state(guide));
        let fits = |run: &usize| {
            bytes += (self.width(guide, *run) * each) as u64;
            bytes <= self.room
        };
        let runs = (first..first + threads).take_while(fits).count();
        resources.in_parallel(0..runs, |resources, index| {
            let run = first + index;
            let mut random = Random::on_stream(self.seed, 1 + run as u64);
            sweep::run(resources, guide, self.width(guide, run), &mut random)
        })
    }

    /// Frees the runs that were made ahead. They will be made again.
    pub fn rest(&mut self) {
        self.ahead.clear();
    }

    pub fn finding(&self) -> Finding {
        if let Some(count) = &self.exact {
            return Finding::exact(count.clone());
        }
        let mean = self.totals.mean();
        if mean.is_zero() {
            return Finding::default();
        }
        // A code has been found, so there is at least one.
        let whole = |value: WideFloat| value.rounded().max(1u32.into());
        let (low, high) = match self.totals.factor() {
            Some(factor) => (mean * (1.0 / factor), Some(mean * factor)),
            None => (self.totals.lower_bound(), None),
        };
        Finding {
            value: Some(whole(mean)),
            low: whole(low),
            high: high.map(whole),
            is_exact: false,
        }
    }

    /// The odds, place by place, if they are gathered. All are 0 until a code is found.
    pub fn chances(&self) -> Vec<f64> {
        self.odds.as_ref().map(OddsPool::chances).unwrap_or_default()
    }

    /// The widest half of a 95% interval for any of the odds. It is 0 if none are gathered.
    pub fn odds_error(&self) -> f64 {
        let sampled = self.odds.as_ref().filter(|_| self.exact.is_none());
        sampled.map_or(0.0, |odds| self.totals.half_width(odds.worst_error()))
    }

    /// For each place, the pegs that reasoning alone has not ruled out.
    pub fn possible(&self) -> Vec<PegSet> {
        let mut possible = vec![PegSet::default(); self.game.length()];
        for system in self.guide.iter().map(|guide| &guide.system) {
            for step in &system.steps {
                let pegs = step.moves.iter().flat_map(|made| made.pegs.iter());
                let cells = pegs.flat_map(|peg| system.cells(step, peg));
                cells.for_each(|(place, peg)| possible[place].insert(peg));
            }
        }
        possible
    }

    /// The codes, one after another, if they are gathered and one has been found.
    pub fn codes(&self) -> Option<&[Peg]> {
        self.codes.as_ref().filter(|_| !self.totals.mean().is_zero()).map(|pool| &pool.pegs[..])
    }
}
