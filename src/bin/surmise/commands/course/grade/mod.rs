//! `surmise course grade`

mod class;
mod gradebook;
mod grader;
mod toolchain;

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use self::class::Entry;
use self::gradebook::Gradebook;
use self::grader::Grader;
use self::toolchain::Toolchain;
use super::TestFlags;
use crate::frame::output::{self, lock};
use crate::frame::{Context, Failure, Timer, in_parallel, progress, seconds, size};
use crate::process::{Sandbox, printable, supervise};

/// Compile and judge a whole class's solutions, confined, and write a gradebook and feedback
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A source file or a folder for each student, in C, C++, Java, Python or Rust
    #[arg(value_name = "DIR")]
    class: PathBuf,
    #[command(flatten)]
    tests: TestFlags,
    /// CPU seconds for each test
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    time_limit: Duration,
    /// Resident memory for each test
    #[arg(long, value_name = "SIZE", default_value = "512M", value_parser = size)]
    memory_limit: u64,
    /// Where to write grades.csv and feedback/NAME.txt. Files that this command did not write are kept
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Run the students' code with your rights. Only for a machine that is disposable
    #[arg(long)]
    no_sandbox: bool,
}

const EXAMPLES: &str = "\
Examples:
  surmise course grade class --out results
  surmise course grade class --tests tests --time-limit 5 --memory-limit 1G --out results

Verdicts: AC accepted, WA wrong answer, TLE out of time, MLE out of memory, RTE crashed, CE did not
compile. It exits 0 once all are graded.";

const WITHOUT_SANDBOX: &str = "or, on a machine that is disposable, give --no-sandbox";
/// How often the progress bar is drawn.
const TICK: Duration = Duration::from_millis(100);

impl Arguments {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        // All that can be refused is, before anything slow begins.
        let own: Vec<&Path> = self.tests.tests.iter().chain(&self.out).map(|it| &**it).collect();
        let class = class::read(&self.class, &own)?;
        let sandbox = (!self.no_sandbox).then(|| Sandbox::new(WITHOUT_SANDBOX)).transpose()?;
        let toolchains = toolchains(&class)?;
        let mut gradebook = Gradebook::open(self.out.as_deref(), &class)?;
        let tests = self.tests.load(context)?;

        supervise(context, |supervisor| {
            gradebook.begin(&tests)?;
            let sandbox = sandbox.map(|sandbox| sandbox.hiding(own).hiding([&self.class]));
            let grader = Grader::new(&self, context, supervisor, sandbox, toolchains, &tests)?;
            grade_all(context, &grader, &class, &mut gradebook)
                .inspect_err(|_| output::note(&gradebook.interruption()))
        })?;
        gradebook.print(context)
    }
}

/// The tools for each language that the class uses.
fn toolchains(class: &[Entry]) -> Result<Vec<Toolchain>, Failure> {
    let mut toolchains: Vec<Toolchain> = Vec::new();
    for entry in class {
        if let Ok(submission) = &entry.submission
            && toolchains.iter().all(|known| known.language != submission.language)
        {
            toolchains.push(Toolchain::find(submission.language, &printable(&entry.name))?);
        }
    }
    Ok(toolchains)
}

/// Grades the students side by side, and enters each in the gradebook as soon as they are done.
fn grade_all(
    context: &Context,
    grader: &Grader,
    class: &[Entry],
    gradebook: &mut Gradebook,
) -> Result<(), Failure> {
    let show = |graded: usize| {
        progress::remark(format!("{graded} of {} graded", class.len()));
        progress::advance(Some(graded as f64 / class.len() as f64));
    };
    show(0);
    let (_ticking, gradebook) =
        (Timer::every(TICK, || progress::advance(None)), Mutex::new(gradebook));
    let grade = |index: usize| {
        let marks = grader.grade(&class[index])?;
        let mut gradebook = lock(&gradebook);
        gradebook.enter(index, marks).map(|()| show(gradebook.graded()))
    };
    in_parallel(context.threads(), class.len(), &|index| {
        grade(index).inspect_err(|_| grader.supervisor.cancel())
    })
}
