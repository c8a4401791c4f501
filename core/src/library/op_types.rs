//! The Rust types that a `fn` under `#[op]` can take and give, and what each is in the IR.

use super::image::handles::{SampledTexture, StorageTexture};
use super::image::kinds::{Channels, Dimension, Gridded};
use crate::ir::constraints::AnyType;
use crate::ir::{Argument, Constraint, Module, Type};
use crate::shadow::{OpParameter, Outcome, Primitive, ScalarType, Shaped};
use core::marker::PhantomData;
use core::sync::atomic::{AtomicI32, AtomicI64, AtomicU32, AtomicU64};
use glam::*;
use spirula_compiler::handle::HandleType;
use spirula_device::{AtomicF32, AtomicF64, ComparisonSampler, Sampler, Texel};

/// A type whose values an op can take and give: a `bool`, a number, one of glam's vectors, or an array of two to four
/// numbers. Generic code needs this bound, or [`Scalar`](crate::Scalar), to call a generic op.
#[diagnostic::on_unimplemented(
    message = "an op can't take or give `{Self}`",
    label = "use `bool`, a number, a vector, or an array of two to four numbers",
    note = "an op with several results returns a tuple; wrap the op in a `#[device]` function to convert other types"
)]
pub trait OpValue {
    #[doc(hidden)]
    const OUTCOME: Outcome;
}

/// The type of a parameter.
#[diagnostic::on_unimplemented(
    message = "an op can't take `{Self}`",
    label = "use `bool`, a number, a vector, an enum, a reference to a number of 32 or 64 bits, or a handle",
    note = "an enum of yours is marked both `#[ir_enum]` and `#[device]`",
    note = "a type parameter needs the bound `Scalar` or `spirula::OpValue`"
)]
pub trait OpArgument {
    /// What a new op declares for it.
    type Declared: Argument;
    const PARAMETER: OpParameter;
}

/// `&T` and `&mut T`, with no lifetime.
pub struct Shared<T: ?Sized>(PhantomData<T>);
pub struct Exclusive<T: ?Sized>(PhantomData<T>);

/// The constraint that accepts the IR's type for `T`.
pub struct Holding<T>(PhantomData<T>);

impl<T: OpValue> Constraint for Holding<T> {
    fn accepts(module: &Module, ty: Type) -> bool {
        // The body is compiled for the signless integers that kernels use.
        let mut own = Module::new();
        let wanted = T::OUTCOME.declare(&mut own);
        own.lane_scalar(wanted) == module.lane_scalar(ty)
            && own.lanes(wanted) == module.lanes(ty)
            && own.type_operands(own.component(wanted)) == module.type_operands(module.component(ty))
    }

    fn describe() -> String {
        let mut own = Module::new();
        let ty = T::OUTCOME.declare(&mut own);
        format!("`{}`", own.display_type(ty))
    }
}

/// The constraint that accepts any pointer to that.
pub struct Pointing<T>(PhantomData<T>);

impl<T: OpValue> Constraint for Pointing<T> {
    fn accepts(module: &Module, ty: Type) -> bool {
        module.pointee(ty).is_some_and(|pointee| Holding::<T>::accepts(module, pointee))
    }

    fn describe() -> String {
        format!("a pointer to {}", Holding::<T>::describe())
    }
}

#[diagnostic::do_not_recommend]
impl<T: OpValue> OpArgument for T {
    type Declared = Holding<T>;
    const PARAMETER: OpParameter = OpParameter::Value(T::OUTCOME);
}

#[diagnostic::do_not_recommend]
impl<T: Primitive> OpValue for T {
    const OUTCOME: Outcome = Outcome::Scalar(T::TYPE);
}

macro_rules! vectors {
    ($($lanes:literal: $($ty:ident $lane:ident),*;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<T: Primitive> OpValue for [T; $lanes] {
            const OUTCOME: Outcome = Outcome::Vector { lane: T::TYPE, lanes: $lanes, shape: None };
        }

        $(
            #[diagnostic::do_not_recommend]
            impl OpValue for $ty {
                const OUTCOME: Outcome =
                    Outcome::Vector { lane: ScalarType::$lane, lanes: $lanes, shape: Some(Self::SHAPE) };
            }
        )*
    )*};
}

vectors! {
    2: Vec2 F32, IVec2 I32, UVec2 U32, BVec2 Bool;
    3: Vec3 F32, Vec3A F32, IVec3 I32, UVec3 U32, BVec3 Bool;
    4: Vec4 F32, Quat F32, IVec4 I32, UVec4 U32, BVec4 Bool;
}

macro_rules! arguments {
    ($([$($generics:tt)*] $ty:ty: $declared:ty = $passing:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> OpArgument for $ty {
            type Declared = $declared;
            const PARAMETER: OpParameter = $passing;
        }
    )*};
}

macro_rules! references {
    ($($value:ident $atomic:ident,)*) => {arguments! {$(
        [] Shared<$value>: Pointing<$value> = OpParameter::Pointer { ty: $value::TYPE, is_writable: false };
        [] Exclusive<$value>: Pointing<$value> = OpParameter::Pointer { ty: $value::TYPE, is_writable: true };
        [] Shared<$atomic>: Pointing<$value> = Exclusive::<$value>::PARAMETER;
    )*}};
}

references!(u32 AtomicU32, i32 AtomicI32, u64 AtomicU64, i64 AtomicI64, f32 AtomicF32, f64 AtomicF64,);

const fn handle(ty: HandleType, is_writable: bool) -> OpParameter {
    OpParameter::Handle { ty, is_writable }
}

arguments! {
    [] Sampler: AnyType = handle(HandleType::Sampler, false);
    [] ComparisonSampler: AnyType = handle(HandleType::ComparisonSampler, false);
    [D: Dimension, C: Channels] Shared<SampledTexture<D, C>>: AnyType = handle(SampledTexture::<D, C>::TYPE, false);
    [D: Gridded, T: Texel] Shared<StorageTexture<D, T>>: AnyType = handle(StorageTexture::<D, T>::TYPE, false);
    [D: Gridded, T: Texel] Exclusive<StorageTexture<D, T>>: AnyType = handle(StorageTexture::<D, T>::TYPE, true);
    [D: Dimension, C: Channels] (Shared<SampledTexture<D, C>>, Sampler): AnyType =
        OpParameter::Sampled { image: SampledTexture::<D, C>::TYPE, sampler: HandleType::Sampler };
    [D: Dimension, C: Channels] (Shared<SampledTexture<D, C>>, ComparisonSampler): AnyType =
        OpParameter::Sampled { image: SampledTexture::<D, C>::TYPE, sampler: HandleType::ComparisonSampler };
}
