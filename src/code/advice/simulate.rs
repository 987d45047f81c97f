//! How many guesses a strategy needs.
//!
//! Secrets that have earned the same replies face the same next guess, so they are played together
//! as one branch of the game tree, and each position is searched once.

use std::ops::ControlFlow;
use std::sync::Mutex;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::guesses::Rows;
use super::suggest::{Aim, Fitting, Strategy};
use super::tree::{Move, Node, Tries};
use crate::code::engine::locked;
use crate::code::{Game, GameError, Solver, Stopped};

/// The most secrets in one simulation.
const MOST_GAMES: u64 = 10_000_000;
/// The tree is grown level by level until it has this many branches to share among the threads.
const BRANCHES: usize = 64;

/// The secrets that a simulation plays against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Secrets {
    /// Every code that fits, once.
    All,
    /// So many codes, drawn as by [`Solver::sample`].
    Sample(u64),
}

/// Why a simulation could not be run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SimulateError {
    /// More secrets than one simulation plays.
    #[error("{0} games are past the limit of 10,000,000")]
    TooManyGames(BigUint),
    /// A game ran past the [`limits`](crate::code::limits) before its secret was found.
    #[error(transparent)]
    Game(#[from] GameError),
    /// The work was stopped.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

/// The lengths of simulated games, in guesses, the winning one included.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Simulation {
    histogram: Vec<u64>,
    lost: u64,
}

impl Simulation {
    /// At index `n`, the number of games that were won in `n` guesses. It ends at the longest game.
    pub fn histogram(&self) -> &[u64] {
        &self.histogram
    }

    /// The number of games. It is 0 if no code fits.
    pub fn games(&self) -> u64 {
        self.won() + self.lost
    }

    /// The games that were won: all, unless the tries were limited. The figures below are theirs.
    pub fn won(&self) -> u64 {
        self.histogram.iter().sum()
    }

    /// The guesses of all games together.
    pub fn total(&self) -> u64 {
        self.histogram.iter().zip(0..).map(|(games, guesses)| games * guesses).sum()
    }

    /// The mean number of guesses, or 0 without games.
    pub fn mean(&self) -> f64 {
        self.total() as f64 / self.won().max(1) as f64
    }

    /// The standard error of the mean, for a sample of two games or more.
    pub fn standard_error(&self) -> Option<f64> {
        let (games, mean) = (self.won() as f64, self.mean());
        let gaps = (0..).map(|guesses| f64::from(guesses) - mean);
        let squares: f64 =
            self.histogram.iter().zip(gaps).map(|(&n, gap)| n as f64 * gap * gap).sum();
        (games > 1.0).then(|| (squares / (games - 1.0) / games).sqrt())
    }

    /// The guesses of the longest game.
    pub fn worst(&self) -> usize {
        self.histogram.len().saturating_sub(1)
    }

    fn record(&mut self, guesses: usize, games: u64) {
        if games > 0 {
            self.histogram.resize(self.histogram.len().max(guesses + 1), 0);
            self.histogram[guesses] += games;
        }
    }
}

impl Solver {
    /// Plays on from `game` against each secret, always guessing as [`suggest`](Self::suggest)
    /// does with this strategy and seed. Guesses that `game` already has are not counted.
    ///
    /// # Errors
    /// If there are too many secrets, or the work is [`Stopped`].
    pub fn simulate(
        &self,
        game: &Game,
        strategy: Strategy,
        secrets: Secrets,
        seed: u64,
    ) -> Result<Simulation, SimulateError> {
        self.play_all(game, Aim::Shortest(strategy), secrets, seed)
    }

    /// Plays on from `game` against each secret until it is hit or the tries run out, by the advice
    /// of [`suggest_within`](Self::suggest_within). Once that has a plan, it keeps to the plan.
    ///
    /// # Errors
    /// If there are too many secrets, or the work is [`Stopped`].
    pub fn simulate_within(
        &self,
        game: &Game,
        tries: Tries,
        secrets: Secrets,
        seed: u64,
    ) -> Result<Simulation, SimulateError> {
        self.play_all(game, Aim::MostWins(tries), secrets, seed)
    }

    fn play_all(
        &self,
        game: &Game,
        aim: Aim,
        secrets: Secrets,
        seed: u64,
    ) -> Result<Simulation, SimulateError> {
        let secrets = self.gather(game, secrets, seed)?;
        let (games, ended) = (secrets.len(), Mutex::new(Simulation::default()));
        let turn = |solver: &Self, branch: &Branch| {
            let fraction = locked(&ended).games() as f64 / games as f64;
            solver.report(Some(fraction))?;
            branch.turn(solver, seed, &ended)
        };
        let root = Branch { game: game.clone(), listed: None, secrets, guesses: 0, aim };
        let mut branches = Vec::from_iter((games > 0).then_some(root));
        while !branches.is_empty() {
            let to_the_end = branches.len() >= BRANCHES;
            let open = self.in_parallel(branches.len(), |solver, index| {
                let mut open = turn(solver, &branches[index])?;
                while let Some(branch) = open.pop_if(|_| to_the_end) {
                    open.extend(turn(solver, &branch)?);
                }
                Ok::<_, SimulateError>(open)
            })?;
            branches = open.into_iter().flatten().collect();
        }
        Ok(locked(&ended).clone())
    }

    fn gather(&self, game: &Game, secrets: Secrets, seed: u64) -> Result<Rows, SimulateError> {
        let games = match secrets {
            Secrets::All => self.count(game)?,
            Secrets::Sample(games) => games.into(),
        };
        let Some(games) = games.to_u64().filter(|&games| games <= MOST_GAMES) else {
            return Err(SimulateError::TooManyGames(games));
        };
        // A branch and its parts are held at once, in vectors that grow by doubling.
        if 4 * games * game.length() as u64 > self.memory_limit() {
            return Err(Stopped::OutOfMemory.into());
        }
        let mut codes = Rows::new(game.length());
        let keep = |code: &[_]| {
            codes.push(code);
            ControlFlow::Continue(())
        };
        match secrets {
            Secrets::All => self.list(game, keep)?,
            Secrets::Sample(_) => self.sample(game, games, seed, keep)?,
        }
        Ok(codes)
    }
}

/// Secrets that have earned the same replies so far.
struct Branch {
    game: Game,
    /// The codes that fit, where the turn before has listed them.
    listed: Option<Fitting>,
    secrets: Rows,
    guesses: usize,
    aim: Aim,
}

impl Branch {
    /// Makes one move, or all that are planned. Records the games that end, and returns the rest.
    fn turn(
        &self,
        solver: &Solver,
        seed: u64,
        ended: &Mutex<Simulation>,
    ) -> Result<Vec<Self>, SimulateError> {
        let game = &self.game;
        if matches!(self.aim, Aim::MostWins(tries) if tries.count() == 0) {
            locked(ended).lost += self.secrets.len() as u64;
            return Ok(Vec::new());
        }
        let fitting = match &self.listed {
            Some(fitting) => fitting,
            None => &Fitting::of(solver, game, seed)?,
        };
        let (aim, play) = if let Aim::MostWins(tries) = self.aim {
            let advice = fitting.suggest(solver, game, self.aim, seed)?.expect("the secrets fit");
            if let Some(plan) = advice.plan() {
                follow(game, plan.root(), &self.secrets, self.guesses, &mut locked(ended));
                return Ok(Vec::new());
            }
            let play = match advice.question().filter(|_| advice.asks_first()) {
                Some(asked) => Move::Question { place: asked.place(), peg: asked.peg() },
                None => Move::Guess(advice.pegs().to_vec()),
            };
            (Aim::MostWins(tries.after(&play)), play)
        } else {
            let (choice, _) = fitting.advise(solver, game, self.aim, seed)?;
            (self.aim, Move::Guess(game.shown(&choice.guess)))
        };

        let listed = if let Fitting::Listed(codes) = fitting { Some(codes) } else { None };
        let mut parts = listed.map(|codes| play.split(game, codes)).unwrap_or_default();
        let (guesses, mut hits) = (self.guesses + play.guesses(), self.secrets.len());
        let mut open = Vec::new();
        for (response, secrets) in play.split(game, &self.secrets) {
            hits -= secrets.len();
            let mut game = game.clone();
            game.push(play.clue(response))?;
            let listed = parts.remove(&response).map(Fitting::Listed);
            open.push(Self { game, listed, secrets, guesses, aim });
        }
        locked(ended).record(guesses, hits as u64);
        Ok(open)
    }
}

/// Plays `secrets`, which have had so many guesses, by the plan from `node` to its end.
fn follow(game: &Game, node: &Node, secrets: &Rows, guesses: usize, lengths: &mut Simulation) {
    let (guesses, mut hits) = (guesses + node.play().guesses(), secrets.len());
    for (response, secrets) in node.play().split(game, secrets) {
        hits -= secrets.len();
        match node.after(response) {
            Some(next) => follow(game, next, &secrets, guesses, lengths),
            None => lengths.lost += secrets.len() as u64,
        }
    }
    lengths.record(guesses, hits as u64);
}
