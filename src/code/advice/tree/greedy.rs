//! The first tree: greedy, and quick enough that there is always a strategy to give.

use super::bounds::{LowerBounds, RATING_LOSS_BIT};
use super::goal::Tries;
use super::node::{Move, Node};
use super::table::{LANES, Table, whole};
use super::weights::Weights;
use crate::code::advice::guesses::{Rows, legal};
use crate::code::engine::Resources;
use crate::code::{Game, Peg, Scoring};

/// The most codes that are weighed as the guess of a position.
const GUESSES: usize = LANES - 1;
/// The most moves in one game. It keeps every walk over a tree within a thread's stack.
pub(super) const LONGEST_GAME: usize = 300;

pub(super) struct Greedy<'a> {
    pub game: &'a Game,
    pub bounds: &'a LowerBounds,
}

impl Greedy<'_> {
    /// A strategy that starts with `play`, unless its games are too long or its replies too varied.
    pub fn node(&self, codes: Rows, tries: Tries, play: Move, moves_left: usize) -> Option<Node> {
        let moves_left = moves_left.checked_sub(1)?;
        let next = tries.after(&play);
        let (parts, size) = (play.split(self.game, &codes), codes.len());
        // A long game would otherwise hold its codes once for each move.
        drop(codes);
        let hits = size - parts.values().map(Rows::len).sum::<usize>();
        let mut branches = Vec::with_capacity(parts.len());
        for (response, part) in parts.into_iter().filter(|_| next.count() > 0) {
            let greedy = Greedy { game: &play.rules_after(self.game, response), ..*self };
            let play = greedy.play(&part, next, None)?;
            branches.push((response, greedy.node(part, next, play, moves_left)?));
        }
        Some(Node { play, codes: size, hits, branches })
    }

    /// The move that looks best. It is `opening`, unless another is sure to lose fewer codes.
    pub fn play(&self, codes: &Rows, tries: Tries, opening: Option<&[Peg]>) -> Option<Move> {
        if tries.asks_now()
            && let Some(&(place, peg)) = codes.open_questions(self.game).first()
        {
            return Some(Move::Question { place, peg });
        }
        let (tries, as_move) = (tries.asked(), |guess: &[Peg]| Move::Guess(self.game.shown(guess)));
        // Once a code has been played, all are its anagrams, and pegs in common tell nothing more.
        let played = |code: &&[Peg]| self.game.times_played(code);
        let are_anagrams =
            self.game.scoring() == Scoring::Common && codes.iter().any(|code| played(&code) > 0);
        if opening.is_none() && (are_anagrams || self.bounds.is_tight(codes.len(), tries)) {
            let code = codes.iter().min_by_key(played)?;
            return Some(as_move(&legal::seating(self.game, code)));
        }
        let count = codes.len().min(GUESSES);
        let spaced = (0..count).map(|index| codes.row(index * codes.len() / count));
        let mut guesses = legal::seatings(self.game, spaced);
        opening.inspect(|opening| guesses.push(opening));
        let table = Table::of_guesses(&Resources::new(0), self.game, codes, &guesses).ok()??;
        let mut ranked = Vec::new();
        Weights::new(self.bounds, codes.len(), tries).all(&table, &whole(codes), |guess| {
            let is_opening = guess.play == count;
            ranked.push((guess.rating >> RATING_LOSS_BIT, !is_opening, guess));
        });
        ranked.into_iter().min().map(|(.., best)| as_move(guesses.row(best.play)))
    }
}
