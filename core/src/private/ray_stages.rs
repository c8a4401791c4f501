//! What the attributes of the feature `ray-tracing` add to a function.

use super::stage::{admitted, port};
use crate::ray_tracing::{Callable, RayType, Verdict};
use spirula_compiler::KernelParameter;
use spirula_compiler::layout::Layout;
use spirula_compiler::stage::{Passage, Port};
use spirula_device::DeviceType;
use std::marker::PhantomData;

/// The attributes of a triangle.
pub type Barycentrics = glam::Vec2;

/// What passes between the shaders of a hit group.
pub struct HitAttributes<T>(PhantomData<T>);

#[diagnostic::on_unimplemented(
    message = "an any-hit shader can't return `{Self}`",
    label = "return a `Verdict`, such as `Verdict::Accept`"
)]
pub trait AnyHitOutput: DeviceType {}

#[diagnostic::do_not_recommend]
impl AnyHitOutput for Verdict {}

pub const fn any_hit_result<T: AnyHitOutput>() -> &'static Layout {
    T::LAYOUT
}

#[track_caller]
pub const fn ray_payload<T: DeviceType>(name: &'static str, _: RayType<T>) -> KernelParameter {
    port(name, Port::Payload(admitted(T::LAYOUT, Passage::Payload)))
}

#[track_caller]
pub const fn callable_data<T: DeviceType>(name: &'static str, _: Callable<T>) -> KernelParameter {
    port(name, Port::Payload(admitted(T::LAYOUT, Passage::Payload)))
}

#[track_caller]
pub const fn hit_attributes<T: DeviceType>(name: &'static str) -> KernelParameter {
    port(name, Port::HitAttributes(attributes_layout::<T>()))
}

#[track_caller]
pub(crate) const fn attributes_layout<T: DeviceType>() -> &'static Layout {
    assert!(
        T::LAYOUT.unpacked_size() <= 32,
        "the attributes of a hit have room for 8 numbers of up to 32 bits, which is what Vulkan guarantees"
    );
    admitted(T::LAYOUT, Passage::Payload)
}
