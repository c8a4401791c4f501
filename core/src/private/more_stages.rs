//! What the attributes of the feature `stages` add to a function.

use super::stage::{VertexOutput, admitted, port, vertex_result};
use crate::shadow::Primitive;
use glam::UVec3;
use spirula_compiler::KernelParameter;
use spirula_compiler::layout::Layout;
use spirula_compiler::stage::{Passage, Port, Stage};
use spirula_device::DeviceType;
use std::marker::PhantomData;

pub use crate::library::stages::tessellation::TessellationLevels;
pub use crate::stages::Entry;

/// What passes between two stages. Each is only a name, by which rustc tells whether they agree.
pub struct Vertices<Varyings>(PhantomData<Varyings>);
pub struct Patches<Varyings, PerPatch, const VERTICES: usize>(PhantomData<(Varyings, PerPatch)>);
pub struct TaskPayload<T>(PhantomData<T>);

#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an array of vertices",
    label = "take `[V; N]`, where `V` is what the stage before gives, such as `(Vec4, T)`"
)]
pub trait VertexArray: DeviceType {
    type Vertex: VertexOutput;
    type Varyings;
    type Patches<PerPatch>;
    const LEN: usize;
}

#[diagnostic::do_not_recommend]
impl<V: VertexOutput, const N: usize> VertexArray for [V; N] {
    type Vertex = V;
    type Varyings = V::Varyings;
    type Patches<PerPatch> = Patches<V::Varyings, PerPatch, N>;
    const LEN: usize = N;
}

#[diagnostic::on_unimplemented(
    message = "a tessellation control shader can't return `{Self}`",
    label = "return a vertex and the values of the patch, as in `((Vec4, T), TessellationLevels)`"
)]
pub trait ControlOutput: DeviceType {
    type Vertex: VertexOutput;
    type PerPatch: DeviceType;
    type Patches<const N: usize>;
}

#[diagnostic::do_not_recommend]
impl<V: VertexOutput, P: DeviceType> ControlOutput for (V, P) {
    type Vertex = V;
    type PerPatch = P;
    type Patches<const N: usize> = Patches<V::Varyings, P, N>;
}

#[diagnostic::on_unimplemented(
    message = "a task shader can't return `{Self}`",
    label = "return the number of mesh workgroups to start, as a `UVec3`"
)]
pub trait TaskOutput: DeviceType {}

#[diagnostic::do_not_recommend]
impl TaskOutput for UVec3 {}

#[diagnostic::on_unimplemented(
    message = "`{Self}` is not the output of a stage",
    label = "expected `Points`, `LineStrip`, `TriangleStrip`, `Mesh` or `Hits`"
)]
pub trait Output {
    /// What the next stage takes.
    type Link;
    const PORT: Port;
}

#[track_caller]
pub const fn control_result<T: ControlOutput>() -> &'static Layout {
    vertex_result::<T::Vertex>();
    admitted(T::PerPatch::LAYOUT, Passage::Patch);
    T::LAYOUT
}

pub const fn task_result<T: TaskOutput>() -> &'static Layout {
    T::LAYOUT
}

#[track_caller]
pub const fn vertices<T: VertexArray>(name: &'static str, stage: Stage) -> KernelParameter {
    vertex_result::<T::Vertex>();
    match stage {
        Stage::Geometry => {
            assert!(matches!(T::LEN, 1..=4 | 6), "a geometry shader takes 1, 2 or 3 vertices, or 4 or 6 with adjacency")
        }
        _ => assert!(matches!(T::LEN, 1..=32), "a patch has from 1 to 32 vertices"),
    }
    port(name, Port::Vertices(T::LAYOUT))
}

#[track_caller]
pub const fn patch<T: DeviceType>(name: &'static str) -> KernelParameter {
    port(name, Port::Patch(admitted(T::LAYOUT, Passage::Patch)))
}

#[track_caller]
pub const fn stage_output<T: Output>(name: &'static str, stage: Stage) -> KernelParameter {
    match stage {
        Stage::Geometry => {
            assert!(
                matches!(T::PORT, Port::Strip(_)),
                "a geometry shader's output is `Points`, `LineStrip` or `TriangleStrip`"
            );
        }
        Stage::Mesh => assert!(matches!(T::PORT, Port::Mesh(_)), "a mesh shader's output is a `Mesh`"),
        _ => assert!(matches!(T::PORT, Port::Hits), "an intersection shader's output is `Hits`"),
    }
    port(name, T::PORT)
}

/// The vertices of a patch or the invocations of a geometry shader, given as written and as a wide number.
#[track_caller]
pub const fn stage_count<T: Primitive + Ord>(_written: T, count: i128) -> u32 {
    assert!(count >= 1 && count <= 32, "this is a whole number from 1 to 32, which is what Vulkan guarantees");
    count as u32
}
