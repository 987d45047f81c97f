//! `surmise memo bound`

use serde_json::json;
use surmise::memo::Bound;

use super::{SizeFlags, describe};
use crate::frame::{Context, Failure};

/// Print the misses that no hints can beat
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    size: SizeFlags,
    /// Let the hints of a run carry bits for each other's games, as `relay` does
    #[arg(long)]
    carried: bool,
}

const EXAMPLES: &str = "\
Examples:
  surmise memo bound
  surmise memo bound --carried
  surmise memo bound --pairs 8 --bits 16";

impl Arguments {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let rules = self.size.rules()?;
        let bound = Bound::new(rules);
        let no_hint = bound.no_hint();
        let mean = if self.carried { bound.carried_mean() } else { bound.mean() };
        let mut answer = json!({ "no_hint": no_hint, "mean": mean });
        let mut text = format!(
            "Misses on shuffled decks: {}\n\
             best mean with no hint  {no_hint:7.4}\n\
             mean, at least          {mean:7.4}\n",
            describe(rules)
        );
        if self.carried {
            text += "The last holds even if hints carry bits between the games of a run.";
        } else {
            answer["worst"] = bound.worst().into();
            text += &format!("worst game, at least    {:2}\n", bound.worst());
            text += "The last two hold wherever a hint describes only its own deck.";
        }
        context.answer(|| answer, || text)
    }
}
