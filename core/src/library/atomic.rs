//! `core`'s atomics and our own for floats, in buffers and workgroup memory.

use super::instructions::bitcast;
use super::intrinsics::same;
use super::number::{Float, Integer};
use crate::shadow::{Concrete, Family, Primitive, never};
use core::sync::atomic::{AtomicI32, AtomicI64, AtomicU32, AtomicU64, AtomicUsize, Ordering};
use spirula_compiler::dialect::buffers::{self, AtomicOperation};
use spirula_device::{AtomicF32, AtomicF64};
use spirula_macros::library;
use spirula_runtime::ir::OpHandle;

const LOAD: u32 = AtomicOperation::Load.word();
const STORE: u32 = AtomicOperation::Store.word();
const EXCHANGE: u32 = AtomicOperation::Exchange.word();
const COMPARE_EXCHANGE: u32 = AtomicOperation::CompareExchange.word();
const ADD: u32 = AtomicOperation::Add.word();
const SUBTRACT: u32 = AtomicOperation::Subtract.word();
const AND: u32 = AtomicOperation::And.word();
const OR: u32 = AtomicOperation::Or.word();
const XOR: u32 = AtomicOperation::Xor.word();
const FLOAT_ADD: u32 = AtomicOperation::FloatAdd.word();

pub trait Atomic {
    type Value: Primitive;
    type Bits: Integer;
    const IS_FLOAT: bool = false;
}

impl<T: Atomic> Concrete<Family<2>> for T {}

type Outcome<A> = Result<<A as Atomic>::Value, <A as Atomic>::Value>;

pub trait AtomicInteger: Atomic<Value: Integer> {
    const MIN: u32;
    const MAX: u32;
}

pub trait AtomicFloat: Atomic<Value: Float> {}

macro_rules! integers {
    ($($atomic:ident $value:ident $min:ident $max:ident;)*) => {$(
        impl Atomic for $atomic {
            type Value = $value;
            type Bits = $value;
        }

        impl AtomicInteger for $atomic {
            const MIN: u32 = AtomicOperation::$min.word();
            const MAX: u32 = AtomicOperation::$max.word();
        }
    )*};
}

integers! {
    AtomicU32 u32 UnsignedMin UnsignedMax;
    AtomicU64 u64 UnsignedMin UnsignedMax;
    AtomicUsize usize UnsignedMin UnsignedMax;
    AtomicI32 i32 SignedMin SignedMax;
    AtomicI64 i64 SignedMin SignedMax;
}

impl Atomic for AtomicF32 {
    type Value = f32;
    type Bits = u32;
    const IS_FLOAT: bool = true;
}

impl Atomic for AtomicF64 {
    type Value = f64;
    type Bits = u64;
    const IS_FLOAT: bool = true;
}

impl AtomicFloat for AtomicF32 {}
impl AtomicFloat for AtomicF64 {}

#[library(is = O)]
fn access<O: OpHandle, A: Atomic, Operands>(
    _: &A,
    _operation: u32,
    _acquires: bool,
    _releases: bool,
    _: Operands,
) -> A::Value {
    never()
}

#[library]
fn acquires(order: Ordering) -> bool {
    !matches!(order, Ordering::Relaxed | Ordering::Release)
}

#[library]
fn releases(order: Ordering) -> bool {
    !matches!(order, Ordering::Relaxed | Ordering::Acquire)
}

#[library]
fn is_seq_cst(order: Ordering) -> bool {
    matches!(order, Ordering::SeqCst)
}

/// The operation is as strong as the stronger of two orderings.
#[library]
fn apply_with<A: Atomic, Operands>(atomic: &A, operation: u32, orders: [Ordering; 2], operands: Operands) -> A::Value {
    let [first, second] = orders;
    let must_acquire = acquires(first) || acquires(second);
    if is_seq_cst(first) || is_seq_cst(second) {
        access::<buffers::SeqCstAtomic, A, Operands>(atomic, operation, must_acquire, releases(first), operands)
    } else {
        access::<buffers::Atomic, A, Operands>(atomic, operation, must_acquire, releases(first), operands)
    }
}

#[library]
fn apply<A: Atomic, Operands>(atomic: &A, operation: u32, order: Ordering, operands: Operands) -> A::Value {
    apply_with(atomic, operation, [order, Ordering::Relaxed], operands)
}

#[library]
fn load<A: Atomic>(atomic: &A, order: Ordering) -> A::Value {
    assert!(!matches!(order, Ordering::Release), "there is no such thing as a release load");
    assert!(!matches!(order, Ordering::AcqRel), "there is no such thing as an acquire-release load");
    apply(atomic, LOAD, order, ())
}

/// Stores `new` if the atomic has the bits of `current`, and gives what it had.
#[library]
fn exchange_if<A: Atomic>(
    atomic: &A,
    current: A::Value,
    new: A::Value,
    success: Ordering,
    failure: Ordering,
) -> A::Value {
    assert!(!matches!(failure, Ordering::Release), "there is no such thing as a release failure ordering");
    assert!(!matches!(failure, Ordering::AcqRel), "there is no such thing as an acquire-release failure ordering");
    apply_with(atomic, COMPARE_EXCHANGE, [success, failure], (new, current))
}

#[library(methods = AtomicMethods)]
impl<A: Atomic> A {
    fn load(&self, order: Ordering) -> A::Value {
        load(self, order)
    }

    fn store(&self, value: A::Value, order: Ordering) {
        assert!(!matches!(order, Ordering::Acquire), "there is no such thing as an acquire store");
        assert!(!matches!(order, Ordering::AcqRel), "there is no such thing as an acquire-release store");
        apply(self, STORE, order, (value,));
    }

    fn swap(&self, value: A::Value, order: Ordering) -> A::Value {
        apply(self, EXCHANGE, order, (value,))
    }
}

#[library(methods = AtomicIntegerMethods)]
impl<A: AtomicInteger> A {
    fn get_mut(&mut self) -> &mut A::Value {
        same(self)
    }

    fn compare_exchange(&self, current: A::Value, new: A::Value, success: Ordering, failure: Ordering) -> Outcome<A> {
        let before = exchange_if(self, current, new, success, failure);
        if before == current { Ok(before) } else { Err(before) }
    }

    fn compare_exchange_weak(
        &self,
        current: A::Value,
        new: A::Value,
        success: Ordering,
        failure: Ordering,
    ) -> Outcome<A> {
        let before = exchange_if(self, current, new, success, failure);
        if before == current { Ok(before) } else { Err(before) }
    }

    fn fetch_add(&self, value: A::Value, order: Ordering) -> A::Value {
        apply(self, ADD, order, (value,))
    }

    fn fetch_sub(&self, value: A::Value, order: Ordering) -> A::Value {
        apply(self, SUBTRACT, order, (value,))
    }

    fn fetch_and(&self, value: A::Value, order: Ordering) -> A::Value {
        apply(self, AND, order, (value,))
    }

    fn fetch_or(&self, value: A::Value, order: Ordering) -> A::Value {
        apply(self, OR, order, (value,))
    }

    fn fetch_xor(&self, value: A::Value, order: Ordering) -> A::Value {
        apply(self, XOR, order, (value,))
    }

    fn fetch_min(&self, value: A::Value, order: Ordering) -> A::Value {
        apply(self, A::MIN, order, (value,))
    }

    fn fetch_max(&self, value: A::Value, order: Ordering) -> A::Value {
        apply(self, A::MAX, order, (value,))
    }

    fn fetch_nand(&self, value: A::Value, order: Ordering) -> A::Value {
        update(self, order, Ordering::Relaxed, |before| !(before & value))
    }

    fn update(&self, set: Ordering, fetch: Ordering, change: impl FnMut(A::Value) -> A::Value) -> A::Value {
        update(self, set, fetch, change)
    }

    fn try_update(
        &self,
        set: Ordering,
        fetch: Ordering,
        change: impl FnMut(A::Value) -> Option<A::Value>,
    ) -> Outcome<A> {
        try_update(self, set, fetch, change)
    }

    fn fetch_update<F: FnMut(A::Value) -> Option<A::Value>>(
        &self,
        set: Ordering,
        fetch: Ordering,
        change: F,
    ) -> Outcome<A> {
        try_update(self, set, fetch, change)
    }
}

#[library(methods = AtomicFloatMethods)]
impl<A: AtomicFloat> A {
    fn fetch_add(&self, value: A::Value, order: Ordering) -> A::Value {
        apply(self, FLOAT_ADD, order, (value,))
    }

    fn fetch_sub(&self, value: A::Value, order: Ordering) -> A::Value {
        apply(self, FLOAT_ADD, order, (-value,))
    }

    fn fetch_min(&self, value: A::Value, order: Ordering) -> A::Value {
        update(self, order, Ordering::Relaxed, |before| if value < before || before != before { value } else { before })
    }

    fn fetch_max(&self, value: A::Value, order: Ordering) -> A::Value {
        update(self, order, Ordering::Relaxed, |before| if value > before || before != before { value } else { before })
    }
}

#[library]
fn try_update<A: Atomic>(
    atomic: &A,
    set: Ordering,
    fetch: Ordering,
    mut change: impl FnMut(A::Value) -> Option<A::Value>,
) -> Outcome<A> {
    let mut expected = load(atomic, fetch);
    while let Some(new) = change(expected) {
        let before = exchange_if(atomic, expected, new, set, fetch);
        if bits::<A>(before) == bits::<A>(expected) {
            return Ok(before);
        }
        expected = before;
    }
    Err(expected)
}

#[library]
fn update<A: Atomic>(
    atomic: &A,
    set: Ordering,
    fetch: Ordering,
    mut change: impl FnMut(A::Value) -> A::Value,
) -> A::Value {
    match try_update(atomic, set, fetch, |before| Some(change(before))) {
        Ok(before) | Err(before) => before,
    }
}

#[library]
fn bits<A: Atomic>(value: A::Value) -> A::Bits {
    if A::IS_FLOAT { bitcast(value) } else { same(value) }
}
