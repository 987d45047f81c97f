//! A game together with what fits it, and the choice of a method for its next guess.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::rating::Rating;
use super::{Strategy, exhaustive, local, walk};
use crate::code::advice::guesses::{Rows, ensure_room, has_whites, legal};
use crate::code::engine::Region;
use crate::code::estimate::Estimate;
use crate::code::{Game, Peg, Sampling, Scoring, Solver, Stopped};
use crate::random::Random;

/// The most codes, and the most pegs in them all, in each of the two samples.
const SAMPLED_CODES: usize = 1 << 12;
const SAMPLED_PEGS: usize = 1 << 17;
/// The counted work after which advice does without the exact count, and the effort of its sample.
const COUNTING_WORK: f64 = 5e9;
const SAMPLING_SECONDS: f64 = 5.0;
/// The independent Markov chains behind a pair of samples.
const CHAINS: usize = 4;
/// Sets a suggestion's draws apart from the secrets that a simulation draws with the same seed.
const STREAM: u64 = 0x9e37_79b9_7f4a_7c15;

/// The codes that fit a game. Which form they take depends only on their number and length.
pub(crate) enum Fitting {
    /// All of them, in order.
    Listed(Rows),
    /// Too many to list.
    Counted(BigUint),
    /// Too hard to count: an estimate that has a value, and a sample of them.
    Estimated(Estimate, Rows),
}

/// A guess, and how it was found.
pub(crate) struct Choice {
    /// It may hold [blanks](legal).
    pub guess: Vec<Peg>,
    pub(super) exhaustive: bool,
    /// The best guess seen that could be the secret.
    pub(super) best_fitting: Vec<Peg>,
    /// Where codes are not listed, a sample that no guess was fitted to.
    pub(super) sample: Option<Rows>,
}

impl Choice {
    /// The first of the best of these rated guesses, one of which must be able to win.
    pub(super) fn among(rated: &[(Rating, &[Peg])]) -> Self {
        let best = rated.iter().min_by_key(|(rating, _)| *rating);
        let fitting = rated.iter().min_by_key(|(rating, _)| (rating.cannot_win, rating.cost));
        let [guess, best_fitting] =
            [best, fitting].map(|best| best.expect("a code that fits is a guess").1.to_vec());
        Self { guess, best_fitting, exhaustive: false, sample: None }
    }
}

impl Fitting {
    /// They are estimated if the count is out of reach and sampling finds codes.
    pub fn of(solver: &Solver, game: &Game, seed: u64) -> Result<Self, Stopped> {
        // On one thread, whether a budget suffices does not depend on how many there are.
        match solver.clone().threads(1).attempt(COUNTING_WORK, |solver| solver.count(game)) {
            Ok(Some(count)) => return Self::counting(solver, game, count),
            Ok(None) | Err(Stopped::OutOfMemory) => {}
            Err(stopped) => return Err(stopped),
        }
        let sampling = Sampling::new(seed).effort(SAMPLING_SECONDS);
        match solver.estimate_codes(game, sampling, 2 * sample_size(game))? {
            Some((estimate, pegs)) if !estimate.is_exact() => {
                Ok(Self::Estimated(estimate, Rows::of(game.length(), pegs.chunks(game.length()))))
            }
            Some((estimate, _)) => Self::counting(solver, game, estimate.low().clone()),
            None => Self::counting(solver, game, solver.count(game)?),
        }
    }

    fn counting(solver: &Solver, game: &Game, count: BigUint) -> Result<Self, Stopped> {
        Ok(Rows::fitting(solver, game, &count)?.map_or(Self::Counted(count), Self::Listed))
    }

    pub fn count(&self) -> BigUint {
        match self {
            Self::Listed(codes) => codes.len().into(),
            Self::Counted(count) => count.clone(),
            Self::Estimated(estimate, _) => estimate.value().cloned().unwrap_or_default(),
        }
    }

    /// The next guess in `game`, which these codes fit. There must be at least one.
    pub(super) fn choose(
        &self,
        solver: &Solver,
        game: &Game,
        strategy: Strategy,
        seed: u64,
    ) -> Result<Choice, Stopped> {
        let mut random = Random::new(seed ^ STREAM);
        let sample_size = sample_size(game);
        let search = |codes: [&Rows; 2]| local::search(solver, game, codes, strategy);
        let sampled = |[training, validation]: [Rows; 2]| {
            search([&training, &validation])
                .map(|choice| Choice { sample: Some(validation), ..choice })
        };
        let choice = match self {
            Self::Listed(codes) => {
                ensure_room(solver.resources(), exhaustive::bytes(game, codes))?;
                match exhaustive::search(game, codes, strategy) {
                    Some(choice) => choice,
                    None => search([&shuffled(codes, sample_size, &mut random), codes])?,
                }
            }
            Self::Counted(_) => sampled(draw(solver, game, sample_size, &mut random)?)?,
            Self::Estimated(_, sample) => {
                sampled(shuffled(sample, usize::MAX, &mut random).halves())?
            }
        };
        let guess = fresh(solver, game, choice.guess)?;
        Ok(Choice { guess, best_fitting: fresh(solver, game, choice.best_fitting)?, ..choice })
    }
}

fn sample_size(game: &Game) -> usize {
    SAMPLED_CODES.min(SAMPLED_PEGS / game.length().max(1)).max(64)
}

/// `guess`, unless it has been played and scored every peg in common.
///
/// All codes are then its anagrams, which no reply tells apart, so one played less is as good.
fn fresh(solver: &Solver, game: &Game, guess: Vec<Peg>) -> Result<Vec<Peg>, Stopped> {
    if game.scoring() != Scoring::Common || game.times_played(&guess) == 0 {
        return Ok(guess);
    }
    let codes = solver.first_codes(game, game.clues().len() + 1)?;
    let least_played = codes.iter().min_by_key(|code| game.times_played(code));
    Ok(least_played.map_or(guess, |code| legal::seating(game, code)))
}

/// Whether exact figures are cheap for `game`, although they take a count per reply.
///
/// This looks at the game alone, since timing it would make suggestions depend on the machine.
pub(super) fn is_light(game: &Game) -> bool {
    if game.words().is_some() {
        return true;
    } else if game.is_pairing() {
        return game.length() <= 16;
    }
    let whites = has_whites(game) || !Region::whole(game).commons.is_empty();
    let bits = game.length() as f64 * libm::log2(game.bag().kinds() as f64);
    game.length() <= 16 && bits <= if whites { 36.0 } else { 44.0 }
}

/// Two independent samples of about `size` codes that fit, each in random order.
///
/// Except from a word list, thousands of exact draws would cost far more than the count, and rating
/// needs no exactness.
fn draw(
    solver: &Solver,
    game: &Game,
    size: usize,
    random: &mut Random,
) -> Result<[Rows; 2], Stopped> {
    if game.words().is_some() {
        let mut drawn = Rows::new(game.length());
        solver.sample(game, 2 * size as u64, random.next_u64(), |word| {
            drawn.push(word);
            ControlFlow::Continue(())
        })?;
        return Ok(drawn.halves());
    }
    let start = solver.first_codes(game, 1)?.swap_remove(0);
    let seeds: [u64; CHAINS] = std::array::from_fn(|_| random.next_u64());
    let walks = solver.in_parallel(CHAINS, |solver, chain| {
        walk::walk(solver, game, &start, 2 * size / CHAINS, seeds[chain])
    })?;
    let (training, validation) = walks.split_at(CHAINS / 2);
    let join = |walks: &[Rows]| Rows::of(game.length(), walks.iter().flat_map(Rows::iter));
    Ok([training, validation].map(|walks| shuffled(&join(walks), usize::MAX, random)))
}

/// At most `most` of `rows`, chosen and ordered at random.
fn shuffled(rows: &Rows, most: usize, random: &mut Random) -> Rows {
    let mut order: Vec<_> = rows.iter().collect();
    random.shuffle(&mut order);
    Rows::of(rows.length, order.into_iter().take(most))
}
