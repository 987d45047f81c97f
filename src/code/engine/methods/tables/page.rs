//! The memory of a sweep, in pages that are used again.
//!
//! Fresh memory costs more than the additions that fill it. So a page goes back to its pool the
//! moment that nothing reads it, and the next to be written is the one that is still in cache.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread::{self, ThreadId};

use super::rows::{BLOCK, Format, Word};
use crate::code::engine::support::cost::FRESH_BYTE;
use crate::code::engine::support::layers::Key;
use crate::code::engine::support::ledger::{Lease, Ledger};
use crate::code::engine::support::resources::{Resources, Stopped};
use crate::code::engine::support::threads::locked;

/// Rows start on a cache line if they can.
const LINE_WORDS: usize = 4;
/// The words of a page that hold neither key nor row: to reach a line, and the padding at each end.
const SPARE_WORDS: usize = LINE_WORDS + 2 * BLOCK * size_of::<i64>() / size_of::<Word>();
/// Only the last so many pages that came back can still be in a cache.
const WARM_PAGES: usize = 128;
const LEAST_ROWS: usize = 4;
/// A new page is this share of all pages so far, within a least and a most number of words.
const PAGE_SHARE: usize = 64;
const PAGE_WORDS: (usize, usize) = (1 << 8, 1 << 14);

/// Some neighbouring states: their keys, and from `first_row` on their rows.
pub(super) struct Page<'a> {
    words: Vec<Word>,
    len: usize,
    capacity: usize,
    first_row: usize,
    pool: &'a Pool<'a>,
}

impl Page<'_> {
    pub fn keys(&self) -> &[Key] {
        &self.words[..self.len]
    }

    pub fn rows(&self) -> &[Word] {
        &self.words[self.first_row..]
    }

    pub fn is_full(&self) -> bool {
        self.len == self.capacity
    }

    /// Where the row of the next key goes.
    pub fn next_row(&mut self, format: Format) -> &mut [Word] {
        &mut self.words[self.first_row + self.len * format.row_words()..]
    }

    /// Adds the key whose row has been written.
    pub fn push(&mut self, key: Key) {
        self.words[self.len] = key;
        self.len += 1;
    }
}

impl Drop for Page<'_> {
    fn drop(&mut self) {
        locked(&self.pool.free).push((thread::current().id(), std::mem::take(&mut self.words)));
    }
}

pub(super) struct Pool<'a> {
    pub resources: &'a Resources,
    pub ledger: &'a Ledger,
    lease: Lease<'a>,
    /// The words of all the pages that it has made.
    made: AtomicUsize,
    /// Each with the thread that let go of it.
    free: Mutex<Vec<(ThreadId, Vec<Word>)>>,
}

impl<'a> Pool<'a> {
    pub fn new(resources: &'a Resources, ledger: &'a Ledger) -> Self {
        let (made, free) = Default::default();
        Self { resources, ledger, lease: ledger.lease(), made, free }
    }

    /// The size of a new page.
    pub fn usual_words(&self) -> usize {
        (self.made.load(Relaxed) / PAGE_SHARE).clamp(PAGE_WORDS.0, PAGE_WORDS.1)
    }

    /// Gives the free pages back, to make room for something else.
    pub fn shed(&self) {
        locked(&self.free).drain(..).for_each(|(_, words)| self.lease.shrink(bytes(words.len())));
    }

    /// The free page that this thread read last, or else any.
    fn warmest(&self) -> Option<Vec<Word>> {
        let (mut free, own) = (locked(&self.free), thread::current().id());
        let last = free.len().checked_sub(1)?;
        let age = free.iter().rev().take(WARM_PAGES).position(|(thread, _)| *thread == own);
        Some(free.remove(last - age.unwrap_or(0)).1)
    }

    /// An empty page for rows of a format.
    pub fn take(&'a self, format: Format) -> Result<Page<'a>, Stopped> {
        let state_words = 1 + format.row_words();
        let least = SPARE_WORDS + LEAST_ROWS * state_words;
        let mut used = self.warmest();
        if let Some(short) = used.take_if(|words| words.len() < least) {
            self.lease.shrink(bytes(short.len()));
        }
        let fresh = || {
            let length = self.usual_words().max(least);
            self.made.fetch_add(length, Relaxed);
            self.resources.charge(bytes(length) as f64 * FRESH_BYTE);
            self.lease.grow(bytes(length)).map(|()| vec![0; length])
        };
        let words = used.map_or_else(fresh, Ok)?;
        let capacity = (words.len() - SPARE_WORDS) / state_words;
        let skew = (words[capacity..].as_ptr().addr() / size_of::<Word>()).wrapping_neg();
        Ok(Page { words, len: 0, capacity, first_row: capacity + skew % LINE_WORDS, pool: self })
    }
}

/// What a page of so many words takes in all.
fn bytes(words: usize) -> usize {
    words * size_of::<Word>() + 2 * size_of::<Page<'_>>()
}
