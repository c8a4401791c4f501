//! The output of geometry, task and mesh shaders.

use crate::vocabulary::*;

pub use declared::*;

#[op_family(
    family = Effect, arguments(stream: Integer), availability(capabilities(GeometryStreams)),
    verify = stream_is_constant,
)]
struct Streamed;

#[dialect]
mod declared {
    use super::*;

    /// Adds a vertex with the present values of the outputs.
    #[op(family = Bare, opcode = 218, availability(capabilities(Geometry)))]
    pub struct EmitVertex;
    /// Ends the primitive, so that the next vertex starts another.
    #[op(family = Bare, opcode = 219, availability(capabilities(Geometry)))]
    pub struct EndPrimitive;
    /// An `EmitVertex` to one of several streams.
    #[op(family = Streamed, opcode = 220)]
    pub struct EmitStreamVertex;
    /// An `EndPrimitive` in one of several streams.
    #[op(family = Streamed, opcode = 221)]
    pub struct EndStreamPrimitive;

    /// Ends a task shader, and launches this many workgroups of the mesh shader.
    #[op(
        family = Effect, prefix = "spirv.EXT", opcode = 5294, traits(Terminator),
        arguments(group_count_x: UInt32, group_count_y: UInt32, group_count_z: UInt32, payload: Optional<TaskPayload>),
        availability(min_version = None, capabilities(MeshShadingEXT)),
    )]
    pub struct EmitMeshTasksEXT;
    /// Says how many vertices and primitives the workgroup outputs.
    #[op(
        family = Effect, prefix = "spirv.EXT", opcode = 5295, arguments(vertex_count: UInt32, primitive_count: UInt32),
        availability(min_version = None, capabilities(MeshShadingEXT)),
    )]
    pub struct SetMeshOutputsEXT;
}

fn stream_is_constant(module: &Module, op: Op) -> Result<(), String> {
    check_constant(module, op, "stream")
}
