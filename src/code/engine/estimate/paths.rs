//! The paths that came through a run, which are a weighted sample of the codes.

use super::system::System;
use crate::code::Peg;
use crate::random::Random;

/// A move that a run kept, from a state of one layer to a state of the next.
pub(super) struct Edge {
    pub from: u32,
    pub made: u32,
    pub to: u32,
    /// The share of the run's total that passes along it. Until the flow is traced, it is the
    /// share of the weight of `to`.
    pub flow: f32,
}

#[derive(Default)]
pub(super) struct Paths {
    /// For each step, its edges, and whether they were thinned.
    pub steps: Vec<(Vec<Edge>, bool)>,
}

impl Paths {
    /// Shares the total out over the edges, from the end back, and drops those that get none.
    pub fn trace_flow(&mut self) {
        let mut through = vec![1.0];
        for (edges, _) in self.steps.iter_mut().rev() {
            edges.retain_mut(|edge| {
                edge.flow *= through.get(edge.to as usize).unwrap_or(&0.0);
                edge.flow > 0.0
            });
            // Edges are in the order of the states that they leave.
            through = vec![0.0; edges.last().map_or(0, |edge| edge.from as usize + 1)];
            edges.iter().for_each(|edge| through[edge.from as usize] += edge.flow);
        }
    }

    pub fn is_thinned(&self) -> bool {
        self.steps.iter().any(|&(_, is_thinned)| is_thinned)
    }

    /// How many independent finds the total rests on: the effective sample size of the edges
    /// that carry it, at the thinned step where they are fewest.
    pub fn effective_size(&self) -> f64 {
        let effective = |edges: &[Edge]| {
            let squares: f64 = edges.iter().map(|edge| f64::from(edge.flow * edge.flow)).sum();
            if edges.is_empty() { 0.0 } else { 1.0 / squares }
        };
        let thinned = self.steps.iter().filter(|&&(_, is_thinned)| is_thinned);
        thinned.map(|(edges, _)| effective(edges)).fold(f64::MAX, f64::min)
    }

    /// The chance of each peg at each place, place by place.
    pub fn chances(&self, system: &System, places: usize, kinds: usize) -> Vec<f32> {
        let mut chances = vec![0.0; places * kinds];
        for (step, (edges, _)) in system.steps.iter().zip(&self.steps) {
            let mut flows = vec![0.0; step.moves.len()];
            edges.iter().for_each(|edge| flows[edge.made as usize] += f64::from(edge.flow));
            // Rounding lets the flow drift from 1 over thousands of steps.
            let total: f64 = flows.iter().sum();
            for (made, flow) in step.moves.iter().zip(flows) {
                for (place, peg) in made.pegs.iter().flat_map(|peg| system.cells(step, peg)) {
                    let chance = flow / total / f64::from(made.weight());
                    chances[place * kinds + usize::from(peg)] += chance as f32;
                }
            }
        }
        chances
    }

    /// Overwrites each of `codes` with one that is drawn in proportion to its weight. Some path
    /// must have come through.
    pub fn draw(&self, system: &System, codes: &mut [&mut [Peg]], random: &mut Random) {
        let mut states = vec![0; codes.len()];
        for (step, (edges, _)) in system.steps.iter().zip(&self.steps) {
            for (code, state) in codes.iter_mut().zip(&mut states) {
                let onward = &edges[edges.partition_point(|edge| edge.from < *state)..];
                let onward = &onward[..onward.partition_point(|edge| edge.from == *state)];
                let mut left =
                    random.fraction() as f32 * onward.iter().map(|edge| edge.flow).sum::<f32>();
                let is_drawn = |edge: &&Edge| {
                    left -= edge.flow;
                    left < 0.0
                };
                let edge = onward.iter().find(is_drawn).unwrap_or(&onward[0]);
                *state = edge.to;
                let made = &step.moves[edge.made as usize];
                let peg = made.pegs.iter().nth(random.below(made.weight() as usize));
                for (place, peg) in peg.into_iter().flat_map(|peg| system.cells(step, peg)) {
                    code[place] = peg;
                }
            }
        }
    }
}
