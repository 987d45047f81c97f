//! The codes that a question is about, and what the game's constraints demand of them.

use super::pegset::PegSet;
use super::problem::{Choice, Column, Overlap, Problem, Span, Tallies};
use crate::code::engine::support::resources::{Resources, Stopped};
use crate::code::game::Constraint;
use crate::code::{Game, Peg};

/// The codes of a game that have an allowed peg at every place.
///
/// The engine reads a game's constraints only here. They are sorted by kind into the fields.
#[derive(Clone, Debug)]
pub(crate) struct Region<'a> {
    pub game: &'a Game,
    pub allowed: Vec<PegSet>,
    /// Guesses with their right places, which are never 0.
    pub rights: Vec<Scored<'a>>,
    /// Guesses with their pegs in common.
    pub commons: Vec<Scored<'a>>,
    pub shares: Vec<Share>,
    pub links: Vec<Link>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Scored<'a> {
    pub shown: &'a [Option<Peg>],
    pub total: u32,
}

/// The code holds exactly so many `copies` of the peg at `place`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Share {
    pub place: usize,
    pub copies: u32,
}

/// Two places hold the same peg, or different ones.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub places: [usize; 2],
    pub is_same: bool,
}

impl<'a> Region<'a> {
    /// Every code that fits. Facts, and guesses with no right place, already narrow the pegs.
    pub fn whole(game: &'a Game) -> Self {
        let mut allowed = vec![game.bag().pegs().collect::<PegSet>(); game.length()];
        let (mut rights, mut commons) = (Vec::new(), Vec::new());
        let (mut shares, mut links) = (Vec::new(), Vec::new());
        for constraint in game.constraints() {
            match constraint {
                Constraint::Among { place, pegs, wanted } => {
                    let (old, pegs) = (allowed[place], pegs.iter().copied().collect());
                    allowed[place] = if wanted { old.and(pegs) } else { old.without(pegs) };
                }
                Constraint::Right { shown, total: 0 } => {
                    shown_cells(shown).for_each(|(place, peg)| allowed[place].remove(peg));
                }
                Constraint::Right { shown, total } => {
                    rights.push(Scored { shown, total: total as u32 });
                }
                Constraint::Common { shown, total } => {
                    commons.push(Scored { shown, total: total as u32 });
                }
                Constraint::Copies { place, total } => {
                    shares.push(Share { place, copies: total as u32 });
                }
                Constraint::Same { places, wanted } => links.push(Link { places, is_same: wanted }),
            }
        }
        Self { game, allowed, rights, commons, shares, links }
    }

    /// The part whose codes begin with `prefix`.
    pub fn starting_with(&self, prefix: &[Peg]) -> Self {
        let mut part = self.clone();
        for (allowed, &peg) in part.allowed.iter_mut().zip(prefix) {
            *allowed = allowed.and(PegSet::only(peg));
        }
        part
    }

    /// For each peg, the copies that the bag lets a code hold.
    pub fn stocks(&self) -> Vec<Span> {
        let (bag, length) = (self.game.bag(), self.game.length());
        let copies = bag.pegs().map(|peg| bag.copies(peg));
        copies
            .map(|each| Span { least: each.least() as u32, most: each.most_in(length) as u32 })
            .collect()
    }

    /// The problem of the guesses alone, with these pegs at each place and these copies of each.
    pub fn problem(
        &self,
        resources: &Resources,
        allowed: &[PegSet],
        stocks: &[Span],
    ) -> Result<Problem, Stopped> {
        let length = self.game.length();
        let overlap =
            |&Scored { shown, total }| Overlap { shown: shown_copies(shown, stocks.len()), total };
        let mut problem = Problem {
            spans: self.rights.iter().map(|guess| Span::exactly(guess.total)).collect(),
            clues: self.rights.len(),
            overlaps: self.commons.iter().map(overlap).collect(),
            ..Problem::default()
        };

        let is_scarce = |&peg: &Peg| {
            let peg = usize::from(peg);
            stocks[peg] != Span { least: 0, most: length as u32 }
                || problem.overlaps.iter().any(|overlap| overlap.shown[peg] > 0)
        };
        let scarce: Vec<Peg> = self.game.bag().pegs().filter(is_scarce).collect();
        let size = length as u64 * (scarce.len() * size_of::<Choice>() + 2 * problem.clues) as u64;
        if size > resources.memory_limit().max(1 << 20) / 2 {
            return Err(Stopped::OutOfMemory);
        }
        problem.spans.extend(scarce.iter().map(|&peg| stocks[usize::from(peg)]));
        for overlap in &mut problem.overlaps {
            overlap.shown = scarce.iter().map(|&peg| overlap.shown[usize::from(peg)]).collect();
        }

        let mut tallies = vec![Tallies::new(); stocks.len()];
        for (place, allowed) in allowed.iter().enumerate() {
            let shown = self.rights.iter().map(|guess| guess.shown[place]);
            for (tally, peg) in shown.chain(scarce.iter().copied().map(Some)).enumerate() {
                if let Some(peg) = peg.filter(|&peg| allowed.contains(peg)) {
                    tallies[usize::from(peg)].push(tally as u16);
                }
            }
            let mut blank = PegSet::default();
            let mut choices = Vec::new();
            for peg in allowed.iter() {
                match std::mem::take(&mut tallies[usize::from(peg)]) {
                    tallies if tallies.is_empty() => blank.insert(peg),
                    tallies => choices.push(Choice { pegs: PegSet::only(peg), tallies }),
                }
            }
            choices.extend(
                (!blank.is_empty()).then(|| Choice { pegs: blank, tallies: Tallies::new() }),
            );
            problem.columns.push(Column { place, choices });
        }
        Ok(problem)
    }
}

/// The places of a guess that are not empty, with their pegs.
pub(crate) fn shown_cells(guess: &[Option<Peg>]) -> impl Iterator<Item = (usize, Peg)> {
    guess.iter().enumerate().filter_map(|(place, &peg)| Some((place, peg?)))
}

/// How many times a guess shows each of `kinds` pegs.
pub(crate) fn shown_copies(guess: &[Option<Peg>], kinds: usize) -> Vec<u32> {
    let mut copies = vec![0; kinds];
    shown_cells(guess).for_each(|(_, peg)| copies[usize::from(peg)] += 1);
    copies
}
