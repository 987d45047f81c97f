//! `surmise list`

use std::ops::ControlFlow;

use super::codes;
use crate::frame::{Context, Failure, GameInput};

/// List the codes that fit the clues, in order
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    input: GameInput,
    /// Stop after this many codes
    #[arg(long, value_name = "N")]
    limit: Option<u64>,
}

const EXAMPLES: &str = "\
Examples:
  surmise list examples/course-1.in
  echo '1122 1b 1w' | surmise list --pegs 1-6 --limit 5";

impl Arguments {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let loaded = self.input.load()?;
        let game = loaded.game();
        codes::print(context, game, None, &|solver, visit| {
            let mut wanted = self.limit.unwrap_or(u64::MAX);
            if wanted > 0 {
                solver.list(game, |code| {
                    wanted -= 1;
                    visit(code)?;
                    if wanted > 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                })?;
            }
            Ok(())
        })
    }
}
