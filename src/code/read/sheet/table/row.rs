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
        let Record { numbered, cells } = row;
        let pegs = self.pegs(row, reader, length)?;
        let column = scores.columns()[0];
        let score = match scores {
            Scores::One(_, unit) => {
                self.score(row, column, unit, reader.cast.most_marks(length))?
            }
            Scores::Pair { right, misplaced } => {
                match [right, misplaced].map(|column| Score::of_text(cells.get(column))) {
                    [Some(Score::Bare(right)), Some(Score::Bare(misplaced))] => {
                        Score::BarePair(right, misplaced)
                    }
                    [Some(Score::Hidden), _] if matches!(cells.get(misplaced), "" | "?") => {
                        Score::Hidden
                    }
                    // A cell may have words of its own, as in `1 black,2 white`.
                    _ => self.worded_pair(row, right, misplaced)?,
                }
            }
        };
        // A row of totals would otherwise be a guess that no code fits.
        let is_earned = matches!(score, Score::Bare(1..) | Score::Right(1..))
            && self.scoring != Some(Scoring::Wrong);
        if is_earned && pegs.iter().all(Option::is_none) {
            let (cause, help) =
                ("this row has a score but no answers", "fill them in, or remove the row");
            return Err(row.blame(column, ReadError::new(ErrorKind::Ambiguous, cause, help)));
        }
        let score_span = cells.span(column);
        Ok(Reading { pegs, score, margins: (0, 0), guess_span: numbered.whole.clone(), score_span })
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
            let peg = reader
                .peg_in_cell(place, cell)
                .or_else(|| reader.peg_in_cell(place, &one_line(cell)));
            peg.ok_or_else(|| {
                let blank = Choice::new(
                    "it means no answer",
                    Setting::Blank,
                    reader.pegs.blanks_with(cell),
                );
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
        let count = match self.weights.as_ref().and_then(|weights| weights.count(row, length)) {
            Some(count) => count.map_err(|error| row.blame(column, error))?,
            None if is_blank(cell) => return Err(row.lacks_score(column)),
            None => return Score::of_text(cell).ok_or_else(|| row.blame(column, no_score(cell))),
        };
        Ok(match unit {
            None => Score::Bare(count),
            Some(Unit::Wrong) => Score::Wrong(count),
            Some(Unit::Common) => Score::Common(count),
            Some(_) => Score::Right(count),
        })
    }

    fn worded_pair(
        &self,
        row: &Record,
        right: usize,
        misplaced: usize,
    ) -> Result<Score, ReadError> {
        let cells = [right, misplaced].map(|column| row.cells.get(column));
        match (Score::of_text(&cells.join(" ")), cells.map(is_blank)) {
            (_, [true, true]) => Err(row.lacks_score(right)),
            (Some(score @ Score::Bare(_)), [false, true]) if self.scoring.is_some() => Ok(score),
            (None | Some(Score::Bare(_)), [true, false] | [false, true]) => {
                Err(row
                    .blame(if is_blank(cells[0]) { right } else { misplaced }, one_of_two_scores()))
            }
            (Some(score), _) => Ok(score),
            (None, _) => {
                let column = if matches!(Score::of_text(cells[0]), Some(Score::Bare(_))) {
                    misplaced
                } else {
                    right
                };
                Err(row.blame(column, no_score(row.cells.get(column))))
            }
        }
    }

    /// The cells of the label columns, as one name.
    pub(super) fn label(&self, row: &Record) -> Option<String> {
        let cells = self
            .columns
            .iter()
            .zip(row.cells.iter())
            .filter(|(column, _)| column.role == ColumnRole::Label);
        Some(one_line(&cells.map(|(_, cell)| cell).collect::<Vec<_>>().join(" ")))
            .filter(|label| !label.is_empty())
    }
}

pub fn one_of_two_scores() -> ReadError {
    let cause = "this header has two score columns, but a guess has one score";
    ReadError::new(ErrorKind::Ambiguous, cause, "give every guess both numbers, even if one is 0")
}

impl Record<'_> {
    fn lacks_score(&self, column: usize) -> ReadError {
        let help = "fill it in, write `?` if it is not known, or remove the row";
        self.blame(column, ReadError::new(ErrorKind::Syntax, "this guess has no score", help))
    }
}
