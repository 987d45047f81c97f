//! `surmise odds`

mod spreadsheet;
mod table;

use std::fs;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use surmise::BigUint;
pub use surmise::code::prose::odds::Chances;
use surmise::code::prose::odds::{heat_map, is_heat_map};
use surmise::code::{Game, Sharing, json};

use super::estimate::SamplingFlags;
use crate::frame::{Context, Failure, GameInput, files, output};

/// Show how likely each peg is at each place
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_group("sampling", |group| group.requires("estimate")))]
pub struct Arguments {
    #[command(flatten)]
    input: GameInput,
    /// Also draw the heat map in this file; with -, print only the drawing
    #[arg(long, value_name = "PATH")]
    svg: Option<PathBuf>,
    /// Print the table as CSV for a spreadsheet, with chances from 0 to 1
    #[arg(long)]
    csv: bool,
    /// Count the chance that each place shares its peg, even where pegs repeat freely or that is slow
    #[arg(long)]
    shared: bool,
    /// Estimate the odds from a sample, unless counting them is quick
    #[arg(long, conflicts_with = "shared")]
    estimate: bool,
    #[command(flatten)]
    sampling: SamplingFlags,
}

const EXAMPLES: &str = "\
Examples:
  surmise odds examples/course-1.in
  surmise odds examples/course-1.in --csv > odds.csv
  echo '1122 1b 1w' | surmise odds --pegs 1-6 --svg odds.svg";

/// The width assumed of a terminal that does not tell its own.
const USUAL_COLUMNS: usize = 80;

impl Arguments {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let only_svg = self.svg.as_deref() == Some(Path::new("-"));
        if only_svg && context.json() {
            let cause = "--svg - and --json both want standard output";
            return Err(Failure::usage(cause, "give --svg the name of a file"));
        }
        if self.csv && (only_svg || context.json()) {
            let other = if only_svg { "--svg -" } else { "--json" };
            let cause = format!("--csv and {other} both want standard output");
            return Err(Failure::usage(cause, "leave one of them out"));
        }
        self.svg.iter().filter(|_| !only_svg).try_for_each(|path| check_writable(path))?;

        let loaded = self.input.load()?;
        let game = loaded.game();
        if self.estimate {
            return self.print_estimate(context, game);
        }
        Failure::when_out_of_time("allow longer with --timeout, or add --estimate for rough odds");
        let sharing = if self.shared { Sharing::Always } else { Sharing::IfQuick };
        let odds = context.solver().odds_with_sharing(game, sharing)?;
        if *odds.count() == BigUint::ZERO {
            return Err(Failure::NoCodeFits);
        }
        if game.sharing_matters() && odds.shared(0).is_none() {
            output::note("the chance that a place shares its peg is slow here: --shared adds it");
        }
        self.print(context, game, Chances::Counted(&odds))
    }

    fn print_estimate(&self, context: &Context, game: &Game) -> Result<(), Failure> {
        let odds = context.solver().estimate_odds(game, self.sampling.sampling(context))?;
        match odds.count().value() {
            Some(count) if *count == BigUint::ZERO => return Err(Failure::NoCodeFits),
            Some(_) => {}
            None => {
                let help = "no code was found, though some may fit; allow longer with --timeout";
                Failure::when_out_of_time(help);
                return Err(Failure::OutOfTime);
            }
        }
        self.print(context, game, Chances::Estimated(&odds))?;
        if let Some(error) = odds.error().filter(|_| !odds.count().is_exact()) {
            let points = (1000.0 * error).ceil() / 10.0;
            output::note(&format!("each chance is estimated to within {points} points, 95% sure"));
        }
        self.sampling.note_shortfall(context, odds.count());
        Ok(())
    }

    fn print(&self, context: &Context, game: &Game, odds: Chances<'_>) -> Result<(), Failure> {
        match &self.svg {
            Some(path) if path == Path::new("-") => {
                return output::print(&heat_map(game, odds));
            }
            Some(path) => {
                // The file may have come to be during a long count.
                check_writable(path)?;
                fs::write(path, heat_map(game, odds)).map_err(Failure::on_file("write", path))?;
            }
            None => {}
        }
        match odds {
            _ if self.csv => output::print(&spreadsheet::table(game, odds)),
            _ if !context.json() => output::print(&to_text(game, odds)),
            Chances::Counted(odds) => output::json(&json::odds(game, odds, false)),
            Chances::Estimated(odds) => output::json(&json::estimated_odds(game, odds)),
        }
    }
}

/// A heat map for a terminal, and a plain table for anything else.
pub fn to_text(game: &Game, odds: Chances<'_>) -> String {
    if let Some(options) = game.options() {
        return table::by_question(game, options, odds);
    }
    if !io::stdout().is_terminal() {
        return table::plain(game, odds);
    }
    let columns = terminal_size::terminal_size().map(|(width, _)| usize::from(width.0));
    table::heat_map(game, odds, columns.unwrap_or(USUAL_COLUMNS))
}

/// Refuses a name that promises another format, and a file that is not one of our drawings.
fn check_writable(path: &Path) -> Result<(), Failure> {
    let name = path.display();
    if path.extension().is_some_and(|ending| !ending.eq_ignore_ascii_case("svg")) {
        let cause = format!("{name} is not named as an SVG file, which is all that --svg draws");
        return Err(Failure::usage(cause, "give --svg a name that ends in .svg"));
    }
    let head = files::head(path).map_err(Failure::on_file("read", path))?;
    if !head.is_empty() && !is_heat_map(&head) {
        let cause = format!("{name} exists, and `surmise odds` did not draw it");
        return Err(Failure::usage(cause, "give --svg another name, or remove the file"));
    }
    Ok(())
}
