//! Playing a strategy from elsewhere against every code, trusting none of its figures.

use std::ops::ControlFlow;

use super::goal::Tries;
use super::node::{Move, Node};
use crate::code::{Game, GuessError, Peg, Solver, Stopped};

/// Why a strategy does not win against some code.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// It gets a response after which it has no move.
    #[error("the tree has no move after {0} guesses")]
    NoMove(usize),
    /// The tries run out.
    #[error("the tries run out")]
    OutOfTries,
    /// It makes a guess that the rules forbid.
    #[error("the tree makes a guess that is not legal: {0}")]
    Illegal(#[from] GuessError),
    /// It asks a question where the tries allow none.
    #[error("the tree asks a question out of turn")]
    OutOfTurn,
}

/// Why [`Solver::replay`] gives no strategy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// The lowest code that is not won, and why.
    #[error("{1}")]
    Lost(Vec<Peg>, Flaw),
    /// The work was stopped.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

impl Solver {
    /// Plays the moves of `root` against every code that fits, within the `tries` if there are any.
    ///
    /// It gives the strategy with its true figures, and without the branches that no code takes.
    /// If no code fits, its [`codes`](Node::codes) are 0.
    ///
    /// # Errors
    /// With the first code that is not won, or if the work is [`Stopped`].
    pub fn replay(
        &self,
        game: &Game,
        mut root: Node,
        tries: Option<Tries>,
    ) -> Result<Node, ReplayError> {
        root.forget_codes();
        let mut lost = None;
        self.list(game, |code| {
            let played = root.play_against(game, code, tries.unwrap_or(Tries::UNLIMITED));
            lost = played.err().map(|flaw| ReplayError::Lost(code.to_vec(), flaw));
            if lost.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        root.prune();
        lost.map_or(Ok(root), Err)
    }
}

impl Node {
    /// A move and what follows it, which has yet to be played against any code.
    #[cfg(feature = "serde")]
    pub(crate) fn unplayed(play: Move, mut branches: Vec<(super::Response, Self)>) -> Self {
        branches.sort_by_key(|&(response, _)| response);
        Self { play, codes: 0, hits: 0, branches }
    }

    pub(super) fn forget_codes(&mut self) {
        (self.codes, self.hits) = (0, 0);
        self.branches.iter_mut().for_each(|(_, next)| next.forget_codes());
    }

    /// Plays one game, and counts `code` at each position that it reaches.
    pub(super) fn play_against(
        &mut self,
        game: &Game,
        code: &[Peg],
        mut tries: Tries,
    ) -> Result<(), Flaw> {
        let (mut node, mut guesses) = (self, 0);
        loop {
            match &node.play {
                Move::Guess(guess) if node.codes == 0 => game.check_guess(guess)?,
                &Move::Question { place, .. } if !tries.asks_now() || place >= code.len() => {
                    return Err(Flaw::OutOfTurn);
                }
                _ => {}
            }
            tries = tries.after(&node.play);
            node.codes += 1;
            guesses += node.play.guesses();
            let Some(response) = node.play.response(game, code) else {
                node.hits += 1;
                return Ok(());
            };
            if tries.count() == 0 {
                return Err(Flaw::OutOfTries);
            }
            let branch = node.branches.iter_mut().find(|(heard, _)| *heard == response);
            node = &mut branch.ok_or(Flaw::NoMove(guesses))?.1;
        }
    }

    /// Drops the branches that no code has taken.
    pub(super) fn prune(&mut self) {
        self.branches.retain(|(_, next)| next.codes > 0);
        self.branches.iter_mut().for_each(|(_, next)| next.prune());
    }
}
