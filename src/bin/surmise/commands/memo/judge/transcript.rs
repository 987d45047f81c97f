//! The record of the dialogue.

use std::fmt::Display;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::frame::{Failure, files};

/// Writes nothing unless `--transcript` was given.
#[derive(Debug)]
pub struct Transcript {
    file: Option<(PathBuf, BufWriter<File>)>,
    /// What follows the sign of who speaks.
    gap: &'static str,
}

impl Transcript {
    pub fn create(path: Option<&Path>, gap: &'static str) -> Result<Self, Failure> {
        let Some(path) = path else { return Ok(Self { file: None, gap }) };
        let mut head = files::head(path).map_err(Failure::on_file("write", path))?;
        head.retain(|&byte| byte != b' ');
        // Every transcript starts so.
        if !head.is_empty() && !head.starts_with(b"<prepare") {
            let cause =
                format!("the transcript would overwrite {}, which is not one", path.display());
            return Err(Failure::usage(cause, "give --transcript another name"));
        }
        let file = File::create(path).map_err(Failure::on_file("write", path))?;
        Ok(Self { file: Some((path.to_owned(), BufWriter::new(file))), gap })
    }

    /// `sign` is `<` for the judge, and `>` for the program.
    pub fn said(&mut self, sign: char, text: &str) -> Result<(), Failure> {
        let gap = self.gap;
        self.write(format_args!("{sign}{gap}{text}"))
    }

    pub fn write(&mut self, line: impl Display) -> Result<(), Failure> {
        let Some((path, file)) = &mut self.file else { return Ok(()) };
        writeln!(file, "{line}").map_err(Failure::on_file("write", path))
    }

    pub fn finish(self) -> Result<(), Failure> {
        let Some((path, mut file)) = self.file else { return Ok(()) };
        file.flush().map_err(Failure::on_file("write", &path))
    }
}
