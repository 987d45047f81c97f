//! Cuts a problem into smaller ones with disjoint codes, for want of memory or to make shards.

use super::simplify::simplify;
use crate::code::engine::model::problem::{Column, Problem, Span};
use crate::code::engine::support::cost::splitting::NEARLY_MET;

/// A way to cut a simplified problem: one piece for each…
#[derive(Clone, Copy)]
pub(crate) enum Split {
    /// …number of copies of the stock that is this tally.
    Copies(usize),
    /// …choice of this column.
    Choice(usize),
    /// …column that could be the first to add to this clue.
    FirstHit(usize),
    /// …amount that the first half of its columns could add to this tally. Needs no overlaps.
    FirstHalf(usize),
}

impl Split {
    /// The split that a search would make first.
    pub fn plain(problem: &Problem) -> Self {
        let reach = problem.reach();
        let spans = problem.narrowed_spans(&reach);
        // Overlaps go away only once the copies are known.
        let is_unsure = |&tally: &usize| !problem.overlaps.is_empty() && !spans[tally].is_exact();
        if let Some(tally) = (problem.clues..spans.len()).find(is_unsure) {
            return Self::Copies(tally);
        }
        let nearly_met = (0..problem.clues).filter(|&clue| spans[clue].most <= NEARLY_MET);
        let clue = nearly_met.min_by_key(|&clue| (spans[clue].most, reach[clue]));
        clue.map_or_else(|| Self::narrowest(problem), Self::FirstHit)
    }

    /// By the column with the fewest choices.
    pub fn narrowest(problem: &Problem) -> Self {
        let choices = |&column: &usize| problem.columns[column].choices.len();
        Self::Choice((0..problem.columns.len()).min_by_key(choices).unwrap_or(0))
    }

    /// The pieces, simplified and made one at a time. Those that plainly have no code are left out.
    pub fn pieces(self, problem: &Problem) -> impl Iterator<Item = Problem> {
        (0..self.len(problem)).filter_map(move |index| self.piece(problem, index))
    }

    /// The number of pieces, with those that have no code.
    pub fn len(self, problem: &Problem) -> usize {
        match self {
            Self::Copies(tally) => {
                (problem.spans[tally].most - problem.spans[tally].least) as usize + 1
            }
            Self::Choice(column) => problem.columns[column].choices.len(),
            Self::FirstHit(clue) => problem.reach()[clue] as usize,
            Self::FirstHalf(tally) => {
                (problem.reach()[tally] / 2).min(problem.spans[tally].most) as usize + 1
            }
        }
    }

    /// One piece, simplified, unless it plainly has no code.
    pub fn piece(self, problem: &Problem, index: usize) -> Option<Problem> {
        let mut piece = problem.clone();
        match self {
            Self::Copies(tally) => {
                piece.spans[tally] = Span::exactly(problem.spans[tally].least + index as u32)
            }
            Self::Choice(column) => {
                piece.columns[column].choices = vec![problem.columns[column].choices[index].clone()]
            }
            Self::FirstHit(clue) => {
                let can_add = |column: &&mut Column| column.tallies().any(|tally| tally == clue);
                let columns = piece.columns.iter_mut().filter(can_add);
                for (number, column) in columns.take(index + 1).enumerate() {
                    column.choices.retain(|choice| choice.adds_to(clue) == (number == index));
                }
            }
            Self::FirstHalf(tally) => {
                halve_tally(&mut piece, tally);
                piece.spans[tally] = Span::exactly(index as u32);
                piece.spans[tally + 1] = problem.spans[tally].after(index as u32)?;
            }
        }
        simplify(piece)
    }
}

/// Hands the second half of a tally's columns to a new tally, which follows it.
fn halve_tally(problem: &mut Problem, tally: usize) {
    let (first_half, mut passed) = (problem.reach()[tally] / 2, 0);
    problem.spans.insert(tally, problem.spans[tally]);
    problem.clues += usize::from(tally < problem.clues);
    let choices = problem.columns.iter_mut().flat_map(|column| &mut column.choices);
    for number in choices.flat_map(|choice| &mut choice.tallies) {
        let is_own = usize::from(*number) == tally;
        passed += u32::from(is_own);
        *number += u16::from(usize::from(*number) > tally || is_own && passed > first_half);
    }
}
