//! One worksheet of an `.xlsx` or `.ods` file as CSV, so that one reader serves both.
//!
//! Row n becomes line n. A small file can stand for a huge one, by compression, by repeated cells or
//! by one far cell, so each of these is measured before it is unpacked.

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{Data, DataRef, Ods, Reader, Sheet, SheetType, SheetVisible, Xlsx};
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::decode::not_text;
use super::{Choice, ErrorKind, Overrides, ReadError, Setting, cite, listed, memory};
use crate::code::game::limits;

const LIMIT: u64 = limits::INPUT_BYTES as u64;
/// The bytes that `calamine` holds for each cell of an `.ods` file, filled or not, while it reads.
const ODS_CELL: u64 = 224;
/// The most cells of an `.ods` file. No more fit in the input limit, unless they are repeats.
const ODS_CELLS: u64 = LIMIT / 32;

pub(super) fn text(input: &[u8], overrides: &Overrides) -> Result<String, ReadError> {
    let mut archive = ZipArchive::new(Cursor::new(input)).map_err(damaged)?;
    let unpacked = unpacked_size(&mut archive)?;
    // No part takes more memory, once parsed, than a few times its size.
    memory::check(3 * unpacked, overrides)?;
    if let Ok(mut content) = archive.by_name("content.xml") {
        let mut xml = String::new();
        content.read_to_string(&mut xml).map_err(damaged)?;
        let (cells, bytes) = ods_extent(&xml)?;
        if cells > ODS_CELLS || bytes > LIMIT {
            return Err(too_large());
        }
        drop(xml);
        memory::check(ODS_CELL * cells + 2 * bytes, overrides)?;
        let mut book = Ods::new(Cursor::new(input)).map_err(damaged)?;
        return chosen_sheet(book.sheets_metadata().to_vec(), overrides, &mut |name, csv| {
            let range = book.worksheet_range(name).map_err(damaged)?;
            let (top, left) = range.start().unwrap_or_default();
            range.used_cells().try_for_each(|(row, column, value)| {
                csv.push((top + row as u32, left + column as u32), &written(value))
            })
        });
    }
    let mut book = Xlsx::new(Cursor::new(input)).map_err(damaged)?;
    chosen_sheet(book.sheets_metadata().to_vec(), overrides, &mut |name, csv| {
        let mut cells = book.worksheet_cells_reader(name).map_err(damaged)?;
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            match cell.get_value() {
                DataRef::SharedString(text) => csv.push(cell.get_position(), text)?,
                value => csv.push(cell.get_position(), &written(&value.clone().into()))?,
            }
        }
        Ok(())
    })
}

/// The text of a cell. As a bare number of days, a date could pass for a score.
fn written(value: &Data) -> String {
    let Data::DateTime(date) = value else { return value.to_string() };
    let (year, month, day, hour, minute, second, _) = date.to_ymd_hms_milli();
    format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
}

/// The worksheet that is named, or else the only visible one that holds anything.
fn chosen_sheet(
    mut sheets: Vec<Sheet>,
    overrides: &Overrides,
    fill: &mut dyn FnMut(&str, &mut Csv) -> Result<(), ReadError>,
) -> Result<String, ReadError> {
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    let all = listed(sheets.iter().map(|sheet| &*sheet.name));
    match overrides.get(Setting::Worksheet) {
        Some(name) => {
            sheets.retain(|sheet| sheet.name.trim().to_lowercase() == name.trim().to_lowercase());
            if sheets.is_empty() {
                let cause = format!("this workbook has no worksheet {}", cite(name));
                return Err(ReadError::new(ErrorKind::UnknownName, cause, format!("it has {all}")));
            }
        }
        None => sheets.retain(|sheet| sheet.visible == SheetVisible::Visible),
    }
    let (mut filled, mut written) = (Vec::new(), 0);
    for sheet in &sheets {
        let mut csv = Csv { lines: Vec::new(), width: 0, bytes: written, overrides };
        fill(&sheet.name, &mut csv)?;
        written = csv.bytes;
        filled.extend((!csv.lines.is_empty()).then_some((&sheet.name, csv)));
    }
    if filled.len() > 1 {
        let choice = |(name, _): &(&String, _)| {
            Choice::new(format!("the game is on {}", cite(name)), Setting::Worksheet, name)
        };
        let cause = "several worksheets hold rows: which is the game?";
        return Err(ReadError::question(cause, "", filled.iter().map(choice)));
    }
    let help = format!("the workbook has {all}");
    let empty = || ReadError::new(ErrorKind::Empty, "the worksheet is empty", help);
    filled.pop().ok_or_else(empty)?.1.finish()
}

/// Cells, which come in reading order, as the lines of a CSV file.
struct Csv<'o> {
    /// The number of each row that holds something, its text, and its last column.
    lines: Vec<(u32, String, u32)>,
    /// The last column of all.
    width: u32,
    bytes: u64,
    overrides: &'o Overrides,
}

impl Csv<'_> {
    fn push(&mut self, (row, column): (u32, u32), text: &str) -> Result<(), ReadError> {
        if text.trim().is_empty() {
            return Ok(());
        }
        let last = self.lines.last().map(|&(row, _, column)| (row, column));
        if last >= Some((row, column)) {
            return Err(damaged("its cells are out of order"));
        }
        let gap = column - last.filter(|last| last.0 == row).map_or(0, |last| last.1);
        self.spend(u64::from(gap) + text.len() as u64)?;
        if last.is_none_or(|last| last.0 < row) {
            self.lines.push((row, String::new(), 0));
        }
        let (_, line, end) = self.lines.last_mut().expect("the row has a line");
        line.extend(std::iter::repeat_n(',', gap as usize));
        if text.contains([',', ';', '|', '"']) || text.contains(char::is_control) {
            *line += &super::sheet::quoted(&text.replace(char::is_control, " "));
        } else {
            *line += text;
        }
        (*end, self.width) = (column, self.width.max(column));
        Ok(())
    }

    fn spend(&mut self, bytes: u64) -> Result<(), ReadError> {
        self.bytes += bytes;
        if self.bytes > LIMIT {
            Err(too_large())
        } else {
            memory::check(memory::PER_BYTE * self.bytes, self.overrides)
        }
    }

    /// The text, in which every row has all the columns.
    fn finish(mut self) -> Result<String, ReadError> {
        let (mut text, mut next_row) = (String::new(), 0);
        for (row, line, end) in std::mem::take(&mut self.lines) {
            self.spend(u64::from(row - next_row) + u64::from(self.width - end) + 1)?;
            text.extend(std::iter::repeat_n('\n', (row - next_row) as usize));
            text += &line;
            text.extend(std::iter::repeat_n(',', (self.width - end) as usize));
            text.push('\n');
            next_row = row.saturating_add(1);
        }
        Ok(text)
    }
}

/// The bytes of all the parts. They are counted as they unpack, since a stated size may be false.
fn unpacked_size(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<u64, ReadError> {
    if archive.decompressed_size().is_some_and(|stated| stated > LIMIT.into()) {
        return Err(too_large());
    }
    let mut size = 0;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        size += io::copy(&mut part.take(LIMIT + 1 - size), &mut io::sink()).map_err(damaged)?;
        if size > LIMIT {
            return Err(too_large());
        }
    }
    Ok(size)
}

/// The cells of the rectangles that the tables of an `.ods` file fill, and a bound on the bytes of
/// their texts, with every repeat written out.
fn ods_extent(xml: &str) -> Result<(u64, u64), ReadError> {
    let repeats = |element: &BytesStart, key: &str| -> u64 {
        let value = element.try_get_attribute(key).ok().flatten();
        value.and_then(|value| value.value.parse::<u32>().ok()).map_or(1, u64::from)
    };
    let mut reader = quick_xml::Reader::from_str(xml);
    let (mut cells, mut bytes) = (0u64, 0u64);
    // Where the present row and cell end, how often they repeat, and where the filled cells end.
    let (mut row, mut column, mut rows, mut copies, mut height, mut width) = (0, 0, 1, 1, 0u64, 0);
    loop {
        let size = match reader.read_event().map_err(damaged)? {
            Event::Start(element) | Event::Empty(element) => match element.name().0 {
                "table:table" => {
                    cells = cells.saturating_add(height.saturating_mul(width));
                    (row, height, width) = (0, 0, 0);
                    0
                }
                "table:table-row" => {
                    rows = repeats(&element, "table:number-rows-repeated");
                    (row, column) = (row + rows, 0);
                    0
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    let columns = repeats(&element, "table:number-columns-repeated");
                    (column, copies) = (column + columns, rows * columns);
                    let attributes = element.attributes_raw();
                    if !attributes.contains("value") && !attributes.contains("formula") {
                        continue;
                    }
                    (height, width) = (row, width.max(column));
                    // Only an attribute longer than the usual ones can hold much text.
                    attributes.len().saturating_sub(160) as u64
                }
                "text:s" => repeats(&element, "text:c"),
                _ => 0,
            },
            Event::Text(text) if !text.trim().is_empty() => text.len() as u64,
            Event::GeneralRef(_) => 4,
            Event::Eof => return Ok((cells.saturating_add(height.saturating_mul(width)), bytes)),
            _ => 0,
        };
        bytes = bytes.saturating_add(size.saturating_mul(copies));
    }
}

fn too_large() -> ReadError {
    let cause = "this workbook unpacks past the limit of 64 MiB of input";
    ReadError::new(ErrorKind::Limit, cause, "save just the game's rows and columns, as CSV")
}

fn damaged(error: impl Display) -> ReadError {
    not_text(format!("this is no `.xlsx` or `.ods` workbook that can be read ({error})"))
}
