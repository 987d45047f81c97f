//! Keeps a method's tables within the memory limit.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::resources::{Resources, Stopped};

pub(crate) struct Ledger {
    limit: u64,
    used: AtomicU64,
}

/// Bytes on a ledger, given back when this is dropped.
pub(crate) struct Lease<'a> {
    ledger: &'a Ledger,
    bytes: AtomicU64,
}

/// Freed blocks that the allocator keeps for reuse cut the free space into gaps too small for a table.
/// The gaps stay resident, and come to tens of megabytes whatever the limit is.
const ALLOCATOR_GAPS: u64 = 18 << 20;
const THREAD_SCRATCH: u64 = 2 << 20;

/// The bytes that tables may take. The rest covers scratch space and the allocator's slack.
pub(crate) fn table_bytes(resources: &Resources) -> u64 {
    let usable = resources.memory_limit().min(isize::MAX as u64) / 4 * 3;
    let reserved = ALLOCATOR_GAPS + THREAD_SCRATCH * resources.thread_limit() as u64;
    usable.saturating_sub(reserved).max(usable / 2)
}

impl Ledger {
    pub fn new(resources: &Resources) -> Self {
        Self { limit: table_bytes(resources), used: AtomicU64::new(0) }
    }

    pub fn lease(&self) -> Lease<'_> {
        Lease { ledger: self, bytes: AtomicU64::new(0) }
    }

    pub fn available(&self) -> u64 {
        self.limit.saturating_sub(self.used.load(Relaxed))
    }
}

impl Lease<'_> {
    /// Call this before allocating.
    pub fn grow(&self, bytes: usize) -> Result<(), Stopped> {
        self.bytes.fetch_add(bytes as u64, Relaxed);
        let before = self.ledger.used.fetch_add(bytes as u64, Relaxed);
        if before + bytes as u64 > self.ledger.limit { Err(Stopped::OutOfMemory) } else { Ok(()) }
    }

    pub fn shrink(&self, bytes: usize) {
        self.bytes.fetch_sub(bytes as u64, Relaxed);
        self.ledger.used.fetch_sub(bytes as u64, Relaxed);
    }

    /// Grows to at least this many bytes.
    pub fn cover(&self, bytes: usize) -> Result<(), Stopped> {
        match (bytes as u64).saturating_sub(self.bytes.load(Relaxed)) {
            0 => Ok(()),
            more => self.grow(more as usize),
        }
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        self.ledger.used.fetch_sub(*self.bytes.get_mut(), Relaxed);
    }
}
