//! The one type through which every question is asked.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

#[cfg(any(test, feature = "unstable-methods"))]
use super::engine::METHODS;
use super::engine::{Progress, Resources, Stopped, Trace};

/// Answers questions about a [`Game`](super::Game). No setting changes an answer.
#[derive(Clone)]
pub struct Solver {
    resources: Resources,
}

impl Solver {
    /// A solver with one thread and 1 GiB of memory, which never gives up.
    pub fn new() -> Self {
        Self { resources: Resources::new(1 << 30) }
    }

    /// Works on up to this many threads. With one, it starts none, as WebAssembly requires.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { resources: self.resources.threads(threads) }
    }

    /// Keeps its tables within this many bytes, by slower methods if need be.
    #[must_use]
    pub fn memory(self, bytes: u64) -> Self {
        Self { resources: self.resources.memory(bytes) }
    }

    /// A solver that gives up with [`Stopped::Cancelled`] once `limit` has passed.
    ///
    /// The time runs from this call, and all questions put to the new solver share it. To give each
    /// its own, write `solver.time_limit(limit).count(&game)`.
    ///
    /// # Panics
    /// Where there is no clock, as in WebAssembly. Use [`watched_by`](Self::watched_by) there.
    #[must_use]
    pub fn time_limit(&self, limit: Duration) -> Self {
        let mut solver = self.clone();
        solver.resources.deadline = Instant::now().checked_add(limit);
        solver
    }

    /// Calls `watcher` often during long work, from any thread. A `Break` cancels the question.
    #[must_use]
    pub fn watched_by(
        mut self,
        watcher: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        self.resources.watcher = Some(Arc::new(watcher));
        self
    }

    /// Calls `tracer`, from any thread, with how each problem of a question was counted.
    #[must_use]
    pub fn traced_by(mut self, tracer: impl Fn(&Trace) + Send + Sync + 'static) -> Self {
        self.resources.tracer = Some(Arc::new(tracer));
        self
    }

    /// The names that [`only`](Self::only) takes. This is for benchmarks, and may change.
    #[cfg(any(test, feature = "unstable-methods"))]
    #[doc(hidden)]
    pub fn methods() -> impl Iterator<Item = &'static str> {
        METHODS.iter().map(|method| method.name)
    }

    /// Counts by the named method wherever it applies. This is for benchmarks, and may change.
    #[cfg(any(test, feature = "unstable-methods"))]
    #[doc(hidden)]
    pub fn only(mut self, name: &str) -> Option<Self> {
        self.resources.method = Some(Self::methods().find(|&method| method == name)?);
        Some(self)
    }

    /// Leaves out probing, or the promotion of clues to stocks. This is for tests.
    #[cfg(test)]
    pub(crate) fn reductions(mut self, probes: bool, promotes: bool) -> Self {
        (self.resources.reductions.probes, self.resources.reductions.promotes) = (probes, promotes);
        self
    }

    /// What `question` gives, or `None` if that takes more than a budget of counted work.
    ///
    /// Work is in rough nanoseconds on one thread, and the same on every machine.
    pub(crate) fn attempt<T>(
        &self,
        budget: f64,
        question: impl FnOnce(&Self) -> Result<T, Stopped>,
    ) -> Result<Option<T>, Stopped> {
        self.resources.attempt(budget, |resources| question(&Self { resources: resources.clone() }))
    }

    pub(crate) fn resources(&self) -> &Resources {
        &self.resources
    }

    pub(crate) fn thread_limit(&self) -> usize {
        self.resources.threads
    }

    pub(crate) fn memory_limit(&self) -> u64 {
        self.resources.memory
    }

    /// Tells the watcher how far the work is, and learns whether to go on.
    pub(crate) fn report(&self, fraction: Option<f64>) -> Result<(), Stopped> {
        self.resources.report(fraction)
    }

    /// Runs `job` on each of `0..jobs` and gives the results in that order.
    ///
    /// The jobs share the threads and the memory: each gets a solver for its part.
    pub(crate) fn in_parallel<T: Send, E: From<Stopped> + Send>(
        &self,
        jobs: usize,
        job: impl Fn(&Solver, usize) -> Result<T, E> + Sync,
    ) -> Result<Vec<T>, E> {
        self.resources
            .in_parallel(0..jobs, |part, index| job(&Self { resources: part.clone() }, index))
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Solver");
        fields
            .field("threads", &self.thread_limit())
            .field("memory", &self.memory_limit())
            .finish_non_exhaustive()
    }
}
