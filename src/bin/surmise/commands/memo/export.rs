//! `surmise memo export`

use serde_json::json;
use surmise::memo::Strategy;

use super::StrategyFlag;
use crate::frame::{Context, Failure};

/// Print one self-contained Rust file to submit to an online judge
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    flag: StrategyFlag,
}

const EXAMPLES: &str = "\
Examples:
  surmise memo export > entry.rs
  rustc --edition=2021 -C opt-level=3 entry.rs
  surmise memo judge -- ./entry";

macro_rules! library_sources {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../../../memo/standalone/", $name, ".rs")))),*]
    };
}

/// Some of the library's own modules: the name and the text of each.
type Modules = &'static [(&'static str, &'static str)];

const PROTOCOL: Modules = &library_sources!["protocol", "board", "rules", "error"];
const MARKS: Modules = &library_sources!["marks"];
const CODED: Modules = &library_sources!["coded", "search", "walker", "chances"];
const RELAY: Modules = &library_sources!["relay", "beam", "ranking", "prices"];

/// In a module, the line after which only the library's users are served.
const END_OF_ENTRY: &str = "// An entry needs nothing below.";
/// The oldest compiler that builds an entry.
const OLDEST_RUST: &str = "1.63";

const PLAY_BLIND: &str = "judge.answer(|_, _| vec![0], |_, board| marks::play(0, board))";
const PLAY_MARKS: &str = "judge.answer(
    |deck, _| vec![marks::hint(deck)],
    |hint, board| marks::play(hint.value as u64, board),
)";
const PLAY_CODED: &str = "let schedule = coded::Schedule::new(rules::Rules::CONTEST);
let mut purse = search::Purse::for_run(games);
judge.answer(
    |deck, _| vec![search::hint(&schedule, deck, &mut purse)],
    |hint, board| coded::play(&schedule, hint.value, board),
)";
/// A game on its own is left to `coded`.
const PLAY_RELAY: &str = "if games > 1 {
    let terms = relay::Terms::new(rules::Rules::CONTEST, games);
    let (mut beam, mut runner) = (beam::Beam::new(terms.clone()), relay::Runner::new(terms));
    let partner = |deck: &[u8], is_last| {
        beam.play(deck);
        if is_last { beam.hints() } else { Vec::new() }
    };
    return judge.answer(partner, |hint, board| runner.play(hint, board));
}
";

impl Arguments {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let source = || entry(self.flag.strategy);
        context.answer(|| json!({ "source": source() }), source)
    }
}

/// The file to submit. Judges limit its size, so it has only the modules that the strategy needs,
/// without their comments and indentation.
pub fn entry(strategy: Strategy) -> String {
    let (modules, play) = match strategy {
        Strategy::Blind => (&[MARKS][..], PLAY_BLIND.to_owned()),
        Strategy::Marks => (&[MARKS][..], PLAY_MARKS.to_owned()),
        Strategy::Coded => (&[CODED][..], PLAY_CODED.to_owned()),
        _ => (&[RELAY, CODED][..], format!("{PLAY_RELAY}{PLAY_CODED}")),
    };
    let (version, license) = (env!("CARGO_PKG_VERSION"), env!("CARGO_PKG_LICENSE"));
    let mut source = format!(
        r#"// Memo with a hint, by `surmise memo export --strategy {strategy}` {version}. License: {license}.
// The same code, with comments, is in Surmise's src/memo/standalone.
// Needs Rust {OLDEST_RUST} or later, and edition 2018 or later: rustc --edition=2021 -C opt-level=3
#![allow(unused)]
fn main() {{
let (input, output) = (std::io::stdin().lock(), std::io::stdout().lock());
let ending = protocol::converse(input, output, |judge, games| {{
{play}
}});
if let Err(error) = ending {{
eprintln!("error: {{error:?}}");
std::process::exit(2);
}}
}}
"#
    );
    for (name, text) in modules.concat().iter().chain(PROTOCOL) {
        let lines = text.lines().map(str::trim).take_while(|&line| line != END_OF_ENTRY);
        let code: Vec<_> =
            lines.filter(|line| !line.is_empty() && !line.starts_with("//")).collect();
        source += &format!("mod {name} {{\n{}\n}}\n", code.join("\n"));
    }
    source
}
