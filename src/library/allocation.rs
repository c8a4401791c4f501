//! The usual ways to allocate. Their twins are there only so that rustc's error says why they can't be called.

use crate::shadow::{CheckMode, Describe, Function, Named, Slot, TwinResult, never};
use spirula_macros::library;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, VecDeque};
use std::{rc::Rc, sync::Arc};

/// Nothing implements it.
#[diagnostic::on_unimplemented(
    message = "kernels don't support allocation, which `{Self}` needs",
    label = "use an array, or a buffer"
)]
pub trait WithoutAllocation {}

/// With an `impl Trait` in it, as `#[library]` writes it, rustc would report the bound three times.
type Refused<T> = TwinResult<T, Allocates, Named>;

pub struct Allocates;

impl Describe for Allocates {
    fn describe() -> Function {
        Function::refused("kernels don't support allocation")
    }
}

pub trait CollectionMethods: Sized {
    fn new_in_an_impl_marked_device(_: Slot<impl CheckMode>) -> Refused<Self>
    where
        Self: WithoutAllocation,
    {
        never()
    }

    fn with_capacity_in_an_impl_marked_device(_: usize, _: Slot<impl CheckMode>) -> Refused<Self>
    where
        Self: WithoutAllocation,
    {
        never()
    }
}

impl CollectionMethods for String {}
impl<T> CollectionMethods for Vec<T> {}
impl<T> CollectionMethods for VecDeque<T> {}
impl<T> CollectionMethods for BinaryHeap<T> {}
impl<T> CollectionMethods for HashSet<T> {}
impl<T> CollectionMethods for BTreeSet<T> {}
impl<K, V> CollectionMethods for HashMap<K, V> {}
impl<K, V> CollectionMethods for BTreeMap<K, V> {}

pub trait PointerMethods: Sized {
    fn new_in_an_impl_marked_device<T>(_: T, _: Slot<impl CheckMode>) -> Refused<Self>
    where
        Self: WithoutAllocation,
    {
        never()
    }
}

impl<T> PointerMethods for Box<T> {}
impl<T> PointerMethods for Rc<T> {}
impl<T> PointerMethods for Arc<T> {}

pub trait CopyingMethods<T> {
    fn to_vec_in_an_impl_marked_device(&self, _: Slot<impl CheckMode>) -> Refused<Vec<T>>
    where
        Vec<T>: WithoutAllocation,
    {
        never()
    }
}

impl<T> CopyingMethods<T> for [T] {}

#[library(methods = VecMethods)]
impl<T> Vec<T> {
    // The error is where the vector was made, and this would repeat it.
    fn push(&mut self, _: T) {
        unreachable!()
    }
}
