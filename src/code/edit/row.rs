//! Guesses as rows of a table, in that table's own shape.

use std::ops::Range;

use super::text::{Splice, spliced};
use crate::code::read::layout::{Number, POINT, Source};
use crate::code::read::sheet::cells::Cells;
use crate::code::read::sheet::quoted;
use crate::code::read::sheet::table::mark;
use crate::code::read::{Column, ColumnRole, Document, LineRole};
use crate::code::{Clue, Game, Peg, Reply, Scoring, write};

pub struct Rows<'r> {
    text: &'r str,
    document: &'r Document,
    game: &'r Game,
    separator: u8,
    /// The last row, or else the header.
    model: Range<usize>,
}

impl<'r> Rows<'r> {
    /// `game` is the changed one.
    pub fn of(text: &'r str, document: &'r Document, game: &'r Game) -> Option<Self> {
        let (separator, model) = document.layout.model_row.clone()?;
        Some(Self { text, document, game, separator, model })
    }

    /// The cells that differ between two guesses, unless no row can hold the new one.
    pub fn changed(&self, source: &Source, old: &Clue, new: &Clue) -> Option<Vec<Splice>> {
        let cells = Cells::of(self.text, source.line.clone(), self.separator);
        let mut splices = Vec::new();
        // Cells that the row lacks at its end are added up to the last that changes.
        let mut missing = String::new();
        for (index, column) in self.document.columns().iter().enumerate() {
            let content = |clue| self.content(column, clue, cells.get(index));
            let (was, is) = (content(old), content(new)?);
            if index >= cells.len() {
                missing.push(char::from(self.separator));
            }
            if was.as_ref() != Some(&is) {
                let cell = self.cell(&is, self.text[cells.span(index)].starts_with('"'));
                splices.push((cells.span(index), std::mem::take(&mut missing) + &cell));
            }
        }
        Some(splices)
    }

    /// Where the model row ends, and a new row like it, unless no row can hold the clue.
    pub fn added(&self, clue: &Clue, label: Option<&str>) -> Option<(usize, String)> {
        let model = &self.text[self.model.clone()];
        let cells = Cells::of(model, 0..model.len(), self.separator);
        let columns = self.document.columns();
        let is_header =
            !self.document.layout.sources.iter().any(|source| source.line == self.model);
        let (mut label, mut splices) = (label, Vec::new());
        for index in 0..cells.len().max(columns.len()) {
            let like = if is_header { "" } else { cells.get(index) };
            let content = match columns.get(index) {
                Some(column) if column.role() == ColumnRole::Label => {
                    label.take().unwrap_or_default().to_owned()
                }
                Some(column) if column.selects && !is_header => like.to_owned(),
                Some(column) => self.content(column, clue, like)?,
                None => String::new(),
            };
            let gap =
                String::from_iter((index >= cells.len()).then_some(char::from(self.separator)));
            // A row that started with a bar would be Markdown's.
            let is_bar = index == 0 && content.is_empty() && self.separator == b'|';
            let is_quoted = model[cells.span(index)].starts_with('"')
                || is_bar && !model.trim_start().starts_with('|');
            splices.push((cells.span(index), gap + &self.cell(&content, is_quoted)));
        }
        // A Markdown table has a rule between its header and its first row.
        let has_rule = is_header
            && self.document.other_lines().iter().any(|&(_, role)| role == LineRole::Rule);
        let rule = self.text[self.model.end..].split_inclusive('\n').take(2).collect::<String>();
        let end = self.model.end + if has_rule { rule.trim_end_matches('\n').len() } else { 0 };
        Some((end, spliced(model, splices)))
    }

    /// What a column holds for a guess, spelled as the cell `like` is. It is empty in a spare column.
    fn content(&self, column: &Column, clue: &Clue, like: &str) -> Option<String> {
        let Clue::Guess { pegs, reply } = clue else { return None };
        let game = self.game;
        let name = |peg: &Option<Peg>| peg.map(|peg| game.bag().name(peg));
        let number = |count: usize| self.number(count, like);
        let has_pair =
            self.document.columns().iter().any(|column| column.role() == ColumnRole::Misplaced);
        use ColumnRole::*;
        Some(match (column.role(), *reply) {
            (Label | Ignored, _) => String::new(),
            (Answer, _) => {
                let place = column.place?;
                pegs[place].map_or("", |peg| game.peg_name(place, peg)).to_owned()
            }
            (Guess, _) => {
                let is_run = !like.contains([' ', ','])
                    && pegs.iter().flat_map(name).all(|name| name.chars().nth(1).is_none());
                if is_run {
                    pegs.iter().map(|peg| name(peg).unwrap_or("_")).collect()
                } else {
                    write::code(game, pegs)
                }
            }
            (Misplaced, Reply::BlackWhite { misplaced, .. }) => number(misplaced),
            (Right, Reply::BlackWhite { right, .. }) if has_pair => number(right),
            (Misplaced, _) => String::new(),
            (Wrong, Reply::Right(right)) => number(game.length() - right),
            (Right, Reply::Right(right)) if !has_pair => number(right),
            (Score, Reply::Right(right)) if game.scoring() == Scoring::Right => number(right),
            (Score, Reply::Common(common)) if game.scoring() == Scoring::Common => number(common),
            (Score | Right, Reply::Couples(couples)) => number(couples),
            (_, reply) => write::reply(game, reply),
        })
    }

    /// A count, spelled as the cell `like` is: `2.00 / 6` keeps its total, and `2 # late` its
    /// comment.
    fn number(&self, count: usize, like: &str) -> String {
        if let Some(total) = self.document.layout.total {
            // To the hundredth, as exports have them.
            let exact = total * count as Number / self.game.length() as Number;
            let points = mark::written((exact + POINT / 200) / (POINT / 100) * (POINT / 100));
            let points = if like.contains(',') { points.replace('.', ",") } else { points };
            return points
                + like.trim_start_matches(|letter| matches!(letter, '0'..='9' | '.' | ','));
        }
        let rest = like.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let is_pair = self.game.scoring() == Scoring::BlackWhite && !rest.starts_with('.');
        let is_worded =
            rest.split('#').next().is_some_and(|rest| rest.contains(char::is_alphabetic));
        format!("{count}{}", if rest == like || is_pair || is_worded { "" } else { rest })
    }

    /// A cell in quotes if it had them or needs them.
    fn cell(&self, content: &str, is_quoted: bool) -> String {
        let special = ['"', '\n', '\r', char::from(self.separator)];
        let needs_quotes = content.contains(special) || content.starts_with('#');
        if is_quoted || needs_quotes { quoted(content) } else { content.to_owned() }
    }
}
