//! A row as a guess and its score, once the columns have their roles.

use super::Table;
use super::answers::Answers;
use super::grid::Record;
use super::scores::Scores;
use crate::code::read::sheet::line::{LineReader, Reading, wrong_length};
use crate::code::read::sheet::pegs::is_blank;
use crate::code::read::sheet::score::{Score, Unit, no_score};
use crate::code::read::sheet::token::{Line, one_line};
use crate::code::read::{Choice, ColumnRole, ErrorKind, ReadError, Setting};
use crate::code::{Peg, Scoring};

impl Table<'_> {
    pub(super) fn reading(
        &self,
        row: &Record,
        scores: Scores,
        reader: &LineReader,
        length: usize,
    ) -> Result<Reading, ReadError> {
        let pegs = self.pegs(row, reader, length)?;
        let column = scores.columns()[0];
        let score = match scores {
            Scores::One(_, unit) => {
                self.score(row, column, unit, reader.cast.most_marks(length))?
            }
            Scores::Pair { right, misplaced } => self.pair(row, right, misplaced)?,
        };
        // A row of totals would otherwise be a guess that no code fits.
        let is_earned = matches!(score, Score::Bare(1..) | Score::Right(1..))
            && self.grid.rules.scoring != Some(Scoring::Wrong);
        if is_earned && pegs.iter().all(Option::is_none) {
            let (cause, help) =
                ("this row has a score but no answers", "fill them in, or remove the row");
            return Err(row.blame(column, ReadError::new(ErrorKind::Ambiguous, cause, help)));
        }
        Ok(Reading::new(pegs, score, row.cells.span(column)))
    }

    fn pegs(
        &self,
        row: &Record,
        reader: &LineReader,
        length: usize,
    ) -> Result<Vec<Option<Peg>>, ReadError> {
        let columns = match &self.answers {
            Some(Answers::Each(columns)) => &columns[..],
            Some(Answers::Whole(column)) if is_blank(row.cells.get(*column)) => {
                return Ok(vec![None; length]);
            }
            Some(Answers::Whole(column)) => {
                let pegs = reader.unscored(&Line::whole(row.cells.get(*column)), Some(length));
                return pegs.map_err(|error| row.blame(*column, error));
            }
            None => &[],
        };
        if columns.len() != length {
            return Err(row.numbered.line.blame(wrong_length(columns.len(), length, "")));
        }
        let peg = |(place, &column): (usize, &usize)| {
            let cell = row.cells.get(column);
            if let Some(options) = &self.options {
                return Ok(options[place].pegs.get(cell).copied());
            }
            let peg = |cell: &str| reader.peg_in_cell(place, cell);
            peg(cell).or_else(|| peg(&one_line(cell))).ok_or_else(|| {
                let blanks = reader.pegs.blanks_with(cell);
                let blank = Choice::new("it means no answer", Setting::Blank, blanks);
                let error = reader.names_at(place).unknown(cell, "peg");
                row.blame(column, error.offer((!cell.contains([',', '\n'])).then_some(blank)))
            })
        };
        columns.iter().enumerate().map(peg).collect()
    }

    fn score(
        &self,
        row: &Record,
        column: usize,
        unit: Option<Unit>,
        length: usize,
    ) -> Result<Score, ReadError> {
        let cell = row.cells.get(column);
        match self.weights.as_ref().and_then(|weights| Some((weights, weights.mark(row)?))) {
            Some((weights, mark)) => {
                let count =
                    weights.count(row, mark, length).map_err(|error| row.blame(column, error))?;
                Ok(unit.and_then(|unit| unit.score(count)).unwrap_or(Score::Bare(count)))
            }
            None if is_blank(cell) => Err(row.lacks_score(column)),
            None => Score::of_text(cell).ok_or_else(|| row.blame(column, no_score(cell))),
        }
    }

    fn pair(&self, row: &Record, right: usize, misplaced: usize) -> Result<Score, ReadError> {
        let cells = [right, misplaced].map(|column| row.cells.get(column));
        let culprit = match cells.map(Score::of_text) {
            [Some(Score::Bare(one)), Some(Score::Bare(two))] => {
                return Ok(Score::BarePair(one, two));
            }
            [Some(Score::Hidden), _] if matches!(cells[1], "" | "?") => return Ok(Score::Hidden),
            [Some(Score::Bare(_)), _] => misplaced,
            _ => right,
        };
        let is_declared = self.grid.rules.scoring.is_some();
        // A cell may have words of its own, as in `1 black,2 white`.
        match (Score::of_text(&cells.join(" ")), cells.map(is_blank)) {
            (_, [true, true]) => Err(row.lacks_score(right)),
            (Some(score @ Score::Bare(_)), [false, true]) if is_declared => Ok(score),
            (None | Some(Score::Bare(_)), [true, _]) => Err(row.blame(right, one_of_two_scores())),
            (None | Some(Score::Bare(_)), [_, true]) => {
                Err(row.blame(misplaced, one_of_two_scores()))
            }
            (Some(score), _) => Ok(score),
            (None, _) => Err(row.blame(culprit, no_score(row.cells.get(culprit)))),
        }
    }

    /// The cells of the label columns, as one name.
    pub(super) fn label(&self, row: &Record) -> Option<String> {
        let cells = self.columns.iter().zip(row.cells.iter());
        let parts = cells.filter(|(column, _)| column.role == ColumnRole::Label);
        let label = one_line(&parts.map(|(_, cell)| cell).collect::<Vec<_>>().join(" "));
        (!label.is_empty()).then_some(label)
    }
}

pub fn one_of_two_scores() -> ReadError {
    let cause = "this header has two score columns, but a guess has one score";
    ReadError::new(ErrorKind::Ambiguous, cause, "give every guess both numbers, even if one is 0")
}

impl Record<'_> {
    fn lacks_score(&self, column: usize) -> ReadError {
        let help = "fill it in, write `?` if it is not known, or remove the row";
        self.blame(column, ReadError::syntax("this guess has no score", help))
    }
}
