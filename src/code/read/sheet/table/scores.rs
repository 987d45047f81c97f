//! Which columns hold the score.
//!
//! It takes two steps. The settings and the headings show which columns may score, so that those are
//! no answers. Once the answers have given the length, one of them is chosen.

use super::grid::Grid;
use super::header::{Kind, are_marks};
use super::heading::Heading;
use super::heading::Meaning::{self, Count, Grade, Maximum, Percent, Points};
use super::mark::Mark;
use crate::code::Scoring;
use crate::code::read::sheet::pegs::is_blank;
use crate::code::read::sheet::score::{Score, Unit};
use crate::code::read::sheet::token::is_in;
use crate::code::read::{Choice, ReadError, Setting};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scores {
    /// One column, whose numbers count this, or else what `score:` says.
    One(usize, Option<Unit>),
    Pair {
        right: usize,
        misplaced: usize,
    },
}

impl Scores {
    pub fn columns(self) -> Vec<usize> {
        match self {
            Self::One(column, _) => vec![column],
            Self::Pair { right, misplaced } => vec![right, misplaced],
        }
    }
}

impl Grid<'_> {
    /// Whether at least half of a column's cells are scores. An empty one may be, if it has no rows.
    fn has_scores(&self, column: usize) -> bool {
        let cells = self.cells(column).filter(|cell| !is_blank(cell));
        let is_score = |cell: &&str| Mark::of(cell).is_some() || Score::of_text(cell).is_some();
        let scores = cells.clone().filter(is_score).count();
        self.rows.is_empty() || scores > 0 && 2 * scores >= cells.count()
    }

    /// Whether a column holds scores, and no setting has given it a role.
    fn may_score(&self, column: usize) -> bool {
        !self.named.has(column) && self.has_scores(column)
    }

    /// The columns of scores whose headings have one of these meanings.
    fn headed(&self, meanings: &[Meaning]) -> Vec<usize> {
        let has_meaning = |column: usize| match self.meaning(column) {
            Some(Grade) if self.total(column).is_some() => meanings.contains(&Points),
            meaning => meaning.is_some_and(|meaning| meanings.contains(&meaning)),
        };
        self.columns().filter(|&column| has_meaning(column) && self.may_score(column)).collect()
    }

    fn rights(&self) -> Vec<usize> {
        self.headed(&[Count(Unit::Right), Count(Unit::Black)])
    }

    /// The columns of numbers that nothing explains, which are no part of a series.
    fn unexplained(&self, answers: &[usize]) -> Vec<usize> {
        let is_unexplained = |&column: &usize| {
            let (heading, is_last) = (&self.headings[column], column + 1 == self.headings.len());
            matches!(heading.meaning, None | Some(Grade | Count(Unit::Wrong)))
                && !heading.is_companion()
                && heading.numbered().is_none_or(|(_, _, rest)| !rest.is_empty() && is_last)
                && !answers.contains(&column)
                && self.may_score(column)
        };
        self.columns().filter(is_unexplained).collect()
    }

    /// The whole number in each cell of a column, or the one before its total.
    pub fn values(&self, column: usize) -> impl Iterator<Item = Option<usize>> {
        self.cells(column).map(|cell| Mark::of(cell)?.whole())
    }

    fn choice(&self, column: usize, setting: Setting) -> Choice {
        let counts = if setting == Setting::Right { "right" } else { "wrong" };
        let meaning = format!("{} counts {counts} answers", self.cite(column));
        Choice::new(meaning, setting, self.named.reference(column))
    }

    fn pair_choice(&self, right: usize, misplaced: usize) -> Choice {
        let [one, two] = [right, misplaced].map(|column| self.cite(column));
        let meaning = format!("{one} counts right places and {two} misplaced pegs");
        Choice::new(meaning, Setting::Right, self.named.reference(right))
            .and(Setting::Misplaced, self.named.reference(misplaced))
    }

    /// The score, if it can be told without the answers. `None` leaves it to
    /// [`chosen_scores`](Self::chosen_scores).
    pub fn settled_scores(&self) -> Result<Option<Scores>, ReadError> {
        let one = |column, unit| Ok(Some(Scores::One(column, unit)));
        let pair = |right, misplaced| Ok(Some(Scores::Pair { right, misplaced }));
        let (rights, mut whites) = (self.rights(), self.headed(&[Count(Unit::White)]));
        match (self.named.right, self.named.wrong, self.named.misplaced, &rights[..]) {
            (Some(right), _, Some(misplaced), _) | (None, None, Some(misplaced), &[right]) => {
                return pair(right, misplaced);
            }
            (.., Some(misplaced), _) => return Err(self.lacks_blacks(misplaced)),
            (Some(right), ..) if whites.len() == 1 => return pair(right, whites[0]),
            (Some(right), ..) => return one(right, Some(Unit::Right)),
            (_, Some(wrong), ..) => return one(wrong, Some(Unit::Wrong)),
            _ => {}
        }
        // An empty column of whites may mean none in every row, so it cannot just be left out.
        if whites.is_empty() && !rights.is_empty() {
            whites.extend(self.columns().filter(|&column| {
                self.meaning(column) == Some(Count(Unit::White)) && self.cells(column).all(is_blank)
            }));
        }
        let end = self.headings.len() - 1;
        if end > 0 && rights.is_empty() && self.may_score(end - 1) && self.may_score(end) {
            let [before, last] = [end - 1, end].map(|column| &*self.headings[column].text);
            // `C,B` may be cows and bulls, or correct pegs and those that belong elsewhere.
            let is_doubtful = before.eq_ignore_ascii_case("c") && last.eq_ignore_ascii_case("b");
            if are_marks(before, last) {
                return pair(end - 1, end);
            } else if are_marks(last, before) && !is_doubtful {
                return pair(end, end - 1);
            }
        }
        let others = self.headed(&[Points, Percent, Count(Unit::Common)]);
        match (&rights[..], &whites[..], &self.headed(&[Count(Unit::Wrong)])[..]) {
            (&[right], &[white], _) => pair(right, white),
            (_, &[white, ..], _) => Err(self.lacks_blacks(white)),
            (.., &[wrong]) if self.rules.scoring == Some(Scoring::Wrong) => one(wrong, None),
            _ if !rights.is_empty() || !others.is_empty() || self.rows.is_empty() => Ok(None),
            _ => self.unheaded_scores().map(Some),
        }
    }

    /// The score where no heading is known. The cells may say what they count, or `score:` may.
    fn unheaded_scores(&self) -> Result<Scores, ReadError> {
        let is_worded = |cell: &str| {
            is_blank(cell) || Mark::of(cell).is_none() && Score::of_text(cell).is_some()
        };
        let is_like_pegs = |cell: &str| {
            self.reader.pegs.in_cell(cell).is_some()
                || self.reader.pegs_in(cell).is_some_and(|pegs| pegs.len() > 1)
        };
        let are_like_pegs = |&column: &usize| self.cells(column).all(is_like_pegs);
        let (numbers, end) = (self.unexplained(&[]), self.headings.len() - 1);
        let worded: Vec<_> = numbers.iter().filter(|&&at| self.cells(at).all(is_worded)).collect();
        let points = self.columns().rfind(|&column| self.meaning(column) == Some(Points));
        match (&worded[..], &numbers[..], self.rules.scoring) {
            // The rows will say what is wrong with their scores.
            (_, [], _) if let Some(column) = points => Ok(Scores::One(column, None)),
            _ if self.kind == Kind::Doubtful => Err(self.unknown(&numbers)),
            (&[&column], ..) => Ok(Scores::One(column, None)),
            ([], &[.., right, misplaced], Some(Scoring::BlackWhite)) if right + 1 == end => {
                Ok(Scores::Pair { right, misplaced })
            }
            ([], [rest @ .., last], Some(_)) if *last == end && rest.iter().all(are_like_pegs) => {
                Ok(Scores::One(end, None))
            }
            _ => Err(self.unknown(&numbers)),
        }
    }

    fn lacks_blacks(&self, white: usize) -> ReadError {
        let cause = format!(
            "{} counts misplaced pegs: which column counts right places?",
            self.cite(white)
        );
        let others = [self.rights(), self.unexplained(&[])].concat();
        let nearest = others.into_iter().filter(|other| other.abs_diff(white) == 1);
        let mut choices: Vec<_> = nearest.map(|right| self.pair_choice(right, white)).collect();
        choices.push(self.choice(white, Setting::Right));
        self.ask_about(white, &cause, "or name the two with `right:` and `misplaced:`", &choices)
    }

    /// The question about a table in which no heading is known to be a score's.
    fn unknown(&self, numbers: &[usize]) -> ReadError {
        let is_score = |label| Heading::new(label).is_one_of("score, total, correct, points");
        if self.cells(0).any(is_score) {
            let help = "transpose it, so that each guess is a row; if it is one already, name the score's column with `right:`";
            return self.ask("this table seems to have a column for each guess", help, &[]);
        }
        let Some(&last) = numbers.last() else {
            let help = "add a column headed `Score`";
            return self.ask("no column of this table is the score", help, &[]);
        };
        let mut choices =
            vec![self.choice(last, Setting::Right), self.choice(last, Setting::Wrong)];
        if let [.., before, _] = *numbers {
            if before + 1 == last {
                choices.extend([self.pair_choice(before, last), self.pair_choice(last, before)]);
            }
            choices.push(self.choice(numbers[0], Setting::Right));
        }
        if self.kind == Kind::Doubtful {
            let cause = "is this a header, or a guess whose score is spoilt?";
            return self.ask_about(last, cause, "if it is a guess, mend its score", &choices);
        }
        let cause = format!("what does {} count?", self.cite(last));
        self.ask_about(last, &cause, "or name another column with `right:` or `wrong:`", &choices)
    }

    /// The column that says how many points could have been earned.
    pub fn maximum(&self, answers: &[usize], length: usize) -> Option<usize> {
        // `Total` is that only if it is the same in every row, and leaves a column to be the score.
        let points = self.headed(&[Points]);
        let is_total = |&&column: &&usize| {
            let first = self.values(column).flatten().next();
            self.headings[column].is_one_of("total, total points, total marks")
                && first >= Some(length)
                && self.values(column).flatten().all(|value| Some(value) == first)
                && (points.len() > 1
                    || self.rows.len() > 1 && !self.unexplained(answers).is_empty())
        };
        self.headed(&[Maximum]).first().or_else(|| points.iter().find(is_total)).copied()
    }

    /// The one of the headed columns that scores. Points give way to a count.
    pub fn chosen_scores(
        &self,
        answers: &[usize],
        length: usize,
    ) -> Result<Option<Scores>, ReadError> {
        let (scoring, maximum) = (self.rules.scoring, self.maximum(answers, length));
        let counts = [self.rights(), self.headed(&[Count(Unit::Common)])].concat();
        let mut kinds = [counts, self.headed(&[Points]), self.headed(&[Percent])];
        for kind in &mut kinds {
            kind.retain(|column| !answers.contains(column) && Some(*column) != maximum);
        }
        let (best, rivals) = match kinds.iter().find_map(|kind| kind.split_first()) {
            Some((&best, rivals)) => (best, rivals),
            None if self.rows.is_empty() => return Ok(None),
            None => return Err(self.unknown(&self.unexplained(answers))),
        };
        if let Some(&rival) = rivals.iter().find(|&&at| !self.values(best).eq(self.values(at))) {
            let [one, other] = [best, rival].map(|column| self.cite(column));
            let cause = format!("does {one} count the right places, or {other}?");
            let help = "if one counts misplaced pegs, name it with `misplaced:`";
            let choices = [best, rival].map(|column| self.choice(column, Setting::Right));
            return Err(self.ask_about(best, &cause, help, &choices));
        }
        let ask_whites = |other: usize, help: &str| {
            let cause = format!("does {} count misplaced pegs?", self.cite(other));
            let choices = [self.pair_choice(best, other), self.choice(best, Setting::Right)];
            Err(self.ask_about(other, &cause, help, &choices))
        };
        let meaning = self.meaning(best);
        let stem = answers.first().and_then(|&first| self.headings[first].numbered());
        let is_mastermind = answers.len() < length
            || stem.is_some_and(|(stem, ..)| is_in("p peg pos position slot digit", &stem));
        if (is_mastermind || matches!(meaning, Some(Count(_))))
            && self.may_be_whites(best, answers, length)
        {
            return match scoring {
                Some(_) => Ok(Some(Scores::Pair { right: best, misplaced: best + 1 })),
                None => ask_whites(best + 1, ""),
            };
        }
        // Small numbers beside a guess's score may be its misplaced pegs, or those in common.
        let is_small = |&column: &usize| {
            column.abs_diff(best) == 1
                && self.meaning(column).is_none()
                && self.values(column).all(|value| value.is_some_and(|value| value <= length))
        };
        if (is_mastermind || meaning == Some(Count(Unit::Black)))
            && scoring.is_none()
            && !self.rows.is_empty()
            && let Some(other) = self.unexplained(answers).into_iter().find(is_small)
        {
            let help = "if it counts pegs in common, subtract the right places from it";
            return ask_whites(other, help);
        }
        let unit = match (meaning, scoring) {
            (Some(Count(Unit::Common)), _) => Some(Unit::Common),
            (Some(Count(_)), None | Some(Scoring::Wrong)) => Some(Unit::Right),
            _ => None,
        };
        Ok(Some(Scores::One(best, unit)))
    }

    /// Whether the column after the score could be its misplaced pegs. Wrong answers that make up
    /// the length, but for empty cells, are just wrong answers.
    fn may_be_whites(&self, right: usize, answers: &[usize], length: usize) -> bool {
        let next = right + 1;
        if !matches!(self.rules.scoring, None | Some(Scoring::BlackWhite))
            || !self.unexplained(answers).contains(&next)
            || self.rows.is_empty()
        {
            return false;
        }
        let sum = |(one, two): (Option<usize>, Option<usize>)| Some(one?.saturating_add(two?));
        let sums = || self.values(right).zip(self.values(next)).map(sum);
        let adds_up = self.rows.iter().zip(sums()).all(|(row, sum)| {
            let is_empty = |&&at: &&usize| self.reader.pegs.is_empty_place(row.cells.get(at));
            let empty = answers.iter().filter(is_empty).count();
            sum.is_none_or(|sum| sum.saturating_add(empty) >= length)
        });
        let heading = &self.headings[next];
        let is_wrong = heading.meaning == Some(Count(Unit::Wrong))
            && (adds_up || heading.is_one_of("n incorrect"));
        self.rules.has_pegs && sums().flatten().all(|sum| sum <= length) && !is_wrong
    }
}
