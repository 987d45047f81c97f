//! The options of each question, where no pegs are declared: the answers seen in its column.

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::grid::{Grid, Record};
use crate::code::Peg;
use crate::code::game::limits;
use crate::code::read::options::loosely;
use crate::code::read::sheet::rules::{Spelling, undeclared};
use crate::code::read::sheet::token::one_line;
use crate::code::read::{Choice, ErrorKind, ReadError, Setting, cite};

/// The options of one question.
#[derive(Default)]
pub struct Options {
    /// In the order in which they are first seen.
    pub names: Vec<String>,
    /// The peg of each cell that is not blank, as it is written.
    pub pegs: FxHashMap<String, Peg>,
}

/// The options in each of these columns. If every answer is one character, they are taken to be from
/// one list, which the answers need not show whole and so must be declared.
pub fn of(grid: &Grid, columns: &[usize]) -> Result<Vec<Options>, ReadError> {
    let mut cells = columns.iter().flat_map(|&column| grid.cells(column));
    let is_text = |cell: &str| name(cell).trim_end_matches('.').chars().count() > 1;
    if !cells.any(|cell| is_text(cell) && !grid.reader.pegs.is_empty_place(cell)) {
        return Err(undeclared());
    }
    columns.iter().map(|&column| in_column(grid, column)).collect()
}

fn in_column(grid: &Grid, column: usize) -> Result<Options, ReadError> {
    let (rules, mut options, mut keys) = (grid.rules, Options::default(), Vec::new());
    for row in &grid.rows {
        let cell = row.cells.get(column);
        if options.pegs.contains_key(cell) || grid.reader.pegs.is_empty_place(cell) {
            continue;
        }
        let name = name(cell);
        let key =
            if rules.spelling == Some(Spelling::Exact) { name.clone() } else { loosely(&name) };
        let peg = keys.iter().position(|known| *known == key).unwrap_or(keys.len());
        match options.names.get(peg) {
            Some(first) if *first != name && rules.spelling.is_none() => {
                return Err(question(row, column, first));
            }
            Some(_) => {}
            None if peg + 1 == limits::KINDS => {
                let cause =
                    format!("past the limit of 255 different answers under {}", grid.cite(column));
                let help = "if it is no question, leave it out with `answers:`";
                let error = ReadError::new(ErrorKind::Limit, cause, help);
                return Err(grid.first.blame(column, error));
            }
            None => {
                options.names.push(name);
                keys.push(key);
            }
        }
        options.pegs.insert(cell.to_owned(), peg as Peg);
    }
    rules.options.complete(&mut options.names);
    Ok(options)
}

/// Only the marker knows whether `paris` earned what `Paris` did, and `Co` is not `CO`.
fn question(row: &Record, column: usize, first: &str) -> ReadError {
    let cause = format!("is {} the same answer as {}?", cite(row.cells.get(column)), cite(first));
    let choices = [
        Choice::new("letter case and a final full stop never matter", Setting::Spelling, "loose"),
        Choice::new("they always matter", Setting::Spelling, "exact"),
    ];
    row.blame(column, ReadError::question(cause, "", choices))
}

/// An answer on one line. A spreadsheet rewrites the case of `True`, so that never matters.
fn name(cell: &str) -> String {
    match ["True", "False"].into_iter().find(|word| word.eq_ignore_ascii_case(cell)) {
        Some(word) => word.into(),
        None => one_line(cell).replace('’', "'").nfc().collect(),
    }
}
