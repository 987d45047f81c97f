//! The transposition table: what the search has learned about the sets that it has met.
//!
//! A set is known by a fingerprint of 128 bits: the exclusive or of a scrambled number for each
//! code. Among 10¹⁰ sets, the chance that any two share one is below 10⁻¹⁸.

use std::sync::Mutex;

use rustc_hash::FxHashMap;

use super::goal::{Cost, FAILURE};
use crate::code::engine::locked;

pub(super) type Fingerprint = u128;

/// Threads seldom wait for each other when there are this many locks.
const SHARDS: usize = 256;

/// A fingerprint for one number: two outputs of Steele, Lea and Flood's SplitMix64.
pub(super) fn mix(number: u64) -> Fingerprint {
    let [low, high] = [1, 2].map(|half| {
        let mut bits = (number << 1).wrapping_add(half).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        Fingerprint::from(bits ^ bits >> 31)
    });
    high << 64 | low
}

/// What is known of the best strategy for a set.
#[derive(Clone, Copy)]
pub(super) struct Value {
    /// It costs at least this.
    pub bound: Cost,
    /// Whether it costs just that.
    pub is_exact: bool,
}

/// A value and the size of its set, in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Entry(pub u64);

impl Entry {
    pub(super) fn new(size: usize, value: Value) -> Self {
        Self((size as u64) << 44 | value.bound.min(FAILURE) << 1 | u64::from(value.is_exact))
    }

    fn size(self) -> usize {
        (self.0 >> 44) as usize
    }

    fn value(self) -> Value {
        Value { bound: self.0 << 20 >> 21, is_exact: self.0 & 1 == 1 }
    }
}

/// A key is cast to two words, which need no padding.
type Shard = FxHashMap<[u64; 2], Entry>;

pub(super) struct Transpositions {
    shards: Vec<Mutex<Shard>>,
    most_per_shard: usize,
}

impl Transpositions {
    pub fn new(bytes: usize) -> Self {
        // A map has a power of two of slots and fills seven eighths of them. The sizes that it has
        // outgrown may not be given back to the system, and add up to as much again.
        let slots = bytes / 2 / SHARDS / (size_of::<([u64; 2], Entry)>() + 1);
        let most_per_shard = (1 << slots.max(8).ilog2()) / 8 * 7;
        Self { shards: (0..SHARDS).map(|_| Mutex::default()).collect(), most_per_shard }
    }

    pub fn get(&self, key: Fingerprint) -> Option<Value> {
        locked(&self.shards[key as usize % SHARDS])
            .get(&bytemuck::cast::<_, [u64; 2]>(key))
            .map(|entry| entry.value())
    }

    /// Notes what is known, unless more is. A full shard forgets its smaller sets, which are the
    /// quickest to work out again.
    pub fn put(&self, key: Fingerprint, entry: Entry) {
        let mut shard = locked(&self.shards[key as usize % SHARDS]);
        if shard.len() == self.most_per_shard {
            // Emptying and refilling leaves no tombstones, which would make the map grow.
            let mut kept: Vec<_> = shard.drain().collect();
            kept.select_nth_unstable_by_key(self.most_per_shard / 2, |&(_, entry)| entry.size());
            shard.extend(&mut kept.drain(self.most_per_shard / 2 + 1..));
        }
        let held = shard.entry(bytemuck::cast::<_, [u64; 2]>(key)).or_insert(entry);
        *held = entry.max(*held);
    }

    /// The entries of the largest sets, at `most` so many.
    pub fn largest(&self, most: usize) -> Vec<(Fingerprint, Entry)> {
        let mut largest = Vec::new();
        for shard in &self.shards {
            let mut entries: Vec<_> =
                locked(shard).iter().map(|(&key, &entry)| (bytemuck::cast(key), entry)).collect();
            let smaller = entries.len().saturating_sub(most / SHARDS);
            if smaller > 0 {
                entries.select_nth_unstable_by_key(smaller - 1, |&(_, entry)| entry);
            }
            largest.extend_from_slice(&entries[smaller..]);
        }
        largest
    }
}
