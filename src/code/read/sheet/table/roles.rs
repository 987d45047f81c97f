//! The role of every column, as a document or a question reports it.

use super::Table;
use super::answers::Answers;
use super::heading::Meaning;
use super::mark::Mark;
use super::scores::Scores;
use crate::code::Scoring;
use crate::code::read::sheet::score::Unit;
use crate::code::read::sheet::token::one_line;
use crate::code::read::{Column, ColumnRole, Remark, listed};

pub fn columns(table: &Table) -> Vec<Column> {
    let grid = &table.grid;
    let column = |index: usize| Column {
        heading: grid.headings[index].text.clone(),
        sample: one_line(grid.cells(index).find(|cell| !cell.is_empty()).unwrap_or_default()),
        reference: grid.named.reference(index),
        role: ColumnRole::Ignored,
        place: None,
        selects: grid.meaning(index) == Some(Meaning::Maximum) || grid.named.has_condition(index),
    };
    let mut columns: Vec<_> = grid.columns().map(column).collect();
    match &table.answers {
        Some(Answers::Whole(index)) => columns[*index].role = ColumnRole::Guess,
        Some(Answers::Each(indices)) => {
            for (place, &index) in indices.iter().enumerate() {
                (columns[index].role, columns[index].place) = (ColumnRole::Answer, Some(place));
            }
        }
        None => {}
    }
    match table.scores {
        Some(Scores::Pair { right, misplaced }) => {
            (columns[right].role, columns[misplaced].role) =
                (ColumnRole::Right, ColumnRole::Misplaced);
        }
        Some(Scores::One(index, unit)) => {
            columns[index].role = match (unit, grid.rules.scoring) {
                (Some(Unit::Right), _) => ColumnRole::Right,
                (Some(Unit::Wrong), _) | (None, Some(Scoring::Wrong)) => ColumnRole::Wrong,
                _ => ColumnRole::Score,
            };
        }
        None => {}
    }
    for index in labels(table, &columns) {
        columns[index].role = ColumnRole::Label;
    }
    columns
}

/// Of the columns without a role, those that hold names; or else the one that best tells rows apart.
fn labels(table: &Table, columns: &[Column]) -> Vec<usize> {
    let grid = &table.grid;
    let free = grid.columns().filter(|&index| {
        let has_cells = grid.rows.is_empty() || !columns[index].sample.is_empty();
        columns[index].role == ColumnRole::Ignored
            && has_cells
            && !grid.headings[index].is_companion()
    });
    let names: Vec<_> =
        free.clone().filter(|&index| grid.meaning(index) == Some(Meaning::Name)).take(2).collect();
    let rank = |index: usize| match grid.meaning(index) {
        Some(Meaning::Turn | Meaning::Guess) => Some(0),
        None if table.answers.is_none() || grid.headings[index].numbered().is_some() => None,
        None if index == 0 || Mark::of(&columns[index].sample).is_none() => Some(1),
        Some(Meaning::Aside) if index == 0 => Some(2),
        _ => None,
    };
    let best = free.filter_map(|index| Some((rank(index)?, index))).min();
    if names.is_empty() { Vec::from_iter(best.map(|(_, index)| index)) } else { names }
}

/// Lists the columns that are no part of a clue, in a note on the header's line.
pub fn spare_columns(columns: &[Column], line: usize) -> Option<Remark> {
    let part = |role, words: &str| {
        let name = |(column, number): (&Column, usize)| match (&*column.heading, &*column.sample) {
            _ if column.role != role => None,
            ("", "") => None,
            ("", _) => Some(format!("column {number}")),
            (heading, _) => Some(heading.to_owned()),
        };
        let names: Vec<_> = columns.iter().zip(1..).filter_map(name).collect();
        (!names.is_empty()).then(|| format!("{words} {}", listed(names.iter().map(String::as_str))))
    };
    let parts = [
        part(ColumnRole::Label, "the labels are in"),
        part(ColumnRole::Ignored, "nothing is read from"),
    ];
    let message = parts.into_iter().flatten().collect::<Vec<_>>().join("; ");
    (!message.is_empty()).then(|| Remark::note(line, message))
}
