//! `FromStr` and `Display` for games and their parts, in the spellings of a sheet.

use std::fmt;
use std::str::FromStr;

use super::read::{self, Document, Overrides, ReadError};
use super::{Game, Reply, Scoring, Strategy, write};
use crate::names::{UnknownName, by_name};

/// Reads either format. [`read::document`] also gives the warnings.
///
/// ```
/// use surmise::code::Game;
///
/// let game: Game = "pegs: 1-6\n1122 1b 2w".parse()?;
/// assert_eq!(game.to_string().parse::<Game>()?, game);
/// # Ok::<(), surmise::code::read::ReadError>(())
/// ```
impl FromStr for Game {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        read::document(text.as_bytes(), &Overrides::new()).map(Document::into_game)
    }
}

impl Game {
    /// The game with one more clue, which is written as a line of a sheet.
    ///
    /// ```
    /// use surmise::code::{Game, Solver};
    ///
    /// let game: Game = "places: Ann Bea Cat\nbag: Al Bo Cy".parse()?;
    /// assert_eq!(Solver::new().count(&game.assume("Ann is Bo")?)?, 2u32.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the line is no clue of this game, or is one past the [`limits`](super::limits).
    pub fn assume(&self, line: &str) -> Result<Self, ReadError> {
        let mut game = self.clone();
        for clue in read::clues(self, line)? {
            game.push(clue)?;
        }
        Ok(game)
    }
}

/// The game as a [sheet](write::sheet).
impl fmt::Display for Game {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&write::sheet(self))
    }
}

/// `2 right`, `1 black 2 white`. [`write::reply`] also heeds a game that counts wrong places.
impl fmt::Display for Reply {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&match self {
            Self::Right(right) | Self::Couples(right) => format!("{right} right"),
            Self::BlackWhite { right, misplaced } => format!("{right} black {misplaced} white"),
            Self::Common(common) => format!("{common} in common"),
            Self::Hidden => "?".to_owned(),
        })
    }
}

/// Its word on a `score:` line. A right couple is `right` there too.
fn word(scoring: Scoring) -> &'static str {
    match scoring {
        Scoring::Right | Scoring::Couples => "right",
        Scoring::Wrong => "wrong",
        Scoring::BlackWhite => "black-white",
        Scoring::Common => "common",
    }
}

/// As on a `score:` line.
impl fmt::Display for Scoring {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(word(*self))
    }
}

impl FromStr for Scoring {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        by_name(text, &[Self::Right, Self::Wrong, Self::BlackWhite, Self::Common], word)
    }
}

impl FromStr for Strategy {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        by_name(text, Self::ALL, Self::name)
    }
}
