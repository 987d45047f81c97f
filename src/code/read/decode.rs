//! Bytes to text whose lines all end in `\n`.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use super::{Choice, ErrorKind, Overrides, ReadError, Setting, cite, memory, sheet};
use crate::code::game::limits;

/// A program that takes the mark for text saves it again, after its own.
const BYTE_ORDER_MARK: char = '\u{feff}';

pub(super) fn text<'a>(input: &'a [u8], overrides: &Overrides) -> Result<Cow<'a, str>, ReadError> {
    check_size(input.len())?;
    memory::check_decoding(input.len(), overrides)?;
    match input {
        #[cfg(feature = "workbooks")]
        [b'P', b'K', 3, 4, ..] => return super::workbook::text(input, overrides).map(Cow::Owned),
        #[cfg(not(feature = "workbooks"))]
        [b'P', b'K', 3, 4, ..] => return Err(not_text("this is a workbook or an archive")),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            return Err(not_text("this is an old `.xls` workbook, or one with a password"));
        }
        _ if overrides.get(Setting::Worksheet).is_some() => {
            let cause = "a worksheet is named, but this is no workbook";
            return Err(ReadError::syntax(cause, "leave the worksheet out"));
        }
        _ => {}
    }
    let named = overrides.get(Setting::Encoding);
    let (text, encoding, is_malformed) = named.map_or(Ok(UTF_8), encoding)?.decode(input);
    let text = plain(text)?;
    let Some(start) = text.find(char::REPLACEMENT_CHARACTER).filter(|_| is_malformed) else {
        return Ok(text);
    };
    // A sheet's own line counts only here, since the file may have been saved again as UTF-8.
    if let Some(name) = sheet::written(&text, Setting::Encoding).filter(|_| named.is_none()) {
        return self::text(input, &overrides.clone().with(Setting::Encoding, name));
    }
    let meaning = "it was saved by Windows in a Western European language";
    let western = Choice::new(meaning, Setting::Encoding, "windows-1252");
    let cause = format!("this is not {} text", encoding.name());
    let error = ReadError::new(ErrorKind::Encoding, cause, "save as UTF-8, or name its encoding");
    Err(error.offer([western]).at(&text, start..start + char::REPLACEMENT_CHARACTER.len_utf8()))
}

/// The text with plain line ends, and without a byte-order mark.
pub(super) fn plain(mut text: Cow<'_, str>) -> Result<Cow<'_, str>, ReadError> {
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").into();
        text = text.replace('\r', "\n").into();
    }
    if text.starts_with(BYTE_ORDER_MARK) {
        text = text.trim_start_matches(BYTE_ORDER_MARK).to_owned().into();
    }
    // No text holds a NUL, though it is valid UTF-8.
    match text.find('\0') {
        Some(start) => {
            let (cause, help) = ("this is not UTF-8 text", "save as UTF-8, or name its encoding");
            Err(ReadError::new(ErrorKind::Encoding, cause, help).at(&text, start..start + 1))
        }
        None => Ok(text),
    }
}

pub(super) fn check_size(bytes: usize) -> Result<(), ReadError> {
    if bytes <= limits::INPUT_BYTES {
        return Ok(());
    }
    let cause = "past the limit of 64 MiB of input";
    Err(ReadError::new(ErrorKind::Limit, cause, "check that this is the right file"))
}

pub(super) fn not_text(cause: impl Into<String>) -> ReadError {
    let help = "open it in a spreadsheet, and save it as CSV in UTF-8";
    ReadError::new(ErrorKind::Encoding, cause, help)
}

fn encoding(name: &str) -> Result<&'static Encoding, ReadError> {
    Encoding::for_label_no_replacement(name.as_bytes()).ok_or_else(|| {
        let help = "give a name such as `windows-1252`, `latin2`, `macintosh` or `shift_jis`";
        ReadError::new(ErrorKind::Encoding, format!("unknown encoding {}", cite(name)), help)
    })
}
