//! The counting engine. `docs/architecture.md` is its map.
//!
//! A game becomes core problems ([`model`]), which are simplified, taken apart and counted
//! ([`reduce`]) by whichever method [`plan`] expects to be fastest.

/// Compiles a function for several levels of x86 SIMD, and picks one when it is first called.
macro_rules! simd {
    ($function:item) => {
        #[multiversion::multiversion(targets(
            "x86_64+avx512f+avx512bw+avx512dq+avx512vl+avx512vpopcntdq+bmi1+bmi2+popcnt",
            "x86_64+avx2+bmi1+bmi2+popcnt",
        ))]
        $function
    };
}

mod estimate;
mod listing;
mod methods;
mod model;
mod pairs;
mod plan;
mod reduce;
mod support;
#[cfg(test)]
mod tests;

pub(super) use self::estimate::{Finding, Sampler};
pub(super) use self::listing::backtrack::{Stride, Walk};
pub(super) use self::listing::words::fitting_words;
#[cfg(any(test, feature = "unstable-methods"))]
pub(super) use self::methods::METHODS;
pub(super) use self::model::answer::Goal;
pub(super) use self::model::mixes::Mixes;
pub(super) use self::model::pegset::PegSet;
pub(super) use self::model::region::Region;
pub(super) use self::plan::division::Division;
pub(super) use self::plan::regions::{all_codes, census};
pub(super) use self::plan::replies::black_white_spread;
pub(super) use self::support::numbers::{factorial, falling};
pub(super) use self::support::resources::Resources;
pub use self::support::resources::{Progress, Stopped};
pub(super) use self::support::threads::locked;
pub use self::support::trace::{Forecast, Run, RunEnd, Trace};
