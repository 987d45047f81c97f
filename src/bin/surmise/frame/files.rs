//! Reads files and standard input, within the limits.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use surmise::code::limits;

use super::Failure;

static MEMORY: AtomicU64 = AtomicU64::new(u64::MAX);

/// Holds all later reading to so many bytes of memory.
pub(super) fn limit_memory(bytes: u64) {
    MEMORY.store(bytes, Relaxed);
}

pub(super) fn memory() -> u64 {
    MEMORY.load(Relaxed)
}

/// A file, or standard input for `-`, and its name for messages.
pub fn open(path: &Path) -> Result<(String, Box<dyn Read>), Failure> {
    if path == "-" {
        return Ok(("standard input".to_owned(), Box::new(io::stdin())));
    }
    let file = File::open(path).map_err(Failure::on_file("read", path))?;
    Ok((path.display().to_string(), Box::new(file)))
}

/// The name and the bytes of what [`open`] opens.
pub fn input(path: &Path) -> Result<(String, Vec<u8>), Failure> {
    let (name, input) = open(path)?;
    let bytes = bounded(input).map_err(|error| Failure::io(format!("read {name}"), error))?;
    Ok((name, bytes))
}

/// The bytes of a file, even of one that is called `-`.
pub fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    File::open(path).and_then(bounded).map_err(Failure::on_file("read", path))
}

/// Enough of a file to tell what it is. A device or a pipe gives nothing, since reading it might
/// never end, and so does a file that is not there.
pub fn head(path: &Path) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    if path.is_file() {
        File::open(path)?.take(1024).read_to_end(&mut head)?;
    }
    Ok(head)
}

/// Reads just enough of an endless input to know that it is past the limit. Fails on one that takes a
/// quarter of the memory, which leaves no room to decode it.
pub fn bounded(input: impl Read) -> io::Result<Vec<u8>> {
    let (mut bytes, room) = (Vec::new(), memory() / 4);
    input.take(room.min(limits::INPUT_BYTES as u64) + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > room {
        let cause = "it is too large for the memory limit; allow more with --memory";
        return Err(io::Error::new(io::ErrorKind::OutOfMemory, cause));
    }
    Ok(bytes)
}
