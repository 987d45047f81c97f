//! The turns of a game, from the greeting to the points.

use surmise::BigUint;
use surmise::code::read::{self, Role};
use surmise::code::turns::Match;
use surmise::code::{Change, Peg, json};

use super::console::Console;
use super::{board, initials, save, script};
use crate::commands::kept_file::KeptFile;
use crate::commands::{odds, preview, rules, wording};
use crate::frame::{Context, Failure, output, progress};

/// How many earlier replies are named as suspects when a reply is impossible.
const SUSPECTS: usize = 3;

pub struct Session<'a> {
    context: &'a Context,
    console: Console,
    play: Match,
    file: Option<KeptFile>,
    /// How many codes could be the secret. Never 0.
    count: BigUint,
    /// Known to the computer only when it is the maker.
    secret: Option<Vec<Peg>>,
}

/// How a turn ended.
enum Move {
    /// The match after the turn, and its count.
    Play(Match, BigUint),
    Undo,
    Leave,
}

impl<'a> Session<'a> {
    pub fn start(
        context: &'a Context,
        play: Match,
        file: Option<KeptFile>,
    ) -> Result<Self, Failure> {
        // `--timeout` bounds each answer of the computer's, and never the player's thinking.
        context.take_deadline();
        let solver = context.fresh_solver();
        let count = play.count(&solver)?;
        if count == BigUint::ZERO {
            return Err(match file.filter(|_| play.turns() > 0) {
                Some(file) => Failure::usage(
                    format!("no code fits the game in {}", file.name),
                    "`surmise explain` shows which lines conflict, and how to mend them",
                ),
                None => rules::no_secret(play.game()),
            });
        }
        let secret = if play.role() == Role::Breaker { play.secret(&solver)? } else { None };
        let console = Console::new(context.json());
        Ok(Self { context, console, play, file, count, secret })
    }

    pub fn run(mut self) -> Result<(), Failure> {
        self.save()?;
        self.console.say(&script::greeting(&self.play))?;
        self.console.say(&format!("{}.", wording::codes_fit(&self.count)))?;
        while !self.play.is_over() {
            let news = match self.turn()? {
                Move::Play(next, count) => {
                    (self.play, self.count) = (next, count);
                    self.save()?;
                    script::last_reply(&self.play)
                }
                Move::Undo => {
                    self.play.undo();
                    self.save()?;
                    self.count = self.play.count(&self.context.fresh_solver())?;
                    format!("Try {} is taken back", self.play.turns() + 1)
                }
                Move::Leave => break,
            };
            self.console.say(&format!("{news}. {}.", wording::codes_fit(&self.count)))?;
        }
        self.finish()
    }

    /// Asks until the player has made a move.
    fn turn(&mut self) -> Result<Move, Failure> {
        let mut prompt = format!("Try {} of {}> ", self.play.turns() + 1, self.play.tries());
        let mut shown = None;
        if self.secret.is_none() {
            let guess = self.best_guess()?;
            let written = wording::guess(self.play.game(), &guess);
            self.console.say(&format!("{}: I guess {written}", prompt.trim_end_matches("> ")))?;
            prompt = format!("{}> ", script::reply_kind(&self.play));
            shown = Some(guess);
        }
        loop {
            progress::clear();
            let Some(line) = self.console.ask(&prompt)? else { return Ok(Move::Leave) };
            let answer = match line.trim().to_lowercase().as_str() {
                "" => continue,
                "quit" | "exit" => return Ok(Move::Leave),
                "undo" if self.play.turns() > 0 => return Ok(Move::Undo),
                "undo" => "There is nothing to take back.".to_owned(),
                "help" | "?" => script::help(&self.play),
                "board" => board::draw(&self.play),
                "hint" => or_excuse(self.hint(shown.as_deref()))?,
                "odds" => or_excuse(self.odds())?,
                _ => match self.make_move(shown.as_deref(), &line)? {
                    Some(played) => return Ok(played),
                    None => continue,
                },
            };
            self.console.say(&answer)?;
        }
    }

    /// The move that a line makes, or `None` once the player has been told why it makes none.
    fn make_move(
        &self,
        shown: Option<&[Option<Peg>]>,
        line: &str,
    ) -> Result<Option<Move>, Failure> {
        let complain = |cause: String| output::error(&cause, &script::what_to_type(&self.play));
        let Ok(next) = self.read_turn(shown, line).map_err(complain) else { return Ok(None) };
        let count = next.count(&self.context.fresh_solver())?;
        if count != BigUint::ZERO {
            return Ok(Some(Move::Play(next, count)));
        }

        let solver = self.context.fresh_solver();
        let possible = self.play.possible_replies(&solver, shown.unwrap_or_default())?;
        let repairs = solver.repairs(next.game())?;
        let earlier = repairs.iter().filter_map(|repair| match repair.change() {
            Change::Score { clue, reply } if clue < self.play.turns() => Some((clue, reply)),
            _ => None,
        });
        let suspects: Vec<_> = earlier.take(SUSPECTS).collect();
        let advice = script::after_impossible_reply(&self.play, &possible, &suspects);
        output::error("that reply is impossible: no code would fit", &advice);
        Ok(None)
    }

    /// The match after the player's half of a turn, and the computer's.
    fn read_turn(&self, shown: Option<&[Option<Peg>]>, line: &str) -> Result<Match, String> {
        let game = self.play.game();
        let cause = |error: read::ReadError| error.cause().to_owned();
        let guess = match shown {
            Some(guess) => guess.to_vec(),
            None => read::guess(game, line)
                .or_else(|error| initials::read(game, line).unwrap_or_else(|| Err(cause(error))))?,
        };
        let reply = match &self.secret {
            Some(secret) => self.play.reply(&guess, secret),
            None if line.trim().eq_ignore_ascii_case("hit") => self.play.winning_reply(),
            None => read::reply(game, line).map_err(cause)?,
        };
        let mut next = self.play.clone();
        next.play(&guess, reply).map_err(|error| error.to_string())?;
        Ok(next)
    }

    fn best_guess(&self) -> Result<Vec<Option<Peg>>, Failure> {
        self.play.best_guess(&self.context.fresh_solver())?.ok_or(Failure::NoCodeFits)
    }

    /// For a breaker a good guess, and for a maker the replies that are still possible.
    fn hint(&self, shown: Option<&[Option<Peg>]>) -> Result<String, Failure> {
        let game = self.play.game();
        if let Some(pegs) = shown {
            return Ok(preview::table(
                game,
                &preview::ask(&self.context.fresh_solver(), game, pegs)?,
            ));
        }
        let guess = self.best_guess()?;
        let can_win = match guess.iter().copied().collect::<Option<Vec<_>>>() {
            Some(code) => game.fits(&code),
            None => preview::ask(&self.context.fresh_solver(), game, &guess)?.can_win(),
        };
        let why = if can_win {
            "It could be the secret"
        } else {
            "It cannot be the secret, but its reply tells a lot"
        };
        Ok(format!("Hint: {}\n{why}.", wording::guess(game, &guess)))
    }

    fn odds(&self) -> Result<String, Failure> {
        let counted = self.context.fresh_solver().odds(self.play.game())?;
        Ok(odds::to_text(self.play.game(), odds::Chances::Counted(&counted)))
    }

    /// A game that cannot be saved ends, and is printed so that no move is lost.
    fn save(&mut self) -> Result<(), Failure> {
        let Some(file) = &mut self.file else { return Ok(()) };
        save::keep(file, &self.play).map_err(|error| file.unsaved(error)).inspect_err(|_| {
            if self.play.turns() > 0 {
                let sheet = self.play.sheet();
                output::note(&format!("to resume, copy this into a file for --save:\n{sheet}"));
            }
        })
    }

    fn finish(self) -> Result<(), Failure> {
        let play = &self.play;
        let resumes_from = self.file.as_ref().filter(|_| !play.is_over()).map(|file| &*file.name);
        let secret = self.secret.as_deref().filter(|_| resumes_from.is_none());
        let points = play.points(&self.context.fresh_solver())?;
        self.console.say(&script::ending(play, secret, points.as_ref(), resumes_from))?;
        if self.context.json() {
            output::json(&json::ending(play, &self.count, secret, points.as_ref()))?;
        }
        Ok(())
    }
}

/// Advice that is past a limit is no reason to end the game.
fn or_excuse(advice: Result<String, Failure>) -> Result<String, Failure> {
    match advice {
        Err(Failure::OutOfTime) => Ok("That takes longer than --timeout allows.".to_owned()),
        Err(Failure::OutOfMemory) => Ok("That needs more than --memory allows.".to_owned()),
        other => other,
    }
}
