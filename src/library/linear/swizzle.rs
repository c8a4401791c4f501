//! Swizzles, such as `zyx`. One trait serves every vector: rustc refuses the real call of a swizzle that it lacks.

use super::lanes::{from_lanes, lane};
use super::types::{Lanes, Vector};
use crate::shadow::{Body, Function, Named, Twinned, any, described, never};
use spirula_macros::library;
use std::marker::PhantomData;

#[library(swizzles)]
pub trait Swizzles: Vector {}

impl<V: Vector> Swizzles for V {}

type Swizzled<V, W, const PICKS: usize> = Twinned<W, Swizzle<V, W, PICKS>, Named>;

#[derive(Clone, Copy)]
pub struct Swizzle<V, W, const PICKS: usize>(PhantomData<(V, W)>);

impl<V: Lanes, W: Lanes<Lane = V::Lane>, const PICKS: usize> Body for Swizzle<V, W, PICKS> {
    fn describe() -> Function {
        described(|| swizzle::device_version::<V, W, PICKS>(any()))
    }
}

#[library(twin)]
fn swizzle<V: Lanes, W: Lanes<Lane = V::Lane>, const PICKS: usize>(vector: V) -> W {
    from_lanes(|index| lane(vector, PICKS >> (4 * index) & 3))
}
