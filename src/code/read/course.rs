//! The course format: n, the n pegs, k, m, then m times k pegs and a distance.

use std::ops::Range;

use super::layout::Layout;
use super::sheet::whole_number;
use super::{Document, ErrorKind, Format, ReadError, Remark, Saved, cite, counted};
use crate::code::game::limits;
use crate::code::{Bag, Clue, Copies, Game, GameError, Peg, Reply, Scoring};

const HELP: &str = "the course format is n, the n pegs, k, m, then m times k pegs and their \
     distance; a sheet needs a line such as `pegs: 0-9`";

pub(super) fn read(text: &str) -> Result<Document, ReadError> {
    if text.trim().is_empty() {
        let help =
            "give a game in the course format, or a sheet that starts with `pegs:` or `bag:`";
        return Err(ReadError::new(ErrorKind::Empty, "the input is empty", help));
    }
    Numbers { text, last: 0..0, line: 1 }.document()
}

/// A cursor over the integers of a text.
struct Numbers<'a> {
    text: &'a str,
    /// The token that was read last, and its line.
    last: Range<usize>,
    line: usize,
}

impl Numbers<'_> {
    fn document(mut self) -> Result<Document, ReadError> {
        let (bag, peg_numbered) = self.bag()?;
        let length = self.size("the number of places", limits::PLACES, GameError::TooManyPlaces)?;
        let guesses = self.size("the number of guesses", limits::CLUES, GameError::TooManyClues)?;
        let game = Game::new(bag, length).map_err(|error| self.refuse(error))?;
        let mut game = game.with_scoring(Scoring::Wrong);

        let (mut lines, mut unsupplied) = (Vec::new(), Vec::new());
        for guess in 1..=guesses {
            let cut_short = || format!("guess {guess} of {guesses} ends early");
            let mut line = None;
            let mut pegs = Vec::with_capacity(length);
            for _ in 0..length {
                pegs.push(peg_numbered[self.peg(cut_short)?]);
                line.get_or_insert(self.line);
            }
            let distance = self.number(cut_short)?;
            let Some(right) = distance.and_then(|distance| length.checked_sub(distance)) else {
                let cause = format!("the distance {} is not in 0 to {length}", self.cited());
                return Err(self.fault(cause));
            };
            let line = line.unwrap_or(self.line);
            if pegs.contains(&None) || !game.bag().can_supply(pegs.iter().flatten().copied()) {
                unsupplied.push(line);
            }
            let clue = Clue::Guess { pegs, reply: Reply::Right(right) };
            game.push(clue).map_err(|error| self.refuse(error))?;
            lines.push(line);
        }
        if self.advance() {
            let declared = counted(guesses, "guess");
            return Err(self.fault(format!("numbers are left over after the {declared} declared")));
        }
        let remarks = Remark::unsupplied(&unsupplied).into_iter().collect();
        let (saved, layout) = (Saved::default(), Layout::default());
        Ok(Document { game, format: Format::Course, lines, remarks, version: None, saved, layout })
    }

    /// The bag, ordered by number, and its peg for each number that it holds.
    fn bag(&mut self) -> Result<(Bag, [Option<Peg>; limits::KINDS]), ReadError> {
        let size = self.size("the number of pegs", limits::PEGS, GameError::TooManyPegs)?;
        let mut copies = [0; limits::KINDS];
        for read in 0..size {
            copies[self.peg(|| format!("the bag ends after {read} of its {size} pegs"))?] += 1;
        }
        let held = (0..limits::KINDS).filter(|&number| copies[number] > 0);
        let mut peg_numbered = [None; limits::KINDS];
        for (number, peg) in held.clone().zip(0..=Peg::MAX) {
            peg_numbered[number] = Some(peg);
        }
        let kinds = held.map(|number| (number.to_string(), Copies::at_most(copies[number])));
        Ok((Bag::new(kinds).map_err(|error| self.refuse(error))?, peg_numbered))
    }

    fn size(&mut self, what: &str, limit: usize, past: GameError) -> Result<usize, ReadError> {
        match self.number(|| format!("the input ends before {what}"))? {
            Some(size) if size <= limit => Ok(size),
            Some(_) => Err(self.refuse(past)),
            None => Err(self.fault(format!("{what} cannot be negative"))),
        }
    }

    fn peg(&mut self, missing: impl Fn() -> String) -> Result<usize, ReadError> {
        let number = self.number(missing)?.filter(|&number| number < limits::KINDS);
        number.ok_or_else(|| self.fault(format!("the peg {} is not in 0 to 255", self.cited())))
    }

    /// The next integer, or `None` if it is negative. A huge one saturates.
    fn number(&mut self, missing: impl Fn() -> String) -> Result<Option<usize>, ReadError> {
        if !self.advance() {
            return Err(self.fault(missing()));
        }
        let token = &self.text[self.last.clone()];
        let number = whole_number(token.strip_prefix(['+', '-']).unwrap_or(token));
        let number =
            number.ok_or_else(|| self.fault(format!("{} is not an integer", cite(token))))?;
        Ok((number == 0 || !token.starts_with('-')).then_some(number))
    }

    /// Moves to the next token, if there is one.
    fn advance(&mut self) -> bool {
        let rest = &self.text[self.last.end..];
        let Some(gap) = rest.find(|letter: char| !letter.is_whitespace()) else { return false };
        self.line += rest[..gap].bytes().filter(|&byte| byte == b'\n').count();
        let width = rest[gap..].find(char::is_whitespace).unwrap_or(rest.len() - gap);
        let start = self.last.end + gap;
        self.last = start..start + width;
        true
    }

    fn cited(&self) -> String {
        cite(&self.text[self.last.clone()]).replace('`', "")
    }

    fn refuse(&self, error: GameError) -> ReadError {
        ReadError::from(error).at(self.text, self.last.clone())
    }

    fn fault(&self, cause: String) -> ReadError {
        ReadError::syntax(cause, HELP).at(self.text, self.last.clone())
    }
}

/// The error of a text that declares no pegs, with why it is not in the course format either.
pub(super) fn beside(as_sheet: ReadError, as_course: &ReadError) -> ReadError {
    if as_sheet.kind() != ErrorKind::Undeclared || !as_sheet.columns().is_empty() {
        return as_sheet;
    }
    let (help, cause) = (as_sheet.help(), as_course.cause());
    let help = format!("{help} (without one this is read in the course format, where {cause})");
    ReadError::new(ErrorKind::Undeclared, as_sheet.cause(), help)
}

/// Whether the first line is more like a guess and its score than a size and its pegs.
pub(super) fn looks_like_a_sheet(text: &str) -> bool {
    let mut lines = text.lines().filter(|line| !line.trim().is_empty());
    let mut tokens = lines.next().unwrap_or_default().split_whitespace();
    let is_integer = |token: &str| {
        token.trim_start_matches(['+', '-']).bytes().all(|byte| byte.is_ascii_digit())
    };
    let size = tokens.next().unwrap_or_default();
    let has_word_at_an_end =
        !is_integer(size) || !tokens.clone().next_back().is_none_or(is_integer);
    let is_run_and_score = size.len() > 2 && (1..=2).contains(&tokens.count());
    has_word_at_an_end || is_run_and_score && lines.next().is_some()
}
