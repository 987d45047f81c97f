//! A graded set of tests.
//!
//! Games are drawn until one takes the work of its grade and catches what its theme must catch.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use std::fmt;
use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::record::Record;
use super::theme::Theme;
use super::{Mistake, Test, work};
use crate::code::{Solver, Stopped};
use crate::random::Random;

/// The most ways to pick an easy test's code from the bag, telling even equal pegs apart.
const EASY_PICKS: usize = 50_000;
/// The calls that a backtracking which prunes makes on a medium test.
const MEDIUM_CALLS: RangeInclusive<u64> = 20_000..=200_000;
/// The most calls that a memoised one makes on a hard test.
const HARD_CALLS: u64 = 1_000_000;
/// After so many draws, a test may have the same answer as an earlier one.
const PICKY_DRAWS: usize = 60;

/// What a program needs, to pass a test in about a second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Grade {
    /// Plain backtracking, even in a slow language.
    Easy,
    /// Pruning by the bag and the distances.
    Medium,
    /// Memoisation, or meeting in the middle.
    Hard,
}

impl Grade {
    /// Every grade, the easiest first.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard];

    /// Its name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }

    /// The game within this grade's work, for which a medium one drops the guesses it can spare.
    fn fitted(self, mut record: Record) -> Option<Record> {
        let fits = match self {
            Self::Easy => {
                let choices = (0..record.length()).map(|place| record.bag.len() - place);
                choices.fold(1, usize::saturating_mul) <= EASY_PICKS
            }
            Self::Medium => {
                let calls = |guesses: usize| {
                    let guesses = record.guesses[..guesses].to_vec();
                    work::backtracking(&Record { guesses, ..record.clone() }, *MEDIUM_CALLS.end())
                };
                let sizes: Vec<usize> = (1..=record.guesses.len()).collect();
                let fewest = *sizes.get(sizes.partition_point(|&size| calls(size).is_none()))?;
                let fits = MEDIUM_CALLS.contains(&calls(fewest)?);
                record.guesses.truncate(fewest);
                fits
            }
            // That its codes are too many to visit is for its theme to demand.
            Self::Hard => work::memoised(&record, HARD_CALLS).is_some(),
        };
        fits.then_some(record)
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// A generated test, and what it is for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GradedTest {
    /// Its number in the set: `01`, `02` and so on.
    pub name: String,
    /// A legal lost game, whose answer fits in a signed 64-bit integer.
    pub test: Test,
    /// What it takes to pass.
    pub grade: Grade,
    /// What kind of game it is, in a few words.
    pub purpose: &'static str,
    /// The mistakes with which a program is sure to fail it.
    pub catches: Vec<Mistake>,
}

/// So many tests, in order of grade, with the grades up to `hardest` in about equal shares.
///
/// Within a release they depend only on these arguments.
///
/// # Errors
/// If the work is [`Stopped`].
pub fn generate(
    solver: &Solver,
    tests: usize,
    hardest: Grade,
    seed: u64,
) -> Result<Vec<GradedTest>, Stopped> {
    let grades: Vec<_> = Grade::ALL.iter().copied().filter(|&grade| grade <= hardest).collect();
    // Too few tests leave out the easiest grades, and any left over go to the easiest.
    let grades = &grades[grades.len().saturating_sub(tests)..];
    let mut plan = Vec::new();
    for (rank, &grade) in grades.iter().enumerate() {
        let share = (tests - rank).div_ceil(grades.len());
        plan.extend(Theme::of(grade).iter().cycle().take(share).map(|theme| (theme, grade)));
    }
    let make = |solver: &Solver, index: usize, earlier: &[GradedTest]| -> Result<_, Stopped> {
        let ((theme, grade), random) = (plan[index], &mut Random::on_stream(seed, index as u64));
        let (record, test) = draw(solver, theme, grade, random, |it| is_new(it, earlier))?;
        let mut catches = Vec::new();
        for &mistake in Mistake::ALL {
            catches.extend(mistake.shows_in(solver, &record, &test)?.then_some(mistake));
        }
        let name = format!("{:01$}", index + 1, tests.to_string().len().max(2));
        Ok(GradedTest { name, test, grade, purpose: theme.purpose, catches })
    };
    // The tests are drawn side by side. Then those that repeat an earlier answer are drawn again.
    let begun = AtomicUsize::new(0);
    let mut set = solver.in_parallel(tests, |solver, index| {
        solver.report(Some(begun.fetch_add(1, Relaxed) as f64 / tests as f64))?;
        make(solver, index, &[])
    })?;
    for index in 0..tests {
        if !is_new(&set[index].test.answer, &set[..index]) {
            set[index] = make(solver, index, &set[..index])?;
        }
    }
    Ok(set)
}

fn is_new(answer: &BigUint, earlier: &[GradedTest]) -> bool {
    earlier.iter().all(|each| each.test.answer != *answer)
}

/// A game of the theme and the grade, if possible with an answer that `is_new`.
pub(super) fn draw(
    solver: &Solver,
    theme: &Theme,
    grade: Grade,
    random: &mut Random,
    is_new: impl Fn(&BigUint) -> bool,
) -> Result<(Record, Test), Stopped> {
    let mut draws = 0;
    'draws: loop {
        solver.report(None)?;
        draws += 1;
        let Some(record) = theme.draw(random).and_then(|it| grade.fitted(it)) else { continue };
        let Some(test) = record.test(solver)? else { continue };
        if !(theme.suits)(&record, &test) || draws <= PICKY_DRAWS && !is_new(&test.answer) {
            continue;
        }
        for mistake in theme.catches {
            if !mistake.shows_in(solver, &record, &test)? {
                continue 'draws;
            }
        }
        return Ok((record, test));
    }
}
