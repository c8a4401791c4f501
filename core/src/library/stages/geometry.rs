//! The output of a geometry shader.

use crate::__private::more_stages::{Output, Vertices};
use crate::__private::stage::{VertexOutput, vertex_result};
use crate::library::intrinsics::same;
use crate::shadow::{Intrinsic, never};
use crate::spirv;
use spirula_compiler::dialect::graphics::Outlet;
use spirula_compiler::stage::{Port, StageCall, StripOutput};
use spirula_macros::{library, op};
use std::marker::PhantomData;

/// Where a geometry shader emits up to `VERTICES` of `V`, which make primitives of `CORNERS` each.
pub struct Strip<V, const CORNERS: usize, const VERTICES: usize>(PhantomData<V>);

/// An output of points.
pub type Points<V, const VERTICES: usize> = Strip<V, 1, VERTICES>;
/// An output of lines, each of which starts where the one before it ends.
pub type LineStrip<V, const VERTICES: usize> = Strip<V, 2, VERTICES>;
/// An output of triangles, each of which shares an edge with the one before it.
pub type TriangleStrip<V, const VERTICES: usize> = Strip<V, 3, VERTICES>;

#[diagnostic::do_not_recommend]
impl<V: VertexOutput, const CORNERS: usize, const VERTICES: usize> Output for Strip<V, CORNERS, VERTICES> {
    type Link = Vertices<V::Varyings>;
    const PORT: Port = {
        assert!(matches!(CORNERS, 1..=3), "a strip is of points, lines or triangles");
        assert!(matches!(VERTICES, 1..=1024), "a geometry shader has room for 1 to 1,024 vertices");
        Port::Strip(StripOutput { vertex: vertex_result::<V>(), corners: CORNERS as u32, vertices: VERTICES as u32 })
    };
}

#[op(is = spirv::EmitVertex)]
fn emit_vertex();

#[op(is = spirv::EndPrimitive)]
fn end_primitive();

/// Writes the outputs of a vertex. Only a mesh has them at an index.
#[library(intrinsic = Intrinsic::Stage(StageCall::Deliver(Outlet::Main)))]
pub fn deliver_vertex<V>(_index: u32, _: V) {
    never()
}

#[library]
impl<V, const CORNERS: usize, const VERTICES: usize> Strip<V, CORNERS, VERTICES> {
    /// Adds a vertex. It panics if there is no room for one more.
    #[requires(GeometryStage)]
    pub fn emit(&mut self, vertex: V) {
        let count: &mut u32 = same(self);
        assert!(*count < VERTICES as u32, "the output has no room for another vertex");
        *count += 1;
        deliver_vertex(0, vertex);
        emit_vertex();
    }

    /// Makes the next vertex the first of a new strip.
    #[requires(GeometryStage)]
    pub fn end_strip(&mut self) {
        end_primitive();
    }
}
