//! `surmise puzzle`

use std::num::NonZeroUsize;

use clap::builder::TypedValueParser;
use surmise::code::puzzle::{PuzzleError, PuzzleOptions};
use surmise::code::reasons::Difficulty;
use surmise::code::{Game, Peg, Scoring, json, prose, read, write};

use super::rules::{Rules, no_secret};
use crate::frame::{Context, Failure, one_of};

/// Make a game with exactly one solution and no spare clue
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    rules: Rules,
    /// Make the puzzle of an earlier run again [default: a fresh seed, which is reported]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How many clues the hardest step of its reasoning needs at once [default: any]
    #[arg(long, value_parser = difficulties())]
    difficulty: Option<Difficulty>,
    /// The solution, written as a guess is [default: drawn at random]
    #[arg(long, value_name = "CODE")]
    secret: Option<String>,
    /// How many puzzles a booklet has [default: 6, or 1 with --secret]
    #[arg(long, value_name = "N")]
    count: Option<NonZeroUsize>,
    /// How to write the puzzle
    #[arg(long, value_enum, default_value_t = Format::Sheet)]
    format: Format,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// For people and for the other commands to read
    Sheet,
    /// In plain words, as lock puzzles are, with a worked answer
    Sentences,
    /// Test data for the course's task, whose answer is 1
    Course,
    /// An HTML file to print: puzzles from easy to hard, then their worked answers
    Booklet,
}

const EXAMPLES: &str = "\
Examples:
  surmise puzzle --pegs 1-6 --length 4 --score black-white
  surmise puzzle --bag 0-9 --length 3 --score black-white --difficulty easy --format sentences
  surmise puzzle --bag 0-9 --score black-white --secret 042
  surmise puzzle --bag 0-9 --length 3 --score black-white --count 12 --format booklet > locks.html
  surmise puzzle --bag '0-9*2' --length 6 --seed 7 --format course";

const BOOKLET_PUZZLES: usize = 6;

fn difficulties() -> impl TypedValueParser<Value = Difficulty> {
    let helps = ["one", "two", "three or more"];
    one_of(Difficulty::ALL.iter().zip(helps).map(|(&grade, help)| (grade, grade.name(), help)))
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        if self.format != Format::Booklet && self.count.is_some_and(|count| count.get() > 1) {
            let cause = "only a booklet has several puzzles";
            return Err(Failure::usage(cause, "add --format booklet, or leave out --count"));
        }
        let board = self.board()?;
        let secret = self.secret.as_deref().map(|text| secret(&board, text)).transpose()?;
        let options = PuzzleOptions { secret, difficulty: self.difficulty };
        if self.format == Format::Course {
            // Refuse before the work, not after it.
            course(&board)?;
        }
        let (solver, seed) = (context.solver(), context.seed(self.seed));
        let refused = |error| refusal(&board, error);
        if self.format == Format::Booklet {
            let usual = if self.secret.is_some() { 1 } else { BOOKLET_PUZZLES };
            let count = self.count.map_or(usual, NonZeroUsize::get);
            let puzzles = solver.booklet(&board, &options, count, seed).map_err(refused)?;
            return context
                .answer(|| json::booklet(&puzzles, seed), || prose::booklet(&puzzles, seed));
        }
        let puzzle = solver.puzzle_with(&board, &options, seed).map_err(refused)?;
        let (game, mut difficulty) = (puzzle.game(), self.difficulty);
        let text = match self.format {
            Format::Sheet => {
                let grade = difficulty.map(|grade| format!(" It is {grade}.")).unwrap_or_default();
                format!(
                    "# Exactly one code fits.{grade} Made with seed {seed}.\n{}",
                    write::sheet(game)
                )
            }
            Format::Sentences | Format::Booklet => {
                let worked = solver.worked(puzzle.clone())?;
                difficulty = Some(worked.difficulty());
                prose::puzzle(&worked)
            }
            Format::Course => course(game)?,
        };
        context.answer(|| json::puzzle(&puzzle, &text, seed, difficulty), || text.clone())
    }

    /// The rules. If the flags give no length, the secret does, as a guess in a sheet would.
    fn board(&self) -> Result<Game, Failure> {
        let loaded = self.rules.load()?;
        let line =
            self.secret.as_ref().filter(|_| loaded.is_none()).map(|code| format!("{code} ?"));
        self.rules.game_in(loaded).or_else(|failure| {
            let read = line.and_then(|line| {
                read::document(line.as_bytes(), &self.rules.flags.overrides().ok()?).ok()
            });
            read.map(|document| document.game().after(0)).ok_or(failure)
        })
    }
}

fn secret(board: &Game, text: &str) -> Result<Vec<Peg>, Failure> {
    let pegs = read::guess(board, text).map_err(|error| Failure::unreadable("--secret", error))?;
    pegs.into_iter().collect::<Option<_>>().ok_or_else(|| {
        Failure::usage("the secret leaves a place empty", "give a peg for each place")
    })
}

fn refusal(board: &Game, error: PuzzleError) -> Failure {
    let help = match error {
        PuzzleError::Stopped(stopped) => return stopped.into(),
        PuzzleError::NoCode => return no_secret(board),
        PuzzleError::NotASecret => {
            return Failure::usage(error.to_string(), prose::rules(board));
        }
        PuzzleError::TooManyPuzzles => "ask for fewer, and make more booklets with other seeds",
        PuzzleError::Anagrams => "use another --score, or a list of words",
        PuzzleError::NoneOfDifficulty(Difficulty::Hard) => {
            "use more places or pegs, or an easier grade"
        }
        PuzzleError::NoneOfDifficulty(_) => {
            "try another --seed, fewer places or pegs, or another grade"
        }
        _ => "use fewer places or pegs",
    };
    Failure::usage(error.to_string(), help)
}

fn course(game: &Game) -> Result<String, Failure> {
    let refuse = |cause: String| Failure::usage(cause, "use --format sheet");
    if game.scoring() == Scoring::BlackWhite {
        return Err(refuse("the course format has no whites".to_owned()));
    }
    write::course(game).map_err(|error| refuse(error.to_string()))
}
