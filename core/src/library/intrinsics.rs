//! The few functions that the compiler knows by itself. The rest of the library is built on them.

use crate::shadow::{Intrinsic, Primitive, Shaped, TypeName, never};
use spirula_compiler::syntax::{HalfSupport, Reshaping};
use spirula_macros::library;
use spirula_runtime::__private::Workaround;

/// Whether the kernel says `fast_math`, and this is not the body of an op. It is a constant.
#[library(intrinsic = Intrinsic::IsFastMath)]
pub fn is_fast_math() -> bool {
    never()
}

/// Whether `abs`, `min`, `max` and the roundings are instructions that may be wrong for NaN, infinity and -0.0.
#[library(intrinsic = Intrinsic::FunctionsLoseSpecials)]
pub fn functions_lose_specials() -> bool {
    never()
}

/// Whether the roundings may take a denormal for zero, though the device's arithmetic doesn't.
#[library(intrinsic = Intrinsic::FunctionsFlushDenormals)]
pub fn functions_flush_denormals() -> bool {
    never()
}

/// Whether the driver needs this workaround. It is a constant, as is the next.
#[library(intrinsic = Intrinsic::Needs(Workaround::RoundDoublesByBits))]
pub fn must_round_doubles_by_bits() -> bool {
    never()
}

#[library(intrinsic = Intrinsic::Needs(Workaround::CountSubgroups))]
pub fn must_count_subgroups() -> bool {
    never()
}

#[library(intrinsic = Intrinsic::SquareRoot)]
pub fn square_root<T: Primitive>(_: T) -> T {
    never()
}

/// `value as B`, in generic code.
#[library(intrinsic = Intrinsic::Cast(B::TYPE))]
pub fn cast<A: Primitive, B: Primitive>(_value: A) -> B {
    never()
}

/// The same value under another type. It lets a struct of ours stand for one whose fields are private.
#[library(intrinsic = Intrinsic::Same)]
pub fn same<A, B>(_: A) -> B {
    never()
}

#[library(intrinsic = Intrinsic::Len)]
pub fn len<T>(_: &[T]) -> usize {
    never()
}

/// A reference of any kind to one element, which must exist.
#[library(intrinsic = Intrinsic::Element)]
pub fn element<Slice, Reference>(_: Slice, _index: usize) -> Reference {
    never()
}

/// A part of a slice, which must exist.
#[library(intrinsic = Intrinsic::Window)]
pub fn window<Slice, Part>(_: Slice, _start: usize, _len: usize) -> Part {
    never()
}

/// Moves a value out of a place, which must be given another or not be used again.
#[library(intrinsic = Intrinsic::Take)]
pub fn take<T>(_: &mut T) -> T {
    never()
}

/// A struct whose one field is private.
#[library(intrinsic = Intrinsic::Wrap(Wrapped::SHAPE))]
pub fn wrap<T, Wrapped: Shaped>(_: T) -> Wrapped {
    never()
}

/// What `ptr::read` does. It is refused for a value with a destructor.
#[library(intrinsic = Intrinsic::Read)]
pub fn copy<T>(_: &T) -> T {
    never()
}

#[library(intrinsic = Intrinsic::Bytes)]
pub fn bytes_of(_: &str) -> &[u8] {
    never()
}

/// The index of an enum's variant.
#[library(intrinsic = Intrinsic::Variant)]
pub fn variant_of<T>(_: &T) -> u32 {
    never()
}

/// Whether [`multiply_add`] may stand for `mul_add`. It is a constant.
#[library(intrinsic = Intrinsic::HasMulAdd(T::TYPE))]
pub fn has_multiply_add<T: Primitive>() -> bool {
    never()
}

#[library(intrinsic = Intrinsic::MulAdd)]
pub fn multiply_add<T>(_value: T, _factor: T, _addend: T) -> T {
    never()
}

/// Whether an operation on these operands may use the target's own `f16`. It is a constant, as is the next.
#[library(intrinsic = Intrinsic::HasHalves(HalfSupport::Arithmetic))]
pub fn has_halves<T>(_operands: T) -> bool {
    never()
}

/// Whether it may use the instructions that pack and unpack two of them.
#[library(intrinsic = Intrinsic::HasHalves(HalfSupport::Packing))]
pub fn packs_halves<T>(_operands: T) -> bool {
    never()
}

/// The elements of a slice of arrays. In this and the next three, the size must be a constant.
#[library(intrinsic = Intrinsic::Reshape(Reshaping::Flattened))]
pub fn flattened<Arrays, Elements>(_: Arrays, _size: usize) -> Elements {
    never()
}

/// The items of a slice as whole arrays.
#[library(intrinsic = Intrinsic::Reshape(Reshaping::Chunks))]
pub fn in_chunks<Items, Arrays>(_: Items, _size: usize) -> Arrays {
    never()
}

/// The bytes of a slice of integers.
#[library(intrinsic = Intrinsic::Reshape(Reshaping::Bytes))]
pub fn bytes_in<T>(_: &[T], _size: usize) -> &[u8] {
    never()
}

/// A slice of what a reference of any kind refers to.
#[library(intrinsic = Intrinsic::Reshape(Reshaping::Alone))]
pub fn alone<Reference, Slice>(_: Reference, _size: usize) -> Slice {
    never()
}

#[library(intrinsic = Intrinsic::Refused("kernels don't support allocation; use an array, or a buffer"))]
pub fn allocated<T>() -> T {
    never()
}

/// What a `MaybeUninit` holds before it is written.
#[library(intrinsic = Intrinsic::Uninitialised(TypeName::of::<T>))]
pub fn uninitialised<T>() -> T {
    never()
}

#[library(intrinsic = Intrinsic::IsReference(TypeName::of::<T>))]
pub fn is_reference<T>() -> bool {
    never()
}

#[library(intrinsic = Intrinsic::Refused("kernels don't support this for a reference or a type with `Drop`"))]
pub fn not_plain() {
    never()
}

/// How many items the first pointer lies beyond the second.
#[library(intrinsic = Intrinsic::Distance { ty: TypeName::of::<T>, is_exact: true })]
pub fn distance<T>(_: *const T, _: *const T) -> isize {
    never()
}

/// The same, or any number if the two can't overlap.
#[library(intrinsic = Intrinsic::Distance { ty: TypeName::of::<T>, is_exact: false })]
pub fn lead<T>(_: *const T, _: *const T) -> isize {
    never()
}

/// A pointer to a `T`, so many further on.
#[library(intrinsic = Intrinsic::Offset(TypeName::of::<T>))]
pub fn offset<T, Pointer>(_: Pointer, _count: isize) -> Pointer {
    never()
}

#[library(intrinsic = Intrinsic::Write(TypeName::of::<T>))]
pub fn write_through<T>(_: *mut T, _: T) {
    never()
}

#[library(intrinsic = Intrinsic::SliceFrom(TypeName::of::<T>))]
pub fn slice_from<T, Slice>(_: *const T, _len: usize) -> Slice {
    never()
}
