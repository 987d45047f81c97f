//! The flags that ask about another moment of a game, or about one that never was.

use surmise::code::read::Document;

use super::Failure;

#[derive(Default, clap::Args)]
pub struct WhatIf {
    /// Take the game as it stood after this clue: its number, or a label such as "Night 3"
    #[arg(long, value_name = "CLUE")]
    after: Option<String>,
    /// Add a clue for this run, written as in a sheet, such as "Ann is Bo"; may be repeated
    #[arg(long, value_name = "LINE", allow_hyphen_values = true)]
    assume: Vec<String>,
}

impl WhatIf {
    pub fn is_asked(&self) -> bool {
        self.after.is_some() || !self.assume.is_empty()
    }

    /// The assumptions come after the cut, in whichever order the flags were given.
    pub(super) fn apply(&self, mut document: Document) -> Result<Document, Failure> {
        if let Some(clue) = &self.after {
            document =
                document.after(clue).map_err(|error| Failure::unreadable("--after", error))?;
        }
        self.assume.iter().try_fold(document, |document, line| {
            document.assume(line).map_err(|error| Failure::unreadable("--assume", error))
        })
    }
}
