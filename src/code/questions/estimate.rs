//! About how many codes fit, and with what odds, where counting them would take too long.

use std::fmt;
use std::ops::ControlFlow;

use num_bigint::BigUint;
use num_traits::Zero;

use super::odds::share;
use super::rounding::{Direction, rounded};
use crate::code::engine::{Finding, PegSet, Sampler};
use crate::code::{Game, Odds, Peg, Solver, Stopped};

/// The counted work that stands for a second.
const SECOND: f64 = 1e9;
/// The work for an exact answer before any sampling, and for one that is still called quick.
const AT_ONCE: f64 = 0.02 * SECOND;
const QUICKLY: f64 = SECOND;
/// While there is no interval, each further try for an exact answer gets this many times more.
const GROWTH: f64 = 4.0;
/// The half-width of the interval for each of the odds, over that for the count.
const ODDS_ERROR: f64 = 0.3;

/// How an estimate is to be made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sampling {
    seed: u64,
    error: f64,
    tries_exact: bool,
    work: f64,
}

impl Sampling {
    /// Counts exactly if that is quick, and otherwise samples to ±5%, for some two minutes at most.
    pub fn new(seed: u64) -> Self {
        Self { seed, error: 0.05, tries_exact: true, work: 120.0 * SECOND }
    }

    /// Stops when the interval is within this share of the estimate on both sides. Odds go on
    /// until each is also within 0.3 times this.
    #[must_use]
    pub fn error(self, error: f64) -> Self {
        Self { error, ..self }
    }

    /// Only samples. The answer is still exact if the sample comes to hold everything.
    #[must_use]
    pub fn sampled(self) -> Self {
        Self { tries_exact: false, ..self }
    }

    /// Stops sampling after work that takes one thread roughly this many seconds, which may be
    /// infinite. The work is counted, not timed, so the answer is the same on every machine.
    #[must_use]
    pub fn effort(self, seconds: f64) -> Self {
        Self { work: seconds * SECOND, ..self }
    }
}

/// What is known about the number of codes that fit.
///
/// It displays as words and rounded figures, and as a bare number only if it is exact.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Estimate(Finding);

impl Estimate {
    /// The count, or an unbiased estimate of it.
    ///
    /// It is `None` if sampling has found no code, which does not show that there is none.
    pub fn value(&self) -> Option<&BigUint> {
        self.0.value.as_ref()
    }

    /// The low end of the 95% interval. Without one, it is a bound that holds with a chance of 95%.
    pub fn low(&self) -> &BigUint {
        &self.0.low
    }

    /// The high end of the 95% interval, if the estimate is reliable.
    pub fn high(&self) -> Option<&BigUint> {
        self.0.high.as_ref()
    }

    /// Whether the value is the count itself.
    pub fn is_exact(&self) -> bool {
        self.0.is_exact
    }

    /// Whether it is exact or has an interval. If not, the count may be far above the value.
    pub fn is_reliable(&self) -> bool {
        self.high().is_some()
    }

    /// The longer half of the interval, as a share of the value, if the estimate is reliable.
    pub fn error(&self) -> Option<f64> {
        let value = self.value()?;
        Some(share(&(self.high()? - value), value))
    }

    /// The value, the low end and the high end as text: all their digits if they are exact, and
    /// otherwise a few, as in `3.60e17`. The ends are rounded outward.
    pub fn figures(&self) -> (Option<String>, String, Option<String>) {
        let digits = match self.error() {
            _ if self.is_exact() => None,
            Some(error) => Some((2.0 - libm::log10(error)).clamp(3.0, 8.0) as usize),
            None => Some(2),
        };
        let text = |number: &BigUint, direction| match digits {
            Some(digits) => rounded(number, digits, direction),
            None => number.to_string(),
        };
        (
            self.value().map(|value| text(value, Direction::Nearest)),
            text(self.low(), Direction::Down),
            self.high().map(|high| text(high, Direction::Up)),
        )
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.figures() {
            (Some(count), ..) if self.is_exact() => formatter.write_str(&count),
            (Some(value), low, Some(high)) => {
                write!(formatter, "about {value} (95% interval: {low} to {high})")
            }
            (Some(value), low, None) => {
                write!(formatter, "at least {low} (95% sure), perhaps {value}, perhaps far more")
            }
            (None, ..) => formatter.write_str("unknown: no code was found, but some may fit"),
        }
    }
}

/// The chance of each peg at each place, as far as it is known.
#[derive(Clone, Debug, PartialEq)]
pub struct EstimatedOdds {
    count: Estimate,
    kinds: usize,
    /// Place by place.
    chances: Vec<f64>,
    possible: Vec<PegSet>,
    error: Option<f64>,
}

impl EstimatedOdds {
    fn counted(game: &Game, odds: &Odds) -> Self {
        let possible =
            |place| game.bag().pegs().filter(|&peg| !odds.ways(place, peg).is_zero()).collect();
        Self {
            count: Estimate(Finding::exact(odds.count().clone())),
            kinds: game.bag().kinds(),
            chances: game.cells().map(|(place, peg)| odds.chance(place, peg)).collect(),
            possible: (0..game.length()).map(possible).collect(),
            error: Some(0.0),
        }
    }

    /// The number of codes that fit, from the same sample. If it is exact, so are the chances.
    pub fn count(&self) -> &Estimate {
        &self.count
    }

    /// The share of the fitting codes that have `peg` at `place`, or 0 if no code was found.
    ///
    /// An estimate of 0 or 1 proves nothing: see [`is_ruled_out`](Self::is_ruled_out).
    ///
    /// # Panics
    /// If the game has no such place or peg.
    pub fn chance(&self, place: usize, peg: Peg) -> f64 {
        assert!(usize::from(peg) < self.kinds, "no such peg");
        self.chances[place * self.kinds + usize::from(peg)]
    }

    /// Whether it is proved that no fitting code has `peg` at `place`.
    ///
    /// # Panics
    /// If the game has no such place.
    pub fn is_ruled_out(&self, place: usize, peg: Peg) -> bool {
        !self.possible[place].contains(peg)
    }

    /// Whether it is proved that no fitting code has another peg than `peg` at `place`.
    ///
    /// # Panics
    /// If the game has no such place.
    pub fn is_certain(&self, place: usize, peg: Peg) -> bool {
        self.possible[place] == PegSet::only(peg)
    }

    /// The widest half of a 95% interval for any chance, if the count is reliable.
    pub fn error(&self) -> Option<f64> {
        self.error
    }
}

/// How the race between counting and sampling ended.
enum Outcome<'a, T> {
    Counted(T),
    Sampled(Box<Sampler<'a>>),
}

impl Solver {
    /// The count if that is quick, and otherwise an estimate.
    ///
    /// It depends on the game and on `sampling`, and not on the threads. Less than about 512 MiB of
    /// memory may change it. If the watcher cancels the work, the answer is the estimate so far.
    ///
    /// ```
    /// use surmise::code::{Bag, Clue, Game, Reply, Sampling, Solver};
    ///
    /// let mut game = Game::new(Bag::unlimited(["a", "b", "c", "d"])?, 40)?;
    /// for step in 1..4 {
    ///     let pegs = (0..40).map(|place| Some(place / step % 4)).collect();
    ///     game.push(Clue::Guess { pegs, reply: Reply::Right(12) })?;
    /// }
    /// let estimate = Solver::new().estimate(&game, Sampling::new(1).sampled())?;
    /// assert!(estimate.is_reliable() && !estimate.is_exact());
    /// let count = Solver::new().count(&game)?;
    /// assert!(*estimate.low() <= count && Some(&count) <= estimate.high());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the work is [`Stopped`] before sampling has begun, or by the memory limit.
    pub fn estimate(&self, game: &Game, sampling: Sampling) -> Result<Estimate, Stopped> {
        self.estimate_with(game, sampling, |_| ControlFlow::Continue(()))
    }

    /// The same, handing `on_update` each estimate on the way. A `Break` makes that one the answer.
    ///
    /// # Errors
    /// As for [`estimate`](Self::estimate).
    pub fn estimate_with(
        &self,
        game: &Game,
        sampling: Sampling,
        mut on_update: impl FnMut(&Estimate) -> ControlFlow<()>,
    ) -> Result<Estimate, Stopped> {
        let outcome = self.race(game, sampling, Self::count, Ok, &mut on_update)?;
        Ok(Estimate(match outcome {
            Outcome::Counted(count) => Finding::exact(count),
            Outcome::Sampled(sampler) => sampler.finding(),
        }))
    }

    /// The odds if they are quick to count, and otherwise an estimate, as for the count.
    ///
    /// # Errors
    /// As for [`estimate`](Self::estimate).
    pub fn estimate_odds(&self, game: &Game, sampling: Sampling) -> Result<EstimatedOdds, Stopped> {
        let go_on = &mut |_: &Estimate| ControlFlow::Continue(());
        let sampler = match self.race(game, sampling, Self::odds, Sampler::with_odds, go_on)? {
            Outcome::Counted(odds) => return Ok(EstimatedOdds::counted(game, &odds)),
            Outcome::Sampled(sampler) => sampler,
        };
        let (count, kinds) = (Estimate(sampler.finding()), game.bag().kinds());
        let (chances, possible) = (sampler.chances(), sampler.possible());
        let error = count.is_reliable().then(|| sampler.odds_error());
        Ok(EstimatedOdds { count, kinds, chances, possible, error })
    }

    /// An estimate, and so many codes that fit, one after another, drawn about evenly and with
    /// repeats. There are none if sampling finds none, or the game has a word list.
    pub(crate) fn estimate_codes(
        &self,
        game: &Game,
        sampling: Sampling,
        codes: usize,
    ) -> Result<Option<(Estimate, Vec<Peg>)>, Stopped> {
        let (sampling, go_on) = (sampling.sampled(), &mut |_: &Estimate| ControlFlow::Continue(()));
        let outcome = self.race(game, sampling, |_, _| Ok(()), |it| it.with_codes(codes), go_on)?;
        // A sample that was cut short would make the advice depend on the clock.
        self.report(None)?;
        let Outcome::Sampled(sampler) = outcome else { return Ok(None) };
        Ok(sampler.codes().map(|pegs| (Estimate(sampler.finding()), pegs.to_vec())))
    }

    /// Samples until the estimate is good enough, and in between tries for the `exact` answer.
    fn race<'a, T>(
        &self,
        game: &'a Game,
        sampling: Sampling,
        exact: fn(&Self, &Game) -> Result<T, Stopped>,
        equip: impl FnOnce(Sampler<'a>) -> Result<Sampler<'a>, Stopped>,
        on_update: &mut dyn FnMut(&Estimate) -> ControlFlow<()>,
    ) -> Result<Outcome<'a, T>, Stopped> {
        if game.words().is_some() {
            // Checking each word costs less than reading it did.
            return exact(self, game).map(Outcome::Counted);
        }
        // On one thread, whether a budget suffices does not depend on how many there are.
        let attempt = |budget: f64, held: u64| {
            let solver = self.clone().threads(1).memory(self.memory_limit().saturating_sub(held));
            match sampling.tries_exact.then(|| solver.attempt(budget, |it| exact(it, game))) {
                None | Some(Err(Stopped::OutOfMemory | Stopped::Unsupported(_))) => Ok(None),
                Some(answer) => answer.map(|answer| answer.map(Outcome::Counted)),
            }
        };
        if let Some(counted) = attempt(AT_ONCE, 0)? {
            return Ok(counted);
        }
        let mut sampler = match Sampler::new(self.resources(), game, sampling.seed).and_then(equip)
        {
            Err(Stopped::OutOfMemory) => return attempt(QUICKLY, 0)?.ok_or(Stopped::OutOfMemory),
            sampler => Box::new(sampler?),
        };
        let mut budget = QUICKLY;
        let mut sample = || loop {
            sampler.advance(self.resources())?;
            let estimate = Estimate(sampler.finding());
            if on_update(&estimate).is_break() || estimate.is_exact() {
                return Ok(None);
            }
            let is_close = estimate.error().is_some_and(|error| error <= sampling.error)
                && sampler.odds_error() <= ODDS_ERROR * sampling.error;
            let is_done = is_close || sampler.work >= sampling.work;
            // Some sampling comes first, so that there is an answer if the attempt is cancelled.
            let is_due = if budget == QUICKLY {
                is_done || sampler.work >= QUICKLY / 10.0
            } else {
                !is_done && !estimate.is_reliable() && sampler.work >= budget
            };
            if is_due && sampling.tries_exact {
                sampler.rest();
                if let Some(counted) = attempt(budget, sampler.held)? {
                    return Ok(Some(counted));
                }
                budget *= GROWTH;
            }
            if is_done {
                return Ok(None);
            }
        };
        match sample() {
            Ok(Some(counted)) => Ok(counted),
            Ok(None) | Err(Stopped::Cancelled) => Ok(Outcome::Sampled(sampler)),
            Err(Stopped::OutOfMemory) => {
                drop(sampler);
                attempt(QUICKLY, 0)?.ok_or(Stopped::OutOfMemory)
            }
            Err(stopped) => Err(stopped),
        }
    }
}
