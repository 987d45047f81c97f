//! The commands. Each has a file with its `Arguments`, whose `run` prints the answer.

mod check;
mod codes;
mod completions;
mod count;
mod course;
mod estimate;
mod explain;
mod kattis;
mod kept_file;
mod list;
mod memo;
#[cfg(not(unix))]
mod needs_unix;
mod odds;
mod play;
mod preview;
mod puzzle;
mod rules;
mod sample;
mod score;
mod simulate;
mod steps;
mod suggest;
mod sum;
mod tree;
mod tries;
mod waiting;
mod wording;

use crate::frame::{Context, Failure};

#[derive(clap::Subcommand)]
pub enum Command {
    Count(count::Arguments),
    Check(check::Arguments),
    Estimate(estimate::Arguments),
    Score(score::Arguments),
    List(list::Arguments),
    Odds(odds::Arguments),
    Sample(sample::Arguments),
    Preview(preview::Arguments),
    Explain(explain::Arguments),
    Puzzle(puzzle::Arguments),
    Play(play::Arguments),
    Suggest(suggest::Arguments),
    Simulate(simulate::Arguments),
    Tree(tree::Arguments),
    Sum(sum::Arguments),

    #[command(subcommand)]
    Course(course::Command),
    #[command(subcommand)]
    Memo(memo::Command),
    Completions(completions::Arguments),
}

impl Command {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        match self {
            Self::Count(arguments) => arguments.run(context),
            Self::Check(arguments) => arguments.run(context),
            Self::Estimate(arguments) => arguments.run(context),
            Self::Score(arguments) => arguments.run(context),
            Self::List(arguments) => arguments.run(context),
            Self::Odds(arguments) => arguments.run(context),
            Self::Sample(arguments) => arguments.run(context),
            Self::Preview(arguments) => arguments.run(context),
            Self::Explain(arguments) => arguments.run(context),
            Self::Puzzle(arguments) => arguments.run(context),
            Self::Play(arguments) => arguments.run(context),
            Self::Suggest(arguments) => arguments.run(context),
            Self::Simulate(arguments) => arguments.run(context),
            Self::Tree(arguments) => arguments.run(context),
            Self::Sum(arguments) => arguments.run(context),

            Self::Course(command) => command.run(context),
            Self::Memo(command) => command.run(context),
            Self::Completions(arguments) => arguments.run(),
        }
    }
}
