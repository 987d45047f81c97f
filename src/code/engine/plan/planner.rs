//! Chooses a method for a simplified problem, and limits the harm of a wrong choice.
//!
//! Sweeps forecast their cost from the problem's shape. Searches are sampled, in rounds of growing
//! effort that stay a small part of the best forecast.
//!
//! A forecast is only a guess. So the best plan runs on a budget, about the next best's forecast.
//! If it runs out, its own forecast is doubled past that budget and the choice is made again.
//! Budgets thus grow geometrically, and the work lost stays within a constant factor of the run
//! that finishes. Against the opposite mistake, a plan wrongly thought slow, the other sweeps get a
//! short trial before any long run.

use super::candidate::Candidate;
use crate::code::engine::methods::profiles::Profiles;
use crate::code::engine::methods::{Kind, METHODS, Method, Task, Visit};
use crate::code::engine::model::answer::{Counted, Goal};
use crate::code::engine::model::problem::Problem;
use crate::code::engine::support::cost::planning::{
    CEILING, EFFORT_GROWTH, FIRST_EFFORT, FIRST_ORDER, GLANCE, HOPELESS, LAST_EFFORT,
    LISTING_ALLOWANCE, LISTING_FACTOR, LONG_RUN, PATIENCE, SEARCH_SLACK, SHARD_PATIENCE,
    SWEEP_SLACK, TRIAL_SHARE, UNRIVALLED_SLACK, UNRIVALLED_WORK, WORTH_SHARING,
};
use crate::code::engine::support::ledger::table_bytes;
use crate::code::engine::support::resources::{Resources, Stopped};
use crate::code::engine::support::trace::{Run, RunEnd, Trace};

/// A first trial is made only if it affords about this many times a search's least sample.
const SPRINT_SAMPLES: f64 = 8.0;
/// Planning charges no ledger, so each thread that shares in it must have ample room.
const PLANNING_BYTES: f64 = 64e6;

pub(crate) struct Planner<'a> {
    /// The caller's, with a meter for this problem alone.
    resources: Resources,
    task: Task<'a>,
    candidates: Vec<Candidate<'a>>,
    /// The effort of the next round.
    effort: f64,
    patience: f64,
    runs: Vec<Run>,
}

/// How a problem would best be counted.
pub(crate) struct Outlook {
    pub time: f64,
    /// The best method, unless the problem must be split or is trivial.
    pub method: Option<&'static Method>,
}

impl<'a> Planner<'a> {
    /// A problem with overlaps can be searched only if it comes with its `profiles`.
    pub fn new(
        resources: &Resources,
        problem: &'a Problem,
        goal: Goal,
        profiles: Option<&'a Profiles>,
    ) -> Self {
        let (memory, is_forced) = (table_bytes(resources) as f64, resources.method.is_some());
        Self {
            resources: resources.within(f64::INFINITY),
            task: Task { problem, goal, profiles, memory, is_forced },
            candidates: Vec::new(),
            effort: FIRST_EFFORT,
            patience: PATIENCE,
            runs: Vec::new(),
        }
    }

    /// The work of the best sweep, with only a glance for a better plan.
    pub fn sweep_time(resources: &Resources, problem: &Problem, goal: Goal) -> f64 {
        if problem.columns.is_empty() {
            return 0.0;
        }
        let mut planner = Planner::new(resources, problem, goal, None);
        planner.invite(Kind::Sweep, resources.method);
        let effort = GLANCE.min(planner.least_time(Kind::Sweep) / PATIENCE);
        for each in planner.candidates.iter_mut().filter(|each| each.plan.least_effort() <= effort)
        {
            each.plan.refine(effort, f64::INFINITY);
            resources.charge(effort);
        }
        planner.least_time(Kind::Sweep)
    }

    /// Counts by one method, unless the problem must be split to fit in memory.
    pub fn count(mut self) -> Result<Option<Counted>, Stopped> {
        let counted = self.race();
        self.resources.trace(|| Trace {
            places: self.task.problem.columns.len(),
            choices: self.task.problem.choices().count(),
            clues: self.task.problem.clues,
            stocks: self.task.problem.stocks().len(),
            forecasts: self.candidates.iter().filter_map(Candidate::forecast).collect(),
            runs: std::mem::take(&mut self.runs),
            work: self.resources.spent(),
        });
        counted
    }

    /// Plans briefly, as every shard must, and runs nothing but trials.
    pub fn outlook(mut self) -> Result<Outlook, Stopped> {
        self.patience = SHARD_PATIENCE;
        if self.begin()?.is_some() {
            return Ok(Outlook { time: self.effort, method: None });
        }
        let best = self.best()?.map(|best| &self.candidates[best]);
        Ok(Outlook {
            time: best.map_or(f64::INFINITY, Candidate::time),
            method: best.filter(|best| best.fits()).map(|best| best.method),
        })
    }

    /// Hands `visit` every solution. Gives false, perhaps after some of them, if that would take
    /// far longer than counting them.
    pub fn list(mut self, visit: Visit<'_>) -> Result<bool, Stopped> {
        // A list cannot give way to a rival halfway, so a count first shows which plan is quick.
        if self.race()?.is_none() {
            return Ok(false);
        }
        let winner = self.runs.last().map(|run| run.method);
        let listers = self.candidates.iter().filter(|each| each.plan.can_list() && each.fits());
        let rank = |each: &Candidate<'_>| {
            if Some(each.method.name) == winner { 0.0 } else { each.time() }
        };
        let Some(lister) = listers.min_by(|a, b| rank(a).total_cmp(&rank(b))) else {
            return Ok(false);
        };
        let budget = LISTING_FACTOR * self.resources.spent() + LISTING_ALLOWANCE;
        match self.resources.attempt(budget, |resources| lister.plan.solutions(resources, visit)) {
            Err(Stopped::OutOfMemory) => Ok(false),
            listed => Ok(listed?.is_some()),
        }
    }

    fn race(&mut self) -> Result<Option<Counted>, Stopped> {
        if let Some(answer) = self.begin()? {
            return Ok(Some(answer));
        }
        let mut has_doubted = self.task.is_forced;
        while let Some(best) = self.best()? {
            let time = self.candidates[best].time();
            if time > LONG_RUN && !std::mem::replace(&mut has_doubted, true) {
                match self.try_other_sweeps(best)? {
                    Some(answer) => return Ok(Some(answer)),
                    None => continue,
                }
            }
            self.resources.expect(time)?;
            if !self.candidates[best].fits() {
                break;
            }
            let budget = self.budget(best);
            if let Some(answer) = self.run(best, budget)? {
                return Ok(Some(answer));
            }
            self.candidates[best].outlasted(self.runs.last().map_or(budget, |run| run.work));
            if let Some(answer) = self.refine()? {
                return Ok(Some(answer));
            }
        }
        Ok(None)
    }

    /// Gathers the candidates and refines them. Gives the answer, if a trial comes upon it.
    fn begin(&mut self) -> Result<Option<Counted>, Stopped> {
        let forced = self.resources.method;
        self.invite(Kind::Search, forced);
        // Many problems are over before any forecast would be.
        let is_small = |first: &Candidate<'_>| {
            SPRINT_SAMPLES * first.plan.least_effort() < FIRST_EFFORT && forced.is_none()
        };
        if self.candidates.first().is_some_and(is_small)
            && let Some(answer) = self.trial(0, FIRST_EFFORT)?
        {
            return Ok(Some(answer));
        }
        self.invite(Kind::Sweep, forced);
        let is_usable =
            |each: &Candidate<'_>| each.time().is_finite() || each.plan.least_effort().is_finite();
        if forced.is_some() && !self.candidates.iter().any(is_usable) {
            // A forced method that does not suit the problem leaves it to the searches.
            self.invite(Kind::Search, None);
        }
        self.refine()
    }

    /// Adds the plans of every method of a kind, or only of the one that is named.
    fn invite(&mut self, kind: Kind, only: Option<&str>) {
        for method in METHODS {
            if method.kind == kind && only.is_none_or(|name| name == method.name) {
                self.candidates.extend(Candidate::all_of(method, self.task));
            }
        }
    }

    /// Plans in rounds, while that is cheap beside the best forecast.
    fn refine(&mut self) -> Result<Option<Counted>, Stopped> {
        while self.is_worth_planning() {
            self.refine_sweeps(self.effort)?;
            let mut efforts = vec![None; self.candidates.len()];
            for (index, effort) in efforts.iter_mut().enumerate() {
                if !self.is_worth_sampling(&self.candidates[index]) {
                    continue;
                }
                if let Some(budget) = self.trial_budget(&self.candidates[index])
                    && let Some(answer) = self.trial(index, budget)?
                {
                    return Ok(Some(answer));
                }
                *effort = Some(self.effort);
            }
            self.refine_each(efforts, CEILING * self.time_to_beat())?;
            self.effort *= EFFORT_GROWTH;
        }
        self.order_long_sweeps()?;
        Ok(None)
    }

    /// Gives one search for an order to each sweep for which no round was long enough. The first
    /// search gains the most, so it is allowed more than a round.
    fn order_long_sweeps(&mut self) -> Result<(), Stopped> {
        let allowed =
            self.effort / EFFORT_GROWTH..FIRST_ORDER * self.time_to_beat() / self.patience;
        let effort = |each: &Candidate<'_>| {
            Some(each.plan.least_effort())
                .filter(|least| !each.is_search() && allowed.contains(least))
        };
        self.refine_each(self.candidates.iter().map(effort).collect(), f64::INFINITY)
    }

    fn refine_sweeps(&mut self, effort: f64) -> Result<(), Stopped> {
        let best = self.time_to_beat();
        let effort = |each: &Candidate<'_>| {
            let is_hopeful = !each.is_search() && !each.is_outclassed_by(best);
            (is_hopeful && each.plan.least_effort() <= effort).then_some(effort)
        };
        self.refine_each(self.candidates.iter().map(effort).collect(), f64::INFINITY)
    }

    /// Refines each candidate that is given an effort. None depends on another's outcome.
    fn refine_each(&mut self, efforts: Vec<Option<f64>>, ceiling: f64) -> Result<(), Stopped> {
        let is_shared = efforts.iter().any(|&effort| effort >= Some(WORTH_SHARING));
        let affordable = if is_shared { (self.task.memory / PLANNING_BYTES) as usize } else { 1 };
        let resources = self.resources.clone().threads(self.resources.threads.min(affordable));
        let jobs = self
            .candidates
            .iter_mut()
            .zip(efforts)
            .filter_map(|(each, effort)| Some((each, effort?)));
        let refined = resources.in_parallel(jobs, |resources, (candidate, effort)| {
            candidate.refine(effort, ceiling);
            resources.spend(effort, None)
        });
        refined.map(drop)
    }

    fn least_time(&self, kind: Kind) -> f64 {
        let of_kind = self.candidates.iter().filter(|candidate| candidate.method.kind == kind);
        of_kind.map(Candidate::time).fold(f64::INFINITY, f64::min)
    }

    fn time_to_beat(&self) -> f64 {
        self.candidates.iter().map(Candidate::wary_time).fold(f64::INFINITY, f64::min)
    }

    fn is_worth_planning(&self) -> bool {
        self.effort < LAST_EFFORT && self.time_to_beat() > self.patience * self.effort
    }

    fn is_worth_sampling(&self, candidate: &Candidate<'_>) -> bool {
        if !candidate.is_search() || candidate.plan.least_effort() > self.effort {
            return false;
        }
        let (time, sweep_time) = (candidate.time(), self.least_time(Kind::Sweep));
        let is_out = || time.is_finite() && time > CEILING * self.time_to_beat();
        let is_hopeless = || candidate.plan.least_time() > HOPELESS * sweep_time;
        // A search for a few codes may end long before it has visited them all.
        self.time_to_beat() > self.patience * self.effort
            && (matches!(self.task.goal, Goal::UpTo(_)) || !is_out() && !is_hopeless())
    }

    /// The budget for a short run of a search that may be over before its sample would be.
    fn trial_budget(&self, search: &Candidate<'_>) -> Option<f64> {
        match self.task.goal {
            Goal::UpTo(_) => Some(2.0 * self.effort),
            _ => (search.time().is_infinite() && !search.has_failed()).then_some(self.effort),
        }
    }

    /// The candidate to run, or to split the problem for if it does not fit.
    ///
    /// There is none if only splitting can bring a method into play, by resolving the overlaps.
    fn best(&mut self) -> Result<Option<usize>, Stopped> {
        let is_runnable = |each: &Candidate<'_>| each.time().is_finite() || each.is_search();
        if self.task.is_forced && !self.candidates.iter().any(is_runnable) {
            self.invite(Kind::Search, None);
        }
        let runnable = self.candidates.iter().enumerate().filter(|(_, each)| is_runnable(each));
        match runnable.min_by(|(_, a), (_, b)| a.likely_time().total_cmp(&b.likely_time())) {
            None if self.task.problem.overlaps.is_empty() => Err(Stopped::OutOfMemory),
            best => Ok(best.map(|(index, _)| index)),
        }
    }

    /// The work after which the best candidate gives way.
    fn budget(&self, best: usize) -> f64 {
        let others = self.candidates.iter().enumerate().filter(|&(index, _)| index != best);
        let rival = others.map(|(_, other)| other.wary_time()).fold(f64::INFINITY, f64::min);
        let time = self.candidates[best].time().max(FIRST_EFFORT);
        if !self.candidates[best].is_search() {
            let is_unsampled = |each: &Candidate<'_>| each.is_search() && each.time().is_infinite();
            let may_learn = self.effort < LAST_EFFORT
                && !self.task.is_forced
                && self.candidates.iter().any(is_unsampled);
            let patience =
                if may_learn { UNRIVALLED_WORK.max(UNRIVALLED_SLACK * time) } else { rival };
            rival.min(patience).max(SWEEP_SLACK * time)
        } else if self.effort < LAST_EFFORT {
            rival.clamp(time, SEARCH_SLACK * time)
        } else {
            // A search that was sampled in earnest is not worth sampling again.
            rival.max(time)
        }
    }

    /// Gives each sweep but the best a short run, since correlated clues can leave it far fewer
    /// states than it forecast.
    fn try_other_sweeps(&mut self, best: usize) -> Result<Option<Counted>, Stopped> {
        let is_doubted = |&index: &usize| {
            let candidate = &self.candidates[index];
            !candidate.is_search()
                && candidate.time().is_finite()
                && (index != best || !candidate.fits())
        };
        let doubted: Vec<usize> = (0..self.candidates.len()).filter(is_doubted).collect();
        // A trial that fills the memory has shown all that it can.
        let allowance = (TRIAL_SHARE * self.candidates[best].time()).min(self.task.memory);
        for &index in &doubted {
            if let Some(answer) = self.trial(index, allowance / doubted.len() as f64)? {
                return Ok(Some(answer));
            }
        }
        Ok(None)
    }

    /// A run that the trace shows only if it answers.
    fn trial(&mut self, index: usize, budget: f64) -> Result<Option<Counted>, Stopped> {
        let answer = self.run(index, budget)?;
        self.runs.pop_if(|_| answer.is_none());
        Ok(answer)
    }

    /// The answer of a candidate, unless it runs out of budget or memory.
    fn run(&mut self, index: usize, budget: f64) -> Result<Option<Counted>, Stopped> {
        let (candidate, before) = (&mut self.candidates[index], self.resources.spent());
        let outcome = self.resources.attempt(budget, |resources| candidate.plan.run(resources));
        let end = match outcome {
            Ok(Some(_)) => RunEnd::Answered,
            Ok(None) => RunEnd::Overtaken,
            Err(Stopped::OutOfMemory) => RunEnd::OutOfMemory,
            Err(Stopped::Cancelled | Stopped::Unsupported(_)) => RunEnd::Cancelled,
        };
        let work = self.resources.spent() - before;
        self.runs.push(Run { method: candidate.method.name, work, end });
        if end == RunEnd::OutOfMemory {
            candidate.overflowed();
            return Ok(None);
        }
        outcome
    }
}
