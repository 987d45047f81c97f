//! Work on other threads: after a delay, now and then, or side by side.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use super::Failure;

/// Does something later, unless it has been dropped by then.
///
/// If the system has no thread to spare it does nothing, so no answer may depend on it.
pub struct Timer {
    _alive: Arc<()>,
}

impl Timer {
    pub fn after(delay: Duration, act: impl FnMut() + Send + 'static) -> Self {
        Self::start(delay, 1, Box::new(act))
    }

    pub fn every(period: Duration, act: impl FnMut() + Send + 'static) -> Self {
        Self::start(period, u64::MAX, Box::new(act))
    }

    fn start(delay: Duration, times: u64, mut act: Box<dyn FnMut() + Send>) -> Self {
        let alive = Arc::new(());
        let watched = Arc::downgrade(&alive);
        let _ = thread::Builder::new().spawn(move || {
            for _ in 0..times {
                thread::sleep(delay);
                if watched.strong_count() == 0 {
                    return;
                }
                act();
            }
        });
        Self { _alive: alive }
    }
}

/// Does so many jobs, each by its number. After a failure, which is the result, no other begins.
pub fn in_parallel(
    threads: usize,
    jobs: usize,
    work: &(dyn Fn(usize) -> Result<(), Failure> + Sync),
) -> Result<(), Failure> {
    let (next, failure) = (AtomicUsize::new(0), OnceLock::new());
    let take =
        || Some(next.fetch_add(1, Relaxed)).filter(|&it| it < jobs && failure.get().is_none());
    thread::scope(|scope| {
        for _ in 0..threads.min(jobs) {
            scope.spawn(|| {
                std::iter::from_fn(take).try_for_each(work).map_err(|it| failure.set(it))
            });
        }
    });
    failure.into_inner().map_or(Ok(()), Err)
}
