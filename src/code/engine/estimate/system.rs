//! A game as a system of linear conditions, which is what the estimator sweeps.
//!
//! A code takes one *move* at each *step*. A move adds whole *amounts*, which may be negative, to
//! some tallies, and every tally must end on its *target*. This is the core problem with any
//! amounts allowed. That freedom, which the exact methods lack, lets every rule be a tally, so no
//! game falls into cases here.

use smallvec::SmallVec;

use crate::code::Peg;
use crate::code::engine::model::pegset::PegSet;

/// The value of a tally, or an amount that is added to it.
pub(super) type Value = i16;

/// The values that a tally may end on.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub least: i32,
    pub most: i32,
    pub excludes_zero: bool,
    /// Whether it ties just two steps together. A few such ties make a short loop, round which
    /// beliefs feed on themselves until they are sure of one peg among equals.
    pub is_tie: bool,
}

impl Target {
    pub fn between(least: i32, most: i32) -> Self {
        Self { least, most, excludes_zero: false, is_tie: false }
    }

    pub fn exactly(value: i32) -> Self {
        Self::between(value, value)
    }

    pub fn as_tie(self) -> Self {
        Self { is_tie: true, ..self }
    }

    pub fn contains(self, value: i32) -> bool {
        (self.least..=self.most).contains(&value) && !(self.excludes_zero && value == 0)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Term {
    pub tally: u32,
    pub amount: Value,
}

/// At most one for each tally, and none with an amount of 0.
pub(super) type Terms = SmallVec<[Term; 3]>;

pub(super) struct Move {
    /// The pegs that it may put at its step's place. Some moves put none.
    pub pegs: PegSet,
    pub terms: Terms,
}

impl Move {
    /// The codes that differ only in which of its pegs they take.
    pub fn weight(&self) -> u32 {
        self.pegs.len().max(1)
    }

    #[inline]
    pub fn terms(&self) -> impl Iterator<Item = (usize, Value)> {
        self.terms.iter().map(|term| (term.tally as usize, term.amount))
    }
}

pub(super) struct Step {
    /// The place that it fills, or `None` if it settles how many copies of a peg the code holds.
    pub place: Option<usize>,
    pub moves: Vec<Move>,
}

impl Step {
    /// The tallies that some move adds to, ascending.
    pub fn tallies(&self) -> Vec<usize> {
        let mut tallies: Vec<_> =
            self.moves.iter().flat_map(Move::terms).map(|(tally, _)| tally).collect();
        tallies.sort_unstable();
        tallies.dedup();
        tallies
    }
}

pub(super) struct System {
    /// Those that settle copies come first.
    pub steps: Vec<Step>,
    pub targets: Vec<Target>,
    /// Whether a peg at a place also puts that place's number at the peg's.
    pub is_pairing: bool,
}

impl System {
    /// The steps that settle copies.
    pub fn preamble(&self) -> usize {
        self.steps.partition_point(|step| step.place.is_none())
    }

    /// What is written in a code when a step takes this peg.
    pub fn cells(&self, step: &Step, peg: Peg) -> impl Iterator<Item = (usize, Peg)> + use<> {
        let mirror = step.place.filter(|_| self.is_pairing);
        let mirror = mirror.map(|place| (usize::from(peg), place as Peg));
        step.place.map(|place| (place, peg)).into_iter().chain(mirror)
    }

    /// Puts the places in an order that finishes tallies early, since a finished tally prunes the
    /// sweep and no longer tells states apart.
    ///
    /// The next place is always one of the tally that has the fewest left.
    pub fn order_steps(&mut self) {
        let places = self.steps.split_off(self.preamble());
        let tallies: Vec<_> = places.iter().map(Step::tallies).collect();
        let mut steps_of = vec![Vec::new(); self.targets.len()];
        for (step, tallies) in tallies.iter().enumerate().rev() {
            tallies.iter().for_each(|&tally| steps_of[tally].push(step));
        }
        let mut left: Vec<usize> = steps_of.iter().map(Vec::len).collect();
        let mut places: Vec<_> = places.into_iter().map(Some).collect();
        while let Some(tally) = (0..left.len()).filter(|&t| left[t] > 0).min_by_key(|&t| left[t]) {
            while let Some(step) = steps_of[tally].pop() {
                let Some(taken) = places[step].take() else { continue };
                self.steps.push(taken);
                tallies[step].iter().for_each(|&tally| left[tally] -= 1);
                break;
            }
        }
        self.steps.extend(places.into_iter().flatten());
    }
}
