//! Rating every guess against every code that fits.
//!
//! Work is counted in codes scored, so that what is tried never depends on the machine.

use super::Strategy;
use super::position::Choice;
use super::rating::{Rater, WORK_PER_GUESS};
use crate::code::advice::guesses::{Columns, Rows, Symmetries, has_whites, legal};
use crate::code::{Game, Guesses, Peg};

/// The most work, and the most guesses, in one search.
const WORK: usize = 1 << 27;
const GUESSES: usize = 1 << 17;
/// The most work among words, where no guess can be improved step by step instead.
const WORK_ON_WORDS: usize = 1 << 28;

/// About the most bytes that rating guesses against `codes` holds, here or in a local search.
pub(super) fn bytes(game: &Game, codes: &Rows) -> usize {
    let (length, kinds) = (game.length(), game.bag().kinds());
    let rows = kinds.saturating_add(1).saturating_pow(length as u32).min(GUESSES);
    let guesses = game.words().map_or(rows, |words| words.iter().len());
    let rated = guesses.min(WORK_ON_WORDS / (codes.len() + WORK_PER_GUESS));
    let copies = if has_whites(game) { 2 * kinds } else { 0 };
    codes.len() * (copies + 5 * length + 48) + rated * (length.min(64) + 32)
}

/// The lowest of the best guesses, unless that is too much work. `codes` are all that fit, in order.
pub(super) fn search(game: &Game, codes: &Rows, strategy: Strategy) -> Option<Choice> {
    let (mut rater, must_fit) =
        (Rater::new(game, codes, strategy), strategy == Strategy::Consistent);
    let each = codes.len() + WORK_PER_GUESS;
    let few_enough = codes.len() <= WORK / each / game.length().max(1);
    let limit = game.words().map_or(GUESSES.min(WORK / each), |_| WORK_ON_WORDS / each);
    let candidates = || Symmetries::of(game, codes, false).guesses(game, limit);
    let guesses = if game.guesses() == Guesses::Distinct {
        // Some codes get the same reply to every such guess. A guess that hits them comes first,
        // so that it wins the tie.
        let seated = if must_fit { few_enough.then_some(codes.len())? } else { 1 };
        let mut guesses = legal::seatings(game, codes.iter().take(seated));
        if !must_fit {
            candidates()?.iter().for_each(|guess| guesses.push(guess));
        }
        guesses
    } else if let Some(code) = unbeatable(game, codes, &rater.columns) {
        Rows::of(game.length(), [code])
    } else if must_fit && few_enough {
        codes.clone()
    } else if must_fit {
        Rows::of(game.length(), candidates()?.iter().filter(|guess| game.fits(guess)))
    } else {
        candidates()?
    };
    Some(Choice { exhaustive: true, ..Choice::among(&rater.rate_all(&guesses)) })
}

/// The lowest code to which no strategy prefers another guess, if one is plain to see.
///
/// Either it gets a different reply from each code, or no guess can do more than hit one.
fn unbeatable<'a>(game: &Game, codes: &'a Rows, columns: &Columns) -> Option<&'a [Peg]> {
    let is_anagram =
        |code| game.scoring().reply(codes.row(0), code).common() == Some(game.length());
    if columns.hides_right && codes.iter().all(is_anagram) {
        return codes.iter().next();
    } else if codes.len() > columns.keys.min(64) {
        return None;
    }
    codes.iter().find(|code| {
        let mut replies = columns.score(code);
        replies.iter_mut().for_each(|key| *key = columns.reply(*key));
        replies.sort_unstable();
        replies.windows(2).all(|pair| pair[0] != pair[1])
    })
}
