//! The Mastermind-- exercise: graded sets of tests, small failing cases, verdicts, and the rules by
//! which a class's files become students and programs.
//!
//! ```
//! use surmise::code::Solver;
//! use surmise::code::course::{self, Grade};
//!
//! let tests = course::generate(&Solver::new(), 3, Grade::Easy, 1)?;
//! assert_eq!(tests.len(), 3);
//! assert_eq!(Solver::new().count(tests[0].test.game())?, *tests[0].test.answer());
//! # Ok::<(), surmise::code::Stopped>(())
//! ```

mod generate;
mod language;
mod mistake;
mod outline;
mod record;
mod roster;
mod shrink;
mod submission;
mod theme;
mod verdict;
mod work;

use num_bigint::BigUint;

pub use self::generate::{Grade, GradedTest, generate};
pub use self::language::Language;
pub use self::mistake::Mistake;
pub use self::roster::{Student, roster};
pub use self::submission::{Submission, SubmissionError};
pub use self::verdict::Verdict;
use super::read::{self, Format, Overrides, ReadError};
use super::{Game, Solver, Stopped};

/// The counted work for one answer that is only being checked or tried: about half a second.
const QUICK_COUNT: f64 = 5e8;

/// An input in the course format, and its answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Test {
    input: String,
    game: Game,
    answer: BigUint,
}

/// Why two files are not a test.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TestError {
    /// The input cannot be read.
    #[error(transparent)]
    Input(#[from] ReadError),
    /// The input is a sheet.
    #[error("the input is a sheet, not a game in the course format")]
    NotCourse,
    /// The answer is not one whole number.
    #[error("the answer is not one whole number")]
    Answer,
    /// The answer is wrong: this many codes fit.
    #[error("the answer is wrong: the count of its input is {0}")]
    WrongAnswer(BigUint),
    /// The work was stopped.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

impl Test {
    /// Reads the contents of a test's two files. The answer is checked if counting is quick.
    ///
    /// # Errors
    /// If either is malformed, the answer is found to be wrong, or the work is [`Stopped`].
    pub fn read(solver: &Solver, input: &[u8], answer: &[u8]) -> Result<Self, TestError> {
        let document = read::document(input, &Overrides::new())?;
        if document.format() != Format::Course {
            return Err(TestError::NotCourse);
        }
        let digits = read::text(answer).map_err(|_| TestError::Answer)?;
        let digits = Some(digits.trim()).filter(|it| it.bytes().all(|byte| byte.is_ascii_digit()));
        let answer = digits.and_then(|digits| digits.parse().ok()).ok_or(TestError::Answer)?;
        let game = document.into_game();
        if let Some(count) = quick_count(solver, &game)?.filter(|count| *count != answer) {
            return Err(TestError::WrongAnswer(count));
        }
        // A program should not fail on a blank that only a word processor would write.
        let plain = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n";
        Ok(Self { input: read::text(input)?.lines().map(plain).collect(), game, answer })
    }

    /// What a program reads.
    pub fn input(&self) -> &str {
        &self.input
    }

    /// The game of that input.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// What a program should print.
    pub fn answer(&self) -> &BigUint {
        &self.answer
    }
}

/// The count, unless it is slow. On one thread, so that this does not depend on the machine.
fn quick_count(solver: &Solver, game: &Game) -> Result<Option<BigUint>, Stopped> {
    solver.clone().threads(1).attempt(QUICK_COUNT, |solver| solver.count(game))
}
