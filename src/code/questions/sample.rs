//! Codes drawn exactly uniformly.
//!
//! Where many rows fit, rows are drawn blindly until one does. Otherwise a rank is drawn and counts
//! lead to the code of that rank. Neither depends on the method that counted.

use std::ops::ControlFlow;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::code::engine::{self, Mixes, PegSet, Region, factorial, falling};
use crate::code::{Game, Peg, Solver, Stopped};
use crate::random::Random;

/// Rows are drawn blindly if one in this many fits, or that times the places in a long game.
const BLIND_TRIES: usize = 512;
/// Ranks take a count for each bit by which the codes outnumber those that a batch lists. Each such
/// bit, up to a limit, is worth this many tries more.
const TRIES_PER_BIT: usize = 2048;
const MOST_BITS: u64 = 64;
/// The most work for which a bag's rows are ranked by their mixes of pegs, to draw from them.
const MIXING_WORK: f64 = 3e7;
/// Ranks that are looked up together, sharing their counts.
const BATCH: u64 = 1 << 14;
/// A branch is listed if it has at most this many codes for each rank in it.
const LISTED_PER_RANK: usize = 1024;

impl Solver {
    /// Hands `visit` `draws` independent, exactly uniform codes, or none if nothing fits.
    ///
    /// The codes depend only on the game and the seed. `visit` may end the draws with `Break`.
    ///
    /// # Errors
    /// If the work is [`Stopped`].
    pub fn sample(
        &self,
        game: &Game,
        draws: u64,
        seed: u64,
        mut visit: impl FnMut(&[Peg]) -> ControlFlow<()>,
    ) -> Result<(), Stopped> {
        let region = Region::whole(game);
        let count = self.count_region(&region)?;
        if count == BigUint::ZERO {
            return Ok(());
        }
        let mut random = Random::new(seed);
        let unlisted = (&count / (BATCH * LISTED_PER_RANK as u64)).bits().min(MOST_BITS) as usize;
        let tries = BLIND_TRIES * (game.length() / 8).max(1) + TRIES_PER_BIT * unlisted;
        let most_rows = &count * tries;
        if let Some(mut urn) = Urn::within(self, &region, &most_rows)? {
            for _ in 0..draws {
                if visit(urn.draw_code(self, game, &mut random)?).is_break() {
                    break;
                }
            }
            return Ok(());
        }
        let batch = (self.memory_limit() / 16 / (game.length() as u64 + 64)).clamp(1, BATCH);
        for first in (0..draws).step_by(batch as usize) {
            let ranks =
                (0..batch.min(draws - first)).map(|_| random.below_big(&count)).zip(0..).collect();
            if self
                .codes_of_ranks(&region, &count, ranks)?
                .iter()
                .try_for_each(|code| visit(code))
                .is_break()
            {
                break;
            }
        }
        Ok(())
    }

    /// The first code that [`sample`](Self::sample) draws from this seed, unless nothing fits.
    pub(crate) fn sample_one(&self, game: &Game, seed: u64) -> Result<Option<Vec<Peg>>, Stopped> {
        let mut drawn = None;
        self.sample(game, 1, seed, |code| {
            drawn = Some(code.to_vec());
            ControlFlow::Break(())
        })?;
        Ok(drawn)
    }

    /// The code of each rank among the `count` codes of a region, at the position that comes with it.
    fn codes_of_ranks(
        &self,
        region: &Region<'_>,
        count: &BigUint,
        mut ranks: Vec<(BigUint, usize)>,
    ) -> Result<Vec<Vec<Peg>>, Stopped> {
        let length = region.game.length();
        let listable = usize::try_from(self.memory_limit() / 8 / (length as u64 + 16))
            .unwrap_or(usize::MAX)
            .max(1);
        let mut codes = vec![Vec::new(); ranks.len()];
        ranks.sort_unstable();
        let mut pending = vec![(region.clone(), count.clone(), ranks)];
        while let Some((mut branch, count, mut ranks)) = pending.pop() {
            if count <= (LISTED_PER_RANK * ranks.len()).min(listable).into() {
                let pegs = engine::all_codes(self.resources(), &branch)?;
                let mut listed: Vec<&[Peg]> = pegs.chunks(length).collect();
                listed.sort_unstable();
                for (rank, position) in ranks {
                    codes[position] = listed[rank.to_usize().unwrap_or_default()].to_vec();
                }
                continue;
            }
            // Halve the pegs of the first place that has several: the lower codes, then the higher.
            let place = branch.allowed.iter().position(|pegs| pegs.len() > 1).unwrap_or_default();
            let (pegs, mut lower) = (branch.allowed[place], branch.clone());
            let half = pegs.len() as usize / 2;
            lower.allowed[place] = pegs.iter().take(half).collect();
            branch.allowed[place] = pegs.iter().skip(half).collect();
            let below = self.count_region(&lower)?;
            let mut higher = ranks.split_off(ranks.partition_point(|(rank, _)| *rank < below));
            higher.iter_mut().for_each(|(rank, _)| *rank -= &below);
            let halves = [(branch, count - &below, higher), (lower, below, ranks)];
            pending.extend(halves.into_iter().filter(|(_, _, ranks)| !ranks.is_empty()));
        }
        Ok(codes)
    }
}

/// Draws uniformly from a set of rows that holds every code.
struct Urn<'a> {
    source: Source<'a>,
    /// The last draw. For [`Source::Shuffle`], it is followed by the rest of the bag.
    row: Vec<Peg>,
}

enum Source<'a> {
    /// Each place takes one of its own pegs.
    Places(Vec<Vec<Peg>>),
    /// The places take their pegs out of the bag.
    Shuffle,
    /// The same where that would favour some rows: a mix of pegs is drawn first, and then shuffled.
    Mixes(Mixes),
    /// These people are shuffled, and paired off in that order.
    People(Vec<Peg>),
    /// The words that fit.
    Words(Vec<&'a [Peg]>),
}

impl<'a> Urn<'a> {
    /// An urn of at most so many rows, if there is one.
    fn within(
        solver: &Solver,
        region: &Region<'a>,
        most_rows: &BigUint,
    ) -> Result<Option<Self>, Stopped> {
        let (urn, rows) = Self::plain(solver, region)?;
        if rows <= *most_rows {
            return Ok(Some(urn));
        } else if !matches!(urn.source, Source::Places(_)) {
            return Ok(None);
        }
        let mixes = Mixes::new(region, MIXING_WORK, solver.resources())?;
        let mixes = mixes.filter(|mixes| mixes.rows() <= *most_rows);
        Ok(mixes.map(|mixes| Self { source: Source::Mixes(mixes), ..urn }))
    }

    /// Of the urns that take no work to make, the one with the fewest rows, and their number.
    fn plain(solver: &Solver, region: &Region<'a>) -> Result<(Self, BigUint), Stopped> {
        let (game, bag, length) = (region.game, region.game.bag(), region.game.length());
        let of = |source| Self { source, row: vec![0; length] };
        if let Some(words) = game.words() {
            let fitting = engine::fitting_words(solver.resources(), region, words)?;
            let rows = fitting.len().into();
            return Ok((of(Source::Words(fitting)), rows));
        } else if game.is_pairing() {
            let pairings = (1..length).step_by(2).product();
            return Ok((of(Source::People(bag.pegs().collect())), pairings));
        }
        let independent: BigUint = region.allowed.iter().map(|pegs| pegs.len()).product();
        let copies = || bag.supply(length);
        // Shuffling is uniform over rows only if each row takes its pegs in equally many ways.
        let supply: usize = copies().sum();
        if supply == length || copies().all(|copies| copies <= 1) {
            let shuffled = copies().fold(falling(supply as u32, length as u32), |rows, copies| {
                rows / factorial(copies as u32)
            });
            if shuffled < independent {
                let row = bag
                    .pegs()
                    .zip(copies())
                    .flat_map(|(peg, copies)| std::iter::repeat_n(peg, copies))
                    .collect();
                return Ok((Self { source: Source::Shuffle, row }, shuffled));
            }
        }
        let pegs = region.allowed.iter().map(|&pegs| PegSet::iter(pegs).collect()).collect();
        Ok((of(Source::Places(pegs)), independent))
    }

    fn draw_code(
        &mut self,
        solver: &Solver,
        game: &Game,
        random: &mut Random,
    ) -> Result<&[Peg], Stopped> {
        for tries in 0u64.. {
            if tries % 1024 == 0 {
                solver.report(None)?;
            }
            self.draw_row(game.length(), random);
            if game.fits(&self.row[..game.length()]) {
                break;
            }
        }
        Ok(&self.row[..game.length()])
    }

    fn draw_row(&mut self, length: usize, random: &mut Random) {
        let row = &mut self.row;
        match &mut self.source {
            Source::Places(places) => {
                for (held, pegs) in row.iter_mut().zip(places) {
                    *held = pegs[random.below(pegs.len())];
                }
            }
            Source::Shuffle => {
                for place in 0..length {
                    let other = place + random.below(row.len() - place);
                    row.swap(place, other);
                }
            }
            Source::Mixes(mixes) => {
                *row = mixes.pegs_of(random.below_big(&mixes.rows()));
                random.shuffle(row);
            }
            Source::People(people) => {
                random.shuffle(people);
                for &[person, other] in people.as_chunks().0 {
                    (row[usize::from(person)], row[usize::from(other)]) = (other, person);
                }
            }
            Source::Words(words) => row.copy_from_slice(words[random.below(words.len())]),
        }
    }
}
