//! What the settings of a sheet say about its game.

use super::declaration::{self, whole_number};
use super::outline::Numbered;
use super::settings::Settings;
use super::token::Line;
use super::words::WordList;
use crate::code::game::limits;
use crate::code::read::options::Offered;
use crate::code::read::{Choice, ErrorKind, ReadError, Role, Saved, Setting, cite, counted};
use crate::code::{Bag, Game, GameError, Guesses, Scoring};

const NUMBER: &str = "a whole number";

pub struct Rules<'a> {
    pub settings: Settings<'a>,
    /// It is empty if nothing declares the pegs.
    pub bag: Bag,
    /// Whether anything does. If not, a table's columns must show the options of each question.
    pub has_pegs: bool,
    /// The game without clues, if `places:`, `people:` or `options:` gives its places.
    pub named: Option<Game>,
    /// From `length:`, or else from the names of the places or the words.
    pub length: Option<usize>,
    pub scoring: Option<Scoring>,
    pub version: Option<u32>,
    pub saved: Saved,
    /// The options of each question, if a table's columns must show them.
    pub options: Offered,
    pub spelling: Option<Spelling>,
    pub equal_points: bool,
    pub blanks: Vec<String>,
    /// What `hash:` says that a line such as `#2,A,B,1` is.
    pub hash: Option<Hash>,
    words: Option<WordList<'a>>,
    guesses: Option<Guesses>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hash {
    Comment,
    Clue,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    Exact,
    Loose,
}

impl<'a> Rules<'a> {
    /// The `body` may add letters to a word game.
    pub fn read(settings: Settings<'a>, body: &[Numbered]) -> Result<Self, ReadError> {
        // First, since a later format may give the other lines a new meaning.
        let version = version(&settings)?;
        let pairing = settings.read(Setting::People, |line| {
            Game::pairing(declaration::places(line)?).map_err(|error| line.refuse(error))
        })?;
        let words = settings.get(Setting::Words).map(WordList::read).transpose()?;
        if version.is_none() {
            check_lone_names(&settings)?;
        }
        let pegs = settings.read(Setting::Pegs, declaration::pegs)?;
        let declared = match (pegs.or(settings.read(Setting::Bag, declaration::bag)?), &pairing) {
            (Some(bag), _) => Some(bag),
            (_, Some(pairing)) => Some(pairing.bag().clone()),
            _ => words.as_ref().map(|words| words.alphabet(body)).transpose()?,
        };
        let options = settings.get(Setting::Options);
        if let Some(options) = options.filter(|_| declared.is_some()) {
            let cause = "the pegs are declared, so every question has those as its options";
            return Err(options.error(cause, "leave out the options or the pegs"));
        }
        let only_seen = options
            .and_then(|value| value.line.only_word())
            .is_some_and(|word| word.is_keyword("seen"));
        let lists = options.filter(|_| !only_seen);
        let has_pegs = declared.is_some() || lists.is_some();
        let bag = declared.unwrap_or_else(|| Bag::unlimited([""; 0]).expect("a bag may be empty"));
        let named = settings.read(Setting::Places, |line| {
            Game::with_places(bag.clone(), declaration::places(line)?)
                .map_err(|error| line.refuse(error))
        })?;
        let named = match lists {
            Some(lists) => Some(lists.read(|line| questions(line, named.as_ref()))?),
            None => named.or(pairing),
        };
        let bag = named.as_ref().map_or(bag, |game| game.bag().clone());
        let length = match (length(&settings, named.as_ref().map(Game::length))?, &words) {
            (None, Some(words)) => Some(words.length(&bag)?),
            (length, _) => length,
        };
        let blanks = settings.get(Setting::Blank).map(|value| value.text()).unwrap_or_default();
        let blanks = blanks.split(',').map(|code| code.trim().trim_matches('"').to_owned());
        let hashes = [("comment", Hash::Comment), ("clue", Hash::Clue)];
        let spellings = [("exact", Spelling::Exact), ("loose", Spelling::Loose)];
        let distinct = |word: &str| (word == "distinct").then_some(Guesses::Distinct);
        Ok(Self {
            scoring: scoring(&settings, named.as_ref().is_some_and(Game::is_pairing))?,
            saved: Saved::new(
                settings.parse(Setting::Tries, NUMBER, |word| word.parse().ok())?,
                settings
                    .either(Setting::Role, [("breaker", Role::Breaker), ("maker", Role::Maker)])?,
                settings.parse(Setting::Seed, NUMBER, |word| word.parse().ok())?,
            ),
            guesses: settings.parse(
                Setting::Guesses,
                "`distinct`, or leave the line out",
                distinct,
            )?,
            equal_points: settings.parse(Setting::EqualPoints, "`yes` or `no`", is_yes)?
                == Some(true),
            blanks: blanks.filter(|code| !code.is_empty()).collect(),
            // In a saved game, `#` has always started a comment.
            hash: settings.either(Setting::Hash, hashes)?.or(version.map(|_| Hash::Comment)),
            spelling: settings.either(Setting::Spelling, spellings)?,
            options: if only_seen { Offered::Seen } else { Offered::SeenAndOther },
            settings,
            bag,
            has_pegs,
            named,
            length,
            version,
            words,
        })
    }

    /// Gives a game of this bag the rules that wait for its places to be settled.
    pub fn finish(&self, mut game: Game) -> Result<Game, ReadError> {
        if let Some(words) = &self.words {
            game = words.bind(game)?;
        }
        let Some((guesses, value)) = self.guesses.zip(self.settings.get(Setting::Guesses)) else {
            return Ok(game);
        };
        game.with_guesses(guesses).map_err(|error| value.blame(error.into()))
    }
}

pub fn undeclared() -> ReadError {
    let help = "list every choice, even one that no guess shows, in a line such as `pegs: 0-9`, \
                or `bag: A-J` if no peg may repeat";
    ReadError::new(ErrorKind::Undeclared, "the pegs are not declared", help)
}

/// The game of an `options:` line that lists them, whose places may be `named`.
fn questions(line: &Line, named: Option<&Game>) -> Result<Game, ReadError> {
    let lists = declaration::options(line)?;
    let is_one_word =
        matches!(&lists[..], [only] if only.len() == 1) && !line.as_str().contains('"');
    if named.map_or(is_one_word, |game| game.length() != lists.len()) {
        let cause = format!("this has {} of options", counted(lists.len(), "list"));
        return Err(
            line.error(cause, "write `seen`, or a list for each place with `|` between them")
        );
    }
    exam(named, lists).map_err(|error| line.refuse(error))
}

/// The game in which each place has its own options. The places are those `named`, or numbered.
pub fn exam(named: Option<&Game>, options: Vec<Vec<String>>) -> Result<Game, GameError> {
    let place = |at: usize| named.map_or((at + 1).to_string(), |game| game.places()[at].clone());
    Game::of_questions((0..named.map_or(options.len(), Game::length)).map(place).zip(options))
}

/// Asks about `pegs: 6`, `places: 4` and `pegs: ABCD`, which are seldom meant as one name.
fn check_lone_names(settings: &Settings) -> Result<(), ReadError> {
    for setting in [Setting::Pegs, Setting::Bag, Setting::Places] {
        let Some(value) = settings.get(setting) else { continue };
        let Some(word) = value.line.only_word() else { continue };
        let name = &*word.word;
        if word.is_quoted || !name.chars().all(char::is_alphanumeric) {
            continue;
        }
        let (meaning, several) = match whole_number(name) {
            Some(size @ 2..=limits::KINDS) if !name.starts_with('0') => {
                (format!("they are 1 to {size}"), format!("1-{size}"))
            }
            _ if setting != Setting::Places && name.chars().nth(1).is_some() => {
                let letters: Vec<_> =
                    name.chars().take(limits::KINDS + 1).map(String::from).collect();
                ("each character is a peg".to_owned(), letters.join(" "))
            }
            _ => continue,
        };
        let cause = format!("`{setting}:` lists names: is {} really the only one?", cite(name));
        if setting == Setting::Places {
            let help = format!(
                "for so many places write `length: {name}`, or put the name in double quotes"
            );
            return Err(value.blame(ReadError::question(cause, help, [])));
        }
        let one = Choice::new("it is one peg", setting, format!("\"{name}\""));
        let choices = [Choice::new(meaning, setting, several), one];
        return Err(value.blame(ReadError::question(cause, "", choices)));
    }
    Ok(())
}

fn version(settings: &Settings) -> Result<Option<u32>, ReadError> {
    let version = settings.parse(Setting::Format, NUMBER, |word| word.parse().ok())?;
    if let Some((other @ (0 | 2..), value)) = version.zip(settings.get(Setting::Format)) {
        let cause = format!("this sheet is in format {other}, and only format 1 is known");
        return Err(value.error(cause, "use a newer Surmise"));
    }
    Ok(version)
}

/// What `length:` says, or else the number of places that have names.
fn length(settings: &Settings, places: Option<usize>) -> Result<Option<usize>, ReadError> {
    let length =
        settings.parse(Setting::Length, "the number of places, such as 4", whole_number)?;
    let Some((length, value)) = length.zip(settings.get(Setting::Length)) else {
        return Ok(places);
    };
    match places {
        _ if length > limits::PLACES => Err(value.blame(GameError::TooManyPlaces.into())),
        Some(places) if places != length => {
            let cause =
                format!("the length is {length}, but `places:` names {}", counted(places, "place"));
            Err(value.error(cause, "correct one, or drop the length"))
        }
        _ => Ok(Some(length)),
    }
}

fn scoring(settings: &Settings, is_pairing: bool) -> Result<Option<Scoring>, ReadError> {
    if is_pairing {
        let expected = "`right`, since people are scored by their right couples";
        settings.parse(Setting::Score, expected, |word| (word == "right").then_some(()))?;
        return Ok(Some(Scoring::Couples));
    }
    let expected = "`right`, `wrong`, `black-white` or `common`";
    settings.parse(Setting::Score, expected, |word| match word {
        "in common" => Some(Scoring::Common),
        "black white" | "black/white" => Some(Scoring::BlackWhite),
        _ => word.parse().ok(),
    })
}

fn is_yes(word: &str) -> Option<bool> {
    match word {
        "yes" | "true" | "" => Some(true),
        "no" | "false" => Some(false),
        _ => None,
    }
}
