//! The counting methods, and the one table through which the planner knows them.
//!
//! A method looks at a [`Task`] and proposes [`Plan`]s. The planner compares their forecasts, and
//! runs the best on a budget. `docs/architecture.md` lists the steps to add a method.

pub(super) mod groups;
pub(super) mod halves;
pub(super) mod lattice;
pub(super) mod polynomials;
pub(super) mod profiles;
pub(super) mod search;
pub(super) mod subsets;
pub(super) mod tables;

use self::profiles::Profiles;
use super::model::answer::{Counted, Goal};
use super::model::problem::Problem;
use super::support::cost::{Cost, splitting};
use super::support::resources::{Resources, Stopped};

/// Every method. Among equal forecasts the earliest wins.
pub(crate) const METHODS: &[Method] = &[
    Method { name: "groups", kind: Kind::Sweep, propose: groups::propose },
    Method { name: "subsets", kind: Kind::Sweep, propose: subsets::propose },
    Method { name: "halves", kind: Kind::Sweep, propose: halves::propose },
    Method { name: "tables", kind: Kind::Sweep, propose: tables::propose_plain },
    Method { name: "overflows", kind: Kind::Sweep, propose: tables::propose_overflows },
    Method { name: "loose", kind: Kind::Sweep, propose: tables::propose_loose },
    Method { name: "series", kind: Kind::Sweep, propose: tables::propose_series },
    Method { name: "differences", kind: Kind::Sweep, propose: tables::propose_differences },
    Method { name: "polynomials", kind: Kind::Sweep, propose: polynomials::propose },
    Method { name: "search", kind: Kind::Search, propose: search::propose_plain },
    Method { name: "weighed", kind: Kind::Search, propose: search::propose_weighed },
    Method { name: "lattice", kind: Kind::Search, propose: lattice::propose },
];

/// A way to count. Users never choose one; tests and benchmarks force each in turn.
pub(crate) struct Method {
    pub name: &'static str,
    pub kind: Kind,
    /// Its plans for a task: none if it does not suit. This must cost next to nothing.
    pub propose: for<'a> fn(Task<'a>) -> Vec<Box<dyn Plan + 'a>>,
}

/// How a method comes by its forecast.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// It merges equal states, so its cost follows from the problem's shape, whatever the count.
    Sweep,
    /// It visits every solution. Its cost is known only by sampling, and a short trial may finish.
    Search,
}

/// A simplified problem, and what a method needs to know to plan for it.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub problem: &'a Problem,
    pub goal: Goal,
    /// The profiles of a problem with overlaps, if they fit in memory.
    pub profiles: Option<&'a Profiles>,
    /// The bytes that tables may take.
    pub memory: f64,
    /// Whether the method is forced, and so should propose even what it knows to be slow.
    pub is_forced: bool,
}

impl Task<'_> {
    /// The work of a plan, with that of cutting the problem up until the plan fits in memory.
    pub fn time(&self, cost: Cost) -> f64 {
        let excess = cost.bytes / self.memory;
        if excess <= 1.0 {
            return cost.time;
        }
        let clues = &self.problem.spans[..self.problem.clues];
        if clues.iter().any(|span| span.most <= splitting::NEARLY_MET) {
            cost.time * splitting::CHEAP_GROWTH * excess
        } else {
            cost.time * splitting::DEAR_GROWTH * excess * excess
        }
    }
}

/// Receives one solution, as the positions of its choices in [`Problem::choices`].
pub(crate) type Visit<'a> = &'a mut dyn FnMut(&[usize]);

/// One way to carry out a [`Task`]. Its forecasts must be the same on every machine.
pub(crate) trait Plan: Send {
    /// The forecast so far: [`Cost::UNKNOWN`] for a search that has not been sampled.
    fn cost(&self) -> Cost;

    /// Answers the task's goal.
    ///
    /// It must [spend](Resources::spend) its work as it goes, which is how it is stopped, and
    /// charge what can grow to a [`Ledger`](super::support::ledger::Ledger).
    fn run(&self, resources: &Resources) -> Result<Counted, Stopped>;

    /// The least effort with which [`refine`](Self::refine) can achieve anything.
    fn least_effort(&self) -> f64 {
        f64::INFINITY
    }

    /// Spends about `effort` on a better plan or forecast. It may stop once sure to pass `ceiling`.
    fn refine(&mut self, _effort: f64, _ceiling: f64) {}

    /// For a search, a free guess at the work of visiting its solutions alone.
    fn least_time(&self) -> f64 {
        0.0
    }

    /// Whether it has [`solutions`](Self::solutions).
    fn can_list(&self) -> bool {
        false
    }

    /// Hands `visit` every solution, of a problem that has few enough to keep in memory.
    fn solutions(&self, _resources: &Resources, _visit: Visit<'_>) -> Result<(), Stopped> {
        unreachable!("only a plan that can list is asked to")
    }
}

/// What a method proposes if it has at most one plan.
fn proposal<'a>(plan: Option<impl Plan + 'a>) -> Vec<Box<dyn Plan + 'a>> {
    plan.into_iter().map(|plan| Box::new(plan) as Box<dyn Plan>).collect()
}
