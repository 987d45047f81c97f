//! `surmise memo package`

mod submissions;

use std::path::PathBuf;

use surmise::memo::{Dealer, Deck, MemoError, Rules, Strategy, Team};

use super::counted;
use crate::commands::kattis::{Package, secret_test};
use crate::folder::File;
use crate::frame::{Context, Failure, between};

/// Write the game as a contest problem, in the Kattis problem package format
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A new or empty folder, or one that this command wrote, named with a to z and digits
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// How many secret tests to write, 1 to 99
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = between(1..=99))]
    tests: usize,
    /// Games in each secret test, 20 to 1000. With fewer, luck could do without a hint
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = between(20..=1000))]
    games: usize,
    /// Shuffle the decks from this seed [default: a fresh one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

const EXAMPLES: &str = "\
Examples:
  surmise memo package memo
  surmise memo package memo --seed 1 --tests 20 --games 200";

/// The sample is public, so it must tell nothing of the secret tests' seed.
const SAMPLE_DECK: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYYXWVUTSRQPONMLKJIHGFEDCBA";

impl Arguments {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let package = Package::open(&self.folder, "memo")?;
        let seed = context.seed(self.seed);
        let mut files = self.description();
        files.extend(sample()?);
        files.extend(self.secret_tests(seed));
        files.extend(submissions::all());
        let tests = counted(self.tests, "secret test");
        package.write(context, files, seed, &format!("{tests} of {} games", self.games))
    }

    fn description(&self) -> Vec<File> {
        let files = [
            ("problem.yaml", include_str!("files/problem.yaml")),
            ("statement/problem.en.tex", include_str!("files/problem.en.tex")),
            ("solution/solution.en.tex", include_str!("files/solution.en.tex")),
            ("input_validators/validate.py", include_str!("files/validate.py")),
            ("output_validator/referee.cpp", include_str!("files/referee.cpp")),
        ];
        let games = self.games.to_string();
        files.map(|(name, text)| (name.to_owned(), text.replace("@GAMES@", &games))).into()
    }

    fn secret_tests(&self, seed: u64) -> Vec<File> {
        let mut dealer = Dealer::new(Rules::CONTEST, seed);
        let test = |number: usize| {
            let decks: String = (0..self.games).map(|_| format!("{}\n", dealer.deal())).collect();
            // The format requires an answer file, though the referee needs none.
            secret_test(
                &format!("{number:02}"),
                format!("prepare\n{}\n{decks}", self.games),
                String::new(),
            )
        };
        (1..=self.tests).flat_map(test).collect()
    }
}

/// One game, with the dialogue that a statement shows. It is played by `coded`, whose hint and moves
/// look random, and so do not give the intended solution away.
fn sample() -> Result<Vec<File>, MemoError> {
    let deck: Deck = SAMPLE_DECK.parse()?;
    let team = Team::new(Strategy::Coded, Rules::CONTEST)?;
    let hint = team.hint(&deck)?;
    let turns = team.play(&deck, &hint)?;
    let mut dialogue = format!("<prepare\n<1\n<{deck}\n>{hint}\n---\n<play\n<1\n<{hint}\n");
    for (number, turn) in (1..).zip(&turns) {
        let outcome = match turn.is_miss() {
            true => '-',
            false if number == turns.len() => '!',
            false => '+',
        };
        for (position, sign) in [(turn.first(), '.'), (turn.second(), outcome)] {
            dialogue +=
                &format!(">{}\n<{}{sign}\n", position + 1, &SAMPLE_DECK[position..=position]);
        }
    }
    let input = format!("prepare\n1\n{deck}\n");
    let files = [
        ("in", input.clone()),
        ("ans", String::new()),
        ("in.download", input),
        ("ans.download", format!("{hint}\n")),
        ("interaction", dialogue),
    ];
    Ok(files.map(|(ending, text)| (format!("data/sample/1.{ending}"), text)).into())
}
