//! Taking a value of glam's apart into its lanes, and making one from them.

use super::types::Lanes;
use crate::library::intrinsics::{copy, len, same};
use spirula_macros::library;

/// Stands for any operand. Lowering goes by values, so code on this type serves them all and is built only once.
pub type Any = i32;

/// How many levels of lanes the left and the right operand have.
pub type Ranks = (u32, u32);

#[library(twin)]
pub fn lane<V: Lanes>(value: V, index: usize) -> V::Lane {
    same(any_lane(same(value), index))
}

#[library(twin)]
pub fn any_lane(value: Any, index: usize) -> Any {
    let lanes: &[Any] = same(&value);
    lanes[index]
}

#[library(twin)]
pub fn lane_count(value: Any) -> usize {
    len::<Any>(same(&value))
}

/// The value whose lanes are `lane_at(0)`, `lane_at(1)` and so on.
#[library(twin)]
pub fn from_lanes<V: Lanes>(lane_at: impl FnMut(usize) -> V::Lane) -> V {
    same(shaped_like(same(V::DEFAULT), lane_at))
}

/// The same, where the type is that of `model` or of what it refers to.
#[library(twin)]
pub fn shaped_like<T>(model: Any, mut lane_at: impl FnMut(usize) -> T) -> Any {
    let model: &Any = same(&model);
    let mut value = copy(model);
    let lanes: &mut [T] = same(&mut value);
    lanes[0] = lane_at(0);
    if len(lanes) > 1 {
        lanes[1] = lane_at(1);
    }
    if len(lanes) > 2 {
        lanes[2] = lane_at(2);
    }
    if len(lanes) > 3 {
        lanes[3] = lane_at(3);
    }
    value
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

/// Applies an operator to each pair of primitives. An operand with no lanes goes with every lane of the other.
#[library(twin)]
pub fn lanewise(left: Any, right: Any, ranks: Ranks, operator: impl Fn(Any, Any) -> Any + Copy) -> Any {
    match ranks {
        (0, 0) => operator(left, right),
        (0, rank) => shaped_like(right, |at| lanewise(left, any_lane(right, at), (0, rank - 1), operator)),
        (rank, 0) => shaped_like(left, |at| lanewise(any_lane(left, at), right, (rank - 1, 0), operator)),
        (rank, _) => {
            shaped_like(left, |at| lanewise(any_lane(left, at), any_lane(right, at), (rank - 1, rank - 1), operator))
        }
    }
}
