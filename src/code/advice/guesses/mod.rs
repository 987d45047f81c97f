//! What all advice needs to know about guesses. `tree` builds on it, and `suggest` on both.
//!
//! `legal` says what may be guessed. `enumerate` lists the guesses that `symmetry` leaves, and
//! `nearby` some good ones where those are too many. `columns` scores them against `rows`.

mod columns;
mod enumerate;
pub(super) mod legal;
mod nearby;
mod rows;
mod symmetry;

use std::ops::Sub;

pub(super) use self::columns::{Columns, Key, has_whites};
pub(super) use self::nearby::{swaps, with_nearby};
pub(super) use self::rows::Rows;
pub(super) use self::symmetry::Symmetries;
use crate::code::engine::Resources;
use crate::code::{Game, Peg, Scoring, Stopped};

/// What advice may hold whatever the limit is, as the planning of a count does.
const SMALL_BYTES: u64 = 1 << 20;

/// Refuses to hold so many bytes for one purpose, if they are over half of the memory.
///
/// Advice must not depend on the machine, so it does not turn to a lesser method instead.
pub(super) fn ensure_room(resources: &Resources, bytes: usize) -> Result<(), Stopped> {
    let room = SMALL_BYTES.max(resources.memory_limit() / 2);
    if bytes as u64 > room { Err(Stopped::OutOfMemory) } else { Ok(()) }
}

/// A fitted estimate of the mean number of guesses that finds one of so many codes.
///
/// No play beats `2 - 1 / codes`. Beyond the few codes that one guess can tell apart, each further
/// guess yields about the same number of bits.
pub(super) fn guesses_needed(codes: f64, scoring: Scoring) -> f64 {
    let (few, bits) = if scoring == Scoring::BlackWhite { (10.0, 3.0) } else { (6.0, 2.2) };
    2.0 - 1.0 / codes + libm::log2(1.0 + (codes - 2.0).max(0.0) / few) / bits
}

/// Each question "is this peg at this place?" whose answer is open, the nearest to even first.
///
/// Of `count` codes, `ways` gives those that say yes.
pub(super) fn open_questions<N: Ord + Clone + Sub<Output = N>>(
    game: &Game,
    count: N,
    ways: impl Fn(usize, Peg) -> N,
) -> Vec<(usize, Peg)> {
    // In a pairing, "is Ann with Bo?" and "is Bo with Ann?" are one question.
    let cells = game.cells().filter(|&(place, peg)| !game.is_pairing() || place < usize::from(peg));
    let likelier = |place, peg| (count.clone() - ways(place, peg)).max(ways(place, peg));
    let cells = cells.map(|(place, peg)| (likelier(place, peg), place, peg));
    let mut open: Vec<_> = cells.filter(|(likelier, ..)| *likelier < count).collect();
    open.sort_unstable();
    open.into_iter().map(|(_, place, peg)| (place, peg)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_symmetry_of_the_codes_counts_only_if_it_keeps_guesses_legal() {
        // Each is the other with both pairs of places exchanged.
        let codes = Rows::of(4, [[2, 3, 0, 1].as_slice(), &[3, 2, 1, 0]]);
        for sheet in ["bag: a-d\nlength: 4", "words: cdab dcba", "people: a b c d"] {
            let (game, is_free) = (sheet.parse().unwrap(), sheet.starts_with("bag"));
            let is_skipped = Symmetries::of(&game, &codes, true).lower(codes.row(1));
            assert_eq!([legal::is_symmetric(&game), is_skipped], [is_free; 2], "{sheet}");
        }
        let season = "bag: a-d\nlength: 4\nguesses: distinct\n1 is a".parse().unwrap();
        assert!(!legal::is_symmetric(&season));
    }

    #[test]
    fn a_word_that_the_bag_cannot_supply_is_no_guess() {
        assert!(legal::words(&"bag: a b*2\nwords: aab abb".parse().unwrap()).eq([[0, 1, 1]]));
    }
}
