//! The pegs that each place may still hold: the grid that a person crosses off.

use super::Claim;
use super::rule::has_copies;
use crate::code::game::Constraint;
use crate::code::{Clue, Game, Peg};

/// Every place has at least one open peg. Where none is left, callers have `None` for a grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Grid {
    kinds: usize,
    /// By place, and then by peg.
    open: Vec<bool>,
}

impl Grid {
    pub fn new(game: &Game, is_open: impl Fn(usize, Peg) -> bool) -> Self {
        let open = game.cells().map(|(place, peg)| is_open(place, peg)).collect();
        Self { kinds: game.bag().kinds(), open }
    }

    /// Nothing is known.
    pub fn blank(game: &Game) -> Self {
        Self::new(game, |place, peg| usize::from(peg) < game.pegs_at(place).len())
    }

    /// What some claims leave open, each by its own words.
    pub fn stating(game: &Game, claims: impl IntoIterator<Item = Claim>) -> Self {
        let mut grid = Self::blank(game);
        for claim in claims {
            match claim {
                Claim::At { place, peg } => {
                    game.bag().pegs().filter(|&it| it != peg).for_each(|it| grid.cross(place, it));
                }
                Claim::NotAt { place, peg } => grid.cross(place, peg),
                Claim::AtMost { peg, copies: 0 } => {
                    grid.places().for_each(|place| grid.cross(place, peg));
                }
                Claim::AtLeast { .. } | Claim::AtMost { .. } => {}
            }
        }
        grid
    }

    fn cross(&mut self, place: usize, peg: Peg) {
        self.open[place * self.kinds + usize::from(peg)] = false;
    }

    pub fn is_open(&self, place: usize, peg: Peg) -> bool {
        self.open[place * self.kinds + usize::from(peg)]
    }

    /// The open pegs of a place.
    fn pegs(&self, place: usize) -> impl Iterator<Item = Peg> {
        (0..self.kinds).map(|peg| peg as Peg).filter(move |&peg| self.is_open(place, peg))
    }

    /// The peg of a place that has only one left.
    fn settled(&self, place: usize) -> Option<Peg> {
        let mut pegs = self.pegs(place);
        pegs.next().filter(|_| pegs.next().is_none())
    }

    fn places(&self) -> std::ops::Range<usize> {
        0..self.open.len().checked_div(self.kinds).unwrap_or(0)
    }

    pub fn is_solved(&self) -> bool {
        self.places().all(|place| self.settled(place).is_some())
    }

    /// Whether all that is open here is open in `wider`.
    pub fn is_within(&self, wider: &Self) -> bool {
        self.open.iter().zip(&wider.open).all(|(&open, &wider)| wider || !open)
    }

    /// The logarithm of the number of rows that the grid allows: how much is left to find.
    pub fn bits(&self) -> f64 {
        self.places().map(|place| libm::log2(self.pegs(place).count() as f64)).sum()
    }

    /// The grid as clues, for the engine.
    pub fn as_clues(&self) -> impl Iterator<Item = Clue> {
        let narrowed = self.places().filter(|&place| self.pegs(place).count() < self.kinds);
        narrowed.map(|place| Clue::OneOf { place, pegs: self.pegs(place).collect() })
    }

    /// Whether the grid alone makes the clue true, so that it has nothing more to tell.
    pub fn implies(&self, clue: &Clue) -> bool {
        clue.constraints().all(|constraint| match constraint {
            Constraint::Among { place, pegs, wanted } => {
                self.pegs(place).all(|peg| pegs.contains(&peg) == wanted)
            }
            Constraint::Right { .. }
            | Constraint::Common { .. }
            | Constraint::Copies { .. }
            | Constraint::Same { .. } => false,
        })
    }

    pub fn shows(&self, claim: Claim) -> bool {
        match claim {
            Claim::At { place, peg } => self.settled(place) == Some(peg),
            Claim::NotAt { place, peg } => !self.is_open(place, peg),
            Claim::AtMost { peg, copies: 0 } => self.places().all(|at| !self.is_open(at, peg)),
            Claim::AtLeast { .. } | Claim::AtMost { .. } => false,
        }
    }

    /// All that it shows, with the claims that say most first.
    pub fn claims(&self, game: &Game) -> Vec<Claim> {
        let settled =
            self.places().filter_map(|place| Some(Claim::At { place, peg: self.settled(place)? }));
        let pegs = game.bag().pegs().filter(|_| has_copies(game));
        let absent = pegs.map(|peg| Claim::AtMost { peg, copies: 0 });
        let crossed = placings(game).map(Claim::opposite);
        settled.chain(absent.chain(crossed).filter(|&claim| self.shows(claim))).collect()
    }
}

/// For every place and each peg that the rules offer it, the claim that it holds that peg.
pub(super) fn placings(game: &Game) -> impl Iterator<Item = Claim> {
    let at = |place| game.pegs_at(place).iter().map(move |&peg| Claim::At { place, peg });
    (0..game.length()).flat_map(at)
}
