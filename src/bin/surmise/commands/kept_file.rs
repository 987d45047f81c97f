//! A file in which a command keeps its work.
//!
//! It is whole at every moment, because each version is written beside it and renamed over it. A
//! file that has changed since it was last seen is left alone.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::frame::{Failure, files};

pub struct KeptFile {
    /// As it was typed.
    pub name: String,
    /// What it is meant to hold, such as "a saved game".
    kind: &'static str,
    /// With links followed, so that a rename does not replace the link.
    path: PathBuf,
    bytes: Option<Vec<u8>>,
}

impl KeptFile {
    /// Reads the file, unless it is yet to be made.
    pub fn open(path: &Path, kind: &'static str) -> Result<Self, Failure> {
        let mut file =
            Self { name: path.display().to_string(), kind, path: path.to_owned(), bytes: None };
        let unread = Failure::on_file("read", path);
        match fs::symlink_metadata(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(file),
            Err(error) => return Err(unread(error)),
            Ok(_) if !path.is_file() => return Err(file.foreign()),
            Ok(_) => {}
        }
        file.path = path.canonicalize().map_err(unread)?;
        file.bytes = Some(files::read(path)?);
        Ok(file)
    }

    /// What the file holds, if it exists.
    pub fn bytes(&self) -> Option<&[u8]> {
        self.bytes.as_deref()
    }

    /// The refusal of a file that holds something else.
    pub fn foreign(&self) -> Failure {
        let cause =
            format!("{} exists and is not {}, so it is left as it is", self.name, self.kind);
        Failure::usage(cause, "give --save the name of a new file")
    }

    pub fn unsaved(&self, error: io::Error) -> Failure {
        Failure::io(format!("save {}", self.name), error)
    }

    pub fn replace(&mut self, bytes: Vec<u8>) -> io::Result<()> {
        let folder = self.path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let mut draft = tempfile::Builder::new()
            .prefix(".surmise-")
            .make_in(folder.unwrap_or(Path::new(".")), |path| File::create_new(path))?;
        draft.write_all(&bytes)?;
        draft.as_file().sync_all()?;
        match File::open(&self.path).and_then(files::bounded) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                draft.persist_noclobber(&self.path)?;
            }
            Ok(found) if self.bytes.as_ref() == Some(&found) => {
                let permissions = fs::metadata(&self.path)?.permissions();
                if permissions.readonly() {
                    return Err(io::Error::other("it is read-only"));
                }
                draft.as_file().set_permissions(permissions)?;
                draft.persist(&self.path)?;
            }
            Ok(_) => return Err(io::Error::other("something else has changed it")),
            Err(error) => return Err(error),
        }
        self.bytes = Some(bytes);
        Ok(())
    }
}
