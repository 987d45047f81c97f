//! Standard output for results, standard error for all else. Colour reaches only a terminal.
//!
//! Everything for a terminal passes through [`harmless`], so no command need clean its users' text.
//! A file or a pipe gets that text as it was.

use std::borrow::Cow;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anstyle::{AnsiColor, Style};
use serde::Serialize;

use super::{Failure, Timer, progress};

/// The most bytes that a pipe takes whole or not at all. POSIX promises only 512.
const ATOMIC_WRITE: usize = if cfg!(target_os = "linux") { 4096 } else { 512 };
/// How much a stream of lines gathers, and for how long, before it is written.
const STREAM_BUFFER: usize = 64 << 10;
const STREAM_DELAY: Duration = Duration::from_millis(40);
/// How long a timeout waits for a write that is under way.
const LAST_WRITE: Duration = Duration::from_millis(200);

/// Held during each write to standard output, so that a timeout falls between two of them.
static WRITING: Mutex<()> = Mutex::new(());
/// Set once an answer is being printed; it is then too late to give up.
static ANSWERED: AtomicBool = AtomicBool::new(false);

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Prints an answer, or a part of one, adding a final newline if it has none.
///
/// Styles in it are dropped unless they are wanted. After this, `--timeout` stops only solvers.
pub fn print(text: &str) -> Result<(), Failure> {
    progress::clear();
    let _writing = lock(&WRITING);
    ANSWERED.store(true, Ordering::Relaxed);
    let mut stdout = anstream::stdout().lock();
    let text = fit_for(&io::stdout(), text);
    let end = if text.ends_with('\n') { "" } else { "\n" };
    write!(stdout, "{text}{end}").and_then(|()| stdout.flush()).map_err(Failure::writing)
}

/// Prints an answer as one line of JSON.
pub fn json(answer: &impl Serialize) -> Result<(), Failure> {
    print(&serde_json::to_string(answer).map_err(|error| Failure::writing(error.into()))?)
}

fn fit_for<'a>(stream: &impl IsTerminal, text: &'a str) -> Cow<'a, str> {
    if stream.is_terminal() { harmless(text).into() } else { text.into() }
}

/// The text without what would reach beyond itself on a terminal, but with its styles.
///
/// Unicode's embeddings, overrides and isolates (UAX #9) turn the rest of the line round. They have
/// no width, so they are left out, and columns stay aligned. Other controls become U+FFFD.
fn harmless(text: &str) -> String {
    let starts_style = |at: usize| {
        let parameters = text[at..].strip_prefix("\x1b[");
        let is_parameter = |letter: char| letter.is_ascii_digit() || letter == ';';
        parameters.is_some_and(|rest| rest.trim_start_matches(is_parameter).starts_with('m'))
    };
    let shown = |(at, letter): (usize, char)| match letter {
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => None,
        '\n' | '\t' => Some(letter),
        '\r' if text[at..].starts_with("\r\n") => None,
        _ if letter.is_control() && !starts_style(at) => Some(char::REPLACEMENT_CHARACTER),
        _ => Some(letter),
    };
    text.char_indices().filter_map(shown).collect()
}

/// Prints a line on standard error.
pub fn aside(text: &str) {
    progress::clear();
    let text = fit_for(&io::stderr(), text);
    // With standard error gone there is nowhere to complain.
    let _ = writeln!(anstream::stderr().lock(), "{text}");
}

pub fn note(text: &str) {
    labelled("note", AnsiColor::BrightGreen, text);
}

pub fn warning(text: &str) {
    labelled("warning", AnsiColor::Yellow, text);
}

pub fn error(cause: &str, help: &str) {
    labelled("error", AnsiColor::BrightRed, cause);
    if !help.is_empty() {
        labelled("help", AnsiColor::BrightCyan, help);
    }
}

fn labelled(label: &str, colour: AnsiColor, text: &str) {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    aside(&format!("{style}{label}{style:#}: {text}"));
}

/// Ends the process for lack of time, between two writes, unless the answer is already out.
pub(super) fn give_up() {
    let asked = Instant::now();
    let _writing = loop {
        match WRITING.try_lock() {
            Ok(writing) => break Some(writing),
            Err(_) if asked.elapsed() > LAST_WRITE => break None,
            Err(_) => thread::yield_now(),
        }
    };
    if !ANSWERED.load(Ordering::Relaxed) {
        Failure::OutOfTime.exit();
    }
}

/// A stream of plain lines: buffered, yet never held back for long, and never cut by a timeout.
pub struct Lines {
    pending: Arc<Mutex<Vec<u8>>>,
    _flushing: Timer,
}

impl Lines {
    pub fn start() -> Self {
        let pending = Arc::new(Mutex::new(Vec::new()));
        let shared = Arc::clone(&pending);
        let flush = move || drain(&mut lock(&shared)).unwrap_or_else(|failure| failure.exit());
        Self { pending, _flushing: Timer::every(STREAM_DELAY, flush) }
    }

    /// Adds one line, given without its end.
    pub fn push(&mut self, line: &str) -> Result<(), Failure> {
        let mut pending = lock(&self.pending);
        pending.extend_from_slice(line.as_bytes());
        pending.push(b'\n');
        if pending.len() < STREAM_BUFFER { Ok(()) } else { drain(&mut pending) }
    }

    /// Writes what is left.
    pub fn finish(self) -> Result<(), Failure> {
        drain(&mut lock(&self.pending))
    }
}

/// Writes whole lines in pieces that even a full pipe will not split.
fn drain(pending: &mut Vec<u8>) -> Result<(), Failure> {
    if !pending.is_empty() && io::stdout().is_terminal() {
        *pending = harmless(&String::from_utf8_lossy(pending)).into_bytes();
    }
    let mut rest = pending.as_slice();
    while !rest.is_empty() {
        let is_end = |&byte: &u8| byte == b'\n';
        let last = rest[..rest.len().min(ATOMIC_WRITE)].iter().rposition(is_end);
        let last = last.or_else(|| rest.iter().position(is_end)).unwrap_or(rest.len() - 1);
        let (piece, later) = rest.split_at(last + 1);
        progress::clear();
        let _writing = lock(&WRITING);
        io::stdout().write_all(piece).map_err(Failure::writing)?;
        rest = later;
    }
    pending.clear();
    Ok(())
}
