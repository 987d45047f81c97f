//! What the global flags mean for a running command.

use std::hash::{BuildHasher, RandomState};
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::thread;
use std::time::Instant;

use serde::Serialize;
use surmise::code::Solver;

use super::{Failure, Options, Timer, files, interrupt, machine, output, progress};

pub struct Context {
    options: Options,
    deadline: Option<Instant>,
    /// Ends the process at the deadline, unless the command has taken that over.
    watchdog: Mutex<Option<Timer>>,
}

impl Context {
    /// Starts the clock. At the deadline the process ends with code 3, whatever it is waiting for.
    pub fn start(options: Options) -> Self {
        let deadline = options.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        let watchdog = options.timeout.map(|timeout| Timer::after(timeout, output::give_up)).into();
        let context = Self { options, deadline, watchdog };
        files::limit_memory(context.memory());
        context
    }

    /// Leaves the deadline, if there is one, to a command that must tidy up before it ends.
    pub fn take_deadline(&self) -> Option<Instant> {
        *output::lock(&self.watchdog) = None;
        self.deadline
    }

    /// For a command that has a best answer so far: both the deadline, which this gives, and the
    /// first Ctrl-C now only cancel its solvers. After Ctrl-C the process ends with the command.
    pub fn stop_with_best_so_far(&self) -> Option<Instant> {
        interrupt::defer();
        self.take_deadline()
    }

    /// Whether it was Ctrl-C, and not the deadline, that cancelled the solvers.
    pub fn is_interrupted(&self) -> bool {
        interrupt::is_pressed()
    }

    pub fn json(&self) -> bool {
        self.options.json
    }

    /// Prints the answer in the form that was asked for. Only that one is made.
    pub fn answer<J: Serialize>(
        &self,
        json: impl FnOnce() -> J,
        text: impl FnOnce() -> String,
    ) -> Result<(), Failure> {
        if self.json() { output::json(&json()) } else { output::print(&text()) }
    }

    pub fn threads(&self) -> usize {
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        self.options.threads.unwrap_or_else(cores)
    }

    /// The bytes that the command may use.
    pub fn memory(&self) -> u64 {
        self.options.memory.unwrap_or_else(|| machine::memory() / 2)
    }

    /// A solver within the limits. Long work shows a progress bar, which any output clears.
    pub fn solver(&self) -> Solver {
        self.solver_telling(|_| {})
    }

    /// The same, but `--timeout` counts from now. That is for a command that waits on its user.
    pub fn fresh_solver(&self) -> Solver {
        let solver = self.solver();
        self.options.timeout.map(|timeout| solver.time_limit(timeout)).unwrap_or(solver)
    }

    /// A [`solver`](Self::solver) that hands on its forecasts, in seconds.
    pub fn solver_telling(&self, on_forecast: impl Fn(f64) + Send + Sync + 'static) -> Solver {
        let mut solver = Solver::new().threads(self.threads()).memory(self.memory());
        if self.options.trace {
            solver = solver.traced_by(|trace| output::aside(&format!("trace: {trace}")));
        }
        if let Some(deadline) = self.deadline {
            solver = solver.time_limit(deadline.saturating_duration_since(Instant::now()));
        }
        solver.watched_by(move |progress| {
            progress.expected_seconds().into_iter().for_each(&on_forecast);
            progress::advance(progress.fraction());
            if interrupt::is_pressed() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    }

    /// The seed that was given, or a fresh one, which is reported so that the run can be repeated.
    pub fn seed(&self, given: Option<u64>) -> u64 {
        given.unwrap_or_else(|| {
            // Short enough to type again.
            let seed = RandomState::new().hash_one(()) >> 32;
            output::note(&format!("using --seed {seed}"));
            seed
        })
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        progress::clear();
        interrupt::end_if_pressed();
    }
}
