//! `surmise sample`

use super::codes;
use crate::frame::{Context, Failure, GameInput};

/// Draw codes that fit the clues, exactly uniformly
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    input: GameInput,
    /// How many codes to draw; the same one may come up again
    #[arg(long, value_name = "N", default_value_t = 1)]
    draws: u64,
    /// Repeat the draws of an earlier run [default: a fresh seed, which is reported]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

const EXAMPLES: &str = "\
Examples:
  surmise sample examples/course-1.in --draws 5
  echo '1122 1b 1w' | surmise sample --pegs 1-6 --seed 7";

impl Arguments {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let loaded = self.input.load()?;
        let (game, seed) = (loaded.game(), context.seed(self.seed));
        codes::print(context, game, Some(seed), &|solver, visit| {
            let mut outcome = if self.draws == 0 { Ok(()) } else { Err(Failure::NoCodeFits) };
            solver.sample(game, self.draws, seed, |code| {
                outcome = Ok(());
                visit(code)
            })?;
            outcome
        })
    }
}
