//! Every way in which a command can end without an answer, and its exit code.

use std::io;
use std::path::Path;
use std::sync::Mutex;

use surmise::code::Stopped;
use surmise::code::read::{ErrorKind, ReadError};

use super::{diagnostic, interrupt, output, progress};

const EXPLAIN: &str = "`surmise explain` shows which clues conflict, and how to mend them";

/// What the command would have its user try, if it runs out of time.
static WAY_OUT: Mutex<Option<String>> = Mutex::new(None);

#[derive(Debug)]
pub enum Failure {
    /// Exit 1: the command has printed a verdict against the program that it judged.
    #[cfg_attr(not(unix), expect(dead_code))]
    Rejected,
    /// Exit 1: the question needs a code that fits, and there is none.
    NoCodeFits,
    /// Exit 2: text that is not a game, or 3 if it is too large for the memory. `source` names the file or the flag.
    Unreadable { source: String, error: ReadError },
    /// Any other trouble, in words, with its exit code.
    Other { code: u8, cause: String, help: String },
    /// Exit 3.
    OutOfTime,
    /// Exit 3.
    OutOfMemory,
    /// Exit 0, in silence: whoever reads the output has seen enough.
    ClosedPipe,
}

impl Failure {
    /// Exit 2: bad input or usage.
    pub fn usage(cause: impl Into<String>, help: impl Into<String>) -> Self {
        Self::Other { code: 2, cause: cause.into(), help: help.into() }
    }

    pub fn unreadable(source: impl Into<String>, error: ReadError) -> Self {
        Self::Unreadable { source: source.into(), error }
    }

    /// Exit 2: a file or a stream failed, or 3 if it was too large for the memory. `action` follows "cannot".
    pub fn io(action: impl Into<String>, error: io::Error) -> Self {
        let code = if error.kind() == io::ErrorKind::OutOfMemory { 3 } else { 2 };
        Self::Other {
            code,
            cause: format!("cannot {}: {error}", action.into()),
            help: String::new(),
        }
    }

    /// For `map_err`: "cannot `verb` `path`".
    pub fn on_file(verb: &str, path: &Path) -> impl Fn(io::Error) -> Self + Copy {
        move |error| Self::io(format!("{verb} {}", path.display()), error)
    }

    /// Sets the help that follows "gave up at the time limit", which the watchdog may have to print.
    pub fn when_out_of_time(help: impl Into<String>) {
        *output::lock(&WAY_OUT) = Some(help.into());
    }

    /// A failure to write to standard output.
    pub fn writing(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::io("write to standard output", error),
        }
    }

    /// Explains the failure on standard error, and gives its exit code.
    fn report(&self) -> u8 {
        let way_out = output::lock(&WAY_OUT).clone();
        let way_out = way_out.as_deref().unwrap_or("allow longer with --timeout");
        let (code, cause, help) = match self {
            Self::ClosedPipe => return 0,
            Self::Rejected => return 1,
            Self::Unreadable { source, error } => {
                diagnostic::print_error(source, error);
                return if error.kind() == ErrorKind::Memory { 3 } else { 2 };
            }
            Self::NoCodeFits => (1, "no code fits these clues", EXPLAIN),
            Self::Other { code, cause, help } => (*code, &**cause, &**help),
            Self::OutOfTime => (3, "gave up at the time limit", way_out),
            Self::OutOfMemory => (3, "gave up at the memory limit", "allow more with --memory"),
        };
        output::error(cause, help);
        code
    }

    /// Reports the failure and ends the process, from any thread.
    ///
    /// Several may fail at once, as the solver and the watchdog do at the deadline. Only the first
    /// is heard: the others wait here for the end.
    pub fn exit(&self) -> ! {
        static ENDING: Mutex<()> = Mutex::new(());
        let _ending = output::lock(&ENDING);
        // After Ctrl-C, a lack of an answer needs no explaining.
        interrupt::end_if_pressed();
        progress::end_for_good();
        std::process::exit(self.report().into())
    }
}

impl From<Stopped> for Failure {
    fn from(stopped: Stopped) -> Self {
        match stopped {
            Stopped::OutOfMemory => Self::OutOfMemory,
            Stopped::Unsupported(_) => Self::usage(stopped.to_string(), ""),
            // Only the deadline and Ctrl-C cancel a solver.
            _ => Self::OutOfTime,
        }
    }
}
