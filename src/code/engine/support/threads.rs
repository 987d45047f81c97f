//! Shares jobs out among threads.

use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Runs each of `0..jobs` on one of so many threads, this one among them, until a job gives false.
///
/// Neighbouring jobs mostly read the same memory, which is slow to pass from one core's cache to
/// another's. So each thread works through a run of its own, and then takes over the later half of
/// the longest run that is left.
pub(super) fn share_out(jobs: usize, threads: usize, job: &(dyn Fn(usize) -> bool + Sync)) {
    let run = |thread: usize| thread * jobs / threads..(thread + 1) * jobs / threads;
    let runs: Mutex<Vec<Range<usize>>> = Mutex::new((0..threads).map(run).collect());
    let next = |thread: usize| {
        let mut runs = locked(&runs);
        if runs[thread].is_empty() {
            let longest = runs.iter_mut().max_by_key(|run| run.len())?;
            let middle = longest.start + longest.len() / 2;
            runs[thread] = middle..std::mem::replace(&mut longest.end, middle);
        }
        runs[thread].next()
    };
    let work = &|thread: usize| {
        if !std::iter::from_fn(|| next(thread)).all(job) {
            locked(&runs).fill(0..0);
        }
    };
    std::thread::scope(|scope| {
        // A thread that the system refuses leaves its jobs to the others.
        let spawn = |thread| std::thread::Builder::new().spawn_scoped(scope, move || work(thread));
        let helpers: Vec<_> = (1..threads).map_while(|thread| spawn(thread).ok()).collect();
        work(0);
        for helper in helpers {
            helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
    });
}

/// Locks what threads share. If one of them panicked, joining it passes that on.
pub(crate) fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
