//! The list after `words:`.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::outline::Numbered;
use super::pegs::Pegs;
use super::settings::Value;
use super::token::{Line, Token};
use crate::code::read::ReadError;
use crate::code::{Bag, Game, GameError, Peg};

pub struct WordList<'a> {
    value: Value<'a>,
    /// The bytes of each word in the value's text. Never empty, and small, since there may be a million.
    words: Vec<Range<u32>>,
}

impl<'a> WordList<'a> {
    pub fn read(value: &Value<'a>) -> Result<Self, ReadError> {
        let words = value.read(|list| {
            let (mut words, mut start) = (Vec::new(), list.span.start);
            for content in list.as_str().split_inclusive(['\n', '\r']) {
                for token in list.part(start..start + content.len()).words() {
                    let Token { suffix, span, .. } = token?;
                    if !suffix.is_empty() {
                        let help = "put a blank between words";
                        return Err(list.part(span).error("a quoted word runs on", help));
                    }
                    words.push(span.start as u32..span.end as u32);
                }
                start += content.len();
            }
            if words.is_empty() { Err(list.refuse(GameError::NoWords)) } else { Ok(words) }
        })?;
        Ok(Self { value: value.clone(), words })
    }

    /// The pegs of a list that comes without any. A guess need not be in the list, so they are its
    /// letters, the rest of a to z or 0 to 9 if it has one of these, and other letters in the `body`.
    pub fn alphabet(&self, body: &[Numbered]) -> Result<Bag, ReadError> {
        let (mut ascii, mut letters) = ([false; 128], BTreeSet::new());
        for word in (0..self.words.len()).map(|index| self.word(index)) {
            if word.is_ascii() {
                word.bytes().for_each(|byte| ascii[usize::from(byte)] = true);
            } else {
                letters.extend(word.nfc());
            }
        }
        letters.extend((0..128u8).filter(|&byte| ascii[usize::from(byte)]).map(char::from));
        let is_upper = !letters.iter().any(|letter| letter.is_lowercase());
        if letters.iter().any(|letter| letter.is_alphabetic()) {
            let clues = body.iter().filter(|numbered| !numbered.starts_with_hash());
            let typed = clues.flat_map(|numbered| numbered.line.as_str().nfc());
            letters.extend(typed.filter(|letter| !letter.is_ascii() && letter.is_alphabetic()));
        }
        if letters.iter().any(char::is_ascii_alphabetic) {
            letters.extend('a'..='z');
        }
        if letters.iter().any(char::is_ascii_digit) {
            letters.extend('0'..='9');
        }
        let letters: BTreeSet<char> =
            letters.into_iter().map(|letter| in_case(letter, is_upper)).collect();
        Bag::unlimited(letters).map_err(|error| self.value.blame(error.into()))
    }

    /// The length of the first word.
    pub fn length(&self, bag: &Bag) -> Result<usize, ReadError> {
        let mut row = Vec::new();
        self.spell(0, &Pegs::of(bag), &mut row).map(|()| row.len())
    }

    /// The same game, with a secret that is one of the words.
    pub fn bind(&self, game: Game) -> Result<Game, ReadError> {
        let (pegs, expected) = (Pegs::of(game.bag()), game.length());
        let mut rows = Vec::new();
        for index in 0..self.words.len() {
            self.spell(index, &pegs, &mut rows)?;
            let found = rows.len() - index * expected;
            if found != expected || found == 0 {
                let error =
                    GameError::MixedLengths { word: self.word(index).into(), found, expected };
                return Err(self.blame(index, error.into()));
            }
        }
        game.with_words(rows.chunks_exact(expected)).map_err(|error| self.value.blame(error.into()))
    }

    /// Adds the pegs of a word to `row`. Pegs with longer names stand apart, inside its quotes.
    fn spell(&self, index: usize, pegs: &Pegs, row: &mut Vec<Peg>) -> Result<(), ReadError> {
        let word = &*self.word(index);
        let mut add = |name: &str| match pegs.names.find(name) {
            Some(peg) => {
                row.push(peg as Peg);
                Ok(())
            }
            None => Err(self.blame(index, pegs.names.unknown(name, "peg"))),
        };
        if !pegs.can_run_together || word.contains([' ', '"']) {
            let mut tokens = Line::whole(word).tokens();
            tokens.try_for_each(|token| add(&token.map_err(|error| self.blame(index, error))?.word))
        } else if word.is_ascii() {
            (0..word.len()).try_for_each(|at| add(&word[at..=at]))
        } else {
            word.nfc().try_for_each(|letter| add(letter.encode_utf8(&mut [0; 4])))
        }
    }

    fn blame(&self, index: usize, error: ReadError) -> ReadError {
        Value { line: self.written(index), ..self.value.clone() }.blame(error)
    }

    fn written(&self, index: usize) -> Line<'a> {
        let span = &self.words[index];
        self.value.line.part(span.start as usize..span.end as usize)
    }

    /// A word without its quotes.
    fn word(&self, index: usize) -> Cow<'a, str> {
        let written = self.written(index);
        let quoted = written.as_str().starts_with(['"', '“', '„']).then(|| written.tokens().next());
        quoted.flatten().and_then(Result::ok).map_or(written.as_str().into(), |token| token.word)
    }
}

/// A letter in upper or lower case, where that is one letter too.
fn in_case(letter: char, is_upper: bool) -> char {
    // By way of upper case, so that the two small sigmas become one peg.
    let upper = letter.to_uppercase().to_string().parse().unwrap_or(letter);
    if is_upper { upper } else { upper.to_lowercase().to_string().parse().unwrap_or(upper) }
}
