//! Sorts the lines around a header into titles, rows and clues that are written as lines.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::header::{Header, Kind, holds_pegs, is_fact, may_answer};
use super::heading::{Heading, Meaning};
use super::mark::Mark;
use super::named::Named;
use crate::code::read::layout::Number;
use crate::code::read::sheet::cells::Cells;
use crate::code::read::sheet::comments;
use crate::code::read::sheet::line::LineReader;
use crate::code::read::sheet::names::Names;
use crate::code::read::sheet::outline::{Numbered, Outline};
use crate::code::read::sheet::rules::{Hash, Rules};
use crate::code::read::sheet::score::Score;
use crate::code::read::sheet::title::{Titles, check_is_no_rule};
use crate::code::read::sheet::token::{Line, extent};
use crate::code::read::{Choice, LineRole, ReadError, Remark, cite, counted};

pub struct Record<'a> {
    pub numbered: &'a Numbered<'a>,
    pub cells: Cells,
}

impl Record<'_> {
    pub fn blame(&self, column: usize, error: ReadError) -> ReadError {
        error.at(self.numbered.line.text, self.cells.span(column))
    }

    pub fn wrong_width(&self, columns: usize) -> ReadError {
        let cells = self.cells.len();
        let (has, needs) = (counted(cells, "cell"), counted(columns, "column"));
        let cause = format!("this row has {has}, but the table has {needs}");
        let help = match cells < columns {
            true => "give it a cell for each column, even an empty one",
            false => "put a cell that holds the separator in double quotes",
        };
        self.numbered.line.error(cause, help)
    }
}

/// A table before its columns have roles, and all that is known about it.
pub struct Grid<'a> {
    pub reader: &'a LineReader<'a>,
    pub rules: &'a Rules<'a>,
    /// The header, or the first row if there is none.
    pub first: Record<'a>,
    pub kind: Kind,
    pub separator: u8,
    /// One for each column. A column that only the rows have has an empty one.
    pub headings: Vec<Heading>,
    /// What the settings say about its columns.
    pub named: Named,
    pub rows: Vec<Record<'a>>,
    /// The lines that belong to the table and are no rows.
    pub roles: FxHashMap<usize, LineRole>,
    pub remarks: Vec<Remark>,
}

impl<'a> Grid<'a> {
    pub fn new(
        outline: &'a Outline<'a>,
        header: Header<'a>,
        reader: &'a LineReader<'a>,
        rules: &'a Rules<'a>,
    ) -> Result<Self, ReadError> {
        let Header { row: first, separator, kind } = header;
        let (top, has_headings) = (&first.cells, kind != Kind::Row);
        let index = outline.body.partition_point(|above| above.number < first.numbered.number);
        let heading = |cell| Heading::new(if has_headings { cell } else { "" });
        let mut headings: Vec<_> = top.iter().take(top.width()).map(heading).collect();
        let width = headings.len();
        let places = headings.iter().filter(|heading| heading.meaning.is_none());
        let places = Names::new(places.map(|heading| &*heading.text));
        let titles = Titles { reader, places, columns: width };
        let names_score = headings.iter().any(Heading::names_a_score);
        let ends_with_score = headings.last().is_some_and(Heading::names_a_score);
        let is_sheet = !outline.settings.is_empty();

        let (mut rows, mut roles, mut remarks) = (Vec::new(), FxHashMap::default(), Vec::new());
        for above in outline.body[..index].iter().filter(|above| !above.starts_with_hash()) {
            if titles.is_title(&above.line) {
                check_is_no_rule(&above.line)?;
                roles.insert(above.number, LineRole::Title);
                remarks.push(Remark::note(above.number, "this line is a title"));
            }
        }
        roles.extend(has_headings.then_some((first.numbered.number, LineRole::Header)));
        let mut misshapen = None;
        for numbered in &outline.body[index + usize::from(has_headings)..] {
            let (number, text) = (numbered.number, numbered.line.text);
            let mut cells = Cells::of(text, numbered.whole.clone(), separator);
            if let Some(uncommented) = without_comment(numbered, &cells, width, is_sheet) {
                cells = Cells::of(text, uncommented, separator);
            }
            let has_answers = || cells.iter().any(|cell| may_answer(cell, reader, rules));
            if numbered.starts_with_hash() && numbered.whole == numbered.line.span {
                // In an export, which has no comments, `#S104` is a name like any other.
                let is_name = !is_sheet && cells.len() >= width && !cells.get(0).starts_with("# ");
                let is_row = 2 * cells.len() > width.max(2) && cells.filled() > 1 && has_answers();
                match rules.hash {
                    _ if !is_row => {}
                    Some(Hash::Comment) => _ = roles.insert(number, LineRole::Comment),
                    None if !is_name => return Err(comments::question(numbered)),
                    _ => rows.push(Record { numbered, cells }),
                }
                continue;
            }
            let is_ragged = cells.len() < width || cells.width() > width;
            let may_be_loose = cells.filled() < 2 || is_ragged && (ends_with_score || !names_score);
            if separator == b'|' && is_rule(&cells) {
                roles.insert(number, LineRole::Rule);
            } else if has_headings && cells.iter().take(cells.width()).eq(top.iter().take(width)) {
                roles.insert(number, LineRole::Header);
                remarks.push(Remark::note(number, "this line repeats the header"));
            } else if may_be_loose && reader.is_guess(&numbered.line, None) {
                // A guess may be added as a line. One with the table's separator may have lost a cell.
                if cells.filled() > 1 {
                    misshapen.get_or_insert(Record { numbered, cells });
                }
            } else if cells.filled() < 2 && !cells.iter().any(|cell| holds_pegs(cell, reader)) {
                if cells.len() > 1 && (cells.filled() == 0 || titles.is_title(&numbered.line)) {
                    check_is_no_rule(&numbered.line)?;
                    roles.insert(number, LineRole::Skipped);
                    let message = "this row has no answers and no score, and is skipped";
                    remarks.push(Remark::note(number, message));
                }
            } else if cells.len() > 1
                && !is_fact(numbered, &cells, reader)
                && (has_answers() || !reader.has_couples(&numbered.line))
            {
                if ends_with_score && cells.width() > width {
                    cells.join_from(width - 1, text);
                }
                rows.push(Record { numbered, cells });
            }
        }
        if let Some(row) = misshapen.filter(|_| !rows.is_empty()) {
            return Err(row.wrong_width(width));
        }
        if let Some(row) = rows.first().filter(|row| !names_score && row.cells.width() > width) {
            headings.resize(row.cells.width(), Heading::new(""));
        }
        let named = Named::new(&headings);
        Ok(Self { reader, rules, first, kind, separator, headings, named, rows, roles, remarks })
    }

    pub fn columns(&self) -> Range<usize> {
        0..self.headings.len()
    }

    pub fn cells(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        self.rows.iter().map(move |row| row.cells.get(column))
    }

    pub fn meaning(&self, column: usize) -> Option<Meaning> {
        self.headings[column].meaning
    }

    /// What the first mark in a column says that it is out of.
    pub fn total(&self, column: usize) -> Option<Number> {
        self.cells(column).find_map(Mark::of)?.total
    }

    pub fn row(&self, numbered: &Numbered) -> Option<&Record<'a>> {
        let index = self.rows.binary_search_by_key(&numbered.number, |row| row.numbered.number);
        self.rows.get(index.ok()?)
    }

    /// Takes out the rows that pass a test, with one note that says why.
    pub fn skip(&mut self, why: &str, test: impl Fn(&Record) -> bool) {
        let lines: Vec<_> =
            self.rows.extract_if(.., |row| test(row)).map(|row| row.numbered.number).collect();
        let message = match lines.len() {
            0 => return,
            1 => format!("this row is skipped: {why}"),
            all => format!("this row and {} more are skipped: {why}", all - 1),
        };
        self.remarks.push(Remark::note(lines[0], message));
        self.roles.extend(lines.into_iter().map(|line| (line, LineRole::Skipped)));
    }

    /// A column, as a message names it.
    pub fn cite(&self, column: usize) -> String {
        match &*self.headings[column].text {
            "" => format!("column {}", column + 1),
            heading => cite(heading),
        }
    }

    /// A question about the whole header.
    pub fn ask(&self, cause: &str, help: &str, choices: &[Choice]) -> ReadError {
        self.first.numbered.line.blame(ReadError::question(cause, help, choices.to_vec()))
    }

    pub fn ask_about(
        &self,
        column: usize,
        cause: &str,
        help: &str,
        choices: &[Choice],
    ) -> ReadError {
        self.first.blame(column, ReadError::question(cause, help, choices.to_vec()))
    }
}

/// The bytes of a row before its comment. A `#` in any but the last cell is a part of that cell, and
/// so it is in the last of a table without settings, unless it follows a score.
fn without_comment(
    numbered: &Numbered,
    cells: &Cells,
    width: usize,
    is_sheet: bool,
) -> Option<Range<usize>> {
    let last = cells.span(width.checked_sub(1)?).start;
    let rest: Line = numbered.as_written().from(last.max(numbered.whole.start));
    let tokens = Some(&rest).filter(|rest| rest.as_str().contains('#'))?.row().ok()?;
    let end = extent(&tokens).end;
    let has_comment = !tokens.is_empty() && rest.from(end).as_str().contains('#');
    (has_comment && (is_sheet || Score::of_tokens(&tokens).is_some()))
        .then_some(numbered.whole.start..end)
}

/// Whether these are the cells of a Markdown rule, such as `|---|:-:|`.
fn is_rule(cells: &Cells) -> bool {
    cells.iter().all(|cell| cell.contains('-') && cell.chars().all(|letter| "-:+".contains(letter)))
}
