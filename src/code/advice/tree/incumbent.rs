//! The best move so far on one set, and which others are still worth a trial.

use super::goal::{Cost, FAILURE};
use super::weights::Candidate;

/// The width of a search that tries every move.
pub(super) const FULL: usize = usize::MAX;

/// Each move has a rank. Of two moves with one cost the lower rank wins, whichever ends first.
pub(super) struct Incumbent {
    /// No move costs less.
    least: Cost,
    /// The cost and the rank to beat, and the move that has them.
    lead: (Cost, usize),
    best: Option<usize>,
    /// The least bound of the moves that have lost.
    least_lost: Cost,
}

impl Incumbent {
    /// No move yet, in a search for a cost from `least` up to, but without, `limit`.
    pub fn new(least: Cost, limit: Cost) -> Self {
        Self { least, lead: (limit, 0), best: None, least_lost: FAILURE }
    }

    /// Adds a move to the `shortlist` of those that are worth a trial, if it is one.
    ///
    /// A narrow search keeps the first of each of the `width` best ratings, in order and hopeless
    /// or not, since the limit must not decide which moves it knows.
    #[inline]
    pub fn offer(&mut self, shortlist: &mut Vec<Candidate>, width: usize, candidate: Candidate) {
        if width != FULL {
            if shortlist.get(width - 1).is_none_or(|last| candidate.rating < last.rating)
                && let Err(rank) = shortlist.binary_search_by_key(&candidate.rating, |it| it.rating)
            {
                shortlist.insert(rank, candidate);
                shortlist.truncate(width);
            }
        } else if candidate.bound < self.lead.0 {
            shortlist.push(candidate);
        } else {
            self.least_lost = self.least_lost.min(candidate.bound);
        }
    }

    /// The cost that a move must stay under to take the lead. If its bound does not, it has lost.
    pub fn limit_for(&mut self, rank: usize, bound: Cost) -> Option<Cost> {
        let (cost, leader) = self.lead;
        let limit = cost + Cost::from(rank < leader);
        if bound.max(self.least) >= limit {
            self.least_lost = self.least_lost.min(bound);
            return None;
        }
        Some(limit)
    }

    /// Records a trial under `limit`, whose `cost` is only a bound unless it is below that.
    pub fn enter(&mut self, rank: usize, play: usize, cost: Cost, limit: Cost) {
        if cost < limit && (cost, rank) < self.lead {
            (self.lead, self.best) = ((cost, rank), Some(play));
        } else {
            self.least_lost = self.least_lost.min(cost);
        }
    }

    /// Once every move has had its trial: the cost and the move that has it, or else a bound.
    pub fn result(&self) -> (Cost, Option<usize>) {
        (if self.best.is_some() { self.lead.0 } else { self.least_lost.max(self.least) }, self.best)
    }
}
