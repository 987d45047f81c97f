//! Sheets: games as people write and export them.
//!
//! Every line and every column gets a role, and none is guessed. Reading has three steps.
//!
//! 1. Text becomes an `outline` of lines, and a line becomes `token`s or `cells`.
//! 2. Roles are given. The `settings` make the `rules`. A `table` may claim a header, titles and
//!    rows, and gives each column a role. Without one, `pasted` lines are tidied. Any other `line` is
//!    a comment or a clue.
//! 3. The `body` settles the `length` and the `scoring`, and builds the game.
//!
//! A role is settled by a setting or by a short closed list. Otherwise the reader asks, and offers
//! the settings that select each likely reading.

mod body;
pub(crate) mod cells;
mod comments;
mod declaration;
mod length;
mod line;
pub(super) mod names;
pub(crate) mod outline;
mod pasted;
mod pegs;
mod puzzle;
mod rules;
mod score;
mod scoring;
mod sentence;
mod settings;
pub(crate) mod table;
mod title;
mod token;
mod words;

pub(super) use body::read;
pub(crate) use line::mistyped_setting;
pub(super) use outline::{declares_pegs, written};
pub(crate) use token::quoted;

use super::{ErrorKind, ReadError};
use crate::code::{Clue, Game, Peg, Reply, Scoring};
use line::{Cast, LineReader, Said};
use pegs::Pegs;
use score::{Score, no_score};
use token::Line;

pub(super) fn read_guess(game: &Game, text: &str) -> Result<Vec<Option<Peg>>, ReadError> {
    with_reader(game, |reader| reader.unscored(&Line::whole(text), Some(game.length())))
}

pub(super) fn read_reply(game: &Game, text: &str) -> Result<Reply, ReadError> {
    let line = Line::whole(text);
    let score = Score::of_tokens(&line.row()?).ok_or_else(|| no_score(text.trim()));
    score.and_then(|score| reply_in(game, score)).map_err(|error| line.blame(error))
}

pub(super) fn read_clues(game: &Game, text: &str) -> Result<Vec<Clue>, ReadError> {
    let line = Line::whole(text);
    let clues = match with_reader(game, |reader| reader.clue(&line, game.length()))?.said {
        Said::Facts(facts) => facts,
        Said::Guess(reading) => {
            let reply = reply_in(game, reading.score_after(game))
                .map_err(|error| error.at(text, reading.score_span))?;
            vec![Clue::Guess { pegs: reading.pegs, reply }]
        }
    };
    clues.iter().try_for_each(|clue| game.check(clue)).map_err(|error| line.refuse(&error))?;
    Ok(clues)
}

fn with_reader<T>(game: &Game, read: impl FnOnce(&LineReader) -> T) -> T {
    read(&LineReader { bag: game.bag(), pegs: &Pegs::of(game.bag()), cast: Cast::of(Some(game)) })
}

/// The highest score of a game: its places, or its couples.
fn most_marks(game: &Game) -> usize {
    if game.is_pairing() { game.length() / 2 } else { game.length() }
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
