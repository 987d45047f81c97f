//! `surmise course package`

mod submissions;

use std::path::PathBuf;

use surmise::code::course::GradedTest;

use super::WrittenTests;
use crate::commands::kattis::{Package, secret_test};
use crate::commands::wording::counted;
use crate::frame::{Context, Failure};

/// Write the exercise as a contest problem, in the Kattis problem package format
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A new or empty folder, or one that this command wrote, named with a to z and digits
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    written: WrittenTests,
}

const EXAMPLES: &str = "\
Examples:
  surmise course package mastermind
  surmise course package mastermind --tests 20 --hardest hard --seed 1";

/// The files that are the same in every package. The statement explains the samples.
const FIXED: &[(&str, &str)] = &[
    ("problem.yaml", include_str!("files/problem.yaml")),
    ("statement/problem.en.tex", include_str!("files/problem.en.tex")),
    ("solution/solution.en.tex", include_str!("files/solution.en.tex")),
    ("input_validators/validate.py", include_str!("files/validate.py")),
    ("answer_validators/validate.py", include_str!("files/validate_answer.py")),
    ("data/sample/1.in", "4\n5 7 5 200\n2\n1\n5 7 1\n"),
    ("data/sample/1.ans", "3\n"),
    ("data/sample/2.in", "4\n1 2 2 3\n3\n2\n1 2 3 2\n3 2 1 3\n"),
    ("data/sample/2.ans", "2\n"),
];

impl Arguments {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let package = Package::open(&self.folder, "course-package")?;
        let (seed, set) = self.written.set.generate(context, self.written.tests)?;
        let mut files: Vec<_> =
            FIXED.iter().map(|&(name, text)| (name.into(), text.into())).collect();
        for GradedTest { name, test, .. } in &set {
            let (input, answer) = (test.input().to_owned(), format!("{}\n", test.answer()));
            files.extend(secret_test(name, input, answer));
        }
        let is_caught = |mistake| set.iter().any(|test| test.catches.contains(&mistake));
        files.extend(submissions::all(is_caught));
        package.write(context, files, seed, &counted(set.len(), "secret test"))
    }
}
