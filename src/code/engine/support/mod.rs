//! Tools that know nothing of games: resources, memory, packed states and arithmetic.

pub(super) mod cost;
pub(super) mod dense;
pub(super) mod forest;
pub(super) mod layers;
pub(super) mod ledger;
mod meter;
pub(super) mod numbers;
pub(super) mod resources;
pub(super) mod thinning;
pub(super) mod threads;
pub(super) mod trace;
