//! The lines of a sheet as clues: first the places are settled, then each line has one reading.

use super::line::{Cast, LineReader, Said, Written};
use super::outline::{Numbered, Outline};
use super::pegs::Pegs;
use super::rules::{Rules, undeclared};
use super::scoring::{self, Scored};
use super::settings::Settings;
use super::table::{self, Table};
use super::{comments, length, most_marks, pasted, puzzle, sentence};
use crate::code::read::layout::{Layout, Source};
use crate::code::read::{
    Document, ErrorKind, Format, LineRole, Overrides, ReadError, Remark, Setting,
};
use crate::code::{Clue, Game};

pub fn read(text: &str, overrides: &Overrides) -> Result<Document, ReadError> {
    let mut outline = Outline::of(text)?;
    let (roles, stated) = puzzle::extract(&mut outline, overrides).unzip();
    let overrides = stated.as_ref().unwrap_or(overrides);
    let outline = with_guesses_moved(outline, overrides)?;
    let settings = Settings::new(&outline.settings, overrides)?;
    let rules = Rules::read(&settings, &outline.body)?;
    let pegs = Pegs::of(&rules.bag).with_blanks(&rules.blanks);
    let reader = LineReader { bag: &rules.bag, pegs: &pegs, cast: Cast::of(rules.named.as_ref()) };
    let table = Table::find(&outline, &reader, &rules, &settings)?;
    if table.is_none() && !rules.has_pegs {
        return Err(undeclared());
    }
    let mut body = Body {
        outline: &outline,
        settings: &settings,
        rules: &rules,
        reader,
        table: table.as_ref(),
        roles: roles.unwrap_or_default(),
        remarks: settings.remarks.clone(),
    };
    let document = body.clue_lines().and_then(|lines| body.document(&lines));
    document.map_err(|error| match &table {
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
            let starts_score = |letter: char| letter.is_ascii_digit() || "(?".contains(letter);
            value.as_str().trim_start().starts_with(starts_score)
        }
        Some((Options | Spelling | Blank | Where | Hash | Encoding | Worksheet, _)) => true,
        _ => false,
    };
    if !outline.settings.iter().any(may_be_guess) {
        return Ok(outline);
    }
    let settings =
        Settings::new(outline.settings.iter().filter(|line| !may_be_guess(line)), overrides)?;
    let rules = Rules::read(&settings, &outline.body)?;
    let pegs = super::pegs::Pegs::of(&rules.bag);
    let reader = LineReader { bag: &rules.bag, pegs: &pegs, cast: Cast::of(None) };
    let header = table::header_line(&outline, &reader, &rules, &settings);
    let is_guess = |numbered: &mut Numbered| {
        let is_guess = |setting: Setting| {
            let is_word = setting.key().chars().all(|letter| pegs.letter(letter).is_some());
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
    settings: &'b Settings<'b>,
    rules: &'b Rules<'b>,
    reader: LineReader<'b>,
    table: Option<&'b Table<'b>>,
    /// The lines that are no clues.
    roles: Vec<(usize, LineRole)>,
    remarks: Vec<Remark>,
}

impl<'b> Body<'b> {
    /// Gives each other line its role.
    fn clue_lines(&mut self) -> Result<Vec<Numbered<'b>>, ReadError> {
        let (reader, rules) = (&self.reader, self.rules);
        let settings = self.outline.settings.iter();
        self.roles.extend(settings.map(|numbered| (numbered.number, LineRole::Setting)));
        let (mut lines, mut note) = (Vec::new(), None);
        let length = rules.length.or_else(|| self.table?.length);
        for numbered in &self.outline.body {
            if let Some(role) = self.table.and_then(|table| table.role(numbered)) {
                self.roles.push((numbered.number, role));
            } else if !numbered.starts_with_hash()
                || self.table.is_some_and(|table| table.has_row(numbered))
            {
                lines.push(numbered.clone());
            } else if let Some(guess) =
                comments::numbered_guess(numbered, reader, length, rules.hash, &mut note)?
            {
                lines.push(guess);
            } else {
                self.roles.push((numbered.number, LineRole::Comment));
            }
        }
        self.remarks.extend(note);
        if let Some(table) = self.table {
            self.remarks.extend_from_slice(table.remarks());
        } else if rules.named.as_ref().is_none_or(|game| game.options().is_none()) {
            lines = pasted::joined(lines, reader);
            pasted::number_turns(&mut lines, reader, rules)?;
            for title in pasted::take_titles(&mut lines, reader, rules)? {
                self.roles.push((title.number, LineRole::Title));
                self.remarks.push(Remark::note(title.number, "this line is a title".into()));
            }
        }
        Ok(lines)
    }

    fn document(self, lines: &[Numbered<'b>]) -> Result<Document, ReadError> {
        let (rules, mut remarks) = (self.rules, self.remarks.clone());
        let game = self.empty_game(lines)?;
        let length = game.length();
        self.check_saved_lines(length)?;
        let reader = LineReader { cast: Cast::of(Some(&game)), ..self.reader };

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
        let shown = scoring::settle(&mut guesses, most_marks(&game), rules, &mut remarks)?;
        let is_unsupplied =
            |guess: &&Scored| !game.bag().can_supply(guess.reading.pegs.iter().flatten().copied());
        let unsupplied: Vec<_> =
            guesses.iter().filter(is_unsupplied).map(|guess| guess.line.number).collect();
        remarks.extend(Remark::unsupplied(&unsupplied));
        remarks.sort_by_key(Remark::line);

        let scoring = rules.scoring.or(shown).or_else(|| self.table?.scoring());
        let mut game = game.with_scoring(scoring.unwrap_or_default());
        let (mut lines, mut layout) = (Vec::new(), self.layout());
        for (numbered, Written { said, form, label, span }) in clues {
            let clues = match said {
                Said::Facts(facts) => facts,
                Said::Guess(reading) => {
                    layout.has_sentences |=
                        sentence::is_one(&numbered.line.text[reading.score_span.clone()]);
                    let score = reading.score_after(&game);
                    let reply = score.reply(rules.scoring.unwrap_or_default(), most_marks(&game));
                    let reply =
                        reply.map_err(|error| error.at(numbered.line.text, reading.score_span))?;
                    vec![Clue::Guess { pegs: reading.pegs, reply }]
                }
            };
            let label = label.or(numbered.turn.map(str::to_owned));
            let source = Source { form, line: numbered.whole.clone(), clue: span, label };
            for clue in clues {
                game.push(clue).map_err(|error| numbered.line.refuse(&error))?;
                lines.push(numbered.number);
                layout.sources.push(source.clone());
            }
        }
        let (version, saved) = (rules.version, rules.saved);
        Ok(Document { game, format: Format::Sheet, lines, remarks, version, saved, layout })
    }

    /// The game with all its rules but the scoring, and no clue.
    fn empty_game(&self, lines: &[Numbered<'b>]) -> Result<Game, ReadError> {
        let length = self.length(lines)?;
        let named = match self.table {
            Some(table) => table.named_game(self.rules, length)?,
            None => None,
        };
        let numbered = || {
            Game::new(self.rules.bag.clone(), length).map_err(|error| ReadError::from_game(&error))
        };
        let game = named.or_else(|| self.rules.named.clone()).map_or_else(numbered, Ok)?;
        self.rules.finish(game, self.settings)
    }

    fn length(&self, lines: &[Numbered<'b>]) -> Result<usize, ReadError> {
        if let Some(length) = self.rules.length.or_else(|| self.table?.length) {
            return Ok(length);
        }
        let declared = self.rules.scoring;
        let expected = declared.or_else(|| self.table?.scoring());
        let inferred = length::infer(lines, &self.reader, declared, expected)?;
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

    /// All of the layout but the sources of the clues.
    fn layout(&self) -> Layout {
        let mut other_lines = self.roles.clone();
        other_lines.sort_unstable();
        Layout {
            sources: Vec::new(),
            other_lines,
            columns: self.table.map(|table| table.columns.clone()).unwrap_or_default(),
            model_row: self.table.map(Table::model_row),
            total: self.table.and_then(Table::total),
            has_sentences: false,
            options: (!self.rules.has_pegs).then_some(self.rules.options),
        }
    }
}
