//! Couples in any order and either way round, and their result: `Ann & Bo, Al & Bea: 2`.
//!
//! Names may hold blanks and hyphens, so they are not cut out first. At each point the longest known
//! name is taken that lets a couple be read.

use std::ops::Range;

use super::Said;
use super::row::{Reading, Row};
use crate::code::read::sheet::names::Names;
use crate::code::read::sheet::score::{Atom, DASHES, Score, atoms, no_score};
use crate::code::read::sheet::token::{Line, extent, one_line, separates};
use crate::code::read::{ErrorKind, ReadError, cite};
use crate::code::{Clue, GameError, Peg};

const JOINERS: [&str; 6] = ["&", "+", "-", "–", "/", "and "];
/// The most words and marks in one name.
const NAME_PIECES: usize = 12;
/// The most bytes in a name without quotes.
const NAME_BYTES: usize = 256;

/// A name in a line. It may be a place's, a peg's or both. If it is neither, it is `_`.
#[derive(Clone)]
struct Person {
    place: Option<usize>,
    peg: Option<Peg>,
    span: Range<usize>,
}

/// A row that is read as couples.
pub struct Couples<'r> {
    row: &'r Row<'r, 'r>,
    /// The row, less its comment.
    line: Line<'r>,
}

impl<'r> Couples<'r> {
    pub fn of(row: &'r Row<'r, 'r>) -> Self {
        Self { row, line: row.line.part(extent(&row.tokens)) }
    }

    /// Whether the row starts with two known names and a mark that joins them.
    pub fn starts(&self) -> bool {
        self.row.cast.is_named && self.couple(self.line.span.start).is_some()
    }

    /// Whether the row is meant as couples, though its first may be mistyped.
    pub fn is_meant(&self) -> bool {
        let text = self.line.as_str();
        let is_name = |word: &str| self.row.pegs.names.has(word) || self.row.cast.places.has(word);
        let is_break = |letter: char| !letter.is_alphanumeric();
        let joins_a_name = |(at, mark): (usize, &str)| {
            let (mut before, mut after) = (&text[..at], &text[at + 1..]);
            if mark != "-" {
                (before, after) = (before.trim_end(), after.trim_start());
            }
            let words = [before.rsplit(is_break).next(), after.split(is_break).next()];
            let words = words.map(Option::unwrap_or_default);
            words.iter().all(|word| word.starts_with(char::is_alphabetic))
                && words.into_iter().any(is_name)
        };
        let is_in_a_name = |mark: &str| self.row.pegs.names.any(|name| name.contains(mark));
        let mut marks = text.match_indices(['&', '+', '-']).take(NAME_PIECES);
        self.starts() || marks.any(|mark| !is_in_a_name(mark.1) && joins_a_name(mark))
    }

    /// A night and its score, or the fact that one couple is a match or is none.
    pub fn said(&self) -> Result<Said, ReadError> {
        let (couples, rest) = self.all()?;
        let result = rest.as_str();
        let after_dash =
            DASHES.iter().find_map(|dash| result.strip_prefix(dash)?.strip_prefix(' '));
        if let Some(score) = Score::of_text(result).or_else(|| Score::of_text(after_dash?)) {
            return Ok(Said::Guess(Reading::new(self.night(&couples)?, score, rest.span)));
        }
        let words = result.trim_start_matches([':', ' ']);
        let has_more_couples = result
            .starts_with(|letter: char| letter.is_alphabetic() || letter == '"')
            && result.contains(|letter: char| "&+-".contains(letter) || letter.is_ascii_digit());
        Err(match (verdict(result), &couples[..]) {
            (Some(is_match), [couple]) => {
                let (place, peg) =
                    self.seat(couple)?.ok_or_else(|| self.unknown(couple[0].span.start))?;
                let fact =
                    if is_match { Clue::Is { place, peg } } else { Clue::IsNot { place, peg } };
                return Ok(Said::Facts(vec![fact]));
            }
            (Some(_), all) => rest.error(
                format!("{} is the result of one couple, not of {}", cite(words), all.len()),
                "give the number of right couples",
            ),
            _ if result.is_empty() => self.line.error(
                "these couples have no result",
                "end the line with the number of right couples, or after one couple with `match` \
                 or `no match`",
            ),
            _ if has_more_couples => self.unknown(rest.span.start),
            _ => rest.blame(no_score(words)),
        })
    }

    /// A night without a score.
    pub fn unscored(&self) -> Result<Vec<Option<Peg>>, ReadError> {
        let (couples, rest) = self.all()?;
        if rest.span.is_empty() { self.night(&couples) } else { Err(self.unknown(rest.span.start)) }
    }

    /// The couples that the row starts with, which are at least one, and the rest of it.
    fn all(&self) -> Result<(Vec<[Person; 2]>, Line<'r>), ReadError> {
        if !self.row.cast.is_named {
            let help =
                "name one side in `places:` and the other in `bag:`, or everyone in `people:`";
            return Err(self.line.error("couples need places with names", help));
        }
        let (mut couples, mut start) = (Vec::new(), self.line.span.start);
        while let Some(couple) = self.couple(start) {
            start = self.skip(couple[1].span.end, |letter| separates(letter) || letter == '|');
            couples.push(couple);
        }
        if couples.is_empty() {
            return Err(self.unknown(start));
        }
        Ok((couples, self.line.from(start)))
    }

    fn skip(&self, start: usize, is_skipped: impl Fn(char) -> bool) -> usize {
        self.line.span.end - self.line.from(start).as_str().trim_start_matches(is_skipped).len()
    }

    fn couple(&self, start: usize) -> Option<[Person; 2]> {
        self.people(start).into_iter().find_map(|first| {
            let second = self.people(self.after_joiner(first.span.end)?).into_iter().next()?;
            Some([first, second])
        })
    }

    fn after_joiner(&self, start: usize) -> Option<usize> {
        let start = self.skip(start, char::is_whitespace);
        let rest = self.line.from(start).as_str();
        let joiner = JOINERS.iter().find(|joiner| {
            rest.get(..joiner.len()).is_some_and(|word| word.eq_ignore_ascii_case(joiner))
        })?;
        Some(self.skip(start + joiner.len(), char::is_whitespace))
    }

    /// The known names that start at this byte, longest first.
    fn people(&self, start: usize) -> Vec<Person> {
        let rest = self.line.from(start);
        let person = |name: &str, end: usize| {
            let (place, peg) = (self.row.cast.places.find(name), self.row.pegs.names.peg(name));
            let is_known = place.is_some() || peg.is_some() || name == "_";
            is_known.then_some(Person { place, peg, span: start..end })
        };
        let text = rest.as_str();
        if text.starts_with(['"', '“', '„'])
            && let Some(Ok(token)) = rest.tokens().next()
        {
            return Vec::from_iter(person(&token.word, token.span.end - token.suffix.len()));
        }
        let breaks =
            text.char_indices().take(NAME_BYTES).filter(|(_, letter)| !letter.is_alphanumeric());
        let ends =
            breaks.map(|(end, _)| end).chain((text.len() <= NAME_BYTES).then_some(text.len()));
        let ends =
            ends.filter(|&end| text[..end].ends_with(|letter: char| !letter.is_whitespace()));
        let known = |end: usize| person(&one_line(&text[..end]), start + end);
        Vec::from_iter(ends.take(NAME_PIECES)).into_iter().rev().filter_map(known).collect()
    }

    /// The place and the peg of a couple, unless one of the two is `_`.
    fn seat(&self, [one, other]: &[Person; 2]) -> Result<Option<(usize, Peg)>, ReadError> {
        let is_nobody = |person: &Person| person.place.is_none() && person.peg.is_none();
        let written = cite(&self.line.text[one.span.start..other.span.end]);
        let (kind, cause, help) = match (one.place.zip(other.peg), other.place.zip(one.peg)) {
            _ if is_nobody(one) || is_nobody(other) => return Ok(None),
            (Some(seat), Some(turned)) if seat != turned && !self.row.cast.is_pairing => (
                ErrorKind::Ambiguous,
                format!("both names in {written} are on both sides"),
                "give people who share a name different ones, such as `Sam K` and `Sam T`",
            ),
            (Some(seat), _) | (_, Some(seat)) => return Ok(Some(seat)),
            (None, None) => (
                ErrorKind::Syntax,
                format!("both names in {written} are on the same side"),
                "a couple is a place and a peg; if anyone may be with anyone, list them all in `people:`",
            ),
        };
        Err(ReadError::new(kind, cause, help).at(self.line.text, one.span.start..other.span.end))
    }

    fn night(&self, couples: &[[Person; 2]]) -> Result<Vec<Option<Peg>>, ReadError> {
        let (cast, bag) = (self.row.cast, self.row.pegs.bag);
        let (mut pegs, mut seated) = (vec![None; cast.places.all().len()], vec![0; bag.kinds()]);
        for couple in couples {
            let Some((place, peg)) = self.seat(couple)? else { continue };
            let mirror = cast.is_pairing.then_some((usize::from(peg), place as Peg));
            for (place, peg) in [(place, peg)].into_iter().chain(mirror) {
                seated[usize::from(peg)] += 1;
                let twice = match bag.copies(peg).most() {
                    _ if pegs[place].replace(peg).is_some() => cast.places.all()[place],
                    Some(1) if seated[usize::from(peg)] > 1 => bag.name(peg),
                    _ => continue,
                };
                let error = ReadError::from(GameError::NamedTwice(twice.to_owned()));
                return Err(error.at(self.line.text, couple[0].span.start..couple[1].span.end));
            }
        }
        Ok(pegs)
    }

    /// The error for what starts at this byte and is no couple.
    fn unknown(&self, start: usize) -> ReadError {
        let first = self.people(start).into_iter().next();
        let start = match first.as_ref().map(|first| self.after_joiner(first.span.end)) {
            None => start,
            Some(Some(second)) if self.people(second).is_empty() => second,
            Some(_) => {
                let span = first.map_or(start..start, |first| first.span);
                let cause = format!("{} has no partner here", cite(&self.line.text[span.clone()]));
                let help = "join each couple with `&`, and leave out anyone who sits alone";
                return ReadError::syntax(cause, help).at(self.line.text, span);
            }
        };
        let rest = self.line.from(start).as_str();
        let name = rest.split(|letter| separates(letter) || "&+-/:".contains(letter)).next();
        let name = name.unwrap_or_default();
        let pegs = self.row.pegs.names.all().iter().filter(|_| !self.row.cast.is_pairing);
        let everyone = Names::new(self.row.cast.places.all().iter().chain(pegs).copied());
        let error = match name {
            "" => ReadError::syntax("a name is missing here", "write each couple as `Ann & Bo`"),
            _ => everyone.unknown(name, "name"),
        };
        error.at(self.line.text, start..start + name.len())
    }
}

/// Whether some words say that a couple is a match, or that it is none.
fn verdict(result: &str) -> Option<bool> {
    let lower = result.to_lowercase().replace("n't", " not").replace("n’t", " not");
    let word = |atom| match atom {
        Atom::Word("is" | "are" | "a" | "perfect" | "confirmed")
        | Atom::Mark(':' | '=' | '-' | '–' | '—' | '>' | '→' | '.' | '!' | '(' | ')') => None,
        Atom::Word(word) => Some(word),
        _ => Some("?"),
    };
    match atoms(&lower).into_iter().filter_map(word).collect::<Vec<_>>()[..] {
        ["match" | "yes"] => Some(true),
        ["no"] | ["no" | "not" | "non", "match"] => Some(false),
        _ => None,
    }
}
