//! The output of a mesh shader.
//!
//! Vulkan leaves much undefined here: counts that differ in a workgroup or come twice, a write beyond them, an index that
//! is unwritten or too large. So one call sets the counts and writes all that they cover.

use super::geometry::deliver_vertex;
use crate::__private::more_stages::{Output, Vertices};
use crate::__private::stage::{VertexOutput, WithPrimitive, admitted, vertex_result};
use crate::library::barriers::workgroup_barrier;
use crate::library::builtins::{local_id, workgroup_size};
use crate::library::intrinsics::same;
use crate::shadow::{Intrinsic, never};
use crate::spirv;
use glam::{UVec2, UVec3};
use spirula_compiler::dialect::WorkgroupBroadcast;
use spirula_compiler::dialect::graphics::{Clear, Outlet};
use spirula_compiler::stage::{MeshOutput, Passage, Port, StageCall};
use spirula_device::DeviceType;
use spirula_macros::{library, op};
use std::marker::PhantomData;

const OF_VERTEX: u32 = Outlet::Main.word();
const OF_PRIMITIVE: u32 = Outlet::Whole.word();

/// Where a workgroup of a mesh shader emits up to `VERTICES` of `V`, and up to `PRIMITIVES` of `P`.
pub struct Mesh<V, P, const VERTICES: usize, const PRIMITIVES: usize>(PhantomData<(V, P)>);

/// The indices of a primitive's vertices: a `u32`, a `UVec2` or a `UVec3`, alone or in a pair with the primitive's values.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a primitive of a mesh",
    label = "use `UVec3` for a triangle, `UVec2` for a line, `u32` for a point, or a pair such as `(UVec3, T)`"
)]
pub trait MeshPrimitive: DeviceType {
    #[doc(hidden)]
    type Indices;
    #[doc(hidden)]
    type Values: DeviceType;
    #[doc(hidden)]
    type Link<Varyings>;
    #[doc(hidden)]
    const CORNERS: u32;
    #[doc(hidden)]
    const IS_PAIR: bool;
}

macro_rules! primitives {
    ($($corners:literal $indices:ident)*) => {$(
        #[diagnostic::do_not_recommend]
        impl MeshPrimitive for $indices {
            type Indices = Self;
            type Values = ();
            type Link<Varyings> = Varyings;
            const CORNERS: u32 = $corners;
            const IS_PAIR: bool = false;
        }

        #[diagnostic::do_not_recommend]
        impl<T: DeviceType> MeshPrimitive for ($indices, T) {
            type Indices = $indices;
            type Values = T;
            type Link<Varyings> = WithPrimitive<Varyings, T>;
            const CORNERS: u32 = $corners;
            const IS_PAIR: bool = true;
        }
    )*};
}

primitives!(1 u32 2 UVec2 3 UVec3);

#[diagnostic::do_not_recommend]
impl<V: VertexOutput, P: MeshPrimitive, const VERTICES: usize, const PRIMITIVES: usize> Output
    for Mesh<V, P, VERTICES, PRIMITIVES>
{
    type Link = Vertices<P::Link<V::Varyings>>;
    const PORT: Port = {
        assert!(
            matches!((VERTICES, PRIMITIVES), (1..=256, 1..=256)),
            "a mesh has room for 1 to 256 vertices and as many primitives, which is what Vulkan guarantees"
        );
        admitted(P::Values::LAYOUT, Passage::Primitive);
        Port::Mesh(MeshOutput {
            vertex: vertex_result::<V>(),
            primitive: P::LAYOUT,
            corners: P::CORNERS,
            vertices: VERTICES as u32,
            primitives: PRIMITIVES as u32,
        })
    };
}

#[op(is = spirv::SetMeshOutputsEXT)]
fn set_counts(vertices: u32, primitives: u32);

#[op(is = WorkgroupBroadcast)]
fn agreed(value: u32) -> u32;

#[op(is = Clear)]
fn clear(outlet: u32, index: u32);

#[library(intrinsic = Intrinsic::Stage(StageCall::Deliver(Outlet::Whole)))]
fn deliver_primitive<P>(_index: u32, _: P) {
    never()
}

/// Calls `visit` with this invocation's share of the indices below `count`, which is at most `most`.
#[library]
fn for_share(count: u32, most: u32, mut visit: impl FnMut(u32)) {
    let size = workgroup_size();
    let id = local_id();
    let step = size.x * size.y * size.z;
    let mut index = (id.z * size.y + id.y) * size.x + id.x;
    if most > step {
        while index < count {
            visit(index);
            index += step;
        }
    } else if index < count {
        visit(index);
    }
}

/// `indices`, or zeros unless all are below `count`.
#[library]
fn existing<P: MeshPrimitive>(indices: P::Indices, count: u32) -> P::Indices {
    if P::CORNERS == 1 {
        let index: u32 = same(indices);
        same(if index < count { index } else { 0 })
    } else if P::CORNERS == 2 {
        let line: UVec2 = same(indices);
        same(if line.max_element() < count { line } else { UVec2::ZERO })
    } else {
        let triangle: UVec3 = same(indices);
        same(if triangle.max_element() < count { triangle } else { UVec3::ZERO })
    }
}

#[library]
impl<V, P: MeshPrimitive, const VERTICES: usize, const PRIMITIVES: usize> Mesh<V, P, VERTICES, PRIMITIVES> {
    /// Emits `vertex(i)` for each `i` below `vertices`, and `primitive(i)` for each below `primitives`.
    ///
    /// The whole workgroup must make this call, which starts with a barrier and shares those calls among the invocations.
    /// If they give different counts, those of one of them hold. It panics if a count is beyond the room.
    #[requires(MeshStage)]
    pub fn emit(
        self,
        vertices: u32,
        primitives: u32,
        mut vertex: impl FnMut(u32) -> V,
        mut primitive: impl FnMut(u32) -> P,
    ) {
        let most_vertices = VERTICES as u32;
        let most_primitives = PRIMITIVES as u32;
        assert!((vertices <= most_vertices) & (primitives <= most_primitives), "the mesh has no room for so many");
        // An invocation that has panicked goes on with nonsense, until a barrier can stop the workgroup.
        let counts = agreed((vertices << 16) | (primitives & 0xffff));
        workgroup_barrier();
        let vertices = (counts >> 16).min(most_vertices);
        let primitives = if vertices == 0 { 0 } else { (counts & 0xffff).min(most_primitives) };
        set_counts(vertices, primitives);
        for_share(vertices, most_vertices, |index| clear(OF_VERTEX, index));
        for_share(primitives, most_primitives, |index| clear(OF_PRIMITIVE, index));
        for_share(vertices, most_vertices, |index| deliver_vertex(index, vertex(index)));
        for_share(primitives, most_primitives, |index| {
            if P::IS_PAIR {
                let (indices, values): (P::Indices, P::Values) = same(primitive(index));
                deliver_primitive(index, (existing::<P>(indices, vertices), values));
            } else {
                deliver_primitive(index, existing::<P>(same(primitive(index)), vertices));
            }
        });
    }
}
