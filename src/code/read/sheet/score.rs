//! The spellings of a score.

use super::declaration::whole_number;
use super::sentence;
use super::token::{Token, is_in, is_numeral};
use crate::code::read::{ReadError, cite, counted};
use crate::code::{Game, Reply, Scoring};
use Score::*;

pub const SPELLINGS: &str = "a score is right places (`2`, `2 right`), wrong places (`3 wrong`), \
     right and misplaced pegs (`1 2`, `1b 2w`, `1A2B`, with both numbers even if 0), pegs in \
     common (`2 in common`) or `?`";
/// What may stand between a guess and its score.
pub const ARROWS: [&str; 5] = ["->", "=>", "=", "→", ":"];
pub const DASHES: [&str; 3] = ["-", "–", "—"];
/// No spelling is longer than this, in bytes.
pub const LONGEST: usize = 240;
/// Words for right places and for misplaced pegs that mean so only beside each other. Alone, or
/// beside `w`, a `b` is a black.
const PAIRS: [(&str, &str); 4] = [
    ("a", "b"),
    ("s strike strikes", "b ball balls"),
    ("h hit hits", "b blow blows"),
    ("red reds", "white whites"),
];

/// A score as it is written, before the rest of the sheet has had its say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// One number, whose meaning the `score:` line gives.
    Bare(usize),
    /// Two numbers without words.
    BarePair(usize, usize),
    /// `1/4`: a bare pair, or one out of four.
    Slash(usize, usize),
    /// `1/4 correct`.
    OutOf(usize, usize),
    Right(usize),
    Wrong(usize),
    BlackWhite(usize, usize),
    Common(usize),
    /// "Two digits are correct": pegs in common, unless the game counts only places.
    Correct(usize),
    /// "Two digits are in their places", which may or may not say that no other is in the secret.
    Placed(usize),
    /// "Nothing is correct": none in common, which is also no black and no white.
    Nothing,
    /// No couple is right, beyond those that earlier facts confirm.
    Blackout,
    /// Every peg is in the secret, and perhaps all or none are in their places.
    All {
        are_placed: Option<bool>,
    },
    Hidden,
}

/// What a word after a number, or above a column, says that it counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Right,
    Wrong,
    Black,
    White,
    Common,
}

impl Unit {
    /// `word` is in lower case.
    pub fn named(word: &str) -> Option<Self> {
        match word {
            "right" | "correct" | "beam" | "beams" | "light" | "lights" | "match" | "matches"
            | "exact" | "likeness" => Some(Self::Right),
            "wrong" | "incorrect" => Some(Self::Wrong),
            "b" | "black" | "blacks" | "bull" | "bulls" => Some(Self::Black),
            "w" | "c" | "white" | "whites" | "cow" | "cows" | "misplaced" => Some(Self::White),
            "common" => Some(Self::Common),
            _ => None,
        }
    }

    /// So many of it, as a whole score. A lone `1 bull` may or may not say that there are no cows.
    pub fn score(self, count: usize) -> Option<Score> {
        match self {
            Self::Right => Some(Right(count)),
            Self::Wrong => Some(Wrong(count)),
            Self::Common => Some(Common(count)),
            Self::Black | Self::White => None,
        }
    }
}

/// Whether two words are one of the [`PAIRS`], right places first.
pub fn is_pair(right: &str, misplaced: &str) -> bool {
    PAIRS.iter().any(|(rights, others)| is_in(rights, right) && is_in(others, misplaced))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Atom<'a> {
    Number(usize),
    Word(&'a str),
    Mark(char),
}

impl Score {
    pub fn of_tokens(tokens: &[Token]) -> Option<Self> {
        let too_long =
            tokens.iter().take(LONGEST).map(|token| token.word.len() + 1).sum::<usize>() > LONGEST;
        if too_long || tokens.iter().any(|token| token.is_empty() || !token.suffix.is_empty()) {
            return None;
        }
        Self::of_text(&tokens.iter().map(|token| &*token.word).collect::<Vec<_>>().join(" "))
    }

    pub fn of_text(text: &str) -> Option<Self> {
        if text.len() > LONGEST {
            return None;
        }
        let text = text.trim().to_ascii_lowercase();
        let text = ARROWS.iter().find_map(|arrow| text.strip_prefix(arrow)).unwrap_or(&text).trim();
        // Before a bare number, a dash could be a sign or an empty place.
        let after_dash = DASHES.iter().find_map(|dash| text.strip_prefix(dash)?.strip_prefix(' '));
        let text = after_dash.filter(|score| score.contains(char::is_alphabetic)).unwrap_or(text);
        let inside = [('(', ')'), ('[', ']')]
            .into_iter()
            .find_map(|(open, close)| text.strip_prefix(open)?.strip_suffix(close));
        let text = inside.unwrap_or(text);
        if let Some(marks) = Self::of_marks(text) {
            return Some(marks);
        }
        let atoms = atoms(text);
        // A full stop may end words, but after a digit it may be half a fraction.
        let atoms = match &atoms[..] {
            [.., Atom::Word(_), Atom::Mark('.' | '!')] => &atoms[..atoms.len() - 1],
            atoms => atoms,
        };
        Self::of_atoms(atoms).or_else(|| sentence::score(atoms))
    }

    /// A drawn score, such as `●○○`.
    fn of_marks(text: &str) -> Option<Self> {
        let count = |marks: &str| text.chars().filter(|&mark| marks.contains(mark)).count();
        let (right, misplaced, gaps) = (count("●⚫⬤"), count("○⚪◯"), count(" ·\u{fe0e}\u{fe0f}"));
        let is_drawn =
            right + misplaced + count("·") > 0 && right + misplaced + gaps == text.chars().count();
        is_drawn.then_some(BlackWhite(right, misplaced))
    }

    /// Whether it says what it counts, and is no mere number or two.
    pub fn is_worded(self) -> bool {
        !matches!(self, Bare(_) | BarePair(..) | Slash(..) | Hidden)
    }

    fn of_atoms(atoms: &[Atom]) -> Option<Self> {
        use Atom::{Mark, Number, Word};
        match *atoms {
            [Mark('?')] | [Mark('?'), Mark('?')] => Some(Hidden),
            [Word("blackout")]
            | [Word("black"), Word("out")]
            | [Word("black"), Mark('-'), Word("out")] => Some(Blackout),
            [Number(one)]
            | [Word("score"), Number(one)]
            | [Word("score"), Mark('=' | ':'), Number(one)] => Some(Bare(one)),
            [Number(one), Number(two)] | [Number(one), Mark('-' | '–'), Number(two)] => {
                Some(BarePair(one, two))
            }
            [Number(one), Mark('/'), Number(two)] => Some(Slash(one, two)),
            [Number(right), Mark('/'), Number(all), ref unit @ ..]
            | [Number(right), Word("of"), Number(all), ref unit @ ..]
            | [Number(right), Word("out"), Word("of"), Number(all), ref unit @ ..] => match *unit {
                [] => Some(OutOf(right, all)),
                [Word(word)] if Unit::named(word) == Some(Unit::Right) => Some(OutOf(right, all)),
                _ => None,
            },
            [Number(one), ref noun @ .., Word("in"), Word("common")] => {
                let nouns = "letter letters peg pegs digit digits";
                let is_noun = matches!(*noun, [Word(word)] if is_in(nouns, word));
                (noun.is_empty() || is_noun).then_some(Common(one))
            }
            [Word("likeness"), Number(one)] => Some(Right(one)),
            [Number(one), Word(word)] | [Word(word), Mark('=' | ':'), Number(one)] => {
                Unit::named(word)?.score(one)
            }
            [Number(one), Word(first), Number(two), Word(second)] => {
                Self::of_two_units((one, first), (two, second))
            }
            [Number(one), Word(first), joiner, Number(two), Word(second)] => {
                let is_joined = matches!(joiner, Word("and") | Mark('/' | '+' | '-'));
                Self::of_two_units((one, first), (two, second)).filter(|_| is_joined)
            }
            [Word(first), Mark('=' | ':'), Number(one), ref rest @ ..] => {
                let [Word(second), Mark('=' | ':'), Number(two)] = *rest else { return None };
                Self::of_two_units((one, first), (two, second))
            }
            _ => None,
        }
    }

    /// Right and misplaced pegs in either order, each a number and its word.
    fn of_two_units(one: (usize, &str), two: (usize, &str)) -> Option<Self> {
        [(one, two), (two, one)].into_iter().find_map(|((right, first), (misplaced, second))| {
            let units = (Unit::named(first), Unit::named(second));
            let are_known = matches!(units, (Some(Unit::Black | Unit::Right), Some(Unit::White)));
            (are_known || is_pair(first, second)).then_some(BlackWhite(right, misplaced))
        })
    }

    /// Its right and its misplaced pegs, if it is written as two numbers.
    pub fn pair(self) -> Option<(usize, usize)> {
        match self {
            BarePair(one, two) | Slash(one, two) | BlackWhite(one, two) => Some((one, two)),
            _ => None,
        }
    }

    fn marks(self) -> usize {
        match self {
            Bare(marks) | Right(marks) | OutOf(marks, _) | Placed(marks) => marks,
            Wrong(marks) | Common(marks) | Correct(marks) => marks,
            _ => self.pair().map_or(0, |(one, two)| one.saturating_add(two)),
        }
    }

    /// Whether some reading of it suits so many places.
    pub fn is_possible(self, length: usize) -> bool {
        match self {
            OutOf(right, all) => right <= all && all == length,
            Slash(right, all) if all == length => right <= all,
            _ => self.marks() <= length,
        }
    }

    /// Whether it is one bare number where `scoring` has two, or the other way round.
    pub fn goes_against(self, scoring: Scoring) -> bool {
        match self {
            Bare(_) => scoring == Scoring::BlackWhite,
            BarePair(..) | Slash(..) => scoring != Scoring::BlackWhite,
            _ => false,
        }
    }

    /// Its meaning under `scoring`, where it counts up to `most`. A slash makes a pair.
    pub fn reply(self, scoring: Scoring, most: usize) -> Result<Reply, ReadError> {
        if self.marks() > most || !self.is_possible(most) {
            return Err(self.impossible(most));
        }
        let pair = |right, misplaced| Reply::BlackWhite { right, misplaced };
        Ok(match (self, scoring) {
            (Blackout, _) => {
                let cause = "`blackout` needs its night, since it counts the confirmed couples";
                return Err(ReadError::syntax(cause, "give the number of right couples"));
            }
            (Hidden, _) => Reply::Hidden,
            (BarePair(one, two) | Slash(one, two) | BlackWhite(one, two), _) => pair(one, two),
            (Placed(right), Scoring::BlackWhite) => pair(right, 0),
            (Nothing, Scoring::Common) => Reply::Common(0),
            (Nothing, _) => pair(0, 0),
            (All { are_placed: Some(true) }, _) => pair(most, 0),
            (All { are_placed: Some(false) }, _) => pair(0, most),
            (All { are_placed: None }, _) => Reply::Common(most),
            (Bare(wrong), Scoring::Wrong) | (Wrong(wrong), _) => Reply::Right(most - wrong),
            (Correct(common), Scoring::BlackWhite | Scoring::Common)
            | (Bare(common), Scoring::Common)
            | (Common(common), _) => Reply::Common(common),
            (_, Scoring::Couples) => Reply::Couples(self.marks()),
            _ => Reply::Right(self.marks()),
        })
    }

    pub fn impossible(self, length: usize) -> ReadError {
        let places = counted(length, "place");
        let help = match self {
            OutOf(_, all) if all != length => {
                let cause = format!("this score is out of {all}, but the game has {places}");
                return ReadError::syntax(cause, "correct the guess or the total");
            }
            BarePair(right, all) | Slash(right, all) if all == length => format!(
                "two numbers are right and misplaced pegs; for {right} out of {all}, write `{right}`"
            ),
            _ => "correct the score: each place earns at most one mark".to_owned(),
        };
        // A number too large to hold has saturated, and is not what was written.
        let marks = match self.marks() {
            usize::MAX => "too many marks".to_owned(),
            marks => counted(marks, "mark"),
        };
        ReadError::syntax(format!("{marks} for {places}"), help)
    }
}

/// The highest score of a game: its places, or its couples.
pub fn most_marks(game: &Game) -> usize {
    if game.is_pairing() { game.length() / 2 } else { game.length() }
}

/// The error for text that stands where a score should.
pub fn no_score(written: &str) -> ReadError {
    let cited = cite(written);
    let is_prose =
        written.split_whitespace().filter(|word| word.starts_with(char::is_alphabetic)).count() > 2;
    let help = if is_prose { sentence::IN_NUMBERS } else { SPELLINGS };
    ReadError::syntax(format!("{cited} is not a score"), help)
}

/// The numbers, words and marks of a text. Commas count as blanks.
pub fn atoms(text: &str) -> Vec<Atom<'_>> {
    let mut atoms = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let run =
            |test: fn(&char) -> bool| rest.find(|letter| !test(&letter)).unwrap_or(rest.len());
        let width = run(char::is_ascii_digit).max(run(char::is_ascii_alphabetic));
        let (piece, later) = rest.split_at(width.max(first.len_utf8()));
        rest = later;
        match whole_number(piece) {
            Some(number) => {
                atoms.push(Atom::Number(number));
                rest = without_zero_decimals(rest);
            }
            None if first.is_ascii_alphabetic() => atoms.push(Atom::Word(piece)),
            None if first.is_whitespace() || first == ',' => {}
            None => atoms.push(Atom::Mark(first)),
        }
    }
    atoms
}

/// What follows a number, less the `.0` or `,00` that a spreadsheet gives it. `2,0` may be a pair.
fn without_zero_decimals(rest: &str) -> &str {
    let decimals = rest.strip_prefix(".0").or_else(|| rest.strip_prefix(",00"));
    let after = decimals.map(|decimals| decimals.trim_start_matches('0'));
    after.filter(|after| !is_numeral(after)).unwrap_or(rest)
}
