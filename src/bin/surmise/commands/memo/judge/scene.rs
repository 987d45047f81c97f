//! The game in which a program was rejected, shown so that its author can find the bug.

use std::fmt;

use surmise::memo::Deck;

use super::super::counted;
use super::referee::{CARDS, Card, Record};
use super::{Arguments, DEFAULT_MEAN};
use crate::frame::for_shell;

#[derive(Debug)]
pub struct Scene<'a> {
    title: String,
    pub deck: &'a Deck,
    pub hint: Option<&'a str>,
    /// A character for each card, just before the move at fault, if that was in a game.
    pub board: Option<String>,
    /// The position, from 1, of the first card of a turn that is half done.
    open: Option<usize>,
    /// A shell command that judges this game alone.
    pub replay: String,
}

impl<'a> Scene<'a> {
    /// The game of the fault. For a mean that is too high, the first worst game.
    pub fn of(record: &'a Record, decks: &'a [Deck], arguments: &Arguments) -> Self {
        let is_too_high =
            record.misses.len() == decks.len() && record.mean() > Some(arguments.max_mean);
        let games = (1..record.misses.len() + 1).zip(&record.misses);
        let (game, title, cards) = match games.rev().max_by_key(|&(_, misses)| misses) {
            Some((game, misses)) if is_too_high => {
                (game, format!("game {game} was the worst, with {}", counted(misses, "miss")), None)
            }
            _ => {
                let game = record.place.game;
                (game, format!("game {game}"), (record.place.pass == 2).then_some(&record.board))
            }
        };
        let deck = &decks[game - 1];
        let open = cards.and_then(|cards| cards.iter().position(|&card| card == Card::Open));
        Self {
            title,
            deck,
            hint: record.hints.get(game - 1).map(String::as_str),
            board: cards.map(|cards| cards.iter().zip(deck.letters()).map(face).collect()),
            open: open.map(|index| index + 1),
            replay: replay(deck, arguments),
        }
    }
}

impl fmt::Display for Scene<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ruler: String =
            (5..=CARDS).step_by(5).map(|position| format!("{position:5}")).collect();
        writeln!(f, "\n{}:\n  card   1{}\n  deck   {}", self.title, &ruler[1..], self.deck)?;
        if let Some(hint) = self.hint {
            writeln!(f, "  hint   {hint}")?;
        }
        if let Some(board) = &self.board {
            writeln!(f, "  board  {board}")?;
            if let Some(open) = self.open {
                writeln!(f, "         {:>open$} flipped first in this turn", "^")?;
            }
            writeln!(
                f,
                "         (A is face up, a was seen and is face down, . was never flipped)"
            )?;
        }
        write!(f, "\nto replay this game alone:\n  {}", self.replay)
    }
}

fn face((card, letter): (&Card, char)) -> char {
    match card {
        Card::Unseen => '.',
        Card::Seen => letter.to_ascii_lowercase(),
        Card::Open | Card::Matched => letter,
    }
}

fn replay(deck: &Deck, arguments: &Arguments) -> String {
    let judge = std::env::args_os().next().unwrap_or_else(|| "surmise".into());
    let mut line = format!("echo {deck} | {} memo judge --decks -", for_shell([judge]));
    if arguments.max_mean != DEFAULT_MEAN {
        line += &format!(" --max-mean {}", arguments.max_mean);
    }
    format!("{line} {}", arguments.judged.arguments())
}
