//! Nearly uniform codes from a Markov chain.
//!
//! The chain moves among the rows that the bag allows, by changing a peg or exchanging two, or
//! among pairings by changing two couples. A row's energy is how far it is from the clues, summed,
//! and a step uphill is taken by the Metropolis rule. All rows of energy 0 are then equally likely,
//! and those are the codes that fit. The temperature drifts so that the chain spends a set share of
//! its time on them.

use crate::code::advice::guesses::{Rows, swaps};
use crate::code::game::Constraint;
use crate::code::{Game, Peg, Solver, Stopped};
use crate::random::Random;

/// The chain aims to be on a code at one step in this many.
const STEPS_PER_HIT: usize = 16;
/// The steps between changes of temperature.
const BLOCK: usize = 512;
/// The steps that a chain takes for each code that it yields, if that many clues allow.
const STEPS_PER_CODE: usize = 320;
/// A step costs one unit for each this many clues.
const CLUES_PER_UNIT: usize = 32;

/// About `wanted` codes that fit, and at least `start`, which must fit. They may repeat.
///
/// The game must have no word list.
pub(super) fn walk(
    solver: &Solver,
    game: &Game,
    start: &[Peg],
    wanted: usize,
    seed: u64,
) -> Result<Rows, Stopped> {
    let mut chain = Chain::new(game, start);
    let mut random = Random::new(seed);
    let pace = STEPS_PER_CODE.max(8 * game.length()) / (1 + chain.gaps.len() / CLUES_PER_UNIT);
    let spacing = pace.div_ceil(STEPS_PER_HIT).max(1);
    let blocks = (wanted * spacing * STEPS_PER_HIT).div_ceil(BLOCK);
    let warm_up = blocks / 8 + 32;

    let mut codes = Rows::new(game.length());
    // The chance of taking a step that raises the energy by one.
    let mut heat = 0.25;
    for block in 0..warm_up + blocks {
        if block % 64 == 0 {
            solver.report(None)?;
        }
        let mut hits = 0;
        for step in block * BLOCK..(block + 1) * BLOCK {
            chain.step(&mut random, heat);
            if chain.energy == 0 {
                hits += 1;
                if block >= warm_up && step % spacing == 0 && codes.len() < 2 * wanted {
                    codes.push(&chain.row);
                }
            }
        }
        let surplus = (hits * STEPS_PER_HIT) as f64 / BLOCK as f64 - 1.0;
        let drift = if block < warm_up { 0.05 } else { 0.01 };
        heat = (heat * (1.0 + drift * surplus.min(4.0))).clamp(0.001, 1.0);
    }
    if codes.len() == 0 {
        codes.push(start);
    }
    Ok(codes)
}

/// No peg: an empty place, or a place that a fact is silent on.
const NONE: i16 = -1;

struct Chain<'a> {
    game: &'a Game,
    row: Vec<Peg>,
    /// The copies of each peg in `row`, and the least and the most that the bag allows.
    held: Vec<i16>,
    bounds: Vec<(i16, i16)>,
    /// `[place][clue]`: the peg shown, for each clue that says how many of its cells are right.
    shown: Vec<Vec<i16>>,
    /// `[peg][clue]`: the copies shown, for each clue with whites.
    copies: Vec<Vec<i16>>,
    /// What `row` scores less what it should: first the clues of `shown`, then those of `copies`.
    gaps: Vec<i16>,
    /// The gaps after the step that is being weighed.
    trial: Vec<i16>,
    /// A place, and how many places must hold its peg.
    shares: Vec<(usize, i16)>,
    /// The other constraints, each of which adds one to the energy while it fails.
    facts: Vec<Constraint<'a>>,
    energy: u32,
}

impl<'a> Chain<'a> {
    fn new(game: &'a Game, start: &[Peg]) -> Self {
        let (bag, length) = (game.bag(), game.length());
        let mut shown = vec![Vec::new(); length];
        let mut copies = vec![Vec::new(); bag.kinds()];
        let (mut shares, mut facts) = (Vec::new(), Vec::new());
        let mut show = |cell: &dyn Fn(usize) -> Option<Peg>| {
            for (place, column) in shown.iter_mut().enumerate() {
                column.push(cell(place).map_or(NONE, i16::from));
            }
        };
        for constraint in game.constraints() {
            match constraint {
                Constraint::Right { shown, .. } => show(&|place| shown[place]),
                Constraint::Common { shown, .. } => {
                    let tally = tally(bag.kinds(), shown.iter().flatten());
                    copies.iter_mut().zip(tally).for_each(|(column, n)| column.push(n));
                }
                Constraint::Among { place, pegs: &[peg], .. } => {
                    show(&|other| (other == place).then_some(peg));
                }
                Constraint::Copies { place, total } => shares.push((place, total as i16)),
                Constraint::Among { .. } | Constraint::Same { .. } => facts.push(constraint),
            }
        }
        // Whole vectors spare each step a scalar tail.
        shown.iter_mut().for_each(|column| column.resize(column.len().next_multiple_of(8), NONE));
        copies.iter_mut().for_each(|column| column.resize(column.len().next_multiple_of(8), 0));
        let bounds = bag.pegs().map(|peg| bag.copies(peg));
        let gaps = vec![0; shown[0].len() + copies[0].len()];
        Self {
            game,
            row: start.to_vec(),
            held: tally(bag.kinds(), start),
            bounds: bounds.map(|n| (n.least() as i16, n.most_in(length) as i16)).collect(),
            shown,
            copies,
            trial: gaps.clone(),
            gaps,
            shares,
            facts,
            energy: 0,
        }
    }

    fn step(&mut self, random: &mut Random, heat: f64) {
        // One random number supplies the whole step. The slight bias of scaling is of no account here.
        let bits = random.next_u64();
        let pick = |shift: u32, bound: usize| ((bits >> shift & 0xf_ffff) * bound as u64) >> 20;
        let place = pick(0, self.row.len()) as usize;
        let draw = (bits >> 41) as f64 / f64::from(1 << 23);
        let old = self.row[place];
        if !self.game.is_pairing() && bits >> 40 & 1 == 0 {
            let new = pick(20, self.held.len()) as Peg;
            let (from, to) = (usize::from(old), usize::from(new));
            if old != new
                && self.held[from] > self.bounds[from].0
                && self.held[to] < self.bounds[to].1
            {
                self.trial.copy_from_slice(&self.gaps);
                self.replace(place, new);
                self.recount(from, to);
                if !self.accept(draw, heat) {
                    self.row[place] = old;
                    self.held[from] += 1;
                    self.held[to] -= 1;
                }
            }
        } else {
            let pairs = swaps(self.game, &self.row, [place, pick(20, self.row.len()) as usize]);
            self.trial.copy_from_slice(&self.gaps);
            for &[place, other] in &pairs {
                let old = self.row[place];
                self.replace(place, self.row[other]);
                self.replace(other, old);
            }
            if !pairs.is_empty() && !self.accept(draw, heat) {
                pairs.into_iter().for_each(|[place, other]| self.row.swap(place, other));
            }
        }
    }

    /// Puts `peg` at `place`, and brings the trial's right places up to date.
    fn replace(&mut self, place: usize, peg: Peg) {
        let (old, new) = (i16::from(self.row[place]), i16::from(peg));
        self.row[place] = peg;
        let gaps = self.trial.as_chunks_mut::<8>().0;
        for (gaps, shown) in gaps.iter_mut().zip(self.shown[place].as_chunks::<8>().0) {
            let change = shown.map(|shown| i16::from(shown == new) - i16::from(shown == old));
            *gaps = std::array::from_fn(|lane| gaps[lane] + change[lane]);
        }
    }

    /// Trades a copy of one peg for another, and brings the trial's common pegs up to date.
    fn recount(&mut self, from: usize, to: usize) {
        self.held[from] -= 1;
        let (fewer, more) = (self.held[from], self.held[to]);
        self.held[to] += 1;
        let gaps = self.trial[self.shown[0].len()..].as_chunks_mut::<8>().0;
        let [lost, gained] = [from, to].map(|peg| self.copies[peg].as_chunks::<8>().0);
        for ((gaps, lost), gained) in gaps.iter_mut().zip(lost).zip(gained) {
            *gaps = std::array::from_fn(|lane| {
                gaps[lane] + i16::from(gained[lane] > more) - i16::from(lost[lane] > fewer)
            });
        }
    }

    /// Keeps the trial if `draw`, uniform below 1, is under `heat` to the power of its rise.
    fn accept(&mut self, draw: f64, heat: f64) -> bool {
        let holders = |place: usize| self.held[usize::from(self.row[place])];
        let shares = self.shares.iter().map(|&(place, places)| holders(place) - places);
        let distance = |gap: i16| u32::from(gap.unsigned_abs());
        let gaps = self.trial.as_chunks::<8>().0.iter().map(|gaps| gaps.map(distance));
        let facts = self.facts.iter().map(|fact| u32::from(!fact.holds_for(&self.row)));
        let gaps = gaps.map(|lanes| lanes.iter().sum::<u32>());
        let energy = gaps.chain(shares.map(distance)).chain(facts).sum();
        let accepted = draw < (self.energy..energy).fold(1.0, |chance, _| chance * heat);
        if accepted {
            self.energy = energy;
            std::mem::swap(&mut self.gaps, &mut self.trial);
        }
        accepted
    }
}

/// The copies of each peg among `pegs`.
fn tally<'a>(kinds: usize, pegs: impl IntoIterator<Item = &'a Peg>) -> Vec<i16> {
    let mut copies = vec![0; kinds];
    pegs.into_iter().for_each(|&peg| copies[usize::from(peg)] += 1);
    copies
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::{Bag, Clue, Copies, Reply};

    #[test]
    fn the_chain_visits_the_fitting_codes_evenly() {
        let copies =
            [Copies::between(1, 2), Copies::at_most(1), Copies::UNLIMITED, Copies::at_most(3)];
        let bag = Bag::new(["a", "b", "c", "d"].into_iter().zip(copies)).unwrap();
        let mut game = Game::new(bag, 5).unwrap();
        let pegs = vec![Some(0), Some(2), None, Some(2), Some(3)];
        let reply = Reply::BlackWhite { right: 1, misplaced: 2 };
        game.push(Clue::Guess { pegs, reply }).unwrap();
        game.push(Clue::guess(&[3, 3, 0, 1, 2], Reply::Right(2))).unwrap();
        game.push(Clue::IsNot { place: 2, peg: 1 }).unwrap();
        game.push(Clue::SharedBy { place: 0, places: 2 }).unwrap();

        let solver = Solver::new();
        let codes = solver.first_codes(&game, usize::MAX).unwrap();
        let walked = walk(&solver, &game, &codes[0], 4000, 1).unwrap();
        assert!(codes.len() >= 10 && walked.len() >= 2000);
        assert!(walked.iter().all(|code| game.fits(code)));
        for code in &codes {
            let visits = walked.iter().filter(|visited| visited == code).count();
            let share = (visits * codes.len()) as f64 / walked.len() as f64;
            assert!((0.6..1.5).contains(&share), "{code:?} has {share} of its due");
        }
    }
}
