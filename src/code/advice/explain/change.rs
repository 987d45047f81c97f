//! What can be changed in a game to undo a slip.

use crate::code::{Bag, Clue, Copies, Game, Peg, Reply};

/// A change to a game. Clues are named by their positions in [`Game::clues`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Change {
    /// Give a guess another score.
    Score {
        /// Which guess.
        clue: usize,
        /// Its new score.
        reply: Reply,
    },
    /// Give a guess other pegs, and leave its score.
    Guess {
        /// Which guess.
        clue: usize,
        /// Its new pegs.
        pegs: Vec<Option<Peg>>,
    },
    /// Leave out a fact.
    Drop {
        /// Which fact.
        clue: usize,
    },
    /// Let the secret hold each peg of the bag any number of times.
    Repeats,
    /// Swap the blacks and whites of every reply that has both.
    Swap,
    /// Make all of these changes, in order. A clue that is dropped does not renumber the others.
    Several(Vec<Change>),
}

impl Change {
    /// The one clue that it changes, unless it changes the rules or several things.
    pub fn clue(&self) -> Option<usize> {
        match *self {
            Self::Score { clue, .. } | Self::Guess { clue, .. } | Self::Drop { clue } => Some(clue),
            Self::Repeats | Self::Swap | Self::Several(_) => None,
        }
    }

    /// The changes that it is made of: itself alone, unless it is [`Several`](Self::Several).
    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Several(parts) => parts,
            single => std::slice::from_ref(single),
        }
    }

    /// The changed game, or `None` if the game has no such clue or cannot be changed so.
    pub fn apply(&self, game: &Game) -> Option<Game> {
        let mut changed = game.after(0);
        let mut clues: Vec<Option<Clue>> = game.clues().iter().cloned().map(Some).collect();
        self.make(&mut changed, &mut clues)?;
        clues.into_iter().flatten().try_for_each(|clue| changed.push(clue)).ok()?;
        Some(changed)
    }

    fn make(&self, board: &mut Game, clues: &mut [Option<Clue>]) -> Option<()> {
        let written = self.clue().and_then(|clue| clues.get_mut(clue));
        match (self, written) {
            (Self::Score { reply: new, .. }, Some(Some(Clue::Guess { reply, .. }))) => {
                *reply = *new
            }
            (Self::Guess { pegs: new, .. }, Some(Some(Clue::Guess { pegs, .. }))) => {
                pegs.clone_from(new);
            }
            (Self::Drop { .. }, Some(written)) => *written = None,
            (Self::Repeats, _) if !board.is_pairing() => {
                *board = board.with_bag(with_repeats(board.bag())?);
            }
            (Self::Swap, _) => {
                for clue in clues.iter_mut().flatten() {
                    if let Clue::Guess { reply: Reply::BlackWhite { right, misplaced }, .. } = clue
                    {
                        std::mem::swap(right, misplaced);
                    }
                }
            }
            (Self::Several(parts), _) => parts.iter().try_for_each(|it| it.make(board, clues))?,
            _ => return None,
        }
        Some(())
    }
}

/// A peg of which there is no copy is only named by the bag, and stays out of the secret.
fn with_repeats(bag: &Bag) -> Option<Bag> {
    let lift = |copies: Copies| if copies.most() == Some(0) { copies } else { Copies::UNLIMITED };
    Bag::new(bag.pegs().map(|peg| (bag.name(peg), lift(bag.copies(peg))))).ok()
}
