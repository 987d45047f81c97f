//! Why nothing fits and how to mend it, or else what is certain.
//!
//! The repairs come first. They need only games that are nearly whole, while a conflict needs games
//! with barely enough clues, which are far harder. A clue that can be mended lies in every conflict.

mod change;
mod conflict;
mod mistyped;
mod rank;
mod repair;
mod suspects;

use num_bigint::BigUint;
use num_traits::Zero;

pub use change::Change;
pub use repair::Repair;

use crate::code::{Clue, Game, Solver, Stopped};

/// What the clues of a game add up to. It is data: the caller words it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    count: BigUint,
    conflict: Vec<usize>,
    repairs: Vec<Repair>,
    certainties: Vec<Clue>,
}

impl Explanation {
    /// The number of codes that fit.
    pub fn count(&self) -> &BigUint {
        &self.count
    }

    /// Positions in [`Game::clues`], in order, of clues that no code fits together, though some
    /// code fits once any one of them is left out.
    ///
    /// It is empty if codes fit, and also if the bag cannot fill the places whatever the clues.
    pub fn conflict(&self) -> &[usize] {
        &self.conflict
    }

    /// The fewest changes, up to three, that would let some code fit, likeliest first. Empty if codes
    /// fit.
    ///
    /// If one change will do, every repair of a score, a fact or a rule is here, and so is every
    /// mistyped guess that a budget of work finds. Otherwise these are the 100 likeliest repairs of
    /// [several](Change::Several) scores, facts and rules.
    ///
    /// A repair is likelier the more codes it leaves and the smaller the slips that it supposes.
    pub fn repairs(&self) -> &[Repair] {
        &self.repairs
    }

    /// The same, for [`Solver::rank_for_puzzle`] to sort.
    pub fn repairs_mut(&mut self) -> &mut [Repair] {
        &mut self.repairs
    }

    /// What all fitting codes agree on, by place: a [`Clue::Is`] where one peg is left, and
    /// elsewhere a [`Clue::IsNot`] for each peg that is ruled out. Empty if nothing fits.
    pub fn certainties(&self) -> &[Clue] {
        &self.certainties
    }
}

impl Solver {
    /// Finds the clues that conflict and the ways to mend them or, if codes fit, what is certain.
    ///
    /// ```
    /// use surmise::code::{Bag, Clue, Game, Reply, Solver};
    ///
    /// let mut game = Game::new(Bag::distinct(["a", "b", "c"])?, 3)?;
    /// game.push(Clue::guess(&[0, 1, 2], Reply::Right(2)))?;
    ///
    /// let solver = Solver::new();
    /// let explanation = solver.explain(&game)?;
    /// assert_eq!(explanation.conflict(), [0]);
    ///
    /// let repair = &explanation.repairs()[0];
    /// let mended = repair.change().apply(&game).expect("the repair is for this game");
    /// assert_eq!(solver.count(&mended)?, *repair.count());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the work is [`Stopped`].
    pub fn explain(&self, game: &Game) -> Result<Explanation, Stopped> {
        self.explain_with(game, |_| {})
    }

    /// As [`explain`](Self::explain), but if nothing fits, hands the repairs to `on_repairs` before
    /// it looks for a conflict, which can take far longer.
    ///
    /// # Errors
    /// If the work is [`Stopped`].
    pub fn explain_with(
        &self,
        game: &Game,
        on_repairs: impl FnOnce(&[Repair]),
    ) -> Result<Explanation, Stopped> {
        let odds = self.odds(game)?;
        let (count, mut certainties) = (odds.count().clone(), Vec::new());
        if count.is_zero() {
            let repairs = self.fewest_repairs(game)?;
            on_repairs(&repairs);
            let conflict = Vec::from_iter(self.conflict(game, &repairs)?);
            return Ok(Explanation { count, conflict, repairs, certainties });
        }
        for place in 0..game.length() {
            let pegs = game.pegs_at(place).iter().copied();
            if let Some(peg) = pegs.clone().find(|&peg| *odds.ways(place, peg) == count) {
                certainties.push(Clue::Is { place, peg });
            } else {
                let ruled_out = pegs.filter(|&peg| odds.ways(place, peg).is_zero());
                certainties.extend(ruled_out.map(|peg| Clue::IsNot { place, peg }));
            }
        }
        Ok(Explanation { count, conflict: Vec::new(), repairs: Vec::new(), certainties })
    }

    /// The [repairs](Explanation::repairs) alone. On a large game they can be quick when the
    /// conflict is out of reach.
    ///
    /// # Errors
    /// If the work is [`Stopped`].
    pub fn repairs(&self, game: &Game) -> Result<Vec<Repair>, Stopped> {
        if self.count(game)?.is_zero() { self.fewest_repairs(game) } else { Ok(Vec::new()) }
    }
}
