//! Local search for a guess, where there are too many to rate them all.
//!
//! A climb changes one peg, or exchanges two, for as long as that improves the rating. In a
//! pairing it changes two couples instead. The guess is always legal. Work is counted in codes scored.

use super::rating::{Rater, Rating, WORK_PER_GUESS};
use crate::code::advice::guesses::{Key, legal, swaps};
use crate::code::{Game, Peg};

/// How many later places each place is tried in exchange with, in one round.
const PARTNERS: usize = 12;

pub(super) struct Climber<'a> {
    rater: Rater,
    game: &'a Game,
    /// For each peg, the most copies in a guess.
    supply: Vec<usize>,
    /// The places whose pegs may change, in order.
    free: Vec<usize>,
    guess: Vec<Peg>,
    /// The copies of each peg in `guess`.
    laid: Vec<usize>,
    /// The replies to `guess`.
    keys: Vec<Key>,
    /// The replies to `guess` with one place empty.
    lifted: Vec<Key>,
    /// The replies to a neighbour of `guess`.
    trial: Vec<Key>,
    rating: Rating,
    pub work_left: usize,
}

impl<'a> Climber<'a> {
    /// A climber that may do so much `work` over all its climbs.
    pub fn new(game: &'a Game, rater: Rater, work: usize) -> Self {
        let (supply, kept) = (legal::supply(game), legal::kept(game));
        Self {
            game,
            free: (0..kept.len()).filter(|&place| kept[place].is_none()).collect(),
            guess: Vec::new(),
            laid: vec![0; supply.len()],
            supply,
            keys: Vec::new(),
            lifted: vec![0; rater.columns.codes],
            trial: vec![0; rater.columns.codes],
            rating: Rating { cost: u64::MAX, cannot_win: true },
            work_left: work,
            rater,
        }
    }

    /// Climbs from `start` until no step helps or the work is spent.
    pub fn climb(&mut self, start: &[Peg]) -> (Rating, Vec<Peg>) {
        self.guess = start.to_vec();
        self.laid.fill(0);
        start.iter().for_each(|&peg| self.laid[usize::from(peg)] += 1);
        self.keys = self.rater.columns.score(start);
        self.rating = self.rater.rate(&self.keys);
        // Where places are independent, an exchange is merely two changes.
        let is_scarce = self.supply.iter().any(|&most| most < start.len());
        let partners = if is_scarce || self.rater.columns.has_whites { PARTNERS } else { 0 };

        let (free, mut since_gain) = (self.free.clone(), 0);
        for (index, &place) in free.iter().enumerate().cycle() {
            if since_gain == free.len() || self.work_left == 0 {
                break;
            }
            let (before, others) = (self.rating, free[index + 1..].iter().copied());
            if self.game.is_pairing() {
                others.for_each(|other| self.exchange([place, other]));
            } else {
                self.change(place);
                others.take(partners).for_each(|other| self.exchange([place, other]));
            }
            since_gain = if self.rating < before { 0 } else { since_gain + 1 };
        }
        (self.rating, self.guess.clone())
    }

    /// Puts the best peg at `place`.
    fn change(&mut self, place: usize) {
        let (old, columns) = (self.guess[place], &self.rater.columns);
        self.laid[usize::from(old)] -= 1;
        columns.lift(&self.keys, place, old, self.laid[usize::from(old)], &mut self.lifted);
        let spare = (0..self.supply.len()).filter(|&peg| self.laid[peg] < self.supply[peg]);
        let spare: Vec<Peg> = spare.map(|peg| peg as Peg).filter(|&peg| peg != old).collect();
        let best = if columns.has_whites || spare.is_empty() {
            spare.iter().map(|&peg| (self.rate_laid(place, peg), peg)).min()
        } else {
            self.best_without_whites(place, &spare)
        };
        if let Some((rating, peg)) = best.filter(|&(rating, _)| rating < self.rating) {
            let others = self.laid[usize::from(peg)];
            self.rater.columns.lay(&self.lifted, place, peg, others, &mut self.keys);
            (self.rating, self.guess[place]) = (rating, peg);
        }
        self.laid[usize::from(self.guess[place])] += 1;
    }

    fn rate_laid(&mut self, place: usize, peg: Peg) -> Rating {
        let others = self.laid[usize::from(peg)];
        self.rater.columns.lay(&self.lifted, place, peg, others, &mut self.trial);
        self.rate_trial()
    }

    /// Rates all `pegs` in one pass: a peg moves up by one key just the codes that hold it here.
    fn best_without_whites(&mut self, place: usize, pegs: &[Peg]) -> Option<(Rating, Peg)> {
        let lowest = usize::from(self.lifted.iter().copied().min()?);
        let span = usize::from(self.lifted.iter().copied().max()?) + 2 - lowest;
        let mut holders = vec![0u32; self.supply.len() * span];
        for (&key, &held) in self.lifted.iter().zip(self.rater.columns.at(place)) {
            holders[usize::from(held) * span + usize::from(key) - lowest] += 1;
        }
        let mut all = vec![0; span];
        for row in holders.chunks_exact(span) {
            all.iter_mut().zip(row).for_each(|(all, &some)| *all += some);
        }
        self.spend(self.lifted.len() + 2 * holders.len());

        let reaches_win = lowest + span - 1 == usize::from(self.rater.columns.win);
        let rate = |peg: Peg| {
            let moved = &holders[usize::from(peg) * span..][..span];
            let arrived = std::iter::once(&0).chain(moved);
            let sizes = all.iter().zip(moved).zip(arrived).map(|((all, up), new)| all - up + new);
            self.rater.rate_split(sizes, reaches_win && moved[span - 2] > 0)
        };
        pegs.iter().map(|&peg| (rate(peg), peg)).min()
    }

    /// Makes an exchange between two places if that helps.
    fn exchange(&mut self, places: [usize; 2]) {
        let (columns, guess) = (&self.rater.columns, &self.guess);
        let pairs = swaps(self.game, guess, places);
        match *pairs {
            [only] => columns.exchange(&self.keys, guess, only, &mut self.trial),
            // The two share no place, so the second need not see the first in the guess.
            [first, second] => {
                columns.exchange(&self.keys, guess, first, &mut self.lifted);
                columns.exchange(&self.lifted, guess, second, &mut self.trial);
            }
            _ => return,
        }
        let rating = self.rate_trial();
        if rating < self.rating {
            self.rating = rating;
            pairs.into_iter().for_each(|[place, other]| self.guess.swap(place, other));
            std::mem::swap(&mut self.keys, &mut self.trial);
        }
    }

    fn rate_trial(&mut self) -> Rating {
        self.spend(self.trial.len());
        self.rater.rate(&self.trial)
    }

    fn spend(&mut self, work: usize) {
        self.work_left = self.work_left.saturating_sub(work + WORK_PER_GUESS);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::advice::guesses::Rows;
    use crate::code::{Bag, Clue, Copies, Reply, Scoring, Solver, Strategy};

    #[test]
    fn a_climb_ends_where_no_small_change_helps() {
        for scoring in [Scoring::Right, Scoring::BlackWhite] {
            for copies in [Copies::UNLIMITED, Copies::at_most(2)] {
                let bag = Bag::new(["a", "b", "c", "d"].map(|name| (name, copies))).unwrap();
                let mut game = Game::new(bag, 5).unwrap().with_scoring(scoring);
                game.push(Clue::guess(&[0, 0, 1, 2, 3], Reply::Right(2))).unwrap();
                game.push(Clue::guess(&[1, 0, 3, 3, 2], Reply::Right(1))).unwrap();
                check_climbs(&game);
            }
        }
    }

    fn check_climbs(game: &Game) {
        let codes = Solver::new().first_codes(game, usize::MAX).unwrap();
        let codes = Rows::of(game.length(), codes.iter().map(Vec::as_slice));
        let rater = || Rater::new(game, &codes, Strategy::Lookahead);
        let judge = rater();
        let rate = |guess: &[Peg]| {
            let parts = codes.split(|code| Some(game.scoring().reply(guess, code)));
            judge.rate_split(parts.values().map(|part| part.len() as u32), game.fits(guess))
        };
        let mut climber = Climber::new(game, rater(), usize::MAX);
        for start in codes.iter().step_by(5) {
            let (rating, top) = climber.climb(start);
            assert!(game.bag().can_supply(top.iter().copied()));
            assert_eq!(rating, rate(&top));
            for (place, peg) in (0..top.len()).flat_map(|at| (0..4).map(move |peg| (at, peg))) {
                let mut changed = top.clone();
                changed[place] = peg;
                let is_legal = game.bag().can_supply(changed.iter().copied());
                assert!(!is_legal || rate(&changed) >= rating);
                changed.clone_from(&top);
                changed.swap(place, peg.into());
                assert!(game.bag().has_only(Copies::UNLIMITED) || rate(&changed) >= rating);
            }
        }
    }
}
