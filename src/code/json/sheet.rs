//! Games as text: how one was read, and the puzzles that were made.

use serde_json::{Value, json};

use super::parts::{joined, located, names};
use crate::code::puzzle::{Puzzle, WorkedPuzzle};
use crate::code::read::Document;
use crate::code::reasons::Difficulty;
use crate::code::{prose, write};

/// The game as a plain sheet, and the role of each column and of each line that is no clue.
///
/// `{"sheet":"pegs: A-D\n…","clues":[{"clue":1,"line":2,"label":"Ann"}],
/// "lines":[{"line":1,"role":"header"}],"columns":[{"column":1,"heading":"Name","role":"label"},…]}`
pub fn check(document: &Document) -> Value {
    let clues = (0..document.game().clues().len()).map(|clue| located(document, clue));
    let lines = document.other_lines().iter();
    let lines = lines.map(|(line, role)| json!({ "line": line, "role": role.name() }));
    let columns = document.columns().iter().zip(1..).map(|(column, number)| {
        json!({ "column": number, "heading": column.heading(), "role": column.role().name() })
    });
    json!({
        "sheet": write::document(document),
        "clues": Value::from_iter(clues),
        "lines": Value::from_iter(lines),
        "columns": Value::from_iter(columns),
    })
}

/// A puzzle that was made from `seed`, and is written out as `text`. It has a `difficulty` if it
/// was graded.
///
/// `{"puzzle":"…","clues":5,"solution":["0","4","2"],"seed":"7"}`
pub fn puzzle(puzzle: &Puzzle, text: &str, seed: u64, difficulty: Option<Difficulty>) -> Value {
    let mut answer = joined(json!({ "puzzle": text }), summary(puzzle, difficulty));
    answer["seed"] = seed.to_string().into();
    answer
}

/// `{"booklet":"<!doctype html>…","puzzles":[{"clues":5,"solution":[…],"difficulty":"easy"}],"seed":"7"}`
pub fn booklet(puzzles: &[WorkedPuzzle], seed: u64) -> Value {
    let each: Value =
        puzzles.iter().map(|it| summary(it.puzzle(), Some(it.difficulty()))).collect();
    json!({ "booklet": prose::booklet(puzzles, seed), "puzzles": each, "seed": seed.to_string() })
}

fn summary(puzzle: &Puzzle, difficulty: Option<Difficulty>) -> Value {
    let (clues, solution) = (puzzle.game().clues().len(), names(puzzle.game(), puzzle.solution()));
    let mut summary = json!({ "clues": clues, "solution": solution });
    if let Some(difficulty) = difficulty {
        summary["difficulty"] = difficulty.name().into();
    }
    summary
}
