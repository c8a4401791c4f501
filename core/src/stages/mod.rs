//! Tessellation, geometry, task and mesh shaders, and the resources that only your own renderer binds. `docs/stages.md`
//! is the guide.

mod shaders;

pub use crate::library::image::atomics::AtomicTexel;
pub use crate::library::image::foreign::{
    Descriptor, Descriptors, InputAttachment, MultisampledTexture2d, OpenDescriptors,
};
pub use crate::library::stages::address::Address;
pub use crate::library::stages::debug_print::{PrintfValues, debug_printf};
pub use crate::library::stages::geometry::{LineStrip, Points, Strip, TriangleStrip};
pub use crate::library::stages::inputs::{
    base_instance, base_vertex, draw_index, invocation_id, primitive_id, view_index,
};
pub use crate::library::stages::inputs::{layer, point_coord, sample_index, sample_position, shading_rate};
pub use crate::library::stages::inputs::{tessellation_coord, viewport_index};
pub use crate::library::stages::mesh::{Mesh, MeshPrimitive};
pub use crate::library::stages::tessellation::TessellationLevels;
pub use shaders::{Entry, Shader, Shaders};

/// Marks a function as a tessellation control shader, which makes one of the `vertices = N` of a patch.
///
/// It takes a `#[per_vertex]` array, and returns a vertex and [`TessellationLevels`].
pub use spirula_macros::tessellation_control;

/// Marks a function as a tessellation evaluation shader for `triangles`, `quads` or `isolines`.
///
/// It takes a `#[per_vertex]` array and any `#[per_patch]` value, and returns a vertex.
pub use spirula_macros::tessellation_evaluation;

/// Marks a function as a geometry shader, which takes a `#[per_vertex]` array and emits to an `#[output]` [`Strip`].
pub use spirula_macros::geometry;

/// Marks a function as a task shader, which fills any `#[payload]` and returns how many mesh workgroups to start.
pub use spirula_macros::task;

/// Marks a function as a mesh shader, which reads any `#[payload]` and emits to an `#[output]` [`Mesh`].
pub use spirula_macros::mesh;
