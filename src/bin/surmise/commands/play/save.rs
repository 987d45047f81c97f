//! The file that a game is kept in.
//!
//! Nothing of anyone else's is lost: only a saved game is opened, and only the lines of its turns
//! are added or removed.

use std::io;
use std::path::Path;

use surmise::code::edit::{self, Edit, EditError};
use surmise::code::read::{self, Document, Overrides};
use surmise::code::turns::{Match, MatchError};

use crate::commands::kept_file::KeptFile;
use crate::frame::Failure;

/// The file, and the game in it unless it is yet to be made.
pub fn open(path: &Path) -> Result<(KeptFile, Option<Match>), Failure> {
    let file = KeptFile::open(path, "a saved game")?;
    let Some(bytes) = file.bytes() else { return Ok((file, None)) };
    let document = parse(bytes).map_err(|error| {
        let is_damaged_save = bytes.starts_with(b"format:");
        if is_damaged_save { Failure::unreadable(&file.name, error) } else { file.foreign() }
    })?;
    let saved = document.saved();
    let (Some(_), Some(tries), Some(role), Some(seed)) =
        (document.version(), saved.tries(), saved.role(), saved.seed())
    else {
        return Err(file.foreign());
    };
    let play = Match::new(document.game().clone(), tries, role, seed).map_err(|error| {
        let line = match error {
            MatchError::Foul(turn, _) => format!(", line {}", document.lines()[turn]),
            _ => String::new(),
        };
        let help = "mend or remove that line, or give --save the name of a new file";
        Failure::usage(format!("{}{line}: {error}", file.name), help)
    })?;
    Ok((file, Some(play)))
}

/// Brings the file up to date with a match that is at most a turn ahead of it or behind it.
pub fn keep(file: &mut KeptFile, play: &Match) -> io::Result<()> {
    let text = file.bytes().map_or_else(|| Ok(Some(play.sheet())), |bytes| edited(bytes, play));
    let Some(text) = text.map_err(io::Error::other)? else { return Ok(()) };
    if !parse(text.as_bytes()).is_ok_and(|document| *document.game() == *play.game()) {
        return Err(io::Error::other("the game would not read back the same"));
    }
    file.replace(text.into_bytes())
}

fn parse(bytes: &[u8]) -> Result<Document, read::ReadError> {
    read::document(bytes, &Overrides::new())
}

/// The file's text with a turn added or removed, or `None` if it is up to date.
fn edited(bytes: &[u8], play: &Match) -> Result<Option<String>, EditError> {
    let kept = parse(bytes)?.lines().len();
    let change = match play.game().clues().get(kept) {
        Some(turn) => Edit::Add { clue: turn.clone(), label: None },
        None if kept > play.turns() => Edit::Remove { index: play.turns() },
        None => return Ok(None),
    };
    edit::apply(&read::text(bytes)?, &Overrides::new(), &change).map(Some)
}
