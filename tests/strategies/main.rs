//! Whole strategies, and the advice that rests on them: against published optima, against a search
//! without pruning, and as commands. The checker replays every tree.

mod advice;
mod checker;
mod games;
mod guesses;
mod limits;
mod optima;
mod unpruned;

#[cfg(feature = "cli")]
mod commands;
#[cfg(feature = "cli")]
#[allow(dead_code)]
#[path = "../helper/run.rs"]
mod run;
#[cfg(feature = "cli")]
mod stored;
