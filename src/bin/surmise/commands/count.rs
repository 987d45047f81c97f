//! `surmise count`

use std::io::{self, IsTerminal};

use surmise::BigUint;
use surmise::code::{Shard, json};

use crate::frame::{Context, Failure, GameInput, output};

/// Count the codes that fit the clues
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    input: GameInput,
    /// Show what is left after each guess and fact, and the bits that it gave
    #[arg(long)]
    steps: bool,
    /// Count only shard I of N, from 1; `surmise sum` adds them up
    #[arg(long, value_name = "I/N", conflicts_with = "steps")]
    shard: Option<Shard>,
}

const EXAMPLES: &str = "\
Examples:
  surmise count examples/course-1.in
  surmise count --steps examples/season.sheet
  echo '1122 1b 1w' | surmise count --pegs 1-6";

impl Arguments {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let loaded = self.input.load()?;
        if self.steps {
            return super::steps::run(context, &loaded);
        }
        if let Some(shard) = self.shard {
            let counted = context.solver().count_shard(loaded.game(), shard)?;
            return context.answer(|| json::shard_count(&counted), || counted.count().to_string());
        }
        let count = super::waiting::count(context, loaded.game())?;
        if context.json() {
            return output::json(&json::count(&count));
        }
        output::print(&count.to_string())?;
        if count == BigUint::ZERO && io::stdout().is_terminal() {
            output::note("no code fits; `surmise explain` shows why, and how to mend it");
        }
        Ok(())
    }
}
