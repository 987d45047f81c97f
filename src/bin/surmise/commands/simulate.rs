//! `surmise simulate`

use std::path::PathBuf;

use surmise::code::simulate::{SimulateError, Simulation};
use surmise::code::tree::Tries;
use surmise::code::{Game, Secrets, Strategy, json};

use super::tries::{TriesFlags, within};
use super::wording;
use crate::frame::{Context, Failure, HeaderFlags, WhatIf, positive};

/// Measure how many guesses `suggest` needs, the winning one included
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = clap::ArgGroup::new("secrets").required(true))]
pub struct Arguments {
    /// A game to play on from, or - for standard input [default: the flags alone]
    file: Option<PathBuf>,
    #[command(flatten)]
    flags: HeaderFlags,
    #[command(flatten)]
    what_if: WhatIf,
    /// Play against every secret
    #[arg(long, group = "secrets")]
    all: bool,
    /// Play against this many secrets, drawn at random
    #[arg(long, group = "secrets", value_name = "N", value_parser = positive::<u64>)]
    games: Option<u64>,
    /// What makes a guess good
    #[arg(long, default_value_t, value_parser = super::suggest::strategies(), conflicts_with = "tries")]
    strategy: Strategy,
    #[command(flatten)]
    tries: TriesFlags,
    /// Seeds the secrets and the suggestions [default: 0 with --all, otherwise a fresh one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

const EXAMPLES: &str = "\
Examples:
  surmise simulate --pegs 1-6 --length 4 --score black-white --all --strategy minimax
  surmise simulate --bag A-H --length 8 --games 20 --seed 1
  surmise simulate --bag A-F --length 6 --all --tries 4";

/// The length of the histogram's longest bar.
const BAR: u64 = 40;

impl Arguments {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let game = self.flags.game_in(self.file.as_deref(), &self.what_if)?;
        let (secrets, seed) = match self.games {
            Some(games) => (Secrets::Sample(games), context.seed(self.seed)),
            None => (Secrets::All, self.seed.unwrap_or(0)),
        };
        let tries = self.tries.get();
        let simulation = match tries {
            Some(tries) => context.solver().simulate_within(&game, tries, secrets, seed),
            None => context.solver().simulate(&game, self.strategy, secrets, seed),
        };
        let simulation = simulation.map_err(failure)?;
        if simulation.games() == 0 {
            let help = "the bag must be able to fill every place, and the clues must agree";
            return Err(Failure::usage("there is no secret to play against", help));
        }
        let error = simulation.standard_error().filter(|_| !self.all);
        context.answer(
            || json::simulation(&simulation, self.strategy, secrets),
            || as_text(&game, &simulation, self.strategy, tries, error),
        )
    }
}

fn failure(error: SimulateError) -> Failure {
    match error {
        SimulateError::Stopped(stopped) => stopped.into(),
        SimulateError::TooManyGames(_) => {
            Failure::usage(error.to_string(), "play a sample instead, such as --games 100")
        }
        _ => Failure::usage(format!("a game ran {error}"), "simulate a smaller game"),
    }
}

/// Each number of guesses from the shortest game to the longest, with its number of games.
fn rows(simulation: &Simulation) -> impl Iterator<Item = (usize, u64)> {
    simulation.histogram().iter().copied().enumerate().skip_while(|&(_, games)| games == 0)
}

fn as_text(
    game: &Game,
    simulation: &Simulation,
    strategy: Strategy,
    tries: Option<Tries>,
    error: Option<f64>,
) -> String {
    let score = game.scoring();
    let error = error.map(|error| format!(" ± {error:.3}")).unwrap_or_default();
    let mut lines = vec![
        format!("strategy  {strategy}"),
        format!("score     {score}"),
        format!("games     {}", simulation.games()),
    ];
    lines.extend(tries.map(|tries| {
        let share = wording::percent(&simulation.won().into(), &simulation.games().into());
        format!("won       {} ({share}) {}", simulation.won(), within(tries))
    }));
    lines.extend([
        format!("total     {}", simulation.total()),
        format!("mean      {:.3}{error}", simulation.mean()),
        format!("worst     {}", simulation.worst()),
        "\nguesses     games".to_owned(),
    ]);
    let most = rows(simulation).map(|(_, games)| games).max().unwrap_or(1);
    for (guesses, games) in rows(simulation) {
        let bar = "█".repeat((games * BAR).div_ceil(most) as usize);
        lines.push(format!("{guesses:>7}  {games:>8}  {bar}").trim_end().to_owned());
    }
    lines.join("\n")
}
