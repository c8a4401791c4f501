//! Subgroups: the invocations of a workgroup that a device runs in step, and that can exchange values without memory.

use super::builtins::workgroup_size;
use super::intrinsics::{must_count_subgroups, same};
use super::scalar::Scalar;
use crate::ir::OpHandle;
use crate::shadow::Intrinsic;
use crate::spirv::{self, GroupOperation, Scope};
use glam::*;
use half::{bf16, f16};
use spirula_compiler::{dialect, syntax::Combine};
use spirula_macros::{library, op};

#[op(is = O)]
fn about_subgroup<O: OpHandle>() -> u32;

#[op(is = spirv::GroupNonUniformElect)]
fn elect(scope: Scope) -> bool;

#[op(is = O)]
fn vote<O: OpHandle, R>(scope: Scope, condition: bool) -> R;

/// Declares functions that only a kernel can call.
macro_rules! in_kernels {
    ($($(#[$attribute:meta])* pub fn $name:ident $(<$generic:ident: $bound:path>)? ($($parameters:tt)*) -> $result:ty $body:block)*) => {$(
        #[library]
        $(#[$attribute])*
        ///
        /// # Panics
        ///
        /// On the host, where there is no subgroup.
        #[track_caller]
        pub fn $name $(<$generic: $bound>)? ($($parameters)*) -> $result $body
    )*};
}

in_kernels! {
    /// The number of lanes in a subgroup: a power of two, from 1 to 128. A subgroup may have fewer invocations.
    #[requires(GroupNonUniform)]
    pub fn subgroup_size() -> u32 {
        about_subgroup::<dialect::SubgroupSize>()
    }

    /// This invocation's lane, which is less than [`subgroup_size`]. It need not follow from `local_id`.
    #[requires(GroupNonUniform)]
    pub fn subgroup_lane() -> u32 {
        about_subgroup::<dialect::SubgroupLane>()
    }

    /// The position of this subgroup in its workgroup, which is less than [`num_subgroups`].
    #[requires(GroupNonUniform)]
    pub fn subgroup_id() -> u32 {
        about_subgroup::<dialect::SubgroupId>()
    }

    /// The number of subgroups in a workgroup.
    #[requires(GroupNonUniform)]
    pub fn num_subgroups() -> u32 {
        let reported = about_subgroup::<dialect::NumSubgroups>();
        let invocations = workgroup_size().element_product();
        // The faulty driver's subgroups have up to 16 lanes.
        let may_be_short = must_count_subgroups() && !invocations.is_multiple_of(16);
        if may_be_short { reported.max(invocations.div_ceil(subgroup_size())) } else { reported }
    }

    /// Whether this is the first active lane.
    #[requires(GroupNonUniform)]
    pub fn subgroup_elect() -> bool {
        elect(Scope::Subgroup)
    }

    /// Whether `condition` holds in some active lane.
    #[requires(GroupNonUniformVote)]
    pub fn subgroup_any(condition: bool) -> bool {
        vote::<spirv::GroupNonUniformAny, bool>(Scope::Subgroup, condition)
    }

    /// Whether `condition` holds in every active lane.
    #[requires(GroupNonUniformVote)]
    pub fn subgroup_all(condition: bool) -> bool {
        vote::<spirv::GroupNonUniformAll, bool>(Scope::Subgroup, condition)
    }

    /// The active lanes in which `condition` holds.
    #[requires(GroupNonUniformBallot)]
    pub fn subgroup_ballot(condition: bool) -> SubgroupMask {
        SubgroupMask { words: vote::<spirv::GroupNonUniformBallot, [u32; 4]>(Scope::Subgroup, condition) }
    }

    /// The `value` of the first active lane.
    #[requires(GroupNonUniformBallot)]
    pub fn subgroup_broadcast_first<T: Copy>(value: T) -> T {
        of_first::<spirv::GroupNonUniformBroadcastFirst, T>(value)
    }

    /// The `value` of `lane`: [`subgroup_shuffle`], by its name for when all ask for the same lane.
    #[requires(GroupNonUniformBallot + GroupNonUniformShuffle)]
    pub fn subgroup_broadcast<T: Copy>(value: T, lane: u32) -> T {
        subgroup_shuffle(value, lane)
    }

    /// The `value` of `lane`, or this invocation's own if that lane is not active or doesn't exist.
    #[requires(GroupNonUniformBallot + GroupNonUniformShuffle)]
    pub fn subgroup_shuffle<T: Copy>(value: T, lane: u32) -> T {
        of_lane::<dialect::Shuffle, T>(value, lane)
    }

    /// [`subgroup_shuffle`] from the lane that differs from this one in the bits of `mask`.
    #[requires(GroupNonUniformBallot + GroupNonUniformShuffle)]
    pub fn subgroup_shuffle_xor<T: Copy>(value: T, mask: u32) -> T {
        subgroup_shuffle(value, subgroup_lane() ^ mask)
    }

    /// [`subgroup_shuffle`] from `distance` lanes before this one, so that values move up.
    #[requires(GroupNonUniformBallot + GroupNonUniformShuffle)]
    pub fn subgroup_shuffle_up<T: Copy>(value: T, distance: u32) -> T {
        subgroup_shuffle(value, subgroup_lane() - distance.min(SubgroupMask::LANES))
    }

    /// [`subgroup_shuffle`] from `distance` lanes after this one, so that values move down.
    #[requires(GroupNonUniformBallot + GroupNonUniformShuffle)]
    pub fn subgroup_shuffle_down<T: Copy>(value: T, distance: u32) -> T {
        subgroup_shuffle(value, subgroup_lane() + distance.min(SubgroupMask::LANES))
    }
}

/// Whether the active lanes' values are equal.
///
/// # Panics
///
/// On the host, where there is no subgroup.
#[library]
#[requires(GroupNonUniformVote + GroupNonUniformBallot)]
#[track_caller]
pub fn subgroup_all_equal<T: Copy + PartialEq>(value: T) -> bool {
    subgroup_all(value == subgroup_broadcast_first(value))
}

macro_rules! reductions {
    ($($bound:ident $combine:ident $all:ident $inclusive:ident $exclusive:ident, $what:literal, $nothing:literal;)*) => {$(
        reductions!(@one $all $bound $combine REDUCE, $what, " over the active lanes.");
        reductions!(@one $inclusive $bound $combine INCLUSIVE, $what, " over the active lanes up to and with this one.");
        reductions!(@one $exclusive $bound $combine EXCLUSIVE, $what, " over the active lanes before this one. The first gets ", $nothing, ".");
    )*};
    (@one $name:ident $bound:ident $combine:ident $operation:ident, $($doc:literal),*) => {
        in_kernels! {
            #[doc = concat!($($doc),*)]
            #[requires(GroupNonUniformArithmetic)]
            pub fn $name<T: $bound>(value: T) -> T {
                combined::<T, $combine, $operation>(value)
            }
        }
    };
}

reductions! {
    SubgroupNumber ADD subgroup_add subgroup_inclusive_add subgroup_exclusive_add, "The sum of `value`", "0";
    SubgroupNumber MUL subgroup_mul subgroup_inclusive_mul subgroup_exclusive_mul, "The product of `value`", "1";
    SubgroupNumber MIN subgroup_min subgroup_inclusive_min subgroup_exclusive_min,
        "The least `value`, where NaN counts as infinity,", "the type's highest value, or infinity";
    SubgroupNumber MAX subgroup_max subgroup_inclusive_max subgroup_exclusive_max,
        "The greatest `value`, where NaN counts as minus infinity,", "the type's lowest value, or minus infinity";
    SubgroupBits AND subgroup_and subgroup_inclusive_and subgroup_exclusive_and, "The `&` of `value`", "all ones";
    SubgroupBits OR subgroup_or subgroup_inclusive_or subgroup_exclusive_or, "The `|` of `value`", "0";
    SubgroupBits XOR subgroup_xor subgroup_inclusive_xor subgroup_exclusive_xor, "The `^` of `value`", "0";
}

/// Gives each of some values a constant index, since only numbers can be generic arguments.
macro_rules! numbered {
    ($table:ident: $ty:ident { $($index:literal $name:ident = $value:ident),* }) => {
        const $table: &[$ty] = &[$($ty::$value),*];
        $(const $name: usize = $index;)*
    };
}

numbered!(COMBINES: Combine { 0 ADD = Add, 1 MUL = Mul, 2 MIN = Min, 3 MAX = Max, 4 AND = And, 5 OR = Or, 6 XOR = Xor });
numbered!(OPERATIONS: GroupOperation { 0 REDUCE = Reduce, 1 INCLUSIVE = InclusiveScan, 2 EXCLUSIVE = ExclusiveScan });

#[library]
#[track_caller]
fn combined<T: Combined, const COMBINE: usize, const OPERATION: usize>(value: T) -> T {
    if T::IS_BRAIN {
        same(bf16::from_f32(reduced::<f32, COMBINE, OPERATION>(same::<T, bf16>(value).to_f32())))
    } else if T::IS_HALF {
        same(f16::from_f32(reduced::<f32, COMBINE, OPERATION>(same::<T, f16>(value).to_f32())))
    } else {
        reduced::<T, COMBINE, OPERATION>(value)
    }
}

#[library(intrinsic = Intrinsic::Reduce(COMBINES[COMBINE], OPERATIONS[OPERATION]))]
#[track_caller]
fn reduced<T, const COMBINE: usize, const OPERATION: usize>(_: T) -> T {
    on_the_host()
}

#[library(intrinsic = Intrinsic::Exchange(O::DESCRIPTOR))]
#[track_caller]
fn of_first<O: OpHandle, T>(_: T) -> T {
    on_the_host()
}

#[library(intrinsic = Intrinsic::Exchange(O::DESCRIPTOR))]
#[track_caller]
fn of_lane<O: OpHandle, T>(_: T, _lane: u32) -> T {
    on_the_host()
}

#[track_caller]
fn on_the_host() -> ! {
    panic!("only a launched kernel has a subgroup")
}

/// Seals the traits of what a subgroup can combine.
pub trait Combined: Copy {
    /// An `f16` is combined as an `f32`.
    const IS_HALF: bool = false;
    /// So is a `bf16`.
    const IS_BRAIN: bool = false;
}

/// What a subgroup can add, multiply and compare: a number, or a vector of them, lane by lane.
pub trait SubgroupNumber: Combined {}

/// What a subgroup can combine bit by bit: an integer, a `bool`, or a vector of them.
pub trait SubgroupBits: Combined {}

impl<T: Scalar> Combined for T {
    const IS_HALF: bool = matches!(T::TYPE, crate::shadow::ScalarType::F16);
    const IS_BRAIN: bool = matches!(T::TYPE, crate::shadow::ScalarType::Bf16);
}

impl<T: Scalar> SubgroupNumber for T {}

macro_rules! implement {
    ($name:ident: $($ty:ty)*) => {$(impl $name for $ty {})*};
}

implement!(Combined: usize isize bool Vec2 Vec3 Vec3A Vec4 IVec2 IVec3 IVec4 UVec2 UVec3 UVec4 BVec2 BVec3 BVec4);
implement!(SubgroupNumber: usize isize Vec2 Vec3 Vec3A Vec4 IVec2 IVec3 IVec4 UVec2 UVec3 UVec4);
implement!(SubgroupBits: u8 u16 u32 u64 usize i8 i16 i32 i64 isize bool);
implement!(SubgroupBits: IVec2 IVec3 IVec4 UVec2 UVec3 UVec4 BVec2 BVec3 BVec4);

/// A set of a subgroup's lanes, as [`subgroup_ballot`] gives it.
#[library]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SubgroupMask {
    words: [u32; 4],
}

impl SubgroupMask {
    const LANES: u32 = 128;
}

#[library]
impl SubgroupMask {
    /// The set that has lane `32 * i + n` if bit `n` of `words[i]` is 1.
    pub fn from_words(words: [u32; 4]) -> Self {
        Self { words }
    }

    /// The inverse of [`from_words`](Self::from_words).
    pub fn to_words(self) -> [u32; 4] {
        self.words
    }

    /// Whether it has `lane`.
    pub fn contains(self, lane: u32) -> bool {
        (lane < Self::LANES) & ((self.words[lane as usize / 32 % 4] >> (lane % 32)) & 1 == 1)
    }

    /// The number of lanes that it has.
    pub fn count_ones(self) -> u32 {
        let [a, b, c, d] = self.words;
        a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones()
    }

    /// Whether it has no lane.
    pub fn is_empty(self) -> bool {
        let [a, b, c, d] = self.words;
        a | b | c | d == 0
    }

    /// Those of its lanes that come before `lane`. Counting them gives a lane its rank in a ballot.
    pub fn before(self, lane: u32) -> Self {
        let below = |first: u32| 1u32.checked_shl(lane.saturating_sub(first)).unwrap_or(0).wrapping_sub(1);
        self & Self { words: [below(0), below(32), below(64), below(96)] }
    }

    /// Its lowest lane.
    pub fn first(self) -> Option<u32> {
        let [a, b, c, d] = self.words;
        let of = |word: u32, first: u32| if word == 0 { None } else { Some(first + word.trailing_zeros()) };
        of(a, 0).or(of(b, 32)).or(of(c, 64)).or(of(d, 96))
    }

    /// Its highest lane.
    pub fn last(self) -> Option<u32> {
        let [a, b, c, d] = self.words;
        let of = |word: u32, last: u32| if word == 0 { None } else { Some(last - word.leading_zeros()) };
        of(d, 127).or(of(c, 95)).or(of(b, 63)).or(of(a, 31))
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $operator:tt)*) => {$(
        #[library]
        impl core::ops::$name for SubgroupMask {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                let [a, b, c, d] = self.words;
                let [e, f, g, h] = other.words;
                Self { words: [a $operator e, b $operator f, c $operator g, d $operator h] }
            }
        }
    )*};
}

operators!(BitAnd bitand & BitOr bitor | BitXor bitxor ^);
