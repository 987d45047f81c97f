//! The options of an exam's questions, where only the answers show them.

use unicode_normalization::UnicodeNormalization;

use crate::code::{Clue, Game, GameError, Peg};

/// The option that stands for all that nobody chose.
const OTHER: &str = "(other)";

/// What a question offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offered {
    Seen,
    SeenAndOther,
}

impl Offered {
    /// Makes the answers that were seen to a question all its options.
    pub fn complete(self, seen: &mut Vec<String>) {
        let has = |wanted: &str| seen.iter().any(|name| loosely(name) == wanted);
        let is_true_or_false = seen.len() == 2 && has("true") && has("false");
        if seen.is_empty() || self == Self::SeenAndOther && !is_true_or_false && !has(OTHER) {
            seen.push(OTHER.to_owned());
        }
    }

    /// The same exam, with only the options that its own clues show.
    pub fn narrowed(self, exam: &Game) -> Result<Game, GameError> {
        let (mut clues, mut options) = (exam.clues().to_vec(), vec![Vec::new(); exam.length()]);
        for (place, peg) in clues.iter_mut().flat_map(named_pegs) {
            // Only a program can add a peg that is no option, and that must stay none.
            if !exam.pegs_at(place).contains(peg) {
                return Ok(exam.clone());
            }
            let (name, seen) = (exam.peg_name(place, *peg), &mut options[place]);
            let index = seen.iter().position(|known| known == name).unwrap_or(seen.len());
            seen.extend((index == seen.len()).then(|| name.to_owned()));
            *peg = index as Peg;
        }
        options.iter_mut().for_each(|seen| self.complete(seen));
        let questions = Game::of_questions(exam.places().iter().zip(options))?;
        Ok(questions.with_scoring(exam.scoring()).with_clues(clues))
    }
}

/// An answer without its letter case, a final full stop, or the full width of an East Asian keyboard.
pub fn loosely(answer: &str) -> String {
    let narrow = |letter: char| match letter {
        '！'..='～' => letter.nfkc().next().unwrap_or(letter),
        _ => letter,
    };
    let answer: String = answer.chars().map(narrow).collect();
    // By way of upper case, so that `ß` is `ss`.
    answer.strip_suffix('.').unwrap_or(&answer).trim_end().to_uppercase().to_lowercase()
}

/// Each peg that a clue names, and its place.
fn named_pegs(clue: &mut Clue) -> Vec<(usize, &mut Peg)> {
    match clue {
        Clue::Guess { pegs, .. } => {
            (0..).zip(pegs).filter_map(|(place, peg)| Some((place, peg.as_mut()?))).collect()
        }
        Clue::Is { place, peg } | Clue::IsNot { place, peg } => vec![(*place, peg)],
        Clue::OneOf { place, pegs } | Clue::NoneOf { place, pegs } => {
            pegs.iter_mut().map(|peg| (*place, peg)).collect()
        }
        Clue::SharedBy { .. } | Clue::With { .. } | Clue::NotWith { .. } => Vec::new(),
    }
}
