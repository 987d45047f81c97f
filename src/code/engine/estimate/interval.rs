//! What independent runs say about the count, and whether to believe them.
//!
//! The estimate is the mean of the runs' totals, each weighted by its width. Their spread gives an
//! interval, which is right if the mean is near normal. It is not where codes are sparse: most runs
//! then fall short and a rare one makes up for them, so runs can agree and all be wrong. The signs
//! of that are a total that rests on few paths, and one run that outweighs the rest.
//!
//! No sign shows a part of the count that every run has missed. The guide and the thinning are made
//! to leave no such part, and the interval is widened by one that is too small to have shown.

use super::wide_float::WideFloat;

/// No interval rests on fewer runs.
const LEAST_RUNS: usize = 24;
/// Nor on runs whose totals rest, on average, on fewer independent finds.
const LEAST_EFFECTIVE_SIZE: f64 = 4.0;
/// Nor on a run that gives more than this share of the estimate.
const LARGEST_SHARE: f64 = 0.2;
/// A wider interval than this, as the logarithm of high over estimate, is not believed.
const WIDEST: f64 = 0.3;
/// The chance that an interval or a lower bound may have of being wrong.
const RISK: f64 = 0.05;
/// The interval allows for a part of the count that gets this many times too few of the states.
const STARVATION: f64 = 10.0;
/// The lower bound shares its stake among bets that start at each of this many first runs.
const STARTS: usize = 256;

/// One run, as far as the count is concerned.
pub(super) struct RunTotal {
    pub width: usize,
    pub total: WideFloat,
    /// See [`Paths::effective_size`](super::paths::Paths::effective_size).
    pub effective_size: f64,
}

#[derive(Default)]
pub(super) struct Totals {
    pub runs: Vec<RunTotal>,
}

impl Totals {
    /// The share of each run in the mean.
    fn weights(&self) -> impl Iterator<Item = (f64, &RunTotal)> {
        let widths = self.widths();
        self.runs.iter().map(move |run| (run.width as f64 / widths, run))
    }

    fn widths(&self) -> f64 {
        self.runs.iter().map(|run| run.width as f64).sum()
    }

    /// The estimate. It is zero if no run has found a code.
    pub fn mean(&self) -> WideFloat {
        self.weights().fold(WideFloat::ZERO, |sum, (weight, run)| sum + run.total * weight)
    }

    /// The share of the estimate that comes from the latest run. The estimate must not be zero.
    pub fn latest_share(&self) -> f64 {
        let share = |(weight, run): (f64, &RunTotal)| weight * run.total.over(self.mean());
        self.weights().last().map_or(0.0, share)
    }

    /// Half of the 95% interval for a share of the count, given its standard error over the runs.
    pub fn half_width(&self, standard_error: f64) -> f64 {
        // Student's t would be near 1.96 + 2.5 / runs. The rest allows for skew, and for stopping
        // as soon as the interval looks narrow enough.
        let quantile = 2.1 + 4.0 * self.weights().map(|(weight, _)| weight * weight).sum::<f64>();
        // Runs that agree exactly may all have missed a part too small for any state to land in.
        let unseen = -libm::log(RISK) * STARVATION / self.widths();
        quantile * standard_error + unseen
    }

    /// The factor by which the count may differ from the mean either way, if the runs can be
    /// believed.
    pub fn factor(&self) -> Option<f64> {
        let mean = self.mean();
        if self.runs.len() < LEAST_RUNS || mean.is_zero() {
            return None;
        }
        let (mut variance, mut effective_size, mut largest) = (0.0, 0.0, 0.0);
        for (weight, run) in self.weights() {
            let share = weight * run.total.over(mean);
            variance += (share - weight) * (share - weight) / (1.0 - weight);
            effective_size += weight * run.effective_size.min(run.width as f64);
            largest = share.max(largest);
        }
        let spread = self.half_width(variance.sqrt());
        let is_sound =
            effective_size >= LEAST_EFFECTIVE_SIZE && largest <= LARGEST_SHARE && spread <= WIDEST;
        is_sound.then(|| libm::exp(spread))
    }

    /// A number that the count is below with a chance of at most [`RISK`], whatever the runs'
    /// distribution and whenever they are stopped.
    ///
    /// To test a count, stake half of the capital on each run, at odds that are fair if the count is
    /// right. The capital is then a martingale, and by Ville's inequality it rarely grows large. So
    /// the counts at which it does are too low. See Waudby-Smith and Ramdas, *Estimating means of
    /// bounded random variables by betting* (2024).
    pub fn lower_bound(&self) -> WideFloat {
        let mean = self.mean();
        if mean.is_zero() {
            return mean;
        }
        let is_too_low = |share: f64| {
            let capital = self.runs.iter().enumerate().fold(0.0, |capital: f64, (number, run)| {
                let fresh = if number < STARTS { 1.0 / STARTS as f64 } else { 0.0 };
                (capital + fresh) * (0.5 + 0.5 * run.total.over(mean) / share)
            });
            capital >= 1.0 / RISK
        };
        let mut shares = std::iter::successors(Some(1.0), |share| Some(share * 0.9));
        let share = shares.find(|&share| share < 1e-6 || is_too_low(share));
        mean * share.filter(|&share| is_too_low(share)).unwrap_or(0.0)
    }
}
