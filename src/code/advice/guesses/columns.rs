//! Scoring one guess against many codes at once or, since replies are mutual, one code against
//! many guesses.
//!
//! A reply is a [`Key`]: `right * stride + common`, where `common` is blacks and whites together,
//! or 0 in a game without whites. Both terms are sums over the pegs of the guess, so laying down
//! or taking back one peg is one pass over two columns, which the compiler vectorises.
//! Where only the pegs in common are told, several keys are one [`reply`](Columns::reply).

use super::{Rows, legal};
use crate::code::{Game, Peg, Scoring};

/// A reply. Past 255 places with whites keys wrap, and replies that lie far apart may share one.
pub(crate) type Key = u16;

/// Whether a reply depends on the pegs that a code holds in other places.
pub(crate) fn has_whites(game: &Game) -> bool {
    matches!(game.scoring(), Scoring::BlackWhite | Scoring::Common)
}

/// Codes, stored by place.
pub(crate) struct Columns {
    /// The number of codes.
    pub codes: usize,
    /// The key of the winning reply. No key is higher unless they wrap.
    pub win: Key,
    /// One more than the highest key.
    pub keys: usize,
    pub has_whites: bool,
    pub hides_right: bool,
    stride: Key,
    /// `[place][code]`: the peg there.
    pegs: Vec<Peg>,
    /// `[peg][code]`: how often the code holds the peg. Empty in a game without whites.
    copies: Vec<i16>,
}

impl Columns {
    pub fn new(game: &Game, codes: &Rows) -> Self {
        let has_whites = has_whites(game);
        let (count, length) = (codes.len(), codes.length);
        let mut pegs = vec![0; length * count];
        let mut copies = vec![0; if has_whites { legal::supply(game).len() * count } else { 0 }];
        for (index, code) in codes.iter().enumerate() {
            for (place, &peg) in code.iter().enumerate() {
                pegs[place * count + index] = peg;
                if has_whites {
                    copies[usize::from(peg) * count + index] += 1;
                }
            }
        }
        let stride = if has_whites { (length + 1).min(256) as Key } else { 1 };
        let win = game.seats() * (usize::from(stride) + usize::from(has_whites));
        let (win, keys) = (win as Key, win.min(Key::MAX.into()) + 1);
        let hides_right = game.scoring() == Scoring::Common;
        Self { codes: count, win, keys, has_whites, hides_right, stride, pegs, copies }
    }

    /// The key that stands for all that a player cannot tell from `key`. A win is always told.
    pub fn reply(&self, key: Key) -> Key {
        if self.hides_right && key != self.win { key % self.stride } else { key }
    }

    /// Each code's peg at `place`.
    pub fn at(&self, place: usize) -> &[Peg] {
        &self.pegs[place * self.codes..][..self.codes]
    }

    /// Writes the keys after `peg` is laid on the empty `place`, the guess having `others` of it.
    pub fn lay(&self, before: &[Key], place: usize, peg: Peg, others: usize, after: &mut [Key]) {
        self.shift(before, place, peg, others, after, Key::wrapping_add);
    }

    /// Undoes [`lay`](Self::lay).
    pub fn lift(&self, before: &[Key], place: usize, peg: Peg, others: usize, after: &mut [Key]) {
        self.shift(before, place, peg, others, after, Key::wrapping_sub);
    }

    fn shift(
        &self,
        before: &[Key],
        place: usize,
        peg: Peg,
        others: usize,
        after: &mut [Key],
        apply: impl Fn(Key, Key) -> Key,
    ) {
        let rows = after.iter_mut().zip(before).zip(self.at(place));
        if self.has_whites {
            let copies = &self.copies[usize::from(peg) * self.codes..][..self.codes];
            for (((after, &before), &held), &copies) in rows.zip(copies) {
                let gain = Key::from(held == peg) * self.stride + Key::from(copies > others as i16);
                *after = apply(before, gain);
            }
        } else {
            for ((after, &before), &held) in rows {
                *after = apply(before, Key::from(held == peg));
            }
        }
    }

    /// Writes the keys after the pegs at two places of `guess` are exchanged.
    pub fn exchange(&self, before: &[Key], guess: &[Peg], places: [usize; 2], after: &mut [Key]) {
        let [first, second] = places.map(|place| guess[place]);
        let held = self.at(places[0]).iter().zip(self.at(places[1]));
        for ((after, &before), (&here, &there)) in after.iter_mut().zip(before).zip(held) {
            let gained = Key::from(here == second) + Key::from(there == first);
            let lost = Key::from(here == first) + Key::from(there == second);
            *after = before.wrapping_add(gained.wrapping_sub(lost).wrapping_mul(self.stride));
        }
    }

    /// Each code's right places against `row`, and its pegs in common if the game tells them.
    pub fn compare(&self, row: &[Peg]) -> [Vec<u16>; 2] {
        let (mut right, mut common) = (vec![0; self.codes], vec![0; self.codes]);
        let mut laid = [0; crate::code::limits::KINDS];
        for (place, &peg) in row.iter().enumerate() {
            let held = right.iter_mut().zip(self.at(place));
            held.for_each(|(right, &held)| *right += u16::from(held == peg));
            let others = laid[usize::from(peg)];
            let copies = self.copies.get(usize::from(peg) * self.codes..).unwrap_or_default();
            common.iter_mut().zip(copies).for_each(|(sum, &held)| *sum += u16::from(held > others));
            laid[usize::from(peg)] += 1;
        }
        [right, common]
    }

    /// The keys of a whole guess.
    pub fn score(&self, guess: &[Peg]) -> Vec<Key> {
        let [right, common] = self.compare(guess);
        let key =
            |(right, common): (Key, Key)| right.wrapping_mul(self.stride).wrapping_add(common);
        right.into_iter().zip(common).map(key).collect()
    }
}
