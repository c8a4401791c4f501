//! Hints for the driver's optimiser. They are dropped for a target that lacks them.

use super::op_types::OpValue;
use crate::shadow::never;
use crate::spirv::{AssumeTrue, Expect};
use spirula_macros::library;

#[diagnostic::on_unimplemented(message = "only an integer or a `bool` can be expected, not a `{Self}`")]
pub trait Expectable: OpValue {}

macro_rules! expectable {
    ($($ty:ident)*) => { $(impl Expectable for $ty {})* };
}

expectable!(bool u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

/// Gives `value`, and tells the driver that it is usually `expected`.
#[library(is = Expect)]
pub fn expect<T: Expectable>(value: T, expected: T) -> T {
    let _ = expected;
    value
}

/// Promises that `condition` holds, as `core::hint::assert_unchecked` does. A later check of it costs nothing.
///
/// # Safety
///
/// It must hold. `Device::cpu_checked()` reports where it doesn't.
#[library(is = AssumeTrue)]
#[expect(unsafe_code, reason = "it passes the caller's promise on")]
pub unsafe fn assume(condition: bool) {
    // SAFETY: The caller promises just this.
    unsafe { core::hint::assert_unchecked(condition) }
}

#[library(twin_of = core::hint::assert_unchecked)]
fn assert_unchecked(condition: bool) {
    assume_true(condition)
}

#[library(is = AssumeTrue)]
fn assume_true(_: bool) {
    never()
}

#[library(twin_of = core::hint::unreachable_unchecked)]
fn unreachable_unchecked() -> ! {
    unreachable!()
}

#[library(twin_of = core::hint::black_box::<T>)]
fn black_box<T>(value: T) -> T {
    value
}
