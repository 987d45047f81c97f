//! Advice that is built from many questions: what to guess, why, and what to set.

pub mod explain;
mod guesses;
pub(super) mod needed;
pub mod puzzle;
pub mod reasons;
pub mod simulate;
pub mod suggest;
pub mod tree;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic in another thread is passed on when that thread is joined, so poison is ignored.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
