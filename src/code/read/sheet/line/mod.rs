//! A line that is one clue: a guess and its score, some couples, or a fact.
//!
//! Any of these may follow a label. A line is first tried whole, so that `614: 1` is a guess, and only
//! then as a label and the rest.

mod couples;
mod fact;
mod fault;
mod label;
mod options;
mod row;
mod statement;

use std::ops::Range;

pub use fault::wrong_length;
pub use label::mistyped_setting;
pub use row::{LABEL_WORDS, Reading, Row};

use super::declaration::whole_number;
use super::names::Names;
use super::outline::split_key;
use super::pegs::Pegs;
use super::score::{LONGEST, Score};
use super::sentence;
use super::token::{Line, extent, is_in, joined, separates};
use crate::code::read::layout::Form;
use crate::code::read::{ReadError, cite};
use crate::code::{Clue, Game, Peg, Reply};
use couples::Couples;
use label::labels;

const SETTINGS: &str = "the settings include `pegs:`, `bag:`, `length:`, `places:` and `score:`; \
     start a comment with `#`";

/// The places that facts and couples can name.
pub struct Cast<'a> {
    pub places: Names<'a>,
    /// Whether they have names of their own, and not just numbers.
    is_named: bool,
    is_pairing: bool,
    /// The options of each place, if it has its own.
    options: Vec<Names<'a>>,
}

impl<'a> Cast<'a> {
    fn of(game: Option<&'a Game>) -> Self {
        let places = game.map_or(&[][..], Game::places);
        let options = game.and_then(Game::options).unwrap_or_default();
        let is_pairing = game.is_some_and(Game::is_pairing);
        let is_named = is_pairing || places.iter().any(|name| whole_number(name).is_none());
        let options = options.iter().map(|names| Names::of(names)).collect();
        Self { places: Names::of(places), is_named, is_pairing, options }
    }

    /// The highest score among so many places: in a pairing, the number of couples.
    pub fn most_marks(&self, length: usize) -> usize {
        if self.is_pairing { length / 2 } else { length }
    }

    /// The place of this name, which may follow a word as in `place 1`.
    pub fn place(&self, name: &str) -> Option<usize> {
        self.places.find(name).or_else(|| {
            let (word, name) = name.split_once(' ')?;
            self.places.find(name).filter(|_| is_in("place position", word))
        })
    }
}

/// What a line or a row says.
pub enum Said {
    Guess(Reading),
    /// At least one.
    Facts(Vec<Clue>),
}

impl Said {
    /// Its clues, in a game that has those before them. `reply` gives the meaning of a score,
    /// and an error in that is placed in `text`.
    pub fn clues(
        self,
        game: &Game,
        text: &str,
        reply: &dyn Fn(Score) -> Result<Reply, ReadError>,
    ) -> Result<Vec<Clue>, ReadError> {
        match self {
            Self::Facts(facts) => Ok(facts),
            Self::Guess(reading) => match reply(reading.score_after(game)) {
                Ok(reply) => Ok(vec![Clue::Guess { pegs: reading.pegs, reply }]),
                Err(error) => Err(error.at(text, reading.score_span)),
            },
        }
    }
}

/// What a line says, and how it is written.
pub struct Written {
    pub said: Said,
    pub form: Form,
    pub label: Option<String>,
    /// The clue, less its label and its comment.
    pub span: Range<usize>,
}

/// One way to cut a line into a label and a row.
struct Cut<'p, 'a> {
    label: Option<String>,
    row: Row<'p, 'a>,
}

/// Reads lines with the names of one game.
pub struct LineReader<'g> {
    pub pegs: &'g Pegs<'g>,
    pub cast: Cast<'g>,
}

impl<'g> LineReader<'g> {
    pub fn new(pegs: &'g Pegs<'g>, game: Option<&'g Game>) -> Self {
        Self { pegs, cast: Cast::of(game) }
    }

    pub fn row<'a>(&self, line: &Line<'a>) -> Result<Row<'_, 'a>, ReadError> {
        let Self { pegs, cast } = self;
        Ok(Row { tokens: pegs.row(line)?, line: line.clone(), pegs, cast })
    }

    /// The readings of a line as a guess, under the first cut that has a possible one.
    pub fn guesses(&self, line: &Line) -> Result<Vec<Reading>, ReadError> {
        for Cut { label, row } in self.cuts(line)? {
            let mut readings = row.guesses();
            // `1274: 1 0` is a slip, not a label and a guess of one peg.
            readings.retain(|reading| label.is_none() || reading.pegs.len() > 1);
            if readings.iter().any(Reading::is_possible) {
                return Ok(readings);
            }
        }
        Ok(Vec::new())
    }

    /// Those of them that could be meant.
    pub fn possible(&self, line: &Line) -> impl Iterator<Item = Reading> + use<> {
        self.guesses(line).unwrap_or_default().into_iter().filter(Reading::is_possible)
    }

    /// Whether a line is a guess that could be meant, with this length if that is known.
    pub fn is_guess(&self, line: &Line, length: Option<usize>) -> bool {
        self.possible(line).any(|reading| length.is_none_or(|length| reading.pegs.len() == length))
    }

    /// Whether a line is meant as a fact.
    pub fn is_fact(&self, line: &Line) -> bool {
        // `Clue 1: 682: One number is correct` only looks like one.
        let is_guess = |cut: Cut| {
            !cut.row.is_fact() && cut.row.guesses().iter().any(|reading| reading.pegs.len() > 1)
        };
        self.cuts(line).is_ok_and(|mut cuts| cuts.any(|cut| cut.row.is_fact()))
            && !self.cuts(line).is_ok_and(|mut cuts| cuts.any(is_guess))
    }

    /// Whether a line, after any label, is a guess of several pegs and nothing else.
    pub fn is_lone_guess(&self, line: &Line) -> bool {
        let is_guess = |Cut { mut row, .. }: Cut| {
            row.tokens.pop_if(|last| last.is_keyword(":"));
            row.guess(&row.tokens).is_some_and(|pegs| pegs.iter().flatten().count() > 1)
        };
        self.cuts(line).is_ok_and(|mut cuts| cuts.any(is_guess))
    }

    /// Whether a line, after any label, is a score in words and nothing else.
    pub fn is_lone_score(&self, line: &Line, may_have_label: bool) -> bool {
        let is_score = |cut: Cut| {
            let said = line.part(extent(&cut.row.tokens)).as_str().trim_end_matches(':');
            (may_have_label || cut.label.is_none())
                && Score::of_text(said).is_some_and(Score::is_worded)
                && !cut.row.is_statement()
        };
        line.span.len() <= LONGEST
            && self.cuts(line).is_ok_and(|mut cuts| cuts.any(is_score))
            && !self.is_guess(line, None)
    }

    /// Whether a line is meant as couples, though it may be mistyped.
    pub fn has_couples(&self, line: &Line) -> bool {
        self.row(line).is_ok_and(|row| Couples::of(&row).is_meant())
    }

    /// The clue of a line, in a game of so many places.
    pub fn clue(&self, line: &Line, length: usize) -> Result<Written, ReadError> {
        if !self.cast.options.is_empty() {
            return options::clue(self, line);
        }
        for Cut { label, row } in self.cuts(line)? {
            let couples = Couples::of(&row);
            let reading = row.with_length(length).filter(Reading::is_possible);
            let (form, said) = match reading {
                Some(reading) if !row.is_fact() => (Form::Plain, Said::Guess(reading)),
                _ if let Some(facts) = row.statement_clues(length) => {
                    (Form::Plain, Said::Facts(facts?))
                }
                _ if couples.starts() => (Form::Couples, couples.said()?),
                _ if row.verb().is_some_and(|verb| self.is_known(&joined(&row.tokens[..verb]))) => {
                    (Form::Plain, Said::Facts(vec![row.fact()?]))
                }
                _ => continue,
            };
            return Ok(Written { said, form, label, span: clue_span(&row) });
        }
        Err(self.fault(line, Some(length), ""))
    }

    /// Whether a name can start a fact.
    fn is_known(&self, name: &str) -> bool {
        self.cast.place(name).is_some() || self.cast.is_named && self.pegs.names.has(name)
    }

    /// The names of the pegs at a place.
    pub fn names_at(&self, place: usize) -> &Names<'g> {
        self.cast.options.get(place).unwrap_or(&self.pegs.names)
    }

    /// What a cell of a table puts at a place: a peg, or nothing.
    pub fn peg_in_cell(&self, place: usize, cell: &str) -> Option<Option<Peg>> {
        let Some(options) = self.cast.options.get(place) else { return self.pegs.in_cell(cell) };
        let blank = || self.pegs.in_cell(cell).filter(Option::is_none);
        options.peg(cell).map(Some).or_else(blank)
    }

    /// The pegs in a cell that holds nothing else.
    pub fn pegs_in(&self, cell: &str) -> Option<Vec<Option<Peg>>> {
        let row = self.row(&Line::whole(cell)).ok()?.bare();
        row.guess(&row.tokens)
    }

    /// A guess without a score or a label.
    pub fn unscored(
        &self,
        line: &Line,
        length: Option<usize>,
    ) -> Result<Vec<Option<Peg>>, ReadError> {
        if !self.cast.options.is_empty() {
            return options::guess(&self.cast, line, &line.row()?);
        }
        let row = self.row(line)?.bare();
        let couples = Couples::of(&row);
        match (row.guess(&row.tokens), length) {
            (Some(pegs), Some(length)) if pegs.len() != length => {
                Err(line.blame(wrong_length(pegs.len(), length, "")))
            }
            (Some(pegs), _) => Ok(pegs),
            (None, _) if couples.is_meant() => couples.unscored(),
            (None, _) => Err(row.bad_peg()),
        }
    }

    /// Why a line is no clue. `basis` says where the length came from.
    pub fn fault(&self, line: &Line, length: Option<usize>, basis: &str) -> ReadError {
        let mut cuts = match self.cuts(line) {
            Ok(cuts) => cuts.collect::<Vec<_>>(),
            Err(error) => return error,
        };
        if let Some(error) = self.unknown_setting(line).filter(|_| cuts[0].row.guesses().is_empty())
        {
            return error;
        }
        // The fault lies after the last label that is neither a guess nor followed by a mere result.
        let is_label = |cut: &Cut| {
            let label = Line::whole(cut.label.as_deref().unwrap_or_default());
            let is_guess =
                self.unscored(&label, length).is_ok_and(|pegs| length.is_some() || pegs.len() > 2);
            !cut.row.tokens.is_empty()
                && Score::of_tokens(&cut.row.tokens).is_none()
                && !is_guess
                && !sentence::resembles(cut.row.line.as_str())
                && !self.has_couples(&label)
        };
        let meant = cuts.iter().rposition(|cut| cut.label.is_none() || is_label(cut)).unwrap_or(0);
        let row = cuts.swap_remove(meant).row;
        let couples = Couples::of(&row);
        let error = match () {
            () if row.is_fact() && !couples.starts() => row.fact().err(),
            () if couples.is_meant() => couples.said().err(),
            () => None,
        };
        error.unwrap_or_else(|| row.fault(length, basis))
    }

    /// The error for a line that starts like a setting and is none.
    pub fn unknown_setting(&self, line: &Line) -> Option<ReadError> {
        let (word, value) = split_key(line)?;
        let row = self.row(&value).ok()?;
        // The word may be a guess with a slip, or the label of a clue with one.
        let is_run =
            self.pegs.can_run_together && word.chars().count() < self.pegs.count_in(word) + 2;
        let is_clue = row.verb().is_some()
            || row.endings().next().is_some()
            || row.tokens.iter().any(|token| self.pegs.are_in(token))
            || self.has_couples(&row.line);
        let help = match mistyped_setting(word) {
            Some(near) => &format!("did you mean `{near}:`?"),
            None if is_run || is_clue && Score::of_tokens(&row.tokens).is_none() => return None,
            None => SETTINGS,
        };
        let cause = format!("unknown line {}", cite(&format!("{word}:")));
        Some(line.error(cause, help))
    }

    /// The whole line, then each label that it may have. In each, the guess is bare and comes first.
    fn cuts<'a>(&self, line: &Line<'a>) -> Result<impl Iterator<Item = Cut<'_, 'a>>, ReadError> {
        let cut = |label, row| {
            let turned = Row::turned_round(&row).filter(|_| row.guesses().is_empty());
            Cut { label, row: turned.unwrap_or_else(|| row.bare()) }
        };
        let whole = self.row(line)?;
        let labels = labels(&whole).into_iter();
        let others =
            labels.filter_map(move |(label, rest)| Some(cut(label, self.row(&rest).ok()?)));
        Ok([cut(None, whole)].into_iter().chain(others))
    }
}

/// The bytes of a clue, less its label and its comment.
fn clue_span(row: &Row) -> Range<usize> {
    let start = row.line.span.end - row.line.as_str().trim_start_matches(separates).len();
    let tokens = extent(&row.tokens);
    // A bracket may close the clue, and is no token.
    let closes = row.line.from(tokens.end.max(start)).as_str().starts_with([']', ')', '}']);
    start.min(tokens.start)..tokens.end.max(start) + usize::from(closes)
}
