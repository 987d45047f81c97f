//! What the reader made of a text.

use serde::{Deserialize, Serialize};
use surmise::code::read::{self, Document, Format};
use surmise::code::turns::Match;
use surmise::code::{self, prose, write};
use tsify::Tsify;
use wasm_bindgen::JsError;

use crate::clue::{Clue, Foul};
use crate::fault::{Column, Fault};
use crate::play;
use crate::source::Source;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Reading {
    Game(Game),
    Fault(Fault),
}

impl Reading {
    pub fn of(source: &Source) -> Result<Self, JsError> {
        Ok(match read::parse(&source.sheet, &source.settings.overrides()?) {
            Ok(document) => Self::Game(Game::new(&document)),
            Err(error) => Self::Fault(Fault::in_source(source, &error)?),
        })
    }
}

#[derive(Serialize, Tsify)]
pub struct Game {
    /// The game without its clues, as a sheet.
    rules: String,
    places: Vec<String>,
    pegs: Vec<Stock>,
    /// Each place's own pegs, in an exam whose answers are texts. `pegs` then says little.
    options: Option<Vec<Vec<String>>>,
    scoring: Scoring,
    /// The highest number that a score can have.
    top_score: usize,
    /// The length of its word list, if it has one.
    words: Option<usize>,
    clues: Vec<Entry>,
    remarks: Vec<Remark>,
    columns: Vec<Column>,
    /// Whether people would give a guess as couples.
    has_couples: bool,
    /// Whether its later clues may be spoilers.
    is_season: bool,
    /// Whether it looks like a lock, which is set to have one solution.
    is_puzzle: bool,
    /// The course format has no lines such as `tries:`.
    takes_settings: bool,
    /// The guesses that are allowed in all.
    tries: Option<usize>,
    /// Whether it is played against a hidden code.
    is_match: bool,
    /// Whether that play has ended.
    is_over: bool,
}

#[derive(Serialize, Tsify)]
struct Stock {
    name: String,
    /// `null` if the peg never runs out.
    most: Option<usize>,
}

#[derive(Clone, Copy, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Scoring {
    Right,
    Wrong,
    BlackWhite,
    Common,
    Couples,
}

/// A clue in its text.
#[derive(Serialize, Tsify)]
struct Entry {
    /// `null` for a kind that the page shows only as text.
    clue: Option<Clue>,
    text: String,
    line: usize,
    label: Option<String>,
    foul: Option<Foul>,
    wins: bool,
}

#[derive(Serialize, Tsify)]
struct Remark {
    line: usize,
    message: String,
    is_warning: bool,
}

impl Game {
    fn new(document: &Document) -> Self {
        let game = document.game();
        let (bag, tries) = (game.bag(), document.saved().tries());
        let stock = |peg| Stock { name: bag.name(peg).to_owned(), most: bag.copies(peg).most() };
        let remark = |remark: &read::Remark| Remark {
            line: remark.line(),
            message: remark.message().to_owned(),
            is_warning: remark.is_warning(),
        };
        let play = play::resumed(document, game).and_then(Result::ok);
        Self {
            rules: write::sheet(&game.after(0)),
            places: game.places().to_vec(),
            pegs: bag.pegs().map(stock).collect(),
            options: game.options().map(<[_]>::to_vec),
            scoring: game.scoring().into(),
            top_score: if game.is_pairing() { game.length() / 2 } else { game.length() },
            words: game.words().map(|words| words.iter().len()),
            clues: (0..game.clues().len()).map(|index| Entry::new(document, index)).collect(),
            remarks: document.remarks().iter().map(remark).collect(),
            columns: document.columns().iter().map(Column::new).collect(),
            has_couples: prose::has_couples(game),
            is_season: game.is_season(),
            is_puzzle: tries.is_none() && game.is_lock(),
            takes_settings: document.format() == Format::Sheet,
            tries,
            is_match: play.is_some(),
            is_over: play.as_ref().is_some_and(Match::is_over),
        }
    }
}

impl Entry {
    fn new(document: &Document, index: usize) -> Self {
        let game = document.game();
        let clue = &game.clues()[index];
        let (foul, wins) = match clue {
            code::Clue::Guess { pegs, reply } => (Foul::of(game, pegs), game.is_winning(*reply)),
            _ => (None, false),
        };
        Self {
            clue: Clue::of(game, clue),
            text: write::clue(game, clue),
            line: document.line(index).unwrap_or_default(),
            label: document.label(index).map(str::to_owned),
            foul,
            wins,
        }
    }
}

impl From<code::Scoring> for Scoring {
    fn from(scoring: code::Scoring) -> Self {
        match scoring {
            code::Scoring::Wrong => Self::Wrong,
            code::Scoring::BlackWhite => Self::BlackWhite,
            code::Scoring::Common => Self::Common,
            code::Scoring::Couples => Self::Couples,
            _ => Self::Right,
        }
    }
}

impl From<Scoring> for code::Scoring {
    fn from(scoring: Scoring) -> Self {
        match scoring {
            Scoring::Right => Self::Right,
            Scoring::Wrong => Self::Wrong,
            Scoring::BlackWhite => Self::BlackWhite,
            Scoring::Common => Self::Common,
            Scoring::Couples => Self::Couples,
        }
    }
}
