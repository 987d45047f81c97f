//! From the marks in a column to numbers of right answers.

use super::grid::{Grid, Record};
use super::heading::Meaning;
use super::mark::{Mark, written};
use crate::code::Scoring;
use crate::code::read::layout::{Number, POINT};
use crate::code::read::sheet::score::{Score, Unit};
use crate::code::read::{Choice, ErrorKind, ReadError, Setting, cite, counted};

const ONE_POINT_EACH: &str = "Surmise needs the number of right answers: add a column of those, \
     headed `Correct`, and check that every question has a column";

pub struct Weights {
    column: usize,
    /// The total in the heading, or that of the questions' worths.
    total: Option<Number>,
    /// The column that has each row's total.
    maximum: Option<usize>,
    /// Whether the heading says that the marks are counts, whatever the questions are worth.
    is_count: bool,
    is_equal: bool,
    /// Whether `1/4` is a mark, and not one right and four misplaced.
    has_totals: bool,
    /// The same for `2,0`.
    has_decimal_commas: bool,
}

impl Weights {
    /// The weights of a column whose marks count the `unit` among so many `answers` and `places`.
    pub fn new(
        grid: &Grid,
        (column, unit): (usize, Option<Unit>),
        answers: &[usize],
        places: usize,
    ) -> Result<Self, ReadError> {
        let (rules, heading) = (grid.rules, &grid.headings[column]);
        let length = grid.reader.cast.most_marks(places);
        let is_count = matches!(heading.meaning, Some(Meaning::Count(_)));
        let worth = if is_count { None } else { equal_worth(grid, answers)? };
        let is_one_number = unit.is_some()
            || heading.total.is_some()
            || rules.equal_points
            || !rules.has_pegs
            || rules.scoring.is_some_and(|scoring| scoring != Scoring::BlackWhite);
        let may_be_one = rules.scoring != Some(Scoring::BlackWhite);
        let marks = || grid.cells(column).filter_map(|cell| Some((cell, Mark::of(cell)?)));

        // Exports put blanks or decimals in a total, which people do not put in a pair.
        let is_no_pair = |(cell, mark): (&str, Mark)| {
            let sum = mark.points.saturating_add(mark.total.unwrap_or(0));
            cell.contains([' ', '.', ',']) || sum > length as Number * POINT
        };
        let slashes = || marks().filter(|(cell, _)| cell.contains('/'));
        let first_total = slashes().next().and_then(|(_, mark)| mark.total);
        let has_one_total = slashes()
            .all(|(_, mark)| mark.total == first_total && Some(mark.points) <= first_total);
        let has_totals = is_one_number || may_be_one && has_one_total && slashes().any(is_no_pair);

        let cells = || marks().map(|(cell, _)| cell);
        let has_hundredths =
            |cell: &str| cell.split_once(',').is_some_and(|(_, end)| end.len() > 1);
        let has_decimal_commas = is_one_number || length < 10 && cells().any(has_hundredths);
        let pairs = || cells().filter(|cell| is_like_pair(cell));
        if let Some(first) = pairs().next().filter(|_| may_be_one && !has_decimal_commas)
            && pairs().all(|cell| cell.ends_with(",0") || cell.ends_with(",5"))
        {
            let cause =
                format!("is {} a decimal number, or right and misplaced pegs?", cite(first));
            let reference = grid.named.reference(column);
            let choices = [
                Choice::new("it is a number of right answers", Setting::Right, reference),
                Choice::new("it is right and misplaced pegs", Setting::Score, Scoring::BlackWhite),
            ];
            return Err(grid.ask_about(column, &cause, "", &choices));
        }
        let total = heading.total.or(worth.map(|worth| worth.saturating_mul(length as Number)));
        let maximum = grid.maximum(answers, places).filter(|_| !is_count);
        let is_equal = rules.equal_points;
        Ok(Self { column, total, maximum, is_count, is_equal, has_totals, has_decimal_commas })
    }

    /// What a row's mark is out of, if anything says.
    pub fn total(&self, row: &Record) -> Option<Number> {
        let own = self.mark(row).and_then(|mark| mark.total);
        own.or(self.total).or_else(|| Some(Mark::of(row.cells.get(self.maximum?))?.points))
    }

    /// A row's mark, unless its score is of another kind.
    pub fn mark(&self, row: &Record) -> Option<Mark> {
        let cell = row.cells.get(self.column);
        Mark::of(cell).filter(|_| {
            (self.has_totals || !cell.contains('/'))
                && (self.has_decimal_commas || !is_like_pair(cell))
        })
    }

    /// The number of answers that a row's mark counts.
    pub fn count(&self, row: &Record, mark: Mark, length: usize) -> Result<usize, ReadError> {
        let (cell, answers) = (cite(row.cells.get(self.column)), counted(length, "answer"));
        let refuse = |cause: String, help| ReadError::new(ErrorKind::Ambiguous, cause, help);
        match self.total(row) {
            Some(total) if total != length as Number * POINT => {
                let out_of = written(total);
                if self.is_equal {
                    let cause = format!(
                        "{cell} is no whole number of the {length} equal shares of {out_of}"
                    );
                    return mark.shares(total, length).ok_or_else(|| refuse(cause, ONE_POINT_EACH));
                }
                let cause = format!("{cell} is out of {out_of}, but the table has {answers}");
                let equal =
                    Choice::new("every question is worth the same", Setting::EqualPoints, "yes");
                Err(ReadError::question(cause, format!("if not, {ONE_POINT_EACH}"), [equal]))
            }
            None if self.is_equal && !self.is_count => Err(refuse(
                format!("nothing says what {cell} is out of"),
                "put the total in its heading, as in `Score/12`",
            )),
            None if mark.points > length as Number * POINT => Err(refuse(
                format!("{cell} is more than the {answers}"),
                "correct it; or if an answer earns several points, put the total in the \
                 heading, as in `Score/12`",
            )),
            _ => mark.whole().ok_or_else(|| {
                refuse(format!("{cell} is not a whole number of places"), ONE_POINT_EACH)
            }),
        }
    }
}

fn is_like_pair(cell: &str) -> bool {
    cell.contains(',') && matches!(Score::of_text(cell), Some(Score::BarePair(..)))
}

/// What each question is worth, if its heading or the download of Google Forms says. Refuses
/// questions that differ in worth.
fn equal_worth(grid: &Grid, answers: &[usize]) -> Result<Option<Number>, ReadError> {
    let worth = |&column: &usize| {
        if let Some(worth) = grid.headings[column].worth() {
            return Some((column, worth));
        }
        grid.headings.get(column + 1).filter(|next| next.text.ends_with("[Score]"))?;
        let worth = grid.cells(column + 1).find_map(|cell| Mark::of(cell.split_once('/')?.1))?;
        Some((column, worth.points))
    };
    let mut worths = answers.iter().filter_map(worth);
    let Some((first, usual)) = worths.next() else { return Ok(None) };
    let Some((other, unusual)) = worths.find(|&(_, worth)| worth != usual) else {
        return Ok(Some(usual));
    };
    let is_worth = |column, worth| format!("{} is worth {}", grid.cite(column), written(worth));
    let cause = format!("{}, but {}", is_worth(first, usual), is_worth(other, unusual));
    let help = format!(
        "leave out a question that is worth nothing with `answers:`; otherwise {ONE_POINT_EACH}"
    );
    Err(grid.ask_about(other, &cause, &help, &[]))
}
