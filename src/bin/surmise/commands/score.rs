//! `surmise score`

use surmise::code::points::PointsError;
use surmise::code::{Clue, json};

use crate::frame::{Context, Failure, GameInput, Loaded};

/// Give both players' points for a finished game of Mastermind--
#[derive(clap::Args)]
#[command(after_help = "Example:\n  surmise score examples/course-2.in --tries 2")]
pub struct Arguments {
    #[command(flatten)]
    input: GameInput,
    /// The tries that the breaker had [default: a saved game's, or else the number of guesses]
    #[arg(long, value_name = "N")]
    tries: Option<usize>,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let loaded = self.input.load()?;
        let game = loaded.game();
        let guesses = game.clues().iter().filter(|clue| matches!(clue, Clue::Guess { .. })).count();
        let tries = self.tries.or(loaded.document.saved().tries()).unwrap_or(guesses);
        let points = context.solver().points(game, tries);
        let points = points.map_err(|error| refusal(&loaded, error, guesses, tries))?;
        context.answer(
            || json::points(&points),
            || format!("maker {}\nbreaker {}", points.maker(), points.breaker()),
        )
    }
}

fn refusal(loaded: &Loaded, error: PointsError, guesses: usize, tries: usize) -> Failure {
    let help = match error {
        PointsError::Stopped(stopped) => return stopped.into(),
        PointsError::Unfinished | PointsError::TooManyGuesses(_) => {
            format!("it has {guesses} of {tries} guesses; correct it, or give --tries {guesses}")
        }
        PointsError::Contradictory => "`surmise explain` shows which, and how to mend them".into(),
        _ => "correct or remove it; `surmise count` takes clues as they come".into(),
    };
    let line = error.clue().map(|clue| loaded.on_line(clue)).unwrap_or_default();
    Failure::usage(format!("{}{line}: {error}", loaded.source), help)
}
