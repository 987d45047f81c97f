//! Games from text and workbooks: the course format and sheets.
//!
//! A game is given only if the text leaves one reading. Otherwise the error is a question, whose
//! [`Choice`]s are the likely ones.
//!
//! ```
//! use surmise::code::read::{self, Overrides};
//!
//! let document = read::document(b"pegs: 1-6\n1122 1b 2w\n", &Overrides::new())?;
//! assert_eq!(document.game().length(), 4);
//! assert_eq!(document.lines(), [2]);
//! # Ok::<(), read::ReadError>(())
//! ```

mod choice;
mod course;
mod decode;
mod diagnostic;
mod document;
pub(crate) mod layout;
mod memory;
mod options;
mod setting;
pub(crate) mod sheet;
mod what_if;
#[cfg(feature = "workbooks")]
mod workbook;

pub use choice::{Choice, Fix};
pub use diagnostic::{ErrorKind, Location, ReadError, Remark};
pub use document::{Document, Format, Role, Saved};
pub use layout::{Column, ColumnRole, LineRole};
pub use setting::{Overrides, Setting};
pub use sheet::typed::{clue, clues, guess, reply};

use crate::english::counted;
use diagnostic::{cite, listed};

/// Reads a file: [`decode()`], then [`parse`].
///
/// # Errors
/// If the input is not a game, has several readings, or is past the [`limits`](super::limits).
pub fn document(input: &[u8], overrides: &Overrides) -> Result<Document, ReadError> {
    let text = decode::text(input, overrides)?;
    memory::check_reading(input.len(), &text, overrides)?;
    either_format(&text, overrides)
}

/// Reads a game in either format from text that is already decoded, so that no `encoding:` or
/// `worksheet:` has any effect.
///
/// It is in the course format if it is all integers, and no setting describes its game.
///
/// # Errors
/// As for [`document()`].
pub fn parse(text: &str, overrides: &Overrides) -> Result<Document, ReadError> {
    decode::check_size(text.len())?;
    memory::check_reading(text.len(), text, overrides)?;
    either_format(&decode::plain(text.into())?, overrides)
}

fn either_format(text: &str, overrides: &Overrides) -> Result<Document, ReadError> {
    if sheet::declares_pegs(text) {
        return sheet::read(text, overrides);
    }
    let describes_game = overrides
        .iter()
        .any(|(setting, _)| !matches!(setting, Setting::Encoding | Setting::Worksheet));
    match course::read(text) {
        Err(_) if describes_game => sheet::read(text, overrides),
        Err(error) if course::looks_like_a_sheet(text) => {
            sheet::read(text, overrides).map_err(|as_sheet| course::beside(as_sheet, &error))
        }
        Ok(_) if describes_game => Err(ReadError::new(
            ErrorKind::Ambiguous,
            "this is a whole game in the course format, but the settings given are for a sheet",
            "leave them out; if it is a sheet, give it a `pegs:` or `bag:` line (a bare number \
             counts wrong places in one format and right ones in the other)",
        )),
        course => course,
    }
}

/// The text of a file, with lines that end in `\n`.
///
/// The file is UTF-8, marked UTF-16, or in the [`Setting::Encoding`] given. With the feature
/// `workbooks` it may be an `.xlsx` or `.ods` file, whose one [`Setting::Worksheet`] becomes CSV.
///
/// # Errors
/// If it is none of these, or too large, or if several worksheets hold rows and none is named.
pub fn decode(input: &[u8], overrides: &Overrides) -> Result<String, ReadError> {
    decode::text(input, overrides).map(Into::into)
}

/// [`decode()`] without overrides.
///
/// # Errors
/// As for [`decode()`].
pub fn text(input: &[u8]) -> Result<String, ReadError> {
    decode(input, &Overrides::new())
}
