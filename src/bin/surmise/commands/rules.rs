//! The rules of a game that has no clues yet, for `play` and `puzzle`.

use std::path::PathBuf;

use surmise::code::Game;

use crate::frame::{Failure, HeaderFlags, Loaded, WhatIf, output};

/// A sheet's header, or the flags that stand in for one.
#[derive(clap::Args)]
pub struct Rules {
    /// A sheet whose header gives the rules [default: the flags alone]
    file: Option<PathBuf>,
    #[command(flatten)]
    pub flags: HeaderFlags,
}

impl Rules {
    pub fn are_given(&self) -> bool {
        self.file.is_some() || self.flags.are_given()
    }

    /// The sheet, if one was named.
    pub fn load(&self) -> Result<Option<Loaded>, Failure> {
        self.file.as_deref().map(|path| self.flags.load(path, &WhatIf::default())).transpose()
    }

    /// The game without clues, from what [`load`](Self::load) gave.
    pub fn game_in(&self, loaded: Option<Loaded>) -> Result<Game, Failure> {
        let Some(loaded) = loaded else { return self.flags.game_in(None, &WhatIf::default()) };
        if !loaded.game().clues().is_empty() {
            output::note(&format!(
                "{} gives only the rules; its clues are not used",
                loaded.source
            ));
        }
        Ok(loaded.game().after(0))
    }
}

/// The failure of a command that must draw a secret, under rules that allow none.
pub fn no_secret(rules: &Game) -> Failure {
    let cause = format!("no secret can be drawn: {}", bag_fault(rules));
    Failure::usage(cause, "change --bag or --length")
}

/// Why no secret can be drawn from the bag of a game in which none can.
pub fn bag_fault(game: &Game) -> String {
    let (bag, length) = (game.bag(), game.length());
    let least: usize = bag.pegs().map(|peg| bag.copies(peg).least()).sum();
    let most: usize = bag.pegs().map(|peg| bag.copies(peg).most_in(length)).sum();
    if least > length {
        format!("the length is {length}, but the bag's least copies add up to {least}")
    } else if most < length {
        format!("the length is {length}, but the bag holds only {most}")
    } else {
        "the bag can supply none of the words".to_owned()
    }
}
