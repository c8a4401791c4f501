//! The one way in which devices take a lock.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks without regard to poison: no code of the user's runs under our locks, and a `Drop` may need them.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
