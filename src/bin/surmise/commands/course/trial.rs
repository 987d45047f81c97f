//! A solution's runs on tests, and the words for them. The judge and the grader share these.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use surmise::code::course::{Test, Verdict};
use surmise::code::{Solver, write};

use crate::commands::wording::counted;
use crate::frame::Failure;
use crate::process::{Conditions, End, Program, Run, quoted};

/// After this long, the search for a smaller game starts no further run.
const SHRINKING: Duration = Duration::from_secs(10);
/// The codes of a counterexample are shown if there are no more than this.
const FEW_CODES: u32 = 24;
/// How many of a program's words are shown.
const SHOWN_WORDS: usize = 4;

/// A test, and what a program did with it.
#[derive(Clone, Debug)]
pub struct Trial {
    pub test: Test,
    pub run: Run,
}

/// A small game on which a program fails.
#[derive(Debug)]
pub struct Counterexample {
    pub trial: Trial,
    /// The codes that fit, if they are few.
    pub codes: Option<Vec<String>>,
}

impl Trial {
    fn run(conditions: Conditions, test: &Test) -> Result<Self, Failure> {
        Ok(Self { run: Program::run(conditions, test.input())?, test: test.clone() })
    }

    /// Runs every test, and hands `show` a line for each as it ends.
    pub fn run_all(
        conditions: Conditions,
        tests: &[(String, Test)],
        show: &mut dyn FnMut(String) -> Result<(), Failure>,
    ) -> Result<Vec<Self>, Failure> {
        let width = tests.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
        let run = |(name, test): &(String, Test)| {
            let trial = Self::run(conditions, test)?;
            show(format!("{name:width$}  {}\n", trial.line())).map(|()| trial)
        };
        tests.iter().map(run).collect()
    }

    pub fn verdict(&self) -> Verdict {
        match self.run.end {
            End::SUCCESS => Verdict::of_output(&self.test, &self.run.words),
            end => end.verdict(),
        }
    }

    /// `WA    0.012 s  expected 4, but it printed 6`
    fn line(&self) -> String {
        let line = format!("{:3}  {:6.3} s", self.verdict(), self.run.time.as_secs_f64());
        if self.verdict() == Verdict::Accepted { line } else { format!("{line}  {}", self.fault()) }
    }

    fn fault(&self) -> String {
        let deed = match &self.run.words[..] {
            _ if self.run.end != End::SUCCESS => self.run.end.to_string(),
            [] => "printed nothing".to_owned(),
            [word] if word.bytes().all(|byte| byte.is_ascii_digit()) => format!("printed {word}"),
            [word] => format!("printed {}", quoted(word)),
            [first, ..] => format!(
                "printed {} words, from {} on; print the count alone",
                self.run.word_count,
                quoted(first)
            ),
        };
        format!("expected {}, but it {deed}", self.test.answer())
    }

    /// The start of what it printed.
    pub fn got(&self) -> String {
        let words = &self.run.words;
        let more = if words.len() > SHOWN_WORDS { " …" } else { "" };
        words[..words.len().min(SHOWN_WORDS)].join(" ") + more
    }
}

/// How many of these verdicts are `AC`.
pub fn passed(verdicts: &[Verdict]) -> usize {
    verdicts.iter().filter(|&&verdict| verdict == Verdict::Accepted).count()
}

/// `WA: passed 7 of 10 tests`
pub fn summary(verdicts: &[Verdict]) -> String {
    let (verdict, tests) = (Verdict::overall(verdicts), verdicts.len());
    format!("{verdict}: passed {} of {}", passed(verdicts), counted(tests, "test"))
}

impl Counterexample {
    /// The simplest game found that gets a wrong answer or a crash, if one of `trials` did.
    pub fn find(
        solver: &Solver,
        conditions: Conditions,
        trials: &[Trial],
    ) -> Result<Option<Self>, Failure> {
        let Some(failed) = trials.iter().find(|trial| trial.verdict().can_shrink()) else {
            return Ok(None);
        };
        let (start, mut simplest) = (Instant::now(), Ok(failed.clone()));
        failed.test.shrink(solver, |test| {
            if start.elapsed() > SHRINKING {
                return ControlFlow::Break(());
            }
            match Trial::run(conditions, test) {
                Ok(trial) if !trial.verdict().can_shrink() => return ControlFlow::Continue(false),
                outcome => simplest = outcome,
            }
            if simplest.is_ok() { ControlFlow::Continue(true) } else { ControlFlow::Break(()) }
        })?;
        Self::new(solver, simplest?).map(Some)
    }

    pub fn new(solver: &Solver, trial: Trial) -> Result<Self, Failure> {
        if *trial.test.answer() > FEW_CODES.into() {
            return Ok(Self { trial, codes: None });
        }
        let (game, mut codes) = (trial.test.game(), Vec::new());
        solver.list(game, |code| {
            codes.push(write::code(game, code));
            ControlFlow::Continue(())
        })?;
        Ok(Self { trial, codes: Some(codes) })
    }

    /// Whole lines, after an empty one.
    pub fn text(&self) -> String {
        let (input, fault) = (self.trial.test.input(), self.trial.fault());
        let mut text = format!("\nThe smallest game found that fails:\n\n{input}\n{fault}\n");
        if let Some(codes) = self.codes.as_ref().filter(|codes| !codes.is_empty()) {
            text += &format!("\nThe codes that fit:\n{}\n", codes.join("\n"));
        }
        text
    }
}
