//! Sheets: games as people write and export them.
//!
//! Every line and every column gets a role, and none is guessed. Reading has three steps.
//!
//! 1. Text becomes an `outline` of lines, and a line becomes `token`s or `cells`.
//! 2. Roles are given. The `settings` make the `rules`. A `table` may claim a header, titles and
//!    rows, and gives each column a role. Without one, `pasted` lines are tidied. Any other `line` is
//!    a comment or a clue.
//! 3. The `body` settles the `length` and the `scoring`, and builds the game.
//!
//! A role is settled by a setting or by a short closed list. Otherwise the reader asks, and offers
//! the settings that select each likely reading.

mod body;
pub(crate) mod cells;
mod comments;
mod declaration;
mod length;
mod line;
mod names;
pub(crate) mod outline;
mod pasted;
mod pegs;
mod puzzle;
mod rules;
mod score;
mod scoring;
mod sentence;
mod settings;
pub(crate) mod table;
mod title;
mod token;
pub(super) mod typed;
mod words;

pub(super) use body::read;
pub(super) use declaration::whole_number;
pub(crate) use line::mistyped_setting;
pub(super) use outline::{declares_pegs, written};
pub(crate) use token::quoted;
