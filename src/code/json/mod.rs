//! Answers as they cross to another program: what the command prints with `--json`, and what the
//! web page receives.
//!
//! Each function takes the answer of the same name, and gives something to serialise. That is a
//! plain [`Value`](serde_json::Value), unless it can be very large or the page needs its type.
//! All keep to the same conventions. Counts are decimal strings, since they outgrow a JSON number.
//! Pegs go by name. Places, clues and lines count from 1.
//!
//! ```
//! use surmise::code::{Bag, Game, Solver, json};
//!
//! let game = Game::new(Bag::unlimited(["red", "blue"])?, 3)?;
//! let answer = json::count(&Solver::new().count(&game)?);
//! assert_eq!(serde_json::to_string(&answer)?, r#"{"count":"8"}"#);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod count;
mod explain;
mod odds;
mod parts;
mod sheet;
mod stored_tree;
mod suggest;
mod tree;
mod turns;

pub use count::{Count, Estimate, count, estimate, read_shard_count, shard_count, steps};
pub use explain::{Explanation, explanation, repairs};
pub use odds::{EstimatedOdds, Odds, estimated_odds, odds};
pub use sheet::{booklet, check, puzzle};
pub use stored_tree::{StoredTreeError, checkpoint, read_checkpoint, read_tree};
pub use suggest::{Preview, Suggestion, preview, suggestion};
pub use tree::{Tree, replay, simulation, tree};
pub use turns::{Ending, Points, ending, points};
