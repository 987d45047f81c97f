//! `surmise memo judge`

mod decks;
mod referee;
mod scene;
mod transcript;

use std::path::PathBuf;

use anstyle::{AnsiColor, Style};
use serde_json::{Value, json};
use surmise::code::course::Verdict;

use self::referee::{Place, Record};
use self::scene::Scene;
use self::transcript::Transcript;
use super::{MOST_GAMES, counted};
use crate::frame::{Context, Failure, between, one_of, output};
use crate::process::{Judged, print_errors, unless_unread};

/// Run a program twice, as the contest does, and judge it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// How many decks to play [default: 100, or all of --decks]
    #[arg(long, value_name = "N", value_parser = between(1..=MOST_GAMES as i64))]
    games: Option<usize>,
    /// Shuffle the decks from this seed [default: a fresh one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Play these decks instead, one a line, or a package's test (- is standard input)
    #[arg(long, value_name = "FILE", conflicts_with = "seed")]
    decks: Option<PathBuf>,
    /// The most misses allowed on average
    #[arg(long, value_name = "MISSES", default_value_t = DEFAULT_MEAN, value_parser = mean)]
    max_mean: f64,
    /// Write the dialogue here: `<` is the judge, `>` the program, `---` parts the passes
    #[arg(long, value_name = "FILE")]
    transcript: Option<PathBuf>,
    /// How to write the transcript
    #[arg(long = "transcript-format", value_name = "FORMAT", default_value = "spaced", requires = "transcript", value_parser = one_of(TRANSCRIPT_GAPS))]
    transcript_gap: &'static str,
    #[command(flatten)]
    judged: Judged,
}

const EXAMPLES: &str = "\
Examples:
  surmise memo judge -- ./a.out
  surmise memo judge --seed 1 --games 3 --transcript log.txt -- python3 sol.py

Verdicts: AC accepted (exit 0); WA wrong answer, TLE out of time, RTE crashed (exit 1)";

/// A transcript's formats differ in what follows the sign of who speaks.
const TRANSCRIPT_GAPS: [(&str, &str, &str); 2] = [
    (" ", "spaced", "With a blank after each `<` and `>`"),
    ("", "package", "Without it: a problem package's `.interaction` file"),
];

const DEFAULT_MEAN: f64 = 13.5;
const ACCEPTED: Style = AnsiColor::Green.on_default().bold();
const REJECTED: Style = AnsiColor::Red.on_default().bold();

impl Arguments {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let decks = decks::choose(&self, context)?;
        let mut transcript = Transcript::create(self.transcript.as_deref(), self.transcript_gap)?;
        let secrets: Vec<_> = self.decks.iter().chain(&self.transcript).collect();
        let record = self.judged.supervise(context, None, &secrets, |conditions| {
            let record = referee::judge(conditions, &decks, self.max_mean, &mut transcript);
            let written = transcript.finish();
            record.and_then(|record| written.map(|()| record))
        })?;

        let mut answer = self.to_json(&record, decks.len());
        let Some((verdict, reason)) = &record.fault else {
            return if context.json() { output::json(&answer) } else { print_accepted(&record) };
        };
        let (scene, Place { pass, game, step }) = (Scene::of(&record, &decks, &self), record.place);
        let printed = if context.json() {
            answer["pass"] = pass.into();
            answer["game"] = game.into();
            answer["move"] = step.into();
            answer["reason"] = reason.as_str().into();
            answer["deck"] = scene.deck.to_string().into();
            answer["hint"] = scene.hint.into();
            answer["board"] = scene.board.into();
            answer["replay"] = scene.replay.into();
            output::json(&answer)
        } else {
            let printed = output::print(&format!(
                "{REJECTED}{verdict}{REJECTED:#}: pass {pass}, game {game}, move {step}: {reason}"
            ));
            output::aside(&scene.to_string());
            printed
        };
        print_errors(&record.errors);
        unless_unread(printed).and(Err(Failure::Rejected))
    }

    /// The keys that every verdict has.
    fn to_json(&self, record: &Record, games: usize) -> Value {
        json!({
            "verdict": record.fault.as_ref().map_or(Verdict::Accepted, |fault| fault.0).to_string(),
            "games": games,
            "mean": record.mean(),
            "worst": record.misses.iter().max(),
            "misses": record.misses,
            "command": self.judged.command(),
        })
    }
}

fn print_accepted(record: &Record) -> Result<(), Failure> {
    let games = counted(record.misses.len(), "game");
    let mean = record.mean().unwrap_or_default();
    let worst = record.misses.iter().max().unwrap_or(&0);
    output::print(&format!(
        "{ACCEPTED}AC{ACCEPTED:#}: {games}, mean {mean:.3} misses, worst {worst}"
    ))?;
    let times = record.times.iter().map(|time| format!("{:.2} s", time.as_secs_f64()));
    output::note(&format!("the passes took {}", times.collect::<Vec<_>>().join(" and ")));
    Ok(())
}

fn mean(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|&mean| mean >= 0.0).ok_or("give a number, 0 or more, such as 13.5")
}
