//! Brings a sheet in step with a changed game, touching as little of its text as it can.

use super::Target;
use super::row::Rows;
use super::text::{Splice, removal, spliced, with_setting};
use crate::code::read::layout::{Form, Source};
use crate::code::read::{ColumnRole, Document, Setting};
use crate::code::{Clue, write};

/// The settings that give a table's columns the roles that they have now.
fn column_settings(document: &Document) -> Vec<(Setting, String)> {
    let (mut answers, mut settings) = (Vec::new(), Vec::new());
    for column in document.columns() {
        let reference = column.reference().to_owned();
        match column.role() {
            ColumnRole::Answer | ColumnRole::Guess => answers.push((column.place, reference)),
            ColumnRole::Score | ColumnRole::Right => settings.push((Setting::Right, reference)),
            ColumnRole::Wrong => settings.push((Setting::Wrong, reference)),
            ColumnRole::Misplaced => settings.push((Setting::Misplaced, reference)),
            ColumnRole::Label | ColumnRole::Ignored => {}
        }
    }
    answers.sort();
    let answers: Vec<_> = answers.into_iter().map(|(_, reference)| reference).collect();
    settings.splice(..0, (!answers.is_empty()).then(|| (Setting::Answers, answers.join(", "))));
    settings
}

/// How a clue that is new is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Manner {
    /// As a row of the table, or not at all.
    Rows,
    /// As a row or as couples, where the others are and that can hold it.
    Alike,
    Plain,
}

pub struct Patch<'p> {
    pub text: &'p str,
    pub document: &'p Document,
    pub target: &'p Target<'p>,
}

impl Patch<'_> {
    /// The least changed text that passes a test.
    pub fn first(&self, is_right: &dyn Fn(&String) -> bool) -> Option<String> {
        let settings = write::settings(&self.target.game);
        let find = |keys: &[Setting]| {
            Vec::from_iter(settings.iter().find(|(setting, _)| keys.contains(setting)).cloned())
        };
        let mut bag = find(&[Setting::Pegs, Setting::Bag]);
        bag.retain(|_| self.target.game.bag() != self.document.game().bag());
        // The old clues may have been all that settled the length, the scoring or the columns.
        let (places, score) = (find(&[Setting::Length, Setting::Places]), find(&[Setting::Score]));
        let (both, columns) = ([&places[..], &score].concat(), column_settings(self.document));
        let all = [&columns[..], &both].concat();
        let additions = [Vec::new(), places, score, both, columns, all];
        let set =
            |text: String, (key, value): &(Setting, String)| with_setting(&text, *key, Some(value));
        [Manner::Alike, Manner::Plain].into_iter().find_map(|manner| {
            let patched = bag.iter().fold(self.text(manner)?, set);
            additions.iter().map(|added| added.iter().rfold(patched.clone(), set)).find(is_right)
        })
    }

    /// The text with only its clues changed, unless the manner cannot hold one.
    pub fn text(&self, manner: Manner) -> Option<String> {
        let (sources, old) = (&self.document.layout.sources, self.document.game().clues());
        let (game, label) = (&self.target.game, self.target.label);
        let rows = Rows::of(self.text, self.document, game).filter(|_| manner != Manner::Plain);
        let mut splices =
            Vec::from_iter(self.target.removed.map(|index| self.removed(&sources[index])));
        for (origin, clue) in self.target.origins() {
            let changed = |source| rows.as_ref()?.changed(source, &old[origin], clue);
            let added = |rows: &Rows| rows.added(clue, label);
            match sources.get(origin) {
                Some(_) if *clue == old[origin] => {}
                Some(source) if source.form != Form::Row => {
                    splices.push((source.clue.clone(), self.line(clue, source.form, manner)));
                }
                Some(source) if let Some(cells) = changed(source) => splices.extend(cells),
                None if let Some((end, row)) = rows.as_ref().and_then(added) => {
                    // It follows the last row, so that a footer stays last, unless a later clue
                    // must precede it.
                    let end = sources.last().map_or(end, |last| last.line.end.max(end));
                    splices.push((end..end, format!("\n{row}")));
                }
                _ if manner == Manner::Rows => return None,
                Some(Source { line, label, .. }) => {
                    splices.push((line.clone(), write::labelled(game, clue, label.as_deref())));
                }
                None => splices.push(self.added(clue, manner)),
            }
        }
        Some(spliced(self.text, splices))
    }

    fn removed(&self, source: &Source) -> Splice {
        let after = &self.text[source.clue.end..source.line.end];
        match after.find('#') {
            Some(comment) => (source.line.clone(), after[comment..].to_owned()),
            None => removal(self.text, &source.line),
        }
    }

    fn added(&self, clue: &Clue, manner: Manner) -> Splice {
        let (sources, label) = (&self.document.layout.sources, self.target.label);
        let is_guess = |clue: &Clue| matches!(clue, Clue::Guess { .. });
        let mut others = sources.iter().zip(self.document.game().clues());
        let like = others.rfind(|(_, other)| is_guess(other) == is_guess(clue));
        let line = self.line(clue, like.map_or(Form::Plain, |(source, _)| source.form), manner);
        let line_end = if self.text.is_empty() || self.text.ends_with('\n') { "" } else { "\n" };
        let prefix = write::prefix(&self.target.game, label);
        (self.text.len()..self.text.len(), format!("{line_end}{prefix}{line}\n"))
    }

    fn line(&self, clue: &Clue, form: Form, manner: Manner) -> String {
        let game = &self.target.game;
        let couple = |place, peg| write::couple(game, place, peg);
        match *clue {
            _ if form != Form::Couples || manner == Manner::Plain => write::clue(game, clue),
            Clue::Guess { ref pegs, reply } => {
                format!("{}: {}", write::couples(game, pegs), write::reply(game, reply))
            }
            Clue::Is { place, peg } => format!("{}: match", couple(place, peg)),
            Clue::IsNot { place, peg } => format!("{}: no match", couple(place, peg)),
            _ => write::clue(game, clue),
        }
    }
}
