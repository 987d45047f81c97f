//! The role that each column and each line was given, and where each clue stands.

use std::ops::Range;

/// What a column of a table is read as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ColumnRole {
    /// The peg at one place.
    Answer,
    /// All the pegs of a guess.
    Guess,
    /// A score of any kind, such as `1b 2w`, or a number that `score:` explains.
    Score,
    /// The number of right places.
    Right,
    /// The number of wrong places.
    Wrong,
    /// The number of misplaced pegs.
    Misplaced,
    /// The label of the row's clue, or a part of it.
    Label,
    /// Nothing: it is left out.
    Ignored,
}

impl ColumnRole {
    /// One word in lower case, such as `answer`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Answer => "answer",
            Self::Guess => "guess",
            Self::Score => "score",
            Self::Right => "right",
            Self::Wrong => "wrong",
            Self::Misplaced => "misplaced",
            Self::Label => "label",
            Self::Ignored => "ignored",
        }
    }
}

/// A column of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    pub(super) heading: String,
    pub(super) sample: String,
    pub(super) reference: String,
    pub(super) role: ColumnRole,
    /// The place of an [`Answer`](ColumnRole::Answer).
    pub(crate) place: Option<usize>,
    /// Whether a new row needs the same cell as the last, since it selects rows or gives their total.
    pub(crate) selects: bool,
}

impl Column {
    /// Its heading, on one line. It is empty if there is none.
    pub fn heading(&self) -> &str {
        &self.heading
    }

    /// Its first cell that is not empty, on one line.
    pub fn sample(&self) -> &str {
        &self.sample
    }

    /// How a setting such as `right:` names it: by its heading if that is plain, or by its number.
    pub fn reference(&self) -> &str {
        &self.reference
    }

    /// What it is read as.
    pub fn role(&self) -> ColumnRole {
        self.role
    }
}

/// What a line that is neither a clue nor blank is read as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum LineRole {
    /// A [`Setting`](super::Setting).
    Setting,
    /// A line that starts with `#`.
    Comment,
    /// Text above a table's header, or above the clues.
    Title,
    /// The headings of a table.
    Header,
    /// The line of dashes below the header of a Markdown table.
    Rule,
    /// A row of a table that holds no guess, or that `where:` leaves out.
    Skipped,
    /// A line of the worked answer below a puzzle.
    Answer,
}

impl LineRole {
    /// One word in lower case, such as `title`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Setting => "setting",
            Self::Comment => "comment",
            Self::Title => "title",
            Self::Header => "header",
            Self::Rule => "rule",
            Self::Skipped => "skipped",
            Self::Answer => "answer",
        }
    }
}

/// How a clue is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// Pegs in the order of their places and a score, or a fact with `is`.
    Plain,
    /// Couples, and their result.
    Couples,
    /// A row of the table.
    Row,
}

/// Where a clue of a sheet stands, in bytes of the decoded text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Source {
    pub form: Form,
    /// Its whole line or lines, less the last line end.
    pub line: Range<usize>,
    /// The clue itself, less a label before it and a comment after it.
    pub clue: Range<usize>,
    pub label: Option<String>,
}

/// A mark or a total, in millionths of a point.
pub(crate) type Number = u64;
/// One point.
pub(crate) const POINT: Number = 1_000_000;

/// How a sheet is laid out. A game in the course format has none of it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Layout {
    /// One for each clue.
    pub sources: Vec<Source>,
    pub other_lines: Vec<(usize, LineRole)>,
    pub columns: Vec<Column>,
    /// The separator of the table, and its last row or else its header, which a new row imitates.
    pub model_row: Option<(u8, Range<usize>)>,
    /// The total that the table's marks are out of, if they are not just counts.
    pub total: Option<Number>,
}
