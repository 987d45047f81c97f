//! A method's plan, with what the planner has learned about it.

use crate::code::engine::methods::{Kind, Method, Plan, Task};
use crate::code::engine::model::answer::Goal;
use crate::code::engine::support::cost::{Cost, planning};
use crate::code::engine::support::trace::Forecast;

pub(super) struct Candidate<'a> {
    pub method: &'static Method,
    pub plan: Box<dyn Plan + 'a>,
    task: Task<'a>,
    /// What failed runs have shown that it needs at least.
    lower_bound: Cost,
    /// How often it has been refined.
    rounds: u32,
}

impl<'a> Candidate<'a> {
    /// The plans that a method proposes.
    pub fn all_of(method: &'static Method, task: Task<'a>) -> impl Iterator<Item = Self> {
        let lower_bound = Cost { time: 0.0, bytes: 0.0 };
        (method.propose)(task).into_iter().map(move |plan| Self {
            method,
            plan,
            task,
            lower_bound,
            rounds: 0,
        })
    }

    pub fn is_search(&self) -> bool {
        self.method.kind == Kind::Search
    }

    fn cost(&self) -> Cost {
        let Cost { time, bytes } = self.plan.cost();
        Cost { time: time.max(self.lower_bound.time), bytes: bytes.max(self.lower_bound.bytes) }
    }

    /// Its work, with that of splitting the problem if it does not fit.
    pub fn time(&self) -> f64 {
        self.task.time(self.cost())
    }

    /// The same as plans are compared, with a search's usual overrun.
    pub fn likely_time(&self) -> f64 {
        self.time() * if self.is_search() { planning::OVERRUN } else { 1.0 }
    }

    /// The same, allowing for how far a small sample can flatter a search.
    pub fn wary_time(&self) -> f64 {
        self.time() * if self.is_search() { planning::FLATTERY } else { 1.0 }
    }

    pub fn fits(&self) -> bool {
        self.cost().bytes <= self.task.memory
    }

    pub fn has_failed(&self) -> bool {
        self.lower_bound.time > 0.0 || self.lower_bound.bytes > 0.0
    }

    pub fn refine(&mut self, effort: f64, ceiling: f64) {
        self.plan.refine(effort, ceiling);
        self.rounds += 1;
    }

    /// Whether a sweep is so far behind the best that a still better order would not catch up.
    pub fn is_outclassed_by(&self, time: f64) -> bool {
        self.rounds >= planning::FAIR_ROUNDS && self.time() > planning::OUTCLASSED * time
    }

    /// Notes that a run did not finish within `budget`.
    pub fn outlasted(&mut self, budget: f64) {
        // A sample that met only dead ends would otherwise be believed again and again.
        let is_whole = !matches!(self.task.goal, Goal::UpTo(_));
        let guess = if is_whole { planning::GUESS_SHARE * self.plan.least_time() } else { 0.0 };
        self.lower_bound.time = self.lower_bound.time.max(planning::PENALTY * budget).max(guess);
    }

    /// Notes that a run did not fit in memory.
    pub fn overflowed(&mut self) {
        self.lower_bound.bytes = planning::PENALTY * self.task.memory.max(1.0);
    }

    pub fn forecast(&self) -> Option<Forecast> {
        let Cost { time, bytes } = self.plan.cost();
        time.is_finite().then_some(Forecast { method: self.method.name, work: time, bytes })
    }
}
