//! The `surmise` command: arguments in, one question to the library, an answer out.

mod commands;
mod folder;
mod frame;
#[cfg(unix)]
mod process;

use clap::{CommandFactory, FromArgMatches, Parser};

use commands::Command;
use frame::{Context, Options};

/// Exact answers in games of hidden information: Mastermind, its relatives, and Memo with a hint
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: Options,
}

const EXAMPLES: &str = "\
Examples:
  surmise count examples/course-1.in
  echo '1122 1b 1w' | surmise list --pegs 1-6 --limit 5

Exit codes: 0 answered, 1 rejected or no code fits, 2 bad input, 3 out of time or memory";

/// Every command and flag.
fn interface() -> clap::Command {
    Options::hide_idle(Arguments::command())
}

fn main() {
    #[cfg(unix)]
    process::monitor::run_if_asked();
    let matches = interface().get_matches();
    Options::refuse_idle(&matches).unwrap_or_else(|failure| failure.exit());
    let Arguments { command, options } =
        Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    if let Err(failure) = command.run(&Context::start(options)) {
        failure.exit();
    }
}
