//! How often the peg at each place also stands at another: on a show, who is in the double match.

use num_bigint::BigUint;

use super::odds::Odds;
use crate::code::engine::{self, Goal, Region};
use crate::code::{Copies, Game, Solver, Stopped};

/// Up to this many pegs in all codes, looking at each code is quicker than the odds for each peg.
const LISTED_PEGS: u64 = 1 << 20;
/// The counted work that is quick, for a game of a show's size and for any other.
const LONGEST_SHOW: usize = 14;
const QUICK_FOR_A_SHOW: f64 = 2e9;
const QUICK: f64 = 1e8;

/// When to count the places that share their peg, which may take the odds once more for each peg.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sharing {
    /// Only if [`Game::sharing_matters`], and it takes little work. That depends on the game, and
    /// not on the machine's speed.
    IfQuick,
    /// If the game [`can_share`](Game::can_share), however long it takes.
    Always,
}

impl Game {
    /// Whether the bag lets two places hold the same peg.
    pub fn can_share(&self) -> bool {
        self.options().is_none() && self.bag().supply(self.length()).any(|most| most > 1)
    }

    /// Whether the bag makes it a question who shares a peg: it counts out several copies of one,
    /// as a show with a double match does, and it also lets some peg stand alone.
    ///
    /// Where pegs repeat freely, as the answers of an exam do, sharing one means nothing.
    pub fn sharing_matters(&self) -> bool {
        let length = self.length();
        let copies = || self.bag().pegs().map(|peg| self.bag().copies(peg));
        let supply: usize = self.bag().supply(length).sum();
        let can_be_alone = |copies: Copies| {
            let most = copies.most_in(length);
            (copies.least()..=most).contains(&1) && supply - most + 1 >= length
        };
        copies().any(|copies| copies.most().is_some() && copies.most_in(length) > 1)
            && copies().any(can_be_alone)
    }
}

impl Solver {
    /// The [`odds`](Self::odds), with [`Odds::shared`] where `sharing` asks for it.
    ///
    /// # Errors
    /// If the work is [`Stopped`].
    pub fn odds_with_sharing(&self, game: &Game, sharing: Sharing) -> Result<Odds, Stopped> {
        let odds = self.odds(game)?;
        let count_alone = |solver: &Self| solver.alone(game, &odds);
        let alone = match sharing {
            Sharing::Always if game.can_share() => Some(count_alone(self)?),
            Sharing::IfQuick if game.sharing_matters() => {
                let is_like_a_show = (game.bag().kinds()..=LONGEST_SHOW).contains(&game.length());
                let budget = if is_like_a_show { QUICK_FOR_A_SHOW } else { QUICK };
                match self.attempt(budget, count_alone) {
                    Err(Stopped::OutOfMemory) => None,
                    alone => alone?,
                }
            }
            Sharing::Always | Sharing::IfQuick => None,
        };
        let shared = alone.map(|alone| alone.iter().map(|alone| odds.count() - alone).collect());
        Ok(odds.with_shared(shared))
    }

    /// For each place, how many of the codes with these `odds` have its peg nowhere else.
    fn alone(&self, game: &Game, odds: &Odds) -> Result<Vec<BigUint>, Stopped> {
        let (bag, length) = (game.bag(), game.length());
        let listable = LISTED_PEGS.min(self.memory_limit() / 8);
        if game.words().is_some() || odds.count() * length <= listable.into() {
            let (mut alone, mut copies) = (vec![0u32; length], vec![0u32; bag.kinds()]);
            for code in engine::all_codes(self.resources(), &Region::whole(game))?.chunks(length) {
                let pegs = code.iter().copied().map(usize::from);
                pegs.clone().for_each(|peg| copies[peg] += 1);
                for (alone, peg) in alone.iter_mut().zip(pegs.clone()) {
                    *alone += u32::from(copies[peg] == 1);
                }
                pegs.for_each(|peg| copies[peg] = 0);
            }
            return Ok(alone.into_iter().map(BigUint::from).collect());
        }
        // A peg is alone at a place in those codes that hold it once, and there.
        let mut alone = vec![BigUint::ZERO; length];
        for peg in bag.pegs() {
            if bag.copies(peg).most_in(length) <= 1 {
                (0..length).for_each(|place| alone[place] += odds.ways(place, peg));
            } else if bag.copies(peg).least() <= 1 {
                let once = game.with_bag(bag.with_copies(peg, Copies::between(1, 1)));
                let census = engine::census(self.resources(), &Region::whole(&once), Goal::Ways)?;
                let cells = census.ways.iter().filter(|((_, pegs), _)| pegs.contains(peg));
                cells.for_each(|((place, _), ways)| alone[*place] += ways);
            }
        }
        Ok(alone)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_code_from_many_kinds_is_not_given_the_time_of_a_show() {
        let sheet = "bag: 0-99*2 100-199*3\n1 2 3 4 5 6 7 8  1 right\n8 9 1 3 10 11 2 12  1 right";
        let game: Game = sheet.parse().unwrap();
        let odds = |solver: &Solver| solver.odds_with_sharing(&game, Sharing::IfQuick);
        assert!(Solver::new().attempt(2.0 * QUICK, odds).unwrap().is_some());
    }
}
