//! One line that is typed about a game whose rules are known.

use super::line::LineReader;
use super::pegs::Pegs;
use super::score::{Score, most_marks, no_score};
use super::token::Line;
use crate::code::read::{ErrorKind, ReadError};
use crate::code::{Clue, Game, Peg, Reply, Scoring};

/// Reads a guess without a score, such as `1122`, `red, _, blue` or `Ann & Bo, Al & Bea`.
/// `None` is an empty place.
///
/// The bag need not be able to supply it.
///
/// # Errors
/// On an unknown name or the wrong number of pegs.
pub fn guess(game: &Game, text: &str) -> Result<Vec<Option<Peg>>, ReadError> {
    let pegs = Pegs::of(game.bag());
    LineReader::new(&pegs, Some(game)).unscored(&Line::whole(text), Some(game.length()))
}

/// Reads a score, such as `2`, `1b 2w` or `?`. Bare numbers follow the game's scoring.
///
/// # Errors
/// If it is no score, or has more marks than the game has places.
pub fn reply(game: &Game, text: &str) -> Result<Reply, ReadError> {
    let line = Line::whole(text);
    let score = Score::of_tokens(&line.row()?).ok_or_else(|| no_score(text.trim()));
    score.and_then(|score| reply_in(game, score)).map_err(|error| line.blame(error))
}

/// Reads one line of a sheet, a scored guess or a fact, that [`Game::push`] will accept.
///
/// # Errors
/// If it is no clue of this game, or is several: see [`clues`].
pub fn clue(game: &Game, text: &str) -> Result<Clue, ReadError> {
    let several = |_| Line::whole(text).error("this line has several facts", "give one");
    let [clue] = clues(game, text)?.try_into().map_err(several)?;
    Ok(clue)
}

/// The same for a line that may hold several facts, such as `6 is not first or second`.
///
/// # Errors
/// If it is no clue of this game.
pub fn clues(game: &Game, text: &str) -> Result<Vec<Clue>, ReadError> {
    let (line, pegs) = (Line::whole(text), Pegs::of(game.bag()));
    let said = LineReader::new(&pegs, Some(game)).clue(&line, game.length())?.said;
    let clues = said.clues(game, text, &|score| reply_in(game, score))?;
    clues.iter().try_for_each(|clue| game.check(clue)).map_err(|error| line.refuse(error))?;
    Ok(clues)
}

/// A score typed during a game, where a bare one of the other kind is most likely a slip.
fn reply_in(game: &Game, score: Score) -> Result<Reply, ReadError> {
    let (scoring, most) = (game.scoring(), most_marks(game));
    let score = match score {
        Score::Slash(count, all) if all == most && scoring != Scoring::BlackWhite => {
            Score::Bare(count)
        }
        score => score,
    };
    let one = "this game's scores have one number";
    let (cause, help) = match scoring {
        _ if !score.goes_against(scoring) => return score.reply(scoring, most),
        Scoring::BlackWhite => {
            ("this game's scores have two numbers", "give right and misplaced pegs, as in `1 0`")
        }
        Scoring::Right => (one, "give the number of right places"),
        Scoring::Wrong => (one, "give the number of wrong places"),
        Scoring::Common => (one, "give the number of pegs in common"),
        Scoring::Couples => (one, "give the number of right couples"),
    };
    Err(ReadError::new(ErrorKind::Ambiguous, cause, help))
}
