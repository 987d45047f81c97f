//! The game that a code-breaking command is asked about.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use surmise::code::Game;
use surmise::code::read::{self, Document, Overrides, Setting};

use super::{Failure, WhatIf, diagnostic, files};

/// The flags that stand in for a sheet's header.
#[derive(clap::Args)]
pub struct HeaderFlags {
    /// Pegs that may each be used any number of times, such as 0-9 or "red green blue"
    #[arg(long, conflicts_with = "bag")]
    pegs: Option<String>,
    /// Pegs with limited copies, one each unless marked, such as A-J or "red*3 blue*1..2"
    #[arg(long, value_name = "PEGS")]
    bag: Option<String>,
    /// The number of places
    #[arg(long, value_name = "K")]
    length: Option<String>,
    /// What a bare number means and what later replies are: right, wrong, black-white or common
    #[arg(long, value_name = "KIND")]
    score: Option<String>,
    /// A file of words, of which the secret is one
    #[arg(long, value_name = "FILE")]
    words: Option<PathBuf>,
    /// A table's columns of answers, by heading or number: Q1..Q9, or 2,4,5
    #[arg(long, value_name = "COLUMNS")]
    answers: Option<String>,
    /// A table's column that counts right places
    #[arg(long, value_name = "COLUMN", conflicts_with = "wrong")]
    right: Option<String>,
    /// A table's column that counts wrong places
    #[arg(long, value_name = "COLUMN")]
    wrong: Option<String>,
    /// A table's column that counts misplaced pegs
    #[arg(long, value_name = "COLUMN")]
    misplaced: Option<String>,
    /// Give each question only the options that its column shows, without `(other)`
    #[arg(long, value_parser = ["seen"], conflicts_with_all = ["pegs", "bag", "words"])]
    options: Option<String>,
    /// Whether answers that differ only in case or a final full stop are different options
    #[arg(long, value_parser = ["exact", "loose"])]
    spelling: Option<String>,
    /// Every question is worth the same share of the total
    #[arg(long)]
    equal_points: bool,
    /// A code that means no answer, such as 8
    #[arg(long, value_name = "CODE", allow_negative_numbers = true)]
    blank: Vec<String>,
    /// Use only the rows of a table that have this value, such as 'Version=A'
    #[arg(long, value_name = "HEADING=VALUE")]
    r#where: Vec<String>,
    /// What a line is that starts with # and reads as a guess
    #[arg(long, value_parser = ["comment", "clue"])]
    hash: Option<String>,
    /// The file's encoding, such as windows-1252 [default: UTF-8, or marked UTF-16]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// The sheet of an .xlsx or .ods workbook, if several hold rows
    #[arg(long, value_name = "NAME")]
    worksheet: Option<String>,
}

impl HeaderFlags {
    /// Each flag that is given, but `--words`, as a setting.
    fn settings(&self) -> impl Iterator<Item = (Setting, String)> {
        let joined = |values: &[String], gap| (!values.is_empty()).then(|| values.join(gap));
        let flags = [
            (Setting::Pegs, self.pegs.clone()),
            (Setting::Bag, self.bag.clone()),
            (Setting::Length, self.length.clone()),
            (Setting::Score, self.score.clone()),
            (Setting::Answers, self.answers.clone()),
            (Setting::Right, self.right.clone()),
            (Setting::Wrong, self.wrong.clone()),
            (Setting::Misplaced, self.misplaced.clone()),
            (Setting::Options, self.options.clone()),
            (Setting::Spelling, self.spelling.clone()),
            (Setting::EqualPoints, self.equal_points.then(|| "yes".to_owned())),
            (Setting::Blank, joined(&self.blank, ",")),
            (Setting::Where, joined(&self.r#where, " & ")),
            (Setting::Hash, self.hash.clone()),
            (Setting::Encoding, self.encoding.clone()),
            (Setting::Worksheet, self.worksheet.clone()),
        ];
        flags.into_iter().filter_map(|(setting, value)| Some((setting, value?)))
    }

    pub fn are_given(&self) -> bool {
        self.words.is_some() || self.settings().next().is_some()
    }

    /// The flags for the reader. This reads the file of words.
    pub fn overrides(&self) -> Result<Overrides, Failure> {
        let limited = Overrides::new().memory(files::memory());
        let overrides =
            self.settings().fold(limited.clone(), |all, (setting, value)| all.with(setting, value));
        let Some(path) = &self.words else { return Ok(overrides) };
        let decoding =
            self.encoding.iter().fold(limited, |all, name| all.with(Setting::Encoding, name));
        let words = read::decode(&files::read(path)?, &decoding)
            .map_err(|error| Failure::unreadable(path.display().to_string(), error))?;
        Ok(overrides.words(words))
    }

    /// The game in a file, or else the one that the flags alone describe.
    pub fn game_in(&self, path: Option<&Path>, what_if: &WhatIf) -> Result<Game, Failure> {
        if let Some(path) = path {
            return Ok(self.load(path, what_if)?.document.into_game());
        }
        if self.pegs.is_none() && self.bag.is_none() && self.words.is_none() {
            let help = "give --pegs or --bag, and --length: for example --pegs 1-6 --length 4";
            return Err(Failure::usage("the pegs are not declared", help));
        }
        Ok(self.read("the flags", &[], what_if)?.document.into_game())
    }

    /// Reads a file, or standard input for `-`, under these flags, and prints its warnings.
    pub fn load(&self, path: &Path, what_if: &WhatIf) -> Result<Loaded, Failure> {
        let (source, bytes) = files::input(path)?;
        self.read(&source, &bytes, what_if)
    }

    fn read(&self, source: &str, bytes: &[u8], what_if: &WhatIf) -> Result<Loaded, Failure> {
        let document = read::document(bytes, &self.overrides()?)
            .map_err(|error| Failure::unreadable(source, error))?;
        // Before the remarks, which could give a later clue away.
        let document = what_if.apply(document)?;
        document.remarks().iter().for_each(|remark| diagnostic::print_remark(source, remark));
        Ok(Loaded { source: source.to_owned(), document })
    }
}

/// `FILE` and the flags that stand in for its header.
#[derive(clap::Args)]
pub struct GameInput {
    /// A game in the course format, a sheet, a table or a workbook [default: standard input, also written -]
    file: Option<PathBuf>,
    #[command(flatten)]
    flags: HeaderFlags,
    #[command(flatten)]
    what_if: WhatIf,
}

impl GameInput {
    /// Reads the game and prints its warnings.
    pub fn load(&self) -> Result<Loaded, Failure> {
        match &self.file {
            Some(path) => self.flags.load(path, &self.what_if),
            None if !io::stdin().is_terminal() => self.flags.load(Path::new("-"), &self.what_if),
            None if self.flags.are_given() => self.flags.read("the flags", &[], &self.what_if),
            None => Err(Failure::usage(
                "no game was given",
                "name a FILE, type a game after giving - for it, or describe one with flags \
                 such as --pegs 1-6 --length 4; --help has examples",
            )),
        }
    }
}

/// A game, and where it came from.
#[derive(Debug)]
pub struct Loaded {
    /// The file's name, for messages.
    pub source: String,
    pub document: Document,
}

impl Loaded {
    pub fn game(&self) -> &Game {
        self.document.game()
    }

    /// `, line 3` for a clue, counted from 0, or nothing if it is only assumed.
    pub fn on_line(&self, clue: usize) -> String {
        self.document.line(clue).map(|line| format!(", line {line}")).unwrap_or_default()
    }
}
