//! `surmise count --steps`

use std::ops::ControlFlow;

use surmise::BigUint;
use surmise::code::{Clue, Game, Steps, json, write};

use crate::frame::{Context, Failure, Loaded, output};

/// A longer guess is shown only by its score.
const WIDEST_CLUE: usize = 72;
const UNKNOWN: &str = "?";

pub fn run(context: &Context, loaded: &Loaded) -> Result<(), Failure> {
    if context.json() {
        let steps = context.solver().steps(loaded.game())?;
        return output::json(&json::steps(&loaded.document, &steps));
    }
    context.stop_with_best_so_far();
    let counts = vec![None; loaded.game().clues().len() + 1];
    let (mut table, mut written) = (Table { loaded, counts, printed: 0 }, Ok(()));
    let steps = context.solver().steps_with(loaded.game(), |clues, count| {
        written = table.take(clues, count);
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    written?;
    if table.counts.iter().any(Option::is_some) {
        table.print_up_to(table.counts.len())?;
    }
    Ok(steps.map(drop)?)
}

/// Rows are printed in order, though their counts come in any.
struct Table<'a> {
    loaded: &'a Loaded,
    /// By the number of clues, as far as they are known.
    counts: Vec<Option<BigUint>>,
    printed: usize,
}

impl Table<'_> {
    /// Prints the rows that this count completes. If it has to wait for its turn, a note gives it.
    fn take(&mut self, clues: usize, count: &BigUint) -> Result<(), Failure> {
        self.counts[clues] = Some(count.clone());
        if clues > self.printed {
            let line = self.loaded.on_line(clues - 1);
            output::note(&format!("after clue {clues}{line}: {count} left"));
        }
        self.print_up_to(self.counts.iter().take_while(|count| count.is_some()).count())
    }

    fn print_up_to(&mut self, end: usize) -> Result<(), Failure> {
        let digits = self.counts.iter().flatten().next().map_or(0, |most| most.to_string().len());
        let width = digits.max("left".len());
        for clues in self.printed..end {
            let heading = (clues == 0).then(|| ["line", "left", "bits", "clue"].map(String::from));
            for [line, left, bits, clue] in heading.into_iter().chain([self.row(clues)]) {
                output::print(&format!("{line:>5}  {left:>width$}  {bits:>6}  {clue}"))?;
            }
        }
        self.printed = end;
        Ok(())
    }

    fn row(&self, clues: usize) -> [String; 4] {
        let left = self.counts[clues].as_ref().map_or(UNKNOWN.to_owned(), BigUint::to_string);
        let Some(index) = clues.checked_sub(1) else {
            return [String::new(), left, String::new(), "(none)".to_owned()];
        };
        let bits = match &self.counts[index..=clues] {
            [Some(before), Some(after)] => Steps::bits_between(before, after)
                .map_or("-".to_owned(), |bits| format!("{bits:.2}")),
            _ => UNKNOWN.to_owned(),
        };
        let (document, game) = (&self.loaded.document, self.loaded.game());
        let line = document.line(index).map(|line| line.to_string()).unwrap_or_default();
        let label = document.label(index).map(|label| format!("{label}: ")).unwrap_or_default();
        [line, left, bits, label + &brief(game, &game.clues()[index])]
    }
}

fn brief(game: &Game, clue: &Clue) -> String {
    let whole = write::clue(game, clue);
    match clue {
        Clue::Guess { reply, .. } if whole.chars().count() > WIDEST_CLUE => {
            format!("…   {}", write::reply(game, *reply))
        }
        _ => whole,
    }
}
