//! The odds as a drawing. Names stay text, so they can be searched, copied and read aloud.

use unicode_width::UnicodeWidthStr;

use super::{CERTAIN, Cell, Chances, IMPOSSIBLE};
use crate::code::Game;
use crate::code::prose::escaped;
use crate::code::questions::rounding::{Direction, rounded};

// Lengths, in pixels.
const CELL_WIDTH: usize = 48;
const CELL_HEIGHT: usize = 28;
const MARGIN: usize = 16;
const GAP: usize = 8;
const LINE: usize = 24;
/// A generous width for a narrow letter: the viewer chooses the font.
const LETTER: usize = 9;

/// A count with more digits than this is rounded in the title and left out of tooltips.
const MOST_DIGITS: usize = 20;
const COLD: [f64; 3] = [244.0, 249.0, 255.0];
const HOT: [f64; 3] = [8.0, 69.0, 160.0];
/// From this heat on, white text reads better than black.
const DARK: f64 = 0.72;

/// How the first two lines begin. Every release has written them so, and tells its drawings by them.
const ROOT: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="#;
const TITLE: &str = "<title>The odds of each peg at each place.";

/// Whether a file that starts so is a drawing by [`heat_map`]. One that an editor has saved is not.
pub fn is_heat_map(head: &[u8]) -> bool {
    let is_ours = |(first, rest): (&str, &str)| first.starts_with(ROOT) && rest.starts_with(TITLE);
    String::from_utf8_lossy(head).split_once('\n').is_some_and(is_ours)
}

/// The odds of `game` as an SVG file, with a row for each place.
pub fn heat_map(game: &Game, odds: Chances<'_>) -> String {
    let subjects: Vec<_> = odds.subjects(game);
    let digits = odds.exact_count().map(ToString::to_string).unwrap_or_default();
    let is_short = digits.len() <= MOST_DIGITS;
    let title = match odds.exact_count().filter(|_| !is_short) {
        Some(count) => format!("About {} codes fit", rounded(count, 3, Direction::Down)),
        None => odds.title(),
    };
    let legend =
        format!("{CERTAIN}: certain \u{a0} {IMPOSSIBLE}: impossible \u{a0} darker: likelier");

    let longest_peg = game.bag().pegs().map(|peg| extent(game.bag().name(peg))).max().unwrap_or(0);
    let is_slanted = longest_peg > CELL_WIDTH;
    // Where each place has its own options, each cell names its own, and no column has a name.
    let options = game.options().into_iter().flatten().flatten();
    let cell_width =
        CELL_WIDTH + options.map(|name| extent(&clipped(name)) + GAP).max().unwrap_or(0);
    // At 45 degrees a name reaches as far up as it does to the right.
    let reach = if is_slanted { longest_peg * 5 / 7 } else { 0 };
    let left = MARGIN + game.places().iter().map(|place| extent(place)).max().unwrap_or(0) + GAP;
    let top = MARGIN + 2 * LINE + reach;
    let right = left + subjects.len() * cell_width + reach.saturating_sub(CELL_WIDTH / 2);
    let width = right.max(MARGIN + extent(&title).max(extent(&legend))) + MARGIN;
    let bottom = top + game.length() * CELL_HEIGHT + LINE;
    let height = bottom + MARGIN;

    let mut lines = vec![
        format!(
            r#"{ROOT}"{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13">"#
        ),
        format!("{TITLE} {title}.</title>"),
        format!(r#"<rect width="{width}" height="{height}" fill="white"/>"#),
        text(MARGIN, MARGIN + LINE / 2, r#"font-weight="bold""#, &title),
        text(MARGIN, bottom, r##"fill="#555""##, &legend),
    ];
    let column = |index: usize| left + index * cell_width;
    for (index, &subject) in subjects.iter().enumerate().filter(|_| game.options().is_none()) {
        let (x, y) = (column(index) + CELL_WIDTH / 2, top - GAP);
        let slant = format!(r#"transform="rotate(-45 {x} {y})""#);
        lines.push(text(x, y, if is_slanted { &slant } else { CENTRED }, subject.name(game)));
    }
    for (place, name) in game.places().iter().enumerate() {
        let y = top + place * CELL_HEIGHT;
        lines.push(text(left - GAP, baseline(y), r#"text-anchor="end""#, name));
        for (index, &subject) in subjects.iter().enumerate() {
            let (cell, options) = (odds.cell(place, subject), game.options());
            let (about, words) = match options.map(|options| options[place].get(index)) {
                Some(Some(option)) => (&**option, format!("{}: {}", clipped(option), cell.text())),
                Some(None) => break,
                None => (subject.name(game), cell.text().to_owned()),
            };
            let mut tip = format!("{name}, {about}");
            if let Some(ways) = odds.ways(place, subject).filter(|_| is_short) {
                tip += &format!(": {ways} of {digits}");
            }
            lines.push(tile((column(index), y), cell_width, &cell, &words, &tip));
        }
    }
    lines.join("\n") + "\n</svg>\n"
}

const CENTRED: &str = r#"text-anchor="middle""#;

/// An option's name, short enough for a cell.
fn clipped(name: &str) -> String {
    const LETTERS: usize = 24;
    name.chars().take(LETTERS).chain(name.chars().nth(LETTERS).map(|_| '…')).collect()
}

fn tile((x, y): (usize, usize), width: usize, cell: &Cell, words: &str, tip: &str) -> String {
    let (fill, ink) = match *cell {
        Cell::Certain => ("#1a7f37".to_owned(), r#"fill="white" font-weight="bold""#),
        Cell::Impossible => ("#e9e6e2".to_owned(), r##"fill="#686460""##),
        Cell::Open { heat, .. } => {
            let [red, green, blue] =
                [0, 1, 2].map(|part| (COLD[part] + (HOT[part] - COLD[part]) * heat).round() as u8);
            let ink = if heat < DARK { r#"fill="black""# } else { r#"fill="white""# };
            (format!("#{red:02x}{green:02x}{blue:02x}"), ink)
        }
    };
    format!(
        r#"<g><title>{}</title><rect x="{x}" y="{y}" width="{width}" height="{CELL_HEIGHT}" fill="{fill}" stroke="white" stroke-width="2"/>{}</g>"#,
        escaped(tip),
        text(x + width / 2, baseline(y), &format!("{CENTRED} {ink}"), words),
    )
}

fn text(x: usize, y: usize, attributes: &str, content: &str) -> String {
    format!(r#"<text x="{x}" y="{y}" {attributes}>{}</text>"#, escaped(content))
}

/// Where text stands in the row that starts at `top`.
fn baseline(top: usize) -> usize {
    top + CELL_HEIGHT / 2 + 5
}

fn extent(text: &str) -> usize {
    text.width() * LETTER
}
