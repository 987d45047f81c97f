//! What to guess next.
//!
//! `position` picks the method. Where the fitting codes can be listed and the guesses that differ
//! are few, `exhaustive` rates them all. Otherwise `local` improves guesses by `climb`, against a
//! sample from `walk`. Both compare by `rating`. Last, `planned` hands the guess to the search over
//! whole strategies, which may better it or prove it best.

mod climb;
mod exhaustive;
mod local;
mod outlook;
mod planned;
mod position;
mod rating;
mod strategy;
mod walk;

use num_bigint::BigUint;

use self::outlook::Source;
pub use self::outlook::{Outlook, Question};
pub(super) use self::planned::Aim;
pub(super) use self::position::Fitting;
pub use self::strategy::Strategy;
use super::tree::{Move, Tree, Tries};
use crate::code::estimate::Estimate;
use crate::code::{Clue, Game, Peg, Solver, Stopped};

/// A next guess, and why.
#[derive(Clone, Debug, PartialEq)]
pub struct Suggestion {
    guess: Vec<Peg>,
    count: BigUint,
    estimate: Option<Estimate>,
    outlook: Outlook,
    alternative: Option<Outlook>,
    question: Option<Question>,
    questions: Vec<Question>,
    asks_first: bool,
    exhaustive: bool,
    won: bool,
    plan: Option<Tree>,
    wins: Option<u64>,
}

impl Suggestion {
    /// The guess, which is legal. If the game leaves places empty, use [`pegs`](Self::pegs):
    /// here they hold peg 0.
    pub fn guess(&self) -> &[Peg] {
        &self.guess
    }

    /// The guess with its empty places, as [`Outlook::pegs`] gives it.
    pub fn pegs(&self) -> &[Option<Peg>] {
        self.outlook.pegs()
    }

    /// What the guess is expected to reveal.
    pub fn outlook(&self) -> &Outlook {
        &self.outlook
    }

    /// If the guess cannot win, the best one found that could.
    pub fn alternative(&self) -> Option<&Outlook> {
        self.alternative.as_ref()
    }

    /// The most telling question about one place, unless a single code fits.
    ///
    /// If the [`plan`](Self::plan) starts with a question, it is that one.
    pub fn question(&self) -> Option<&Question> {
        self.question.as_ref()
    }

    /// Every question about one place whose answer is open, the most telling first.
    pub fn questions(&self) -> &[Question] {
        &self.questions
    }

    /// Whether the next move is the [`question`](Self::question), and no guess.
    ///
    /// The guess to play then depends on the answer: see the [`plan`](Self::plan), or ask again
    /// once it is in. [`guess`](Self::guess) is only the advice for a game without questions.
    pub fn asks_first(&self) -> bool {
        self.asks_first
    }

    /// The number of codes that fit before the guess, or the value of its
    /// [`estimate`](Self::estimate).
    pub fn count(&self) -> &BigUint {
        &self.count
    }

    /// What is known of the count, if it was out of reach: some five seconds of counted work.
    pub fn estimate(&self) -> Option<&Estimate> {
        self.estimate.as_ref()
    }

    /// Whether every guess was weighed against every code. If not, a better guess may exist.
    pub fn is_exhaustive(&self) -> bool {
        self.exhaustive
    }

    /// The whole strategy that the advice starts, if the position was small enough to plan.
    pub fn plan(&self) -> Option<&Tree> {
        self.plan.as_ref()
    }

    /// Whether it is proved that no advice gives a shorter game on average or, from
    /// [`Solver::suggest_within`], more wins.
    pub fn is_optimal(&self) -> bool {
        self.plan.as_ref().is_some_and(Tree::is_optimal)
    }

    /// From [`Solver::suggest_within`], the codes that the advice is sure to hit in time.
    ///
    /// They are those of the [`plan`](Self::plan). Without one, only the next two tries are counted.
    pub fn wins(&self) -> Option<u64> {
        self.wins
    }

    /// Whether an earlier guess has hit the secret. The guess is then that secret.
    pub fn is_won(&self) -> bool {
        self.won
    }
}

impl Solver {
    /// A next guess, or `None` if no code fits. It depends only on the game, strategy and seed.
    ///
    /// ```
    /// use surmise::code::{Bag, Game, Scoring, Solver, Strategy};
    ///
    /// let bag = Bag::unlimited(["1", "2", "3", "4", "5", "6"])?;
    /// let game = Game::new(bag, 4)?.with_scoring(Scoring::BlackWhite);
    /// let suggestion = Solver::new().suggest(&game, Strategy::Minimax, 0)?.unwrap();
    /// assert_eq!(suggestion.guess(), [0, 0, 1, 1]);
    /// assert_eq!(*suggestion.outlook().worst(), 256u32.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the work is [`Stopped`].
    pub fn suggest(
        &self,
        game: &Game,
        strategy: Strategy,
        seed: u64,
    ) -> Result<Option<Suggestion>, Stopped> {
        Fitting::of(self, game, seed)?.suggest(self, game, Aim::Shortest(strategy), seed)
    }

    /// The move with the best chance of a hit within `tries`, or `None` if no code fits.
    ///
    /// The search ends on a budget of counted work, of about a second, so it needs no clock. It
    /// depends only on the game, the tries and the seed, unless it has under 96 MiB of memory.
    ///
    /// ```
    /// use surmise::code::tree::Tries;
    /// use surmise::code::{Bag, Game, Solver};
    ///
    /// let game = Game::new(Bag::distinct(["a", "b", "c", "d"])?, 4)?;
    /// let suggestion = Solver::new().suggest_within(&game, Tries::new(2), 0)?.unwrap();
    /// assert_eq!((suggestion.wins(), suggestion.is_optimal()), (Some(4), true));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the work is [`Stopped`].
    pub fn suggest_within(
        &self,
        game: &Game,
        tries: Tries,
        seed: u64,
    ) -> Result<Option<Suggestion>, Stopped> {
        Fitting::of(self, game, seed)?.suggest(self, game, Aim::MostWins(tries), seed)
    }
}

impl Fitting {
    /// The advice for these codes of `game`, with its figures, unless there are none.
    pub(super) fn suggest(
        &self,
        solver: &Solver,
        game: &Game,
        aim: Aim,
        seed: u64,
    ) -> Result<Option<Suggestion>, Stopped> {
        let count = self.count();
        if count == BigUint::ZERO {
            return Ok(None);
        }
        let (choice, plan) = self.advise(solver, game, aim, seed)?;
        let estimate = if let Self::Estimated(it, _) = self { Some(it.clone()) } else { None };
        let source = match (self, &choice.sample) {
            (Self::Listed(codes), _) => Source::All(codes),
            (_, Some(it)) if estimate.is_some() || !position::is_light(game) => Source::Sample(it),
            _ => Source::Counts,
        };
        let outlook_of = |guess: &[Peg]| Outlook::of(solver, game, guess, &count, source);
        let outlook = outlook_of(&choice.guess)?;
        let alternative = (!outlook.can_win()).then(|| outlook_of(&choice.best_fitting));
        let alternative = alternative.transpose()?.filter(Outlook::can_win);
        let mut questions = Question::open(solver, game, source)?;
        // A sample that agrees throughout suggests no question, and the odds must be counted.
        if questions.is_empty() && matches!(self, Self::Counted(_)) {
            questions = Question::open(solver, game, Source::Counts)?;
        }
        let question = match plan.as_ref().map(|plan| plan.root().play()) {
            Some(&Move::Question { place, peg }) => {
                questions.iter().find(|asked| (asked.place(), asked.peg()) == (place, peg))
            }
            _ => questions.first(),
        };
        let wins = match (aim, &plan) {
            (Aim::Shortest(_), _) => None,
            (_, Some(plan)) => Some(plan.value()),
            (Aim::MostWins(tries), None) if tries.count() < 2 => {
                Some((tries.count() == 1 && outlook.can_win()).into())
            }
            // Whatever the reply, the second try hits one of the codes that give it.
            (_, None) => Some(outlook.replies() as u64),
        };
        let is_win =
            |clue: &Clue| matches!(clue, Clue::Guess { reply, .. } if game.is_winning(*reply));
        Ok(Some(Suggestion {
            guess: outlook.pegs().iter().map(|peg| peg.unwrap_or_default()).collect(),
            count,
            estimate,
            outlook,
            alternative,
            question: question.copied(),
            asks_first: question.is_some() && matches!(aim, Aim::MostWins(it) if it.asks_now()),
            questions,
            exhaustive: choice.exhaustive,
            won: game.clues().iter().any(is_win),
            plan,
            wins,
        }))
    }
}
