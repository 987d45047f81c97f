//! Sweeps over a graph modulo one set of primes.
//!
//! A sweep runs from some layer down to the first. One over the reversed graph thus runs the other
//! way, and the paths through a layer are the inner product of its values from the two.

use super::graph::{Graph, Marks};
use super::lanes::{Factorials, LANES, Lanes, Next, Primes, Sum, gather, meet};
use crate::code::engine::support::cost::polynomials::{ENTRY, PRODUCT, TERM};
use crate::code::engine::support::ledger::{Lease, Ledger};
use crate::code::engine::support::resources::{Resources, Stopped};

/// Work is reported in lots of this much.
const LOT: f64 = 2e5;

pub(super) struct Pass<'a> {
    pub resources: &'a Resources,
    pub ledger: &'a Ledger,
    pub primes: &'a Primes,
    pub factorials: Factorials<'a>,
    /// Is told of each step that begins, and gives how far the question has come, if that is known.
    pub progress: &'a dyn Fn() -> Option<f64>,
}

/// For each state of a layer, the weight of the paths from it to the last layer.
pub(super) struct Values<'a> {
    graph: &'a Graph<'a>,
    layer: usize,
    values: Vec<Lanes>,
    _lease: Lease<'a>,
}

/// For some steps of a graph, the values before the step with its edges marked.
pub(super) type Marked<'a> = Vec<Option<Values<'a>>>;

impl<'a> Pass<'a> {
    /// The values of a graph's last layer.
    pub fn end(&self, graph: &'a Graph<'a>) -> Values<'a> {
        let layer = graph.steps.len();
        Values { graph, layer, values: vec![[1; LANES]], _lease: self.ledger.lease() }
    }

    /// Sweeps on to the first layer, and gives its value. `visit` sees each layer after that one.
    pub fn sweep(
        &self,
        mut next: Values<'a>,
        visit: &mut dyn FnMut(&Values<'a>) -> Result<(), Stopped>,
    ) -> Result<Lanes, Stopped> {
        while next.layer > 0 {
            visit(&next)?;
            next = self.pull(&next, None)?;
        }
        Ok(next.values.first().copied().unwrap_or_default())
    }

    /// Sweeps on, and marks each of the steps that are `wanted`.
    pub fn marked(
        &self,
        from: Values<'a>,
        marks: Marks,
        wanted: &[bool],
    ) -> Result<Marked<'a>, Stopped> {
        let mut marked: Marked<'a> = wanted.iter().map(|_| None).collect();
        self.sweep(from, &mut |next| {
            let step = next.layer - 1;
            marked[step] = wanted[step].then(|| self.pull(next, Some(marks))).transpose()?;
            Ok(())
        })?;
        Ok(marked)
    }

    /// Sweeps on, and gives its sum. For each step on the way that the `opposite` sweep has marked, it
    /// sets that step's entry of `sums`, numbered as there, to the sum with those marks.
    pub fn meet(
        &self,
        from: Values<'a>,
        opposite: &Marked<'a>,
        sums: &mut [Lanes],
    ) -> Result<Lanes, Stopped> {
        self.sweep(from, &mut |Values { graph, layer, values, .. }| {
            let step = graph.steps.len() - layer;
            let Some(other) = &opposite[step] else { return Ok(()) };
            sums[step] = meet(self.primes, &graph.layers[*layer], values, &other.values);
            self.resources.spend(PRODUCT * values.len() as f64, None)
        })
    }

    /// The values of the layer before a step, from those of the layer after it.
    pub fn pull(&self, next: &Values<'a>, marks: Option<Marks>) -> Result<Values<'a>, Stopped> {
        let (graph, layer, lease) = (next.graph, next.layer - 1, self.ledger.lease());
        lease.grow(graph.size(layer) * size_of::<Lanes>())?;
        let mut values = vec![[0; LANES]; graph.size(layer)];
        let step = &graph.steps[layer];
        let weights: Vec<_> =
            step.weights.iter().map(|weight| self.factorials.of(weight, marks)).collect();
        let next =
            Next { rows: &graph.layers[next.layer], values: &next.values, weights: &weights };
        let progress = (self.progress)();
        let (mut sums, mut work) = (vec![Sum::default(); graph.columns as usize + 1], 0.0);
        for edges in step.edges.chunk_by(|a, b| a.from == b.from) {
            let row = graph.layers[layer][edges[0].from as usize];
            let (sums, values) = (&mut sums[..row.len()], &mut values[row.start..]);
            let [terms, products] = gather(self.primes, edges, &next, row, sums, values);
            work += ENTRY * row.len() as f64 + TERM * terms as f64 + PRODUCT * products as f64;
            if work > LOT {
                self.resources.spend(std::mem::take(&mut work), progress)?;
            }
        }
        self.resources.spend(work, progress)?;
        Ok(Values { graph, layer, values, _lease: lease })
    }
}
