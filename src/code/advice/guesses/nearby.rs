//! Small changes to a row, and the guesses that they lead to.

use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};

use super::{Rows, legal};
use crate::code::{Game, Peg};

/// How many changed rows are looked at for each nearby guess that is wanted.
const PATIENCE: usize = 16;

/// The pairs of places whose pegs trade in an exchange between two places. They share no place.
///
/// In a pairing, the two people become a couple and their partners another. There is no pair if
/// nothing would change.
pub(crate) fn swaps(game: &Game, row: &[Peg], [a, b]: [usize; 2]) -> SmallVec<[[usize; 2]; 2]> {
    match game.is_pairing() {
        _ if row[a] == row[b] => smallvec![],
        false => smallvec![[a, b]],
        true if usize::from(row[a]) == b => smallvec![],
        true => smallvec![[a, row[b].into()], [b, row[a].into()]],
    }
}

/// Adds the legal guesses that are one change from these, then two, and so on up to `limit`.
pub(crate) fn with_nearby(game: &Game, mut guesses: Rows, limit: usize) -> Rows {
    let (supply, kept) = (legal::supply(game), legal::kept(game));
    let mut seen: FxHashSet<_> = guesses.iter().map(<[Peg]>::to_vec).collect();
    let (mut level, mut looks_left) = (0..guesses.len(), PATIENCE * limit);
    while !level.is_empty() {
        // Each change is made to every row before the next is tried, so no code is favoured.
        for change in changes(&supply, &kept) {
            for index in level.clone() {
                if guesses.len() >= limit || looks_left == 0 {
                    return guesses;
                }
                looks_left -= 1;
                let mut guess = guesses.row(index).to_vec();
                match change {
                    Change::Put(place, peg) => {
                        let laid = guess.iter().filter(|&&held| held == peg).count();
                        if laid < supply[usize::from(peg)] {
                            guess[place] = peg;
                        }
                    }
                    Change::Exchange(places) => {
                        swaps(game, &guess, places).into_iter().for_each(|[a, b]| guess.swap(a, b));
                    }
                }
                if !seen.contains(&guess) {
                    guesses.push(&guess);
                    seen.insert(guess);
                }
            }
        }
        level = level.end..guesses.len();
    }
    guesses
}

#[derive(Clone, Copy)]
enum Change {
    Put(usize, Peg),
    Exchange([usize; 2]),
}

/// Every small change to the places at which nothing is `kept`, taking them in turn.
fn changes(supply: &[usize], kept: &[Option<Peg>]) -> impl Iterator<Item = Change> {
    let (length, is_free) = (kept.len(), |place: &usize| kept.get(*place) == Some(&None));
    let spare_kinds = if supply.iter().sum::<usize>() > length { supply.len() } else { 0 };
    (0..length.max(spare_kinds)).flat_map(move |round| {
        (0..length).filter(is_free).flat_map(move |place| {
            let put = (round < spare_kinds).then_some(Change::Put(place, round as Peg));
            let other = Some(place + round + 1).filter(is_free);
            put.into_iter().chain(other.map(|other| Change::Exchange([place, other])))
        })
    })
}
