//! `surmise course judge`

use serde_json::{Value, json};
use surmise::code::course::{Test, Verdict};

use super::TestFlags;
use super::trial::{Counterexample, Trial, passed, summary};
use crate::frame::{Context, Failure, output, size};
use crate::process::{Judged, print_errors, unless_unread};

/// Run a solution on tests, and find a small game on which it fails
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    tests: TestFlags,
    /// Resident memory for each test, such as 512M
    #[arg(long, value_name = "SIZE", value_parser = size)]
    memory_limit: Option<u64>,
    #[command(flatten)]
    judged: Judged,
}

const EXAMPLES: &str = "\
Examples:
  surmise course judge -- ./a.out
  surmise course judge --tests tests --time-limit 5 -- python3 solution.py

The program reads a game from standard input, and prints the count.
Verdicts: AC accepted (exit 0); WA wrong answer, TLE out of time, MLE out of memory, RTE crashed
(exit 1)";

impl Arguments {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let (tests, secrets) = (self.tests.load(context)?, Vec::from_iter(&self.tests.tests));
        let mut show = |line: String| {
            if context.json() { Ok(()) } else { unless_unread(output::print(&line)) }
        };
        let (trials, small) =
            self.judged.supervise(context, self.memory_limit, &secrets, |it| {
                let trials = Trial::run_all(it, &tests, &mut show)?;
                Counterexample::find(&context.solver(), it, &trials).map(|small| (trials, small))
            })?;
        let verdicts: Vec<_> = trials.iter().map(Trial::verdict).collect();
        let verdict = Verdict::overall(&verdicts);
        let printed = if context.json() {
            output::json(&json!({
                "verdict": verdict.to_string(),
                "passed": passed(&verdicts),
                "tests": trials.len(),
                "command": self.judged.command(),
                "counterexample": small.as_ref().map(describe),
                "results": tests.iter().zip(&trials).map(result).collect::<Value>(),
            }))
        } else {
            let game = small.as_ref().map(Counterexample::text).unwrap_or_default();
            output::print(&format!("\n{}\n{game}", summary(&verdicts)))
        };
        small.iter().for_each(|small| print_errors(&small.trial.run.errors));
        unless_unread(printed)?;
        if verdict == Verdict::Accepted { Ok(()) } else { Err(Failure::Rejected) }
    }
}

fn result(((name, _), trial): (&(String, Test), &Trial)) -> Value {
    let seconds = trial.run.time.as_millis() as f64 / 1000.0;
    json!({ "name": name, "verdict": trial.verdict().to_string(), "seconds": seconds })
}

fn describe(Counterexample { trial, codes }: &Counterexample) -> Value {
    json!({
        "input": trial.test.input(),
        "expected": trial.test.answer().to_string(),
        "got": trial.got(),
        "verdict": trial.verdict().to_string(),
        "codes": codes,
    })
}
