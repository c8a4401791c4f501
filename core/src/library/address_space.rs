//! Where a reference leads, and OpenCL's explicit casts from a generic pointer.

use crate::shadow::Intrinsic;
use crate::spirv::StorageClass;
use spirula_macros::library;

const GLOBAL: u32 = StorageClass::CrossWorkgroup.word();
const LOCAL: u32 = StorageClass::Workgroup.word();
const PRIVATE: u32 = StorageClass::Function.word();

#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a reference",
    label = "only a reference has an address space"
)]
pub trait Reference {}

impl<T: ?Sized> Reference for &T {}
impl<T: ?Sized> Reference for &mut T {}

/// `reference` if it leads into a buffer. It needs OpenCL's `GenericPointer`, and panics on the host.
#[library]
#[requires(GenericPointer)]
pub fn to_global<R: Reference>(reference: R) -> Option<R> {
    if is_in(&reference, GLOBAL) { Some(reference) } else { None }
}

/// `reference` if it leads into workgroup memory. It needs OpenCL's `GenericPointer`, and panics on the host.
#[library]
#[requires(GenericPointer)]
pub fn to_local<R: Reference>(reference: R) -> Option<R> {
    if is_in(&reference, LOCAL) { Some(reference) } else { None }
}

/// `reference` if it leads to a value of the invocation's own. It needs OpenCL's `GenericPointer`, and panics on the
/// host.
#[library]
#[requires(GenericPointer)]
pub fn to_private<R: Reference>(reference: R) -> Option<R> {
    if is_in(&reference, PRIVATE) { Some(reference) } else { None }
}

/// Whether `place` is the invocation's own, and so is in neither a buffer nor workgroup memory. On the host it always is.
///
/// It needs no capability, and is a constant unless the reference was chosen at run time. A function through whose
/// argument invocations exchange values can assert that it is false.
// A shared reference may lead to a copy.
#[library(intrinsic = Intrinsic::IsPrivate)]
pub fn is_private<T: ?Sized>(place: &mut T) -> bool {
    _ = place;
    true
}

#[library(intrinsic = Intrinsic::IsIn)]
fn is_in<R: Reference>(_: &R, _class: u32) -> bool {
    panic!("only a launched kernel can do this; the host has no address spaces")
}
