//! `surmise memo solve`

use std::io::{self, IsTerminal};

use surmise::memo::{self, Ending};

use super::StrategyFlag;
use crate::frame::{Failure, output};

/// Speak the contest's protocol on standard input and output, in either pass
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    flag: StrategyFlag,
}

const EXAMPLES: &str = "\
Examples:
  echo prepare 1 ABCDEFGHIJKLMNOPQRSTUVWXYABCDEFGHIJKLMNOPQRSTUVWXY | surmise memo solve
  surmise memo judge -- surmise memo solve --strategy marks";

const PROTOCOL: &str = "send `prepare`, the number of games and their decks of 50 letters; or \
    `play`, the number of games, and for each its hint of 50 bits and a letter for every flip";

impl Arguments {
    pub fn run(self) -> Result<(), Failure> {
        if io::stdin().is_terminal() {
            output::note(PROTOCOL);
        }
        let ending = memo::solve(self.flag.strategy, io::stdin().lock(), io::stdout());
        match ending {
            Ok(Ending::Stopped) => output::note("the judge said to stop"),
            Ok(_) => {}
            Err(error) => {
                return Err(match error.io_error().map(io::Error::kind) {
                    Some(io::ErrorKind::BrokenPipe) => Failure::ClosedPipe,
                    Some(kind) => Failure::io("talk to the judge", io::Error::new(kind, error)),
                    None => Failure::usage(format!("standard input: {error}"), PROTOCOL),
                });
            }
        }
        Ok(())
    }
}
