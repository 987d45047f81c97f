//! Why a row is no guess.

use super::row::{Reading, Row};
use crate::code::GameError;
use crate::code::game::limits;
use crate::code::read::sheet::names::nearest;
use crate::code::read::sheet::score::{SPELLINGS, no_score};
use crate::code::read::sheet::token::{cells, extent, is_numeral};
use crate::code::read::{Choice, ErrorKind, ReadError, Setting, cite, counted};

/// The most tokens that are tried as a label without a colon.
const LABEL_TOKENS: usize = 6;

impl Row<'_, '_> {
    /// Why the row has no possible reading of this length. `basis` says where that came from.
    pub fn fault(&self, length: Option<usize>, basis: &str) -> ReadError {
        let text = self.line.text;
        let distance =
            |reading: &Reading| length.map_or(0, |length| length.abs_diff(reading.pegs.len()));
        let lacks_score = self.guess(&self.tokens).is_some_and(|pegs| Some(pegs.len()) == length);
        let nearest = self.guesses().into_iter().min_by_key(distance).filter(|_| !lacks_score);
        match (nearest, length) {
            (Some(reading), _) if reading.pegs.len() > limits::PLACES => {
                ReadError::from(GameError::TooManyPlaces).at(text, reading.guess_span)
            }
            (Some(reading), Some(length)) if reading.pegs.len() != length => {
                wrong_length(reading.pegs.len(), length, basis).at(text, reading.guess_span)
            }
            (Some(reading), _) => {
                reading.score.impossible(reading.pegs.len()).at(text, reading.score_span)
            }
            (None, _) => self.unmarked_label(length).unwrap_or_else(|| self.unreadable(length)),
        }
    }

    /// The error for a guess that follows a label without a colon, as in `Ann,A,B,1`.
    fn unmarked_label(&self, length: Option<usize>) -> Option<ReadError> {
        let first = self.tokens.first().filter(|first| !self.pegs.are_in(first))?;
        let is_slip = first.word.chars().count() < 2
            || !self.pegs.can_run_together
                && nearest(&first.word, self.pegs.names.all().iter().copied()).is_some();
        let suits = |reading: &Reading| {
            let pegs = reading.pegs.len();
            reading.is_possible() && length.map_or(pegs > 1 && !is_slip, |length| pegs == length)
        };
        let (label, reading) = (1..self.tokens.len().min(LABEL_TOKENS)).find_map(|label| {
            let rest = self.with_tokens(self.tokens[label..].to_vec());
            Some((&self.tokens[..label], rest.guesses().into_iter().rfind(suits)?))
        })?;
        let span = extent(label);
        let cause = format!("{} is no peg: is it a label?", cite(&self.line.text[span.clone()]));
        let error =
            |help| ReadError::new(ErrorKind::UnknownName, cause, help).at(self.line.text, span);
        if !self.tokens[label.len()].starts_cell {
            return Some(error("if so, put a colon after it"));
        }
        let starts = self.tokens.iter().filter(|token| token.starts_cell);
        let guess = starts.filter(|token| reading.guess_span.contains(&token.span.start));
        let first = cells(label).count() + 1;
        let columns = format!("{first}..{}", first + guess.count().max(1) - 1);
        let choice =
            Choice::new("it is a label, in a table without a header", Setting::Answers, columns);
        Some(error("or give the table a header row").offer([choice]))
    }

    /// Why the row has no reading at all.
    fn unreadable(&self, length: Option<usize>) -> ReadError {
        let tokens = &self.tokens[..];
        if self.guess(tokens).is_some() {
            let help = match tokens {
                [number] if number.word.len() < 3 && is_numeral(&number.word) => {
                    "if this line only counts the guesses or the places, remove it"
                }
                _ => SPELLINGS,
            };
            return self.line.error("this guess has no score", help);
        }
        let known = self.leading_pegs();
        let guess_end = match (tokens.get(known), length) {
            (Some(_), _) if self.run(&tokens[..=known]).is_some() => known + 1,
            (_, Some(length)) if known >= length && length > 0 => length,
            (Some(_), None)
                if known > 1 && tokens.len() > known + 2 && self.endings().next().is_none() =>
            {
                known
            }
            _ if known == 0 || self.endings().any(|(start, _)| start > known) => {
                return self.bad_peg();
            }
            (Some(token), _) if is_numeral(&token.word) => known,
            (Some(token), None) if known + 1 == tokens.len() && token.starts_cell => known,
            _ if is_numeral(&tokens[known - 1].word) => known - 1,
            _ => return self.bad_peg(),
        };
        let span = extent(&tokens[guess_end..]);
        no_score(&self.line.text[span.clone()]).at(self.line.text, span)
    }

    /// The error for the first token that is no peg.
    pub fn bad_peg(&self) -> ReadError {
        let index = self.leading_pegs();
        let Some(token) = self.tokens.get(index) else {
            return self.line.error("this is no guess", "write one peg for each place");
        };
        if self.pegs.run(token).is_some() {
            let cause = "some pegs are run together and some are not";
            let help = "separate all the pegs of a guess, or none";
            return self.line.part(token.span.clone()).error(cause, help);
        }
        let is_prose = self.tokens.len() > 1
            && self.endings().next().is_none()
            && !self.tokens.iter().any(|token| self.pegs.are_in(token) || is_numeral(&token.word));
        if is_prose {
            let help = "if it is a title or a remark, start it with `#`";
            let cause = "this line has no peg and no score";
            return self.line.blame(ReadError::new(ErrorKind::UnknownName, cause, help));
        }
        self.pegs.unknown(self.line.text, token, index == 0)
    }
}

pub fn wrong_length(found: usize, length: usize, basis: &str) -> ReadError {
    let cause = format!("this guess has {}, not {length}{basis}", counted(found, "peg"));
    let help = if found < length {
        "write every peg, leading zeros too, and `_` for an empty place"
    } else {
        "write one peg for each place"
    };
    ReadError::syntax(cause, help)
}
