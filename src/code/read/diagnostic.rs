//! Errors and warnings as data. A front end decides how they look.
//!
//! Their words name lines of a sheet, never the flags of a command. A front end that has flags or
//! buttons makes them from the [`Choice`]s.

use std::fmt;
use std::ops::Range;

use super::{Choice, Column, Setting};
use crate::code::GameError;
use crate::english::list;

/// Characters kept on each side of a fault, and of the fault itself, when a line is long.
const CONTEXT: usize = 60;

/// A stretch of one line of the input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    flag: Option<&'static str>,
    line: usize,
    column: usize,
    excerpt: String,
    span: Range<usize>,
}

impl Location {
    /// Locates the bytes `span` of `text`, up to the end of the line where they start.
    pub(super) fn of(text: &str, span: Range<usize>) -> Self {
        let start = text[..span.start].rfind('\n').map_or(0, |newline| newline + 1);
        let end = text[span.start..].find('\n').map_or(text.len(), |newline| span.start + newline);
        let fault_end = span.end.clamp(span.start, end);
        let before = &text[start..span.start];

        let mut excerpt = String::new();
        match before.char_indices().rev().nth(CONTEXT) {
            Some((cut, _)) => excerpt.extend(['…'].into_iter().chain(printable(&before[cut..]))),
            None => excerpt.extend(printable(before)),
        }
        let shown_start = excerpt.len();
        excerpt.push_str(&shortened(&text[span.start..fault_end], 2 * CONTEXT));
        let shown_end = excerpt.len();
        excerpt.push_str(&shortened(&text[fault_end..end], CONTEXT));
        Self {
            flag: None,
            line: 1 + text[..start].bytes().filter(|&byte| byte == b'\n').count(),
            column: 1 + before.chars().count(),
            excerpt,
            span: shown_start..shown_end,
        }
    }

    /// The override, such as `pegs`, whose value this is in, if it is not in the file.
    pub fn flag(&self) -> Option<&str> {
        self.flag
    }

    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The character of that line where the stretch starts, from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// The line, fit to print: without control characters, and cut short if it is long.
    pub fn excerpt(&self) -> &str {
        &self.excerpt
    }

    /// The bytes of the [`excerpt`](Self::excerpt) to underline. There may be none.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }
}

fn printable(text: &str) -> impl Iterator<Item = char> {
    text.chars().map(|letter| match letter {
        '\t' => ' ',
        _ if letter.is_control() => char::REPLACEMENT_CHARACTER,
        _ => letter,
    })
}

fn shortened(text: &str, letters: usize) -> String {
    printable(text).take(letters).chain(text.chars().nth(letters).map(|_| '…')).collect()
}

/// The user's own words, fit to go in a message.
pub(super) fn cite(text: &str) -> String {
    format!("`{}`", shortened(text, 40))
}

/// `a`, `b` and `c`, cut short if there are many.
pub(super) fn listed<'a>(names: impl ExactSizeIterator<Item = &'a str>) -> String {
    const SHOWN: usize = 6;
    let all = names.len();
    let mut words: Vec<_> = names.take(SHOWN).map(cite).collect();
    if all > SHOWN {
        words.push(format!("{} more", all - SHOWN));
    }
    list(&words, "and")
}

/// The broad cause of a [`ReadError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// There is nothing to read.
    Empty,
    /// The bytes are not text in an encoding that is read.
    Encoding,
    /// The game is past one of the [`limits`](crate::code::limits).
    Limit,
    /// Reading it could take more than the [memory](super::Overrides::memory) allowed.
    Memory,
    /// The pegs or the length must be declared.
    Undeclared,
    /// A name is no peg or place of the game.
    UnknownName,
    /// The text has several readings.
    Ambiguous,
    /// Anything else that is not in the format.
    Syntax,
}

/// Why some text is not a game: where, the cause, and what to do.
///
/// One that has [`choices`](Self::choices) is a question: the text has several readings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    kind: ErrorKind,
    cause: Box<str>,
    help: Box<str>,
    location: Option<Box<Location>>,
    choices: Box<[Choice]>,
    columns: Box<[Column]>,
}

impl ReadError {
    pub(super) fn new(kind: ErrorKind, cause: impl Into<String>, help: impl Into<String>) -> Self {
        let (location, choices, columns) = Default::default();
        let (cause, help) = (cause.into().into(), help.into().into());
        Self { kind, cause, help, location, choices, columns }
    }

    pub(super) fn syntax(cause: impl Into<String>, help: impl Into<String>) -> Self {
        Self::new(ErrorKind::Syntax, cause, help)
    }

    /// Asks which of some readings is meant. The `help` is for any other, and may be empty.
    pub(super) fn question(
        cause: impl Into<String>,
        help: impl Into<String>,
        choices: impl IntoIterator<Item = Choice>,
    ) -> Self {
        Self::new(ErrorKind::Ambiguous, cause, help).offer(choices)
    }

    pub(super) fn offer(self, choices: impl IntoIterator<Item = Choice>) -> Self {
        Self { choices: choices.into_iter().collect(), ..self }
    }

    pub(super) fn with_columns(self, columns: impl Into<Box<[Column]>>) -> Self {
        Self { columns: columns.into(), ..self }
    }

    pub(super) fn at(self, text: &str, span: Range<usize>) -> Self {
        Self { location: Some(Box::new(Location::of(text, span))), ..self }
    }

    /// Says that the text at fault was the value of an override.
    pub(super) fn in_override(mut self, setting: Setting) -> Self {
        if let Some(location) = &mut self.location {
            location.flag = Some(setting.key());
        }
        self
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// What is wrong, in one line.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// What to do about it. In a question, what to do if no choice fits; then it may be empty.
    pub fn help(&self) -> &str {
        &self.help
    }

    /// Where, unless the fault is in the input as a whole.
    pub fn location(&self) -> Option<&Location> {
        self.location.as_deref()
    }

    /// The likely readings, of which the user is to choose one. None is a default.
    pub fn choices(&self) -> &[Choice] {
        &self.choices
    }

    /// The columns of the table that could not be read, each with the role that it seemed to have.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }
}

/// Words a fault that the game itself found.
impl From<GameError> for ReadError {
    fn from(error: GameError) -> Self {
        use GameError::*;
        let help = match error {
            TooManyKinds | TooManyPegs | TooManyPlaces | TooManyWords | TooManyClues => {
                let help = "check this, or make the game smaller";
                return Self::new(ErrorKind::Limit, error.to_string(), help);
            }
            BadName(_) => "a name needs a character, and cannot hold a control character",
            RepeatedName(_) => "give each its own name",
            LeastAboveMost(_) => "write the least first: `*1..2`",
            BadShare(_) => "count every place that holds the peg, this one included",
            OddPeople(_) => "add the one who is missing, or a stand-in such as `Nobody`",
            NamedTwice(_) => "each person sits in at most one couple",
            MixedLengths { .. } => "keep only the words of the secret's length",
            NoWords => "list some words, such as `crane slate`",
            _ => "check this line against the rest of the game",
        };
        Self::syntax(error.to_string(), help)
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.location() {
            Some(Location { flag: Some(flag), .. }) => write!(formatter, "in the {flag} given: ")?,
            Some(Location { line, column, .. }) => {
                write!(formatter, "line {line}, column {column}: ")?;
            }
            None => {}
        }
        formatter.write_str(&self.cause)?;
        self.choices.iter().try_for_each(|choice| write!(formatter, "; {choice}"))?;
        if self.help.is_empty() { Ok(()) } else { write!(formatter, "; {}", self.help) }
    }
}

impl std::error::Error for ReadError {}

/// Something that the writer of a readable game should know. It never stands in for a question.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    is_warning: bool,
    message: String,
    line: usize,
    overridden: Option<(Setting, Setting)>,
}

impl Remark {
    pub(super) fn note(line: usize, message: impl Into<String>) -> Self {
        Self { is_warning: false, message: message.into(), line, overridden: None }
    }

    /// Notes that the line of the setting `old` gives way to an override of `new`.
    pub(super) fn overriding(line: usize, old: Setting, new: Setting) -> Self {
        let message = format!("this `{old}:` line is replaced by the {new} given");
        Self { overridden: Some((old, new)), ..Self::note(line, message) }
    }

    /// Warns once about all the guesses, on these lines, that the bag could not supply.
    pub(super) fn unsupplied(lines: &[usize]) -> Option<Self> {
        let message = match lines.len().checked_sub(1)? {
            0 => "the bag could not supply this guess; it is counted as written".to_owned(),
            more => format!(
                "the bag could not supply this guess and {more} more; they are counted as written"
            ),
        };
        Some(Self { is_warning: true, ..Self::note(lines[0], message) })
    }

    /// Whether it may point to a mistake. If not, it is only a note.
    pub fn is_warning(&self) -> bool {
        self.is_warning
    }

    /// What there is to know, in one line.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// If it says that a line was overridden: that line's setting, and the override's.
    pub fn overridden(&self) -> Option<(Setting, Setting)> {
        self.overridden
    }

    /// The line that it is about, from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "line {}: {}", self.line, self.message)
    }
}
