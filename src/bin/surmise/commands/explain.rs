//! `surmise explain`

use std::time::Duration;

use surmise::BigUint;
use surmise::code::explain::{Explanation, Repair};
use surmise::code::{Change, Clue, Game, Peg, Stopped, json, prose, write};

use super::rules::bag_fault;
use super::wording;
use crate::frame::{Context, Failure, GameInput, Loaded, Timer, output};

/// Show why no code fits and how to mend it, or else what is certain
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    input: GameInput,
    /// List the repairs alone: on a large game the conflict can take far longer
    #[arg(long)]
    repairs_only: bool,
    /// Also give the reasoning, in steps that each say why
    #[arg(long, conflicts_with = "repairs_only")]
    why: bool,
    /// The game was set as a puzzle: list first the repairs that leave exactly one code
    #[arg(long)]
    puzzle: bool,
}

const EXAMPLES: &str = "\
Examples:
  surmise explain examples/course-2.in
  surmise explain --why examples/lock.sheet
  printf '1122 0b 0w\\n1234 3b 0w\\n' | surmise explain --pegs 1-6";

/// How long the search for a conflict may keep the repairs from the user.
const PATIENCE: Duration = Duration::from_secs(1);

/// How many repairs are printed of those kinds that can come in hundreds: mistyped guesses, and
/// several changes.
const SHOWN_OF_MANY: usize = 5;

impl Arguments {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let loaded = self.input.load()?;
        if self.repairs_only {
            return self.print_repairs(context, &loaded);
        }
        let (game, mut explanation) = (loaded.game(), self.explain(context, &loaded)?);
        self.rank(context, game, explanation.repairs_mut())?;
        let why = self.why.then(|| context.solver().reasons(game, &explanation)).transpose()?;
        if context.json() {
            let answer = json::explanation(&loaded.document, &explanation, why.as_deref());
            return output::json(&answer);
        }
        let why = why
            .filter(|why| !why.is_empty())
            .map(|why| prose::reasons(game, &why, |clue| locate(&loaded, clue)));
        let paragraphs = if *explanation.count() == BigUint::ZERO {
            let conflict = conflict(&loaded, explanation.conflict());
            [Some(conflict), why, Some(repairs(&loaded, explanation.repairs()))]
        } else {
            let count = format!("{}.\n", wording::codes_fit(explanation.count()));
            [Some(count), why, Some(certainties(game, explanation.certainties()))]
        };
        output::print(&paragraphs.into_iter().flatten().collect::<Vec<_>>().join("\n"))
    }

    fn rank(&self, context: &Context, game: &Game, repairs: &mut [Repair]) -> Result<(), Stopped> {
        if self.puzzle { context.solver().rank_for_puzzle(game, repairs) } else { Ok(()) }
    }

    /// Explains the game. If the conflict is slow to come, the repairs are shown meanwhile, as a note.
    fn explain(&self, context: &Context, loaded: &Loaded) -> Result<Explanation, Failure> {
        let mut reminder = None;
        Ok(context.solver().explain_with(loaded.game(), |found| {
            let mut found = found.to_vec();
            let Ok(()) = self.rank(context, loaded.game(), &mut found) else { return };
            let note = format!(
                "no code fits. {}\
                 Still looking for the clues that conflict; --repairs-only skips that.",
                repairs(loaded, &found)
            );
            reminder = Some(Timer::after(PATIENCE, move || output::note(&note)));
        })?)
    }

    fn print_repairs(&self, context: &Context, loaded: &Loaded) -> Result<(), Failure> {
        let solver = context.solver();
        let count = solver.count(loaded.game())?;
        let mut found = solver.repairs(loaded.game())?;
        self.rank(context, loaded.game(), &mut found)?;
        if context.json() {
            output::json(&json::repairs(&loaded.document, &count, &found))
        } else if count == BigUint::ZERO {
            output::print(&format!("No code fits. {}", repairs(loaded, &found)))
        } else {
            output::print(&format!("{}, so there is nothing to mend.", wording::codes_fit(&count)))
        }
    }
}

fn locate(loaded: &Loaded, clue: usize) -> String {
    let label = loaded.document.label(clue).map(|label| format!(" ({label})"));
    format!("clue {}{}{}", clue + 1, loaded.on_line(clue), label.unwrap_or_default())
}

fn conflict(loaded: &Loaded, clues: &[usize]) -> String {
    let game = loaded.game();
    let mut text = match clues.len() {
        0 => format!("No code fits, whatever the clues: {}.\n", bag_fault(game)),
        1 => "No code fits. This clue is impossible by itself:\n".to_owned(),
        many => format!("No code fits. These {many} clues conflict, and none of them is spare:\n"),
    };
    let width =
        clues.iter().map(|&clue| locate(loaded, clue).chars().count() + 1).max().unwrap_or(0);
    for &clue in clues {
        let written = write::clue(game, &game.clues()[clue]);
        text += &format!("  {:width$}  {written}\n", locate(loaded, clue) + ":");
    }
    text
}

fn repairs(loaded: &Loaded, repairs: &[Repair]) -> String {
    let Some(size) = repairs.first().map(|repair| repair.change().parts().len()) else {
        return "Not even three changes mend it. Check the pegs and the length.\n".to_owned();
    };
    let mut text = match (size, repairs.len()) {
        (1, 1) => "One change would mend it:\n".to_owned(),
        (1, _) => "Any one of these changes would mend it, likeliest first:\n".to_owned(),
        (_, 1) => format!("No single change mends it. These {size} together would:\n"),
        _ => format!("No single change mends it. It takes {size}, likeliest first:\n"),
    };
    let mut of_many = 0;
    let is_shown = |repair: &&Repair| {
        let is_of_many = matches!(repair.change(), Change::Guess { .. } | Change::Several(_));
        of_many += usize::from(is_of_many);
        !is_of_many || of_many <= SHOWN_OF_MANY
    };
    let shown: Vec<&Repair> = repairs.iter().filter(is_shown).collect();
    let is_marked = |repair: &&Repair| repairs.len() > 1 && repair.leaves_one();
    let has_marks = shown.iter().any(is_marked);
    for repair in &shown {
        let mark = if has_marks && repair.leaves_one() { '*' } else { ' ' };
        let change = repair.change();
        let parts: Vec<_> = change.parts().iter().map(|part| instruction(loaded, part)).collect();
        let (parts, left) = (parts.join("\n    and "), wording::codes(repair.count()));
        text += &format!("{mark} {parts} (leaves {left}){}\n", instead(loaded.game(), &change));
    }
    if shown.len() < repairs.len() {
        let kind = if size == 1 { "that change a guess" } else { "like these" };
        text += &format!("--json lists {} more {kind}.\n", repairs.len() - shown.len());
    }
    if has_marks {
        text += "A * marks those that leave exactly one code, as a puzzle would.\n";
    }
    text
}

fn instruction(loaded: &Loaded, change: &Change) -> String {
    let clue = change.clue().map(|clue| locate(loaded, clue) + ": ");
    clue.unwrap_or_default() + &prose::change(loaded.game(), change)
}

/// A fact that is dropped may as well be turned round.
fn instead(game: &Game, change: &Change) -> String {
    let Change::Drop { clue } = *change else { return String::new() };
    let opposite = game.clues()[clue].opposite();
    opposite.map(|fact| format!(", or make it `{}`", write::clue(game, &fact))).unwrap_or_default()
}

/// A line for each place of which anything is known, in the shorter of its two wordings.
fn certainties(game: &Game, facts: &[Clue]) -> String {
    let cell = |fact: &Clue| match *fact {
        Clue::Is { place, peg } => Some((place, peg, true)),
        Clue::IsNot { place, peg } => Some((place, peg, false)),
        _ => None,
    };
    let cells: Vec<(usize, Peg, bool)> = facts.iter().filter_map(cell).collect();
    let mut text = String::new();
    for cells in cells.chunk_by(|first, second| first.0 == second.0) {
        let (place, _, is_held) = cells[0];
        let is_open = |&peg: &Peg| cells.contains(&(place, peg, is_held)) == is_held;
        let (open, lost): (Vec<Peg>, Vec<Peg>) =
            game.pegs_at(place).iter().copied().partition(is_open);
        let (not, pegs) =
            if is_held || open.len() <= lost.len() { ("", open) } else { ("not ", lost) };
        let names: Vec<_> = pegs.iter().map(|&peg| write::peg(game, place, peg).into()).collect();
        text += &format!("  {} is {not}{}\n", prose::place(game, place), prose::list(&names, "or"));
    }
    if text.is_empty() {
        return "Nothing is certain yet: every peg could be at every place.\n".to_owned();
    }
    format!("In every code that fits:\n{text}")
}
