//! The rules of a game between a person and the computer.

mod review;

use std::mem::discriminant;

use num_bigint::BigUint;

pub use self::review::Review;
use crate::code::points::{Points, PointsError};
use crate::code::read::{Role, Saved};
use crate::code::tree::Tries;
use crate::code::{Clue, Game, GuessError, Guesses, Peg, Reply, Scoring, Solver, Stopped, write};

/// A game in play, in which every clue is a legal turn.
///
/// This is all that needs saving: the computer's secret and guesses follow from the seed.
///
/// ```
/// use surmise::code::read::Role;
/// use surmise::code::turns::Match;
/// use surmise::code::{Bag, Game, Solver};
///
/// let solver = Solver::new();
/// let rules = Game::new(Bag::distinct(["a", "b", "c"])?, 3)?;
/// let mut play = Match::new(rules, 6, Role::Breaker, 7)?;
/// let secret = play.secret(&solver)?.expect("the bag fills the places");
/// while !play.is_over() {
///     let guess = play.best_guess(&solver)?.expect("the secret fits");
///     play.play(&guess, play.reply(&guess, &secret))?;
/// }
/// assert!(play.is_hit());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    game: Game,
    tries: usize,
    role: Role,
    seed: u64,
}

/// Why a turn may not be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TurnError {
    /// The tries are used up.
    #[error("there are more guesses than tries")]
    NoTryLeft,
    /// The game is won.
    #[error("the secret was already hit")]
    AfterHit,
    /// The guess is against the rules.
    #[error(transparent)]
    Guess(#[from] GuessError),
    /// The score is hidden, or of another kind than the game's.
    #[error("that is not a score of this game's kind")]
    Score,
    /// The clue is a fact.
    #[error("a turn is a guess with its score")]
    Fact,
}

/// Why a game cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MatchError {
    /// The code has no places.
    #[error("there is no place to guess")]
    NoPlaces,
    /// Guesses are [distinct](Guesses::Distinct), and a secret may have fewer different pegs than
    /// a guess. No score would then show that it was hit.
    #[error("with `guesses: distinct`, every secret must have as many different pegs as a guess")]
    HiddenHit,
    /// The clue at this position could not have been played.
    #[error("{1}")]
    Foul(usize, TurnError),
}

impl Match {
    /// Begins a match, or resumes one: each clue of `game` is played as a turn.
    ///
    /// `role` is the person's side, and the breaker has so many `tries` in all.
    ///
    /// # Errors
    /// If the rules allow no match, or a clue is no legal turn.
    pub fn new(game: Game, tries: usize, role: Role, seed: u64) -> Result<Self, MatchError> {
        if game.length() == 0 {
            return Err(MatchError::NoPlaces);
        }
        if game.guesses() == Guesses::Distinct && fewest_kinds(&game) < game.seats() {
            return Err(MatchError::HiddenHit);
        }
        let mut resumed = Self { game: game.after(0), tries, role, seed };
        for (turn, clue) in game.clues().iter().enumerate() {
            let played = match clue {
                Clue::Guess { pegs, reply } => resumed.play(pegs, *reply),
                _ => Err(TurnError::Fact),
            };
            played.map_err(|error| MatchError::Foul(turn, error))?;
        }
        Ok(resumed)
    }

    /// The rules, with a clue for each turn so far.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The guesses that the breaker is allowed in all.
    pub fn tries(&self) -> usize {
        self.tries
    }

    /// The person's side.
    pub fn role(&self) -> Role {
        self.role
    }

    /// The seed of the computer's choices.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The number of guesses made.
    pub fn turns(&self) -> usize {
        self.game.clues().len()
    }

    /// Each guess so far, with its reply.
    pub fn history(&self) -> impl DoubleEndedIterator<Item = (&[Option<Peg>], Reply)> {
        self.game.clues().iter().filter_map(|clue| match clue {
            Clue::Guess { pegs, reply } => Some((&pegs[..], *reply)),
            _ => None,
        })
    }

    /// Whether the last guess won.
    pub fn is_hit(&self) -> bool {
        self.history().next_back().is_some_and(|(_, reply)| self.game.is_winning(reply))
    }

    /// Whether the secret is hit, or the tries are used up.
    pub fn is_over(&self) -> bool {
        self.is_hit() || self.turns() >= self.tries
    }

    /// The match as a saved game.
    pub fn sheet(&self) -> String {
        let saved = Saved::new(Some(self.tries), Some(self.role), Some(self.seed));
        write::saved_game(&self.game, saved)
    }

    /// The reply to a guess that wins.
    ///
    /// Pegs in common cannot tell the secret from its anagrams, so in that game a hit is answered
    /// with every place right.
    pub fn winning_reply(&self) -> Reply {
        let length = self.game.length();
        let mut replies = self.game.scoring().replies(length);
        replies.find(|&reply| self.game.is_winning(reply)).unwrap_or(Reply::Right(length))
    }

    /// What a maker who holds `secret` says to `guess`.
    pub fn reply(&self, guess: &[Option<Peg>], secret: &[Peg]) -> Reply {
        if self.game.hits(guess, secret) {
            self.winning_reply()
        } else {
            self.game.scoring().reply(guess, secret)
        }
    }

    /// Plays a turn. Whether any code could have given the reply is for [`count`](Self::count) to say.
    ///
    /// # Errors
    /// If the turn is against the rules. Nothing changes then.
    pub fn play(&mut self, guess: &[Option<Peg>], reply: Reply) -> Result<(), TurnError> {
        if self.is_over() {
            return Err(if self.is_hit() { TurnError::AfterHit } else { TurnError::NoTryLeft });
        }
        self.game.check_guess(guess)?;
        let usual = self.game.scoring().reply(guess, &[]);
        if discriminant(&reply) != discriminant(&usual) && reply != self.winning_reply() {
            return Err(TurnError::Score);
        }
        let turn = Clue::Guess { pegs: guess.to_vec(), reply };
        self.game.push(turn).map_err(|error| GuessError::from(error).into())
    }

    /// Takes back the last turn, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        self.game.pop().is_some()
    }

    /// The number of codes that fit, or 0 if the maker has denied each one of them a hit.
    ///
    /// # Errors
    /// If the work is [`Stopped`].
    pub fn count(&self, solver: &Solver) -> Result<BigUint, Stopped> {
        if self.game.scoring() == Scoring::Common && self.first_unplayed(solver)?.is_none() {
            return Ok(BigUint::ZERO);
        }
        solver.count(&self.game)
    }

    /// The replies that an honest maker could give to a legal `guess`, in order.
    ///
    /// # Errors
    /// If the work is [`Stopped`].
    pub fn possible_replies(
        &self,
        solver: &Solver,
        guess: &[Option<Peg>],
    ) -> Result<Vec<Reply>, Stopped> {
        if self.game.check_guess(guess).is_err() {
            return Ok(Vec::new());
        }
        let spread = solver.spread(&self.game, guess, self.game.scoring())?;
        let replies = spread.outcomes().iter().map(|&(reply, _)| reply);
        if self.game.scoring() != Scoring::Common {
            return Ok(replies.collect());
        }
        let mut possible = Vec::new();
        for reply in replies.chain([self.winning_reply()]) {
            let mut next = self.clone();
            if next.play(guess, reply).is_ok() && next.count(solver)? != BigUint::ZERO {
                possible.push(reply);
            }
        }
        Ok(possible)
    }

    /// The computer's secret, or `None` if no code fits.
    ///
    /// Another release may draw another code from the same seed. Any code that fits the turns so
    /// far then serves as well, since no player could tell it from the first.
    ///
    /// # Errors
    /// If the work is [`Stopped`].
    pub fn secret(&self, solver: &Solver) -> Result<Option<Vec<Peg>>, Stopped> {
        let could_be = |code: &Vec<Peg>| self.game.fits(code) && self.game.times_played(code) == 0;
        for game in [&self.game.after(0), &self.game] {
            let drawn = solver.sample_one(game, self.seed)?;
            if drawn.as_ref().is_none_or(could_be) {
                return Ok(drawn);
            }
        }
        self.first_unplayed(solver)
    }

    /// The lowest code that fits, and that has not been played and answered as a miss.
    fn first_unplayed(&self, solver: &Solver) -> Result<Option<Vec<Peg>>, Stopped> {
        let codes = solver.first_codes(&self.game, self.turns() + 1)?;
        Ok(codes.into_iter().find(|code| self.game.times_played(code) == 0))
    }

    /// The computer's next guess, which is also its hint, or `None` if no code fits.
    ///
    /// It is the guess with the best chance of a hit in the tries that are left.
    ///
    /// # Errors
    /// If the work is [`Stopped`].
    pub fn best_guess(&self, solver: &Solver) -> Result<Option<Vec<Option<Peg>>>, Stopped> {
        let left = Tries::new(self.tries.saturating_sub(self.turns()).max(1));
        let suggestion = solver.suggest_within(&self.game, left, self.seed)?;
        Ok(suggestion.map(|suggestion| suggestion.pegs().to_vec()))
    }

    /// Whether this is Mastermind--, the one game that is played for points.
    pub fn has_points(&self) -> bool {
        matches!(self.game.scoring(), Scoring::Right | Scoring::Wrong)
            && self.game.guesses() == Guesses::FromBag
    }

    /// The points, if the match [has them](Self::has_points) and is over.
    ///
    /// # Errors
    /// If the work is [`Stopped`].
    pub fn points(&self, solver: &Solver) -> Result<Option<Points>, Stopped> {
        if !self.has_points() {
            return Ok(None);
        }
        match solver.points(&self.game, self.tries) {
            Err(PointsError::Stopped(stopped)) => Err(stopped),
            points => Ok(points.ok()),
        }
    }
}

/// The fewest different pegs that a secret can have: those that it must, then the most plentiful.
fn fewest_kinds(game: &Game) -> usize {
    let (bag, length) = (game.bag(), game.length());
    let is_required = bag.pegs().map(|peg| bag.copies(peg).least() > 0);
    let mut stocks: Vec<_> = is_required.zip(bag.supply(length)).collect();
    stocks.sort_unstable();
    let mut filled = 0;
    let needed = stocks.into_iter().rev().take_while(|&(is_required, most)| {
        let is_needed = is_required || filled < length;
        filled += most;
        is_needed
    });
    needed.count()
}
