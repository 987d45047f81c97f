//! Sets of a board's codes, and the parts into which a move splits them.

use super::goal::Tries;
use super::table::Code;
use super::transpositions::Fingerprint;
use crate::code::Peg;

/// A position in the search: some codes of a board, in order, and what binds the moves on them.
#[derive(Clone, Copy)]
pub(super) struct Set<'a> {
    pub codes: &'a [Code],
    pub fingerprint: Fingerprint,
    pub tries: Tries,
    /// The places and pegs that questions on the way have confirmed, if guesses must keep them.
    pub confirmed: &'a [(usize, Peg)],
}

/// A set, sorted by the response to a move.
pub(super) struct Split<'a> {
    pub codes: Vec<Code>,
    /// The tries, and what is confirmed, before the move.
    pub tries: Tries,
    confirmed: &'a [(usize, Peg)],
    /// By mark: where its codes end, and their fingerprint. Those that are hit come first.
    parts: Vec<(usize, Fingerprint)>,
    /// What is confirmed in the part with mark 1, if that is more. It is the yes to a question.
    by_yes: Option<Vec<(usize, Peg)>>,
}

impl<'a> Split<'a> {
    /// Splits `set` by a `mark` below `marks`. Mark 1 `confirms` a place and a peg, if there is one.
    pub fn new(
        set: Set<'a>,
        fingerprints: &[Fingerprint],
        (marks, mark): (usize, impl Fn(Code) -> usize),
        confirms: Option<(usize, Peg)>,
    ) -> Self {
        let mut parts = vec![(0, 0); marks];
        set.codes.iter().for_each(|&code| parts[mark(code)].0 += 1);
        let mut start = 0;
        for (end, _) in &mut parts {
            start += std::mem::replace(end, start);
        }
        let mut codes = vec![0; set.codes.len()];
        for &code in set.codes {
            let (end, fingerprint) = &mut parts[mark(code)];
            codes[*end] = code;
            *end += 1;
            *fingerprint ^= fingerprints[usize::from(code)];
        }
        let by_yes = confirms.map(|cell| [set.confirmed, &[cell]].concat());
        Self { codes, tries: set.tries, confirmed: set.confirmed, parts, by_yes }
    }

    /// The number of codes that the move hits.
    pub fn hits(&self) -> usize {
        self.parts[0].0
    }

    /// The sets that the move can leave, in the order of their marks.
    pub fn parts(&self) -> impl Iterator<Item = Set<'_>> {
        let parts = self.parts.array_windows().zip(1..).filter(|([a, b], _)| a.0 < b.0);
        let tries = self.tries.next();
        parts.map(move |(&[(start, _), (end, fingerprint)], mark)| {
            let confirmed = self.by_yes.as_deref().filter(|_| mark == 1).unwrap_or(self.confirmed);
            Set { codes: &self.codes[start..end], fingerprint, tries, confirmed }
        })
    }

    /// The same for all moves that leave the same sets and confirm the same, whatever the responses.
    pub fn fingerprint(&self) -> Fingerprint {
        // Without the product, parts would cancel into the fingerprint of their union.
        let scrambled = |print: Fingerprint| print.wrapping_mul(print.rotate_left(61));
        let cell = |&(place, peg): &(usize, Peg)| (place as u128 + 1) << 8 | u128::from(peg);
        let confirms = self.by_yes.iter().flatten().last().map_or(0, cell);
        self.parts[1..].iter().fold(confirms, |all, part| all ^ scrambled(part.1))
    }
}
