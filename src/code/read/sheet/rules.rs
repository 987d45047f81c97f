//! What the settings of a sheet say about its game.

use std::str::FromStr;

use super::declaration::{self, whole_number};
use super::outline::Numbered;
use super::settings::Settings;
use super::token::{Line, joined};
use super::words::WordList;
use crate::code::game::limits;
use crate::code::read::diagnostic::{cite, counted};
use crate::code::read::options::Offered;
use crate::code::read::{Choice, ErrorKind, ReadError, Role, Saved, Setting};
use crate::code::{Bag, Game, GameError, Guesses, Scoring};

pub struct Rules<'a> {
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
    pub fn read(settings: &Settings<'a>, body: &[Numbered]) -> Result<Self, ReadError> {
        // First, since a later format may give the other lines a new meaning.
        let version = settings.read(Setting::Format, version)?;
        let pairing = settings.read(Setting::People, |line| {
            Game::pairing(declaration::places(line)?).map_err(|error| line.refuse(&error))
        })?;
        let words = settings.get(Setting::Words).map(WordList::read).transpose()?;
        if version.is_none() {
            check_lone_names(settings)?;
        }
        let declared = match (declared_bag(settings)?, &pairing, &words) {
            (Some(bag), _, _) => Some(bag),
            (_, Some(pairing), _) => Some(pairing.bag().clone()),
            (_, _, Some(words)) => Some(words.alphabet(body)?),
            _ => None,
        };
        let options = settings.get(Setting::Options);
        if let Some(options) = options.filter(|_| declared.is_some()) {
            let cause = "the pegs are declared, so every question has those as its options";
            return Err(options.blame(ReadError::new(
                ErrorKind::Syntax,
                cause,
                "leave out the options or the pegs",
            )));
        }
        let only_seen = options.is_some_and(|value| {
            value
                .line
                .row()
                .is_ok_and(|words| matches!(&words[..], [word] if word.is_keyword("seen")))
        });
        let has_pegs = declared.is_some() || options.is_some() && !only_seen;
        let bag = declared.unwrap_or_else(|| Bag::unlimited([""; 0]).expect("a bag may be empty"));
        let named = settings.read(Setting::Places, |line| {
            Game::with_places(bag.clone(), declaration::places(line)?)
                .map_err(|error| line.refuse(&error))
        })?;
        let named = match options.filter(|_| !only_seen) {
            Some(options) => Some(options.read(|line| questions(line, named.as_ref()))?),
            None => named.or(pairing),
        };
        let bag = named.as_ref().map_or(bag, |game| game.bag().clone());
        let places = named.as_ref().map(Game::length);
        let length =
            match (settings.read(Setting::Length, |line| length(line, places))?.or(places), &words)
            {
                (None, Some(words)) => Some(words.length(&bag)?),
                (length, _) => length,
            };
        let is_pairing = named.as_ref().is_some_and(Game::is_pairing);
        let scoring = settings.read(Setting::Score, |line| scoring(line, is_pairing))?;
        let saved = Saved::new(
            settings.read(Setting::Tries, number)?,
            settings.read(Setting::Role, role)?,
            settings.read(Setting::Seed, number)?,
        );
        let blanks = settings.get(Setting::Blank).map(|value| value.text()).unwrap_or_default();
        let blanks = blanks.split(',').map(|code| code.trim().trim_matches('"').to_owned());
        Ok(Self {
            scoring: scoring.or(is_pairing.then_some(Scoring::Couples)),
            guesses: settings.read(Setting::Guesses, guesses)?,
            equal_points: settings.read(Setting::EqualPoints, yes_or_no)?.unwrap_or(false),
            blanks: blanks.filter(|code| !code.is_empty()).collect(),
            // In a saved game, `#` has always started a comment.
            hash: settings.read(Setting::Hash, hash)?.or(version.map(|_| Hash::Comment)),
            bag,
            has_pegs,
            named,
            length,
            version,
            saved,
            options: if only_seen { Offered::Seen } else { Offered::SeenAndOther },
            spelling: settings.read(Setting::Spelling, spelling)?,
            words,
        })
    }

    /// Gives a game of this bag the rules that wait for its places to be settled.
    pub fn finish(&self, mut game: Game, settings: &Settings) -> Result<Game, ReadError> {
        if let Some(words) = &self.words {
            game = words.bind(game)?;
        }
        match self.guesses.zip(settings.get(Setting::Guesses)) {
            Some((guesses, value)) => game
                .with_guesses(guesses)
                .map_err(|error| value.blame(ReadError::from_game(&error))),
            None => Ok(game),
        }
    }
}

fn declared_bag(settings: &Settings) -> Result<Option<Bag>, ReadError> {
    Ok(settings
        .read(Setting::Pegs, declaration::pegs)?
        .or(settings.read(Setting::Bag, declaration::bag)?))
}

pub fn undeclared() -> ReadError {
    let help = "list every choice, even one that no guess shows, in a line such as `pegs: 0-9`, \
                or `bag: A-J` if no peg may repeat";
    ReadError::new(ErrorKind::Undeclared, "the pegs are not declared", help)
}

/// The game of an `options:` line that lists them, whose places may be `named`.
fn questions(line: &Line, named: Option<&Game>) -> Result<Game, ReadError> {
    let lists = declaration::options(line)?;
    let numbers = || (1..=lists.len()).map(|place| place.to_string()).collect();
    let places: Vec<String> = named.map_or_else(numbers, |game| game.places().to_vec());
    if places.len() != lists.len()
        || named.is_none()
            && lists.len() == 1
            && lists[0].len() == 1
            && !line.as_str().contains('"')
    {
        let cause = format!("this has {} of options", counted(lists.len(), "list"));
        let help = "write `seen`, or a list for each place with `|` between them";
        return Err(line.blame(ReadError::new(ErrorKind::Syntax, cause, help)));
    }
    Game::of_questions(places.into_iter().zip(lists)).map_err(|error| line.refuse(&error))
}

/// Asks about `pegs: 6`, `places: 4` and `pegs: ABCD`, which are seldom meant as one name.
fn check_lone_names(settings: &Settings) -> Result<(), ReadError> {
    for setting in [Setting::Pegs, Setting::Bag, Setting::Places] {
        let Some(value) = settings.get(setting) else { continue };
        let mut words = value.line.tokens().flatten().filter(|token| !token.is_empty());
        let (Some(word), None) = (words.next(), words.next()) else { continue };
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
        return Err(value.blame(ReadError::question(
            cause,
            "",
            [Choice::new(meaning, setting, several), one],
        )));
    }
    Ok(())
}

/// Reads the line's words, in lower case, as one value.
fn value<T>(line: &Line, expected: &str, read: impl Fn(&str) -> Option<T>) -> Result<T, ReadError> {
    let words = joined(&line.row()?);
    read(&words.to_lowercase()).ok_or_else(|| {
        let cause = match words.as_str() {
            "" => "the value is missing".to_owned(),
            _ => format!("{} cannot stand here", cite(&words)),
        };
        line.blame(ReadError::new(ErrorKind::Syntax, cause, format!("write {expected}")))
    })
}

fn number<T: FromStr>(line: &Line) -> Result<T, ReadError> {
    value(line, "a whole number", |word| word.parse().ok())
}

fn version(line: &Line) -> Result<u32, ReadError> {
    match number(line)? {
        1 => Ok(1),
        other => {
            let cause = format!("this sheet is in format {other}, and only format 1 is known");
            Err(line.blame(ReadError::new(ErrorKind::Syntax, cause, "use a newer Surmise")))
        }
    }
}

fn length(line: &Line, places: Option<usize>) -> Result<usize, ReadError> {
    let length = value(line, "the number of places, such as 4", whole_number)?;
    match places {
        _ if length > limits::PLACES => Err(line.refuse(&GameError::TooManyPlaces)),
        Some(places) if places != length => {
            let cause =
                format!("the length is {length}, but `places:` names {}", counted(places, "place"));
            Err(line.blame(ReadError::new(
                ErrorKind::Syntax,
                cause,
                "correct one, or drop the length",
            )))
        }
        _ => Ok(length),
    }
}

fn scoring(line: &Line, is_pairing: bool) -> Result<Scoring, ReadError> {
    if is_pairing {
        let expected = "`right`, since people are scored by their right couples";
        return value(line, expected, |word| (word == "right").then_some(Scoring::Couples));
    }
    value(line, "`right`, `wrong`, `black-white` or `common`", |word| match word {
        "common" | "in common" => Some(Scoring::Common),
        "right" => Some(Scoring::Right),
        "wrong" => Some(Scoring::Wrong),
        "black-white" | "black white" | "black/white" => Some(Scoring::BlackWhite),
        _ => None,
    })
}

fn guesses(line: &Line) -> Result<Guesses, ReadError> {
    value(line, "`distinct`, or leave the line out", |word| {
        (word == "distinct").then_some(Guesses::Distinct)
    })
}

fn yes_or_no(line: &Line) -> Result<bool, ReadError> {
    value(line, "`yes` or `no`", |word| match word {
        "yes" | "true" | "" => Some(true),
        "no" | "false" => Some(false),
        _ => None,
    })
}

fn hash(line: &Line) -> Result<Hash, ReadError> {
    value(line, "`comment` or `clue`", |word| match word {
        "comment" => Some(Hash::Comment),
        "clue" => Some(Hash::Clue),
        _ => None,
    })
}

fn role(line: &Line) -> Result<Role, ReadError> {
    value(line, "`breaker` or `maker`", |word| match word {
        "breaker" => Some(Role::Breaker),
        "maker" => Some(Role::Maker),
        _ => None,
    })
}

fn spelling(line: &Line) -> Result<Spelling, ReadError> {
    value(line, "`exact` or `loose`", |word| match word {
        "exact" => Some(Spelling::Exact),
        "loose" => Some(Spelling::Loose),
        _ => None,
    })
}
