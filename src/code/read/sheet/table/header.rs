//! Finds the header of a table, and its separator.
//!
//! A header cannot be a clue, even a spoilt one, and has the shape of the row below it.

use super::grid::Record;
use super::heading::Heading;
use crate::code::read::sheet::cells::{Cells, SEPARATORS};
use crate::code::read::sheet::declaration::whole_number;
use crate::code::read::sheet::line::LineReader;
use crate::code::read::sheet::names::fold;
use crate::code::read::sheet::outline::{Numbered, Outline, PREAMBLE};
use crate::code::read::sheet::rules::Rules;
use crate::code::read::sheet::score::{Score, is_pair};
use crate::code::read::sheet::settings::Settings;
use crate::code::read::sheet::title::has_score_in_words;
use crate::code::read::sheet::token::{Line, Token, extent, is_numeral, one_line};

/// The first line of a table.
pub struct Header<'a> {
    pub row: Record<'a>,
    pub separator: u8,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Headings,
    /// Headings, or a guess whose score is spoilt: `1,2,3,4,Punkte`.
    Doubtful,
    /// The first row of a table whose columns the settings name by number.
    Row,
}

/// The widest line that could be a header, of those above the first guess.
pub fn find<'a>(outline: &'a Outline, reader: &LineReader, rules: &Rules) -> Option<Header<'a>> {
    let (body, has_settings) = (&outline.body, !outline.settings.is_empty());
    let names_columns = rules.settings.columns().next().is_some();
    let mut best: Option<Header> = None;
    let lines = body.iter().enumerate().filter(|(_, numbered)| {
        !numbered.starts_with_hash() || numbered.line.as_str().contains([',', ';', '\t'])
    });
    let mut tried = 0;
    for (index, numbered) in lines {
        let mut below = body[index + 1..].iter().take(PREAMBLE);
        let below = below.find(|below| !below.line.as_str().starts_with("# "));
        let (separator, cells, below) = split(numbered, below, has_settings);
        let header = |cells, kind| Header { row: Record { numbered, cells }, separator, kind };
        if numbered.starts_with_hash() {
            // `#,P1,P2,Score` is a header if it has the shape of the row below.
            let heads_numbers = cells.get(0) == "#" && below.get(0) == "1";
            let is_bare = !has_settings && !cells.get(0).starts_with("# ");
            if (heads_numbers || is_bare)
                && best.is_none()
                && cells.len() == below.len()
                && heads_a_score(&cells, reader)
            {
                return Some(header(cells, Kind::Headings));
            }
            continue;
        }
        tried += 1;
        if cells.width() > 1 && has_named_column(&cells, &rules.settings) {
            return Some(header(cells, Kind::Headings));
        }
        let is_guess = reader.is_guess(&numbered.line, None);
        if tried > PREAMBLE || is_guess && cells.filled() < 2 {
            break;
        }
        if cells.filled() < 2
            || is_fact(numbered, &cells, reader)
            || is_cut_in_a_name(numbered, separator)
            || cells.iter().any(|cell| reader.has_couples(&Line::whole(cell)))
        {
            continue;
        }
        match kind(&cells, &below, reader, rules).filter(|_| !is_guess) {
            Some(Kind::Doubtful) if names_columns => {
                return best.or(Some(header(cells, Kind::Row)));
            }
            Some(kind)
                if best.as_ref().is_none_or(|best| cells.filled() > best.row.cells.filled()) =>
            {
                best = Some(header(cells, kind));
            }
            None if is_guess
                || cells.filled() > 2
                    && cells.iter().any(|cell| may_answer(cell, reader, rules)) =>
            {
                return best.or(names_columns.then(|| header(cells, Kind::Row)));
            }
            _ => {}
        }
    }
    best
}

/// Whether a line has no cells of its own, but a quoted name that holds the separator.
fn is_cut_in_a_name(numbered: &Numbered, separator: u8) -> bool {
    let tokens = numbered.as_written().row().unwrap_or_default();
    let holds = |text: &str| text.contains(char::from(separator));
    let is_cut = |token: &Token| holds(if token.is_quoted { token.suffix } else { &token.word });
    tokens.iter().skip(1).all(|token| !token.starts_cell)
        && tokens.iter().any(|token| token.is_quoted && holds(&token.word))
        && !tokens.iter().any(is_cut)
}

/// What several cells are, unless they can be no header.
fn kind(cells: &Cells, below: &Cells, reader: &LineReader, rules: &Rules) -> Option<Kind> {
    let all: Vec<_> = cells.iter().take(cells.width()).collect();
    let [before @ .., last] = &all[..] else { return None };
    let is_peg = |cell: &str| reader.pegs.names.has(cell);
    // `720 Nothing is correct, right` starts as a guess does.
    let is_clue = |cell: &str| {
        let first = cell.split([' ', ':']).next().unwrap_or(cell);
        is_numeral(first) && first.len() > 2 && holds_pegs(first, reader)
            || has_score_in_words(&Line::whole(cell))
    };
    let has_shape = 2 * below.len() > all.len().max(2);
    let has_number = |cell: &&str| Score::of_text(cell).is_some();
    if heads_a_score(cells, reader) {
        // A row may hold such a word too, as the name `Mark` or an answer; but it has its score.
        let mut numbers = all.iter().copied().filter(has_number).map(whole_number);
        let is_row = numbers.clone().count() == 1 && !all.iter().any(|cell| cell.contains(": "))
            || has_number(last)
                && !numbers.by_ref().zip(1..).all(|(number, place)| number == Some(place));
        return (!is_row && (!is_clue(all[0]) || all.len() > 2 && has_shape))
            .then_some(Kind::Headings);
    }
    let is_numbered =
        |cell: &&&str| Heading::new(cell).numbered().is_some_and(|(stem, ..)| !stem.is_empty());
    let has_series = all.iter().filter(is_numbered).count() > 1;
    let is_labelled = Heading::new(all[0]).meaning.is_some();
    if !has_shape
        || has_number(last)
        || is_peg(last)
        || is_clue(all[0])
        || is_clue(last)
        || below.get(0).contains(' ') && is_clue(below.get(0))
        || !(rules.has_pegs || has_series || is_labelled)
    {
        return None;
    }
    let is_guess = |cell: &&str| {
        is_peg(cell) || holds_pegs(cell, reader) && Heading::new(cell).meaning.is_none()
    };
    let is_doubtful = !has_series && before.iter().any(is_guess) || before.iter().any(has_number);
    Some(if is_doubtful { Kind::Doubtful } else { Kind::Headings })
}

/// Whether a cell is a known heading of a score and no peg, or the last two are such as `B,W`.
fn heads_a_score(cells: &Cells, reader: &LineReader) -> bool {
    let is_peg = |cell: &str| reader.pegs.names.has(cell);
    let [one, two] = [2, 1].map(|back| cells.get(cells.width().wrapping_sub(back)));
    cells.iter().any(|cell| !is_peg(cell) && Heading::new(cell).names_a_score())
        || (are_marks(one, two) || are_marks(two, one)) && !(is_peg(one) && is_peg(two))
}

/// Whether two headings are right and misplaced pegs, in that order, though neither says so alone.
pub fn are_marks(right: &str, misplaced: &str) -> bool {
    let (right, misplaced) = (&*right.to_lowercase(), &*misplaced.to_lowercase());
    is_pair(right, misplaced) || matches!((right, misplaced), ("b", "w" | "c") | ("r", "w"))
}

/// Whether a cell may be an answer. Without pegs, any text may.
pub fn may_answer(cell: &str, reader: &LineReader, rules: &Rules) -> bool {
    if rules.has_pegs { holds_pegs(cell, reader) } else { !cell.is_empty() }
}

/// A line and the one below, at the separator that gives both the most nearly equal cells.
fn split(numbered: &Numbered, below: Option<&Numbered>, has_comments: bool) -> (u8, Cells, Cells) {
    let written = numbered.as_written();
    let splits = SEPARATORS.into_iter().rev().map(|separator| {
        let split = |row| Cells::of(written.text, row, separator);
        let mut cells = split(written.span.clone());
        let below = below.map(|below| split(below.whole.clone())).unwrap_or_default();
        // The `#` in `Student #` or `Total # wrong` starts no comment, since its cells are needed.
        if has_comments
            && cells.width() > below.len()
            && let Ok(tokens) = written.row()
        {
            let start = written.span.start;
            let cut = split(start..extent(&tokens).end.max(start));
            if cut.width() > 1 {
                cells = cut;
            }
        }
        (separator, cells, below)
    });
    let best = splits
        .max_by_key(|(_, cells, below)| (cells.width().min(below.len().max(1)), cells.width()));
    best.expect("there are separators")
}

/// Whether a line of several cells is a fact, and not a header or a row with `is` in some cell.
pub fn is_fact(numbered: &Numbered, cells: &Cells, reader: &LineReader) -> bool {
    let is_verb = |word: &str| word.get(..2).is_some_and(|start| start.eq_ignore_ascii_case("is"));
    if !cells.get(0).split_whitespace().any(is_verb) && !cells.get(1).eq_ignore_ascii_case("is") {
        return false;
    }
    let Ok(row) = reader.row(&numbered.line) else { return false };
    let is_question =
        |verb: usize| row.tokens[verb..].iter().any(|token| token.word.ends_with('?'));
    row.verb().is_some_and(|verb| row.goes_on_as_fact(verb) && !is_question(verb))
}

/// Whether a cell is a peg, or a guess of several.
pub fn holds_pegs(cell: &str, reader: &LineReader) -> bool {
    reader.pegs.names.has(cell)
        || reader.pegs_in(cell).is_some_and(|pegs| pegs.iter().any(Option::is_some))
}

/// Whether a setting names a column by one of these cells.
fn has_named_column(cells: &Cells, settings: &Settings) -> bool {
    settings.columns().any(|value| {
        let first = value.line.as_str().split(',').next().unwrap_or_default();
        let name = fold(first.split("..").next().unwrap_or_default().trim().trim_matches('"'));
        let is_heading = !name.is_empty() && whole_number(&name).is_none();
        is_heading && cells.iter().any(|cell| fold(&one_line(cell)) == name)
    })
}
