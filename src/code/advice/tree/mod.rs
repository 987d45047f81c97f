//! The best whole strategy from a position.
//!
//! `goal` turns each aim into prices, so that one search serves all. `greedy` makes a first tree of
//! `node`s, and `broadening` has `improve` better it by ever wider runs of `search`, a branch and
//! bound. A `board` holds the guesses, with a `table` of their replies, by which a move makes a
//! `split` of a set.
//!
//! The search takes lower `bounds` from a set's size, and from the `weights` of all moves or, for a
//! small set, their shapes in bit `planes`. It holds the best move so far as the `incumbent`, and
//! keeps its results in a table of `transpositions`, under each set's `canonical` form.

mod board;
mod bounds;
mod broadening;
mod canonical;
mod checkpoint;
mod goal;
mod greedy;
mod improve;
mod incumbent;
mod node;
mod options;
mod planes;
mod replay;
mod search;
mod split;
mod table;
mod transpositions;
mod weights;

use num_bigint::BigUint;

use self::bounds::{Branching, LowerBounds};
use self::broadening::Broadening;
pub use self::checkpoint::Checkpoint;
use self::goal::FAILURE;
pub use self::goal::{Goal, Tries};
use self::greedy::{Greedy, LONGEST_GAME};
pub use self::node::{Move, Node, Response};
pub(super) use self::options::Limits;
pub use self::options::TreeOptions;
pub use self::replay::{Flaw, ReplayError};
use self::transpositions::Transpositions;
#[cfg(feature = "serde")]
pub(crate) use self::{checkpoint::digest, transpositions::Entry};
use super::guesses::{Rows, ensure_room};
use crate::code::{Game, GuessError, Solver, Stopped};

/// The bytes that a tree takes for each code and for each of its pegs, with the copies that are
/// made of it, in the search or as JSON.
const BYTES_PER_CODE: usize = 800;
const BYTES_PER_PEG: usize = 96;

/// A whole strategy, and how far from the best it can be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tree {
    root: Node,
    goal: Goal,
    bound: u64,
    is_stopped: bool,
}

impl Tree {
    /// The first move, with all that follows it.
    pub fn root(&self) -> &Node {
        &self.root
    }

    /// What it was made for.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// What the goal measures: the guesses in all, those of the longest game, or the wins.
    pub fn value(&self) -> u64 {
        match self.goal {
            Goal::Mean | Goal::MeanWithin(_) => self.root.total(),
            Goal::Worst => self.root.worst() as u64,
            Goal::Wins(_) => self.root.wins() as u64,
        }
    }

    /// No strategy has a better [`value`](Self::value) than this.
    pub fn bound(&self) -> u64 {
        self.bound
    }

    /// Whether it is proved that no strategy is better.
    pub fn is_optimal(&self) -> bool {
        self.value() == self.bound
    }

    /// Whether the watcher ended the search, so that more time might have given more.
    pub fn is_stopped(&self) -> bool {
        self.is_stopped
    }
}

/// Why there is no tree.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TreeError {
    /// More codes fit than can be listed: 65,536, or fewer if they have over 16 places.
    #[error("{0} codes fit, which is too many to plan a game for each")]
    TooManyCodes(BigUint),
    /// A game would take over 300 moves, or the guesses get over 255 different replies.
    #[error("the games are too long, or the replies too varied, to plan them all")]
    TooIntricate,
    /// It is proved that the tries are too few for the goal.
    #[error("no strategy finds every code in so few tries")]
    TooFewTries,
    /// No strategy was found that keeps to the tries, but not all could be tried.
    #[error("no strategy was found that finds every code in so few tries, though one may exist")]
    NoneFound,
    /// The first guess that was asked for is against the rules.
    #[error(transparent)]
    First(#[from] GuessError),
    /// A first guess was asked for where the tries start with a question.
    #[error("the next move is a question, and no guess")]
    AsksFirst,
    /// The checkpoint is of another position.
    #[error("it was saved for another game")]
    OtherGame,
    /// The checkpoint is of this position, but for another goal, other tries or another first guess.
    #[error("it was saved for another goal, other tries or another first guess")]
    OtherGoal,
    /// The work was stopped before there was a tree that meets the goal.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

impl Solver {
    /// The best strategy from this position, or `None` if no code fits.
    ///
    /// The search can take very long. When the [watcher](Self::watched_by) stops it, the result is
    /// the best tree so far. Threads change no tree. Nor does memory, if it has room for four times the
    /// table of one byte for each code and guess; with less, fewer guesses are tried.
    ///
    /// ```
    /// use surmise::code::{Bag, Game, Goal, Scoring, Solver};
    ///
    /// let bag = Bag::unlimited(["1", "2", "3", "4"])?;
    /// let game = Game::new(bag, 4)?.with_scoring(Scoring::BlackWhite);
    /// let tree = Solver::new().tree(&game, Goal::Mean)?.unwrap();
    /// assert_eq!((tree.root().total(), tree.is_optimal()), (905, true));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the game is too large, or no tree keeps to the goal's tries.
    pub fn tree(&self, game: &Game, goal: Goal) -> Result<Option<Tree>, TreeError> {
        self.tree_with(game, TreeOptions::new(goal))
    }

    /// The same with a first guess, or with checkpoints.
    ///
    /// ```
    /// use surmise::code::tree::TreeOptions;
    /// use surmise::code::{Bag, Game, Goal, Scoring, Solver};
    ///
    /// let bag = Bag::unlimited(["1", "2", "3", "4"])?;
    /// let game = Game::new(bag, 4)?.with_scoring(Scoring::BlackWhite);
    /// let options = TreeOptions::new(Goal::Mean).first(&game.pegs(["1", "1", "1", "1"]).unwrap());
    /// let tree = Solver::new().tree_with(&game, options)?.unwrap();
    /// assert!(tree.is_optimal() && tree.value() > 905);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`tree`](Self::tree), or if the first guess or the checkpoint does not suit.
    pub fn tree_with(
        &self,
        game: &Game,
        options: TreeOptions<'_>,
    ) -> Result<Option<Tree>, TreeError> {
        let count = self.count(game)?;
        let codes = Rows::fitting(self, game, &count)?.ok_or(TreeError::TooManyCodes(count))?;
        let plan = || self.plan(game, &codes, options, &Limits::WHOLE.within(self));
        (codes.len() > 0).then(plan).transpose()
    }

    /// The best strategy for `codes` that is found within the limits. They are all that fit, in order.
    pub(super) fn plan(
        &self,
        game: &Game,
        codes: &Rows,
        mut options: TreeOptions<'_>,
        limits: &Limits,
    ) -> Result<Tree, TreeError> {
        let goal = options.goal;
        let (prices, tries) = goal.prices_and_tries();
        let branching = Branching::of(game, codes.len());
        let bounds = LowerBounds::new(game, prices, tries, branching, codes.len());
        // Few tries make a small tree, but one for another goal starts without their limit.
        let most_won = if let Goal::Wins(_) = goal { bounds.most_won(tries) } else { usize::MAX };
        let nodes = codes.len().min(most_won.saturating_mul(2)).max(codes.len() / 4);
        ensure_room(self.resources(), nodes * (BYTES_PER_CODE + BYTES_PER_PEG * game.length()))?;
        let is_stored = options.keeper.is_some() || options.resumed.is_some();
        let identity = if is_stored { checkpoint::identity(game, codes, &options) } else { [0; 2] };
        let transpositions = &Transpositions::new(limits.cache_bytes);
        let (root, bound) = start(&bounds, game, codes, &mut options, identity, transpositions)?;
        let fewest_tries = bounds.fewest_tries(codes.len()).max(bound as usize);
        let mut search = Broadening {
            game,
            codes,
            options,
            limits,
            transpositions,
            identity,
            root,
            bound,
            fewest_tries,
            work: 0.0,
        };
        search.save()?;
        let resources = self.resources();
        let outcome = match limits.work {
            Some(work) => resources.clone().threads(1).attempt(work, |it| search.run(it)).map(drop),
            None => search.run(resources),
        };
        let outcome = outcome.and(search.save());

        let (mut bound, root) = (search.proved(), search.root);
        if root.cost(prices, tries) == FAILURE {
            outcome?;
            let is_proved = bound >= FAILURE;
            return Err(if is_proved { TreeError::TooFewTries } else { TreeError::NoneFound });
        } else if let Goal::Wins(_) = goal {
            bound = (codes.len() as u64).saturating_sub(bound);
        }
        Ok(Tree { root, goal, bound, is_stopped: outcome.is_err() })
    }
}

/// The first tree, and the bound that is proved so far. A checkpoint also fills `transpositions`.
fn start(
    bounds: &LowerBounds,
    game: &Game,
    codes: &Rows,
    options: &mut TreeOptions<'_>,
    identity: [u64; 2],
    transpositions: &Transpositions,
) -> Result<(Node, u64), TreeError> {
    let tries = options.goal.prices_and_tries().1;
    if tries.count() == 0 {
        return Err(TreeError::TooFewTries);
    } else if let Some(first) = &options.first {
        game.check_guess(first)?;
        if tries.asks_now() {
            return Err(TreeError::AsksFirst);
        }
    }
    // Only a tree for wins ends with the tries. The others start whole, and are then shortened.
    let tries = if let Goal::Wins(_) = options.goal { tries } else { Tries::UNLIMITED };
    match options.resumed.take() {
        Some(saved) if saved.identity[0] != identity[0] => Err(TreeError::OtherGame),
        Some(saved) if saved.identity[1] != identity[1] => Err(TreeError::OtherGoal),
        Some(Checkpoint { mut root, bound, entries, .. }) => {
            entries.into_iter().for_each(|(key, entry)| transpositions.put(key, entry));
            // A stored tree has no figures that can be trusted until it is replayed.
            root.forget_codes();
            for code in codes.iter() {
                if root.play_against(game, code, tries).is_err_and(|it| it != Flaw::OutOfTries) {
                    return Err(TreeError::OtherGame);
                }
            }
            root.prune();
            Ok((root, bound))
        }
        None => {
            let (greedy, first) = (Greedy { game, bounds }, options.first.clone().map(Move::Guess));
            let play = first.or_else(|| greedy.play(codes, tries, options.opening));
            let root = play.and_then(|play| greedy.node(codes.clone(), tries, play, LONGEST_GAME));
            Ok((root.ok_or(TreeError::TooIntricate)?, 0))
        }
    }
}
