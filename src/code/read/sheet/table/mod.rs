//! Tables: a guess a row, with the columns in any order.
//!
//! The `header` is found, and the lines below it make a `grid`, from which the `selection` drops the
//! rows that are no clues. By each `heading` and by what settings have `named`, columns become
//! `scores`, `answers` or labels; what those leave open is asked. The answers may show each
//! question's `options`, and the `weights` turn each `mark` into a count. Each `row` then has one
//! reading.

mod answers;
mod grid;
mod header;
mod heading;
pub(crate) mod mark;
mod named;
mod options;
mod roles;
mod row;
mod scores;
mod selection;
mod weights;

use std::ops::Range;

use super::line::{LineReader, Said, Written};
use super::names::Names;
use super::outline::{Numbered, Outline};
use super::rules::{Rules, undeclared};
use super::score::{Score, Unit};
use super::settings::Settings;
use crate::code::read::diagnostic::counted;
use crate::code::read::layout::{Form, Number, POINT};
use crate::code::read::{Column, ErrorKind, LineRole, ReadError, Remark};
use crate::code::{Game, Scoring};
use answers::Answers;
use grid::{Grid, Record};
use heading::Meaning;
use named::Named;
use options::Options;
use scores::Scores;
use weights::Weights;

pub struct Table<'a> {
    grid: Grid<'a>,
    pub columns: Vec<Column>,
    /// These two are known if there are rows, and otherwise as far as the headings show them.
    answers: Option<Answers>,
    scores: Option<Scores>,
    /// Without rows, the columns that name the places if the guesses have as many.
    likely_places: Vec<usize>,
    /// The number of places, if there are rows.
    pub length: Option<usize>,
    /// What `score:` says.
    scoring: Option<Scoring>,
    /// Known if one column scores.
    weights: Option<Weights>,
    /// Known if no pegs are declared.
    options: Option<Vec<Options>>,
}

/// The line of the header, if there is one.
pub fn header_line(
    outline: &Outline,
    reader: &LineReader,
    rules: &Rules,
    settings: &Settings,
) -> Option<usize> {
    header::find(outline, reader, rules, settings).map(|header| outline.body[header.index].number)
}

impl<'a> Table<'a> {
    pub fn find(
        outline: &'a Outline<'a>,
        reader: &LineReader,
        rules: &Rules,
        settings: &Settings,
    ) -> Result<Option<Self>, ReadError> {
        let Some(header) = header::find(outline, reader, rules, settings) else {
            let Some(value) = settings.for_table() else { return Ok(None) };
            let help =
                "separate the columns by commas, semicolons, tabs or bars, or leave this out";
            let cause = "this is about a table's columns, but no table was found";
            return Err(value.blame(ReadError::new(ErrorKind::Syntax, cause, help)));
        };
        let grid = Grid::new(outline, header, reader, rules)?;
        let (columns, answers, scores, likely_places, length, weights, options) =
            Default::default();
        let scoring = rules.scoring;
        let mut table = Self {
            grid,
            columns,
            answers,
            scores,
            likely_places,
            length,
            scoring,
            weights,
            options,
        };
        let named = Named::read(settings, &table.grid.headings);
        let outcome = named
            .as_ref()
            .map_err(Clone::clone)
            .and_then(|named| table.assign(named, reader, rules));
        table.columns = roles::columns(&table, &named.unwrap_or_default());
        outcome.map_err(|error| error.with_columns(table.columns.clone()))?;
        table
            .grid
            .remarks
            .extend(roles::spare_columns(&table.columns, table.grid.first.numbered.number));
        Ok(Some(table))
    }

    /// Settles the rows and the columns. On a question, what is settled so far stays.
    fn assign(
        &mut self,
        named: &Named,
        reader: &LineReader,
        rules: &Rules,
    ) -> Result<(), ReadError> {
        selection::select(&mut self.grid, named)?;
        let grid = &self.grid;
        let scores = scores::Search { grid, named, rules, reader };
        self.scores = scores.settled()?;
        let taken = self.scores.map(Scores::columns).unwrap_or_default();
        let is_open =
            |column: &usize| !taken.contains(column) && !grid.headings[*column].is_companion();
        let search = answers::Search {
            grid,
            named,
            rules,
            reader,
            open: grid.columns().filter(is_open).collect(),
        };
        self.answers = search.proved()?;
        if grid.rows.is_empty() {
            self.likely_places = search.likely();
            self.scores =
                self.scores.map_or_else(|| scores.choose(&[], 0), |scores| Ok(Some(scores)))?;
            if self.scores.is_none() {
                let help = "head a column `Score`; if it is a guess, mend it";
                return Err(grid.ask(
                    None,
                    "is this a header, or a spoilt guess?",
                    help,
                    Vec::new(),
                ));
            }
            return if rules.has_pegs { Ok(()) } else { Err(undeclared()) };
        }
        // Misplaced pegs, and a show's couples, are drawn from one list.
        let is_exam = !matches!(self.scores, Some(Scores::Pair { .. }))
            && !matches!(self.answers, Some(Answers::Whole(_)))
            && matches!(rules.scoring, None | Some(Scoring::Right | Scoring::Wrong))
            && !grid
                .headings
                .iter()
                .any(|heading| heading.is_one_of("beams, lights, black, blacks, bulls, in common"));
        if !rules.has_pegs && !is_exam {
            return Err(undeclared());
        }
        let answers = self
            .answers
            .clone()
            .ok_or_else(|| search.ask("which columns hold the answers?".into()))?;
        let length = match answers {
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
            self.scores = scores.choose(answers, length)?;
        }
        if let Some(Scores::One(column, unit)) = self.scores {
            let is_count = matches!(grid.headings[column].meaning, Some(Meaning::Count(_)));
            let worth = if is_count { None } else { weights::equal_worth(grid, answers)? };
            let maximum = scores.maximum(answers, length);
            let marks = if rules.scoring == Some(Scoring::Couples) { length / 2 } else { length };
            self.weights =
                Some(Weights::new(grid, (column, unit), (maximum, worth), rules, marks)?);
        }
        let scores = self.scores.map(Scores::columns).unwrap_or_default();
        let are_blank = |row: &Record, columns: &[usize]| {
            columns.iter().all(|&column| reader.pegs.in_cell(row.cells.get(column)) == Some(None))
        };
        self.grid.skip("it has no answers and no score", |row| {
            are_blank(row, answers) && are_blank(row, &scores)
        });
        self.check_shapes(answers.iter().chain(&scores).max().map_or(0, |last| last + 1))?;
        selection::check_one_paper(&self.grid, named, answers)?;
        if !rules.has_pegs {
            self.options = Some(options::of(&self.grid, answers, reader.pegs, rules)?);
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
            Some(row) => Err(row.wrong_width(row.cells.len(), width)),
            None => Ok(()),
        }
    }

    pub fn remarks(&self) -> &[Remark] {
        &self.grid.remarks
    }

    /// The total that the marks are out of, if it is not the number of answers.
    pub fn total(&self) -> Option<Number> {
        let total = self.weights.as_ref()?.total(self.grid.rows.last()?)?;
        (total != self.length? as Number * POINT).then_some(total)
    }

    fn row(&self, numbered: &Numbered) -> Option<&Record<'a>> {
        let rows = &self.grid.rows;
        rows.binary_search_by_key(&numbered.number, |row| row.numbered.number)
            .ok()
            .map(|index| &rows[index])
    }

    pub fn has_row(&self, numbered: &Numbered) -> bool {
        self.row(numbered).is_some()
    }

    /// The role of a line that belongs to the table and is no clue.
    pub fn role(&self, numbered: &Numbered) -> Option<LineRole> {
        self.grid.roles.get(&numbered.number).copied()
    }

    /// The clue of a row, or of a line among the rows.
    pub fn clue(
        &self,
        numbered: &Numbered,
        reader: &LineReader,
        length: usize,
    ) -> Result<Written, ReadError> {
        if let Some((row, scores)) = self.row(numbered).zip(self.scores) {
            let said = Said::Guess(self.reading(row, scores, reader, length)?);
            return Ok(Written {
                said,
                form: Form::Row,
                label: self.label(row),
                span: numbered.whole.clone(),
            });
        }
        let mut written = reader.clue(&numbered.line, length)?;
        if let (Said::Guess(reading), Some(Scores::Pair { right, misplaced })) =
            (&mut written.said, self.scores)
        {
            match reading.score {
                Score::BarePair(one, two) | Score::Slash(one, two) if misplaced < right => {
                    reading.score = Score::BarePair(two, one)
                }
                Score::Bare(_) if self.scoring.is_none() => {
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
    pub fn named_game(&self, rules: &Rules, length: usize) -> Result<Option<Game>, ReadError> {
        let header = &self.grid.first.numbered.line;
        let columns = match &self.answers {
            Some(Answers::Each(columns)) if columns.len() == length => columns,
            None if self.likely_places.len() == length => &self.likely_places,
            Some(Answers::Whole(_)) | None => return Ok(None),
            _ => {
                let cause = format!(
                    "this header has {}, but the guesses have {}",
                    counted(self.columns.len(), "cell"),
                    counted(length, "peg")
                );
                let help = "give it a cell for each place and for each score column";
                return Err(header.blame(ReadError::new(ErrorKind::Syntax, cause, help)));
            }
        };
        let headings = columns.iter().map(|&column| self.columns[column].heading());
        if let Some(named) = &rules.named {
            let places = Names::new(named.places().iter().map(String::as_str));
            if headings
                .clone()
                .enumerate()
                .any(|(index, name)| places.find(name).is_some_and(|place| place != index))
            {
                let cause = "this header and `places:` put the places in different orders";
                return Err(header.blame(ReadError::new(
                    ErrorKind::Ambiguous,
                    cause,
                    "drop the `places:` line",
                )));
            }
        }
        // Headings that are missing or repeated leave the places numbered.
        let named =
            rules.named.clone().or_else(|| Game::with_places(rules.bag.clone(), headings).ok());
        let Some(options) = &self.options else { return Ok(named) };
        let numbers = || (1..=length).map(|place| place.to_string()).collect();
        let places: Vec<String> = named.map_or_else(numbers, |game| game.places().to_vec());
        let game = Game::of_questions(
            places.into_iter().zip(options.iter().map(|each| each.names.clone())),
        );
        game.map(Some).map_err(|error| header.refuse(&error))
    }

    /// Its separator, and the row that a new one should imitate.
    pub fn model_row(&self) -> (u8, Range<usize>) {
        let last = self.grid.rows.last().unwrap_or(&self.grid.first).numbered;
        (self.grid.separator, last.whole.clone())
    }
}
