//! The one progress bar. It exists only once work has gone on in silence for a while.
//!
//! It is drawn here, short and without escape codes. A bar that fills its line cannot be wiped
//! after Ctrl-C, since the terminal's echo of `^C` has then moved the cursor to the next line.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};

use super::interrupt;
use super::output::lock;

const DELAY: Duration = Duration::from_millis(500);
const TICK: Duration = Duration::from_millis(100);
const BAR: usize = 16;
/// The columns at the end of the line that are left for an echoed `^C`.
const MARGIN: usize = 4;
/// The width assumed of a terminal that does not tell its own.
const USUAL_COLUMNS: usize = 80;

/// The work since the last output, if there has been any.
static WORK: Mutex<Option<Work>> = Mutex::new(None);
/// Only a terminal gets a bar, and only until the process is about to end.
static IS_WANTED: LazyLock<AtomicBool> = LazyLock::new(|| io::stderr().is_terminal().into());

struct Work {
    since: Instant,
    /// How long after `since` the bar was last drawn, if it has been.
    drawn: Option<Duration>,
    fraction: Option<f64>,
    remark: String,
    /// The most columns that have been drawn.
    columns: usize,
}

impl Work {
    fn begin() -> Self {
        let since = Instant::now();
        Self { since, drawn: None, fraction: None, remark: String::new(), columns: 0 }
    }

    fn draw(&mut self, elapsed: Duration) {
        let line = format!("{}  {}", bar(elapsed, self.fraction), self.remark);
        let size = terminal_size::terminal_size_of(io::stderr());
        let room = size.map_or(USUAL_COLUMNS, |(width, _)| width.0.into()).saturating_sub(MARGIN);
        // Half a figure would mislead, so the remark is cut only at a comma.
        let mut line = line.trim_end();
        while line.chars().count() > room {
            let shorter = line.rsplit_once(", ").or_else(|| line.rsplit_once("  "));
            line = shorter.map_or("", |(start, _)| start);
        }
        self.columns = self.columns.max(line.chars().count());
        put(&format!("\r{line:0$}", self.columns));
    }
}

pub fn is_wanted() -> bool {
    IS_WANTED.load(Relaxed)
}

/// Notes that work goes on, from 0 to 1, and draws the bar if it is time to.
pub fn advance(fraction: Option<f64>) {
    // A worker never waits for the bar.
    let Some(Ok(mut work)) = is_wanted().then(|| WORK.try_lock()) else { return };
    let work = work.get_or_insert_with(Work::begin);
    work.fraction = fraction.or(work.fraction);
    let elapsed = work.since.elapsed();
    if elapsed >= work.drawn.map_or(DELAY, |drawn| drawn + TICK) {
        if work.drawn.replace(elapsed).is_none() {
            interrupt::listen();
        }
        work.draw(elapsed);
    }
}

/// Sets the words that follow the bar, until it is cleared.
pub fn remark(remark: String) {
    lock(&WORK).get_or_insert_with(Work::begin).remark = remark;
}

/// Takes the bar off the screen, and starts its delay again. Any write that goes round
/// [`output`](super::output) needs this first.
pub fn clear() {
    if let Some(Work { drawn: Some(_), columns, .. }) = lock(&WORK).take() {
        put(&format!("\r{:1$}\r", "", columns + MARGIN));
    }
}

pub fn end_for_good() {
    IS_WANTED.store(false, Relaxed);
    clear();
}

fn bar(elapsed: Duration, fraction: Option<f64>) -> String {
    let seconds = elapsed.as_secs_f64();
    let Some(fraction) = fraction.map(|fraction| fraction.clamp(0.0, 1.0)) else {
        return format!("working, {seconds:.1} s");
    };
    let filled = "=".repeat((fraction * BAR as f64) as usize);
    format!("[{filled:BAR$}] {:2}% {seconds:.1} s", (fraction * 100.0) as u8)
}

fn put(text: &str) {
    // The work matters more than its bar.
    let _ = io::stderr().write_all(text.as_bytes());
}
