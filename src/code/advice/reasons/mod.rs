//! The solution, or the contradiction, as steps that a person can check.
//!
//! The aim is the argument that a person would give. Each clue is read as a few counting rules
//! (`rule`), such as "one digit of 189 is in its place". While one of them tells something new, the
//! cheapest such deduction is made (`trail`). When none does, a claim is supposed and followed to a
//! contradiction (`refute`). Only if that fails too is every possibility tried against as few clues
//! as will do (`trial`, with `propagator` and `grid`). `search` runs these in turn, and `steps` leaves out
//! all that the goals do not rest on.

mod claim;
mod grid;
mod propagator;
mod refute;
mod rule;
mod search;
mod steps;
#[cfg(test)]
mod tests;
mod trail;
mod trial;

use std::fmt;
use std::str::FromStr;

use num_traits::Zero;

pub use claim::Claim;
use grid::Grid;
pub(super) use propagator::Propagator;
pub(crate) use rule::{Bound, Ground};
use search::Search;

use super::explain::Explanation;
use crate::code::{Clue, Game, Solver, Stopped};
use crate::names::{UnknownName, by_name};

/// How often the search is run again, in the hope of shorter steps.
const RETRIES: u64 = 16;

/// One step: what follows from a few clues, the rules and the facts of the steps before it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    clues: Vec<usize>,
    facts: Vec<Clue>,
    inferences: Vec<Inference>,
}

impl Reason {
    /// Positions in [`Game::clues`], in order. A step that rests on the rules alone has none.
    ///
    /// Beside those that it [cites](Self::cited), they are the clues by which an earlier step found
    /// that a peg is in the code, if it uses that. So they and the earlier [facts](Self::facts) are
    /// enough for it.
    pub fn clues(&self) -> &[usize] {
        &self.clues
    }

    /// The clues that its argument appeals to, in order.
    pub fn cited(&self) -> Vec<usize> {
        let is_cited = |clue: &usize| self.inferences.iter().any(|it| it.clues.contains(clue));
        self.clues.iter().copied().filter(is_cited).collect()
    }

    /// What is new about the places, each a [`Clue::Is`] or a [`Clue::IsNot`]. There is nothing if
    /// the step only shows that a peg is in the code.
    pub fn facts(&self) -> &[Clue] {
        &self.facts
    }

    /// The argument. The last inference concludes the step, and any others lead up to it.
    pub fn inferences(&self) -> &[Inference] {
        &self.inferences
    }

    /// Whether the step shows that no code fits. It is then the last, and has no facts.
    pub fn is_contradiction(&self) -> bool {
        self.inferences.last().is_some_and(Inference::is_contradiction)
    }
}

/// One sentence of an argument: every code that fits its clues and premises fits its conclusions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inference {
    pub(crate) ground: Ground,
    clues: Vec<usize>,
    premises: Vec<Claim>,
    conclusions: Vec<Claim>,
    chain: Vec<Inference>,
}

impl Inference {
    /// Positions in [`Game::clues`], in order. There is at most one, unless the inference has a
    /// [`chain`](Self::chain) or [is a trial](Self::is_trial).
    pub fn clues(&self) -> &[usize] {
        &self.clues
    }

    /// What it takes as known. Each is an earlier conclusion, or a chain's supposition.
    pub fn premises(&self) -> &[Claim] {
        &self.premises
    }

    /// What follows, as far as it is used later or was to be shown.
    pub fn conclusions(&self) -> &[Claim] {
        &self.conclusions
    }

    /// Whether it shows that no code fits its clues and premises. It then has no conclusions.
    pub fn is_contradiction(&self) -> bool {
        self.conclusions.is_empty()
    }

    /// For an argument by contradiction, the inferences that lead to one from supposing the
    /// [opposite](Claim::opposite) of its one conclusion. It is empty for any other.
    pub fn chain(&self) -> &[Inference] {
        &self.chain
    }

    /// Whether no short argument was found, so that it rests on trying every possibility.
    pub fn is_trial(&self) -> bool {
        self.ground == Ground::Trial
    }

    /// What it takes to read it, where a sentence is 1. A long chain takes more than its sentences,
    /// since all that it supposes must be kept in mind.
    fn effort(&self) -> f64 {
        let links: f64 = self.chain.iter().map(Self::effort).sum();
        match self.ground {
            Ground::Trial => 10.0 * trail::TRIAL_COST,
            Ground::Refutation => 1.0 + links * (1.0 + 0.15 * self.chain.len() as f64),
            _ => 1.0 + trail::PREMISE_COST * self.premises.len() as f64,
        }
    }
}

/// How much must be held in mind at once to solve a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Difficulty {
    /// Every step needs one clue.
    Easy,
    /// Some step needs two clues together.
    Medium,
    /// Some step needs three or more.
    Hard,
}

impl Difficulty {
    /// Every grade, the easiest first.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard];

    /// The grade of a line of reasoning, which is that of its hardest step.
    pub fn of(reasons: &[Reason]) -> Self {
        match reasons.iter().map(|reason| reason.clues.len()).max() {
            None | Some(0 | 1) => Self::Easy,
            Some(2) => Self::Medium,
            Some(_) => Self::Hard,
        }
    }

    /// Its name, in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }

    /// The most clues that a step of this grade may need, if there is a limit.
    pub(super) fn widest_step(self) -> Option<usize> {
        match self {
            Self::Easy => Some(1),
            Self::Medium => Some(2),
            Self::Hard => None,
        }
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Difficulty {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        by_name(text, Self::ALL, Self::name)
    }
}

impl Solver {
    /// The steps that lead to an `explanation` of `game`: to all of its
    /// [certainties](Explanation::certainties) or, by the clues of its
    /// [conflict](Explanation::conflict), to a contradiction. [`prose`](crate::code::prose) words them.
    ///
    /// Every step is sound, and is used by a later one or shows a certainty. The search for short
    /// arguments has a budget of work, so on a large game a step may cite more than it needs.
    ///
    /// ```
    /// use surmise::code::{Bag, Clue, Game, Reply, Solver, prose};
    ///
    /// let mut game = Game::new(Bag::distinct(["a", "b", "c"])?, 2)?;
    /// game.push(Clue::guess(&[2, 2], Reply::Right(0)))?;
    /// game.push(Clue::IsNot { place: 0, peg: 0 })?;
    ///
    /// let solver = Solver::new();
    /// let reasons = solver.reasons(&game, &solver.explain(&game)?)?;
    /// assert_eq!(reasons[0].clues(), [0]);
    /// let words = prose::reason(&game, &reasons[0]);
    /// assert_eq!(words, "No letter of cc is in its place, so c is not first or second.");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the work is [`Stopped`].
    ///
    /// # Panics
    /// It may, if the explanation is of another game.
    pub fn reasons(&self, game: &Game, explanation: &Explanation) -> Result<Vec<Reason>, Stopped> {
        self.reasons_after(RETRIES, game, explanation)
    }

    /// The same, from a first search and so many `retries` for shorter ones.
    pub(super) fn reasons_after(
        &self,
        retries: u64,
        game: &Game,
        explanation: &Explanation,
    ) -> Result<Vec<Reason>, Stopped> {
        let is_contradictory = explanation.count().is_zero();
        let all_clues = || (0..game.clues().len()).collect();
        let clues = if is_contradictory { explanation.conflict().to_vec() } else { all_clues() };
        let mut goals: Vec<Claim> =
            explanation.certainties().iter().filter_map(Claim::of).collect();
        let solved = (!is_contradictory).then(|| Grid::stating(game, goals.iter().copied()));
        // It goes without saying that nobody is their own partner.
        goals.retain(|&goal| {
            !matches!(goal, Claim::NotAt { place, peg } if game.is_pairing() && place == usize::from(peg))
        });
        let is_bag_at_fault = is_contradictory && clues.is_empty();
        let rules = if is_bag_at_fault { Vec::new() } else { rule::rules(game, &clues) };
        Search { game, clues, rules, goals, solved }.shortest(self, retries)
    }
}
