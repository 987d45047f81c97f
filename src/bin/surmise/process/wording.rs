//! Words for what a program did, which every judge shares.

use super::program::LONGEST_WORD;
use crate::frame::{Failure, output};

/// How many of the program's last lines on standard error follow a rejection, and how much of each.
const ERROR_LINES: usize = 10;
const LONGEST_LINE: usize = 200;

/// A word that the program printed, made safe to show.
pub fn quoted(word: &str) -> String {
    match word.chars().count() {
        LONGEST_WORD.. => format!("{word:?}…"),
        length @ 20.. => format!("{word:?} ({length} characters)"),
        _ => format!("{word:?}"),
    }
}

/// One line of somebody else's text, without what a terminal or an editor would obey: control
/// characters, and Unicode's changes of direction.
pub fn printable(line: &str) -> String {
    let is_obeyed = |letter: char| {
        letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    line.replace('\t', "    ").replace(is_obeyed, "\u{fffd}")
}

/// The last lines of a program's standard error, indented.
pub fn last_lines(errors: &str) -> Vec<String> {
    let lines: Vec<&str> = errors.trim_end().lines().collect();
    let shown = |line: &&str| printable(line).chars().take(LONGEST_LINE).collect::<String>();
    let last = lines[lines.len().saturating_sub(ERROR_LINES)..].iter();
    last.map(|line| format!("  {}", shown(line))).collect()
}

/// Shows those lines, if there are any, on our standard error.
pub fn print_errors(errors: &str) {
    let lines = last_lines(errors);
    if !lines.is_empty() {
        output::note(&format!("the program's standard error ended with:\n{}", lines.join("\n")));
    }
}

/// A closed pipe would end a judge with code 0, which there means that the program is right.
pub fn unless_unread(printed: Result<(), Failure>) -> Result<(), Failure> {
    if matches!(printed, Err(Failure::ClosedPipe)) { Ok(()) } else { printed }
}
