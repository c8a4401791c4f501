//! What a back end that has acceleration structures implements.

use spirula_runtime::Error;

use crate::memory::Handle;

/// The part of a back end that builds acceleration structures. Its work is in order with the rest of the queue.
///
/// Callers have checked each request against the limits. A structure never changes once it is built.
pub trait RayTracing {
    /// How large a request may be.
    fn limits(&self) -> &RayTracingLimits;

    /// Queues the build of a bottom-level structure, with a triangle of each three `indices`, or else of each three
    /// `positions`. There is at least one triangle, each index is in range, and each position is finite.
    fn triangles(&self, positions: &[[f32; 3]], indices: Option<&[u32]>) -> Result<Handle, Error>;

    /// Queues the build of a top-level structure, which keeps those of its instances alive. It may have none.
    fn scene(&self, instances: &[SceneInstance<'_>]) -> Result<Handle, Error>;
}

/// A bottom-level structure at its place in a scene.
pub struct SceneInstance<'a> {
    /// What [`RayTracing::triangles`] made.
    pub triangles: &'a Handle,
    /// The rows of an invertible transform, from the triangles' space to the scene's.
    pub rows: [[f32; 4]; 3],
    /// A ray meets it only if their masks share a bit.
    pub mask: u8,
    /// The user's number for it, of 24 bits.
    pub custom_index: u32,
}

/// The most that a device takes of each thing.
#[derive(Clone, Copy)]
pub struct RayTracingLimits {
    /// Triangles in a bottom-level structure.
    pub triangles: u32,
    /// Instances in a scene.
    pub instances: u32,
    /// Scenes in one kernel or shader.
    pub scenes: u32,
    /// Scenes in both shaders of a draw.
    pub scenes_in_draw: u32,
}
