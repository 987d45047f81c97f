//! Lines that start with `#`, and yet would read as guesses.

use super::line::LineReader;
use super::outline::Numbered;
use super::rules::Hash;
use super::token::{separates, split_digits};
use crate::code::read::{Choice, ReadError, Remark, Setting};

pub fn question(numbered: &Numbered) -> ReadError {
    let choices = [
        Choice::new("such lines are comments", Setting::Hash, "comment"),
        Choice::new("such lines are clues", Setting::Hash, "clue"),
    ];
    let cause = "this line starts with `#`, but reads as a guess: is it a comment?";
    numbered.line.blame(ReadError::question(cause, "", choices))
}

/// The guess on a line such as `#3 1122 1`, if `hash` says that it is one. After `# `, with its
/// blank, a guess has been taken out on purpose, and the first such line is noted.
pub fn numbered_guess<'a>(
    numbered: &Numbered<'a>,
    reader: &LineReader,
    length: Option<usize>,
    hash: Option<Hash>,
    note: &mut Option<Remark>,
) -> Result<Option<Numbered<'a>>, ReadError> {
    let line = &numbered.line;
    let after = line.as_str().trim_start_matches(separates).trim_start_matches('#');
    let (turn, unnumbered) = split_digits(after);
    let readings = [(Some(turn), unnumbered.trim_start_matches([':', '.', ')'])), (None, after)];
    let mut guesses = readings.into_iter().map(|(turn, rest)| Numbered {
        line: line.ending(rest),
        turn: turn.filter(|turn| !turn.is_empty()),
        ..numbered.clone()
    });
    let is_guess = |guess: &Numbered| {
        let suits = |pegs: usize| length.map_or(pegs > 1, |length| pegs == length);
        reader.possible(&guess.line).any(|reading| suits(reading.pegs.len()))
    };
    let Some(guess) = guesses.find(is_guess) else { return Ok(None) };
    match hash {
        _ if after.starts_with(char::is_whitespace) => {
            let message = "this line is a comment; if it is a guess, drop the `#`";
            note.get_or_insert(Remark::note(numbered.number, message));
            Ok(None)
        }
        Some(Hash::Comment) => Ok(None),
        Some(Hash::Clue) => Ok(Some(guess)),
        None => Err(question(numbered)),
    }
}
