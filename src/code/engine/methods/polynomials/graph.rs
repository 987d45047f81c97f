//! The states that a script leads through, and the weighted edges between them.
//!
//! A state is a key and a *row*, which has a value for each total of free columns so far. The key
//! holds the pins in all, those of the main clue and of the current stock, the pinned columns of each
//! open group, the hits of the other clues, and the overlaps so far. The graph is found once, and
//! cut down to what lies on a whole path. Every pass over it then only multiplies and adds.

use rustc_hash::FxHashMap;

use super::lanes::Lanes;
use super::script::{Act, Pin, Script, Supply};
use crate::code::engine::support::cost::polynomials::KEY_EDGE;
use crate::code::engine::support::layers::{Field, Key, Layout};
use crate::code::engine::support::ledger::{Lease, Ledger};
use crate::code::engine::support::resources::{Resources, Stopped};

/// The most that a new state takes while its layer is found, with the slack of growing tables.
const NEW_STATE_BYTES: usize = 160;

/// `base`^`power` × C(`choose`) × `arrange`! / `disarrange`!
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Weight {
    pub base: i64,
    pub power: u32,
    pub choose: (u32, u32),
    pub arrange: u32,
    pub disarrange: u32,
    /// What [`Marks`] multiply it by: the columns that it pins, and those that it leaves or fills free.
    pub pinned: u32,
    pub free: u32,
}

impl Weight {
    const ONE: Self =
        Self { base: 1, power: 0, choose: (0, 0), arrange: 0, disarrange: 0, pinned: 0, free: 0 };
}

/// Odds weigh the paths through a step by some of its columns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Marks {
    Pinned,
    /// On the last step, this takes one free column out of the shuffle.
    Free,
}

/// Adds from `low` to `high` free columns, with the weights from `weight` on.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub from: u32,
    pub to: u32,
    pub weight: u32,
    pub low: u16,
    pub high: u16,
}

/// The totals of free columns that a state has values for, and where those start in its layer.
#[derive(Clone, Copy)]
pub(super) struct Row {
    pub low: i32,
    pub high: i32,
    pub start: usize,
}

impl Row {
    const EMPTY: Self = Self { low: i32::MAX / 2, high: i32::MIN / 2, start: 0 };

    pub fn len(self) -> usize {
        (self.high + 1 - self.low).max(0) as usize
    }

    fn cover(&mut self, low: i32, high: i32) {
        (self.low, self.high) = (self.low.min(low), self.high.max(high));
    }
}

#[derive(Clone, Default)]
pub(super) struct Step {
    /// In the order of their `from`.
    pub edges: Vec<Edge>,
    pub weights: Vec<Weight>,
}

/// A step for each act and one to end, between layers of which the first and last have one state.
pub(super) struct Graph<'a> {
    pub steps: Vec<Step>,
    pub layers: Vec<Vec<Row>>,
    /// The columns that every path fills.
    pub columns: u32,
    _lease: Lease<'a>,
}

impl<'a> Graph<'a> {
    pub fn new(
        resources: &Resources,
        ledger: &'a Ledger,
        script: &Script<'_>,
    ) -> Result<Self, Stopped> {
        let mut keys = Keys::new(script).ok_or(Stopped::OutOfMemory)?;
        let (lease, scratch) = (ledger.lease(), ledger.lease());
        let mut layer = Layer { keys: vec![0], ..Layer::default() };
        let mut layers = vec![vec![Row { low: 0, high: 0, start: 0 }]];
        let mut steps = Vec::new();
        for act in script.acts.iter().map(Some).chain([None]) {
            let mut next = Layer::default();
            keys.begin(act, &mut next.step).ok_or(Stopped::OutOfMemory)?;
            let mut counted = 0;
            for (from, (&key, &row)) in (0..).zip(layer.keys.iter().zip(&layers[steps.len()])) {
                keys.follow(act, key, &mut Origin { next: &mut next, from, row });
                let edges = next.step.edges.len();
                if edges >= counted + 4096 || from as usize + 1 == layer.keys.len() {
                    resources.spend((edges - counted) as f64 * KEY_EDGE, None)?;
                    scratch
                        .cover(3 * edges * size_of::<Edge>() + next.keys.len() * NEW_STATE_BYTES)?;
                    counted = edges;
                }
            }
            keys.end(act);
            next.step.edges.shrink_to_fit();
            next.rows.shrink_to_fit();
            lease.grow(next.step.bytes() + size_of_val(&next.rows[..]))?;
            layers.push(std::mem::take(&mut next.rows));
            steps.push(std::mem::take(&mut next.step));
            layer = Layer { keys: next.keys, ..Layer::default() };
        }
        let mut graph = Self { steps, layers, columns: keys.columns, _lease: lease };
        graph.trim();
        Ok(graph)
    }

    /// Narrows each row to the totals from which the end can be reached, and drops idle edges.
    fn trim(&mut self) {
        let columns = self.columns as i32;
        self.layers[self.steps.len()] = vec![Row { low: columns, high: columns, start: 0 }];
        for (index, step) in self.steps.iter_mut().enumerate().rev() {
            let (before, after) = self.layers.split_at_mut(index + 1);
            let (rows, next) = (&mut before[index], &after[0]);
            let mut needed = vec![Row::EMPTY; rows.len()];
            step.edges.retain(|edge| {
                let (from, to) = (rows[edge.from as usize], next[edge.to as usize]);
                let low = from.low.max(to.low - i32::from(edge.high));
                let high = from.high.min(to.high - i32::from(edge.low));
                if low <= high {
                    needed[edge.from as usize].cover(low, high);
                }
                low <= high
            });
            let mut start = 0;
            for row in &mut needed {
                row.start = start;
                start += row.len();
            }
            *rows = needed;
        }
    }

    /// The same paths from their other end. Each row counts down from all the columns.
    pub fn reversed<'b>(&self, ledger: &'b Ledger) -> Result<Graph<'b>, Stopped> {
        let lease = ledger.lease();
        lease.grow(self.steps.iter().map(Step::bytes).sum())?;
        lease.grow(self.layers.iter().map(|rows| size_of_val(&rows[..])).sum())?;
        let reverse = |step: &Step| {
            let mut step = step.clone();
            step.edges.iter_mut().for_each(|edge| std::mem::swap(&mut edge.from, &mut edge.to));
            step.edges.sort_unstable_by_key(|edge| edge.from);
            step
        };
        let columns = self.columns as i32;
        let mirror = |row: &Row| Row { low: columns - row.high, high: columns - row.low, ..*row };
        Ok(Graph {
            steps: self.steps.iter().rev().map(reverse).collect(),
            layers: self
                .layers
                .iter()
                .rev()
                .map(|rows| rows.iter().map(mirror).collect())
                .collect(),
            columns: self.columns,
            _lease: lease,
        })
    }

    /// The values of a layer.
    pub fn size(&self, layer: usize) -> usize {
        self.layers[layer].last().map_or(0, |row| row.start + row.len())
    }

    /// The memory of one pass, which for odds keeps up to every layer from each end.
    pub fn pass_bytes(&self, keeps_layers: bool) -> u64 {
        let sizes = (0..self.layers.len()).map(|layer| self.size(layer) as u64);
        let kept = if keeps_layers { 2 * sizes.clone().sum::<u64>() } else { 0 };
        (kept + 2 * sizes.max().unwrap_or(0)) * size_of::<Lanes>() as u64
    }
}

impl Step {
    fn bytes(&self) -> usize {
        size_of_val(&self.edges[..]) + size_of_val(&self.weights[..])
    }
}

/// A layer in the making, with the step that leads to it.
#[derive(Default)]
struct Layer {
    keys: Vec<Key>,
    rows: Vec<Row>,
    states: FxHashMap<Key, u32>,
    step: Step,
    weights: FxHashMap<Weight, u32>,
}

/// A state whose edges are being found.
struct Origin<'a> {
    next: &'a mut Layer,
    from: u32,
    row: Row,
}

impl Origin<'_> {
    fn add(&mut self, key: Key, weight: u32, (low, high): (u32, u32)) {
        let Layer { keys, rows, states, step, .. } = &mut *self.next;
        let to = *states.entry(key).or_insert_with(|| {
            keys.push(key);
            rows.push(Row::EMPTY);
            keys.len() as u32 - 1
        });
        rows[to as usize].cover(self.row.low + low as i32, self.row.high + high as i32);
        step.edges.push(Edge { from: self.from, to, weight, low: low as u16, high: high as u16 });
    }

    /// Adds an edge that adds just so many free columns.
    fn add_one(&mut self, key: Key, weight: Weight, free: u32) {
        let Layer { step, weights, .. } = &mut *self.next;
        let weight = *weights.entry(weight).or_insert_with(|| {
            step.weights.push(weight);
            step.weights.len() as u32 - 1
        });
        self.add(key, weight, (free, free));
    }
}

/// Where each total lies in a key, and how the acts change them.
struct Keys<'a> {
    script: &'a Script<'a>,
    columns: u32,
    layout: Layout,
    pinned: Field,
    pinned_of_stock: Field,
    /// The hits of each clue, or the pins of the main one.
    clues: Vec<Field>,
    overlaps: Vec<Field>,
    groups: Vec<Option<Field>>,
}

impl<'a> Keys<'a> {
    fn new(script: &'a Script<'a>) -> Option<Self> {
        let problem = script.problem;
        let all = problem.columns.len() as u32;
        let mut layout = Layout::default();
        let most = |clue| if script.main == Some(clue) { all } else { problem.spans[clue].most };
        Some(Self {
            script,
            columns: all,
            pinned: layout.allocate(all)?,
            pinned_of_stock: layout.allocate(all)?,
            clues: (0..problem.clues)
                .map(|clue| layout.allocate(most(clue)))
                .collect::<Option<_>>()?,
            overlaps: (problem.overlaps.iter().map(|overlap| layout.allocate(overlap.total)))
                .collect::<Option<_>>()?,
            groups: vec![None; script.groups.len()],
            layout,
        })
    }

    /// Opens the group of a pin, if the key has room, or lists the weights of a fill.
    fn begin(&mut self, act: Option<&Act>, step: &mut Step) -> Option<()> {
        match act {
            Some(Act::Pin(pin)) if !pin.is_last && self.groups[pin.group].is_none() => {
                self.groups[pin.group] = Some(self.layout.allocate(self.script.size(pin.group))?);
            }
            Some(&Act::Fill(supply)) => {
                let base = if supply.is_some() { 1 } else { self.script.unstocked.into() };
                let weight =
                    |free| Weight { base, power: free, disarrange: free, free, ..Weight::ONE };
                step.weights.extend((0..=self.script.span(supply).most).map(weight));
            }
            _ => {}
        }
        Some(())
    }

    fn end(&mut self, act: Option<&Act>) {
        if let Some(Act::Pin(pin)) = act
            && let Some(field) = self.groups[pin.group].take_if(|_| pin.is_last)
        {
            self.layout.release(field);
        }
    }

    fn follow(&self, act: Option<&Act>, key: Key, origin: &mut Origin<'_>) {
        match act {
            Some(Act::Pin(pin)) => self.pin(pin, key, origin),
            Some(&Act::Fill(supply)) => self.fill(supply, key, origin),
            None => self.finish(key, origin),
        }
    }

    fn pin(&self, pin: &Pin, mut key: Key, origin: &mut Origin<'_>) {
        let group = self.groups[pin.group];
        let done = group.map_or(0, |field| field.read(key));
        let rest = self.script.size(pin.group) - done;
        let (mut most, mut gain) = (rest, self.pinned.pack(1));
        if let Some(stock) = pin.supply {
            most = most.min(self.script.stocks[stock].most - self.pinned_of_stock.read(key));
            gain += self.pinned_of_stock.pack(1);
        }
        for clue in pin.hits.iter().map(|&clue| usize::from(clue)) {
            most = most.min(self.script.problem.spans[clue].most - self.clues[clue].read(key));
            gain += self.clues[clue].pack(1);
        }
        if let Some(main) = self.script.main.filter(|_| pin.is_main) {
            gain += self.clues[main].pack(1);
        }
        match group {
            Some(field) if pin.is_last => key -= field.pack(done),
            Some(field) => gain += field.pack(1),
            None => {}
        }
        for amount in 0..=most {
            let (pinned, free, choose) = (amount, rest - amount, (rest, amount));
            let weight =
                Weight { base: pin.weight, power: amount, choose, pinned, free, ..Weight::ONE };
            origin.add_one(key + gain * Key::from(amount), weight, 0);
        }
    }

    fn fill(&self, supply: Supply, key: Key, origin: &mut Origin<'_>) {
        let span = self.script.span(supply);
        let Some(stock) = supply else { return origin.add(key, 0, (0, span.most)) };
        let taken = self.pinned_of_stock.read(key);
        let key = key - self.pinned_of_stock.pack(taken);
        let overlaps = || self.script.problem.overlaps.iter().zip(&self.overlaps);
        // Copies beyond all that a guess shows lead to the same state.
        let shown = overlaps().map(|(overlap, _)| overlap.shown[stock]).max().unwrap_or(0);
        let least = span.least.max(taken);
        for copies in least..=shown.max(least).min(span.most) {
            let next = overlaps().try_fold(key, |key, (overlap, field)| {
                let more = overlap.shown[stock].min(copies);
                (field.read(key) + more <= overlap.total).then(|| key + field.pack(more))
            });
            let Some(next) = next else { break };
            let last = if copies >= shown { span.most } else { copies };
            origin.add(next, copies - taken, (copies - taken, last - taken));
        }
    }

    /// Shuffles the free columns, and takes the main clue's power of z out of its (z − 1)s.
    fn finish(&self, key: Key, origin: &mut Origin<'_>) {
        let problem = self.script.problem;
        let state = |clue: usize| (self.clues[clue].read(key), problem.spans[clue].most);
        let (pins, target) = self.script.main.map_or((0, 0), state);
        let others = (0..problem.clues).filter(|&clue| Some(clue) != self.script.main);
        let mut overlaps = problem.overlaps.iter().zip(&self.overlaps);
        let pinned = self.pinned.read(key);
        if pins >= target
            && pinned <= self.columns
            && others.map(state).all(|(hits, target)| hits == target)
            && overlaps.all(|(overlap, field)| field.read(key) == overlap.total)
        {
            let (power, choose, arrange) = (pins - target, (pins, target), self.columns - pinned);
            origin.add_one(
                0,
                Weight { base: -1, power, choose, arrange, free: 1, ..Weight::ONE },
                pinned,
            );
        }
    }
}
