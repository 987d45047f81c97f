//! Forecasts the layers of a schedule, and from them its work and memory.

use super::ending::{Fill, saturation};
use super::frontier::{ByCapacity, Effort, Frontier};
use super::graph::{Graph, MAX_CLOSED_COPIES};
use super::schedule::{Event, Schedule, Scheduler, Stage};
use super::totals::Totals;
use crate::code::engine::model::answer::Goal;
use crate::code::engine::model::problem::{Problem, Span};
use crate::code::engine::support::cost::{Cost, FRESH_BYTE, mixes, tables as costs};

/// The states of the vertices are counted at about so many points of an order.
const FORECAST_POINTS: usize = 48;

/// The forecast for one event.
pub(super) struct Layer {
    effort: Effort,
    pub states: f64,
    pub open: ByCapacity,
}

impl Scheduler<'_> {
    /// The columns in order. From the start the states are all mixes of pegs, and from the end only
    /// those that a profile holds.
    pub(super) fn stages_with_overlaps(&self) -> Vec<Stage> {
        let (problem, columns) = (self.task.problem, self.graph.columns() as u32);
        let profiles = self.task.profiles.filter(|profiles| profiles.count() > 0);
        let usual = profiles.map(|profiles| profiles.nth(profiles.count() / 2));
        let [mut all, mut unsaturated, mut held] = [0; 3].map(|_| Totals::new(columns));
        for (stock, cells) in self.graph.cells_of_stocks().enumerate() {
            let span = self.spans[problem.clues + stock];
            let limit = saturation(problem, stock, span, cells as usize);
            all.add(Span { least: 0, most: limit.unwrap_or(span.most) });
            unsaturated
                .add(Span { least: 0, most: limit.map_or(span.most, |most| most.max(1) - 1) });
            held.add(Span { least: 0, most: usual.as_ref().map_or(0, |copies| copies[stock]) });
        }
        let mut done = 0;
        let stage = |vertex: usize| {
            done += u32::from(vertex < columns as usize);
            let short = done.checked_sub(1).filter(|_| self.unstocked_columns == 0);
            let mixes =
                all.between(0, done) - short.map_or(0.0, |most| unsaturated.between(0, most));
            let states = profiles.map_or(mixes, |profiles| {
                let parts = profiles.count() as f64 * held.between(columns - done, columns - done);
                1.0 / (costs::MIXES_PER_HELD / mixes + costs::PROFILES_PER_PART / parts.max(1.0))
            });
            Stage { event: Event::Eliminate(vertex), states: Some(states.max(1.0)) }
        };
        self.graph.order_by(0..columns as usize).into_iter().map(stage).collect()
    }

    pub(super) fn layers(&self, stages: &[Stage]) -> Option<Vec<Layer>> {
        let (mut frontier, mut layers) = (Frontier::new(self), Vec::new());
        let (mut vertex_states, mut states, mut stale) = (1.0, 1.0f64, 0);
        let busy = self.graph.neighbours.iter().filter(|cells| !cells.is_empty()).count();
        for stage in stages {
            let effort = match stage.event {
                Event::Eliminate(vertex) => frontier.eliminate(vertex),
                Event::Switch(_) => Effort { steps: 1.0, transitions: costs::SWITCH_TRANSITIONS },
            };
            stale += usize::from(effort.steps > 0.0);
            if stage.states.is_some() || stale * FORECAST_POINTS >= busy.max(1) {
                (vertex_states, stale) =
                    (stage.states.unwrap_or_else(|| frontier.vertex_states()), 0);
            }
            let Effort { steps, transitions } = effort;
            let reachable =
                states * libm::pow((transitions / steps.max(1.0)).max(1.0), steps.max(1.0));
            states = (frontier.sum_states()? * vertex_states).min(reachable).max(1.0);
            layers.push(Layer { effort, states, open: frontier.open_by_capacity() });
        }
        Some(layers)
    }

    pub(super) fn forecast(&self, schedule: &Schedule, layers: &[Layer]) -> Cost {
        let (problem, size) = (self.task.problem, schedule.shape.size as f64);
        let meets = schedule.meets;
        let all_steps: f64 = layers.iter().map(|layer| layer.effort.steps).sum();
        let [setup_cost, ending_cost] = self.fill_costs();
        let (mut time, mut peak, mut total) = (setup_cost, 0.0f64, 0.0);
        let (mut done, mut keys_before) = (0.0, 1.0);
        for &Layer { effort: Effort { steps, transitions }, states, open } in layers {
            done += steps / all_steps;
            let share = if meets { done.min(1.0 - done) } else { done };
            let bits = self.bits * share - libm::log2(states * self.shape.size as f64);
            let (limbs, entry_bytes) =
                ((bits / costs::LIMB_BITS).ceil().max(1.0), if bits < 28.0 { 4 } else { 8 });
            let mut unplaced = open;
            let capacities = schedule.spare_axes.iter().map(|&axis| schedule.shape.most(axis));
            let in_use = capacities.filter(|&most| {
                let left = &mut unplaced[most as usize];
                std::mem::replace(left, left.saturating_sub(1)) > 0
            });
            let per_key: u32 = in_use.map(|most| most + 1).product();
            let (keys, width) = ((states / f64::from(per_key)).max(1.0), size * limbs);
            let bytes = keys * (16.0 + width.max(8.0) * entry_bytes as f64);
            let rates = costs::Rates::new(bytes < costs::CACHED_BYTES, entry_bytes);
            let terms = costs::ADMITTED * transitions;
            let per_key = steps * rates.state(transitions / steps.max(1.0), width)
                + rates.terms(terms, terms * width);
            let mean = (std::mem::replace(&mut keys_before, keys) + keys) / 2.0;
            time += mean * per_key
                + transitions * costs::transition(schedule.shape.size)
                + steps * costs::STEP;
            (peak, total) = (peak.max(bytes), total + steps * bytes);
        }
        let supplies =
            if self.fill == Fill::Series { problem.columns.len() as f64 / 2.0 } else { 1.0 };
        time += layers.last().map_or(0.0, |last| last.states) * supplies * ending_cost;
        let mut cost = Cost {
            time,
            bytes: peak * if meets { costs::MEETING_HELD } else { costs::LAYERS_HELD },
        };
        if self.task.goal == Goal::Ways {
            let stocks = (0..problem.stocks().len()).filter(|_| self.fill != Fill::Nothing);
            let passes = stocks.filter(|&stock| self.graph.first_twin(problem, stock) == stock);
            cost = Cost {
                time: time * (1 + passes.count()) as f64 * costs::ODDS,
                bytes: cost.bytes + total,
            };
        }
        cost.time += cost.bytes * FRESH_BYTE;
        let points =
            self.interpolated.iter().map(|&clue| costs::POINT * f64::from(self.reach[clue] + 1));
        let fill_bytes =
            if setup_cost > 0.0 { mixes::bytes(problem.columns.len() as u32) } else { 0.0 };
        Cost { time: cost.time * points.product::<f64>(), bytes: cost.bytes + fill_bytes }
    }

    /// The work of preparing to fill the free columns, and of weighing one final state.
    fn fill_costs(&self) -> [f64; 2] {
        let (problem, columns) = (self.task.problem, self.graph.columns() as u32);
        let is_filled = matches!(self.fill, Fill::Spans | Fill::Series);
        let stocks = problem.stocks().iter().zip(self.graph.cells_of_stocks());
        let (mut setup, mut ending, mut first_untouched) = (0.0, costs::ENDING, None);
        for (&span, cells) in stocks.filter(|&(span, _)| is_filled && span.most > 1) {
            let interleaving = mixes::interleaving(columns.into(), span.most, columns);
            if cells > 0 && (self.fill == Fill::Spans || span.most > MAX_CLOSED_COPIES) {
                ending += costs::LEFT_TO_FILL * interleaving;
            } else if cells == 0 && *first_untouched.get_or_insert(span) == span && span.least == 0
            {
                setup += mixes::equal_kinds(columns);
            } else if cells == 0 {
                setup += interleaving;
            }
        }
        [setup, ending]
    }
}

/// Roughly the bits of the sum of a sweep's last layer.
pub(super) fn bits(problem: &Problem, graph: &Graph, fill: Fill) -> f64 {
    if fill == Fill::Nothing {
        return problem.count_bound().bits() as f64;
    }
    let columns = graph.neighbours[..graph.columns()].iter();
    let pins = columns.map(|cells| libm::log2(1.0 + cells.len() as f64));
    let closing = problem.stocks().iter().zip(graph.cells_of_stocks());
    let closing = closing.filter(|&(span, cells)| span.most <= MAX_CLOSED_COPIES && cells > 0);
    let weights = closing.map(|(span, _)| match fill {
        Fill::Series => 1.0 + libm::lgamma(f64::from(span.most + 1)) / std::f64::consts::LN_2,
        Fill::Everything => libm::log2(span.most.into()),
        _ => 0.0,
    });
    pins.chain(weights).sum()
}
