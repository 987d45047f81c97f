//! The `key: value` lines of a sheet, and values that stand in for them.

use std::collections::BTreeMap;
use std::fmt;

/// A line of a sheet that is no clue, such as `pegs: 0-9`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Setting {
    /// Pegs without a limit.
    Pegs,
    /// Pegs with their numbers of copies.
    Bag,
    /// The list that the secret is one of.
    Words,
    /// The people of a pairing.
    People,
    /// The number of places.
    Length,
    /// The names of the places.
    Places,
    /// What a bare number counts.
    Score,
    /// Which guesses may be played.
    Guesses,
    /// The columns of a table that hold the guess.
    Answers,
    /// The column that counts right places.
    Right,
    /// The column that counts wrong places.
    Wrong,
    /// The column that counts misplaced pegs.
    Misplaced,
    /// The options of each question, or `seen` for just those that a table's columns show.
    Options,
    /// Whether answers that differ only in case or a final full stop differ (`exact`) or not (`loose`).
    Spelling,
    /// Whether every question is worth the same share of the total.
    EqualPoints,
    /// The codes that mean no answer.
    Blank,
    /// The rows of a table to use, as `HEADING=VALUE`.
    Where,
    /// Whether a line that starts with `#` and reads as a guess is a `comment` or a `clue`.
    Hash,
    /// The encoding of the file, such as `windows-1252`.
    Encoding,
    /// The sheet of a workbook that holds the game.
    Worksheet,
    /// The version of a saved game.
    Format,
    /// The guesses that a saved game allows.
    Tries,
    /// The side that the person plays in a saved game.
    Role,
    /// The seed of a saved game.
    Seed,
}

impl Setting {
    /// Every setting.
    pub const ALL: &[Self] = &[
        Self::Pegs,
        Self::Bag,
        Self::Words,
        Self::People,
        Self::Length,
        Self::Places,
        Self::Score,
        Self::Guesses,
        Self::Answers,
        Self::Right,
        Self::Wrong,
        Self::Misplaced,
        Self::Options,
        Self::Spelling,
        Self::EqualPoints,
        Self::Blank,
        Self::Where,
        Self::Hash,
        Self::Encoding,
        Self::Worksheet,
        Self::Format,
        Self::Tries,
        Self::Role,
        Self::Seed,
    ];

    /// The word before the colon.
    pub fn key(self) -> &'static str {
        match self {
            Self::Pegs => "pegs",
            Self::Bag => "bag",
            Self::Words => "words",
            Self::People => "people",
            Self::Length => "length",
            Self::Places => "places",
            Self::Score => "score",
            Self::Guesses => "guesses",
            Self::Answers => "answers",
            Self::Right => "right",
            Self::Wrong => "wrong",
            Self::Misplaced => "misplaced",
            Self::Options => "options",
            Self::Spelling => "spelling",
            Self::EqualPoints => "equal-points",
            Self::Blank => "blank",
            Self::Where => "where",
            Self::Hash => "hash",
            Self::Encoding => "encoding",
            Self::Worksheet => "worksheet",
            Self::Format => "format",
            Self::Tries => "tries",
            Self::Role => "role",
            Self::Seed => "seed",
        }
    }

    /// The setting with this key, in any letter case.
    pub fn named(key: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|setting| setting.key().eq_ignore_ascii_case(key))
    }

    /// Whether a sheet can hold only one of the two. Each excludes itself.
    pub fn excludes(self, other: Self) -> bool {
        use Setting::{Bag, Pegs, People, Places, Right, Words, Wrong};
        self == other
            || matches!(
                (self.min(other), self.max(other)),
                (Pegs, Bag) | (Pegs | Bag | Words, People) | (People, Places) | (Right, Wrong)
            )
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.key())
    }
}

/// Values that stand in for a sheet's settings, each written as it would be after the colon.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Overrides {
    values: BTreeMap<Setting, String>,
    pub(super) memory: Option<u64>,
}

impl Overrides {
    /// Overrides nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces the line of any setting, and the lines that cannot go with it.
    #[must_use]
    pub fn with(mut self, setting: Setting, value: impl Into<String>) -> Self {
        self.values.insert(setting, value.into());
        self
    }

    /// Replaces the `pegs:` or `bag:` line with these unlimited pegs.
    #[must_use]
    pub fn pegs(self, pegs: impl Into<String>) -> Self {
        self.with(Setting::Pegs, pegs)
    }

    /// Replaces the `pegs:` or `bag:` line with this bag.
    #[must_use]
    pub fn bag(self, bag: impl Into<String>) -> Self {
        self.with(Setting::Bag, bag)
    }

    /// Replaces the `words:` line with this list, which may have many lines.
    #[must_use]
    pub fn words(self, words: impl Into<String>) -> Self {
        self.with(Setting::Words, words)
    }

    /// Replaces the `length:` line.
    #[must_use]
    pub fn length(self, length: impl Into<String>) -> Self {
        self.with(Setting::Length, length)
    }

    /// Replaces the `score:` line.
    #[must_use]
    pub fn score(self, score: impl Into<String>) -> Self {
        self.with(Setting::Score, score)
    }

    /// Names the columns that hold the guess, by heading or number: `Q1..Q9`, or `2, 4, 5`.
    #[must_use]
    pub fn answers(self, columns: impl Into<String>) -> Self {
        self.with(Setting::Answers, columns)
    }

    /// Names the column that counts right places.
    #[must_use]
    pub fn right(self, column: impl Into<String>) -> Self {
        self.with(Setting::Right, column)
    }

    /// Names the column that counts wrong places.
    #[must_use]
    pub fn wrong(self, column: impl Into<String>) -> Self {
        self.with(Setting::Wrong, column)
    }

    /// Names the column that counts misplaced pegs.
    #[must_use]
    pub fn misplaced(self, column: impl Into<String>) -> Self {
        self.with(Setting::Misplaced, column)
    }

    /// Refuses an input at once if reading it could take more than so many bytes.
    #[must_use]
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Whether no setting is overridden.
    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    /// The value that stands in for a setting.
    pub fn get(&self, setting: Setting) -> Option<&str> {
        self.values.get(&setting).map(String::as_str)
    }

    /// Each setting that is overridden, and its value.
    pub fn iter(&self) -> impl Iterator<Item = (Setting, &str)> {
        self.values.iter().map(|(&setting, value)| (setting, value.as_str()))
    }

    /// The same, less the values that cannot go with this setting.
    pub(super) fn making_way_for(mut self, setting: Setting) -> Self {
        self.values.retain(|old, _| !old.excludes(setting));
        self
    }
}
