//! What can be learned about a secret, and what each kind of clue means.

use std::slice;

use super::constraint::Constraint;
use crate::code::{Peg, Reply};

/// A scored guess, or a fact.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Clue {
    /// A guess and its reply.
    Guess {
        /// The peg shown at each place; `None` leaves the place empty.
        pegs: Vec<Option<Peg>>,
        /// What the maker said.
        reply: Reply,
    },
    /// The secret has this peg at this place.
    Is {
        /// Where.
        place: usize,
        /// What.
        peg: Peg,
    },
    /// The secret has some other peg at this place.
    IsNot {
        /// Where.
        place: usize,
        /// What.
        peg: Peg,
    },
    /// The peg at this place stands at so many places in all.
    SharedBy {
        /// Where.
        place: usize,
        /// How many places hold that peg, this one included: 1 if it is alone.
        places: usize,
    },
    /// The secret has one of these pegs at this place.
    OneOf {
        /// Where.
        place: usize,
        /// What: at least one peg.
        pegs: Vec<Peg>,
    },
    /// The secret has none of these pegs at this place.
    NoneOf {
        /// Where.
        place: usize,
        /// What: at least one peg.
        pegs: Vec<Peg>,
    },
    /// Two places hold the same peg.
    With {
        /// One place.
        place: usize,
        /// Another.
        other: usize,
    },
    /// Two places hold different pegs.
    NotWith {
        /// One place.
        place: usize,
        /// Another.
        other: usize,
    },
}

impl Clue {
    /// A guess with no empty place.
    pub fn guess(pegs: &[Peg], reply: Reply) -> Self {
        Self::Guess { pegs: pegs.iter().copied().map(Some).collect(), reply }
    }

    /// Whether the clue is true of `secret`.
    pub fn holds_for(&self, secret: &[Peg]) -> bool {
        self.constraints().all(|constraint| constraint.holds_for(secret))
    }

    /// The fact that is true exactly when this one is false, if there is one.
    pub fn opposite(&self) -> Option<Self> {
        match *self {
            Self::Is { place, peg } => Some(Self::IsNot { place, peg }),
            Self::IsNot { place, peg } => Some(Self::Is { place, peg }),
            Self::OneOf { place, ref pegs } => Some(Self::NoneOf { place, pegs: pegs.clone() }),
            Self::NoneOf { place, ref pegs } => Some(Self::OneOf { place, pegs: pegs.clone() }),
            Self::With { place, other } => Some(Self::NotWith { place, other }),
            Self::NotWith { place, other } => Some(Self::With { place, other }),
            Self::Guess { .. } | Self::SharedBy { .. } => None,
        }
    }

    /// The meaning of the clue: it is true of the codes that meet all of these.
    ///
    /// This is the only place that gives a clue its meaning. Checking, counting, listing and
    /// advice all work on the constraints.
    pub(crate) fn constraints(&self) -> impl DoubleEndedIterator<Item = Constraint<'_>> {
        let only = |constraint| [Some(constraint), None];
        let among = |place, pegs, wanted| only(Constraint::Among { place, pegs, wanted });
        let same = |places, wanted| only(Constraint::Same { places, wanted });
        let constraints = match *self {
            Self::Guess { pegs: ref shown, reply } => [
                reply.right().map(|total| Constraint::Right { shown, total }),
                reply.common().map(|total| Constraint::Common { shown, total }),
            ],
            Self::Is { place, ref peg } => among(place, slice::from_ref(peg), true),
            Self::IsNot { place, ref peg } => among(place, slice::from_ref(peg), false),
            Self::OneOf { place, ref pegs } => among(place, pegs, true),
            Self::NoneOf { place, ref pegs } => among(place, pegs, false),
            Self::SharedBy { place, places } => only(Constraint::Copies { place, total: places }),
            Self::With { place, other } => same([place, other], true),
            Self::NotWith { place, other } => same([place, other], false),
        };
        constraints.into_iter().flatten()
    }
}
