//! `surmise memo simulate`

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use serde_json::json;
use surmise::memo::{Bound, Dealer, Deck, MemoError, Team};

use super::histogram::Histogram;
use super::{MOST_GAMES, SizeFlags, StrategyFlag, counted, describe};
use crate::frame::{Context, Failure, in_parallel, output, positive, progress};

/// Play many shuffled decks, and set their misses beside the bound
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    flag: StrategyFlag,
    /// How many decks to play in a run
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = positive::<u64>)]
    games: u64,
    /// How many runs to play. Only `relay` carries anything between the games of a run
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = positive::<u64>)]
    runs: u64,
    /// Shuffle the decks from this seed [default: a fresh one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    size: SizeFlags,
}

const EXAMPLES: &str = "\
Examples:
  surmise memo simulate --seed 1
  surmise memo simulate --strategy relay --games 100 --runs 10
  surmise memo simulate --games 10000 --bits 20";

/// About how many decks are dealt, and shared among the threads, at a time.
const ROUND: u64 = 512;

impl Arguments {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let team = Team::new(self.flag.strategy, self.size.rules()?)?;
        let is_relay = team.strategy().carries_bits();
        if is_relay && self.games > MOST_GAMES as u64 {
            let cause = format!("a run of `relay` has at most {MOST_GAMES} games");
            return Err(Failure::usage(cause, "lower --games, and raise --runs"));
        }
        let (games, runs) = self.play(&team, context)?;
        let bound = Bound::new(team.rules());
        let least_mean = if is_relay { bound.carried_mean() } else { bound.mean() };
        let worst_run = runs.worst() as f64 / self.games as f64;
        // A relay's games make up for each other, so its runs tell more than they do.
        let by_runs = runs.standard_error().filter(|_| is_relay);
        let error = by_runs.map(|it| it / self.games as f64).or_else(|| games.standard_error());
        if context.json() {
            return output::json(&json!({
                "games": games.count(),
                "mean": games.mean(),
                "worst": games.worst(),
                "standard_error": error,
                "bound": least_mean,
                "histogram": Vec::from_iter((0..=games.worst()).map(|misses| games.with(misses))),
                "runs": self.runs,
                "worst_run": worst_run,
            }));
        }

        let mut played = counted(self.games, "game");
        if self.runs > 1 {
            played = format!("{} runs of {played}", self.runs);
        }
        let mut text = format!("{}: {}, {played}\n\n", team.strategy(), describe(team.rules()));
        // The bound for a single deck says how often each number of misses must come.
        text += &games.table(team.rules().pairs(), (!is_relay).then_some(&bound));
        text += &format!("\nmean  {:.4}", games.mean());
        text.extend(error.map(|error| format!(" ± {error:.4} (standard error)")));
        text += &format!(", worst {}", games.worst());
        text.extend((self.runs > 1).then(|| format!(", worst run {worst_run:.4}")));
        let kind =
            if is_relay { "with bits carried".into() } else { format!("worst {}", bound.worst()) };
        output::print(&format!("{text}\nbound {least_mean:.4}, {kind}"))
    }

    /// The misses of each game, and of each run in all.
    fn play(&self, team: &Team, context: &Context) -> Result<(Histogram, Histogram), Failure> {
        let all = self.games.saturating_mul(self.runs);
        // Games that carry nothing are played one by one, and so each with the whole search.
        let together = if team.strategy().carries_bits() { self.games } else { 1 };
        let round = (ROUND / together).max(context.threads() as u64).saturating_mul(together);
        let seen = AtomicU64::new(0);
        let step = || progress::advance(Some(seen.fetch_add(1, Relaxed) as f64 / all as f64));

        let mut dealer = Dealer::new(team.rules(), context.seed(self.seed));
        let (mut by_game, mut by_run) = (Histogram::default(), Histogram::default());
        let (mut played, mut run_misses) = (0, 0);
        while played < all {
            let decks: Vec<Deck> = (0..round.min(all - played)).map(|_| dealer.deal()).collect();
            let runs: Vec<&[Deck]> = decks.chunks(together as usize).collect();
            let found = Mutex::new(vec![Vec::new(); runs.len()]);
            in_parallel(context.threads(), runs.len(), &|run| {
                let misses = play_run(team, runs[run], &step)?;
                output::lock(&found)[run] = misses;
                Ok(())
            })?;
            for misses in output::lock(&found).concat() {
                by_game.add(misses);
                (played, run_misses) = (played + 1, run_misses + misses);
                if played % self.games == 0 {
                    by_run.add(std::mem::take(&mut run_misses));
                }
            }
        }
        Ok((by_game, by_run))
    }
}

/// The misses in each game of a run. `step` is called for each deck.
fn play_run(team: &Team, decks: &[Deck], step: &dyn Fn()) -> Result<Vec<usize>, MemoError> {
    let (mut partner, mut hints) = (team.partner(decks.len() as u64), Vec::new());
    for deck in decks {
        hints.extend(partner.see(deck)?);
        step();
    }
    let mut player = team.player(decks.len() as u64);
    let games = decks.iter().zip(&hints).map(|(deck, hint)| player.play(deck, hint));
    games.map(|turns| Ok(turns?.iter().filter(|turn| turn.is_miss()).count())).collect()
}
