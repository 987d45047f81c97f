//! `surmise preview`

use surmise::BigUint;
use surmise::code::{Game, Peg, Preview, PreviewError, Solver, json, read, write};

use super::wording;
use crate::frame::{Context, Failure, GameInput, output};

/// Show each reply that a guess could get, and how many codes give it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    input: GameInput,
    /// The guess, written as in a sheet, such as 1122 or "red red _ blue"
    #[arg(long, value_name = "G")]
    guess: String,
}

const EXAMPLES: &str = "\
Examples:
  surmise preview examples/course-1.in --guess '1 3'
  echo '1122 1b 1w' | surmise preview --pegs 1-6 --guess 1134";

/// The length of the commonest reply's bar.
const LONGEST_BAR: usize = 30;

impl Arguments {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let loaded = self.input.load()?;
        let game = loaded.game();
        let guess = read::guess(game, &self.guess)
            .map_err(|error| Failure::unreadable("--guess", error))?;
        if !game.bag().can_supply(guess.iter().flatten().copied()) {
            output::warning("the bag could not supply this guess; it is scored as written");
        }
        let preview = ask(&context.solver(), game, &guess)?;
        if context.json() {
            return output::json(&json::preview(&preview));
        }
        let chance = match preview.can_win() {
            true if *preview.count() == 1u8.into() => "is sure to win".to_owned(),
            true => format!("wins 1 time in {}", preview.count()),
            false => "cannot win".to_owned(),
        };
        output::print(&format!(
            "{}\n{}. The guess {chance}.\nIt is expected to give {:.2} bits, and leaves at most {}.",
            table(game, &preview),
            wording::codes_fit(preview.count()),
            preview.bits(),
            wording::codes(&preview.worst()),
        ))
    }
}

/// The preview, in which some code fits.
pub fn ask(solver: &Solver, game: &Game, guess: &[Option<Peg>]) -> Result<Preview, Failure> {
    match solver.preview(game, guess) {
        Ok(preview) if *preview.count() == BigUint::ZERO => Err(Failure::NoCodeFits),
        Ok(preview) => Ok(preview),
        Err(PreviewError::Stopped(stopped)) => Err(stopped.into()),
        Err(error) => Err(Failure::usage(error.to_string(), "give one peg for each place")),
    }
}

/// A line for each reply, under a heading.
pub fn table(game: &Game, preview: &Preview) -> String {
    let worst = preview.worst();
    let replies: Vec<_> =
        preview.outcomes().iter().map(|&(reply, _)| write::reply(game, reply)).collect();
    let words = replies.iter().map(String::len).max().unwrap_or(0);
    let digits = worst.to_string().len().max("codes".len());
    let mut text = format!("{:words$}  {:>digits$}  chance\n", "reply", "codes");
    for (reply, (_, count)) in replies.iter().zip(preview.outcomes()) {
        let percent = wording::percent(count, preview.count());
        let bar = "#".repeat(wording::steps(count, &worst, LONGEST_BAR));
        text += format!("{reply:words$}  {count:>digits$}  {percent:>6}  {bar}").trim_end();
        text.push('\n');
    }
    text
}
