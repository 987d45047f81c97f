//! The reader's errors and remarks on standard error. A question ends with the command to run for
//! each reading.

use std::ffi::OsStr;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use surmise::code::read::{Choice, ErrorKind, ReadError, Remark, Setting};

use super::output;

pub fn print_remark(source: &str, remark: &Remark) {
    let message = match remark.overridden() {
        Some((old, new)) => format!("--{new} replaces this `{old}:` line"),
        None => remark.message().to_owned(),
    };
    let print = if remark.is_warning() { output::warning } else { output::note };
    print(&format!("{source}, line {}: {message}", remark.line()));
}

/// Shows the error's line, with its cause underlined.
pub fn print_error(source: &str, error: &ReadError) {
    let place = match error.location() {
        Some(location) => match location.flag() {
            Some("words") => format!("--words, line {}", location.line()),
            Some(flag) => format!("--{flag}"),
            None if source.starts_with("--") => source.to_owned(),
            None => format!("{source}, line {}, column {}", location.line(), location.column()),
        },
        None => source.to_owned(),
    };
    let title = Level::ERROR.primary_title(format!("{place}: {}", error.cause()));
    let snippet = error.location().map(|location| {
        Snippet::source(location.excerpt())
            .line_start(location.line())
            .annotation(AnnotationKind::Primary.span(location.span()))
    });
    let flags = match error.kind() {
        ErrorKind::Undeclared => Some("the flags are --pegs, --bag and --length"),
        ErrorKind::Memory => Some("the flag is --memory"),
        ErrorKind::Ambiguous if error.help().contains(":`") && !error.columns().is_empty() => {
            Some("the flags for columns are --answers, --right, --wrong and --misplaced")
        }
        _ => None,
    };
    let arguments: Vec<_> =
        std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
    let choices = error.choices().iter().map(|choice| {
        Level::HELP.message(format!(
            "if {}, run:\n{}",
            choice.meaning(),
            command(&arguments, choice)
        ))
    });
    let help = Some(error.help()).filter(|help| !help.is_empty());
    let group = Group::with_title(title)
        .elements(snippet)
        .elements(choices)
        .elements(help.map(|help| Level::HELP.message(help)))
        .elements(flags.map(|flags| Level::NOTE.message(flags)));
    output::aside(&Renderer::styled().render(&[group]));
}

/// The command that was run, with a choice's flags in the place of those that they replace.
fn command(arguments: &[String], choice: &Choice) -> String {
    let end = arguments.iter().position(|word| word == "--").unwrap_or(arguments.len());
    let (mut words, mut kept) = (arguments[..end].iter(), Vec::new());
    while let Some(word) = words.next() {
        let flag = word.strip_prefix("--").and_then(|flag| flag.split('=').next());
        let is_replaced =
            |old: &Setting| choice.settings().iter().any(|new| new.setting().excludes(*old));
        match flag.and_then(Setting::named).filter(is_replaced) {
            None => kept.push(word.clone()),
            Some(old) if old == Setting::EqualPoints || word.contains('=') => {}
            Some(_) => _ = words.next(),
        }
    }
    for_shell(kept.into_iter().chain(choice.flags()).chain(arguments[end..].iter().cloned()))
}

/// A command line as a shell must be given it. Zsh expands a word that starts with `=`.
pub fn for_shell(words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "+,-./:=@_".contains(letter);
    let quote = |word: &OsStr| match word.to_string_lossy() {
        word if word.starts_with(|it| it != '=') && word.chars().all(is_plain) => word.into_owned(),
        // Printed as they are, these would not be pasted as they were.
        word if word.contains(char::is_control) => format!("$'{}'", word.as_bytes().escape_ascii()),
        word => format!("'{}'", word.replace('\'', r"'\''")),
    };
    words.into_iter().map(|word| quote(word.as_ref())).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_shell_gets_each_word_as_it_was() {
        let words = ["--n=1", "=ls", "", "it's", "a\tb"];
        assert_eq!(super::for_shell(words), "--n=1 '=ls' '' 'it'\\''s' $'a\\tb'");
    }
}
