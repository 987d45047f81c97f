//! Which columns hold the guess. That they hold pegs proves nothing: so may a room or a grade.

use super::grid::Grid;
use super::heading::Meaning;
use super::mark::{Mark, number};
use super::named::Named;
use crate::code::read::diagnostic::{counted, listed};
use crate::code::read::layout::{Number, POINT};
use crate::code::read::sheet::line::LineReader;
use crate::code::read::sheet::names::Names;
use crate::code::read::sheet::pegs::is_blank;
use crate::code::read::sheet::rules::Rules;
use crate::code::read::{Choice, ReadError, Setting};

#[derive(Clone, Debug)]
pub enum Answers {
    /// A column for each place, in the order of the places.
    Each(Vec<usize>),
    /// One column for all of them.
    Whole(usize),
}

impl Answers {
    pub fn columns(&self) -> &[usize] {
        match self {
            Self::Each(columns) => columns,
            Self::Whole(column) => std::slice::from_ref(column),
        }
    }
}

pub struct Search<'s> {
    pub grid: &'s Grid<'s>,
    pub named: &'s Named,
    pub rules: &'s Rules<'s>,
    pub reader: &'s LineReader<'s>,
    /// The columns that hold no score, and are about no other column.
    pub open: Vec<usize>,
}

impl Search<'_> {
    /// The answers, if a setting, an exporter's layout or the headings settle them.
    pub fn proved(&self) -> Result<Option<Answers>, ReadError> {
        if let Some(columns) = self.named.answers.clone() {
            return Ok(Some(match columns[..] {
                [only] if self.holds_guesses(only) => Answers::Whole(only),
                _ => Answers::Each(columns),
            }));
        }
        if let Some(columns) = self.by_places().or_else(|| self.canvas()) {
            return Ok(Some(Answers::Each(columns)));
        }
        let series = self.series();
        if let Some((questions, total)) = self.forms() {
            let is_total = |columns: &Vec<usize>| columns.len() as Number * POINT == total;
            let is_unlabelled =
                questions.iter().all(|&column| self.grid.headings[column].meaning.is_none());
            if is_unlabelled
                && questions.len() as Number * POINT <= total
                && (series.is_none() || is_total(&questions))
            {
                return Ok(Some(Answers::Each(questions)));
            }
            if series.is_none() && questions.len() as Number * POINT > total {
                let cause = format!(
                    "{} follow the score, which is out of {}: which are the questions?",
                    counted(questions.len(), "column"),
                    total / POINT
                );
                return Err(self.ask(cause));
            }
        }
        let likely = self.likely();
        let suits_length =
            |columns: &Vec<usize>| self.rules.length.is_none_or(|length| length == columns.len());
        Ok(match series {
            Some(series) if let Some(next) = self.continues(&series) => {
                let cause = format!(
                    "which columns hold the answers? {} follows the questions, and may be one",
                    self.grid.cite(next)
                );
                return Err(self.ask(cause));
            }
            Some(series) => Some(Answers::Each(series)),
            None if let Some(column) = self.whole(&likely) => Some(Answers::Whole(column)),
            None => Some(likely)
                .filter(|likely| {
                    self.rules.length.is_some()
                        && suits_length(likely)
                        && !self.has_several_series()
                })
                .map(Answers::Each),
        })
    }

    /// The columns headed by the names on the `places:` line, if all have one.
    fn by_places(&self) -> Option<Vec<usize>> {
        let headings = Names::new(self.grid.headings.iter().map(|heading| &*heading.text));
        self.rules.named.as_ref()?.places().iter().map(|place| headings.find(place)).collect()
    }

    /// Canvas heads each question `90101: its text`, and the column of its points by its worth.
    fn canvas(&self) -> Option<Vec<usize>> {
        let headings = &self.grid.headings;
        let has_id = |&column: &usize| {
            headings[column].text.split_once(':').is_some_and(|(id, _)| number(id).is_some())
        };
        let is_worth = |column: usize| {
            let worth = headings.get(column).map_or("", |heading| &heading.text);
            !worth.is_empty()
                && worth.chars().all(|letter| letter.is_ascii_digit() || ".,".contains(letter))
        };
        let questions: Vec<_> = self.grid.columns().filter(has_id).collect();
        // A question whose heading has been changed must not just drop out.
        let is_whole = questions.windows(2).all(|two| two[1] == two[0] + 2)
            && questions.iter().all(|&column| is_worth(column + 1))
            && !is_worth(questions.first()?.checked_sub(1)?);
        (is_whole && headings.get(questions.last()? + 2)?.is_one_of("n correct"))
            .then_some(questions)
    }

    /// Google Forms has a timestamp, perhaps an address, and the score as `4 / 6`. Gives the columns
    /// that follow, and the total.
    fn forms(&self) -> Option<(Vec<usize>, Number)> {
        let headings = &self.grid.headings;
        let score = 1 + usize::from(headings.get(1)?.is_one_of("email address, email, username"));
        if !headings[0].is_one_of("timestamp")
            || !headings.get(score)?.is_one_of("score, total score")
        {
            return None;
        }
        let total = self.grid.cells(score).find_map(Mark::of)?.total?;
        let questions =
            (score + 1..headings.len()).filter(|&column| !headings[column].is_companion());
        Some((questions.collect(), total))
    }

    /// Each open column that is headed by a word and a number, with those two.
    fn numbered(&self) -> Vec<(usize, String, usize)> {
        let numbered = |&column: &usize| {
            let (stem, number, _) = self.grid.headings[column].numbered()?;
            Some((column, stem, number))
        };
        let mut all: Vec<_> = self.open.iter().filter_map(numbered).collect();
        // Moodle can give the text of each question too.
        if all.iter().any(|(_, stem, _)| stem == "response") {
            all.retain(|(_, stem, _)| stem != "question");
        }
        all
    }

    /// The columns of each word that has several numbers, the longest series first.
    fn all_series(&self) -> Vec<Vec<usize>> {
        let mut numbered = self.numbered();
        numbered.sort_by(|one, other| one.1.cmp(&other.1));
        let series =
            numbered.chunk_by(|one, other| one.1 == other.1).filter(|series| series.len() > 1);
        let mut all: Vec<Vec<_>> =
            series.map(|series| series.iter().map(|each| each.0).collect()).collect();
        all.sort_by_key(|series| (std::cmp::Reverse(series.len()), series[0]));
        all
    }

    fn has_several_series(&self) -> bool {
        self.all_series().len() > 1
    }

    /// The one series such as `Q1`, `Q2`, if no number is missing or repeated, and no other column
    /// that may be an answer stands within it, goes on from it or stands in for its first.
    pub fn series(&self) -> Option<Vec<usize>> {
        let numbered = self.numbered();
        let series = match (&self.all_series()[..], &numbered[..]) {
            ([only], _) => only.clone(),
            ([], [(only, _, 1)]) if self.likely() == [*only] => vec![*only],
            _ => return None,
        };
        let is_member = |column: &usize| series.binary_search(column).is_ok();
        let mut numbers: Vec<_> =
            numbered.iter().filter(|each| is_member(&each.0)).map(|each| each.2).collect();
        numbers.sort_unstable();
        let is_bare = |&column: &usize| {
            self.grid.headings[column]
                .numbered()
                .is_some_and(|(stem, _, rest)| !stem.is_empty() && rest.is_empty())
        };
        let is_whole = numbers.windows(2).all(|two| two[0] + 1 == two[1])
            && (numbers[0] <= 1 || series.iter().all(is_bare));
        let is_stray = |column: &usize| {
            let heading = &self.grid.headings[*column];
            let goes_on = heading
                .numbered()
                .is_some_and(|(_, number, _)| number.checked_sub(1) == numbers.last().copied());
            let is_within = (series[0]..series[series.len() - 1]).contains(column)
                && heading.numbered().is_none_or(|(stem, ..)| stem != "question");
            let leads_in = numbers[0] > 1 && *column + 1 == series[0];
            !is_member(column) && (is_within || goes_on || leads_in || heading.is_question())
        };
        (is_whole && !self.likely().iter().any(is_stray)).then_some(series)
    }

    /// A column of answers that follows a series before any score does. The numbers show where the
    /// questions start, but only the length or a total shows where they end.
    fn continues(&self, series: &[usize]) -> Option<usize> {
        let (grid, last) = (self.grid, series[series.len() - 1]);
        let is_score =
            |&column: &usize| grid.headings[column].names_a_score() || self.named.has(column);
        let total = |column: usize| {
            grid.headings[column].total.or_else(|| grid.cells(column).find_map(Mark::of)?.total)
        };
        let scores = super::scores::Search {
            grid,
            named: self.named,
            rules: self.rules,
            reader: self.reader,
        };
        let maximum = scores
            .maximum(series, series.len())
            .and_then(|column| grid.cells(column).find_map(Mark::of)?.whole());
        let is_counted = self.rules.length.or(maximum) == Some(series.len())
            || grid
                .columns()
                .filter(is_score)
                .filter_map(total)
                .any(|total| total == series.len() as Number * POINT);
        let next = self.likely().into_iter().find(|&column| column > last)?;
        (!is_counted && !grid.rows.is_empty() && !(last..next).any(|column| is_score(&column)))
            .then_some(next)
    }

    /// The one column under a heading such as `Guess` that has a whole guess in its cells.
    fn whole(&self, likely: &[usize]) -> Option<usize> {
        let is_whole = |column: &&usize| {
            self.grid.headings[**column].meaning == Some(Meaning::Guess)
                && (self.holds_guesses(**column)
                    || !self.rules.has_pegs
                    || self.grid.rows.is_empty())
        };
        let mut headed = self.open.iter().filter(is_whole);
        headed.next().filter(|_| headed.next().is_none() && likely.len() < 2).copied()
    }

    /// Whether at least half of the answers in a column pass a test.
    fn is_mostly(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        let cells =
            self.grid.cells(column).filter(|cell| self.reader.pegs.in_cell(cell) != Some(None));
        let (passed, all) =
            cells.fold((0, 0), |(passed, all), cell| (passed + usize::from(test(cell)), all + 1));
        2 * passed >= all
    }

    fn holds_guesses(&self, column: usize) -> bool {
        self.grid.cells(column).any(|cell| !is_blank(cell))
            && self.is_mostly(column, |cell| {
                self.reader.pegs_in(cell).is_some_and(|pegs| pegs.len() > 1)
            })
    }

    fn may_answer(&self, column: usize) -> bool {
        let is_unused = self.grid.headings[column].text.is_empty()
            && self.grid.cells(column).all(str::is_empty);
        !is_unused
            && (!self.rules.has_pegs
                || self.is_mostly(column, |cell| self.reader.pegs.in_cell(cell).is_some()))
    }

    /// The columns of pegs whose headings mean nothing else.
    pub fn likely(&self) -> Vec<usize> {
        let is_likely = |&column: &usize| {
            self.grid.headings[column].meaning.is_none() && self.may_answer(column)
        };
        self.open.iter().copied().filter(is_likely).collect()
    }

    /// Asks which columns are the answers, and offers the likely ones.
    pub fn ask(&self, cause: String) -> ReadError {
        let (grid, likely) = (self.grid, self.likely());
        let with_pegs = self
            .open
            .iter()
            .copied()
            .filter(|&column| self.rules.has_pegs && self.may_answer(column));
        let wholes = self
            .open
            .iter()
            .filter(|&&column| self.holds_guesses(column))
            .map(|&column| vec![column]);
        let mut readings = Vec::new();
        // A form's total suggests how many questions it has; its other fields come first or last.
        if let Some((columns, total)) = self.forms()
            && let Ok(count) = usize::try_from(total / POINT)
            && let Some(spare) = columns.len().checked_sub(count).filter(|_| count != likely.len())
        {
            readings.extend([columns[spare..].to_vec(), columns[..count].to_vec()]);
        }
        readings.push(likely.clone());
        let from_series = |series: Vec<usize>| {
            likely.iter().copied().filter(|&column| column >= series[0]).collect()
        };
        readings.extend(self.series().map(from_series));
        readings.extend(likely.get(1..).filter(|rest| rest.len() > 1).map(<[_]>::to_vec));
        readings.extend(self.all_series().into_iter().take(2));
        readings.extend(wholes.take(2).chain([with_pegs.collect()]));
        let mut choices: Vec<Choice> = Vec::new();
        for columns in readings.iter().filter(|columns| !columns.is_empty()) {
            let runs = || columns.chunk_by(|one, next| one + 1 == *next);
            let range = |run: &[usize], name: &dyn Fn(usize) -> String, to: &str| match *run {
                [first, .., last] => format!("{}{to}{}", name(first), name(last)),
                _ => name(run[0]),
            };
            let value: Vec<_> = runs()
                .map(|run| range(run, &|column| grid.references[column].clone(), ".."))
                .collect();
            let shown: Vec<_> =
                runs().take(3).map(|run| range(run, &|column| grid.cite(column), " to ")).collect();
            let more = if value.len() > shown.len() { " and so on" } else { "" };
            let meaning = format!(
                "the answers are in {}{more} ({})",
                shown.join(", "),
                counted(columns.len(), "column")
            );
            let choice = Choice::new(meaning, Setting::Answers, value.join(", "));
            if !choices.contains(&choice) {
                choices.push(choice);
            }
        }
        if choices.is_empty() && self.rules.has_pegs {
            let pegs = listed(self.reader.pegs.names.all().iter().copied());
            let help = format!(
                "the pegs are {pegs}; declare them as the cells have them, or name the columns with `answers:`"
            );
            return grid.ask(None, "no column of this table holds pegs", &help, choices);
        }
        grid.ask(None, cause, "or name other columns with `answers:`", choices)
    }
}
