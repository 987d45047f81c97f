//! Which columns hold the guess. That they hold pegs proves nothing: so may a room or a grade.

use super::grid::Grid;
use super::heading::Meaning;
use super::mark::number;
use crate::code::read::layout::{Number, POINT};
use crate::code::read::sheet::names::Names;
use crate::code::read::sheet::pegs::is_blank;
use crate::code::read::{Choice, ReadError, Setting, counted, listed};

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
    /// The columns that hold no score, and are about no other column.
    pub open: Vec<usize>,
}

impl Search<'_> {
    /// The answers, if a setting, an exporter's layout or the headings settle them.
    pub fn proved(&self) -> Result<Option<Answers>, ReadError> {
        if let Some(columns) = self.grid.named.answers.clone() {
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
            let points = questions.len() as Number * POINT;
            let is_unlabelled = questions.iter().all(|&column| self.grid.meaning(column).is_none());
            if is_unlabelled && (points == total || points < total && series.is_none()) {
                return Ok(Some(Answers::Each(questions)));
            }
            if series.is_none() && points > total {
                let (columns, total) = (counted(questions.len(), "column"), total / POINT);
                let cause = format!("{columns} follow the score, which is out of {total}");
                return Err(self.ask(&format!("{cause}: which are the questions?")));
            }
        }
        if let Some(next) = series.as_ref().and_then(|series| self.continues(series)) {
            let cause = format!("{} follows the questions, and may be one", self.grid.cite(next));
            return Err(self.ask(&format!("{cause}: which columns hold the answers?")));
        }
        let likely = self.likely();
        let are_all = self.grid.rules.length == Some(likely.len()) && self.all_series().len() < 2;
        let whole = || self.whole(&likely).map(Answers::Whole);
        Ok(series.map(Answers::Each).or_else(whole).or(are_all.then_some(Answers::Each(likely))))
    }

    /// The columns headed by the names on the `places:` line, if all have one.
    fn by_places(&self) -> Option<Vec<usize>> {
        let headings = Names::new(self.grid.headings.iter().map(|heading| &*heading.text));
        self.grid.rules.named.as_ref()?.places().iter().map(|place| headings.find(place)).collect()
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
        let questions =
            (score + 1..headings.len()).filter(|&column| !headings[column].is_companion());
        Some((questions.collect(), self.grid.total(score)?))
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
            let parts = self.grid.headings[column].numbered();
            parts.is_some_and(|(stem, _, rest)| !stem.is_empty() && rest.is_empty())
        };
        let is_whole = numbers.windows(2).all(|two| two[0] + 1 == two[1])
            && (numbers[0] <= 1 || series.iter().all(is_bare));
        let is_stray = |column: &usize| {
            let heading = &self.grid.headings[*column];
            let (stem, number) = heading.numbered().map(|(stem, number, _)| (stem, number)).unzip();
            let goes_on =
                number.and_then(|number| number.checked_sub(1)) == numbers.last().copied();
            let is_within = (series[0]..series[series.len() - 1]).contains(column)
                && stem.as_deref() != Some("question");
            let leads_in = numbers[0] > 1 && *column + 1 == series[0];
            !is_member(column) && (is_within || goes_on || leads_in || heading.is_question())
        };
        (is_whole && !self.likely().iter().any(is_stray)).then_some(series)
    }

    /// A column of answers that follows a series before any score does. The numbers show where the
    /// questions start, but only the length or a total shows where they end.
    fn continues(&self, series: &[usize]) -> Option<usize> {
        let (grid, last) = (self.grid, series[series.len() - 1]);
        let is_score = |&at: &usize| grid.headings[at].names_a_score() || grid.named.has(at);
        let total = |column: usize| grid.headings[column].total.or_else(|| grid.total(column));
        let mut totals = grid.columns().filter(is_score).filter_map(total);
        let maximum = || grid.values(grid.maximum(series, series.len())?).flatten().next();
        let is_counted = grid.rules.length.or_else(maximum) == Some(series.len())
            || totals.any(|total| total == series.len() as Number * POINT);
        let mut before_score = (last + 1..grid.headings.len()).take_while(|at| !is_score(at));
        let likely = self.likely();
        let next = before_score.find(|column| likely.binary_search(column).is_ok());
        next.filter(|_| !is_counted && !grid.rows.is_empty())
    }

    /// The one column under a heading such as `Guess` that has a whole guess in its cells.
    fn whole(&self, likely: &[usize]) -> Option<usize> {
        let grid = self.grid;
        let mut headed = self.open.iter().copied().filter(|&column| {
            grid.meaning(column) == Some(Meaning::Guess)
                && (self.holds_guesses(column) || !grid.rules.has_pegs || grid.rows.is_empty())
        });
        headed.next().filter(|_| headed.next().is_none() && likely.len() < 2)
    }

    /// Whether at least half of the answers in a column pass a test.
    fn is_mostly(&self, column: usize, test: &dyn Fn(&str) -> bool) -> bool {
        let cells =
            self.grid.cells(column).filter(|cell| !self.grid.reader.pegs.is_empty_place(cell));
        let (passed, all) =
            cells.fold((0, 0), |(passed, all), cell| (passed + usize::from(test(cell)), all + 1));
        2 * passed >= all
    }

    fn holds_guesses(&self, column: usize) -> bool {
        let is_guess =
            |cell: &str| self.grid.reader.pegs_in(cell).is_some_and(|pegs| pegs.len() > 1);
        !self.grid.cells(column).all(is_blank) && self.is_mostly(column, &is_guess)
    }

    fn may_answer(&self, column: usize) -> bool {
        let grid = self.grid;
        let is_unused =
            grid.headings[column].text.is_empty() && grid.cells(column).all(str::is_empty);
        let is_peg = |cell: &str| grid.reader.pegs.in_cell(cell).is_some();
        !is_unused && (!grid.rules.has_pegs || self.is_mostly(column, &is_peg))
    }

    /// The columns of pegs whose headings mean nothing else.
    pub fn likely(&self) -> Vec<usize> {
        let is_likely = |&at: &usize| self.grid.meaning(at).is_none() && self.may_answer(at);
        self.open.iter().copied().filter(is_likely).collect()
    }

    /// Asks which columns are the answers, and offers the likely ones.
    pub fn ask(&self, cause: &str) -> ReadError {
        let (grid, likely, open) = (self.grid, self.likely(), self.open.iter().copied());
        let with_pegs = open.clone().filter(|&at| grid.rules.has_pegs && self.may_answer(at));
        let wholes = open.filter(|&at| self.holds_guesses(at)).map(|column| vec![column]);
        let mut readings = Vec::new();
        // A form's total suggests how many questions it has; its other fields come first or last.
        if let Some((columns, total)) = self.forms()
            && let Ok(count) = usize::try_from(total / POINT)
            && let Some(spare) = columns.len().checked_sub(count).filter(|_| count != likely.len())
        {
            readings.extend([columns[spare..].to_vec(), columns[..count].to_vec()]);
        }
        readings.push(likely.clone());
        let from = |first: usize| likely[likely.partition_point(|&at| at < first)..].to_vec();
        readings.extend(self.series().map(|series| from(series[0])));
        readings.extend(likely.get(1..).filter(|rest| rest.len() > 1).map(<[_]>::to_vec));
        readings.extend(self.all_series().into_iter().take(2));
        readings.extend(wholes.take(2).chain([with_pegs.collect()]));
        let mut choices: Vec<Choice> = Vec::new();
        for choice in readings.iter().filter(|all| !all.is_empty()).map(|all| self.choice(all)) {
            if !choices.contains(&choice) {
                choices.push(choice);
            }
        }
        if choices.is_empty() && grid.rules.has_pegs {
            let pegs = listed(grid.reader.pegs.names.all().iter().copied());
            let help = format!(
                "the pegs are {pegs}; declare them as the cells have them, or name the columns with `answers:`"
            );
            return grid.ask("no column of this table holds pegs", &help, &[]);
        }
        grid.ask(cause, "or name other columns with `answers:`", &choices)
    }

    fn choice(&self, columns: &[usize]) -> Choice {
        let ranges = |name: &dyn Fn(usize) -> String, to: &str| -> Vec<String> {
            let range = |run: &[usize]| match *run {
                [first, .., last] => format!("{}{to}{}", name(first), name(last)),
                _ => name(run[0]),
            };
            columns.chunk_by(|one, next| one + 1 == *next).map(range).collect()
        };
        let value = ranges(&|column| self.grid.named.reference(column), "..").join(", ");
        let shown = ranges(&|column| self.grid.cite(column), " to ");
        let more = if shown.len() > 3 { " and so on" } else { "" };
        let (shown, all) =
            (shown[..shown.len().min(3)].join(", "), counted(columns.len(), "column"));
        Choice::new(format!("the answers are in {shown}{more} ({all})"), Setting::Answers, value)
    }
}
