//! `surmise course generate`

use std::path::PathBuf;

use serde_json::json;
use surmise::code::course::{Grade, GradedTest, Mistake};

use super::{WrittenTests, need};
use crate::commands::wording::counted;
use crate::folder::Folder;
use crate::frame::{Context, Failure, output};

/// Write a graded set of inputs and answers
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Where to write 01.in, 01.out and so on. Files that this command did not write are kept
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    written: WrittenTests,
}

const EXAMPLES: &str = "\
Examples:
  surmise course generate tests
  surmise course generate tests --tests 20 --hardest hard --seed 1";

const TABLE: &str = "TESTS.md";

impl Arguments {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let mut folder = Folder::open(&self.folder, "course")?;
        let (seed, set) = self.written.set.generate(context, self.written.tests)?;
        let mut files = Vec::new();
        for GradedTest { name, test, .. } in &set {
            files.push((format!("{name}.in"), test.input().to_owned()));
            files.push((format!("{name}.out"), format!("{}\n", test.answer())));
        }
        files.push((TABLE.to_owned(), self.table(&set, seed)));
        // From here on a timeout would only leave the folder half written.
        context.take_deadline();
        folder.write(&files)?;

        if context.json() {
            let describe = |graded: &GradedTest| {
                json!({
                    "name": graded.name,
                    "grade": graded.grade.name(),
                    "answer": graded.test.answer().to_string(),
                    "purpose": graded.purpose,
                    "catches": graded.catches.iter().map(Mistake::to_string).collect::<Vec<_>>(),
                })
            };
            let tests: Vec<_> = set.iter().map(describe).collect();
            return output::json(&json!({ "seed": seed.to_string(), "tests": tests }));
        }
        output::print(&format!(
            "wrote {} to {}; {TABLE} there says what each is for",
            counted(set.len(), "test"),
            self.folder.display(),
        ))
    }

    /// What each test is for, in Markdown. Mistakes go by letter, to keep the rows short.
    fn table(&self, set: &[GradedTest], seed: u64) -> String {
        let is_caught = |mistake: &&Mistake| set.iter().any(|test| test.catches.contains(mistake));
        let mistakes: Vec<_> = ('A'..).zip(Mistake::ALL.iter().filter(is_caught)).collect();
        let mut text = format!(
            "# Tests for Mastermind--\n\n\
             From `surmise course generate DIR --tests {} --hardest {} --seed {}`.\n\n\
             | test | grade | answer | what it is for | catches |\n\
             | --- | --- | --- | --- | --- |\n",
            set.len(),
            self.written.set.hardest,
            seed,
        );
        for GradedTest { name, test, grade, purpose, catches, .. } in set {
            let caught = mistakes.iter().filter(|(_, mistake)| catches.contains(mistake));
            let letters: Vec<_> = caught.map(|(letter, _)| letter.to_string()).collect();
            let answer = test.answer();
            text +=
                &format!("| {name} | {grade} | {answer} | {purpose} | {} |\n", letters.join(" "));
        }
        text += "\nA test catches a mistake if a program that makes it is sure to fail there.\n\n";
        text.extend(mistakes.iter().map(|(letter, mistake)| format!("- {letter}: {mistake}\n")));
        text += "\nEach grade needs:\n\n";
        let grades = Grade::ALL.iter().filter(|&&grade| set.iter().any(|test| test.grade == grade));
        text.extend(grades.map(|&grade| format!("- {grade}: {}\n", need(grade))));
        text
    }
}
