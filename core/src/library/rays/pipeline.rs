//! What the shaders of a ray-tracing pipeline say to each other.

use super::Ray;
use crate::__private::more_stages::Output;
use crate::__private::ray_stages::{HitAttributes, attributes_layout};
use crate::__private::stage::admitted;
use crate::ir::constraints::AnyType;
use crate::library::intrinsics::same;
use crate::library::op_types::{Exclusive, OpArgument};
use crate::shadow::{Intrinsic, OpParameter, never};
use crate::spirv::{self, StorageClass};
use glam::Vec3;
use spirula_compiler::stage::{Passage, Port, StageCall};
use spirula_device::{AccelerationStructure, DeviceType};
use spirula_macros::{library, op};
use std::fmt;
use std::marker::PhantomData;

/// A kind of ray: where its shaders are in the shader binding table, and the payload `P` that they share with it.
#[library]
pub struct RayType<P> {
    offset: u32,
    stride: u32,
    miss: u32,
    payload: PhantomData<P>,
}

/// Some callable shaders in the shader binding table, and the data `D` that they share with their caller.
#[library]
pub struct Callable<D> {
    first: u32,
    count: u32,
    data: PhantomData<D>,
}

/// What an any-hit shader makes of a candidate.
// The compiler knows the order. A panic gives the first.
#[library]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The ray goes on as if there were nothing.
    Ignore,
    /// It is a hit, and the ray looks for a closer one.
    Accept,
    /// It is a hit, and the ray looks no further.
    AcceptAndEnd,
}

/// Where an intersection shader reports hits with the attributes `A`.
pub struct Hits<A>(PhantomData<A>);

#[diagnostic::do_not_recommend]
impl<A: DeviceType> Output for Hits<A> {
    type Link = HitAttributes<A>;
    const PORT: Port = {
        attributes_layout::<A>();
        Port::Hits
    };
}

macro_rules! shared_with_shaders {
    ($($kind:ident { $($field:ident)* }: $marker:ident in $class:ident;)*) => {$(
        /// Stands for a `T` that an op takes in a variable of this class.
        struct $marker<T>(PhantomData<T>);

        #[diagnostic::do_not_recommend]
        impl<T: DeviceType> OpArgument for Exclusive<$marker<T>> {
            type Declared = AnyType;
            const PARAMETER: OpParameter = OpParameter::Variable(StorageClass::$class, admitted(T::LAYOUT, Passage::Payload));
        }

        #[library]
        impl<T> Clone for $kind<T> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<T> Copy for $kind<T> {}

        impl<T> fmt::Debug for $kind<T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($kind))$(.field(stringify!($field), &self.$field))*.finish()
            }
        }
    )*};
}

shared_with_shaders! {
    RayType { offset stride miss }: Payload in RayPayloadKHR;
    Callable { first count }: CallableData in CallableDataKHR;
}

#[op(is = spirv::TraceRayKHR)]
#[allow(clippy::too_many_arguments, reason = "they are the op's")]
fn trace_ray<P>(
    scene: &AccelerationStructure,
    flags: u32,
    mask: u32,
    offset: u32,
    stride: u32,
    miss: u32,
    origin: Vec3,
    near: f32,
    direction: Vec3,
    far: f32,
    payload: &mut Payload<P>,
);

#[op(is = spirv::ExecuteCallableKHR)]
fn execute<D>(index: u32, data: &mut CallableData<D>);

#[op(is = spirv::ReportIntersectionKHR)]
fn report_intersection(distance: f32, kind: u32) -> bool;

#[library(intrinsic = Intrinsic::Stage(StageCall::SetHitAttributes(attributes_layout::<A>())))]
fn set_attributes<A: DeviceType>(_: A) {
    never()
}

#[library]
impl<P> RayType<P> {
    /// The rays of the first hit group and the first miss shader.
    #[allow(clippy::new_without_default, reason = "it is for constants")]
    pub const fn new() -> Self {
        Self { offset: 0, stride: 0, miss: 0, payload: PhantomData }
    }

    /// The same, whose hit group is at the instance's offset, plus `offset`, plus `stride` for each earlier geometry.
    ///
    /// # Panics
    ///
    /// If either is above 15, since Vulkan takes four bits of each.
    #[must_use]
    pub const fn hit_groups(self, offset: u32, stride: u32) -> Self {
        assert!(offset < 16 && stride < 16, "the offset and the stride of hit groups are below 16");
        Self { offset, stride, ..self }
    }

    /// The same, with the miss shader at `index`.
    #[must_use]
    pub const fn miss(self, index: u16) -> Self {
        Self { miss: index as u32, ..self }
    }
}

/// Tracing an [`AccelerationStructure`] from a shader of a ray-tracing pipeline.
#[library]
pub trait Trace {
    /// Runs the shaders that `ray` meets, which may change `payload`. It panics for a ray that Vulkan doesn't allow.
    fn trace<P: DeviceType>(&self, kind: RayType<P>, ray: Ray, payload: &mut P);
}

#[library]
impl Trace for AccelerationStructure {
    #[requires(RayGenerationStage | ClosestHitStage | MissStage)]
    fn trace<P: DeviceType>(&self, kind: RayType<P>, ray: Ray, payload: &mut P) {
        let RayType { offset, stride, miss, .. } = kind;
        let flags = ray.checked_flags();
        trace_ray::<P>(
            self,
            flags,
            ray.mask,
            offset,
            stride,
            miss,
            ray.origin,
            ray.near,
            ray.direction,
            ray.far,
            same(payload),
        );
    }
}

#[library]
impl<D> Callable<D> {
    /// The callable shader at `index`.
    pub const fn new(index: u32) -> Self {
        Self { first: index, count: 1, data: PhantomData }
    }

    /// The `count` shaders from there on.
    #[must_use]
    pub const fn count(self, count: u32) -> Self {
        Self { count, ..self }
    }
}

#[library]
impl<D: DeviceType> Callable<D> {
    /// Runs the first shader, which may change `data`.
    #[requires(RayGenerationStage | ClosestHitStage | MissStage | CallableStage)]
    pub fn call(self, data: &mut D) {
        self.call_at(0, data);
    }

    /// Runs the one that is `offset` after it. It panics unless that is below the count.
    #[requires(RayGenerationStage | ClosestHitStage | MissStage | CallableStage)]
    pub fn call_at(self, offset: u32, data: &mut D) {
        assert!(offset < self.count, "there is no such callable shader");
        execute::<D>(self.first.wrapping_add(offset), same(data));
    }
}

#[library]
impl<A: DeviceType> Hits<A> {
    /// Offers a hit, and says whether it was accepted. `kind` is what `hit_kind` then gives, and it panics from 128 up.
    #[requires(IntersectionStage)]
    pub fn report(&self, distance: f32, kind: u32, attributes: A) -> bool {
        assert!(kind < 128, "the kind of a hit is below 128");
        set_attributes(attributes);
        report_intersection(distance, kind)
    }
}
