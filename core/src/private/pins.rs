//! Where an entry point and its parameters are in an exported module.

use crate::shadow::{Data, Primitive};
use spirula_compiler::layout::Marks;
use spirula_compiler::syntax::Constant;
use spirula_compiler::{KernelParameter, ParameterType, Pin};
use spirula_device::__private::Parameter;

#[track_caller]
pub const fn entry_name(name: &'static str) -> &'static str {
    let mut bytes = name.as_bytes();
    while let [1..=255, rest @ ..] = bytes {
        bytes = rest;
    }
    assert!(!name.is_empty() && bytes.is_empty(), "the name of an entry point can't be empty, or hold a NUL");
    name
}

#[track_caller]
pub const fn pinned(parameter: KernelParameter, pin: Pin) -> KernelParameter {
    let is_plain = matches!(parameter.ty, ParameterType::Value(layout) if layout.holds.handle.is_none());
    match pin {
        Pin::PushConstant { offset } => {
            assert!(
                is_plain,
                "a push constant is a value with no handle in it; give a buffer or a texture a `#[binding]`"
            );
            assert!(
                offset.is_multiple_of(4) && offset < 1 << 16,
                "the offset of push constants is a multiple of 4 below 65,536"
            );
        }
        Pin::TaskPayload => {
            let fits = matches!(parameter.ty, ParameterType::Workgroup { layout, .. } if layout.size <= 16_384);
            assert!(fits, "a task's payload has at most 16,384 bytes, which is what Vulkan guarantees");
        }
        Pin::ShaderRecord => assert!(is_plain, "a shader record is a value with no handle in it"),
        _ => {}
    }
    KernelParameter { pin, ..parameter }
}

/// Where the first `Item` comes after a header, which is the element of the slice `T`.
#[track_caller]
pub const fn after_header<T: Parameter, Item>() -> u32 {
    let ParameterType::Slice { element, .. } = T::TYPE else { unreachable!() };
    let offset = element.size.next_multiple_of(align_of::<Item>());
    assert!(offset.is_multiple_of(4), "the items after a header must start at a multiple of 4 bytes; pad the header");
    offset as u32
}

#[track_caller]
pub const fn located(attribute: KernelParameter, marks: Marks) -> KernelParameter {
    let has_own = matches!(attribute.ty, ParameterType::Slice { element, .. } if element.has_mark(None));
    assert!(!has_own, "the fields of this attribute have locations of their own; keep those or this one");
    KernelParameter { marks, ..attribute }
}

pub const fn with_default(constant: KernelParameter, default: fn() -> Constant) -> KernelParameter {
    KernelParameter { default: Some(default), ..constant }
}

pub fn default_constant<T: Primitive + Data>(value: T) -> Constant {
    value.constant()
}
