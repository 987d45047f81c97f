//! Changes to a text that need no game.

use std::ops::Range;

use crate::code::read::Setting;
use crate::code::read::sheet::cells::{Cells, SEPARATORS};
use crate::code::read::sheet::outline::{Numbered, lines};
use crate::code::read::sheet::quoted;

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The text without what the reader takes off it.
pub fn plain(text: &str) -> String {
    text.trim_start_matches(BYTE_ORDER_MARK).replace("\r\n", "\n").replace('\r', "\n")
}

/// A plain text, with the byte-order mark and the line ends that the `original` had.
pub fn styled(plain: &str, original: &str) -> String {
    let mark = if original.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK } else { "" };
    mark.to_owned() + &plain.replace('\n', if original.contains("\r\n") { "\r\n" } else { "\n" })
}

/// Some bytes of a text, and what takes their place.
pub type Splice = (Range<usize>, String);

/// The text after splices that do not overlap.
pub fn spliced(text: &str, mut splices: Vec<Splice>) -> String {
    splices.sort_by_key(|(span, _)| span.start);
    let (mut new, mut end) = (String::new(), 0);
    for (span, replacement) in splices {
        new += &text[end..span.start];
        new += &replacement;
        end = span.end;
    }
    new + &text[end..]
}

/// The splice that removes a line, with its line end.
pub fn removal(text: &str, line: &Range<usize>) -> Splice {
    (line.start..text.len().min(line.end + 1), String::new())
}

pub fn with_setting(text: &str, setting: Setting, value: Option<&str>) -> String {
    let lines: Vec<_> = lines(text).collect();
    let mut new = value.map(|value| format!("{setting}: {}", value.replace(['\n', '\r'], " ")));
    let mut splices = Vec::new();
    for numbered in &lines {
        let Some((old, written)) = numbered.setting() else { continue };
        if old == setting || value.is_some() && old.excludes(setting) {
            let comment = if numbered.whole == numbered.line.span { written.comment() } else { "" };
            splices.push(match new.take() {
                Some(new) => (numbered.whole.clone(), new + comment),
                None => removal(text, &numbered.whole),
            });
        }
    }
    if let Some(new) = new {
        // A saved game is known by its first line.
        let format =
            lines.first().filter(|first| matches!(first.setting(), Some((Setting::Format, _))));
        splices.push(match format {
            Some(format) => (format.whole.end..format.whole.end, format!("\n{new}")),
            None => (0..0, new + "\n"),
        });
        if lines.iter().all(|numbered| numbered.setting().is_none()) {
            splices.extend(quoted_hashes(text, &lines));
        }
    }
    spliced(text, splices)
}

/// Quotes for each first cell such as `#S104` in a table, which a setting would make a comment.
fn quoted_hashes(text: &str, lines: &[Numbered]) -> Vec<Splice> {
    let Some(last) = lines.iter().rfind(|numbered| !numbered.starts_with_hash()) else {
        return Vec::new();
    };
    let cells = |numbered: &Numbered, separator| Cells::of(text, numbered.whole.clone(), separator);
    let widths = SEPARATORS.into_iter().rev().map(|each| (cells(last, each).len(), each));
    let Some((width @ 2.., separator)) = widths.max_by_key(|&(width, _)| width) else {
        return Vec::new();
    };
    let hashed = lines.iter().filter(|numbered| text[numbered.whole.clone()].starts_with('#'));
    let rows = hashed.map(|numbered| cells(numbered, separator)).filter(|row| row.len() == width);
    rows.map(|row| (row.span(0), quoted(row.get(0)))).collect()
}
