//! A row of a table as cells, by RFC 4180, each with its position in the text.

use std::cell::RefCell;
use std::ops::Range;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder, Terminator};

/// In the order in which they are preferred.
pub const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];

/// The cells of one row, kept small since a table may have millions.
#[derive(Clone, Debug, Default)]
pub struct Cells {
    /// Their contents, without quotes or outer blanks, one after another.
    contents: String,
    /// For each, where its content ends, and how it is written in the whole text.
    bounds: Vec<(u32, Range<u32>)>,
}

impl Cells {
    /// The cells of the row at these bytes of `text`.
    pub fn of(text: &str, row: Range<usize>, separator: u8) -> Self {
        let (mut start, mut end) = (row.start, row.end);
        // A Markdown row has a bar at each end.
        if separator == b'|'
            && let Some(inside) = text[row].trim_start().strip_prefix('|')
        {
            start = end - inside.len();
            end = start + inside.trim_end().strip_suffix('|').unwrap_or(inside).len();
        }
        let (mut cells, mut content) = (Self::default(), Vec::new());
        loop {
            let (written, is_last) = cell(&text[start..end], separator, &mut content);
            let span = start + written.start..start + written.end;
            let trimmed = span.start..span.start + text[span.clone()].trim_end().len();
            cells.push(&String::from_utf8_lossy(&content), trimmed);
            if is_last {
                return cells;
            }
            start = span.end + 1;
        }
    }

    pub fn len(&self) -> usize {
        self.bounds.len()
    }

    /// The number of cells, less the empty ones at the end.
    pub fn width(&self) -> usize {
        (0..self.len()).rfind(|&index| !self.get(index).is_empty()).map_or(0, |last| last + 1)
    }

    /// The number of cells that are not empty.
    pub fn filled(&self) -> usize {
        self.iter().filter(|cell| !cell.is_empty()).count()
    }

    /// The content of a cell. Past the end of the row it is empty.
    pub fn get(&self, index: usize) -> &str {
        let Some((end, _)) = self.bounds.get(index) else { return "" };
        let start = index.checked_sub(1).map_or(0, |before| self.bounds[before].0);
        &self.contents[start as usize..*end as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.len()).map(|index| self.get(index))
    }

    /// The bytes of a cell with its quotes, but not its outer blanks. Past the end, the row's end.
    pub fn span(&self, index: usize) -> Range<usize> {
        let end = self.bounds.last().map_or(0, |(_, span)| span.end);
        let span = self.bounds.get(index).map_or(end..end, |(_, span)| span.clone());
        span.start as usize..span.end as usize
    }

    fn push(&mut self, content: &str, span: Range<usize>) {
        self.contents.push_str(content.trim());
        self.bounds.push((self.contents.len() as u32, span.start as u32..span.end as u32));
    }

    /// Makes one cell of the cell at `index` and all that follow it, as `text` has them.
    pub fn join_from(&mut self, index: usize, text: &str) {
        let span = self.span(index).start..self.span(self.width() - 1).end;
        self.bounds.truncate(index);
        self.contents.truncate(self.bounds.last().map_or(0, |(end, _)| *end as usize));
        self.push(&text[span.clone()], span);
    }
}

/// The bytes of the row that `text` starts with, if each cell with a line break is well quoted.
pub fn record_width(text: &str, separator: u8) -> Option<usize> {
    let mut start = 0;
    loop {
        let (span, is_last) = cell(&text[start..], separator, &mut Vec::new());
        let written = text[start..][span.clone()].trim_end_matches(' ');
        let is_closed = written.ends_with('"') && written.matches('"').count().is_multiple_of(2);
        if written.contains('\n') && !is_closed {
            return None;
        }
        if is_last {
            return Some(start + span.end);
        }
        start += span.end + 1;
    }
}

thread_local! {
    /// One for each of the separators. They are costly to make, and are reset for each cell.
    static READERS: RefCell<[Reader; 4]> = RefCell::new(SEPARATORS.map(|separator| {
        ReaderBuilder::new().delimiter(separator).terminator(Terminator::Any(b'\n')).build()
    }));
}

/// Reads the cell that `text` starts with into `content`. Gives its bytes, from its first letter to
/// its separator, and whether it ends the row.
fn cell(text: &str, separator: u8, content: &mut Vec<u8>) -> (Range<usize>, bool) {
    let is_padding =
        |letter: char| letter.is_whitespace() && letter != char::from(separator) && letter != '\n';
    let start = text.len() - text.trim_start_matches(is_padding).len();
    content.clear();
    // The reader would skip a line end here, as it does a blank line.
    if text[start..].starts_with('\n') {
        return (start..start, true);
    }
    let index = SEPARATORS.iter().position(|&each| each == separator).expect("it is a separator");
    READERS.with_borrow_mut(|readers| {
        let (reader, mut end, mut chunk) = (&mut readers[index], start, [0; 64]);
        reader.reset();
        while end < text.len() {
            let (result, read, written) = reader.read_field(&text.as_bytes()[end..], &mut chunk);
            content.extend_from_slice(&chunk[..written]);
            end += read;
            if let ReadFieldResult::Field { record_end } = result {
                return (start..end - 1, record_end);
            }
        }
        (start..end, true)
    })
}
