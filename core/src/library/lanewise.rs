//! Operators on a number, a vector or a matrix of any type, lane by lane.

use super::intrinsics::{copy, len, same};
use spirula_macros::library;

/// Stands for any operand. Lowering goes by values, so code on this type serves them all and is built only once.
pub type Any = i32;

/// How many levels of lanes the left and the right operand have.
pub type Ranks = (u32, u32);

#[library(twin)]
pub fn any_lane(value: Any, index: usize) -> Any {
    let lanes: &[Any] = same(&value);
    lanes[index]
}

#[library(twin)]
pub fn lane_count(value: Any) -> usize {
    len::<Any>(same(&value))
}

/// The value with the lanes `lane_at(0)`, `lane_at(1)` and so on, and the type of `model` or of what it refers to.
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
