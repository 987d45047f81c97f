//! `surmise course`, and the flags that its commands share.

mod generate;
#[cfg(unix)]
mod grade;
#[cfg(unix)]
mod judge;
mod package;
#[cfg(unix)]
mod tests_folder;
#[cfg(unix)]
mod trial;

use clap::builder::TypedValueParser;
use surmise::code::course::{self, Grade, GradedTest};

#[cfg(not(unix))]
use super::{needs_unix as grade, needs_unix as judge};
use crate::frame::{Context, Failure, between, one_of};

/// Write tests for the Mastermind-- exercise, judge a solution, or grade a class
#[derive(clap::Subcommand)]
#[command(after_help = EXAMPLES)]
pub enum Command {
    Generate(generate::Arguments),
    Judge(judge::Arguments),
    Grade(grade::Arguments),
    Package(package::Arguments),
}

const EXAMPLES: &str = "\
Examples:
  surmise course generate tests --seed 1
  surmise course judge --tests tests -- python3 solution.py
  surmise course grade class --tests tests --out results";

impl Command {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        match self {
            Self::Generate(arguments) => arguments.run(context),
            Self::Judge(arguments) => arguments.run(context),
            Self::Grade(arguments) => arguments.run(context),
            Self::Package(arguments) => arguments.run(context),
        }
    }
}

const USUAL_TESTS: usize = 10;

/// Which tests to write.
#[derive(clap::Args)]
struct WrittenTests {
    /// How many tests to write, 1 to 999
    #[arg(long, value_name = "N", default_value_t = USUAL_TESTS, value_parser = between(1..=999))]
    tests: usize,
    #[command(flatten)]
    set: SetFlags,
}

/// Which tests to run.
#[cfg(unix)]
#[derive(clap::Args)]
struct TestFlags {
    /// A folder of NAME.in and NAME.out files [default: ten generated tests]
    #[arg(long, value_name = "DIR", conflicts_with_all = ["seed", "hardest"])]
    tests: Option<std::path::PathBuf>,
    #[command(flatten)]
    set: SetFlags,
}

#[cfg(unix)]
impl TestFlags {
    /// At least one test, each with its name.
    fn load(&self, context: &Context) -> Result<Vec<(String, course::Test)>, Failure> {
        if let Some(folder) = &self.tests {
            return tests_folder::read(&context.solver(), folder);
        }
        let (_, set) = self.set.generate(context, USUAL_TESTS)?;
        Ok(set.into_iter().map(|graded| (graded.name, graded.test)).collect())
    }
}

/// Which tests to generate.
#[derive(clap::Args)]
struct SetFlags {
    /// Generate the same tests each time [default: a fresh seed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The hardest grade among the generated tests
    #[arg(long, value_name = "GRADE", default_value = "medium", value_parser = grades())]
    hardest: Grade,
}

impl SetFlags {
    /// The seed, and so many tests.
    fn generate(&self, context: &Context, tests: usize) -> Result<(u64, Vec<GradedTest>), Failure> {
        let seed = context.seed(self.seed);
        Ok((seed, course::generate(&context.solver(), tests, self.hardest, seed)?))
    }
}

fn grades() -> impl TypedValueParser<Value = Grade> {
    one_of(Grade::ALL.iter().map(|&grade| (grade, grade.name(), need(grade))))
}

/// What a solution needs at a grade.
fn need(grade: Grade) -> &'static str {
    match grade {
        Grade::Easy => "plain backtracking, even in Python",
        Grade::Medium => "pruning by the bag and the distances",
        _ => "memoisation, or meeting in the middle",
    }
}
