//! The part of the guide that knows which tallies rise and fall together.
//!
//! Lookaheads take tallies to be independent. But two guesses that show the same peg at a later
//! place gain there together, so a state in which one is behind and the other ahead is worse than
//! its lookaheads say. If what the later steps add were normal with covariance Σ, a state whose
//! tallies are off their expected values by *d* would be mended by the factor exp(−½ dᵀ(Σ⁻¹ −
//! diag(Σ)⁻¹) d). That is the density of a Gaussian copula.

use std::f64::consts::LOG2_E;
use std::ops::Range;
use std::sync::Arc;

use super::lookahead::Normal;
use super::system::{Move, Step, System, Value};
use crate::code::engine::support::ledger::Lease;
use crate::code::engine::support::resources::{Resources, Stopped};

/// The most tallies that are coupled. The work for a state grows with its square.
const MEMBERS: usize = 64;
/// A matrix serves until the steps that remain have grown by one part in this many.
const REFRESH: usize = 32;

/// The correction after one step.
pub(super) struct Copula {
    /// The tallies that are coupled, ascending.
    pub members: Arc<[usize]>,
    /// The value that each member is expected to have here.
    expected: Vec<f32>,
    /// The logarithm to base 2 of the factor is dᵀ `matrix` d.
    matrix: Arc<[f32]>,
}

impl Copula {
    /// The copula after each of these steps, given the odds of the moves. It couples the tallies
    /// that end within them, and whose targets are narrow.
    pub fn within(
        resources: &Resources,
        system: &System,
        odds: &[Vec<f64>],
        steps: Range<usize>,
        lease: &Lease<'_>,
    ) -> Result<Vec<Self>, Stopped> {
        let mut ends_here = vec![false; system.targets.len()];
        for (at, step) in system.steps.iter().enumerate() {
            step.tallies().into_iter().for_each(|tally| ends_here[tally] = steps.contains(&at));
        }
        let is_member = |&tally: &usize| {
            ends_here[tally] && system.targets[tally].least == system.targets[tally].most
        };
        let members: Arc<[usize]> = (0..ends_here.len()).filter(is_member).take(MEMBERS).collect();
        let size = members.len();
        let mut later = Moments { means: vec![0.0; size], covariance: vec![0.0; size * size] };
        let (mut matrix, mut due) = (Arc::from([]), 0);
        let mut copulas = Vec::new();
        for (remaining, at) in steps.rev().enumerate() {
            resources.report(None)?;
            if remaining >= due {
                lease.grow(size_of::<f32>() * size * size)?;
                (matrix, due) = (later.matrix(), remaining + 1 + remaining / REFRESH);
            }
            lease.grow(size_of::<Self>() + size_of::<f32>() * size)?;
            let expected = members.iter().zip(&later.means);
            let expected =
                expected.map(|(&tally, mean)| f64::from(system.targets[tally].most) - mean);
            let expected = expected.map(|value| value as f32).collect();
            copulas.push(Self { members: members.clone(), expected, matrix: Arc::clone(&matrix) });
            later.add(&system.steps[at], &odds[at], &members);
        }
        copulas.reverse();
        Ok(copulas)
    }

    /// The logarithm of the factor for a state to which the step adds nothing. It also writes, by
    /// tally, how that changes for each unit that a move adds, [`curvature`](Self::curvature) aside.
    #[inline(always)]
    pub fn log_factor(&self, values: &[Value], slopes: &mut [f32]) -> f32 {
        let (mut offsets, mut product) = ([0.0; MEMBERS], [0.0; MEMBERS]);
        let size = self.members.len();
        for (member, (&tally, expected)) in self.members.iter().zip(&self.expected).enumerate() {
            let offset = f32::from(values[tally]) - expected;
            offsets[member] = offset;
            let row = &self.matrix[member * size..][..size];
            product.iter_mut().zip(row).for_each(|(sum, entry)| *sum += offset * entry);
        }
        let mut log = 0.0;
        for ((&tally, offset), product) in self.members.iter().zip(offsets).zip(product) {
            slopes[tally] = 2.0 * product;
            log += offset * product;
        }
        log
    }

    /// The part of the logarithm that depends on the move alone.
    pub fn curvature(&self, made: &Move) -> f64 {
        let (terms, size) = (member_terms(made, &self.members), self.members.len());
        let entry = |one: usize, other: usize| f64::from(self.matrix[one * size + other]);
        let row = |&(one, amount): &(usize, f64)| {
            amount * terms.iter().map(|&(other, amount)| amount * entry(one, other)).sum::<f64>()
        };
        terms.iter().map(row).sum()
    }
}

/// What a move adds to the members, by their positions.
fn member_terms(made: &Move, members: &[usize]) -> Vec<(usize, f64)> {
    let member = |(tally, amount)| Some((members.binary_search(&tally).ok()?, f64::from(amount)));
    made.terms().filter_map(member).collect()
}

/// The means and the covariance of what some steps add to the members.
struct Moments {
    means: Vec<f64>,
    covariance: Vec<f64>,
}

impl Moments {
    fn add(&mut self, step: &Step, odds: &[f64], members: &[usize]) {
        let size = members.len();
        let mut means = vec![0.0; size];
        for (made, chance) in step.moves.iter().zip(odds) {
            let terms = member_terms(made, members);
            for &(one, amount) in &terms {
                means[one] += chance * amount;
                for &(other, other_amount) in &terms {
                    self.covariance[one * size + other] += chance * amount * other_amount;
                }
            }
        }
        for (one, mean) in means.iter().enumerate() {
            self.means[one] += mean;
            let row = self.covariance[one * size..].iter_mut();
            row.zip(&means).for_each(|(entry, other)| *entry -= mean * other);
        }
    }

    fn matrix(&self) -> Arc<[f32]> {
        let size = self.means.len();
        let mut matrix = self.covariance.clone();
        matrix.iter_mut().step_by(size + 1).for_each(|variance| *variance += Normal::GRAIN);
        let variances: Vec<f64> = matrix.iter().step_by(size + 1).copied().collect();
        invert(&mut matrix, size);
        let diagonal = matrix.iter_mut().step_by(size + 1);
        diagonal.zip(variances).for_each(|(entry, variance)| *entry -= 1.0 / variance);
        matrix.iter().map(|entry| (-0.5 * LOG2_E * entry) as f32).collect()
    }
}

/// Gauss–Jordan elimination in place. A positive definite matrix needs no choice of pivots.
fn invert(matrix: &mut [f64], size: usize) {
    for pivot in 0..size {
        let mut own = matrix[pivot * size..][..size].to_vec();
        let scale = 1.0 / std::mem::replace(&mut own[pivot], 1.0);
        own.iter_mut().for_each(|entry| *entry *= scale);
        for row in matrix.chunks_mut(size) {
            let factor = std::mem::take(&mut row[pivot]);
            row.iter_mut().zip(&own).for_each(|(entry, own)| *entry -= factor * own);
        }
        matrix[pivot * size..][..size].copy_from_slice(&own);
    }
}
