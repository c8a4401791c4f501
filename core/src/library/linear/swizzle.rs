//! Swizzles, such as `zyx` and `with_xy`. Each trait has those that reach as far as one lane.

use super::lanes::{from_lanes, lane, with_lane};
use super::types::{Lanes, Vector};
use crate::library::array::unrolled;
use crate::shadow::{CheckMode, Describe, Function, Named, Slot, TwinResult, UNCHECKED, any, described, never};
use spirula_macros::library;
use std::marker::PhantomData;

#[library(swizzles = 1)]
pub trait SwizzlesToY: Vector {}

#[library(swizzles = 2)]
pub trait SwizzlesToZ: Vector {}

#[library(swizzles = 3)]
pub trait SwizzlesToW: Vector {}

impl<V: Vector> SwizzlesToY for V {}
impl<V: Vector<Array: ReachesZ>> SwizzlesToZ for V {}
impl<T, V: Vector<Array = [T; 4]>> SwizzlesToW for V {}

pub trait ReachesZ {}

impl<T> ReachesZ for [T; 3] {}
impl<T> ReachesZ for [T; 4] {}

type Swizzled<V, W, const PICKS: usize> = TwinResult<W, Swizzle<V, W, PICKS>, Named<V>>;

pub struct Swizzle<V, W, const PICKS: usize>(PhantomData<(V, W)>);

impl<V: Lanes, W: Lanes<Lane = V::Lane>, const PICKS: usize> Describe for Swizzle<V, W, PICKS> {
    fn describe() -> Function {
        described(|| swizzle::device_version::<V, W, PICKS>(any(), UNCHECKED))
    }
}

#[library(twin)]
fn swizzle<V: Lanes, W: Lanes<Lane = V::Lane>, const PICKS: usize>(vector: V) -> W {
    from_lanes(|index| lane(vector, PICKS >> (4 * index) & 3))
}

type Replaced<V, W, const PICKS: usize> = TwinResult<V, Replacement<V, W, PICKS>, Named<V>>;

pub struct Replacement<V, W, const PICKS: usize>(PhantomData<(V, W)>);

impl<V: Lanes, W: Lanes<Lane = V::Lane>, const PICKS: usize> Describe for Replacement<V, W, PICKS> {
    fn describe() -> Function {
        described(|| replace::device_version::<V, W, PICKS>(any(), any(), UNCHECKED))
    }
}

#[library(twin)]
fn replace<V: Lanes, W: Lanes<Lane = V::Lane>, const PICKS: usize>(mut vector: V, lanes: W) -> V {
    unrolled(0..W::LEN, &mut |index| vector = with_lane(vector, PICKS >> (4 * index) & 3, lane(lanes, index)));
    vector
}
