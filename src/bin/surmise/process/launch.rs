//! A command line, made to work from another directory or in a sandbox.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use super::monitor::Orders;
use super::{Limits, Sandbox, Tool};
use crate::frame::{Failure, files, for_shell};

#[derive(Debug)]
pub struct Launch {
    /// The program as the user typed it, if they did.
    typed: Option<OsString>,
    /// The program and its arguments.
    words: Vec<OsString>,
    sandbox: Option<Sandbox>,
}

impl Launch {
    /// A tool with these arguments, in which every path is absolute.
    pub fn of_tool(tool: &Tool, arguments: Vec<OsString>, sandbox: Option<Sandbox>) -> Self {
        let words = [tool.program.clone().into()].into_iter().chain(arguments).collect();
        Self { typed: None, words, sandbox: sandbox.map(|sandbox| sandbox.showing(tool.paths())) }
    }

    /// What the user typed, which is not empty. A sandbox is shown the files that it names.
    pub fn typed(words: &[OsString], sandbox: Option<Sandbox>) -> Result<Self, Failure> {
        refuse_several_programs(words)?;
        let (name, arguments) = words.split_first().expect("PROGRAM is a required argument");
        let is_path = has(name, b'/');
        let Some(sandbox) = sandbox else {
            let program = if is_path { absolute(name) } else { name.clone() };
            let resolve =
                |word: &OsString| if names_file(word) { absolute(word) } else { word.clone() };
            let words = [program].into_iter().chain(arguments.iter().map(resolve)).collect();
            return Ok(Self { typed: Some(name.clone()), words, sandbox: None });
        };
        // What a link leads to would not be there, so here links are followed.
        let real = |word: &OsString| Path::new(word).canonicalize().ok();
        let tool =
            if is_path { real(name).map(|program| Tool { program }) } else { Tool::find(name) };
        let tool = tool.unwrap_or_else(|| Tool { program: name.into() });
        let file = |word: &OsString| real(word).filter(|_| names_file(word));
        let sandbox = sandbox.showing(arguments.iter().filter_map(file));
        let resolve =
            |word: &OsString| file(word).map_or_else(|| word.clone(), PathBuf::into_os_string);
        let launch = Self::of_tool(&tool, arguments.iter().map(resolve).collect(), Some(sandbox));
        Ok(Self { typed: Some(name.clone()), ..launch })
    }

    pub(super) fn is_confined(&self) -> bool {
        self.sandbox.is_some()
    }

    /// The command that runs it under a monitor.
    pub(super) fn command(&self, limits: Limits) -> io::Result<Command> {
        let mut command = match &self.sandbox {
            Some(sandbox) => sandbox.command(limits),
            None => {
                let mut command = Command::new(std::env::current_exe()?);
                command.args(Orders { limits, is_confined: false, user: None }.arguments());
                // A contest would not set this, and it hides a missing flush.
                command.env_remove("PYTHONUNBUFFERED");
                command
            }
        };
        command.args(&self.words);
        Ok(command)
    }

    /// Explains why the program did not start, if that is for the user to mend.
    pub(super) fn failure(&self, error: &io::Error) -> Option<Failure> {
        let typed = self.typed.as_ref()?;
        let name = typed.display();
        let help = match error.kind() {
            io::ErrorKind::NotFound if !Path::new(typed).is_file() => {
                "check the name, and that it has been built".to_owned()
            }
            io::ErrorKind::NotFound if !has(typed, b'/') => format!("write ./{name}"),
            _ => "give an executable file, or put its interpreter first: -- python3 sol.py"
                .to_owned(),
        };
        Some(Failure::usage(format!("cannot start {name}: {error}"), help))
    }
}

/// `class/*/a.out` would judge the first program alone, with the others as its arguments.
fn refuse_several_programs(words: &[OsString]) -> Result<(), Failure> {
    let files: Vec<&Path> = words.iter().map(Path::new).filter(|path| path.is_file()).collect();
    let are_namesakes =
        |pair: &&[&Path]| pair[0] != pair[1] && pair[0].file_name() == pair[1].file_name();
    let Some(pair) = files.windows(2).find(are_namesakes) else { return Ok(()) };
    let [first, second] = [pair[0], pair[1]].map(|path| for_shell([path]));
    Err(Failure::usage(
        format!("{first} and {second} look like two programs, and a judge takes one"),
        "name one of them; `surmise course grade` takes a whole class",
    ))
}

/// Whether an argument is a path. A bare word may only happen to name a file (`memo`, in
/// `surmise memo solve`), so it counts only if that file could be a script.
fn names_file(word: &OsStr) -> bool {
    if has(word, b'/') || has(word, b'.') {
        return Path::new(word).exists();
    }
    Path::new(word).is_file() && files::head(word.as_ref()).is_ok_and(|head| !head.contains(&0))
}

fn has(word: &OsStr, byte: u8) -> bool {
    word.as_encoded_bytes().contains(&byte)
}

/// Links are not followed: a virtual environment's interpreter depends on its own name.
fn absolute(word: &OsStr) -> OsString {
    path::absolute(word).map_or_else(|_| word.to_owned(), OsString::from)
}
