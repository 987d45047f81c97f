//! The options of an exam's questions, where only the answers show them.

use unicode_normalization::UnicodeNormalization;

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
