//! The samples as Windows and spreadsheets save them, and workbooks that are too large or damaged.

use std::fs;
use std::io::{Cursor, Write};

use surmise::code::Game;
use surmise::code::read::{self, ErrorKind, Overrides, ReadError, Setting};
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::cases;

type Rows = Vec<Vec<String>>;

fn archive(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(*name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

/// A workbook of sheets that each have a name and the XML of their rows.
fn xlsx(sheets: &[(&str, String)]) -> Vec<u8> {
    let each = |part: &dyn Fn(usize) -> String| (0..sheets.len()).map(part).collect::<String>();
    let book =
        each(&|at| format!(r#"<sheet name="{}" sheetId="{at}" r:id="r{at}"/>"#, sheets[at].0));
    let kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let links = each(&|at| {
        format!(
            r#"<Relationship Id="r{at}" Type="{kind}/worksheet" Target="worksheets/{at}.xml"/>"#
        )
    });
    let root =
        format!(r#"<Relationship Id="r" Type="{kind}/officeDocument" Target="xl/workbook.xml"/>"#);
    let mut parts = vec![
        ("_rels/.rels".to_owned(), format!("<Relationships>{root}</Relationships>")),
        (
            "xl/workbook.xml".to_owned(),
            format!(r#"<workbook xmlns:r="{kind}"><sheets>{book}</sheets></workbook>"#),
        ),
        (
            "xl/_rels/workbook.xml.rels".to_owned(),
            format!("<Relationships>{links}</Relationships>"),
        ),
    ];
    for (at, (_, rows)) in sheets.iter().enumerate() {
        parts.push((
            format!("xl/worksheets/{at}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ));
    }
    archive(&parts.iter().map(|(name, text)| (&**name, &**text)).collect::<Vec<_>>())
}

fn xlsx_rows(rows: &Rows) -> String {
    let cell = |cell: &String| match cell.parse::<f64>() {
        Ok(number) => format!("<c><v>{number}</v></c>"),
        _ if cell == "True" || cell == "False" => {
            format!(r#"<c t="b"><v>{}</v></c>"#, u8::from(cell == "True"))
        }
        _ => format!(r#"<c t="inlineStr"><is><t>{}</t></is></c>"#, escaped(cell)),
    };
    rows.iter()
        .map(|row| format!("<row>{}</row>", row.iter().map(cell).collect::<String>()))
        .collect()
}

fn ods(rows: &str) -> Vec<u8> {
    let content = format!(
        r#"<office:document-content><table:table table:name="Quiz">{rows}</table:table></office:document-content>"#
    );
    let kind = "application/vnd.oasis.opendocument.spreadsheet";
    archive(&[
        ("mimetype", kind),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &content),
    ])
}

/// As LibreOffice writes them, each row ends in a thousand empty cells, and the table in a million rows.
fn ods_rows(rows: &Rows) -> String {
    let rest = r#"<table:table-cell table:number-columns-repeated="1000"/>"#;
    let cell = |cell: &String| match cell.parse::<f64>() {
        Ok(number) => {
            format!(r#"<table:table-cell office:value-type="float" office:value="{number}"/>"#)
        }
        _ => format!(
            r#"<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>"#,
            escaped(cell)
        ),
    };
    let row = |row: &Vec<String>| {
        format!(
            "<table:table-row>{}{rest}</table:table-row>",
            row.iter().map(cell).collect::<String>()
        )
    };
    let end = format!(
        r#"<table:table-row table:number-rows-repeated="1000000">{rest}</table:table-row>"#
    );
    rows.iter().map(row).collect::<String>() + &end
}

fn rows(csv: &str) -> Rows {
    let (mut rows, mut is_quoted, mut before) = (vec![vec![String::new()]], false, ' ');
    for letter in csv.trim_end().chars() {
        is_quoted ^= letter == '"';
        match letter {
            '"' if !(is_quoted && before == '"') => {}
            '\n' if !is_quoted => rows.push(vec![String::new()]),
            ',' if !is_quoted => rows.last_mut().unwrap().push(String::new()),
            _ => rows.last_mut().unwrap().last_mut().unwrap().push(letter),
        }
        before = letter;
    }
    rows
}

fn joined(rows: &Rows, gap: &str, cell: impl Fn(&str) -> String) -> String {
    rows.iter()
        .map(|row| row.iter().map(|text| cell(text)).collect::<Vec<_>>().join(gap) + "\r\n")
        .collect()
}

fn game(bytes: &[u8], overrides: &Overrides) -> Result<Game, ReadError> {
    read::document(bytes, overrides).map(read::Document::into_game)
}

#[test]
fn samples_are_the_same_games_when_saved_again() {
    let mut checked = 0;
    for (path, overrides) in cases("read").into_iter().filter(|(path, _)| !path.contains("files/"))
    {
        let text = read::text(&fs::read(&path).unwrap()).unwrap();
        let original = game(text.as_bytes(), &overrides).unwrap();
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let mut copies = vec![
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.into_bytes(),
            text.replace('\n', "\r").into_bytes(),
        ];
        if path.ends_with(".csv") {
            let rows = rows(&text);
            let quoted = |cell: &str| format!("\"{}\"", cell.replace('"', "\"\""));
            let german = |cell: &str| match cell.parse::<f64>() {
                Ok(_) => cell.replace('.', ","),
                _ if cell.contains([';', '"', '\n']) => quoted(cell),
                _ => cell.to_owned(),
            };
            let padded = joined(&rows, ",", quoted).replace("\r\n", ",,\r\n") + ",,,,\r\n";
            copies.extend(
                [joined(&rows, "\t", quoted), joined(&rows, ";", german), padded]
                    .map(String::into_bytes),
            );
            copies.extend([
                xlsx(&[("Empty", String::new()), ("Quiz", xlsx_rows(&rows))]),
                ods(&ods_rows(&rows)),
            ]);
        }
        for (number, copy) in copies.iter().enumerate() {
            let clues = game(copy, &overrides)
                .map(|game| (game.clues().to_vec(), game.options().map(<[_]>::to_vec)));
            assert_eq!(
                clues,
                Ok((original.clues().to_vec(), original.options().map(<[_]>::to_vec))),
                "{path}, copy {number}"
            );
            checked += 1;
        }
    }
    assert!(checked > 250);
}

#[test]
fn other_encodings_are_read_only_when_named() {
    for (encoding, name) in [
        ("windows-1252", "Zoë"),
        ("latin1", "André"),
        ("cp1250", "Łukasz"),
        ("iso-8859-2", "Dvořák"),
        ("windows-1251", "Иван"),
        ("koi8-r", "Ольга"),
        ("macintosh", "Müller"),
        ("shift_jis", "山田"),
        ("gbk", "王伟"),
        ("euc-kr", "민준"),
    ] {
        let bytes = |text: &str| {
            encoding_rs::Encoding::for_label(encoding.as_bytes())
                .unwrap()
                .encode(text)
                .0
                .into_owned()
        };
        let (text, pegs) =
            (format!("Name;Q1;Q2;Score\n{name};A;B;1\n"), Overrides::new().pegs("A-D"));
        assert_eq!(game(&bytes(&text), &pegs).unwrap_err().kind(), ErrorKind::Encoding);
        let named = read::document(&bytes(&text), &pegs.clone().with(Setting::Encoding, encoding));
        assert_eq!(named.unwrap().label(0), Some(name));
        // Its own line serves too, and does no harm once the file is saved again as UTF-8.
        let declared = format!("encoding: {encoding}\n{text}");
        for bytes in [bytes(&declared), declared.clone().into_bytes()] {
            assert_eq!(read::document(&bytes, &pegs).unwrap().label(0), Some(name));
        }
    }
}

#[test]
fn several_worksheets_are_asked_about() {
    let sheet = |answer| xlsx_rows(&rows(&format!("Q1,Q2,Score\n{answer},B,1")));
    let (book, pegs) =
        (xlsx(&[("Monday", sheet("A")), ("Resit", sheet("C"))]), Overrides::new().pegs("A-D"));
    let question = game(&book, &pegs).unwrap_err();
    assert_eq!(question.choices()[1].flags(), ["--worksheet", "Resit"]);
    assert_eq!(
        game(&book, &question.choices()[1].apply(pegs.clone())),
        game(b"Q1,Q2,Score\nC,B,1", &pegs)
    );
    let error = game(&book, &pegs.with(Setting::Worksheet, "Friday")).unwrap_err();
    assert_eq!(error.help(), "it has `Monday` and `Resit`");
}

#[test]
fn a_small_workbook_that_stands_for_a_huge_one_is_refused() {
    let repeated = |rows, columns, text: &str| {
        let cell = format!(
            r#"<table:table-cell office:value-type="string" table:number-columns-repeated="{columns}"><text:p>{text}</text:p></table:table-cell>"#
        );
        ods(&format!(
            r#"<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row>"#
        ))
    };
    let far_cells = (1..5000).map(|row| format!(r#"<row><c r="XFD{row}"><v>1</v></c></row>"#));
    // Packing 1 MiB once and copying it is far quicker than packing 65 MiB.
    let part = archive(&[("part", &" ".repeat(1 << 20))]);
    let mut part = zip::ZipArchive::new(Cursor::new(part)).unwrap();
    let mut padded = zip::ZipWriter::new_append(Cursor::new(xlsx(&[]))).unwrap();
    for copy in 0..65 {
        padded.raw_copy_file_rename(part.by_index(0).unwrap(), copy.to_string()).unwrap();
    }
    for book in [
        padded.finish().unwrap().into_inner(),
        xlsx(&[("Quiz", far_cells.collect())]),
        repeated(9000, 9000, "A"),
        repeated(500, 500, &"A".repeat(9000)),
    ] {
        assert!(book.len() < 1 << 20);
        assert_eq!(game(&book, &Overrides::new()).unwrap_err().kind(), ErrorKind::Limit);
    }
}

#[test]
fn a_damaged_workbook_is_an_error() {
    let book = fs::read("tests/formats/inputs/files/quiz.xlsx").unwrap();
    for other in [&book[..book.len() / 2], &archive(&[("word/document.xml", "<w/>")])] {
        assert_eq!(game(other, &Overrides::new()).unwrap_err().kind(), ErrorKind::Encoding);
    }
}
