//! What a program earns on a test, and on a set of them.

use std::fmt;

use super::Test;

/// A verdict, as contests give them. It displays as its abbreviation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// `AC`: it printed the answer alone, and exited with code 0.
    Accepted,
    /// `WA`: it printed anything else.
    WrongAnswer,
    /// `TLE`: it passed the time limit.
    OutOfTime,
    /// `MLE`: it passed the memory limit.
    OutOfMemory,
    /// `RTE`: it crashed, or exited with another code than 0.
    Crashed,
    /// `CE`: there was no program to run.
    DidNotCompile,
}

impl Verdict {
    /// Of a program that exited with code 0, within its limits, after printing these words.
    pub fn of_output(test: &Test, words: &[String]) -> Self {
        if words == [test.answer().to_string()] { Self::Accepted } else { Self::WrongAnswer }
    }

    /// Of a whole set: that of the first test that failed.
    pub fn overall(verdicts: &[Self]) -> Self {
        *verdicts.iter().find(|&&verdict| verdict != Self::Accepted).unwrap_or(&Self::Accepted)
    }

    /// Whether a smaller game may show the same fault, which is not so of a limit that was passed.
    pub const fn can_shrink(self) -> bool {
        matches!(self, Self::WrongAnswer | Self::Crashed)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::OutOfTime => "TLE",
            Self::OutOfMemory => "MLE",
            Self::Crashed => "RTE",
            Self::DidNotCompile => "CE",
        })
    }
}
