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

/// Every setting, and the word before its colon.
pub(super) const KEYS: [(Setting, &str); 24] = [
    (Setting::Pegs, "pegs"),
    (Setting::Bag, "bag"),
    (Setting::Words, "words"),
    (Setting::People, "people"),
    (Setting::Length, "length"),
    (Setting::Places, "places"),
    (Setting::Score, "score"),
    (Setting::Guesses, "guesses"),
    (Setting::Answers, "answers"),
    (Setting::Right, "right"),
    (Setting::Wrong, "wrong"),
    (Setting::Misplaced, "misplaced"),
    (Setting::Options, "options"),
    (Setting::Spelling, "spelling"),
    (Setting::EqualPoints, "equal-points"),
    (Setting::Blank, "blank"),
    (Setting::Where, "where"),
    (Setting::Hash, "hash"),
    (Setting::Encoding, "encoding"),
    (Setting::Worksheet, "worksheet"),
    (Setting::Format, "format"),
    (Setting::Tries, "tries"),
    (Setting::Role, "role"),
    (Setting::Seed, "seed"),
];

impl Setting {
    /// The word before the colon.
    pub fn key(self) -> &'static str {
        KEYS.iter().find(|&&(setting, _)| setting == self).expect("every setting has a key").1
    }

    /// The setting with this key, in any letter case.
    pub fn named(key: &str) -> Option<Self> {
        KEYS.iter().find(|(_, own)| own.eq_ignore_ascii_case(key)).map(|&(setting, _)| setting)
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
