//! Weighing every move of a table against one set of codes, by the size of each part that it leaves.

use super::bounds::LowerBounds;
use super::goal::{Cost, FAILURE, Tries};
use super::table::{Code, LANES, Table};

/// Comparing a row with each mark in turn beats a tally only where the compiler uses vectors,
/// and up to so many marks.
const MOST_COMPARED_MARKS: usize = 32;
const HAS_VECTORS: bool = !cfg!(any(target_arch = "wasm32", debug_assertions));

/// The work of a cell for each mark, and of pricing one part.
const WORK_PER_COMPARISON: f64 = 0.006;
const WORK_PER_PART: f64 = 0.4;

/// A move, and what the sizes of its parts say of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Candidate {
    /// Lower is more promising.
    pub rating: u64,
    pub play: usize,
    /// No strategy that starts with the move costs less.
    pub bound: Cost,
}

/// What a part of each size adds to the bound and to the rating of a move.
pub(super) struct Weights {
    move_cost: Cost,
    by_size: Vec<[u64; 2]>,
}

impl Weights {
    /// The weights for the next move on a set of `size` codes.
    pub fn new(bounds: &LowerBounds, size: usize, tries: Tries) -> Self {
        let left = tries.next();
        let by_size = (0..size).map(|size| [bounds.by_size(size, left), bounds.rating(size, left)]);
        // A move that leaves the set whole is never needed, and the search must not circle on it.
        let by_size = by_size.chain([[FAILURE, u64::MAX / 2]]).collect();
        Self { move_cost: bounds.move_cost(size, tries), by_size }
    }

    /// Weighs one move.
    pub fn one(&self, table: &Table, set: &[Code], play: usize) -> Candidate {
        let mut sizes = [0u32; 1 << u8::BITS];
        set.iter().for_each(|&code| sizes[table.mark(code, play)] += 1);
        self.sum(play, sizes[1..table.marks].iter().copied())
    }

    /// Weighs every move, in order, and returns the work that it took.
    pub fn all(&self, table: &Table, set: &[Code], mut visit: impl FnMut(Candidate)) -> f64 {
        let mut sizes = vec![[0; LANES]; table.marks];
        for start in (0..table.stride).step_by(LANES) {
            sizes.fill([0; LANES]);
            if HAS_VECTORS && table.marks <= MOST_COMPARED_MARKS {
                count_by_comparing(table, set, start, &mut sizes);
            } else {
                count_by_tally(table, set, start, &mut sizes);
            }
            for (lane, play) in (start..table.moves).take(LANES).enumerate() {
                visit(self.sum(play, sizes[1..].iter().map(|sizes| sizes[lane])));
            }
        }
        (table.stride * table.marks) as f64
            * (WORK_PER_PART + WORK_PER_COMPARISON * set.len() as f64)
    }

    fn sum(&self, play: usize, sizes: impl Iterator<Item = u32>) -> Candidate {
        let weights = sizes.map(|size| self.by_size[size as usize]);
        let [bound, rating] = weights.fold([self.move_cost, 0], |[a, b], [c, d]| [a + c, b + d]);
        Candidate { rating, play, bound }
    }
}

/// The marks that `code` gives to the moves from `start` on.
#[inline(always)]
fn lanes(table: &Table, code: Code, start: usize) -> &[u8; LANES] {
    let cells = &table.cells[usize::from(code) * table.stride + start..];
    cells.first_chunk().expect("rows are padded to whole lanes")
}

/// Adds to `sizes[mark][lane]` the codes of `set` that give that mark to the move `start + lane`.
fn count_by_tally(table: &Table, set: &[Code], start: usize, sizes: &mut [[u32; LANES]]) {
    for &code in set {
        for (lane, &mark) in lanes(table, code, start).iter().enumerate() {
            sizes[usize::from(mark)][lane] += 1;
        }
    }
}

simd! {
    /// The same for every mark but that of a hit, in counters of one byte.
    fn count_by_comparing(table: &Table, set: &[Code], start: usize, sizes: &mut [[u32; LANES]]) {
        const AT_ONCE: usize = 7;
        for codes in set.chunks(u8::MAX.into()) {
            for (sizes, first) in sizes[1..].chunks_mut(AT_ONCE).zip((1u8..).step_by(AT_ONCE)) {
                let mut counts = [[0u8; LANES]; AT_ONCE];
                for &code in codes {
                    let marks = lanes(table, code, start);
                    for (offset, counts) in counts.iter_mut().enumerate() {
                        for lane in 0..LANES {
                            let is_equal = marks[lane] == first + offset as u8;
                            counts[lane] = counts[lane].wrapping_add(is_equal.into());
                        }
                    }
                }
                for (sizes, counts) in sizes.iter_mut().zip(&counts) {
                    for lane in 0..LANES {
                        sizes[lane] += u32::from(counts[lane]);
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn comparing_agrees_with_a_tally() {
        let mut random = Random::new(1);
        for (marks, codes) in [(2, 1), (14, 9), (16, 600), (17, 20), (32, 40)] {
            let cells = (0..codes * LANES).map(|_| random.below(marks) as u8).collect();
            let table = Table { moves: LANES, marks, stride: LANES, cells, planes: None };
            let set: Vec<Code> = (0..codes as Code).filter(|code| code % 5 != 1).collect();
            let [mut tallied, mut compared] = [(); 2].map(|()| vec![[0; LANES]; marks]);
            count_by_tally(&table, &set, 0, &mut tallied);
            count_by_comparing(&table, &set, 0, &mut compared);
            assert_eq!(tallied[1..], compared[1..]);
        }
    }
}
