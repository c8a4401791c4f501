//! Collects what one thread asks of one device while a closure runs.

use std::cell::RefCell;
use std::thread::LocalKey;

use crate::shared::Shared;

/// The scopes of one kind that a thread is in, outermost first.
pub(crate) struct Scopes<T>(RefCell<Vec<Scope<T>>>);

struct Scope<T> {
    /// Only compared. The device is borrowed for as long as the scope is open.
    device: *const Shared,
    items: Vec<T>,
}

impl<T> Scopes<T> {
    pub(crate) const fn new() -> Self {
        Self(RefCell::new(Vec::new()))
    }

    /// Runs `work` in a new scope, and returns what was added to that too.
    pub(crate) fn collect<R>(key: &'static LocalKey<Self>, device: &Shared, work: impl FnOnce() -> R) -> (R, Vec<T>) {
        /// Closes the scope, even if `work` panics.
        struct Close<'a, T: 'static>(&'static LocalKey<Scopes<T>>, &'a mut Vec<T>);

        impl<T> Drop for Close<'_, T> {
            fn drop(&mut self) {
                self.1.extend(self.0.with(|scopes| scopes.0.borrow_mut().pop()).into_iter().flat_map(|it| it.items));
            }
        }

        key.with(|scopes| scopes.0.borrow_mut().push(Scope { device, items: Vec::new() }));
        let mut items = Vec::new();
        let close = Close(key, &mut items);
        let outcome = work();
        drop(close);
        (outcome, items)
    }

    /// Calls `visit` with the items of each open scope of `device`, innermost first.
    pub(crate) fn each(key: &'static LocalKey<Self>, device: &Shared, mut visit: impl FnMut(&mut Vec<T>)) {
        // A thread that is ending has no scope left.
        let _ = key.try_with(|scopes| {
            let mut scopes = scopes.0.borrow_mut();
            let open = scopes.iter_mut().rev().filter(|scope| std::ptr::eq(scope.device, device));
            open.for_each(|scope| visit(&mut scope.items));
        });
    }
}
