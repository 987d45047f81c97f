//! `surmise memo`, and the flags that its commands share.

mod bound;
mod export;
mod histogram;
#[cfg(unix)]
mod judge;
mod package;
mod show;
mod simulate;
mod solve;

use clap::builder::TypedValueParser;
use surmise::memo::{MemoError, Rules, Strategy};

#[cfg(not(unix))]
use super::needs_unix as judge;
use super::wording::counted;
use crate::frame::{Context, Failure, one_of};

/// Play Memo with a hint, judge a program that does, or set it as a problem
#[derive(clap::Subcommand)]
#[command(after_help = EXAMPLES)]
pub enum Command {
    Solve(solve::Arguments),
    Judge(judge::Arguments),
    Simulate(simulate::Arguments),
    Bound(bound::Arguments),
    Show(show::Arguments),
    Export(export::Arguments),
    Package(package::Arguments),
}

const EXAMPLES: &str = "\
Examples:
  surmise memo show --seed 1
  surmise memo judge -- surmise memo solve";

impl Command {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        match self {
            Self::Solve(arguments) => arguments.run(),
            Self::Judge(arguments) => arguments.run(context),
            Self::Simulate(arguments) => arguments.run(context),
            Self::Bound(arguments) => arguments.run(context),
            Self::Show(arguments) => arguments.run(context),
            Self::Export(arguments) => arguments.run(context),
            Self::Package(arguments) => arguments.run(context),
        }
    }
}

#[derive(clap::Args)]
struct StrategyFlag {
    /// What the hint means: a lucky seed, a mark on one card of each pair, nothing, or a piece of
    /// one seed for the whole run
    #[arg(long, default_value_t, value_parser = strategies())]
    strategy: Strategy,
}

fn strategies() -> impl TypedValueParser<Value = Strategy> {
    one_of(Strategy::ALL.iter().map(|&strategy| (strategy, strategy.name(), "")))
}

#[derive(clap::Args)]
struct SizeFlags {
    /// Pairs in a deck, 1 to 32
    #[arg(long, value_name = "N", default_value_t = Rules::CONTEST.pairs())]
    pairs: usize,
    /// Bits in a hint, 0 to 128
    #[arg(long, value_name = "N", default_value_t = Rules::CONTEST.bits())]
    bits: usize,
}

impl SizeFlags {
    fn rules(&self) -> Result<Rules, MemoError> {
        Rules::new(self.pairs, self.bits)
    }
}

impl From<MemoError> for Failure {
    fn from(error: MemoError) -> Self {
        let help = match error {
            MemoError::PairsOutOfRange(_) => "change --pairs".to_owned(),
            MemoError::TooManyBits(_) => "lower --bits".to_owned(),
            MemoError::TooFewBitsToMark { cards, .. } => {
                format!("give --bits {cards}, or use --strategy coded")
            }
            _ => {
                "write a deck as one letter a card, from A on, each letter twice: ABCBAC".to_owned()
            }
        };
        Self::usage(error.to_string(), help)
    }
}

/// The most games of one run, all of whose decks are held in memory.
const MOST_GAMES: usize = 1_000_000;

/// `25 pairs, 50 bits`.
fn describe(rules: Rules) -> String {
    format!("{}, {}", counted(rules.pairs(), "pair"), counted(rules.bits(), "bit"))
}
