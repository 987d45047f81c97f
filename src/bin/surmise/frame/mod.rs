//! What every command shares: global flags, input, output, progress and failure.

mod context;
mod diagnostic;
mod failure;
pub mod files;
mod input;
mod interrupt;
mod machine;
mod options;
pub mod output;
pub mod progress;
pub mod spreadsheet;
mod threads;
mod what_if;

pub use context::Context;
#[cfg(unix)]
pub use diagnostic::for_shell;
pub use failure::Failure;
pub use input::{GameInput, HeaderFlags, Loaded};
pub use options::{Options, between, one_of, positive};
#[cfg(unix)]
pub use options::{seconds, size};
pub use threads::{Timer, in_parallel};
pub use what_if::WhatIf;
