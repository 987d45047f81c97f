//! What a question may use: threads, memory, and the hook for progress and cancelling.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use super::meter::Meter;
use super::threads::{locked, share_out};
use super::trace::Trace;

/// Why a question was left unanswered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stopped {
    /// The [time limit](crate::code::Solver::time_limit) has passed, or the
    /// [watcher](crate::code::Solver::watched_by) asked to stop.
    #[error("stopped before the answer was found")]
    Cancelled,
    /// No method fits in the memory given to [`Solver::memory`](crate::code::Solver::memory).
    #[error("the answer needs more memory than is allowed")]
    OutOfMemory,
    /// The question cannot be answered under a rule of the game, which this names.
    #[error("this question is not supported for {0}")]
    Unsupported(&'static str),
}

/// How far a question has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    fraction: Option<f64>,
    expected_work: Option<f64>,
}

impl Progress {
    /// A rough forecast for work that is about to begin, in seconds on one thread.
    ///
    /// Few reports have one, and it may be for a part of the question, so keep the largest.
    pub fn expected_seconds(self) -> Option<f64> {
        self.expected_work.map(|work| work * 1e-9)
    }

    /// A rough share of the work that is done, from 0 to 1, where one is known. It may fall.
    pub fn fraction(self) -> Option<f64> {
        self.fraction
    }
}

type Watcher = dyn Fn(Progress) -> ControlFlow<()> + Send + Sync;
type Tracer = dyn Fn(&Trace) + Send + Sync;

/// The reductions that are in use. Tests switch each off, to show that it changes no count.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reductions {
    pub probes: bool,
    pub promotes: bool,
}

/// The engine's whole view of its caller. No setting changes an answer.
#[derive(Clone)]
pub(crate) struct Resources {
    pub threads: usize,
    pub memory: u64,
    pub deadline: Option<Instant>,
    pub watcher: Option<Arc<Watcher>>,
    pub tracer: Option<Arc<Tracer>>,
    /// The name of the method that a test or a benchmark forces.
    pub method: Option<&'static str>,
    pub reductions: Reductions,
    meter: Option<Arc<Meter>>,
}

impl Resources {
    /// One thread and so many bytes, with no budget and no hooks.
    pub fn new(memory: u64) -> Self {
        let reductions = Reductions { probes: true, promotes: true };
        Self {
            threads: 1,
            memory,
            deadline: None,
            watcher: None,
            tracer: None,
            method: None,
            reductions,
            meter: None,
        }
    }

    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: bytes, ..self }
    }

    pub fn thread_limit(&self) -> usize {
        self.threads
    }

    pub fn memory_limit(&self) -> u64 {
        self.memory
    }

    /// The same with a budget of [work](super::cost), past which the work is cancelled.
    pub fn within(&self, budget: f64) -> Self {
        Self { meter: Some(Arc::new(Meter::new(budget, self.meter.clone()))), ..self.clone() }
    }

    /// What `job` gives, or `None` if it runs out of this budget. Any other stop is passed on.
    pub fn attempt<T>(
        &self,
        budget: f64,
        job: impl FnOnce(&Self) -> Result<T, Stopped>,
    ) -> Result<Option<T>, Stopped> {
        let bounded = self.within(budget);
        match job(&bounded) {
            Err(Stopped::Cancelled) if bounded.meter.is_some_and(|own| own.is_spent_alone()) => {
                Ok(None)
            }
            outcome => outcome.map(Some),
        }
    }

    /// The work that has been done under the innermost budget.
    pub fn spent(&self) -> f64 {
        self.meter.as_ref().map_or(0.0, |meter| meter.spent())
    }

    /// Counts work at a point where it cannot stop.
    pub fn charge(&self, work: f64) {
        self.meter.iter().for_each(|meter| _ = meter.spend(work));
    }

    /// Counts work that is done, tells the watcher how far the whole is, and learns whether to go on.
    pub fn spend(&self, work: f64, fraction: Option<f64>) -> Result<(), Stopped> {
        if self.meter.as_ref().is_some_and(|meter| !meter.spend(work)) {
            return Err(Stopped::Cancelled);
        }
        self.tell(Progress { fraction, expected_work: None })
    }

    /// Tells the watcher the forecast for what comes next, and learns whether to go on.
    pub fn expect(&self, work: f64) -> Result<(), Stopped> {
        self.tell(Progress { fraction: None, expected_work: work.is_finite().then_some(work) })
    }

    fn tell(&self, progress: Progress) -> Result<(), Stopped> {
        if self.watcher.as_ref().is_some_and(|watcher| watcher(progress).is_break())
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
        {
            self.meter.iter().for_each(|meter| meter.interrupt());
            return Err(Stopped::Cancelled);
        }
        Ok(())
    }

    /// The same where there is no work to count.
    pub fn report(&self, fraction: Option<f64>) -> Result<(), Stopped> {
        self.spend(0.0, fraction)
    }

    /// Hands a trace to whoever asked for them.
    pub fn trace(&self, trace: impl FnOnce() -> Trace) {
        if let Some(tracer) = &self.tracer {
            tracer(&trace());
        }
    }

    /// Runs `job` on each of the `inputs`, and gives the results in their order.
    ///
    /// The jobs share the threads and the memory: each gets its part of them.
    pub fn in_parallel<I: Send, T: Send, E: From<Stopped> + Send>(
        &self,
        inputs: impl IntoIterator<Item = I>,
        job: impl Fn(&Self, I) -> Result<T, E> + Sync,
    ) -> Result<Vec<T>, E> {
        let slots: Vec<_> = inputs.into_iter().map(|input| (Some(input), None)).collect();
        let (jobs, slots) = (slots.len(), Mutex::new(slots));
        let workers = self.threads.min(jobs).max(1);
        let part =
            self.clone().threads(self.threads / workers).memory(self.memory / workers as u64);
        share_out(jobs, workers, &|index| {
            let input = locked(&slots)[index].0.take().expect("each job is dealt once");
            let result = self.report(None).map_err(E::from).and_then(|()| job(&part, input));
            locked(&slots)[index].1.insert(result).is_ok()
        });
        locked(&slots).drain(..).filter_map(|(_, result)| result).collect()
    }
}
