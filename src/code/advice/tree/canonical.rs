//! One fingerprint for sets that differ only in the order of the places and the names of the pegs.
//!
//! Such sets cost the same, and the search meets many: after the same guesses in another order,
//! for a start. Places and pegs are sorted by signatures that no renaming changes, and the set is
//! fingerprinted as it looks after that. Signatures only choose the renaming. So a tie may give two
//! alike sets different fingerprints, which costs time, but never the reverse.

use super::table::Code;
use super::transpositions::{Fingerprint, mix};
use crate::code::Game;
use crate::code::advice::guesses::{Rows, legal};

/// The longest code, and the most kinds of peg, that have a canonical form.
const PLACES: usize = 8;
const KINDS: usize = 16;
/// The work for each cell of the board, and for each peg of each code.
const WORK_PER_CELL: f64 = 3.0;

pub(super) struct Canonical {
    /// Only pegs of which a guess may hold equally many can trade names.
    supply: Vec<usize>,
}

impl Canonical {
    /// `None` if a renaming could turn a legal guess into one that is not, or the board is too large.
    pub fn of(game: &Game) -> Option<Self> {
        let (length, kinds) = (game.length(), game.bag().kinds());
        let supply = legal::supply(game)[..kinds].to_vec();
        (legal::is_symmetric(game) && length <= PLACES && kinds <= KINDS).then_some(Self { supply })
    }

    pub fn work(&self, codes: &Rows, set: &[Code]) -> f64 {
        WORK_PER_CELL * (codes.length * (self.supply.len() + set.len())) as f64
    }

    pub fn fingerprint(&self, codes: &Rows, set: &[Code]) -> Fingerprint {
        let (length, kinds) = (codes.length, self.supply.len());
        let cells = |code: Code| {
            let pegs = codes.row(code.into()).iter().zip(0..PLACES);
            pegs.map(|(&peg, place)| (usize::from(peg) % KINDS, place))
        };
        // A cell's signature starts as the number of its codes, and then takes in their other cells.
        let mut ways = [[0u32; PLACES]; KINDS];
        set.iter().for_each(|&code| cells(code).for_each(|(peg, place)| ways[peg][place] += 1));
        let scramble = |value: u32| {
            (value ^ value >> 15 ^ 0x5bd1_e995).wrapping_mul(value << 1 | 1).rotate_left(13)
        };
        for ways in &mut ways[..kinds] {
            let total = ways.iter().fold(0u32, |sum, &ways| sum.wrapping_add(scramble(ways)));
            ways.iter_mut().for_each(|ways| *ways = scramble(ways.wrapping_add(total)));
        }
        let (mut signatures, mut of_places) = ([[0u32; PLACES]; KINDS], [0u32; PLACES]);
        for &code in set {
            let sum =
                cells(code).fold(0u32, |sum, (peg, place)| sum.wrapping_add(ways[peg][place]));
            let own = scramble(sum);
            for (peg, place) in cells(code) {
                signatures[peg][place] = signatures[peg][place].wrapping_add(own);
                of_places[place] =
                    of_places[place].wrapping_add(own.wrapping_mul(ways[peg][place]));
            }
        }

        let place_ranks = ranks::<PLACES>(length, |place| of_places[place].into());
        let peg_ranks = ranks::<KINDS>(kinds, |peg| {
            let placed = signatures[peg].iter().zip(place_ranks);
            let sum =
                placed.fold(0u32, |sum, (it, rank)| sum.wrapping_add(it.rotate_left(3 * rank)));
            (self.supply[peg] as u64) << 32 | u64::from(sum)
        });
        let images = set.iter().map(|&code| {
            cells(code)
                .fold(0, |row, (peg, place)| row | peg_ranks[peg] << (4 * place_ranks[place]))
        });
        images.fold(0, |all, image| all ^ mix(image.into()))
    }
}

/// Where each of `0..items` stands when they are sorted by keys of at most 56 bits.
fn ranks<const MOST: usize>(items: usize, key: impl Fn(usize) -> u64) -> [u32; MOST] {
    let (mut keys, mut ranks) = ([0; MOST], [0; MOST]);
    (0..items).for_each(|item| keys[item] = key(item) << 8 | item as u64);
    for (rank, key) in ranks.iter_mut().zip(&keys[..items]) {
        *rank = keys[..items].iter().map(|other| u32::from(other < key)).sum();
    }
    ranks
}
