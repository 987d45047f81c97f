//! Prints the codes of `list` and `sample`.

use std::ops::ControlFlow;

use serde_json::json;
use surmise::code::{Game, Peg, Solver, write};

use crate::frame::output::{self, Lines};
use crate::frame::{Context, Failure};

/// Takes a code, and says whether to go on.
pub type Visit<'a> = &'a mut dyn FnMut(&[Peg]) -> ControlFlow<()>;
/// Finds codes, and hands each on.
pub type Source<'a> = &'a dyn Fn(&Solver, Visit) -> Result<(), Failure>;

/// Prints what `source` finds: as lines, or as an object that also reports the `seed`.
pub fn print(
    context: &Context,
    game: &Game,
    seed: Option<u64>,
    source: Source,
) -> Result<(), Failure> {
    if !context.json() {
        let words = words(game, |name| format!("{} ", write::name(name)));
        let (mut lines, mut line) = (Lines::start(), String::new());
        let printed = each_code(&context.solver(), source, &mut |code| {
            line.clear();
            append(&mut line, &words, code);
            lines.push(&line)
        });
        return printed.and(lines.finish());
    }

    // Half an object would be of no use, so it is held back, in half of the memory.
    let room = context.memory() / 2;
    let words = words(game, |name| format!("{},", json!(name)));
    let mut object = String::from(r#"{"codes":["#);
    each_code(&context.solver().memory(room), source, &mut |code| {
        object += if object.ends_with(']') { ",[" } else { "[" };
        append(&mut object, &words, code);
        object.push(']');
        // A string that grows may take twice its length.
        if object.len() as u64 > room / 2 { Err(Failure::OutOfMemory) } else { Ok(()) }
    })?;
    object += &seed.map_or("]}".to_owned(), |seed| format!(r#"],"seed":"{seed}"}}"#));
    output::print(&object)
}

/// The word for each peg at each place, or just one list if the places share their pegs.
fn words(game: &Game, word: impl Fn(&str) -> String) -> Vec<Vec<String>> {
    match game.options() {
        Some(options) => {
            options.iter().map(|names| names.iter().map(|name| word(name)).collect()).collect()
        }
        None => vec![game.bag().pegs().map(|peg| word(game.bag().name(peg))).collect()],
    }
}

/// Each of the `words` ends in a separator, which the last peg goes without.
fn append(text: &mut String, words: &[Vec<String>], code: &[Peg]) {
    for (&peg, words) in code.iter().zip(words.iter().cycle()) {
        *text += &words[usize::from(peg)];
    }
    if !code.is_empty() {
        text.pop();
    }
}

/// Runs `source` until it ends or `take` fails.
fn each_code(
    solver: &Solver,
    source: Source,
    take: &mut dyn FnMut(&[Peg]) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let mut outcome = Ok(());
    source(solver, &mut |code| {
        outcome = take(code);
        if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    outcome
}
