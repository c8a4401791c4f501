//! What `device_fn!` is written in.

use crate::shadow::{Describe, Identity, Slot, never};
use spirula_device::__private::Captures;
use spirula_device::DeviceFn;

/// Gives the slot the type of function that a launch expects, from a branch that is never taken.
///
/// rustc infers a closure's parameters from that type's bounds, so it must know the type before it reads the closure.
pub fn expected_function<'a, F>(_: Slot<F>) -> DeviceFn<'a, F> {
    never()
}

/// The function that `_real` would make of the captures. `_twin` would give the description of `_real`.
///
/// `_real` is a pointer, so it can't be built if the macro has missed a capture.
pub fn device_fn<'a, List, F, B: Describe>(
    _: Slot<F>,
    captures: Captures<'a, List>,
    _real: fn(List) -> F,
    _twin: impl FnOnce(List) -> B,
) -> DeviceFn<'a, F> {
    // `F` may be a pointer, which many functions have as their type. `B` belongs to one call of the macro.
    captures.into_function(Identity::of::<B>(), B::describe)
}
