//! The lines of a sheet as clues: first the places are settled, then each line has one reading.

use super::line::{LineReader, Said, Written};
use super::outline::{Numbered, Outline};
use super::pegs::Pegs;
use super::rules::{Rules, undeclared};
use super::score::{Score, most_marks};
use super::scoring::{self, Scored};
use super::settings::Settings;
use super::table::{Table, header};
use super::token::is_numeral;
use super::{comments, length, pasted, puzzle};
use crate::code::Game;
use crate::code::read::layout::{Layout, Source};
use crate::code::read::{
    Document, ErrorKind, Format, LineRole, Overrides, ReadError, Remark, Setting,
};

pub fn read(text: &str, overrides: &Overrides) -> Result<Document, ReadError> {
    let mut outline = Outline::of(text)?;
    let overrides = puzzle::extract(&mut outline, overrides);
    let outline = with_guesses_moved(outline, &overrides)?;
    let rules = Rules::read(Settings::new(&outline.settings, &overrides)?, &outline.body)?;
    let pegs = Pegs::of(&rules.bag).with_blanks(&rules.blanks);
    let reader = LineReader::new(&pegs, rules.named.as_ref());
    let table = Table::find(&outline, &reader, &rules)?;
    if table.is_none() && !rules.has_pegs {
        return Err(undeclared());
    }
    let body = Body { outline: &outline, rules: &rules, reader: &reader, table: table.as_ref() };
    body.document().map_err(|error| match &table {
        Some(table) => error.with_columns(table.columns.clone()),
        None => error,
    })
}

/// Moves lines such as `WRONG: 2` and `Blank: A B C 1` to the body, where they are guesses. These
/// keys came after format 1, so they give way, unless they stand above a table's header.
fn with_guesses_moved<'a>(
    mut outline: Outline<'a>,
    overrides: &Overrides,
) -> Result<Outline<'a>, ReadError> {
    use Setting::*;
    let may_be_guess = |numbered: &Numbered| match numbered.setting() {
        Some((Words | People | Guesses | Answers | Right | Wrong | Misplaced, value)) => {
            let value = value.as_str().trim_start();
            is_numeral(value) || value.starts_with(['(', '?'])
        }
        Some((Options | Spelling | Blank | Where | Hash | Encoding | Worksheet, _)) => true,
        _ => false,
    };
    if !outline.settings.iter().any(may_be_guess) {
        return Ok(outline);
    }
    let sure: Vec<_> =
        outline.settings.iter().filter(|line| !may_be_guess(line)).cloned().collect();
    let rules = Rules::read(Settings::new(&sure, overrides)?, &outline.body)?;
    let pegs = super::pegs::Pegs::of(&rules.bag);
    let reader = LineReader::new(&pegs, None);
    let header = header::find(&outline, &reader, &rules).map(|header| header.row.numbered.number);
    let is_guess = |numbered: &mut Numbered| {
        let is_guess = |setting: Setting| {
            let is_word = pegs.count_in(setting.key()) == setting.key().len();
            let may_be_label = setting > Misplaced && rules.length.is_some();
            is_word && reader.is_guess(&numbered.line, None)
                || may_be_label && reader.is_guess(&numbered.line, rules.length)
        };
        may_be_guess(numbered)
            && header.is_none_or(|header| numbered.number > header)
            && numbered.setting().is_some_and(|(setting, _)| is_guess(setting))
    };
    outline.body.extend(outline.settings.extract_if(.., is_guess));
    outline.body.sort_by_key(|numbered| numbered.number);
    Ok(outline)
}

struct Body<'b> {
    outline: &'b Outline<'b>,
    rules: &'b Rules<'b>,
    reader: &'b LineReader<'b>,
    table: Option<&'b Table<'b>>,
}

impl<'b> Body<'b> {
    /// The lines that are clues. Each other gets its role, and perhaps a remark.
    fn clue_lines(
        &self,
        roles: &mut Vec<(usize, LineRole)>,
        remarks: &mut Vec<Remark>,
    ) -> Result<Vec<Numbered<'b>>, ReadError> {
        let Self { outline, rules, reader, table } = *self;
        roles.extend(&outline.puzzle);
        roles.extend(outline.settings.iter().map(|numbered| (numbered.number, LineRole::Setting)));
        let (mut lines, mut note) = (Vec::new(), None);
        let length = rules.length.or_else(|| table?.length);
        for numbered in &outline.body {
            if let Some(&role) = table.and_then(|table| table.grid.roles.get(&numbered.number)) {
                roles.push((numbered.number, role));
            } else if !numbered.starts_with_hash()
                || table.is_some_and(|table| table.grid.row(numbered).is_some())
            {
                lines.push(numbered.clone());
            } else if let Some(guess) =
                comments::numbered_guess(numbered, reader, length, rules.hash, &mut note)?
            {
                lines.push(guess);
            } else {
                roles.push((numbered.number, LineRole::Comment));
            }
        }
        remarks.extend(note);
        if let Some(table) = table {
            remarks.extend_from_slice(&table.grid.remarks);
        } else if rules.named.as_ref().is_none_or(|game| game.options().is_none()) {
            lines = pasted::joined(lines, reader);
            pasted::number_turns(&mut lines, reader, rules)?;
            for title in pasted::take_titles(&mut lines, reader, rules)? {
                roles.push((title.number, LineRole::Title));
                remarks.push(Remark::note(title.number, "this line is a title"));
            }
        }
        roles.sort_unstable();
        Ok(lines)
    }

    fn document(&self) -> Result<Document, ReadError> {
        let (rules, mut remarks) = (self.rules, self.rules.settings.remarks.clone());
        let mut layout = self.table.map_or_else(Layout::default, Table::layout);
        let lines = self.clue_lines(&mut layout.other_lines, &mut remarks)?;
        let game = self.empty_game(self.length(&lines)?)?;
        let (length, most) = (game.length(), most_marks(&game));
        self.check_saved_lines(length)?;
        let reader = LineReader::new(self.reader.pegs, Some(&game));

        let read = |numbered| match self.table {
            Some(table) => table.clue(numbered, &reader, length).map(|clue| (numbered, clue)),
            None => reader.clue(&numbered.line, length).map(|clue| (numbered, clue)),
        };
        let mut clues = lines.iter().map(read).collect::<Result<Vec<_>, _>>()?;
        let mut guesses = Vec::new();
        for (line, written) in &mut clues {
            if let Said::Guess(reading) = &mut written.said {
                guesses.push(Scored { line, reading });
            }
        }
        let shown = scoring::settle(&mut guesses, most, rules, &mut remarks)?;
        let is_unsupplied =
            |guess: &&Scored| !game.bag().can_supply(guess.reading.pegs.iter().flatten().copied());
        let unsupplied: Vec<_> =
            guesses.iter().filter(is_unsupplied).map(|guess| guess.line.number).collect();
        remarks.extend(Remark::unsupplied(&unsupplied));
        remarks.sort_by_key(Remark::line);

        let scoring = rules.scoring.or(shown).or_else(|| self.table?.scoring());
        let mut game = game.with_scoring(scoring.unwrap_or_default());
        let mut lines = Vec::new();
        for (numbered, Written { said, form, label, span }) in clues {
            let reply = |score: Score| score.reply(rules.scoring.unwrap_or_default(), most);
            let label = label.or(numbered.turn.map(str::to_owned));
            let source = Source { form, line: numbered.whole.clone(), clue: span, label };
            for clue in said.clues(&game, numbered.line.text, &reply)? {
                game.push(clue).map_err(|error| numbered.line.refuse(error))?;
                lines.push(numbered.number);
                layout.sources.push(source.clone());
            }
        }
        let (version, saved) = (rules.version, rules.saved);
        Ok(Document { game, format: Format::Sheet, lines, remarks, version, saved, layout })
    }

    /// The game with all its rules but the scoring, and no clue.
    fn empty_game(&self, length: usize) -> Result<Game, ReadError> {
        let named = self.table.map_or(Ok(None), |table| table.named_game(length))?;
        let numbered = || Game::new(self.rules.bag.clone(), length);
        self.rules.finish(named.or_else(|| self.rules.named.clone()).map_or_else(numbered, Ok)?)
    }

    fn length(&self, lines: &[Numbered<'b>]) -> Result<usize, ReadError> {
        if let Some(length) = self.rules.length.or_else(|| self.table?.length) {
            return Ok(length);
        }
        let declared = self.rules.scoring;
        let expected = declared.or_else(|| self.table?.scoring());
        let inferred = length::infer(lines, self.reader, declared, expected)?;
        inferred.or_else(|| self.table?.width()).ok_or_else(|| {
            let help = "add a line such as `length: 4` or `places: Ann Bea Cat`";
            ReadError::new(ErrorKind::Undeclared, "no guess shows the length", help)
        })
    }

    /// Asks about `SEED: 1` in a word game, unless the sheet starts as a saved game does.
    fn check_saved_lines(&self, length: usize) -> Result<(), ReadError> {
        use Setting::{Format, Role, Seed, Tries};
        let lines = &self.outline.settings;
        if matches!(lines.first().and_then(Numbered::setting), Some((Format, _))) {
            return Ok(());
        }
        let is_doubtful = |numbered: &&Numbered| {
            matches!(numbered.setting(), Some((Format | Tries | Role | Seed, _)))
                && self.reader.is_guess(&numbered.line, Some(length))
        };
        let Some(doubtful) = lines.iter().find(is_doubtful) else { return Ok(()) };
        let cause = "this row has two readings: a guess, or a line of a saved game";
        let help = "for a guess, drop the colon; for a saved game, make `format: 1` the first line";
        Err(doubtful.line.blame(ReadError::new(ErrorKind::Ambiguous, cause, help)))
    }
}
