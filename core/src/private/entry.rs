//! What `#[kernel]` adds to a function: its parameters' types, its workgroup size and its identity.

use crate::library::support;
use crate::shadow::{Data, Describe, Primitive, TwinResult};
use spirula_compiler::compound::Compound;
use spirula_compiler::layout::{Marks, Parts};
use spirula_compiler::{Kernel, KernelParameter, ParameterType, Pin, Share, Signature};
use spirula_device::__private::{CompoundParameter, Home, Parameter};
use spirula_device::{DeviceType, LaunchSize};
use std::any::TypeId;
use std::panic::Location;

/// `Into<LaunchSize>`, with an error that says what that is.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not the size of a launch",
    label = "expected a `usize`, a `[usize; 2]`, a `[usize; 3]` or a `Grid`",
    note = "after the device, `launch` takes the number of invocations, and then the kernel's arguments"
)]
pub trait IntoLaunchSize: Into<LaunchSize> {}

#[diagnostic::do_not_recommend]
impl<T: Into<LaunchSize>> IntoLaunchSize for T {}

/// Lets a bound give a type another name.
pub trait Same {
    type Type: ?Sized;
}

impl<T: ?Sized> Same for T {
    type Type = T;
}

/// The macro then says where it is declared.
pub(super) const fn described(name: &'static str, ty: ParameterType) -> KernelParameter {
    KernelParameter {
        name,
        ty,
        is_borrowed: false,
        pin: Pin::Free,
        marks: Marks::NONE,
        default: None,
        location: Location::caller(),
    }
}

#[track_caller]
pub const fn parameter<T: Parameter>(name: &'static str, share: Share) -> KernelParameter {
    admit(T::TYPE);
    let ty = match T::TYPE {
        ParameterType::Slice { element, is_writable, .. } => ParameterType::Slice { element, is_writable, share },
        other => other,
    };
    described(name, ty).with_type(ty)
}

/// Fails to evaluate unless a launch can pass a `ty`.
#[track_caller]
const fn admit(ty: ParameterType) {
    match ty {
        ParameterType::Slice { element, is_writable: true, .. } => Home::Buffer.admit(element),
        ParameterType::Slice { element, .. } => Home::SharedBuffer.admit(element),
        ParameterType::Value(layout) => {
            Home::Argument.admit(if let Parts::Reference(target) = layout.parts { target } else { layout });
        }
        _ => {}
    }
}

#[track_caller]
pub const fn compound_parameter<T: CompoundParameter>(name: &'static str) -> KernelParameter {
    admit_parts(T::COMPOUND, false);
    described(name, ParameterType::Compound(T::COMPOUND))
}

#[track_caller]
const fn admit_parts(compound: &Compound, is_optional: bool) {
    match *compound {
        Compound::Plain(ParameterType::Value(layout)) if is_optional && layout.holds.handle.is_some() => {
            panic!("an `Option` can't hold a texture or a sampler, since a launch must bind every handle")
        }
        Compound::Plain(ty) => admit(ty),
        Compound::Struct(_, mut fields) | Compound::Tuple(mut fields) => {
            while let [field, rest @ ..] = fields {
                admit_parts(field, is_optional);
                fields = rest;
            }
        }
        Compound::Array(part, _) | Compound::Reference(part) => admit_parts(part, is_optional),
        Compound::Optional(_, value) => admit_parts(value, true),
    }
}

pub const fn function_parameter(name: &'static str) -> KernelParameter {
    described(name, ParameterType::Function)
}

#[track_caller]
pub const fn workgroup_memory<T: DeviceType>(name: &'static str, is_zeroed: bool) -> KernelParameter {
    Home::Workgroup.admit(T::LAYOUT);
    described(name, ParameterType::Workgroup { layout: T::LAYOUT, is_zeroed })
}

#[track_caller]
pub const fn workgroup_slice<T: DeviceType>(name: &'static str, is_zeroed: bool) -> KernelParameter {
    Home::Workgroup.admit(T::LAYOUT);
    described(name, ParameterType::WorkgroupSlice { element: T::LAYOUT, is_zeroed })
}

pub const fn spec_constant<T: Primitive + DeviceType>(name: &'static str) -> KernelParameter {
    described(name, ParameterType::Constant(T::LAYOUT))
}

/// `kernel`, with `value` for its next specialisation constant.
pub fn specialised(kernel: Kernel, value: impl Primitive + Data) -> Kernel {
    kernel.specialised(&value.constant())
}

#[track_caller]
pub const fn chunks(len: usize) -> Share {
    assert!(len >= 1 && len <= u32::MAX as usize, "a chunk's length is a whole number from 1 up");
    Share::Chunk(len as u32)
}

/// One dimension of a workgroup, given as written and as a wide number.
#[track_caller]
pub const fn extent<T: Primitive + Ord>(_written: T, size: i128) -> u32 {
    assert!(size >= 1 && size <= u32::MAX as i128, "a workgroup's size is a whole number from 1 up");
    size as u32
}

/// The same for the size of a subgroup.
#[track_caller]
pub const fn subgroup_extent<T: Primitive + Ord>(_written: T, size: i128) -> Option<u32> {
    assert!(size >= 1 && size <= 128 && size.count_ones() == 1, "a subgroup's size is a power of two, from 1 to 128");
    Some(size as u32)
}

/// The kernel whose twin `_call` would call. Each kernel, and each instantiation of one, has its own closure type.
pub fn kernel<R, B: Describe, Kind, F: FnOnce() -> TwinResult<R, B, Kind> + 'static>(
    signature: Signature,
    _call: F,
) -> Kernel {
    Kernel::new(TypeId::of::<F>(), signature, B::describe, support::SUPPORT)
}
