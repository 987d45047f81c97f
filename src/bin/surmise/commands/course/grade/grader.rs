//! Grades one student: builds their program in a folder of its own, and runs it on every test.

use std::fs::{self, Permissions};
use std::io;
use std::ops::ControlFlow;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use surmise::code::Solver;
use surmise::code::course::{Language, Submission, Test, Verdict};
use tempfile::TempDir;

use super::super::trial::{Counterexample, Trial, summary};
use super::Arguments;
use super::class::Entry;
use super::toolchain::{Places, Toolchain};
use crate::frame::{Context, Failure};
use crate::process::{
    Conditions, End, Launch, Limits, Program, SCRATCH_SPACE, Sandbox, Supervisor, last_lines,
    printable,
};

/// What a compiler may use.
const COMPILING_TIME: Duration = Duration::from_secs(30);
const COMPILING_MEMORY: u64 = 2 << 30;
const COMPILING_SPACE: u64 = 128 << 20;
/// The limit on the wall clock is so many times that on CPU time, and then so much more.
const WALL_FACTOR: u32 = 3;
const WALL_MARGIN: Duration = Duration::from_secs(1);
/// How many of the compiler's lines are passed on.
const COMPILER_LINES: usize = 60;
/// The failures to copy a submission that come of its own names: too long, or one for two things.
const BAD_NAMES: [io::ErrorKind; 3] =
    [io::ErrorKind::InvalidFilename, io::ErrorKind::IsADirectory, io::ErrorKind::AlreadyExists];

/// What a student earned.
#[derive(Debug)]
pub struct Marks {
    /// One for each test.
    pub verdicts: Vec<Verdict>,
    /// Whole lines for the student to read.
    pub feedback: String,
}

pub struct Grader<'a> {
    pub supervisor: &'a Supervisor,
    arguments: &'a Arguments,
    sandbox: Option<Sandbox>,
    toolchains: Vec<Toolchain>,
    tests: &'a [(String, Test)],
    solver: Solver,
    /// How many runs may have to share a core.
    crowding: u32,
    /// Holds every build. Only this user can enter it.
    scratch: TempDir,
}

/// A compiled program. Its files go when it is dropped.
struct Build {
    launch: Launch,
    /// How the paths of its sources start, which a student need not see.
    prefix: String,
    _folder: TempDir,
}

impl<'a> Grader<'a> {
    /// Fails unless the sandbox and every toolchain work, so that no student is blamed for them.
    pub fn new(
        arguments: &'a Arguments,
        context: &Context,
        supervisor: &'a Supervisor,
        sandbox: Option<Sandbox>,
        toolchains: Vec<Toolchain>,
        tests: &'a [(String, Test)],
    ) -> Result<Self, Failure> {
        let private = || {
            let mut builder = tempfile::Builder::new();
            builder.prefix("surmise-grade-").permissions(Permissions::from_mode(0o700));
            builder.tempdir_in(std::env::temp_dir().canonicalize()?)
        };
        let scratch =
            private().map_err(|error| Failure::io("make a temporary directory", error))?;
        let sandbox = sandbox.map(|sandbox| sandbox.hiding([&scratch]));
        // The progress bar is the class's, so the solver is kept from moving it.
        let solver = context.solver().threads(1).watched_by(|_| ControlFlow::Continue(()));
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let crowding = context.threads().div_ceil(cores).try_into().unwrap_or(u32::MAX);
        let grader =
            Self { supervisor, arguments, sandbox, toolchains, tests, solver, crowding, scratch };
        grader.toolchains.iter().try_for_each(|toolchain| grader.try_out(toolchain))?;
        Ok(grader)
    }

    fn try_out(&self, toolchain: &Toolchain) -> Result<(), Failure> {
        let complaint = match self.build(&toolchain.empty_program())? {
            Ok(build) => match Program::run(self.compiling(&build.launch), "")? {
                run if run.end == End::SUCCESS => return Ok(()),
                run => format!("The program {}.\n{}", run.end, last_lines(&run.errors).join("\n")),
            },
            Err(complaint) => complaint,
        };
        let (compiler, language) = (toolchain.compiler.program.display(), toolchain.language);
        Err(Failure::usage(
            format!("{compiler} fails on an empty program in {language}. {}", complaint.trim_end()),
            "put a compiler that works first on PATH; the sandbox shows only the system's software \
             and the compiler's own folders",
        ))
    }

    pub fn grade(&self, entry: &Entry) -> Result<Marks, Failure> {
        self.supervisor.check()?;
        let complaint = match &entry.submission {
            Ok(submission) => match self.build(submission)? {
                Ok(build) => return self.judge(&build, submission.language),
                Err(complaint) => complaint,
            },
            Err(problem) => format!("There was nothing to compile: {}.\n", printable(problem)),
        };
        let verdicts = vec![Verdict::DidNotCompile; self.tests.len()];
        Ok(Marks { feedback: format!("{}\n\n{complaint}", summary(&verdicts)), verdicts })
    }

    /// The program, or what the compiler had against it.
    fn build(&self, submission: &Submission) -> Result<Result<Build, String>, Failure> {
        let unwritable = |error| Failure::io("copy a submission to a temporary directory", error);
        let folder = TempDir::new_in(&self.scratch).map_err(unwritable)?;
        let (sources, output) = (folder.path().join("sources"), folder.path().join("output"));
        let places = Places { sources: &sources, output: &output };
        match unpack(submission, places) {
            Err(error) if BAD_NAMES.contains(&error.kind()) => {
                return Ok(Err(format!("Its files cannot be given their names: {error}.\n")));
            }
            unpacked => unpacked.map_err(unwritable)?,
        }
        let prefix = format!("{}/", sources.display());
        let toolchain = self.toolchains.iter().find(|it| it.language == submission.language);
        let toolchain = toolchain.expect("each language of the class has its toolchain");
        let sandbox = |paths: &[&PathBuf]| {
            self.sandbox.clone().map(|it| it.showing(paths.iter().copied().cloned()))
        };

        let mut complaint = String::new();
        for version in toolchain.versions() {
            let words = toolchain.compiling(submission, version, places);
            let writing = sandbox(&[&sources]).map(|sandbox| sandbox.writing_to(&output));
            let launch = Launch::of_tool(&toolchain.compiler, words, writing);
            let run = Program::run(self.compiling(&launch), "")?;
            if run.end == End::SUCCESS {
                let (tool, words) =
                    toolchain.running(submission, self.arguments.memory_limit, places);
                let launch = Launch::of_tool(&tool, words, sandbox(&[&sources, &output]));
                return Ok(Ok(Build { launch, prefix, _folder: folder }));
            }
            let errors = run.errors.replace(&prefix, "");
            let lines = errors.lines().take(COMPILER_LINES).map(|line| printable(line) + "\n");
            complaint = format!("The compiler {}:\n\n{}", run.end, lines.collect::<String>());
            if !matches!(run.end, End::Exit(_)) {
                break;
            }
        }
        Ok(Err(complaint))
    }

    fn judge(&self, build: &Build, language: Language) -> Result<Marks, Failure> {
        let time = self.arguments.time_limit.saturating_add(language.extra_time());
        let memory = self.arguments.memory_limit.saturating_add(language.extra_memory());
        let conditions = self.conditions(&build.launch, time, memory, SCRATCH_SPACE);
        let mut lines = String::new();
        let trials = Trial::run_all(conditions, self.tests, &mut |line| {
            lines += &line;
            Ok(())
        })?;
        let verdicts: Vec<_> = trials.iter().map(Trial::verdict).collect();
        let mut feedback = format!("{}\n\n{lines}", summary(&verdicts));
        // Looking for a small game takes many runs, and only a file of feedback would show it.
        if self.arguments.out.is_some()
            && let Some(small) = self.counterexample(conditions, &trials)?
        {
            feedback += &small.text();
            // The small game may show another fault than a crash on the tests, which needs its words.
            let names = self.tests.iter().map(|(name, _)| format!("test {name}"));
            let crashes = names.zip(&trials).filter(|(_, it)| it.verdict() == Verdict::Crashed);
            let mut runs = [("that game".to_owned(), &small.trial)].into_iter().chain(crashes);
            if let Some((name, trial)) = runs.find(|(_, it)| !it.run.errors.trim().is_empty()) {
                let errors = last_lines(&trial.run.errors.replace(&build.prefix, "")).join("\n");
                feedback += &format!("\nOn {name}, its standard error ended with:\n{errors}\n");
            }
        }
        Ok(Marks { verdicts, feedback })
    }

    /// Where a program only passed limits, it is the shortest test on which it did.
    fn counterexample(
        &self,
        conditions: Conditions,
        trials: &[Trial],
    ) -> Result<Option<Counterexample>, Failure> {
        if let Some(small) = Counterexample::find(&self.solver, conditions, trials)? {
            return Ok(Some(small));
        }
        let failed = trials.iter().filter(|trial| trial.verdict() != Verdict::Accepted);
        let shortest = failed.min_by_key(|trial| trial.test.input().len());
        shortest.map(|trial| Counterexample::new(&self.solver, trial.clone())).transpose()
    }

    fn compiling<'b>(&'b self, launch: &'b Launch) -> Conditions<'b> {
        self.conditions(launch, COMPILING_TIME, COMPILING_MEMORY, COMPILING_SPACE)
    }

    fn conditions<'b>(
        &'b self,
        launch: &'b Launch,
        time: Duration,
        memory: u64,
        disk: u64,
    ) -> Conditions<'b> {
        let wall_time = time
            .saturating_mul(WALL_FACTOR)
            .saturating_add(WALL_MARGIN)
            .saturating_mul(self.crowding);
        let limits =
            Limits { wall_time, cpu_time: Some(time), memory: Some(memory), disk: Some(disk) };
        Conditions { launch, limits, supervisor: self.supervisor }
    }
}

/// Writes the sources and makes the folder for the output. Under root another user compiles, so
/// both are open to all, inside a folder that is not.
fn unpack(submission: &Submission, places: Places) -> io::Result<()> {
    let allow = |path: &Path, mode| fs::set_permissions(path, Permissions::from_mode(mode));
    for (name, text) in &submission.files {
        let path = places.sources.join(name);
        let folders = path.ancestors().skip(1).take_while(|it| it.starts_with(places.sources));
        for folder in folders.collect::<Vec<_>>().into_iter().rev() {
            fs::create_dir_all(folder).and_then(|()| allow(folder, 0o755))?;
        }
        fs::write(&path, text).and_then(|()| allow(&path, 0o644))?;
    }
    fs::create_dir(places.output).and_then(|()| allow(places.output, 0o777))
}
