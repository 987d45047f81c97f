//! A document as it stood earlier, or with clues that its text does not have.

use super::layout::{Form, Source};
use super::{Document, ErrorKind, ReadError, cite, counted};
use crate::code::{Clue, GameError};

/// The label of a clue that is only assumed.
const ASSUMED: &str = "assumed";

impl Document {
    /// The document as it stood after a clue, which is given by its label or its number from 1.
    ///
    /// Nothing is left of the later lines, not even their remarks. `0` leaves only the rules, among
    /// which are the options of an exam's questions. Where a number is also another clue's label,
    /// `#2` is the number and `2:` the label.
    ///
    /// ```
    /// use surmise::code::read::{self, Overrides};
    ///
    /// let sheet = b"pegs: 1-6\nMonday: 1122 1b 1w\nTuesday: 1344 2b 0w\n";
    /// let document = read::document(sheet, &Overrides::new())?;
    /// assert_eq!(document.after("monday")?, document.after("1")?);
    /// assert_eq!(document.after("1")?.game().clues().len(), 1);
    /// # Ok::<(), read::ReadError>(())
    /// ```
    ///
    /// # Errors
    /// If that names no clue, or several that are apart.
    pub fn after(&self, clue: &str) -> Result<Self, ReadError> {
        let kept = self.clues_up_to(clue.trim())?;
        let mut earlier = Self { game: self.game.after(kept), ..self.clone() };

        earlier.lines.truncate(kept);
        earlier.layout.sources.truncate(kept);
        if let Some(next) = self.line(kept) {
            earlier.remarks.retain(|remark| remark.line() < next);
            earlier.layout.other_lines.retain(|&(line, _)| line < next);
        }
        Ok(earlier)
    }

    /// The document with one more clue, written as a line of a sheet. Its label is `assumed`.
    ///
    /// # Errors
    /// If the line is no clue of this game, or is one past the [`limits`](crate::code::limits).
    pub fn assume(&self, line: &str) -> Result<Self, ReadError> {
        let mut document = self.clone();
        for clue in super::clues(&self.game, line)? {
            document.push(clue, Some(ASSUMED))?;
        }
        Ok(document)
    }

    /// Adds a clue that stands on no [`line`](Self::line) of the text.
    ///
    /// # Errors
    /// As for [`Game::push`](crate::code::Game::push).
    pub fn push(&mut self, clue: Clue, label: Option<&str>) -> Result<(), GameError> {
        let before = self.game.clues().len();
        self.game.push(clue)?;
        let nowhere = Source { form: Form::Plain, line: 0..0, clue: 0..0, label: None };
        // A game in the course format has no sources.
        self.layout.sources.resize(before, nowhere.clone());
        self.layout.sources.push(Source { label: label.map(str::to_owned), ..nowhere });
        Ok(())
    }

    /// The line, counted from 1, on which a clue starts. One that was added later has none.
    pub fn line(&self, clue: usize) -> Option<usize> {
        self.lines.get(clue).copied()
    }

    /// The number of clues up to the one that `name` means, and that one too.
    fn clues_up_to(&self, name: &str) -> Result<usize, ReadError> {
        let all = self.game.clues().len();
        let number = name.strip_prefix('#').unwrap_or(name).parse().ok().filter(|&at| at <= all);
        let refuse = |kind, cause: &str, help: String| {
            Err(ReadError::new(kind, format!("{} {cause}", cite(name)), help))
        };
        match (number, &self.labelled(name.strip_suffix(':').unwrap_or(name))[..]) {
            (Some(number), []) => Ok(number),
            (None, []) => refuse(
                ErrorKind::UnknownName,
                "is no clue of this game",
                format!("give a label, or a number: the game has {}", counted(all, "clue")),
            ),
            (Some(number), [.., last]) if number != *last => refuse(
                ErrorKind::Ambiguous,
                &format!("is the number of one clue, and the label of clue {last}"),
                format!("write `#{number}` for the number, or `{number}:` for the label"),
            ),
            // A booth and a night under one label, such as `Week 3`, go together.
            (_, run @ [first, .., last]) if last - first >= run.len() => refuse(
                ErrorKind::Ambiguous,
                &format!("is the label of clue {first} and of clue {last}"),
                "give the number of the clue".to_owned(),
            ),
            (_, [.., last]) => Ok(*last),
        }
    }

    /// The numbers, from 1, of the clues with this label. Case counts only if that finds some.
    fn labelled(&self, label: &str) -> Vec<usize> {
        let those = |is_it: &dyn Fn(&str) -> bool| -> Vec<usize> {
            let numbers = 1..=self.game.clues().len();
            numbers.filter(|number| self.label(number - 1).is_some_and(is_it)).collect()
        };
        let (exact, lower) = (those(&|own| own == label), label.to_lowercase());
        if exact.is_empty() { those(&|own| own.to_lowercase() == lower) } else { exact }
    }
}
