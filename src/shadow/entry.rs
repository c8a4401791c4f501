//! What `#[kernel]` adds to a function: its parameters' types, its workgroup size and its identity.

use super::{Body, Primitive, Twinned};
use crate::library::support;
use spirula_compiler::{Kernel, KernelParameter, ParameterType, Signature};
use spirula_device::{__private::Parameter, Element};
use std::any::TypeId;

/// The type of a kernel's parameter, as the compiler needs it.
#[diagnostic::on_unimplemented(
    message = "a kernel can't take `{Self}`",
    label = "not a parameter of a kernel",
    note = "a kernel takes integers, floats and `bool` by value, and buffers of them as `&[T]` or `&mut [T]`",
    note = "`usize` and `isize` have 32 bits in a kernel, so a buffer can't hold them: use `u32` or `i32`"
)]
pub trait Described {
    const TYPE: ParameterType;
}

#[diagnostic::do_not_recommend]
impl<T: Primitive + Parameter> Described for T {
    const TYPE: ParameterType = ParameterType::Scalar(T::TYPE);
}

#[diagnostic::do_not_recommend]
impl<T: Primitive + Element> Described for &[T] {
    const TYPE: ParameterType = ParameterType::Slice { element: T::TYPE, is_mutable: false };
}

#[diagnostic::do_not_recommend]
impl<T: Primitive + Element> Described for &mut [T] {
    const TYPE: ParameterType = ParameterType::Slice { element: T::TYPE, is_mutable: true };
}

pub const fn parameter<T: Described>(name: &'static str) -> KernelParameter {
    KernelParameter { name, ty: T::TYPE }
}

/// One dimension of a workgroup, given as written and as a wide number.
#[track_caller]
pub const fn extent<T: Primitive + Ord>(_written: T, size: i128) -> u32 {
    assert!(size >= 1 && size <= u32::MAX as i128, "a workgroup's size is a whole number from 1 up");
    size as u32
}

/// The kernel whose twin `_call` would call. Each kernel, and each instantiation of one, has its own closure type.
pub fn kernel<B: Body, Kind, F: FnOnce() -> Twinned<(), B, Kind> + 'static>(signature: Signature, _call: F) -> Kernel {
    Kernel::new(TypeId::of::<F>(), signature, B::describe, support::SUPPORT)
}
