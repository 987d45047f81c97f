//! The rules of the two passes. They share no logic with the library's players, which they check.

use std::time::Duration;

use surmise::code::course::Verdict;
use surmise::memo::Deck;

use super::transcript::Transcript;
use crate::frame::Failure;
use crate::process::{Conditions, End, Event, Program, quoted};

pub const CARDS: usize = 50;
const MOST_TURNS: usize = 1000;

/// A program that runs out of time within this share of the limit after a word was still at work.
const STILL_ANSWERING: f64 = 0.2;

const WHOLE_GAME: &str = "a game goes on until its last pair has been flipped";

/// Where a trial stands. Everything counts from 1.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub pass: u8,
    pub game: usize,
    /// Which flip of the game; in the first pass, 1 for its hint.
    pub step: usize,
}

/// What has become of a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Card {
    Unseen,
    /// Face down again, after a miss.
    Seen,
    /// The first card of the turn.
    Open,
    Matched,
}

/// All that is known of a program when its trial ends.
#[derive(Debug)]
pub struct Record {
    /// The verdict for the first fault, which happened at `place`, and the reason.
    pub fault: Option<(Verdict, String)>,
    pub place: Place,
    /// Those that were well formed.
    pub hints: Vec<String>,
    /// The cards of the game at `place`, in the second pass.
    pub board: [Card; CARDS],
    /// Of each game that was played to its end.
    pub misses: Vec<usize>,
    /// Of each pass that began.
    pub times: Vec<Duration>,
    /// The last pass's standard error.
    pub errors: String,
}

impl Record {
    pub fn mean(&self) -> Option<f64> {
        let total: usize = self.misses.iter().sum();
        (!self.misses.is_empty()).then(|| total as f64 / self.misses.len() as f64)
    }
}

/// Runs both passes, up to the first fault.
pub fn judge(
    conditions: Conditions,
    decks: &[Deck],
    max_mean: f64,
    transcript: &mut Transcript,
) -> Result<Record, Failure> {
    let mut record = Record {
        fault: None,
        place: Place { pass: 1, game: 1, step: 1 },
        hints: Vec::new(),
        board: [Card::Unseen; CARDS],
        misses: Vec::new(),
        times: Vec::new(),
        errors: String::new(),
    };
    Pass::run(conditions, transcript, &mut record, |pass| pass.prepare(decks))?;
    if record.fault.is_none() {
        transcript.write("---")?;
        Pass::run(conditions, transcript, &mut record, |pass| pass.play(decks, max_mean))?;
    }
    Ok(record)
}

/// Why a pass ended early: the program's fault, or the judge's own trouble.
enum Halt {
    Fault(Verdict, String),
    Failure(Failure),
}

fn wrong(reason: String) -> Halt {
    Halt::Fault(Verdict::WrongAnswer, reason)
}

fn crashed(end: End) -> Halt {
    Halt::Fault(end.verdict(), end.to_string())
}

impl From<Failure> for Halt {
    fn from(failure: Failure) -> Self {
        Self::Failure(failure)
    }
}

struct Pass<'a> {
    program: Program<'a>,
    limit: Duration,
    /// When the program last printed a word, if it has.
    last_word: Option<Duration>,
    transcript: &'a mut Transcript,
    record: &'a mut Record,
}

impl<'a> Pass<'a> {
    /// Holds `dialogue` with a fresh process. A fault goes into `record`.
    fn run(
        conditions: Conditions<'a>,
        transcript: &'a mut Transcript,
        record: &'a mut Record,
        dialogue: impl FnOnce(&mut Self) -> Result<(), Halt>,
    ) -> Result<(), Failure> {
        let (program, limit) = (Program::start(conditions)?, conditions.limits.wall_time);
        let mut pass = Self { program, limit, last_word: None, transcript, record };
        let outcome = dialogue(&mut pass).and_then(|()| pass.await_exit());
        pass.record.times.push(pass.program.elapsed());
        pass.record.errors = pass.program.errors();
        match outcome {
            Ok(()) => {}
            Err(Halt::Fault(verdict, reason)) => pass.record.fault = Some((verdict, reason)),
            Err(Halt::Failure(failure)) => return Err(failure),
        }
        Ok(())
    }

    fn prepare(&mut self, decks: &[Deck]) -> Result<(), Halt> {
        self.say("prepare")?;
        self.say(&decks.len().to_string())?;
        decks.iter().try_for_each(|deck| self.say(&deck.to_string()))?;
        self.program.end_input();
        (1..=decks.len()).try_for_each(|game| self.hear_hint(game))
    }

    fn hear_hint(&mut self, game: usize) -> Result<(), Halt> {
        self.record.place.game = game;
        let hint = self.hear()?;
        let is_binary = hint.bytes().all(|byte| matches!(byte, b'0' | b'1'));
        if is_binary && hint.len() < CARDS && self.program.crashed_mid_word {
            // The crash came first, and cut a buffered hint short.
            self.hear()?;
        }
        if !is_binary || hint.len() != CARDS {
            let rule = format!("a hint is {CARDS} characters, each 0 or 1");
            return Err(wrong(format!("{rule}, but it printed {}", quoted(&hint))));
        }
        self.record.hints.push(hint);
        Ok(())
    }

    fn play(&mut self, decks: &[Deck], max_mean: f64) -> Result<(), Halt> {
        self.say("play")?;
        self.say(&decks.len().to_string())?;
        for (game, deck) in (1..).zip(decks) {
            self.record.place = Place { pass: 2, game, step: 0 };
            self.say(&self.record.hints[game - 1].clone())?;
            let misses = self.play_game(&deck.letters().collect::<Vec<char>>())?;
            self.record.misses.push(misses);
        }
        self.program.end_input();
        let Some(mean) = self.record.mean().filter(|&mean| mean > max_mean) else { return Ok(()) };
        // Rounded, unless it would then read as within the limit.
        let rounded = (mean * 1000.0).round() / 1000.0;
        let mean = if rounded > max_mean { rounded } else { mean };
        Err(wrong(format!("averaged {mean} misses, above the {max_mean} allowed")))
    }

    /// Counts the misses of one game.
    fn play_game(&mut self, letters: &[char]) -> Result<usize, Halt> {
        self.record.board = [Card::Unseen; CARDS];
        let mut misses = 0;
        while self.face_down() > 0 {
            let first = self.hear_move()?;
            self.record.board[first] = Card::Open;
            self.say(&format!("{}.", letters[first]))?;
            let second = self.hear_move()?;
            let is_match = letters[first] == letters[second];
            let card = if is_match { Card::Matched } else { Card::Seen };
            (self.record.board[first], self.record.board[second]) = (card, card);
            misses += usize::from(!is_match);
            let suffix = match self.face_down() {
                0 => '!',
                _ if is_match => '+',
                _ => '-',
            };
            self.say(&format!("{}{suffix}", letters[second]))?;
        }
        Ok(misses)
    }

    fn face_down(&self) -> usize {
        self.record.board.iter().filter(|card| matches!(card, Card::Unseen | Card::Seen)).count()
    }

    /// The index of a card that may be flipped.
    fn hear_move(&mut self) -> Result<usize, Halt> {
        self.record.place.step += 1;
        let word = self.hear()?;
        let reason = match word.parse::<usize>() {
            _ if self.record.place.step > 2 * MOST_TURNS => {
                format!("went past {MOST_TURNS} turns in one game")
            }
            Ok(position @ 1..=CARDS) => match self.record.board[position - 1] {
                Card::Open => format!("flipped card {position} twice in one turn"),
                Card::Matched => format!("flipped card {position}, which is already face up"),
                Card::Unseen | Card::Seen => return Ok(position - 1),
            },
            _ => {
                format!("a move is a position from 1 to {CARDS}, but it printed {}", quoted(&word))
            }
        };
        self.say("##")?;
        self.program.write();
        Err(wrong(reason))
    }

    fn await_exit(&mut self) -> Result<(), Halt> {
        Err(match self.next_event()? {
            Event::End(End::SUCCESS) => return Ok(()),
            Event::End(End::OutOfWallTime) => {
                let limit = self.limit.as_secs_f64();
                let reason = format!("answered everything, but did not exit within {limit} s");
                Halt::Fault(Verdict::OutOfTime, reason)
            }
            Event::End(end) => crashed(end),
            Event::Word(word) => wrong(format!("printed {} after its last answer", quoted(&word))),
        })
    }

    fn hear(&mut self) -> Result<String, Halt> {
        Err(match self.next_event()? {
            Event::Word(word) => return Ok(word),
            Event::End(End::OutOfWallTime) => Halt::Fault(Verdict::OutOfTime, self.why_late()),
            Event::End(End::SUCCESS) if self.record.place.pass == 1 => {
                wrong("exited with code 0 before it had answered".to_owned())
            }
            Event::End(End::SUCCESS) => wrong(format!(
                "exited with code 0 with {} cards still face down; {WHOLE_GAME}",
                self.face_down()
            )),
            Event::End(end) => crashed(end),
        })
    }

    fn why_late(&self) -> String {
        let Place { pass, game, step } = self.record.place;
        let ran_out = format!("the pass's {} s ran out", self.limit.as_secs_f64());
        if self.last_word.is_some_and(|time| time >= self.limit.mul_f64(1.0 - STILL_ANSWERING)) {
            format!("{ran_out} while it was still answering; make it faster, or raise --time-limit")
        } else if pass == 2 && (game > 1 || step > 2) {
            // It has played a whole turn, so it does flush its moves.
            let cards = self.face_down();
            format!("stopped with {cards} cards still face down, and {ran_out}; {WHOLE_GAME}")
        } else {
            format!(
                "{ran_out} before an answer came; end each answer with a newline and flush it, or \
                 raise --time-limit"
            )
        }
    }

    fn next_event(&mut self) -> Result<Event, Failure> {
        let event = self.program.next_event()?;
        if let Event::Word(word) = &event {
            self.last_word = Some(self.program.elapsed());
            self.transcript.said('>', word)?;
        }
        Ok(event)
    }

    fn say(&mut self, line: &str) -> Result<(), Failure> {
        self.program.send(line);
        self.transcript.said('<', line)
    }
}
