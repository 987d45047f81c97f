//! The two sides of a run of games, as in the contest's two passes.

use std::io::{BufRead, Write};

use super::standalone::beam::Beam;
use super::standalone::board::{Board, Table, Turn};
use super::standalone::error::MemoError;
use super::standalone::protocol::{Ending, ProtocolError, converse};
use super::standalone::relay::Runner;
use super::standalone::rules::{Deck, Hint, Rules};
use super::standalone::search::Purse;
use super::team::{Strategy, Team};

/// Answers one pass of the contest, `prepare` or `play`, whichever `input` asks for.
///
/// Every line is flushed, and nothing is awaited before the judge owes it. `relay` reads every deck
/// before it prints a hint.
pub fn solve(
    strategy: Strategy,
    input: impl BufRead,
    output: impl Write,
) -> Result<Ending, ProtocolError> {
    converse(input, output, |judge, games| {
        let team = Team::new(strategy, Rules::CONTEST)?;
        let (mut partner, mut player) = (team.partner(games), team.player(games));
        judge.answer(
            |pictures, is_last| partner.settle(pictures, is_last),
            |hint, board| player.play_on(hint, board),
        )
    })
}

/// Writes the hints of a run. It comes from [`Team::partner`].
///
/// The whole run gets a fixed amount of work, so each deck of a long one gets less.
#[derive(Debug)]
pub struct Partner<'a> {
    team: &'a Team,
    games: u64,
    done: u64,
    effort: Effort,
}

#[derive(Debug)]
enum Effort {
    EachDeck(Purse),
    WholeRun(Beam),
}

impl<'a> Partner<'a> {
    pub(super) fn new(team: &'a Team, games: u64) -> Self {
        let effort = match team.relay_terms(games) {
            Some(terms) => Effort::WholeRun(Beam::new(terms)),
            None => Effort::EachDeck(Purse::for_run(games)),
        };
        Self { team, games, done: 0, effort }
    }

    /// Looks at the next deck, and gives the hints that are now settled, in order. `relay` gives
    /// them all at the last deck; the other strategies give each at once.
    ///
    /// Fails if the deck's length is not the rules', or if the run is over.
    pub fn see(&mut self, deck: &Deck) -> Result<Vec<Hint>, MemoError> {
        let rules = self.team.rules();
        rules.check_cards(deck.pictures.len())?;
        self.done = next_game(self.done, self.games)?;
        let values = self.settle(&deck.pictures, self.done == self.games);
        Ok(values.into_iter().map(|value| Hint { value, length: rules.bits() }).collect())
    }

    fn settle(&mut self, pictures: &[u8], is_last: bool) -> Vec<u128> {
        match &mut self.effort {
            Effort::EachDeck(purse) => vec![self.team.hint_within(pictures, purse)],
            Effort::WholeRun(beam) => {
                beam.play(pictures);
                if is_last { beam.hints() } else { Vec::new() }
            }
        }
    }
}

/// Plays the games of a run, in order. It comes from [`Team::player`].
#[derive(Clone, Debug)]
pub struct Player<'a> {
    team: &'a Team,
    games: u64,
    done: u64,
    /// What is carried between games, if anything is.
    runner: Option<Runner>,
}

impl<'a> Player<'a> {
    pub(super) fn new(team: &'a Team, games: u64) -> Self {
        Self { team, games, done: 0, runner: team.relay_terms(games).map(Runner::new) }
    }

    /// The next game, on `deck`, of which the player sees only the cards that it flips.
    ///
    /// Any hint gives a legal game with fewer misses than pairs. Fails if the length of the deck
    /// or of the hint is not the rules', or if the run is over.
    pub fn play(&mut self, deck: &Deck, hint: &Hint) -> Result<Vec<Turn>, MemoError> {
        self.team.rules().check_cards(deck.pictures.len())?;
        self.team.rules().check_bits(hint.length)?;
        self.done = next_game(self.done, self.games)?;
        let mut board = Board::new(deck, self.team.rules().cards());
        self.play_on(hint, &mut board)?;
        Ok(board.into_turns())
    }

    fn play_on<T: Table>(&mut self, hint: &Hint, board: &mut Board<T>) -> Result<(), T::Error> {
        match &mut self.runner {
            Some(runner) => runner.play(hint, board),
            None => self.team.play_alone(hint, board),
        }
    }
}

/// The number of the game after so many, if the run has one.
fn next_game(done: u64, games: u64) -> Result<u64, MemoError> {
    if done < games { Ok(done + 1) } else { Err(MemoError::RunIsOver { games }) }
}
