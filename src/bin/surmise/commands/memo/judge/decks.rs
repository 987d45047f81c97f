//! The decks of a trial: shuffled, or from a file.

use std::path::Path;

use surmise::code::read;
use surmise::memo::{Dealer, Deck, Rules};

use super::{Arguments, MOST_GAMES};
use crate::frame::{Context, Failure, files};

const DEFAULT_GAMES: usize = 100;
const FORMAT: &str = "write one deck a line: 50 letters, each of A to Y twice";

/// At least one deck.
pub fn choose(arguments: &Arguments, context: &Context) -> Result<Vec<Deck>, Failure> {
    let Some(path) = &arguments.decks else {
        let mut dealer = Dealer::new(Rules::CONTEST, context.seed(arguments.seed));
        return Ok((0..arguments.games.unwrap_or(DEFAULT_GAMES)).map(|_| dealer.deal()).collect());
    };
    let mut decks = load(path)?;
    let games = arguments.games.unwrap_or(decks.len());
    if games > decks.len() {
        let cause =
            format!("--games asks for {games} decks, but {} has {}", path.display(), decks.len());
        return Err(Failure::usage(cause, "leave out --games to play them all"));
    }
    decks.truncate(games);
    Ok(decks)
}

fn load(path: &Path) -> Result<Vec<Deck>, Failure> {
    let (name, bytes) = files::input(path)?;
    let text = read::text(&bytes).map_err(|error| Failure::unreadable(&name, error))?;

    let lines = (1..).zip(text.lines().map(str::trim));
    let mut lines = lines.filter(|(_, line): &(usize, &str)| !line.is_empty()).peekable();
    // A package's test is the whole input of the first pass.
    let promised = lines.next_if(|&(_, line)| line == "prepare").and_then(|_| lines.next());
    let mut decks = Vec::new();
    for (number, line) in lines {
        let refuse = |error| Failure::usage(format!("{name}, line {number}: {error}"), FORMAT);
        decks.push(Rules::CONTEST.parse_deck(line).map_err(refuse)?);
    }
    if let Some((number, _)) = promised.filter(|(_, games)| games.parse() != Ok(decks.len())) {
        let cause = format!("{name}, line {number}: expected the number of decks, {}", decks.len());
        return Err(Failure::usage(cause, "mend that line, or remove it and `prepare`"));
    }
    match decks.len() {
        0 => Err(Failure::usage(format!("{name} has no decks"), FORMAT)),
        1..=MOST_GAMES => Ok(decks),
        _ => Err(Failure::usage(format!("{name} has over {MOST_GAMES} decks"), "split the file")),
    }
}
