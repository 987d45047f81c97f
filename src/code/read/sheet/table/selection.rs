//! Which rows are clues of the game: those of one paper, and of attempts that were finished.

use super::grid::{Grid, Record};
use super::heading::{Heading, Meaning};
use crate::code::read::sheet::names::fold;
use crate::code::read::sheet::pegs::is_blank;
use crate::code::read::{Choice, ErrorKind, ReadError, Setting, cite, listed};

/// In a condition, the value that every row has.
const ANY: &str = "*";
/// The most versions that a question offers.
const MOST_OFFERED: usize = 8;
/// As Moodle words them.
const UNFINISHED: [&str; 4] = ["in progress", "overdue", "never submitted", "abandoned"];
const SUMMARIES: [&str; 4] = ["overall average", "group average", "average", "mean"];

/// Takes out the rows that the settings or the exporter's own words say are no clues.
pub fn select(grid: &mut Grid) -> Result<(), ReadError> {
    for (column, value) in
        grid.named.conditions.clone().into_iter().filter(|(_, value)| value != ANY)
    {
        let wanted = fold(&value);
        if !grid.rows.is_empty() && !grid.cells(column).any(|cell| fold(cell) == wanted) {
            let cause = format!("no row has {} under {}", cite(&value), grid.cite(column));
            let help = format!("the rows have {}", listed(values(grid, column).into_iter()));
            let error = ReadError::new(ErrorKind::UnknownName, cause, help);
            return Err(grid.first.blame(column, error));
        }
        let why = format!("{} is not {}", grid.cite(column), cite(&value));
        grid.skip(&why, |row| fold(row.cells.get(column)) != wanted);
    }
    let is_in =
        |list: &[&str], cell: &str| list.iter().any(|entry| cell.eq_ignore_ascii_case(entry));
    if let Some(status) = grid.columns().find(|&at| grid.meaning(at) == Some(Meaning::Status)) {
        grid.skip("the attempt is unfinished", |row| is_in(&UNFINISHED, row.cells.get(status)));
    }
    if let Some(grade) = grid.headings.iter().position(Heading::names_a_score) {
        grid.skip("it is not yet graded", |row| is_in(&["not yet graded"], row.cells.get(grade)));
    }
    if grid.headings[0].meaning.is_some() {
        grid.skip("it is an average", |row: &Record| is_in(&SUMMARIES, row.cells.get(0)));
    }
    Ok(())
}

/// Asks which rows to use, if they are of several versions of a paper, since each has its own key.
pub fn check_one_paper(grid: &Grid, answers: &[usize]) -> Result<(), ReadError> {
    let named = &grid.named;
    let is_open = |column: &usize| {
        grid.headings[*column].meaning == Some(Meaning::Version)
            && !answers.contains(column)
            && !named.has_condition(*column)
    };
    let mut versions = grid.columns().filter(is_open).map(|column| (column, values(grid, column)));
    let Some((column, values)) = versions.find(|(_, values)| values.len() > 1) else {
        return Ok(());
    };
    let choice = |meaning: String, value: &str| {
        let old = named.conditions.iter().map(|(column, value)| (*column, &**value));
        let written = |(column, value)| format!("{}={value}", named.reference(column));
        let all = old.chain([(column, value)]).map(written);
        Choice::new(meaning, Setting::Where, all.collect::<Vec<_>>().join(" & "))
    };
    let one = |value: &&str| choice(format!("the key wanted is that of {}", cite(value)), value);
    let all = choice("all the rows have the same key".into(), ANY);
    let cause =
        format!("{} shows several versions of the paper: which is meant?", grid.cite(column));
    Err(grid.ask_about(column, &cause, "", &Vec::from_iter(values.iter().map(one).chain([all]))))
}

/// The first few different values of a column.
fn values<'g>(grid: &'g Grid, column: usize) -> Vec<&'g str> {
    let mut values: Vec<&str> = Vec::new();
    for cell in grid.cells(column).filter(|cell| !is_blank(cell)) {
        if values.len() < MOST_OFFERED && !values.iter().any(|value| fold(value) == fold(cell)) {
            values.push(cell);
        }
    }
    values
}
