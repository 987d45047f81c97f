//! Tables: a guess a row, with the columns in any order.
//!
//! The `header` is found, and the lines below it make a `grid`, from which the `selection` drops the
//! rows that are no clues. By each `heading` and by what settings have `named`, columns become
//! `scores`, `answers` or labels; what those leave open is asked. The answers may show each
//! question's `options`, and the `weights` turn each `mark` into a count. Each `row` then has one
//! reading.

mod answers;
mod grid;
pub mod header;
mod heading;
pub(crate) mod mark;
mod named;
mod options;
mod roles;
mod row;
mod scores;
mod selection;
mod weights;

use super::line::{LineReader, Said, Written};
use super::outline::{Numbered, Outline};
use super::rules::{Rules, exam, undeclared};
use super::score::{Score, Unit};
use crate::code::read::layout::{Form, Layout, Number, POINT};
use crate::code::read::{Column, ReadError, counted};
use crate::code::{Game, Scoring};
use answers::Answers;
use grid::{Grid, Record};
use options::Options;
use scores::Scores;
use weights::Weights;

/// Headings that no exam has.
const NO_EXAM: &str = "beams, lights, black, blacks, bulls, in common";

pub struct Table<'a> {
    pub grid: Grid<'a>,
    pub columns: Vec<Column>,
    /// These two are known if there are rows, and otherwise as far as the headings show them.
    answers: Option<Answers>,
    scores: Option<Scores>,
    /// Without rows, the columns that name the places if the guesses have as many.
    likely_places: Vec<usize>,
    /// The number of places, if there are rows.
    pub length: Option<usize>,
    /// Known if one column scores.
    weights: Option<Weights>,
    /// Known if no pegs are declared.
    options: Option<Vec<Options>>,
}

impl<'a> Table<'a> {
    pub fn find(
        outline: &'a Outline<'a>,
        reader: &'a LineReader<'a>,
        rules: &'a Rules<'a>,
    ) -> Result<Option<Self>, ReadError> {
        let Some(header) = header::find(outline, reader, rules) else {
            let Some(value) = rules.settings.for_table() else { return Ok(None) };
            let help =
                "separate the columns by commas, semicolons, tabs or bars, or leave this out";
            let cause = "this is about a table's columns, but no table was found";
            return Err(value.error(cause, help));
        };
        let grid = Grid::new(outline, header, reader, rules)?;
        let (columns, answers, scores, likely_places, length, weights, options) =
            Default::default();
        let mut table =
            Self { grid, columns, answers, scores, likely_places, length, weights, options };
        let outcome = table.assign();
        table.columns = roles::columns(&table);
        outcome.map_err(|error| error.with_columns(table.columns.clone()))?;
        let note = roles::spare_columns(&table.columns, table.grid.first.numbered.number);
        table.grid.remarks.extend(note);
        Ok(Some(table))
    }

    /// Settles the rows and the columns. On a question, what is settled so far stays.
    fn assign(&mut self) -> Result<(), ReadError> {
        let Grid { reader, rules, .. } = self.grid;
        self.grid.named.read(&rules.settings)?;
        selection::select(&mut self.grid)?;
        let grid = &self.grid;
        self.scores = grid.settled_scores()?;
        let taken = self.scores.map(Scores::columns).unwrap_or_default();
        let is_open = |at: &usize| !taken.contains(at) && !grid.headings[*at].is_companion();
        let search = answers::Search { grid, open: grid.columns().filter(is_open).collect() };
        self.answers = search.proved()?;
        if grid.rows.is_empty() {
            self.likely_places = search.likely();
            self.scores = self.scores.or(grid.chosen_scores(&[], 0)?);
            if self.scores.is_none() {
                let help = "head a column `Score`; if it is a guess, mend it";
                return Err(grid.ask("is this a header, or a spoilt guess?", help, &[]));
            }
            return if rules.has_pegs { Ok(()) } else { Err(undeclared()) };
        }
        // Misplaced pegs, and a show's couples, are drawn from one list.
        let is_exam = !matches!(self.scores, Some(Scores::Pair { .. }))
            && !matches!(self.answers, Some(Answers::Whole(_)))
            && matches!(rules.scoring, None | Some(Scoring::Right | Scoring::Wrong))
            && !grid.headings.iter().any(|heading| heading.is_one_of(NO_EXAM));
        if !rules.has_pegs && !is_exam {
            return Err(undeclared());
        }
        let ask = || search.ask("which columns hold the answers?");
        let answers = self.answers.as_ref().ok_or_else(ask)?;
        let length = match *answers {
            Answers::Each(ref columns) => columns.len(),
            Answers::Whole(column) => {
                let mut lengths =
                    grid.cells(column).filter_map(|cell| Some(reader.pegs_in(cell)?.len()));
                rules.length.or(lengths.find(|&length| length > 1)).unwrap_or(1)
            }
        };
        let answers = answers.columns();
        self.length = Some(length);
        if self.scores.is_none() {
            self.scores = grid.chosen_scores(answers, length)?;
        }
        if let Some(Scores::One(column, unit)) = self.scores {
            self.weights = Some(Weights::new(grid, (column, unit), answers, length)?);
        }
        let scores = self.scores.map(Scores::columns).unwrap_or_default();
        let are_blank = |row: &Record, columns: &[usize]| {
            columns.iter().all(|&column| reader.pegs.is_empty_place(row.cells.get(column)))
        };
        self.grid.skip("it has no answers and no score", |row| {
            are_blank(row, answers) && are_blank(row, &scores)
        });
        self.check_shapes(answers.iter().chain(&scores).max().map_or(0, |last| last + 1))?;
        selection::check_one_paper(&self.grid, answers)?;
        if !rules.has_pegs {
            self.options = Some(options::of(&self.grid, answers)?);
        }
        Ok(())
    }

    /// Refuses a row with too many cells, or so few that a lost one may have moved the others.
    fn check_shapes(&self, needed: usize) -> Result<(), ReadError> {
        let (rows, width) = (&self.grid.rows, self.grid.headings.len());
        // Some programs leave out the empty cells at the end of every row, but not of just one.
        let short = rows.iter().filter(|row| row.cells.len() < width).count();
        let needed = if short == 1 && rows.len() > 1 { width } else { needed };
        match rows.iter().find(|row| row.cells.len() < needed || row.cells.width() > width) {
            Some(row) => Err(row.wrong_width(width)),
            None => Ok(()),
        }
    }

    /// All of the sheet's layout that is about the table.
    pub fn layout(&self) -> Layout {
        let Grid { rows, first, separator, .. } = &self.grid;
        let total = self.weights.as_ref().and_then(|weights| weights.total(rows.last()?));
        Layout {
            columns: self.columns.clone(),
            model_row: Some((*separator, rows.last().unwrap_or(first).numbered.whole.clone())),
            total: total
                .filter(|&total| Some(total) != self.length.map(|all| all as Number * POINT)),

            ..Layout::default()
        }
    }

    /// The clue of a row, or of a line among the rows.
    pub fn clue(
        &self,
        numbered: &Numbered,
        reader: &LineReader,
        length: usize,
    ) -> Result<Written, ReadError> {
        if let Some((row, scores)) = self.grid.row(numbered).zip(self.scores) {
            let said = Said::Guess(self.reading(row, scores, reader, length)?);
            let (label, span) = (self.label(row), numbered.whole.clone());
            return Ok(Written { said, form: Form::Row, label, span });
        }
        let mut written = reader.clue(&numbered.line, length)?;
        if let (Said::Guess(reading), Some(Scores::Pair { right, misplaced })) =
            (&mut written.said, self.scores)
        {
            match reading.score {
                Score::BarePair(one, two) | Score::Slash(one, two) if misplaced < right => {
                    reading.score = Score::BarePair(two, one)
                }
                Score::Bare(_) if self.grid.rules.scoring.is_none() => {
                    return Err(numbered.line.blame(row::one_of_two_scores()));
                }
                _ => {}
            }
        }
        Ok(written)
    }

    /// The scoring that its columns imply.
    pub fn scoring(&self) -> Option<Scoring> {
        Some(match self.scores? {
            Scores::Pair { .. } => Scoring::BlackWhite,
            Scores::One(_, Some(Unit::Wrong)) => Scoring::Wrong,
            Scores::One(_, Some(Unit::Common)) => Scoring::Common,
            Scores::One(..) => Scoring::Right,
        })
    }

    /// The number of columns of single pegs.
    pub fn width(&self) -> Option<usize> {
        match self.answers.as_ref()? {
            Answers::Each(columns) => Some(columns.len()),
            Answers::Whole(_) => None,
        }
    }

    /// The game without clues, if the headings name its places or the columns show its options.
    pub fn named_game(&self, length: usize) -> Result<Option<Game>, ReadError> {
        let (rules, header) = (self.grid.rules, &self.grid.first.numbered.line);
        let columns = match &self.answers {
            Some(Answers::Each(columns)) if columns.len() == length => columns,
            None if self.likely_places.len() == length => &self.likely_places,
            Some(Answers::Whole(_)) | None => return Ok(None),
            _ => {
                let (cells, pegs) = (counted(self.columns.len(), "cell"), counted(length, "peg"));
                let cause = format!("this header has {cells}, but the guesses have {pegs}");
                let help = "give it a cell for each place and for each score column";
                return Err(header.error(cause, help));
            }
        };
        let headings = columns.iter().map(|&column| self.columns[column].heading());
        let is_moved =
            |(index, name)| self.grid.reader.cast.places.find(name).is_some_and(|at| at != index);
        if headings.clone().enumerate().any(is_moved) {
            let cause = "this header and `places:` put the places in different orders";
            return Err(header.blame(ReadError::question(cause, "drop the `places:` line", [])));
        }
        // Headings that are missing or repeated leave the places numbered.
        let named =
            rules.named.clone().or_else(|| Game::with_places(rules.bag.clone(), headings).ok());
        let Some(options) = &self.options else { return Ok(named) };
        let options = options.iter().map(|each| each.names.clone()).collect();
        exam(named.as_ref(), options).map(Some).map_err(|error| header.refuse(error))
    }
}
