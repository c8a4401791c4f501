//! Rays, and the two ways to trace them: by a query, and through a pipeline of shaders.

pub mod inputs;
pub mod pipeline;
pub mod query;

use super::op_types::{OpArgument, Shared};
use crate::ir::constraints::AnyType;
use crate::shadow::OpParameter;
use crate::spirv::RayFlags;
use glam::Vec3;
use spirula_compiler::handle::HandleType;
use spirula_device::AccelerationStructure;
use spirula_macros::library;

const OPAQUE: u32 = RayFlags::OpaqueKHR.word();
const TRANSPARENT: u32 = RayFlags::NoOpaqueKHR.word();
const FIRST_HIT: u32 = RayFlags::TerminateOnFirstHitKHR.word();
const SKIP_CLOSEST_HIT: u32 = RayFlags::SkipClosestHitShaderKHR.word();
const CULL_BACK: u32 = RayFlags::CullBackFacingTrianglesKHR.word();
const CULL_FRONT: u32 = RayFlags::CullFrontFacingTrianglesKHR.word();

#[diagnostic::do_not_recommend]
impl OpArgument for Shared<AccelerationStructure> {
    type Declared = AnyType;
    const PARAMETER: OpParameter = OpParameter::Handle { ty: HandleType::AccelerationStructure, is_writable: false };
}

/// A ray, and what it can hit. Distances along it are multiples of its direction.
#[library]
#[derive(Clone, Copy, Debug)]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec3,
    /// How far it goes in a distance of 1.
    pub direction: Vec3,
    near: f32,
    far: f32,
    mask: u32,
    flags: u32,
}

#[library]
impl Ray {
    /// A ray with no end, which can hit everything.
    pub const fn new(origin: Vec3, direction: Vec3) -> Self {
        Self { origin, direction, near: 0.0, far: f32::MAX, mask: 0xff, flags: 0 }
    }

    /// The same, where only hits between these distances count.
    #[must_use]
    pub const fn between(self, near: f32, far: f32) -> Self {
        Self { near, far, ..self }
    }

    /// The same, for only the instances whose mask has one of these bits.
    #[must_use]
    pub const fn mask(self, bits: u8) -> Self {
        Self { mask: bits as u32, ..self }
    }

    /// The same, passing through the clockwise side of triangles.
    #[must_use]
    pub const fn cull_back(self) -> Self {
        self.flagged(CULL_BACK, CULL_FRONT)
    }

    /// The same, passing through the counter-clockwise side instead.
    #[must_use]
    pub const fn cull_front(self) -> Self {
        self.flagged(CULL_FRONT, CULL_BACK)
    }

    /// The same, ending at any hit, which may not be the closest.
    #[must_use]
    pub const fn first_hit(self) -> Self {
        self.flagged(FIRST_HIT, 0)
    }

    /// The same, with no any-hit shader.
    #[must_use]
    pub const fn opaque(self) -> Self {
        self.flagged(OPAQUE, TRANSPARENT)
    }

    /// The same, with any-hit shaders for all geometry.
    #[must_use]
    pub const fn transparent(self) -> Self {
        self.flagged(TRANSPARENT, OPAQUE)
    }

    /// The same, with no closest-hit shader.
    #[must_use]
    pub const fn skip_closest_hit(self) -> Self {
        self.flagged(SKIP_CLOSEST_HIT, 0)
    }

    const fn flagged(self, set: u32, cleared: u32) -> Self {
        Self { flags: (self.flags & !cleared) | set, ..self }
    }

    /// Panics unless Vulkan allows the ray, and gives its flags. A ray from a buffer may have any bits.
    fn checked_flags(self) -> u32 {
        // On the bits, since `fast_math` would take every float for finite.
        let magnitude = |it: f32| it.to_bits() & 0x7fff_ffff;
        let largest = |it: Vec3| magnitude(it.x).max(magnitude(it.y)).max(magnitude(it.z));
        let infinity = f32::INFINITY.to_bits();
        assert!(
            largest(self.origin).max(largest(self.direction)) < infinity,
            "a ray's origin and direction must be finite"
        );
        let near = if self.near == 0.0 { 0 } else { self.near.to_bits() };
        assert!((near <= self.far.to_bits()) & (self.far.to_bits() <= infinity), "a ray must have `0 <= near <= far`");
        let known = self.flags & (OPAQUE | TRANSPARENT | FIRST_HIT | SKIP_CLOSEST_HIT | CULL_BACK | CULL_FRONT);
        // Each of these two excludes the next bit.
        known & !((known & (OPAQUE | CULL_BACK)) << 1)
    }
}
