//! The length of a game whose sheet does not declare it: the one that all its guesses allow.

use super::line::{LineReader, Reading};
use super::outline::Numbered;
use crate::code::Scoring;
use crate::code::read::{Choice, ReadError, Setting, counted};

/// A length that every line so far allows.
struct Candidate {
    /// How the first guess reads with it.
    first: Reading,
    /// Lines whose bare score is then not of the expected kind.
    surprises: usize,
    /// Whether the first place, and the last, has been an empty cell in every line.
    unused: (bool, bool),
}

impl Candidate {
    /// How a message names the first guess.
    fn shape(&self) -> String {
        let scores = if self.first.score.pair().is_some() { "two scores" } else { "one score" };
        format!("{} and {scores}", counted(self.first.pegs.len(), "peg"))
    }
}

/// The length, or `None` if no line is a guess.
pub fn infer(
    lines: &[Numbered],
    reader: &LineReader,
    declared: Option<Scoring>,
    expected: Option<Scoring>,
) -> Result<Option<usize>, ReadError> {
    let mut candidates: Vec<Candidate> = Vec::new();
    let (mut first, mut guesses, mut had_choice) = (None, 0, false);
    for numbered in lines.iter().filter(|numbered| !reader.is_fact(&numbered.line)) {
        let mut readings = reader.guesses(&numbered.line)?;
        had_choice |= readings.len() > 1;
        readings.retain(Reading::is_possible);
        let likeliest = candidates.iter().min_by_key(|each| each.surprises);
        let known = likeliest.map(|each| each.first.pegs.len());
        if first.is_none() {
            let start = |first| Candidate { first, surprises: 0, unused: (true, true) };
            candidates = readings.iter().cloned().map(start).collect();
        }
        let first = *first.get_or_insert(numbered);
        guesses += 1;
        candidates.retain_mut(|candidate| {
            let same = readings.iter().find(|each| each.pegs.len() == candidate.first.pegs.len());
            let Some(Reading { score, margins, .. }) = same else { return false };
            candidate.surprises +=
                usize::from(expected.is_some_and(|kind| score.goes_against(kind)));
            candidate.unused.0 &= margins.0 > 0;
            candidate.unused.1 &= margins.1 > 0;
            true
        });
        if candidates.is_empty() {
            let basis = format!(" as on line {}", first.number);
            return Err(reader.fault(&numbered.line, known, &basis));
        }
    }
    let Some(first) = first else { return Ok(None) };
    let fewest = candidates.iter().map(|each| each.surprises).min();
    candidates.retain(|each| Some(each.surprises) == fewest);
    let lengths = candidates.iter().take(2).map(|each| {
        Choice::new(format!("it is {}", each.shape()), Setting::Length, each.first.pegs.len())
    });
    let (cause, help) = match &candidates[..] {
        [one, two, ..] => {
            (format!("this row has two readings: {}, or {}", one.shape(), two.shape()), "")
        }
        [only] if only.unused.0 || only.unused.1 => (
            "every guess has an empty cell at one end: is that a place?".to_owned(),
            "if not, give the true `length:`",
        ),
        [only] if only.surprises == guesses && had_choice && declared.is_some() => (
            format!("this can only be {}, which is not what `score:` says", only.shape()),
            "or correct the row or the `score:` line",
        ),
        _ => return Ok(Some(candidates[0].first.pegs.len())),
    };
    Err(first.line.blame(ReadError::question(cause, help, lengths)))
}
