//! Divides a game's codes among shards.
//!
//! The division is planned for a fixed, imaginary machine, with arithmetic that is the same on
//! every real one. So it depends only on the game and the number of shards.

use std::fmt::Write;
use std::ops::{ControlFlow, RangeInclusive};

use num_bigint::BigUint;

use super::planner::Planner;
use super::regions::census;
use super::solve::{profiles, solve};
use super::splitting::split_for_sweeps;
use crate::code::engine::methods::Kind;
use crate::code::engine::methods::halves::{self, Slice};
use crate::code::engine::model::answer::Goal;
use crate::code::engine::model::problem::Problem;
use crate::code::engine::model::region::Region;
use crate::code::engine::pairs::couples::Couples;
use crate::code::engine::reduce::reduce;
use crate::code::engine::reduce::split::Split;
use crate::code::engine::support::ledger::table_bytes;
use crate::code::engine::support::resources::{Resources, Stopped};

const IMAGINED_MEMORY: u64 = 2 << 30;
/// Cutting a sweep into pieces multiplies its work by about this much.
const SPLIT_OVERHEAD: f64 = 4.0;
/// A search loses nothing by being cut, and many pieces even the shards out.
const SEARCH_PIECES_PER_SHARD: usize = 16;
/// A sweep forecast at fewer nanoseconds than this is cut up whatever that wastes.
const QUICK_SWEEP: f64 = 2e7;
/// Cutting a slower one must speed up the slowest shard by this much.
const WORTHWHILE_GAIN: f64 = 1.5;
/// The pieces take at most about this much memory between them.
const MAX_BYTES: u64 = 8 << 20;

pub(crate) struct Division {
    shards: usize,
    parts: Parts,
}

enum Parts {
    /// Each shard joins its own buckets of the same two halves.
    Slices(Box<Problem>, halves::Deal),
    /// The shards take these disjoint problems in turn.
    Pieces(Vec<Problem>),
    /// The same for the region's own cases, which are too many to keep.
    Cases,
    /// The same for pieces of a pairing.
    Couples(Vec<Couples>),
    /// The same for the words that fit.
    Words,
}

impl Division {
    pub fn new(resources: &Resources, region: &Region<'_>, shards: usize) -> Result<Self, Stopped> {
        if region.game.words().is_some() {
            return Ok(Self { shards, parts: Parts::Words });
        } else if region.game.is_pairing() {
            let pieces = Couples::new(region).map_or_else(Vec::new, |whole| {
                let affordable = (MAX_BYTES / whole.bytes()) as usize;
                whole.cut_into(shards.min(affordable))
            });
            return Ok(Self { shards, parts: Parts::Couples(pieces) });
        }
        let imagined = resources.clone().threads(1).memory(IMAGINED_MEMORY);
        let Some(pieces) = reduced_cases(&imagined, region)? else {
            return Ok(Self { shards, parts: Parts::Cases });
        };
        let mut is_searched = false;
        if let [problem] = &pieces[..]
            && !problem.columns.is_empty()
            && shards > 1
        {
            let profiles = profiles(&imagined, problem)?;
            let outlook =
                Planner::new(&imagined, problem, Goal::Count, profiles.as_ref()).outlook()?;
            let kind = outlook.method.map(|method| method.kind);
            is_searched = kind == Some(Kind::Search);
            let sliced =
                halves::Deal::new(problem, Goal::Count, table_bytes(&imagined) as f64, shards);
            // A shard cannot change its plan, and where tables are best, halves can be far over forecast.
            let limit = outlook.time
                * match outlook.method {
                    Some(method) if method.name != "halves" => 1.0,
                    _ => SPLIT_OVERHEAD,
                };
            if let Some(plan) =
                sliced.filter(|plan| plan.cost.time < limit && plan.buckets >= shards as f64)
            {
                return Ok(Self { shards, parts: Parts::Slices(Box::new(problem.clone()), plan) });
            }
            let is_one_sweep = kind == Some(Kind::Sweep);
            if is_one_sweep && outlook.time > QUICK_SWEEP && problem.overlaps.is_empty() {
                let mut pieces = cut_sweep(&imagined, problem, outlook.time, shards)?;
                if pieces.len() == 1 {
                    // Settling a few columns gains little, but no piece is larger than the whole.
                    pieces = cut_into(resources, pieces, shards..=shards, &Split::narrowest)?;
                }
                return Ok(Self { shards, parts: Parts::Pieces(pieces) });
            }
        }
        let pieces = if is_searched {
            cut_into(
                resources,
                pieces,
                shards * SEARCH_PIECES_PER_SHARD..=usize::MAX,
                &Split::plain,
            )
        } else {
            cut_into(resources, pieces, shards..=usize::MAX, &|piece| {
                split_for_sweeps(&imagined, piece, Goal::Count)
            })
        };
        Ok(Self { shards, parts: Parts::Pieces(pieces?) })
    }

    /// The codes of one shard, numbered from 0.
    pub fn count(
        self,
        resources: &Resources,
        region: &Region<'_>,
        index: usize,
    ) -> Result<BigUint, Stopped> {
        match self.parts {
            Parts::Cases => {
                let (mut count, mut turns) = (BigUint::ZERO, (0..self.shards).cycle());
                region.for_each_unlike_case(resources, |problem, orbits| {
                    if turns.next() == Some(index) {
                        count += solve(resources, problem, Goal::Count)?.count * orbits.size();
                    }
                    Ok(ControlFlow::Continue(()))
                })?;
                Ok(count)
            }
            Parts::Couples(pieces) => {
                let own = pieces.into_iter().skip(index).step_by(self.shards);
                own.map(|piece| Ok(piece.census(resources, Goal::Count)?.count)).sum()
            }
            Parts::Words => {
                let words = census(resources, region, Goal::Count)?.count;
                Ok((words + (self.shards - 1 - index)) / self.shards)
            }
            Parts::Slices(problem, plan) => {
                let counted = plan.run(
                    resources,
                    &problem,
                    Goal::Count,
                    Slice { index, count: self.shards },
                )?;
                Ok(counted.count
                    * problem.settled.iter().map(|(_, pegs)| pegs.len()).product::<BigUint>())
            }
            Parts::Pieces(pieces) => {
                let own = pieces
                    .into_iter()
                    .enumerate()
                    .filter(|&(number, _)| shard_of(number, self.shards) == index);
                own.map(|(_, piece)| Ok(solve(resources, piece, Goal::Count)?.count)).sum()
            }
        }
    }

    /// Text that differs between any two ways of dividing one game.
    pub fn description(&self) -> String {
        let mut text = format!("{} shards\n", self.shards);
        // Writing to a string cannot fail.
        let _ = match &self.parts {
            Parts::Cases | Parts::Couples(_) | Parts::Words => Ok(()),
            Parts::Slices(_, plan) => writeln!(text, "{:?} {}", plan.halves, plan.buckets as u64),
            Parts::Pieces(pieces) => pieces.iter().try_for_each(|piece| {
                piece.cells().chain(piece.settled.iter().copied()).try_for_each(
                    |(place, pegs)| write!(text, "{place}:{:?} ", pegs.iter().next()),
                )?;
                writeln!(
                    text,
                    "{:?}",
                    piece.spans.iter().map(|span| (span.least, span.most)).collect::<Vec<_>>()
                )
            }),
        };
        text
    }
}

/// The shard that takes a piece. They are dealt back and forth, since they come largest first.
fn shard_of(piece: usize, shards: usize) -> usize {
    let turn = piece % (2 * shards);
    turn.min(2 * shards - 1 - turn)
}

/// Problems whose counts add up to the region's, unless they are too many to keep.
fn reduced_cases(
    resources: &Resources,
    region: &Region<'_>,
) -> Result<Option<Vec<Problem>>, Stopped> {
    let (mut pieces, mut bytes, mut is_too_many) = (Vec::new(), 0, false);
    region.for_each_unlike_case(resources, |mut problem, orbits| {
        bytes += problem.bytes();
        // A further place that is free to take any peg of an orbit multiplies the count by it.
        problem.settled.extend((region.game.length()..).zip(orbits.iter()));
        pieces.extend(reduce(resources, problem)?);
        is_too_many = bytes > MAX_BYTES && pieces.len() > 1;
        Ok(if is_too_many { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })?;
    Ok((!is_too_many).then_some(pieces))
}

/// Splits a sweep that takes `time`, in rounds that each make the slowest shard clearly quicker.
/// Gives the slowest piece first.
///
/// Pieces cannot merge their states, so each can be as slow as the whole. After the first round,
/// the work may grow only to the cube root of `shards` times the whole.
pub(crate) fn cut_sweep(
    resources: &Resources,
    whole: &Problem,
    time: f64,
    shards: usize,
) -> Result<Vec<Problem>, Stopped> {
    let affordable = (MAX_BYTES / whole.bytes()) as usize;
    let timed = |piece: Problem| (Planner::sweep_time(resources, &piece, Goal::Count), piece);
    let slowest_shard = |pieces: &[(f64, Problem)]| {
        let mut times = vec![0.0; shards.min(pieces.len())];
        (0..).zip(pieces).for_each(|(number, (time, _))| times[shard_of(number, shards)] += time);
        times.into_iter().fold(0.0, f64::max)
    };
    let (mut pieces, mut budget) = (vec![(time, whole.clone())], f64::INFINITY);
    'rounds: loop {
        let goal = slowest_shard(&pieces) / WORTHWHILE_GAIN;
        let mut finer: Vec<_> = pieces.iter().filter(|(time, _)| *time < goal).cloned().collect();
        let mut total: f64 = finer.iter().map(|(time, _)| time).sum();
        for (_, piece) in &pieces[..pieces.len() - finer.len()] {
            if piece.columns.is_empty() {
                break 'rounds;
            }
            let split = split_for_sweeps(resources, piece, Goal::Count);
            for (time, part) in split.pieces(piece).map(timed) {
                resources.report(None)?;
                total += time;
                let is_wasteful = time >= goal || total > budget.min(goal * shards as f64);
                if is_wasteful || finer.len() >= affordable {
                    break 'rounds;
                }
                finer.push((time, part));
            }
        }
        finer.sort_by(|a, b| b.0.total_cmp(&a.0));
        if slowest_shard(&finer) >= goal {
            break;
        }
        (pieces, budget) = (finer, time * libm::cbrt(shards as f64));
    }
    Ok(pieces.into_iter().map(|(_, piece)| piece).collect())
}

/// Splits the largest of some simplified problems until there are as many as `wanted`, or the next
/// split would make too many. Gives the largest first.
fn cut_into(
    resources: &Resources,
    pieces: Vec<Problem>,
    wanted: RangeInclusive<usize>,
    split: &dyn Fn(&Problem) -> Split,
) -> Result<Vec<Problem>, Stopped> {
    let sized = |piece: Problem| {
        let tallies = piece.spans[..piece.clues].iter().map(|span| span.most + 1);
        let rows = piece.columns.iter().map(|column| column.choices.len() as u32);
        (tallies.chain(rows).map(|factor| libm::log(factor.into())).sum::<f64>().to_bits(), piece)
    };
    let affordable = (MAX_BYTES / pieces.iter().map(Problem::bytes).max().unwrap_or(1)) as usize;
    let (wanted, most) = (affordable.min(*wanted.start()), *wanted.end());
    let mut pieces: Vec<(u64, Problem)> = pieces.into_iter().map(sized).collect();
    pieces.sort_by_key(|&(size, _)| size);
    // A split whose parts all fail adds no piece, so the splits need a bound of their own.
    for _ in 0..4 * wanted {
        resources.report(None)?;
        let is_enough = pieces.len() >= wanted;
        let Some((size, largest)) =
            pieces.pop_if(|(_, largest)| !is_enough && !largest.columns.is_empty())
        else {
            break;
        };
        let split = split(&largest);
        // A split into very many pieces gives way to the one into fewest.
        let split =
            if split.len(&largest) > affordable { Split::narrowest(&largest) } else { split };
        if pieces.len() + split.len(&largest) > most {
            pieces.push((size, largest));
            break;
        }
        for (size, piece) in split.pieces(&largest).map(sized) {
            pieces.insert(pieces.partition_point(|&(other, _)| other <= size), (size, piece));
        }
    }
    Ok(pieces.into_iter().rev().map(|(_, piece)| piece).collect())
}
