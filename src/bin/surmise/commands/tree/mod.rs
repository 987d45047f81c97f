//! `surmise tree`

mod print;
mod stored;

use std::ops::ControlFlow;
use std::path::PathBuf;

use surmise::code::tree::{Tree, TreeError, TreeOptions};
use surmise::code::{Game, Goal, json, read};

pub(super) use self::print::play;
use super::tries::TriesFlags;
use crate::frame::{Context, Failure, GameInput, output};

/// Find the best whole strategy from this position, and prove it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    input: GameInput,
    /// What makes a strategy best
    #[arg(long, value_enum, default_value_t, requires_if("wins", "tries"))]
    goal: Aim,
    #[command(flatten)]
    tries: TriesFlags,
    /// Only among the strategies that start with this guess
    #[arg(long, value_name = "GUESS")]
    first: Option<String>,
    /// Keep the best tree and the proof so far in this file, and go on from there next time
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print the tree for Graphviz
    #[arg(long)]
    dot: bool,
    /// Search for nothing, but replay the tree in this JSON file against every code
    #[arg(long, value_name = "FILE", conflicts_with_all = ["goal", "first", "save", "dot"])]
    check: Option<PathBuf>,
}

const EXAMPLES: &str = "\
Examples:
  surmise tree --pegs 1-6 --length 4 --score black-white
  echo '1122 1b 1w' | surmise tree --pegs 1-6 --goal worst
  surmise tree --bag A-F --length 6 --goal wins --tries 4 --timeout 10
  surmise tree --pegs 1-6 --length 4 --score black-white --first 1122 --dot

At --timeout or Ctrl-C it prints the best strategy so far, with its bound.";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
enum Aim {
    /// the fewest guesses in all, and so on average
    #[default]
    Mean,
    /// the shortest longest game
    Worst,
    /// the most codes hit within --tries
    Wins,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let tries = self.tries.get();
        if let Some(path) = &self.check {
            return stored::check(context, self.input.load()?.game(), path, tries);
        } else if self.dot && context.json() {
            return Err(Failure::usage("--dot and --json are two formats", "give one of them"));
        }
        let goal = match (self.goal, tries) {
            (Aim::Wins, Some(tries)) => Goal::Wins(tries),
            (_, Some(tries)) if tries.has_questions() => {
                return Err(Failure::usage(
                    "only a strategy for wins can ask questions",
                    "add --goal wins",
                ));
            }
            (Aim::Worst, _) => Goal::Worst,
            (_, Some(tries)) => Goal::MeanWithin(tries.count()),
            (_, None) => Goal::Mean,
        };
        let game = self.input.load()?.document.into_game();
        let tree = self.search(context, &game, goal)?;
        let verdict = print::verdict(&tree, self.first.is_some(), context.is_interrupted());
        match tries.map(|tries| tries.count() as u64).filter(|_| goal == Goal::Worst) {
            Some(tries) if tries < tree.bound() => Err(self.failure(TreeError::TooFewTries)),
            Some(tries) if tries < tree.value() && tree.is_stopped() => Err(Failure::OutOfTime),
            Some(tries) if tries < tree.value() => Err(self.failure(TreeError::NoneFound)),
            _ if context.json() => output::json(&json::tree(&game, &tree)),
            _ if self.dot => output::print(&print::dot(&game, &tree, &verdict)),
            _ => output::print(&print::outline(&game, &tree, &verdict)),
        }
    }

    fn search(&self, context: &Context, game: &Game, goal: Goal) -> Result<Tree, Failure> {
        let mut unsaved = None;
        let mut options = TreeOptions::new(goal);
        if let Some(first) = &self.first {
            let first =
                read::guess(game, first).map_err(|error| Failure::unreadable("--first", error))?;
            options = options.first(&first);
        }
        if let Some(path) = &self.save {
            let (mut file, saved) = stored::open(context, game, path)?;
            if let Some(saved) = saved {
                options = options.resuming(saved);
            }
            let unsaved = &mut unsaved;
            options = options.kept_by(move |checkpoint| {
                *unsaved =
                    unsaved.take().or_else(|| stored::save(&mut file, game, checkpoint).err());
                if unsaved.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
        }
        context.stop_with_best_so_far();
        match (context.solver().tree_with(game, options), unsaved, &self.save) {
            (_, Some(failure), _) => Err(failure),
            (Err(error @ (TreeError::OtherGame | TreeError::OtherGoal)), _, Some(path)) => {
                Err(stored::refusal(&path.display().to_string(), &error))
            }
            (found, ..) => found.map_err(|error| self.failure(error))?.ok_or(Failure::NoCodeFits),
        }
    }

    fn failure(&self, error: TreeError) -> Failure {
        match error {
            TreeError::Stopped(stopped) => stopped.into(),
            TreeError::TooFewTries | TreeError::NoneFound => {
                let lead = if self.first.is_some() { "after this first guess, " } else { "" };
                let help = "--goal wins finds the most codes that they can hit";
                Failure::Other { code: 1, cause: format!("{lead}{error}"), help: help.to_owned() }
            }
            TreeError::First(_) => {
                Failure::usage(format!("--first: {error}"), "give a legal guess")
            }
            TreeError::AsksFirst => {
                Failure::usage(format!("--first: {error}"), "add --asked once it has been answered")
            }
            _ => Failure::usage(error.to_string(), "`surmise suggest` gives one guess at a time"),
        }
    }
}
