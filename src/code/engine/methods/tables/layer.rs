//! A layer of states: keys in ascending order, each with a row.
//!
//! A move adds a constant to a key, and so keeps the order. The sources of neighbouring states are
//! thus neighbours too, and mostly still in cache.

use std::ops::Range;
use std::sync::Arc;

use num_bigint::BigUint;

use super::page::{Page, Pool};
use super::rows::{Factor, Format, Word};
use super::transition::State;
use crate::code::engine::support::layers::{Key, Move};
use crate::code::engine::support::resources::Stopped;

/// Its clones share its pages.
#[derive(Clone)]
pub(super) struct Layer<'a> {
    /// None is empty.
    pub pages: Vec<Arc<Page<'a>>>,
    pub format: Format,
    /// No value of the top limb is further from 0 than this.
    pub magnitude: u64,
}

impl<'a> Layer<'a> {
    pub fn new(format: Format) -> Self {
        Self { pages: Vec::new(), format, magnitude: 0 }
    }

    /// The layer with these values, whose states must be in order.
    pub fn of(
        pool: &'a Pool<'a>,
        format: Format,
        values: Vec<(State, BigUint)>,
    ) -> Result<Self, Stopped> {
        let format =
            format.holding(values.iter().map(|(_, value)| value.bits()).max().unwrap_or(0));
        let mut writer = Writer::new(pool, format);
        for entries in values.chunk_by(|(a, _), (b, _)| a.key == b.key) {
            writer.push(entries[0].0.key, |row| {
                row[format.block_words()..][..format.row_words()].fill(0);
                let write = |(state, value): &(State, BigUint)| {
                    format.write(row, state.entry, value.clone().into())
                };
                entries.iter().map(write).max()
            })?;
        }
        Ok(writer.finish())
    }

    pub fn len(&self) -> usize {
        self.pages.iter().map(|page| page.keys().len()).sum()
    }

    pub fn bytes(&self) -> usize {
        self.len() * (1 + self.format.row_words()) * size_of::<Word>()
    }

    pub fn factor(&self) -> Factor {
        Factor { format: self.format, magnitude: self.magnitude }
    }

    pub fn rows(&self) -> impl Iterator<Item = (Key, &[Word])> {
        let mut cursor = self.cursor(Move::STAY, &(0..Key::MAX));
        std::iter::from_fn(move || (cursor.head < Key::MAX).then(|| (cursor.head, cursor.pop())))
    }

    /// The states that a move takes to some `targets`.
    pub fn cursor(&self, step: Move, targets: &Range<Key>) -> Cursor<'_> {
        let Range { start, end } = sources(step, targets);
        let (later, row_words) = (&self.pages[self.pages_below(start)..], self.format.row_words());
        let mut cursor = Cursor { keys: &[], rows: &[], later, row_words, step, end, head: 0 };
        cursor.turn_page();
        cursor.skip(cursor.keys.partition_point(|&key| key < start));
        cursor.settle();
        cursor
    }

    /// The pages from which some moves reach the `targets`.
    pub fn part(&self, moves: impl Iterator<Item = Move>, targets: &Range<Key>) -> Self {
        let pages = |keys: Range<Key>| self.pages_below(keys.start)..=self.pages_below(keys.end);
        let mut needed: Vec<usize> = moves.flat_map(|step| pages(sources(step, targets))).collect();
        needed.sort_unstable();
        needed.dedup();
        let pages = needed.into_iter().filter_map(|index| self.pages.get(index));
        Self { pages: pages.cloned().collect(), ..*self }
    }

    /// How many pages hold only keys below this one.
    fn pages_below(&self, key: Key) -> usize {
        self.pages.partition_point(|page| page.keys().last() < Some(&key))
    }
}

/// The keys that a move could take to some `targets`.
fn sources(step: Move, targets: &Range<Key>) -> Range<Key> {
    let source = |target: Key| target.saturating_add(step.minus).saturating_sub(step.plus);
    source(targets.start)..source(targets.end)
}

/// A layer in the making.
pub(super) struct Writer<'a> {
    pool: &'a Pool<'a>,
    layer: Layer<'a>,
    page: Option<Page<'a>>,
}

impl<'a> Writer<'a> {
    pub fn new(pool: &'a Pool<'a>, format: Format) -> Self {
        Self { pool, layer: Layer::new(format), page: None }
    }

    /// Adds a key above all others. `fill` sets its row, and gives a bound unless it is to be left out.
    #[inline]
    pub fn push(
        &mut self,
        key: Key,
        fill: impl FnOnce(&mut [Word]) -> Option<u64>,
    ) -> Result<(), Stopped> {
        let page = match &mut self.page {
            Some(page) if !page.is_full() => page,
            last => {
                self.layer.pages.extend(last.take().map(Arc::new));
                last.insert(self.pool.take(self.layer.format)?)
            }
        };
        if let Some(magnitude) = fill(page.next_row(self.layer.format)) {
            page.push(key);
            self.layer.magnitude |= magnitude;
        }
        Ok(())
    }

    pub fn finish(mut self) -> Layer<'a> {
        self.layer.pages.extend(self.page.filter(|page| !page.keys().is_empty()).map(Arc::new));
        self.layer
    }
}

/// Walks over the states of a layer that a move admits.
pub(super) struct Cursor<'a> {
    /// What is left of one page, and the pages after it.
    keys: &'a [Key],
    rows: &'a [Word],
    later: &'a [Arc<Page<'a>>],
    row_words: usize,
    step: Move,
    end: Key,
    /// Where the move takes the next state, or `Key::MAX` if there is none.
    pub head: Key,
}

impl<'a> Cursor<'a> {
    /// Passes the next state, and gives its row.
    #[inline(always)]
    pub fn pop(&mut self) -> &'a [Word] {
        let row = self.rows;
        self.skip(1);
        self.settle();
        row
    }

    /// The row of the state that goes to `key`, if there is one. It passes all that go no higher.
    #[inline(always)]
    pub fn find(&mut self, key: Key) -> Option<&'a [Word]> {
        while self.head < key {
            self.pop();
        }
        (self.head == key).then(|| self.pop())
    }

    #[inline(always)]
    fn skip(&mut self, states: usize) {
        (self.keys, self.rows) = (&self.keys[states..], &self.rows[states * self.row_words..]);
    }

    /// Goes on to the next page, and says whether there was one.
    fn turn_page(&mut self) -> bool {
        let Some(page) = self.later.split_off_first() else { return false };
        (self.keys, self.rows) = (page.keys(), page.rows());
        true
    }

    #[inline(always)]
    fn settle(&mut self) {
        self.head = loop {
            match self.keys.first() {
                Some(&key) if key >= self.end => break Key::MAX,
                Some(&key) if self.step.window.admits(key) => {
                    break key.wrapping_add(self.step.delta());
                }
                Some(_) => self.skip(1),
                None if self.turn_page() => {}
                None => break Key::MAX,
            }
        };
    }
}
