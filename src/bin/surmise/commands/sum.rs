//! `surmise sum`

use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::{Path, PathBuf};

use surmise::code::shard::SumError;
use surmise::code::{Shard, ShardCount, json};

use crate::frame::{Context, Failure, HeaderFlags, WhatIf, files};

/// The longest count has 24,083 digits, so a longer line is no result.
const LONGEST_LINE: u64 = 1 << 16;
/// How many missing shards are named.
const NAMED: usize = 10;

/// Add up the shards of a count, checking that each is there exactly once
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Files with the output of `count --shard I/N --json`, one shard a line [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Also check that they are shards of this game, as it stands now
    #[arg(long, value_name = "FILE")]
    game: Option<PathBuf>,
    #[command(flatten)]
    flags: HeaderFlags,
    #[command(flatten)]
    what_if: WhatIf,
}

const EXAMPLES: &str = "\
Examples:
  for i in 1 2 3; do surmise count --json --shard $i/3 examples/course-1.in; done | surmise sum
  surmise sum --game game.in shards/*.json";

impl Arguments {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        if self.files.is_empty() && io::stdin().is_terminal() {
            return Err(Failure::usage(
                SumError::Empty.to_string(),
                "name the files that `count --shard I/N --json` wrote",
            ));
        }
        let has_game = self.game.is_some() || self.flags.are_given() || self.what_if.is_asked();
        let game = has_game
            .then(|| self.flags.game_in(self.game.as_deref(), &self.what_if))
            .transpose()?;
        let mut parts = Parts::default();
        if self.files.is_empty() {
            parts.load(Path::new("-"))?;
        }
        self.files.iter().try_for_each(|path| parts.load(path))?;
        let count = match &game {
            Some(game) => context.solver().sum_shards(game, &parts.counts),
            None => ShardCount::sum(&parts.counts),
        };
        let count = count.map_err(|error| parts.refusal(error))?;
        context.answer(|| json::count(&count), || count.to_string())
    }
}

/// The shards that were read, and the line that each was on.
#[derive(Default)]
struct Parts {
    counts: Vec<ShardCount>,
    sources: Vec<String>,
}

impl Parts {
    fn load(&mut self, path: &Path) -> Result<(), Failure> {
        let (name, input) = files::open(path)?;
        let (mut input, mut line) = (BufReader::new(input), Vec::new());
        for number in 1.. {
            line.clear();
            let read = input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line);
            if read.map_err(|error| Failure::io(format!("read {name}"), error))? == 0 {
                break;
            }
            let text = line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&line).trim_ascii();
            if text.is_empty() {
                continue;
            }
            let source = format!("{name}, line {number}");
            self.counts.push(json::read_shard_count(text).ok_or_else(|| {
                Failure::usage(
                    format!("{source} is not the result of a shard"),
                    "each line must be the output of `surmise count --shard I/N --json`, in UTF-8",
                )
            })?);
            self.sources.push(source);
        }
        Ok(())
    }

    fn refusal(&self, error: SumError) -> Failure {
        let source = |position: usize| &self.sources[position];
        match error {
            SumError::Stopped(stopped) => stopped.into(),
            SumError::Mixed(one, other) => Failure::usage(
                format!("{} and {} are shards of different counts", source(one), source(other)),
                "give every shard the same game, N and release of surmise",
            ),
            SumError::Repeated(one, other) => {
                let number = self.counts[one].shard().index() + 1;
                Failure::usage(
                    format!("shard {number} is there twice: {} and {}", source(one), source(other)),
                    "remove one of them",
                )
            }
            SumError::Missing(shards) => missing(&shards),
            SumError::OtherGame(part) => Failure::usage(
                format!("{} was counted for another game, or by another release", source(part)),
                "remove the old shards, and any job log that lists them as done, and count again",
            ),
            _ => Failure::usage(
                error.to_string(),
                "run `surmise count --shard I/N --json` for each I",
            ),
        }
    }
}

fn missing(shards: &[Shard]) -> Failure {
    let named = shards.iter().take(NAMED).map(|shard| (shard.index() + 1).to_string());
    let named = named.collect::<Vec<_>>().join(", ");
    let more = if shards.len() > NAMED { ", …" } else { "" };
    Failure::usage(
        format!("missing {} of {} shards: {named}{more}", shards.len(), shards[0].shards()),
        format!("run `surmise count --json --shard {}` and so on", shards[0]),
    )
}
