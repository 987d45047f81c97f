//! One tally's part of the guide: how likely the later steps are to bring it to its target.

use std::f64::consts::LOG2_E;

use super::system::Target;

/// Stands for the logarithm of 0. It is finite so that it can be added and taken away again, and
/// so low that no sum of true logarithms comes near it.
pub(super) const HOPELESS: f64 = -1e12;

/// The values from `first` to `last` that a tally can hold between two steps.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub first: i32,
    pub last: i32,
}

impl Window {
    pub fn len(self) -> usize {
        (self.last - self.first + 1).max(0) as usize
    }
}

/// A normal approximation to what some steps add to a tally.
///
/// It is fitted where it is needed, near the target, to moves whose odds were multiplied by
/// e^(`tilt` × amount) to get there. That factor is then taken out again.
#[derive(Clone, Copy)]
pub(super) struct Normal {
    pub mean: f64,
    pub variance: f64,
    pub tilt: f64,
    pub target: Target,
}

impl Normal {
    /// Keeps the curve from being narrower than whole numbers allow.
    pub const GRAIN: f64 = 0.25;

    /// The natural logarithm of the chance to get from `value` to the target, up to a constant.
    pub fn log_chance(&self, value: i32) -> f64 {
        let variance = self.variance + Self::GRAIN;
        let beyond_mean = |end: i32| f64::from(end - value) - self.mean;
        let (least, most) = (beyond_mean(self.target.least), beyond_mean(self.target.most));
        let likeliest = (-self.tilt * variance).clamp(least, most);
        -likeliest * (self.tilt + likeliest / (2.0 * variance))
    }
}

pub(super) enum Lookahead {
    /// A logarithm for each value from `first` on.
    Table { first: i32, logs: Box<[f32]> },
    /// For a tally with too many values to tabulate.
    Normal(Window, Box<Normal>),
}

impl Lookahead {
    pub fn table(window: Window, chances: &[f64]) -> Self {
        let log = |&chance: &f64| if chance > 0.0 { libm::log2(chance) } else { HOPELESS } as f32;
        Self::Table { first: window.first, logs: chances.iter().map(log).collect() }
    }

    /// The logarithm to base 2 of the chance from this value, up to a constant. It is near
    /// [`HOPELESS`] only if the target is certainly out of reach.
    #[inline(always)]
    pub fn log_chance(&self, value: i32) -> f64 {
        match self {
            Self::Table { first, logs } => {
                logs.get((value - first) as usize).map_or(HOPELESS, |&log| log.into())
            }
            Self::Normal(window, normal) if (window.first..=window.last).contains(&value) => {
                normal.log_chance(value) * LOG2_E
            }
            Self::Normal(..) => HOPELESS,
        }
    }
}
