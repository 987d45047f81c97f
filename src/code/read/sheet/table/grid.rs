//! Sorts the lines around a header into titles, rows and clues that are written as lines.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::header::{Header, Kind, filled, holds_pegs, is_fact, may_answer};
use super::heading::Heading;
use crate::code::read::diagnostic::{cite, counted};
use crate::code::read::sheet::cells::{Cells, Splitter};
use crate::code::read::sheet::comments;
use crate::code::read::sheet::line::LineReader;
use crate::code::read::sheet::names::{Names, fold};
use crate::code::read::sheet::outline::{Numbered, Outline};
use crate::code::read::sheet::rules::{Hash, Rules};
use crate::code::read::sheet::score::Score;
use crate::code::read::sheet::title::{Titles, check_is_no_rule};
use crate::code::read::sheet::token::{Line, extent};
use crate::code::read::{Choice, ErrorKind, LineRole, ReadError, Remark};

/// A heading that is longer is not quoted in a setting.
const LONGEST_REFERENCE: usize = 30;

pub struct Record<'a> {
    pub numbered: &'a Numbered<'a>,
    pub cells: Cells,
}

impl Record<'_> {
    pub fn blame(&self, column: usize, error: ReadError) -> ReadError {
        error.in_column(column).at(self.numbered.line.text, self.cells.span(column))
    }

    pub fn wrong_width(&self, cells: usize, columns: usize) -> ReadError {
        let cause = format!(
            "this row has {}, but the table has {}",
            counted(cells, "cell"),
            counted(columns, "column")
        );
        let help = match cells < columns {
            true => "give it a cell for each column, even an empty one",
            false => "put a cell that holds the separator in double quotes",
        };
        self.numbered.line.blame(ReadError::new(ErrorKind::Syntax, cause, help))
    }
}

/// A table before its columns have roles.
pub struct Grid<'a> {
    /// The header, or the first row if there is none.
    pub first: Record<'a>,
    pub kind: Kind,
    pub separator: u8,
    /// One for each column. A column that only the rows have has an empty one.
    pub headings: Vec<Heading>,
    /// How a setting names each column.
    pub references: Vec<String>,
    pub rows: Vec<Record<'a>>,
    /// The lines that belong to the table and are no rows.
    pub roles: FxHashMap<usize, LineRole>,
    pub remarks: Vec<Remark>,
}

impl<'a> Grid<'a> {
    pub fn new(
        outline: &'a Outline<'a>,
        header: Header,
        reader: &LineReader,
        rules: &Rules,
    ) -> Result<Self, ReadError> {
        let Header { index, cells: top, separator, kind } = header;
        let (first, has_headings) = (&outline.body[index], kind != Kind::Row);
        let heading = |cell| Heading::new(if has_headings { cell } else { "" });
        let mut headings: Vec<_> = top.iter().take(top.width()).map(heading).collect();
        let width = headings.len();
        let places = headings.iter().filter(|heading| heading.meaning.is_none());
        let titles = Titles {
            reader,
            places: Names::new(places.map(|heading| &*heading.text)),
            columns: width,
        };
        let names_score = headings.iter().any(Heading::names_a_score);
        let ends_with_score = headings.last().is_some_and(Heading::names_a_score);
        let is_sheet = !outline.settings.is_empty();

        let (mut rows, mut roles, mut remarks) = (Vec::new(), FxHashMap::default(), Vec::new());
        for above in outline.body[..index].iter().filter(|above| !above.starts_with_hash()) {
            if titles.is_title(&above.line) {
                check_is_no_rule(&above.line)?;
                roles.insert(above.number, LineRole::Title);
                remarks.push(Remark::note(above.number, "this line is a title".into()));
            }
        }
        roles.extend(has_headings.then_some((first.number, LineRole::Header)));
        let (mut splitter, mut misshapen) = (Splitter::new(separator), None);
        for numbered in &outline.body[index + usize::from(has_headings)..] {
            let (number, text) = (numbered.number, numbered.line.text);
            let mut cells = splitter.split(text, numbered.whole.clone());
            if let Some(uncommented) = without_comment(numbered, &cells, width, is_sheet) {
                cells = splitter.split(text, uncommented);
            }
            let has_answers = || cells.iter().any(|cell| may_answer(cell, reader, rules));
            if numbered.starts_with_hash() && numbered.whole == numbered.line.span {
                // In an export, which has no comments, `#S104` is a name like any other.
                let is_name = !is_sheet && cells.len() >= width && !cells.get(0).starts_with("# ");
                match rules.hash {
                    _ if 2 * cells.len() <= width.max(2)
                        || filled(&cells) < 2
                        || !has_answers() =>
                    {
                        continue;
                    }
                    Some(Hash::Comment) => _ = roles.insert(number, LineRole::Comment),
                    None if !is_name => return Err(comments::question(numbered)),
                    _ => rows.push(Record { numbered, cells }),
                }
                continue;
            }
            let is_ragged = cells.len() < width || cells.width() > width;
            let may_be_loose = filled(&cells) < 2 || is_ragged && (ends_with_score || !names_score);
            if separator == b'|' && is_rule(&cells) {
                roles.insert(number, LineRole::Rule);
            } else if has_headings && cells.iter().take(cells.width()).eq(top.iter().take(width)) {
                roles.insert(number, LineRole::Header);
                remarks.push(Remark::note(number, "this line repeats the header".into()));
            } else if may_be_loose && reader.is_guess(&numbered.line, None) {
                // A guess may be added as a line. One with the table's separator may have lost a cell.
                if filled(&cells) > 1 {
                    misshapen.get_or_insert(Record { numbered, cells });
                }
            } else if filled(&cells) < 2 && !cells.iter().any(|cell| holds_pegs(cell, reader)) {
                if cells.len() > 1 && (filled(&cells) == 0 || titles.is_title(&numbered.line)) {
                    check_is_no_rule(&numbered.line)?;
                    roles.insert(number, LineRole::Skipped);
                    remarks.push(Remark::note(
                        number,
                        "this row has no answers and no score, and is skipped".into(),
                    ));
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
            return Err(row.wrong_width(row.cells.len(), width));
        }
        if let Some(row) = rows.first().filter(|row| !names_score && row.cells.width() > width) {
            headings.resize(row.cells.width(), Heading::new(""));
        }
        let (first, references) = (Record { numbered: first, cells: top }, references(&headings));
        Ok(Self { first, kind, separator, headings, references, rows, roles, remarks })
    }

    pub fn columns(&self) -> Range<usize> {
        0..self.headings.len()
    }

    pub fn cells(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        self.rows.iter().map(move |row| row.cells.get(column))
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

    /// A question about one column, or about the whole header.
    pub fn ask(
        &self,
        column: Option<usize>,
        cause: impl Into<String>,
        help: &str,
        choices: Vec<Choice>,
    ) -> ReadError {
        let question = ReadError::question(cause, help, choices);
        match column {
            Some(column) => self.first.blame(column, question),
            None => self.first.numbered.line.blame(question),
        }
    }
}

/// Each heading if a setting can hold it and it is the only one, or else the column's number.
fn references(headings: &[Heading]) -> Vec<String> {
    let mut uses = FxHashMap::<String, usize>::default();
    headings.iter().for_each(|heading| *uses.entry(fold(&heading.text)).or_default() += 1);
    let reference = |(heading, number): (&Heading, usize)| {
        let text = &heading.text;
        let is_plain = (1..=LONGEST_REFERENCE).contains(&text.len())
            && !text.contains([',', ';', '"', '#', '`', '=', '&'])
            && !text.contains("..")
            && !text.ends_with('.')
            && !text.starts_with('.');
        if is_plain && uses[&fold(text)] == 1 { text.clone() } else { number.to_string() }
    };
    headings.iter().zip(1..).map(reference).collect()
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
