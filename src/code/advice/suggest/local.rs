//! A good guess for a game that is too large to search in full.
//!
//! Guesses are improved against one set of codes and the finalists are judged against another,
//! because a climb also fits the accidents of a sample. A word cannot be improved, so words from
//! all over the list are rated instead.

use super::Strategy;
use super::climb::Climber;
use super::position::Choice;
use super::rating::{Rater, WORK_PER_GUESS};
use crate::code::advice::guesses::{Rows, legal};
use crate::code::{Game, Solver, Stopped};

/// The work for rating codes as guesses, and again for all climbs, in codes scored.
const WORK: usize = 1 << 25;
/// The most climbs.
const CLIMBS: usize = 200;
/// How many climbed guesses, and how many codes, reach the final.
const FINALISTS: usize = 12;

/// Both `training` and `validation` are codes that fit, and `training` is in random order.
pub(super) fn search(
    solver: &Solver,
    game: &Game,
    [training, validation]: [&Rows; 2],
    strategy: Strategy,
) -> Result<Choice, Stopped> {
    let (length, must_fit) = (game.length(), strategy == Strategy::Consistent);
    let mut rater = Rater::new(game, training, strategy);
    // Scoring a place is about an eighth of the work of tallying the replies.
    let affordable = WORK / (training.len() * length.div_ceil(8)) / if must_fit { 1 } else { 8 };
    let starts = legal::seatings(game, training.iter().take(affordable.max(1)));
    let mut starts = rater.rate_all(&starts);
    starts.sort_unstable();

    let mut climbed = Vec::new();
    if let Some(words) = game.words().filter(|_| !must_fit) {
        let affordable = (4 * WORK / (training.len() * length.div_ceil(8) + WORK_PER_GUESS)).max(1);
        let spacing = words.iter().len().div_ceil(affordable);
        let words = Rows::of(length, legal::words(game).step_by(spacing));
        climbed
            .extend(rater.rate_all(&words).iter().map(|&(rating, word)| (rating, word.to_vec())));
    } else if !must_fit {
        let mut climber = Climber::new(game, rater, WORK);
        for (_, start) in starts.iter().take(CLIMBS) {
            solver.report(None)?;
            climbed.push(climber.climb(start));
            if climber.work_left == 0 {
                break;
            }
        }
    }
    climbed.sort_unstable();
    climbed.dedup();

    let codes = starts.iter().map(|&(_, code)| code).take(FINALISTS);
    let climbed = climbed.iter().map(|(_, guess)| guess.as_slice()).take(FINALISTS);
    let finalists = Rows::of(length, codes.chain(climbed));
    let mut rated = Rater::new(game, validation, strategy).rate_all(&finalists);
    // A sample need not hold the code that a guess hits. The first finalists each hit one.
    for (index, (rating, guess)) in rated.iter_mut().enumerate() {
        rating.cannot_win &= index >= starts.len().min(FINALISTS) && !game.fits(guess);
    }
    Ok(Choice::among(&rated))
}
