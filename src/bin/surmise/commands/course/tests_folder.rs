//! Reads a folder of tests: `NAME.in`, each with its `NAME.out` or `NAME.ans`.

use std::fs;
use std::path::{Path, PathBuf};

use surmise::code::Solver;
use surmise::code::course::{Test, TestError};

use crate::frame::{Failure, files};

const LAYOUT: &str =
    "a test is NAME.in and its answer NAME.out; `surmise course generate` writes some";

/// The tests and their names, with `2` before `10`.
pub fn read(solver: &Solver, folder: &Path) -> Result<Vec<(String, Test)>, Failure> {
    let paths = fs::read_dir(folder).and_then(|files| files.map(|file| Ok(file?.path())).collect());
    let mut paths: Vec<PathBuf> = paths.map_err(Failure::on_file("read the folder", folder))?;
    // Hidden files include the `._01.in` that an archive from macOS leaves.
    paths.retain(|path| !name(path).starts_with('.'));
    paths.sort_by_cached_key(|path| (name(path).len(), path.clone()));
    let ending_in = |endings: &[&str]| {
        let has = |path: &Path, ending| {
            path.extension().is_some_and(|it| it.eq_ignore_ascii_case(ending))
        };
        let is_wanted = |path: &&PathBuf| endings.iter().any(|ending| has(path, ending));
        paths.iter().filter(is_wanted).collect::<Vec<_>>()
    };
    let (inputs, answers) = (ending_in(&["in"]), ending_in(&["out", "ans"]));
    let lacks =
        |path: &Path, what| Failure::usage(format!("{} has no {what}", path.display()), LAYOUT);
    if inputs.is_empty() {
        return Err(lacks(folder, "test"));
    }
    let is_pair = |one: &Path, other: &Path| one.file_stem() == other.file_stem();
    // `a.out` is the compiler's, and no answer.
    let is_orphan = |answer: &&&PathBuf| {
        !answer.ends_with("a.out") && !inputs.iter().any(|input| is_pair(input, answer))
    };
    if let Some(orphan) = answers.iter().find(is_orphan) {
        return Err(lacks(orphan, "input"));
    }
    let test = |input: &&PathBuf| {
        let answer = answers.iter().find(|answer| is_pair(input, answer));
        Ok((name(input), read_test(solver, input, answer.ok_or_else(|| lacks(input, "answer"))?)?))
    };
    inputs.iter().map(test).collect()
}

fn name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn read_test(solver: &Solver, input: &Path, answer: &Path) -> Result<Test, Failure> {
    Test::read(solver, &files::read(input)?, &files::read(answer)?).map_err(|error| match error {
        TestError::Input(error) => Failure::unreadable(input.display().to_string(), error),
        TestError::Stopped(stopped) => stopped.into(),
        TestError::NotCourse => Failure::usage(format!("{}: {error}", input.display()), LAYOUT),
        _ => Failure::usage(
            format!("{}: {error}", answer.display()),
            format!("`surmise count {}` prints the answer", input.display()),
        ),
    })
}
