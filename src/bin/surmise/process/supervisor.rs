//! The reasons to end every run early: a signal, `--timeout`, or the command's own trouble.

use std::io;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

use super::watching;
use crate::frame::{Context, Failure, progress};

/// The signals that would end this process, by the names that a shell has for them.
const SIGNALS: [(&str, i32); 4] =
    [("HUP", SIGHUP), ("INT", SIGINT), ("QUIT", SIGQUIT), ("TERM", SIGTERM)];

#[derive(Debug)]
pub struct Supervisor {
    deadline: Option<Instant>,
    /// The number of a signal that came, or 0.
    signal: Arc<AtomicUsize>,
    is_cancelled: AtomicBool,
}

/// Lets `work` run programs. Call it once in a process.
///
/// A program is in a process group of its own, out of reach of the terminal's Ctrl-C. So from here
/// on signals and `--timeout` do not end this process at once, which would leave the program
/// running. They make every run fail, and take effect when `work` returns.
pub fn supervise<T>(
    context: &Context,
    work: impl FnOnce(&Supervisor) -> Result<T, Failure>,
) -> Result<T, Failure> {
    let heeded = heeded_signals();
    let deadline = context.stop_with_best_so_far();
    let signal = Arc::new(AtomicUsize::new(0));
    for number in heeded {
        signal_hook::flag::register_usize(number, Arc::clone(&signal), number as usize)
            .map_err(watching)?;
    }
    let supervisor = Supervisor { deadline, signal, is_cancelled: AtomicBool::new(false) };
    let outcome = work(&supervisor);
    if let number @ 1.. = supervisor.signal.load(Relaxed) {
        progress::clear();
        signal_hook::low_level::emulate_default_handler(number as i32).map_err(watching)?;
    }
    outcome
}

impl Supervisor {
    /// Fails if no run may go on.
    pub fn check(&self) -> Result<(), Failure> {
        if self.signal.load(Relaxed) != 0 || self.is_cancelled.load(Relaxed) {
            return Err(watching(io::ErrorKind::Interrupted));
        }
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(Failure::OutOfTime);
        }
        Ok(())
    }

    /// Makes every run fail, on every thread.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }
}

/// The signals that this process was not told to ignore, as `nohup` tells it of the hang-up.
///
/// Asking `sigaction` takes `unsafe`, so a shell is asked: it inherits what is ignored, and by
/// POSIX it cannot trap that.
fn heeded_signals() -> Vec<i32> {
    let script = r#"for name; do trap "echo $name" $name; kill -s $name $$; done"#;
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", script, "sh"]).args(SIGNALS.map(|(name, _)| name)).stdin(Stdio::null());
    let trapped = shell.output().ok().filter(|output| output.status.success());
    let trapped = trapped.map(|output| String::from_utf8_lossy(&output.stdout).into_owned());
    let is_heeded = |name: &str| trapped.as_ref().is_none_or(|names| names.contains(name));
    SIGNALS.iter().filter(|(name, _)| is_heeded(name)).map(|&(_, number)| number).collect()
}
