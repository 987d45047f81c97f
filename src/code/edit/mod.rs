//! Changes to the text of a game, which leave the rest of it as its writer had it.
//!
//! ```
//! use surmise::code::edit::{self, Edit};
//! use surmise::code::read::Overrides;
//! use surmise::code::{Clue, Reply};
//!
//! let table = "pegs: A-C\nName;Q1;Q2;Score\nAnn;A;B;1\n";
//! let clue = Clue::guess(&[2, 1], Reply::Right(0));
//! let edit = Edit::Add { clue, label: Some("Bob".into()) };
//! assert_eq!(edit::apply(table, &Overrides::new(), &edit)?, format!("{table}Bob;C;B;0\n"));
//! # Ok::<(), edit::EditError>(())
//! ```
//!
//! Nothing here is trusted to be right. A patched text is used only if the reader gives back exactly
//! the changed game; otherwise the game is written afresh, below the old text as a comment. A table
//! without settings is somebody's spreadsheet, and stays one: only its rows ever change.

mod patch;
mod row;
mod text;

use std::cmp::Reverse;

use super::read::{self, Document, Format, LineRole, Overrides, ReadError, Setting};
use super::{Change, Clue, Game, GameError, write};
use patch::{Manner, Patch};

/// One change to the clues or the rules of a game. Clues are counted from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edit {
    /// Add a clue after the others.
    Add {
        /// The new clue.
        clue: Clue,
        /// Its label.
        label: Option<String>,
    },
    /// Put one clue in the place of another, which leaves its label and its comment.
    Replace {
        /// Which clue goes.
        index: usize,
        /// The new clue.
        clue: Clue,
    },
    /// Remove a clue, but not its comment.
    Remove {
        /// Which.
        index: usize,
    },
    /// Make a repair.
    Change(Change),
}

/// Why a text cannot be edited.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// It is no game.
    #[error(transparent)]
    Unreadable(#[from] ReadError),
    /// The new clue does not suit the game.
    #[error(transparent)]
    Unsuited(#[from] GameError),
    /// The game has no such clue, or cannot be changed in that way.
    #[error("that change does not suit this game")]
    Impossible,
    /// The text is a table without settings, and the change is not one of its rows. The
    /// [sheet](write::document) of its game can take it.
    #[error("no row of this table can hold that change")]
    NoRow,
    /// The overrides would undo the change.
    #[error("the changed game cannot be written under these overrides")]
    Overridden,
}

/// The text after an edit. It reads, under the same `overrides`, as the changed game.
///
/// # Errors
/// If the text is no game, or the edit does not suit it.
pub fn apply(text: &str, overrides: &Overrides, edit: &Edit) -> Result<String, EditError> {
    if let Edit::Change(Change::Several(parts)) = edit {
        // Clues are dropped last, and from the end, so that none is renumbered too soon.
        let mut parts = parts.clone();
        parts.sort_by_key(|part| matches!(part, Change::Drop { .. }).then(|| Reverse(part.clue())));
        let make = |text: String, part| apply(&text, overrides, &Edit::Change(part));
        return parts.into_iter().try_fold(text.to_owned(), make);
    }
    let plain = read::text(text.as_bytes())?;
    let document = read::document(plain.as_bytes(), overrides)?;
    let target = Target::of(&document, edit)?;
    let is_right = |new: &String| {
        read::parse(new, overrides).is_ok_and(|new| is_same(new.game(), &target.game))
    };
    let patch = Patch { text: &plain, document: &document, target: &target };
    let has_settings = document.other_lines().iter().any(|&(_, role)| role == LineRole::Setting);
    let edited = if !document.columns().is_empty() && !has_settings {
        patch.text(Manner::Rows).filter(is_right).ok_or(EditError::NoRow)?
    } else {
        let patched =
            (document.format() == Format::Sheet).then(|| patch.first(&is_right)).flatten();
        let afresh = || Some(afresh(&plain, &document, &target)).filter(is_right);
        patched.or_else(afresh).ok_or(EditError::Overridden)?
    };
    Ok(text::styled(&edited, text))
}

/// Whether a text was read as the game that is wanted. A question's options are the answers in its
/// column, so they come and go with the rows.
fn is_same(read: &Game, wanted: &Game) -> bool {
    if wanted.options().is_none() {
        return read == wanted;
    }
    let clues = |game: &Game| -> Vec<_> {
        game.clues().iter().map(|clue| write::clue(game, clue)).collect()
    };
    read.places() == wanted.places() && clues(read) == clues(wanted)
}

/// The text with one setting changed, added at its top or, for `None`, removed.
///
/// The lines that cannot go with a new value go too. The text need not be a game yet. To leave a
/// spreadsheet as it is, keep its settings beside it as [`Overrides`] instead.
pub fn set(text: &str, setting: Setting, value: Option<&str>) -> String {
    text::styled(&text::with_setting(&text::plain(text), setting, value), text)
}

/// The game that an edit leads to.
struct Target<'e> {
    game: Game,
    /// The clue of the old game that is gone.
    removed: Option<usize>,
    /// The label of the clue that is new.
    label: Option<&'e str>,
}

impl<'e> Target<'e> {
    fn of(document: &Document, edit: &'e Edit) -> Result<Self, EditError> {
        let game = document.game();
        let changed = |change: Change| change.apply(game).ok_or(EditError::Impossible);
        let (game, removed, label) = match *edit {
            Edit::Add { ref clue, ref label } => {
                let mut game = game.clone();
                game.push(clue.clone())?;
                (game, None, label.as_deref())
            }
            Edit::Replace { index, ref clue } => {
                game.check(clue)?;
                let mut clues = game.clues().to_vec();
                *clues.get_mut(index).ok_or(EditError::Impossible)? = clue.clone();
                (game.with_clues(clues), None, None)
            }
            Edit::Remove { index } | Edit::Change(Change::Drop { clue: index }) => {
                (changed(Change::Drop { clue: index })?, Some(index), None)
            }
            Edit::Change(ref change) => (changed(change.clone())?, None, None),
        };
        Ok(Self { game, removed, label })
    }

    /// The position in the old game of each clue of the new one. A new clue's is past the end.
    fn origins(&self) -> impl Iterator<Item = (usize, &Clue)> {
        (0..).filter(|&index| Some(index) != self.removed).zip(self.game.clues())
    }
}

/// A new sheet that keeps the old text as a comment.
fn afresh(text: &str, document: &Document, target: &Target) -> String {
    let old: String = text.lines().map(|line| format!("## {line}\n")).collect();
    let rules = match document.version() {
        Some(_) => write::saved_game(&target.game.after(0), document.saved()),
        None => write::sheet(&target.game.after(0)),
    };
    let line = |(origin, clue)| {
        let label =
            if origin < document.lines().len() { document.label(origin) } else { target.label };
        write::labelled(&target.game, clue, label) + "\n"
    };
    format!("# As first written:\n{old}\n{rules}{}", target.origins().map(line).collect::<String>())
}
