//! Trees in files: `--check` and `--save`.

use std::fmt::Display;
use std::io;
use std::path::Path;

use surmise::code::json::{self, StoredTreeError};
use surmise::code::tree::{Checkpoint, ReplayError, Tries};
use surmise::code::{Game, write};

use super::print::figures;
use crate::commands::kept_file::KeptFile;
use crate::frame::{Context, Failure, files, output};

/// The memory that reading takes for each byte of JSON.
const BYTES_PER_BYTE: u64 = 12;

/// Replays the tree in a file, and prints its true figures.
pub fn check(
    context: &Context,
    game: &Game,
    path: &Path,
    tries: Option<Tries>,
) -> Result<(), Failure> {
    let name = path.display();
    let bytes = files::read(path)?;
    let unfit = |cause: &dyn Display| {
        let help = "give --check what `surmise tree --json` prints for this game";
        Failure::usage(format!("{name} is no tree for this game: {cause}"), help)
    };
    let moves = json::read_tree(game, affordable(context, &bytes)?).map_err(|it| unfit(&it))?;
    match context.solver().replay(game, moves, tries) {
        Ok(root) if root.codes() == 0 => Err(Failure::NoCodeFits),
        Ok(root) if context.json() => output::json(&json::replay(&root)),
        Ok(root) => output::print(&format!("It wins every game. {}", figures(&root))),
        Err(ReplayError::Lost(code, flaw)) => {
            let cause = format!("{name} does not win against {}: {flaw}", write::code(game, &code));
            Err(Failure::Other { code: 1, cause, help: String::new() })
        }
        Err(ReplayError::Stopped(stopped)) => Err(stopped.into()),
        Err(error) => Err(unfit(&error)),
    }
}

/// The file of a search, and its checkpoint unless it is empty or yet to be made.
pub fn open(
    context: &Context,
    game: &Game,
    path: &Path,
) -> Result<(KeptFile, Option<Checkpoint>), Failure> {
    let file = KeptFile::open(path, "a saved search")?;
    let Some(bytes) = file.bytes().filter(|bytes| !bytes.is_empty()) else {
        return Ok((file, None));
    };
    match json::read_checkpoint(game, affordable(context, bytes)?) {
        Ok(checkpoint) => Ok((file, Some(checkpoint))),
        Err(StoredTreeError::Malformed(_)) => Err(file.foreign()),
        Err(error @ (StoredTreeError::Damaged | StoredTreeError::LaterFormat(_))) => {
            Err(refusal(&file.name, &error))
        }
        Err(error) => {
            Err(refusal(&file.name, &format!("it was saved for another game, as {error}")))
        }
    }
}

/// Why a search cannot go on from a file.
pub fn refusal(name: &str, cause: &dyn Display) -> Failure {
    Failure::usage(
        format!("{name} is left as it is: {cause}"),
        "give --save the name of a new file",
    )
}

pub fn save(file: &mut KeptFile, game: &Game, checkpoint: &Checkpoint) -> Result<(), Failure> {
    let bytes = serde_json::to_vec(&json::checkpoint(game, checkpoint)).map_err(io::Error::from);
    bytes.and_then(|bytes| file.replace(bytes)).map_err(|error| file.unsaved(error))
}

/// The same JSON, unless it is too large to read within the memory.
fn affordable<'a>(context: &Context, bytes: &'a [u8]) -> Result<&'a [u8], Failure> {
    let fits = bytes.len() as u64 * BYTES_PER_BYTE <= context.memory();
    if fits { Ok(bytes) } else { Err(Failure::OutOfMemory) }
}
