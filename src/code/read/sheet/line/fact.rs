//! Facts: `PLACE is PEG`, `PLACE is not A or B`, `PLACE is with PLACE`, `PLACE is alone` and so on.

use super::row::Row;
use crate::code::read::sheet::declaration::whole_number;
use crate::code::read::sheet::sentence::NOUNS;
use crate::code::read::sheet::token::{Token, cells, extent, joined};
use crate::code::read::{ErrorKind, ReadError, cite};
use crate::code::{Clue, Peg};

const FORMS: &str = "a fact is `PLACE is PEG`, `PLACE is A or B`, `PLACE is with PLACE`, one of \
     these with `is not`, `PLACE is alone`, `PLACE is shared by 2` or `PEG is not in the code`";

pub const ISNT: &str = "isn't isn’t isnt";

impl Row<'_, '_> {
    /// Whether the row is meant as a fact. A peg called `is` needs quotes.
    pub fn is_fact(&self) -> bool {
        if self.is_statement() {
            return true;
        }
        // `682 One number is correct` is a guess, whether or not its sentence can be read.
        let is_sentence = |verb: usize| {
            let names_a_peg = self.tokens.last().is_some_and(|last| self.pegs.one(last).is_some());
            let follows_noun = self.has_at(verb - 1, NOUNS) || self.has_at(verb - 1, "nothing");
            (follows_noun || verb > 1 && self.pegs.are_in(&self.tokens[0]))
                && !names_a_peg
                && !self.has_at(verb + 1, "alone shared with")
                && !self.has_at(verb + 2, "with")
        };
        self.verb().is_some_and(|verb| !is_sentence(verb))
    }

    /// The position of the word `is`.
    pub fn verb(&self) -> Option<usize> {
        let is_verb = |token: &Token| {
            token.is_keyword("is") || token.is_any(ISNT) && self.pegs.one(token).is_none()
        };
        self.tokens.iter().skip(1).position(is_verb).map(|index| index + 1)
    }

    /// Whether a peg or a word of a fact follows the verb, as it does not in a question or a title.
    pub fn goes_on_as_fact(&self, verb: usize) -> bool {
        let is_peg = |next: &Token| !next.is_empty() && self.pegs.one(next).is_some();
        self.has_at(verb + 1, "not alone shared with either neither")
            || self.tokens.get(verb + 1).is_some_and(is_peg)
    }

    pub fn fact(&self) -> Result<Clue, ReadError> {
        let unfinished = || self.line.error("this is not a whole fact", FORMS);
        let verb = self.verb().ok_or_else(unfinished)?;
        let (subject, object) = (&self.tokens[..verb], &self.tokens[verb + 1..]);
        // A keyword may also start the name of a peg.
        let starts = |object: &[Token], keyword: &str| {
            object[0].is_keyword(keyword) && self.find_peg(object).is_none()
        };
        let (is_true, object) = match object {
            _ if self.has_at(verb, ISNT) => (false, object),
            [not, rest @ ..] if not.is_keyword("not") || starts(object, "neither") => (false, rest),
            _ => (true, object),
        };
        let claim = match object {
            [] => return Err(unfinished()),
            [word] if word.is_keyword("alone") && is_true => {
                Clue::SharedBy { place: self.place(subject)?, places: 1 }
            }
            [word] if word.is_any("shared alone") => return Err(unfinished()),
            [shared, by, number @ ..]
                if shared.is_keyword("shared") && by.is_keyword("by") && is_true =>
            {
                let (place, places) = (self.place(subject)?, whole_number(&joined(number)));
                Clue::SharedBy { place, places: places.ok_or_else(unfinished)? }
            }
            [_, other @ ..] if !other.is_empty() && starts(object, "with") => {
                let place = |words| self.cast.place(&joined(words));
                let is_peg = place(other).is_none() && self.find_peg(other).is_some();
                match place(subject).filter(|_| !self.cast.is_pairing && !is_peg) {
                    Some(place) => Clue::With { place, other: self.place(other)? },
                    None => self.holds(subject, other)?,
                }
            }
            _ => self.holds(subject, object)?,
        };
        if is_true { Ok(claim) } else { claim.opposite().ok_or_else(unfinished) }
    }

    /// The fact that a place holds a peg, or one of several. A place and a peg may change sides.
    fn holds(&self, subject: &[Token], object: &[Token]) -> Result<Clue, ReadError> {
        let is_turned = self.cast.is_named && self.cast.place(&joined(subject)).is_none();
        if let Some(peg) = self.find_peg(subject).filter(|_| is_turned) {
            return Ok(Clue::Is { place: self.place(object)?, peg });
        }
        let place = self.place(subject)?;
        if let Some(peg) = self.find_peg(object) {
            return Ok(Clue::Is { place, peg });
        }
        let is_or = |token: &Token| token.is_any("or nor");
        let list = if object[0].is_keyword("either") { &object[1..] } else { object };
        let names = list.split(is_or).flat_map(cells);
        let is_unfinished = list.first().is_some_and(is_or) || list.last().is_some_and(is_or);
        if list.iter().any(is_or) && !is_unfinished {
            let pegs = names.map(|name| self.peg(name)).collect::<Result<_, _>>()?;
            return Ok(Clue::OneOf { place, pegs });
        }
        let mut words = list.iter().filter(|token| !token.is_any("and or nor"));
        if list.len() > 1 && words.all(|word| self.pegs.one(word).is_some()) {
            let span = extent(object);
            let cause =
                format!("{} is not one peg, nor a choice", cite(&self.line.text[span.clone()]));
            let help = "join the pegs with `or`, as in `A, B or C`, or give each its own line";
            return Err(ReadError::syntax(cause, help).at(self.line.text, span));
        }
        self.peg(object).map(|peg| Clue::Is { place, peg })
    }

    fn place(&self, words: &[Token]) -> Result<usize, ReadError> {
        let name = joined(words);
        let unknown = || {
            if self.cast.is_named && self.pegs.names.has(&name) {
                let cause = format!("{} is a peg, not a place", cite(&name));
                return ReadError::new(ErrorKind::UnknownName, cause, FORMS);
            }
            self.cast.places.unknown(&name, "place")
        };
        self.cast.place(&name).ok_or_else(|| unknown().at(self.line.text, extent(words)))
    }

    pub fn find_peg(&self, words: &[Token]) -> Option<Peg> {
        let (name, names) = (joined(words), &self.pegs.names);
        // A full stop may end the sentence.
        names.peg(&name).or_else(|| names.peg(name.strip_suffix('.')?))
    }

    fn peg(&self, words: &[Token]) -> Result<Peg, ReadError> {
        let unknown =
            || self.pegs.names.unknown(&joined(words), "peg").at(self.line.text, extent(words));
        self.find_peg(words).ok_or_else(unknown)
    }
}
