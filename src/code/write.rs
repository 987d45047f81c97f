//! Games as text. Whatever is written here, [`read`](super::read) gives back unchanged.

use std::borrow::Cow;

use super::read::sheet::quoted;
use super::read::{Document, Role, Saved, Setting};
use super::{Bag, Clue, Copies, Game, Guesses, Peg, Reply, Scoring};

/// The game as a sheet, with one line for each clue at its end.
pub fn sheet(game: &Game) -> String {
    header(game) + &clues(game)
}

/// The game of a document as a plain sheet, in which the clues keep their labels.
pub fn document(document: &Document) -> String {
    let game = document.game();
    let line = |(index, each)| labelled(game, each, document.label(index)) + "\n";
    header(game) + &game.clues().iter().enumerate().map(line).collect::<String>()
}

/// The game as a sheet that starts with `format: 1` and has the lines that resume it.
pub fn saved_game(game: &Game, saved: Saved) -> String {
    let role = saved.role().map(|role| match role {
        Role::Breaker => "breaker",
        Role::Maker => "maker",
    });
    let lines = [
        Some("format: 1\n".to_owned()),
        Some(header(game)),
        saved.tries().map(|tries| format!("tries: {tries}\n")),
        role.map(|role| format!("role: {role}\n")),
        saved.seed().map(|seed| format!("seed: {seed}\n")),
        Some(clues(game)),
    ];
    lines.into_iter().flatten().collect()
}

/// One clue of the game as a line of a sheet, without its line end.
///
/// # Panics
/// If the clue has a peg or a place that the game lacks.
pub fn clue(game: &Game, clue: &Clue) -> String {
    let place = |place: usize| name(&game.places()[place]);
    let peg = |place: usize, held: Peg| peg(game, place, held);
    let either = |place: usize, pegs: &[Peg]| {
        pegs.iter().map(|&each| peg(place, each)).collect::<Vec<_>>().join(" or ")
    };
    match *clue {
        Clue::Guess { ref pegs, reply: said }
            if game.is_pairing() && pegs.iter().any(Option::is_some) =>
        {
            format!("{}: {}", couples(game, pegs), reply(game, said))
        }
        Clue::Guess { ref pegs, reply: said } => {
            format!("{}   {}", code(game, pegs), reply(game, said)).trim_start().to_owned()
        }
        Clue::Is { place: at, peg: held } => format!("{} is {}", place(at), peg(at, held)),
        Clue::IsNot { place: at, peg: held } => format!("{} is not {}", place(at), peg(at, held)),
        Clue::SharedBy { place: at, places: 1 } => format!("{} is alone", place(at)),
        Clue::SharedBy { place: at, places } => format!("{} is shared by {places}", place(at)),
        Clue::OneOf { place: at, ref pegs } => format!("{} is {}", place(at), either(at, pegs)),
        Clue::NoneOf { place: at, ref pegs } => {
            format!("{} is not {}", place(at), either(at, pegs))
        }
        Clue::With { place: at, other } => format!("{} is with {}", place(at), place(other)),
        Clue::NotWith { place: at, other } => format!("{} is not with {}", place(at), place(other)),
    }
}

/// The same line after its label, if it has one: `Night 2: …`.
///
/// # Panics
/// As [`clue`] does.
pub fn labelled(game: &Game, written: &Clue, label: Option<&str>) -> String {
    prefix(game, label) + &clue(game, written)
}

/// What puts a label before a clue.
pub(super) fn prefix(game: &Game, label: Option<&str>) -> String {
    let words: Vec<_> = label.iter().flat_map(|label| label.split_whitespace()).collect();
    let Some(first) = words.first() else { return String::new() };
    let label = words.join(" ");
    // Without quotes it must not read as a setting, a fact, or the pegs of a short guess.
    let is_plain = game.length() > 2
        && first.starts_with(char::is_alphabetic)
        && words.iter().all(|word| name(word) == *word)
        && Setting::named(&label).is_none()
        && super::read::sheet::mistyped_setting(&label).is_none();
    format!("{}: ", if is_plain { label } else { quoted(&label) })
}

/// A code or a guess as couples: `Ann & Bo, Bea & Al`. Empty places are left out, and a couple of a
/// pairing is given once.
///
/// # Panics
/// If it has a peg or a place that the game lacks.
pub fn couples<P: Copy + Into<Option<Peg>>>(game: &Game, pegs: &[P]) -> String {
    let seated = pegs.iter().enumerate().filter_map(|(place, &peg)| Some((place, peg.into()?)));
    let once = seated.filter(|&(place, peg)| !game.is_pairing() || place < usize::from(peg));
    once.map(|(place, peg)| couple(game, place, peg)).collect::<Vec<_>>().join(", ")
}

pub(super) fn couple(game: &Game, place: usize, peg: Peg) -> String {
    format!("{} & {}", name(&game.places()[place]), name(game.peg_name(place, peg)))
}

/// A code or a guess: its pegs separated by spaces, with `_` for an empty place.
///
/// # Panics
/// If it has a peg that the game lacks.
pub fn code<P: Copy + Into<Option<Peg>>>(game: &Game, pegs: &[P]) -> String {
    let word = |(place, &held): (usize, &P)| peg(game, place, held);
    pegs.iter().enumerate().map(word).collect::<Vec<_>>().join(" ")
}

/// What one place holds: the name of its peg there, or `_`.
///
/// # Panics
/// If the game lacks the peg.
pub fn peg(game: &Game, place: usize, peg: impl Into<Option<Peg>>) -> Cow<'_, str> {
    let is_option = |peg: &Peg| game.options().is_none() || game.pegs_at(place).contains(peg);
    peg.into().filter(is_option).map_or("_".into(), |peg| name(game.peg_name(place, peg)))
}

/// A reply in words, which mean the same under any `score:` line: `2 right`, `1 black 2 white`.
pub fn reply(game: &Game, reply: Reply) -> String {
    match reply {
        Reply::Right(right) if game.scoring() == Scoring::Wrong => {
            format!("{} wrong", game.length().saturating_sub(right))
        }
        _ => reply.to_string(),
    }
}

/// The name of a peg or a place, in double quotes if it could be taken for something else.
pub fn name(name: &str) -> Cow<'_, str> {
    const KEYWORDS: [&str; 11] =
        ["is", "are", "not", "alone", "shared", "with", "and", "or", "nor", "either", "neither"];
    let is_keyword = KEYWORDS.iter().any(|word| name.eq_ignore_ascii_case(word));
    if !is_keyword && name.chars().all(char::is_alphanumeric) {
        Cow::Borrowed(name)
    } else {
        Cow::Owned(quoted(name))
    }
}

/// Names as the value of `pegs:`, `bag:`, `places:` or `people:`. Each reads back as just that
/// name, and none as a range, a number of copies or a size.
///
/// ```
/// use surmise::code::write;
///
/// assert_eq!(write::names(["Ann", "J-P", "1*3", "Lee, Cy"]), r#"Ann "J-P" "1*3" "Lee, Cy""#);
/// assert_eq!(write::names(["8"]), r#""8""#);
/// ```
pub fn names<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> String {
    match &names.into_iter().collect::<Vec<_>>()[..] {
        [only] => quoted(only.as_ref()),
        all => all.iter().map(|each| name(each.as_ref())).collect::<Vec<_>>().join(" "),
    }
}

fn header(game: &Game) -> String {
    settings(game).iter().map(|(setting, value)| format!("{setting}: {value}\n")).collect()
}

/// The settings that give a game its rules, and their values.
pub(super) fn settings(game: &Game) -> Vec<(Setting, String)> {
    let guesses =
        (game.guesses() == Guesses::Distinct).then(|| (Setting::Guesses, "distinct".to_owned()));
    if game.is_pairing() {
        let people = if game.length() == 0 { "_".to_owned() } else { names(game.places()) };
        return [(Setting::People, people)].into_iter().chain(guesses).collect();
    }
    let places = if game.has_numbered_places() {
        (Setting::Length, game.length().to_string())
    } else {
        (Setting::Places, names(game.places()))
    };
    let pegs = match game.options() {
        Some(options) => {
            (Setting::Options, options.iter().map(names).collect::<Vec<_>>().join(" | "))
        }
        None => declaration(game.bag()),
    };
    let rules = [pegs, places, (Setting::Score, game.scoring().to_string())];
    rules.into_iter().chain(guesses).chain(word_list(game)).collect()
}

/// The `words:` line. A word of pegs with longer names has them apart, inside its quotes.
fn word_list(game: &Game) -> Option<(Setting, String)> {
    let (words, bag) = (game.words()?, game.bag());
    let is_letter = |peg| bag.name(peg).parse().is_ok_and(char::is_alphanumeric);
    let (runs_together, mut list) = (bag.pegs().all(is_letter), String::new());
    for word in words.iter() {
        if runs_together {
            list.extend(word.iter().map(|&peg| bag.name(peg)));
        } else {
            list += &quoted(&code(game, word));
        }
        list.push(' ');
    }
    list.pop();
    Some((Setting::Words, list))
}

fn clues(game: &Game) -> String {
    game.clues().iter().map(|each| clue(game, each) + "\n").collect()
}

/// The `pegs:` or `bag:` line.
fn declaration(bag: &Bag) -> (Setting, String) {
    if bag.kinds() == 0 {
        return (Setting::Bag, "_".to_owned());
    }
    let is_unlimited = bag.has_only(Copies::UNLIMITED);
    let mark = |copies: Copies| match (copies.least(), copies.most()) {
        _ if is_unlimited => String::new(),
        (_, None) => "*any".to_owned(),
        (0, Some(1)) => String::new(),
        (0, Some(most)) => format!("*{most}"),
        (least, Some(most)) => format!("*{least}..{most}"),
    };
    let pegs: Vec<Peg> = bag.pegs().collect();
    let is_run = |&low: &Peg, &high: &Peg| {
        bag.copies(low) == bag.copies(high) && follows(bag.name(low), bag.name(high))
    };
    let mut line = String::new();
    for run in pegs.chunk_by(is_run) {
        let mark = mark(bag.copies(run[0]));
        match *run {
            [first, _, .., last] => {
                line += &format!(" {}-{}{mark}", bag.name(first), bag.name(last))
            }
            [only] if pegs.len() == 1 => line += &format!(" {}{mark}", names([bag.name(only)])),
            _ => line.extend(run.iter().map(|&peg| format!(" {}{mark}", name(bag.name(peg))))),
        }
    }
    (if is_unlimited { Setting::Pegs } else { Setting::Bag }, line.split_off(1))
}

/// Whether `high` comes straight after `low` in a range of integers or of plain letters.
fn follows(low: &str, high: &str) -> bool {
    match (low.as_bytes(), high.as_bytes()) {
        (&[low], &[high]) if low.is_ascii_alphabetic() => {
            high.is_ascii_alphabetic() && low + 1 == high
        }
        _ => integer(low)
            .zip(integer(high))
            .is_some_and(|(low, high)| u32::from(low) + 1 == u32::from(high)),
    }
}

/// The integer that is written in exactly this way.
fn integer(name: &str) -> Option<u16> {
    name.parse().ok().filter(|number: &u16| number.to_string() == name)
}

/// Why the course format cannot hold a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CourseError {
    /// A peg must be used some least number of times.
    #[error("the course format has no least number of copies")]
    LeastCopies,
    /// A clue is a fact, or has whites, a hidden score or an empty place.
    #[error("the course format has only whole guesses, scored by their wrong places")]
    Clue,
    /// The game has a word list or options by place, is a pairing, or binds its guesses.
    #[error("the course format has no word lists, options by place, pairings or distinct guesses")]
    Rule,
    /// Unlimited pegs, written out, would be more than a bag may hold.
    #[error("written out, the bag is past the limit of 1,000,000 pegs")]
    TooManyPegs,
}

/// The game in the course format, where it has the same count.
///
/// Pegs keep their names if all are numbers from 0 to 255, and are numbered in order if not.
/// An unlimited peg gets a copy for each place.
///
/// # Errors
/// If the game has a rule that the format lacks.
pub fn course(game: &Game) -> Result<String, CourseError> {
    let (bag, length) = (game.bag(), game.length());
    let has_own_codes = game.words().is_some() || game.options().is_some() || game.is_pairing();
    if has_own_codes || game.guesses() == Guesses::Distinct {
        return Err(CourseError::Rule);
    }
    if bag.pegs().any(|peg| bag.copies(peg).least() > 0) {
        return Err(CourseError::LeastCopies);
    }
    let copies = |peg: Peg| bag.copies(peg).most().unwrap_or(length);
    let size: usize = bag.pegs().map(copies).sum();
    if size > super::limits::PEGS {
        return Err(CourseError::TooManyPegs);
    }
    let keeps_names =
        bag.pegs().all(|peg| integer(bag.name(peg)).is_some_and(|number| number < 256));
    let number = |peg: Peg| if keeps_names { bag.name(peg).to_owned() } else { peg.to_string() };
    let pegs: Vec<_> = bag.pegs().flat_map(|peg| vec![number(peg); copies(peg)]).collect();

    let mut text = format!("{size}\n{}\n{length}\n{}\n", pegs.join(" "), game.clues().len());
    for clue in game.clues() {
        let Clue::Guess { pegs, reply: Reply::Right(right) } = clue else {
            return Err(CourseError::Clue);
        };
        for peg in pegs {
            text += &number(peg.ok_or(CourseError::Clue)?);
            text.push(' ');
        }
        text += &format!("{}\n", length - right);
    }
    Ok(text)
}
