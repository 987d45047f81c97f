//! Advice that is built from many questions: what to guess, why, and what to set.

pub mod explain;
mod guesses;
pub(super) mod needed;
pub mod puzzle;
pub mod reasons;
pub mod simulate;
pub mod suggest;
pub mod tree;
