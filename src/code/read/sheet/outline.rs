//! Cuts a sheet into lines, and sorts them into settings and the rest.

use std::ops::Range;

use super::cells::{SEPARATORS, record_width};
use super::token::{Line, Token, ends_cell, separates};
use crate::code::GameError;
use crate::code::game::limits;
use crate::code::read::{LineRole, ReadError, Setting};

/// Lines that may be a table's titles and header, not clues.
pub const PREAMBLE: usize = 16;

/// A line that is not blank. A quoted cell may carry it over several lines of the text.
#[derive(Clone, Debug)]
pub struct Numbered<'a> {
    pub number: usize,
    /// All of it, less its line end.
    pub whole: Range<usize>,
    /// The same, or the inside of its only cell where a spreadsheet has quoted that.
    pub line: Line<'a>,
    /// The number of its turn, if that has been taken off the front of `line`.
    pub turn: Option<&'a str>,
}

impl<'a> Numbered<'a> {
    pub fn as_written(&self) -> Line<'a> {
        Line { text: self.line.text, span: self.whole.clone(), quote: "\"" }
    }

    pub fn starts_with_hash(&self) -> bool {
        self.line.as_str().trim_start_matches(separates).starts_with('#')
    }

    /// The setting that the line starts as, and what follows its colon.
    pub fn setting(&self) -> Option<(Setting, Line<'a>)> {
        let content = self.line.as_str().trim_start_matches(separates);
        let end = content.find(|letter: char| !letter.is_ascii_alphabetic() && letter != '-')?;
        Some((Setting::named(&content[..end])?, after_colon(&self.line, &content[end..])?))
    }
}

#[derive(Debug, Default)]
pub struct Outline<'a> {
    /// The lines that start as a setting does.
    pub settings: Vec<Numbered<'a>>,
    /// All others, comments included.
    pub body: Vec<Numbered<'a>>,
    /// The lines that were taken out as a puzzle's rules and answer.
    pub puzzle: Vec<(usize, LineRole)>,
}

impl<'a> Outline<'a> {
    pub fn of(text: &'a str) -> Result<Self, ReadError> {
        let mut outline = Self::default();
        let mut uncommented = 0;
        for numbered in lines(text) {
            uncommented += usize::from(!numbered.starts_with_hash());
            // This spares the work on a huge file. The exact limit is the game's to apply.
            if uncommented > 2 * limits::CLUES {
                return Err(numbered.line.refuse(GameError::TooManyClues));
            }
            let is_setting = numbered.setting().is_some();
            if is_setting { &mut outline.settings } else { &mut outline.body }.push(numbered);
        }
        Ok(outline)
    }
}

pub fn declares_pegs(text: &str) -> bool {
    use Setting::{Bag, Options, Pegs, People, Words};
    let declares =
        |line: Numbered| matches!(line.setting(), Some((Pegs | Bag | Words | People | Options, _)));
    text.contains(':') && lines(text).any(declares)
}

/// The value on a setting's first line.
pub fn written(text: &str, setting: Setting) -> Option<String> {
    let mut settings = lines(text).filter_map(|numbered| numbered.setting());
    settings.find(|(found, _)| *found == setting).map(|(_, value)| value.text_value())
}

/// The lines of a text that hold more than blanks and separators.
pub fn lines(text: &str) -> impl Iterator<Item = Numbered<'_>> {
    let (mut start, mut number) = (0, 1);
    let next = move || {
        let rest = text.get(start..)?;
        let first = rest.split('\n').next().unwrap_or(rest);
        let mut numbered = numbered(text, number, start..start + first.len());
        // An odd quote may open a cell that holds a line break.
        if first.matches('"').count() % 2 == 1
            && !first.starts_with("# ")
            && numbered.setting().is_none()
        {
            let widths = SEPARATORS.into_iter().filter_map(|each| record_width(rest, each));
            let width = widths.max().unwrap_or(first.len());
            numbered = self::numbered(text, number, start..start + width);
        }
        number += 1 + text[numbered.whole.clone()].matches('\n').count();
        start = numbered.whole.end + 1;
        Some(numbered)
    };
    std::iter::from_fn(next).filter(|numbered| {
        let is_gap = |token: Token| token.is_empty() && token.suffix.is_empty();
        numbered.line.tokens().any(|token| !token.is_ok_and(is_gap)) || numbered.starts_with_hash()
    })
}

fn numbered(text: &str, number: usize, whole: Range<usize>) -> Numbered<'_> {
    let line = unwrapped(Line { text, span: whole.clone(), quote: "\"" });
    Numbered { number, line, whole, turn: None }
}

/// The inside of a row's only cell, where a spreadsheet has quoted a whole line.
fn unwrapped(line: Line<'_>) -> Line<'_> {
    if !line.as_str().trim_start_matches(separates).starts_with('"') {
        return line;
    }
    let cell = line.only_word().filter(|cell| cell.is_quoted && cell.suffix.is_empty());
    let Some(Token { span, .. }) = cell else { return line };
    Line { text: line.text, span: span.start + 1..span.end - 1, quote: "\"\"" }
}

/// The one word before a line's colon, and what follows that.
pub fn split_key<'a>(line: &Line<'a>) -> Option<(&'a str, Line<'a>)> {
    let content = line.as_str().trim_start_matches(separates);
    let (word, rest) = content.split_at(content.find(|letter: char| !letter.is_alphabetic())?);
    after_colon(line, rest).filter(|_| !word.is_empty()).map(|value| (word, value))
}

/// What follows the colon that `rest`, the end of the line, starts with.
fn after_colon<'a>(line: &Line<'a>, rest: &str) -> Option<Line<'a>> {
    let is_blank = |letter: char| letter.is_whitespace() && !ends_cell(letter);
    let value = rest.trim_start_matches(is_blank).strip_prefix(':')?;
    Some(line.ending(value))
}
