//! The global flags, and which commands take them.

use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, RangedI64ValueParser, TypedValueParser};
use clap::parser::ValueSource;
use clap::{ArgMatches, Args, Command};

use super::Failure;

/// The global flags that would do nothing for a command. It refuses them, and its help omits them.
const IDLE_FLAGS: &[(&str, &[&str])] = &[
    ("check", &["threads", "trace"]),
    ("completions", &["json", "threads", "memory", "timeout", "trace"]),
    // Here `--memory` would be taken for `--memory-limit`, that of the judged programs.
    ("course grade", &["memory"]),
    ("course judge", &["memory"]),
    ("memo bound", &["threads", "memory", "trace"]),
    ("memo export", &["threads", "memory", "trace"]),
    ("memo judge", &["threads", "memory", "trace"]),
    ("memo package", &["threads", "memory", "trace"]),
    ("memo show", &["threads", "memory", "trace"]),
    ("memo simulate", &["memory", "trace"]),
    ("memo solve", &["json", "threads", "memory", "trace"]),
];

#[derive(clap::Args)]
#[command(next_help_heading = "Global options")]
pub struct Options {
    /// Print the answer as one JSON object
    #[arg(long, global = true)]
    pub json: bool,
    /// Threads to work on [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = positive::<usize>)]
    pub threads: Option<usize>,
    /// Memory to stay within, such as 512M or 4G [default: half of what there is]
    #[arg(long, global = true, value_name = "SIZE", value_parser = size)]
    pub memory: Option<u64>,
    /// Give up after this long, with exit code 3
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// Tell standard error how each problem was counted: its size, the forecasts and the work
    #[arg(long, global = true)]
    pub trace: bool,
}

impl Options {
    /// Takes the idle flags out of the help of each command below `root`.
    pub fn hide_idle(root: Command) -> Command {
        fn hide(command: Command, path: &str) -> Command {
            // A command's own copy of a global flag takes the place of the inherited one.
            let all = Options::augment_args(Command::new("all"));
            let idle = all.get_arguments().filter(|it| idle(path).contains(&it.get_id().as_str()));
            command.args(idle.map(|flag| flag.clone().hide(true))).mut_subcommands(|below| {
                let path = format!("{path} {}", below.get_name());
                hide(below, path.trim_start())
            })
        }
        hide(root, "")
    }

    /// Fails if the chosen command was given a flag that would do nothing.
    pub fn refuse_idle(mut matches: &ArgMatches) -> Result<(), Failure> {
        let mut names = Vec::new();
        while let Some((name, below)) = matches.subcommand() {
            names.push(name);
            matches = below;
        }
        let path = names.join(" ");
        let is_given = |flag: &&&str| matches.value_source(flag) == Some(ValueSource::CommandLine);
        let Some(flag) = idle(&path).iter().find(is_given) else { return Ok(()) };
        Err(Failure::usage(
            format!("`{path}` has no use for --{flag}"),
            format!("leave it out; `surmise {path} --help` lists the flags that it takes"),
        ))
    }
}

fn idle(command: &str) -> &'static [&'static str] {
    IDLE_FLAGS.iter().find(|(name, _)| *name == command).map_or(&[], |(_, flags)| flags)
}

/// Parses one of some choices, each with its name and its help, which may be empty.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (T, &'static str, &'static str)>,
) -> impl TypedValueParser<Value = T> {
    let choices = Vec::from_iter(choices);
    let values = choices.iter().map(|&(_, name, help)| match help {
        "" => PossibleValue::new(name),
        _ => PossibleValue::new(name).help(help),
    });
    PossibleValuesParser::new(values).map(move |given| {
        choices.iter().find(|(_, name, _)| *name == given).expect("only these names are taken").0
    })
}

pub fn between(range: RangeInclusive<i64>) -> RangedI64ValueParser<usize> {
    range.into()
}

pub fn positive<T: FromStr + PartialOrd + From<u8>>(text: &str) -> Result<T, &'static str> {
    text.parse().ok().filter(|number| *number > T::from(0)).ok_or("give a whole number, 1 or more")
}

/// Bytes, from a number and a unit. Units are powers of 1024, however they are spelled.
pub fn size(text: &str) -> Result<u64, &'static str> {
    const EXPECTED: &str = "give a size above 0, such as 512M or 4G";
    let text = text.to_ascii_uppercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let shift = match unit.trim_end_matches('B').trim_end_matches('I') {
        "" => 0,
        "K" => 10,
        "M" => 20,
        "G" => 30,
        "T" => 40,
        _ => return Err(EXPECTED),
    };
    let bytes = number.trim().parse::<f64>().map_err(|_| EXPECTED)? * (1u64 << shift) as f64;
    if bytes >= 1.0 { Ok(bytes as u64) } else { Err(EXPECTED) }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
    let seconds = seconds.filter(|&seconds: &f64| seconds > 0.0);
    seconds
        .map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        .ok_or("give a number of seconds above 0, such as 10 or 0.5")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_powers_of_1024() {
        assert_eq!(size("512M"), Ok(512 << 20));
        assert_eq!(size("1.5 GiB"), Ok(3 << 29));
        assert_eq!(size("64kb"), Ok(64 << 10));
        assert_eq!(size("1000"), Ok(1000));
        for bad in ["", "0", "-1G", "G", "4X", "nan", "inf"] {
            assert!(size(bad).is_err(), "{bad}");
        }
    }
}
