//! Taking a value of glam's apart into its lanes, and making one from them.

use super::types::Lanes;
use crate::library::intrinsics::same;
use crate::library::lanewise::{any_lane, shaped_like};
use spirula_macros::library;

#[library(twin)]
pub fn lane<V: Lanes>(value: V, index: usize) -> V::Lane {
    same(any_lane(same(value), index))
}

/// The value whose lanes are `lane_at(0)`, `lane_at(1)` and so on.
#[library(twin)]
pub fn from_lanes<V: Lanes>(lane_at: impl FnMut(usize) -> V::Lane) -> V {
    same(shaped_like(same(V::DEFAULT), lane_at))
}

#[library(twin)]
pub fn with_lane<V: Lanes>(mut value: V, index: usize, replacement: V::Lane) -> V {
    let lanes: &mut [V::Lane] = same(&mut value);
    lanes[index] = replacement;
    value
}

#[library(twin)]
pub fn splat<V: Lanes>(value: V::Lane) -> V {
    from_lanes(|_| value)
}

#[library(twin)]
pub fn mapped<V: Lanes, W: Lanes>(value: V, mut function: impl FnMut(V::Lane) -> W::Lane) -> W {
    from_lanes(|index| function(lane(value, index)))
}

#[library(twin)]
pub fn zipped<V: Lanes, W: Lanes>(left: V, right: V, function: impl Fn(V::Lane, V::Lane) -> W::Lane) -> W {
    from_lanes(|index| function(lane(left, index), lane(right, index)))
}

/// Combines what `term` gives for each lane of a `V`. Four are combined in pairs.
#[library(twin)]
pub fn combined<V: Lanes, T>(term: impl Fn(usize) -> T, combine: impl Fn(T, T) -> T) -> T {
    let first = combine(term(0), term(1));
    match V::LEN {
        2 => first,
        3 => combine(first, term(2)),
        _ => combine(first, combine(term(2), term(3))),
    }
}

#[library(twin)]
pub fn in_every_lane<V: Lanes>(holds: impl Fn(usize) -> bool) -> bool {
    combined::<V, bool>(holds, |left, right| left & right)
}
