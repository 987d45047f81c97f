//! One step of a sweep, as a merge of sorted streams.
//!
//! Each move turns the sorted keys of a layer into a sorted stream of targets. Merging the streams
//! gives the keys of the next layer in order, each with all its sources. So a row is written once,
//! nothing is hashed, and threads that take different ranges of targets never meet.

use std::ops::Range;

use num_bigint::BigInt;

use super::layer::{Layer, Writer};
use super::page::Pool;
use super::rows::{Dot, Format, Shift, Word};
use super::transition::{Transition, growth};
use crate::code::engine::support::cost::tables as costs;
use crate::code::engine::support::dense::Shape;
use crate::code::engine::support::layers::{Key, Move};
use crate::code::engine::support::resources::Stopped;

/// A job takes the targets of about this many pages, and leaves its own last page part empty.
const PAGES_PER_JOB: usize = 8;
/// The keys of each page that are looked at to cut the targets into even jobs.
const SAMPLES_PER_PAGE: usize = 2;
/// A step that is shared has so many jobs for each thread if it can, so that they end together.
const JOBS_PER_THREAD: usize = 16;
/// Work is reported in lots of this much.
const LOT: f64 = 1e5;

/// What all the steps of one sweep have in common.
pub(super) struct Sweep<'a> {
    pub pool: &'a Pool<'a>,
    pub shape: &'a Shape,
    /// Whether a row of zeros stays in its layer. Where weights are signed, paths may have cancelled
    /// there, and the sweep from the other end must still pass through it to find their marginals.
    pub keeps_zeros: bool,
}

/// The layer that a sweep from the other end left where a step leads, and the sum for each label.
///
/// A step that has this keeps only the states of that layer, since no other lies on a whole path.
pub(super) struct Opposite<'a, 'b> {
    pub layer: &'b Layer<'a>,
    pub marginals: &'b mut [BigInt],
}

/// The transitions of a step that move keys alike.
struct Stream {
    step: Move,
    shifts: Vec<Shift>,
    /// Those that have a label, by their position among the step's labelled ones.
    labelled: Vec<usize>,
}

/// A step, made ready for the format of one layer.
struct Merge<'a> {
    streams: Vec<Stream>,
    /// The label of each transition that has one, and its shift of one limb.
    labelled: Vec<(usize, Shift)>,
    format: Format,
    opposite: Option<&'a Layer<'a>>,
    is_cached: bool,
    progress: f64,
}

impl<'a> Sweep<'a> {
    /// The layer that `step` leads to.
    pub fn advance(
        &self,
        layer: Layer<'a>,
        step: &[Transition],
        mut opposite: Option<Opposite<'a, '_>>,
        progress: f64,
    ) -> Result<Layer<'a>, Stopped> {
        let merge =
            self.merge(&layer, step, opposite.as_ref().map(|other| other.layer), progress)?;
        let rates = costs::Rates::new(true, layer.format.entry_bytes());
        let each = rates.terms(1.0, (layer.format.size * layer.format.limbs) as f64);
        let is_shared = (step.len() * layer.len()) as f64 * each > costs::WORTH_SHARING;
        let resources = self.pool.resources.clone();
        let resources = if is_shared { resources } else { resources.threads(1) };
        // Jobs with less than a page each would leave the next layer's pages mostly empty.
        let pages = layer.bytes() / size_of::<Word>() / self.pool.usual_words();
        let least = match resources.thread_limit() {
            1 => 1,
            threads => pages.clamp(2, JOBS_PER_THREAD * threads),
        };
        let bounds = merge.bounds(&layer, least.max(pages / PAGES_PER_JOB));
        // Each job holds only the pages that it reads, so the layer shrinks as the next one grows.
        let moves = merge.streams.iter().map(|stream| stream.step);
        let part = move |&[low, end]: &[Key; 2]| (layer.part(moves.clone(), &(low..end)), low..end);
        let jobs = bounds.array_windows().map(part);
        let mut next = Layer::new(merge.format);
        let job = |_: &_, (sources, targets)| merge.run(self, &sources, &targets);
        for (part, dots) in resources.in_parallel(jobs, job)? {
            next.pages.extend(part.pages);
            next.magnitude |= part.magnitude;
            if let Some(Opposite { marginals, .. }) = &mut opposite {
                for ((label, shift), dot) in merge.labelled.iter().zip(dots) {
                    marginals[*label] += dot.total() * shift.weight;
                }
            }
        }
        Ok(next)
    }

    /// The sum over all states of the product of their values in two layers.
    pub fn inner_product(&self, first: &Layer<'_>, second: &Layer<'_>) -> Result<BigInt, Stopped> {
        let whole: Shift = self.shape.shift(&[], 1, 1);
        let work = costs::dot(whole.entries * first.format.limbs * second.format.limbs);
        let runs = first.pages.chunks(PAGES_PER_JOB);
        let sums = self.pool.resources.in_parallel(runs, |resources, pages| {
            let mut dot = Dot::new([first.factor(), second.factor()]);
            let keys = pages.iter().flat_map(|page| page.keys());
            let rest = pages[0].keys()[0]..Key::MAX;
            let mut cursors = [first, second].map(|layer| layer.cursor(Move::STAY, &rest));
            for &key in keys.clone() {
                if let [Some(own), Some(other)] = cursors.each_mut().map(|rows| rows.find(key)) {
                    dot.add(&whole, own, other);
                }
            }
            resources.spend(keys.count() as f64 * work, None).map(|()| dot.total())
        });
        Ok(sums?.into_iter().sum())
    }

    fn merge<'b>(
        &self,
        layer: &Layer<'_>,
        step: &[Transition],
        opposite: Option<&'b Layer<'b>>,
        progress: f64,
    ) -> Result<Merge<'b>, Stopped> {
        let (mut streams, mut labelled) = (Vec::<Stream>::new(), Vec::new());
        for transition in step {
            let (step, changes) = transition.parts();
            let at = streams.iter().position(|stream| stream.step == step).unwrap_or_else(|| {
                streams.push(Stream { step, shifts: Vec::new(), labelled: Vec::new() });
                streams.len() - 1
            });
            let shift = |limbs| self.shape.shift(&changes, transition.weight, limbs);
            streams[at].shifts.push(shift(layer.format.limbs));
            if let Some(label) = transition.label.filter(|_| opposite.is_some()) {
                streams[at].labelled.push(labelled.len());
                labelled.push((label, shift(1)));
            }
        }
        self.pool.resources.spend(step.len() as f64 * costs::transition(self.shape.size), None)?;
        let format = layer.format.widened_for(layer.magnitude.saturating_mul(growth(step)));
        let is_cached = (layer.bytes() as f64) < costs::CACHED_BYTES;
        Ok(Merge { streams, labelled, format, opposite, is_cached, progress })
    }
}

impl Merge<'_> {
    /// Keys that cut the targets into so many `jobs` of about equal size, from 0 to `Key::MAX`.
    fn bounds(&self, layer: &Layer<'_>, jobs: usize) -> Vec<Key> {
        let samples = (SAMPLES_PER_PAGE * layer.pages.len()).max(8 * jobs);
        let stride = layer.len().div_ceil(samples).max(1);
        let keys = layer.pages.iter().filter(|_| jobs > 1).flat_map(|page| page.keys());
        let mut targets = Vec::new();
        for &key in keys.step_by(stride) {
            let steps = self.streams.iter().map(|stream| stream.step);
            let admitted = steps.filter(|step| step.window.admits(key));
            targets.extend(admitted.map(|step| key.wrapping_add(step.delta())));
        }
        targets.sort_unstable();
        let inner = targets.iter().step_by(targets.len().div_ceil(jobs).max(1)).skip(1);
        std::iter::once(0).chain(inner.copied()).chain([Key::MAX]).collect()
    }

    /// The part of the next layer that has these `targets`, and its share of each marginal.
    fn run<'a>(
        &self,
        sweep: &Sweep<'a>,
        layer: &Layer<'_>,
        targets: &Range<Key>,
    ) -> Result<(Layer<'a>, Vec<Dot>), Stopped> {
        let streams = self.streams.iter();
        let mut cursors: Vec<_> =
            streams.map(|stream| (stream, layer.cursor(stream.step, targets))).collect();
        cursors.retain(|(_, cursor)| cursor.head < Key::MAX);
        let mut opposite = self.opposite.map(|layer| layer.cursor(Move::STAY, targets));
        let blank = self.opposite.map(|other| Dot::new([layer.factor(), other.factor()]));
        let mut dots = blank.map_or_else(Vec::new, |blank| vec![blank; self.labelled.len()]);
        let limb_pairs = self.opposite.map_or(0, |other| other.format.limbs * layer.format.limbs);

        let rates = costs::Rates::new(self.is_cached, self.format.entry_bytes());
        let per_state =
            rates.state(cursors.len() as f64, (self.format.size * self.format.limbs) as f64);
        let (mut part, mut terms, mut work) =
            (Writer::new(sweep.pool, self.format), Vec::new(), 0.0);
        let mut next = cursors.iter().map(|(_, cursor)| cursor.head).min().unwrap_or(Key::MAX);
        while next < Key::MAX {
            let key = std::mem::replace(&mut next, Key::MAX);
            let met = opposite.as_mut().map(|rows| rows.find(key));
            let mut entries = 0;
            terms.clear();
            for (stream, cursor) in &mut cursors {
                if cursor.head == key {
                    let row = cursor.pop();
                    for shift in &stream.shifts {
                        terms.push((shift, row));
                        entries += shift.entries;
                    }
                    if let Some(Some(other)) = met {
                        for &index in &stream.labelled {
                            dots[index].add(&self.labelled[index].1, row, other);
                            work += costs::dot(self.labelled[index].1.entries * limb_pairs);
                        }
                    }
                }
                next = next.min(cursor.head);
            }
            if !matches!(met, Some(None)) {
                let blank = sweep.keeps_zeros.then_some(0);
                part.push(key, |row| self.format.sum(layer.format, &terms, row).or(blank))?;
                work += per_state + rates.terms(terms.len() as f64, entries as f64);
            }
            if work > LOT {
                sweep.pool.resources.spend(std::mem::take(&mut work), Some(self.progress))?;
            }
        }
        sweep.pool.resources.spend(work, Some(self.progress))?;
        Ok((part.finish(), dots))
    }
}
