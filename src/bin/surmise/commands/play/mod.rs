//! `surmise play`
//!
//! The rules are the library's [`Match`]. A [`Session`] puts the questions and words the answers.

mod board;
mod console;
mod initials;
mod save;
mod script;
mod session;

use std::path::PathBuf;

use surmise::code::read::{self, Overrides, Role};
use surmise::code::turns::{Match, MatchError};
use surmise::code::{Game, limits};

use super::kept_file::KeptFile;
use super::rules::Rules;
use crate::frame::{Context, Failure, between, one_of};
use session::Session;

/// Play Mastermind-- or classic Mastermind against the computer
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    rules: Rules,
    /// The guesses that the breaker is allowed [default: 10]
    #[arg(long, value_name = "N", value_parser = between(1..=limits::CLUES as i64))]
    tries: Option<usize>,
    /// Your side [default: breaker]
    #[arg(long, value_parser = one_of(ROLES))]
    role: Option<Role>,
    /// Keep the game in this file after every move, or resume the game that it holds
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Play an earlier game again [default: a fresh seed, which is reported]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

const ROLES: [(Role, &str, &str); 2] = [
    (Role::Breaker, "breaker", "You guess the computer's secret"),
    (Role::Maker, "maker", "You think of a secret, and score the computer's guesses"),
];

const EXAMPLES: &str = "\
Examples:
  surmise play
  surmise play --pegs 1-6 --length 4 --score black-white
  surmise play --bag '1-4*3' --length 5 --score wrong --role maker --save game.sheet
  surmise play --save game.sheet

With no rules given, it is classic Mastermind: four places and six colours.
Right-only and wrong-only games are Mastermind--, and are played for its points.";

const USUAL_TRIES: usize = 10;
const CLASSIC: &[u8] = b"pegs: red green blue yellow orange purple\nlength: 4\nscore: black-white";

impl Arguments {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let (file, resumed) = self.save.as_deref().map(save::open).transpose()?.unzip();
        let play = match resumed.flatten().zip(file.as_ref()) {
            Some((play, file)) => self.check_agrees(&play, file).map(|()| play)?,
            None => self.begin(context)?,
        };
        Session::start(context, play, file)?.run()
    }

    fn begin(&self, context: &Context) -> Result<Match, Failure> {
        let game = if self.rules.are_given() { self.game()? } else { classic() };
        let tries = self.tries.unwrap_or(USUAL_TRIES);
        let role = self.role.unwrap_or(Role::Breaker);
        Match::new(game, tries, role, context.seed(self.seed)).map_err(|error| {
            let help = match error {
                MatchError::NoPlaces => "give a --length of 1 or more",
                _ => "give each peg a least of one copy, as in `bag: A-J*1..2`, or drop that line",
            };
            Failure::usage(error.to_string(), help)
        })
    }

    fn game(&self) -> Result<Game, Failure> {
        match self.rules.load()? {
            Some(loaded) if loaded.document.saved().role().is_some() => Err(Failure::usage(
                format!("{} is a saved game", loaded.source),
                "resume it with --save",
            )),
            loaded => self.rules.game_in(loaded),
        }
    }

    /// The command that began a game also resumes it, but one that asks for another game must not.
    fn check_agrees(&self, play: &Match, file: &KeptFile) -> Result<(), Failure> {
        let rules = play.game().after(0);
        let has_rules = match self.rules.load()? {
            Some(loaded) => loaded.game().after(0) == rules,
            None => read::document(play.sheet().as_bytes(), &self.rules.flags.overrides()?)
                .is_ok_and(|flagged| flagged.game() == play.game()),
        };
        let agreements = [
            ("pegs, length or score", has_rules),
            ("tries", self.tries.is_none_or(|tries| tries == play.tries())),
            ("role", self.role.is_none_or(|role| role == play.role())),
            ("seed", self.seed.is_none_or(|seed| seed == play.seed())),
        ];
        match agreements.into_iter().find(|&(_, agrees)| !agrees) {
            Some((setting, _)) => Err(Failure::usage(
                format!("{} holds a game that differs from the flags in its {setting}", file.name),
                "give --save alone to resume that game, or another file name to begin a new one",
            )),
            None => Ok(()),
        }
    }
}

fn classic() -> Game {
    read::document(CLASSIC, &Overrides::new()).expect("the sheet is well formed").into_game()
}
