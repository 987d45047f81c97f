//! The response of every code to every move, worked out once.

use super::bounds::Branching;
use super::planes::Planes;
use crate::code::advice::guesses::{Columns, Rows};
use crate::code::engine::Resources;
use crate::code::{Game, Peg, Scoring, Stopped};

/// A code, as its row in a table. A set of codes is a slice of these, in order.
pub(super) type Code = u16;

/// The set of all `codes`.
pub(super) fn whole(codes: &Rows) -> Vec<Code> {
    (0..codes.len()).map(|code| code as Code).collect()
}

/// The mark of a guess that wins. Other responses are numbered from 1 as they turn up.
pub(super) const HIT: u8 = 0;
/// The moves that are scanned at once.
pub(super) const LANES: usize = 64;

/// The work of filling a cell, and what each place adds to it.
const WORK_PER_CELL: f64 = 0.7;
const WORK_PER_PLACE: f64 = 0.1;

pub(super) struct Table {
    /// The number of moves. Rows are padded to whole [`LANES`] with copies of their first cell.
    pub moves: usize,
    /// One more than the highest mark.
    pub marks: usize,
    pub stride: usize,
    /// `[code][move]`: the mark of the response.
    pub cells: Vec<u8>,
    /// The same in bit planes, once they are [added](Self::with_planes).
    pub planes: Option<Planes>,
}

impl Table {
    /// The table of these guesses, unless they get more different replies than a byte can tell apart.
    pub fn of_guesses(
        resources: &Resources,
        game: &Game,
        codes: &Rows,
        guesses: &Rows,
    ) -> Result<Option<Self>, Stopped> {
        let (columns, length) = (Columns::new(game, guesses), game.length());
        // What a right place adds to the key of a reply. A peg in common adds one.
        let weight = match game.scoring() {
            Scoring::Right | Scoring::Wrong | Scoring::Couples => 1,
            Scoring::BlackWhite => length + 1,
            Scoring::Common => 0,
        };
        // By key: the mark of a reply, or `HIT` until it has turned up.
        let (mut marks, mut next_mark) = (vec![HIT; length * weight + length + 1], 1);
        let mut table = Self::empty(guesses.len(), codes.len());
        let work = guesses.len() as f64 * (WORK_PER_CELL + WORK_PER_PLACE * length as f64);
        for code in codes.iter() {
            resources.spend(work, None)?;
            let ([right, common], winning) = (columns.compare(code), game.right_to_hit(code));
            table.push_row(right.into_iter().zip(common).map(|(right, common)| {
                if usize::from(right) >= winning {
                    return HIT;
                }
                let mark = &mut marks[usize::from(right) * weight + usize::from(common)];
                if *mark == HIT {
                    (*mark, next_mark) = (next_mark.min(u8::MAX.into()) as u8, next_mark + 1);
                }
                *mark
            }));
        }
        table.marks = next_mark;
        Ok((table.marks <= 1 << u8::BITS).then_some(table))
    }

    /// The table of these questions, each a place and a peg. A yes has mark 1, and a no mark 2.
    pub fn of_questions(codes: &Rows, questions: &[(usize, Peg)]) -> Self {
        let mut table = Self { marks: 3, ..Self::empty(questions.len(), codes.len()) };
        for code in codes.iter().filter(|_| !questions.is_empty()) {
            table.push_row(questions.iter().map(|&(place, peg)| 1 + u8::from(code[place] != peg)));
        }
        table
    }

    fn empty(moves: usize, codes: usize) -> Self {
        // Rows that lie a power of two apart would compete for the same few lines of the cache.
        let stride = (moves.div_ceil(LANES) | 1) * LANES;
        Self { moves, marks: 1, stride, cells: Vec::with_capacity(stride * codes), planes: None }
    }

    fn push_row(&mut self, marks: impl Iterator<Item = u8>) {
        let start = self.cells.len();
        self.cells.extend(marks);
        self.cells.resize(start + self.stride, self.cells[start]);
    }

    pub fn with_planes(self) -> Self {
        Self { planes: Planes::of(&self), ..self }
    }

    /// Each code's marks, without padding.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.cells.chunks(self.stride).map(|row| &row[..self.moves])
    }

    pub fn mark(&self, code: Code, play: usize) -> usize {
        self.cells[usize::from(code) * self.stride + play].into()
    }

    /// The most that one of these guesses does, given a bound that holds for all guesses.
    pub fn branching(&self, bound: Branching) -> Branching {
        let mut hits = vec![0; self.moves];
        for row in self.rows().filter(|_| bound.hits > 1) {
            hits.iter_mut().zip(row).for_each(|(hits, &mark)| *hits += u32::from(mark == HIT));
        }
        let most_hits = hits.into_iter().fold(2, u32::max) as usize;
        Branching { hits: if bound.hits == 1 { 1 } else { most_hits }, replies: self.marks - 1 }
    }
}
