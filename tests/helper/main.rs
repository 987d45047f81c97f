//! Odds, advice, explanations, puzzles and play: against brute force, on real games, and as
//! commands.

#[cfg(feature = "cli")]
mod advice_commands;
mod brute;
mod explain;
mod puzzle;
mod real;
mod reasons;
mod reductions;
mod simulate;
mod suggest;
mod what_if;

#[cfg(feature = "cli")]
mod commands;
#[cfg(feature = "cli")]
mod estimates;
#[cfg(feature = "cli")]
mod limits;
#[cfg(all(feature = "cli", unix))]
mod manual;
#[cfg(feature = "cli")]
mod marking;
#[cfg(feature = "cli")]
mod play;
#[cfg(feature = "cli")]
mod rules;
#[cfg(feature = "cli")]
mod run;
#[cfg(feature = "cli")]
mod shards;
#[cfg(all(feature = "cli", unix))]
mod terminal;
