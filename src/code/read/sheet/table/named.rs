//! The columns that settings name, by heading or by number.

use rustc_hash::{FxHashMap, FxHashSet};

use super::heading::Heading;
use crate::code::read::sheet::declaration::whole_number;
use crate::code::read::sheet::names::{fold, nearest};
use crate::code::read::sheet::settings::Settings;
use crate::code::read::sheet::token::{Line, cells, joined, one_line, separates};
use crate::code::read::{ErrorKind, ReadError, Setting, cite, counted, listed};

/// A heading that is longer is not quoted in a setting.
const LONGEST_REFERENCE: usize = 30;

#[derive(Default)]
pub struct Named {
    headings: Vec<String>,
    /// The column of each heading, or `None` if several have it.
    columns: FxHashMap<String, Option<usize>>,
    /// In the order given, which is that of the places.
    pub answers: Option<Vec<usize>>,
    pub right: Option<usize>,
    pub wrong: Option<usize>,
    pub misplaced: Option<usize>,
    /// The value that `where:` asks of each row, in each of some columns.
    pub conditions: Vec<(usize, String)>,
}

impl Named {
    /// With no column named yet.
    pub fn new(headings: &[Heading]) -> Self {
        let headings: Vec<_> = headings.iter().map(|heading| heading.text.clone()).collect();
        let mut columns = FxHashMap::default();
        for (index, text) in headings.iter().enumerate().filter(|(_, text)| !text.is_empty()) {
            columns.entry(fold(text)).and_modify(|column| *column = None).or_insert(Some(index));
        }
        Self { headings, columns, ..Self::default() }
    }

    pub fn read(&mut self, settings: &Settings) -> Result<(), ReadError> {
        let mut taken = FxHashSet::default();
        for value in settings.columns() {
            let columns =
                self.columns(&value.line, value.setting).map_err(|error| value.blame(error))?;
            if let Some(&twice) = columns.iter().find(|&&column| !taken.insert(column)) {
                let cause = format!("column {} is named twice", twice + 1);
                return Err(value.error(cause, "give each column one role"));
            }
            match (value.setting, &columns[..]) {
                (Setting::Answers, _) => self.answers = Some(columns),
                (Setting::Right, &[column]) => self.right = Some(column),
                (Setting::Wrong, &[column]) => self.wrong = Some(column),
                (Setting::Misplaced, &[column]) => self.misplaced = Some(column),
                _ => return Err(value.error("this names several columns", "name one")),
            }
        }
        if let Some(value) = settings.get(Setting::Where) {
            self.conditions = self.conditions(&value.text()).map_err(|error| value.blame(error))?;
        }
        Ok(())
    }

    /// How a setting names a column: by its heading if that is plain and unique, or by number.
    pub fn reference(&self, column: usize) -> String {
        let text = &self.headings[column];
        let is_plain = (1..=LONGEST_REFERENCE).contains(&text.len())
            && !text.contains([',', ';', '"', '#', '`', '=', '&'])
            && !text.contains("..")
            && text.trim_matches('.') == text
            && self.columns[&fold(text)].is_some();
        if is_plain { text.clone() } else { (column + 1).to_string() }
    }

    pub fn has_condition(&self, column: usize) -> bool {
        self.conditions.iter().any(|&(other, _)| other == column)
    }

    pub fn has(&self, column: usize) -> bool {
        [self.right, self.wrong, self.misplaced].contains(&Some(column))
            || self.answers.as_ref().is_some_and(|answers| answers.contains(&column))
    }

    fn is_heading(&self, name: &str) -> bool {
        self.columns.contains_key(&fold(name))
    }

    /// The columns of a list of names and ranges.
    fn columns(&self, line: &Line, setting: Setting) -> Result<Vec<usize>, ReadError> {
        // A heading may hold the commas and the `#` that would otherwise cut the value.
        let whole = one_line(line.as_str().trim_matches(separates));
        let items: Vec<String> = if self.ends(&whole).iter().all(|end| self.is_heading(end)) {
            vec![whole]
        } else {
            let tokens = line.row()?;
            let item = |cell: &[_]| {
                let name = joined(cell);
                let is_list =
                    setting == Setting::Answers && !name.contains("..") && !self.is_heading(&name);
                if is_list { cell.chunks(1).map(joined).collect() } else { vec![name] }
            };
            cells(&tokens).flat_map(item).filter(|item| !item.is_empty()).collect()
        };
        // Headings such as 1, 2, 3 outrank the columns' numbers, if they account for all the answers.
        let mut ends = items.iter().flat_map(|item| self.ends(item));
        let by_number = setting != Setting::Answers
            || ends.any(|end| whole_number(end).is_some() && !self.is_heading(end));
        let mut columns = Vec::new();
        for item in &items {
            let [first, last] = self.ends(item).map(|end| self.column(end, by_number));
            let (first, last) = (first?, last?);
            if first > last || columns.len() > self.headings.len() {
                let cause = format!("{} runs backwards, or repeats columns", cite(item));
                return Err(ReadError::syntax(
                    cause,
                    "write the leftmost column first, and each once",
                ));
            }
            columns.extend(first..=last);
        }
        if columns.is_empty() {
            return Err(ReadError::syntax(
                "the value is missing",
                "give a column's heading or number",
            ));
        }
        Ok(columns)
    }

    /// `HEADING=VALUE`, or several with ` & ` between them. A value may hold that too.
    fn conditions(&self, text: &str) -> Result<Vec<(usize, String)>, ReadError> {
        let condition = |text: &str| {
            let malformed = || ReadError::syntax("this has no `=`", "write `HEADING=VALUE`");
            let (heading, value) = text.split_once('=').ok_or_else(malformed)?;
            let [heading, value] = [heading, value].map(|text| text.trim().trim_matches('"'));
            Ok((self.column(heading, true)?, value.to_owned()))
        };
        match text.split(" & ").all(|part| part.contains('=')) {
            true => text.split(" & ").map(condition).collect(),
            false => Ok(vec![condition(text)?]),
        }
    }

    /// The first and the last column of a range. One column is both.
    fn ends<'t>(&self, item: &'t str) -> [&'t str; 2] {
        let range = item.split_once("..").filter(|_| !self.is_heading(item));
        range.map_or([item; 2], |(first, last)| {
            [first, last].map(|end| end.trim().trim_matches('"'))
        })
    }

    fn column(&self, name: &str, by_number: bool) -> Result<usize, ReadError> {
        let unknown =
            |cause: String, help: &str| Err(ReadError::new(ErrorKind::UnknownName, cause, help));
        if let Some(number) = whole_number(name).filter(|_| by_number) {
            if (1..=self.headings.len()).contains(&number) {
                return Ok(number - 1);
            }
            let all = counted(self.headings.len(), "column");
            let help = format!("the table has {all}, numbered from 1");
            return unknown(format!("there is no column {name}"), &help);
        }
        if let Some(column) = self.columns.get(&fold(name)) {
            let cause = || format!("several columns are headed {}", cite(name));
            return column.map_or_else(|| unknown(cause(), "give the column's number, from 1"), Ok);
        }
        let texts = self.headings.iter().map(String::as_str);
        let help = match nearest(name, texts.clone().filter(|text| !text.is_empty())) {
            Some(near) => &format!("did you mean {}?", cite(near)),
            None if self.columns.is_empty() => "no header was found, so give the column's number",
            None => &format!("the headings are {}", listed(texts)),
        };
        unknown(format!("no column is headed {}", cite(name)), help)
    }
}
