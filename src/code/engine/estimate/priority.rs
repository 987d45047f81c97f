//! The priority with which a run keeps each candidate.
//!
//! Priorities that trusted the guide alone would starve whatever it rates far too low. No run would
//! then see that part of the count, and the runs would agree on a wrong total. So they are a mixture
//! of three, as in Hesterberg, *Weighted average importance sampling and defensive mixture
//! distributions* (1995):
//!
//! | part | priority | protects |
//! | --- | --- | --- |
//! | most | weight × guess | nothing; it is the best if the guide is right |
//! | [`TEMPERED_SHARE`] | weight × a root of the guess | a state that is underrated for many steps |
//! | [`EVEN_SHARE`] | the same for all | one that is underrated without bound, for a step or two |

use crate::code::engine::support::thinning::{LANES, split};

/// No priority is lower than the highest by more than this power of two.
const RANGE: f32 = 30.0;
/// The defensive parts of the priorities, each as a share of those before it.
const TEMPERED_SHARE: f64 = 0.3;
const EVEN_SHARE: f64 = 0.04;
/// The power of the guess in a tempered rating. A guess that is a million times too low is then
/// only 32 times too low.
const TEMPER: f32 = 0.25;

/// A rating in which the guide's guess counts for less. `weight` is the rest of it.
#[inline(always)]
pub(super) fn temper(rating: f32, weight: f32) -> f32 {
    weight + TEMPER * (rating - weight)
}

/// Turns ratings into priorities, given how many `candidates` are worth anything.
///
/// A rating is the logarithm to base 2 of a candidate's weight times its guess, and −∞ if it is
/// worth nothing. Their [`temper`]ed forms are overwritten too.
#[inline(always)]
pub(super) fn prioritise(ratings: &mut [f32], tempered: &mut [f32], candidates: usize) {
    let total = exponentiate(ratings);
    let scale = (TEMPERED_SHARE * total / exponentiate(tempered)) as f32;
    let floor = (EVEN_SHARE * (1.0 + TEMPERED_SHARE) * total / candidates as f64) as f32;
    for (priority, tempered) in ratings.iter_mut().zip(tempered) {
        *priority += if *priority > 0.0 { scale * *tempered + floor } else { 0.0 };
    }
}

/// Turns logarithms into numbers in the same proportion, and gives their sum. Only −∞ becomes 0.
#[inline(always)]
fn exponentiate(logs: &mut [f32]) -> f64 {
    let mut highest = [f32::MIN; LANES];
    for chunk in logs.chunks(LANES) {
        for (&log, highest) in chunk.iter().zip(&mut highest) {
            *highest = if log > *highest { log } else { *highest };
        }
    }
    let highest = highest.into_iter().fold(f32::MIN, f32::max);
    for log in logs.iter_mut() {
        let power = rough_exp2((*log - highest).max(-RANGE));
        *log = if log.is_finite() { power } else { 0.0 };
    }
    split(logs, f64::INFINITY).0
}

/// 2^`power`, too high by at most 6%, for a power within the range of a float.
#[inline(always)]
fn rough_exp2(power: f32) -> f32 {
    const FRACTION_BITS: u32 = f32::MANTISSA_DIGITS - 1;
    f32::from_bits(((power + 127.0) * (1 << FRACTION_BITS) as f32) as i32 as u32)
}
