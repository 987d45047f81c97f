//! Guesses the size of a script's graph from the ranges of its totals.

use super::graph::{Edge, Row};
use super::lanes::Lanes;
use super::odds::Odds;
use super::script::{Act, Script};
use crate::code::engine::model::answer::Goal;
use crate::code::engine::support::cost::Cost;
use crate::code::engine::support::cost::polynomials::{
    ACT, ENTRY, FILLED, KEY_EDGE, MOST_STATES, ODDS, PASS, PRODUCT, STOCK, TERM,
};

/// What the acts so far could have added to each total of a state.
struct Totals<'a> {
    script: &'a Script<'a>,
    /// Pins: of the filled stocks, of the current one, and of either kind without the main clue.
    pinned: u32,
    pinned_of_stock: u32,
    others: u32,
    hits: Vec<u32>,
    overlaps: Vec<u32>,
    /// For each open group, its columns that could be pinned, and 0 for the others.
    groups: Vec<u32>,
    /// The product of their values.
    open: f64,
    /// The least and the most copies of the filled supplies, and of the others.
    filled: (u32, u32),
    unfilled: (u32, u32),
}

/// The cost of so many passes, unless the states are hopelessly many.
pub(super) fn cost(script: &Script<'_>, passes: usize, goal: Goal) -> Option<Cost> {
    let mut totals = Totals::new(script);
    let (mut states, mut width) = (1.0f64, 1.0f64);
    let (mut edges, mut work, mut values, mut peak) = (0.0, 0.0, 0.0, 0.0f64);
    for act in &script.acts {
        let (ways, weights) = totals.follow(act);
        let next_width = totals.width();
        edges += states * ways;
        let terms = weights.min(width + next_width);
        let products = width * weights.min(next_width);
        work += ACT + states * (ENTRY * width + ways * (TERM * terms + PRODUCT * products));
        (states, width) = (totals.states().min(states * ways), next_width);
        (values, peak) = (values + states * width, peak.max(states * width));
        if states > MOST_STATES {
            return None;
        }
    }
    let graph = edges * (size_of::<Edge>() + size_of::<Row>()) as f64;
    let [values, peak] = [values, peak].map(|values| values * size_of::<Lanes>() as f64);
    let time = |graphs: f64, sweeps: f64| {
        graphs * edges * KEY_EDGE + passes as f64 * (PASS + sweeps * work)
    };
    Some(if goal == Goal::Ways {
        let sweeps = ODDS + STOCK * Odds::new(script).swept_stocks() as f64;
        Cost { time: time(2.0, sweeps), bytes: 2.0 * (graph + peak + values) }
    } else {
        Cost { time: time(1.0, 1.0), bytes: graph + 2.0 * peak }
    })
}

impl<'a> Totals<'a> {
    fn new(script: &'a Script<'a>) -> Self {
        let spans = script.stocks.iter().copied().chain([script.span(None)]);
        Self {
            script,
            pinned: 0,
            pinned_of_stock: 0,
            others: 0,
            hits: vec![0; script.problem.clues],
            overlaps: vec![0; script.problem.overlaps.len()],
            groups: vec![0; script.groups.len()],
            open: 1.0,
            filled: (0, 0),
            unfilled: spans.fold((0, 0), |sum, span| (sum.0 + span.least, sum.1 + span.most)),
        }
    }

    /// Takes an act. Gives the edges that leave a state, and the weights on each.
    fn follow(&mut self, act: &Act) -> (f64, f64) {
        let (script, problem) = (self.script, self.script.problem);
        match *act {
            Act::Pin(ref pin) => {
                let size = script.size(pin.group);
                let targets = pin.hits.iter().map(|&clue| problem.spans[usize::from(clue)].most);
                let supply = pin.supply.map_or(size, |stock| script.stocks[stock].most);
                let most = targets.fold(size.min(supply), u32::min);
                pin.hits.iter().for_each(|&clue| self.hits[usize::from(clue)] += most);
                self.others += if pin.is_main { 0 } else { most };
                let before = self.groups[pin.group];
                let after = size.min(before + most);
                match pin.supply {
                    Some(_) => self.pinned_of_stock = supply.min(self.pinned_of_stock + most),
                    None => self.pinned += after - before,
                }
                self.groups[pin.group] = if pin.is_last { 0 } else { after };
                self.open *= f64::from(self.groups[pin.group] + 1) / f64::from(before + 1);
                (1.0 + f64::from(most) / if before > 0 { 2.0 } else { 1.0 }, 1.0)
            }
            Act::Fill(supply) => {
                let span = script.span(supply);
                self.pinned += std::mem::take(&mut self.pinned_of_stock);
                self.filled = (self.filled.0 + span.least, self.filled.1 + span.most);
                self.unfilled = (self.unfilled.0 - span.least, self.unfilled.1 - span.most);
                let mut widest = 0;
                for (total, overlap) in self.overlaps.iter_mut().zip(&problem.overlaps) {
                    let shown = supply.map_or(0, |stock| overlap.shown[stock].min(span.most));
                    *total += shown.saturating_sub(span.least);
                    widest = widest.max(shown.saturating_sub(span.least));
                }
                let ways = f64::from(widest + 1);
                (ways, (f64::from(span.most - span.least + 1) / ways).max(1.0))
            }
        }
    }

    fn states(&self) -> f64 {
        let problem = self.script.problem;
        let pinned = self.pinned.min(problem.columns.len() as u32);
        let others = if self.script.main.is_some() { self.others } else { 0 };
        let hits = self.hits.iter().zip(&problem.spans).map(|(&hits, span)| hits.min(span.most));
        let overlaps = self.overlaps.iter().zip(&problem.overlaps);
        let overlaps = overlaps.map(|(&so_far, overlap)| so_far.min(overlap.total));
        let ranges = [pinned, self.pinned_of_stock, others].into_iter().chain(hits).chain(overlaps);
        ranges.map(|most| f64::from(most + 1)).product::<f64>() * self.open
    }

    /// The usual length of a row.
    fn width(&self) -> f64 {
        let columns = self.script.problem.columns.len() as u32;
        let low = self.filled.0.max(columns.saturating_sub(self.unfilled.1));
        let high = self.filled.1.min(columns.saturating_sub(self.unfilled.0));
        1.0 + FILLED * f64::from(high.saturating_sub(low))
    }
}
