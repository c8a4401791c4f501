//! The parameters through which a shader meets the other stages, and what the library can ask of them.

use crate::dialect::graphics::Outlet;
use crate::layout::{Layout, Parts};
use crate::register::Register;
use crate::syntax::ScalarType;
use spirula_ops::{StorageClass, types};
use spirula_runtime::ir::{Module, Type};

/// A parameter that no host passes.
#[derive(Clone, Copy)]
pub enum Port {
    /// What was interpolated for a fragment.
    Varyings(&'static Layout),
    /// An array of the vertices of a patch or a primitive.
    Vertices(&'static Layout),
    /// The values of a whole patch.
    Patch(&'static Layout),
    /// The values of a whole primitive of a mesh.
    Primitive(&'static Layout),
    /// What a ray or a call shares with its shader, behind `&mut`.
    Payload(&'static Layout),
    /// What an intersection says of a hit.
    HitAttributes(&'static Layout),
    /// Where a geometry shader emits. Its value counts the vertices so far.
    Strip(StripOutput),
    /// Where a mesh shader emits.
    Mesh(MeshOutput),
    /// Where an intersection shader reports.
    Hits,
}

/// The output of a geometry shader.
#[derive(Clone, Copy)]
pub struct StripOutput {
    /// The type of a vertex.
    pub vertex: &'static Layout,
    /// The vertices of one primitive.
    pub corners: u32,
    /// The most vertices in all.
    pub vertices: u32,
}

/// The output of a mesh shader.
#[derive(Clone, Copy)]
pub struct MeshOutput {
    /// The type of a vertex.
    pub vertex: &'static Layout,
    /// The indices of a primitive, or a pair that starts with them.
    pub primitive: &'static Layout,
    /// How many indices those are.
    pub corners: u32,
    /// The most vertices.
    pub vertices: u32,
    /// The most primitives.
    pub primitives: u32,
}

/// A function of the library that needs to know the layout of a value.
#[derive(Clone, Copy)]
pub enum StageCall {
    /// Given an index and a value, writes that output.
    Deliver(Outlet),
    /// Writes the attributes for the next hit that is reported.
    SetHitAttributes(&'static Layout),
    /// A variable for a ray query that no other call has.
    NewQuery,
    /// Given the handles that start an array of descriptors, and an index that it has, gives those at the index.
    Descriptor,
    /// Given the two words of an address, reads the value there.
    ReadAddress(&'static Layout),
    /// Given those and a value, writes it there.
    WriteAddress(&'static Layout),
    /// Its argument, which is an error with this message unless it is a constant.
    Constant(&'static str),
    /// Given a literal and a tuple, has a debugger print them.
    DebugPrint,
}

/// A global variable that an op takes by pointer, or that the pipeline fills.
#[derive(Clone, Copy)]
pub(crate) struct StageVariable {
    pub class: StorageClass,
    /// `None` for a ray query.
    pub content: Option<&'static Layout>,
}

impl StageVariable {
    pub fn pointee(self, module: &mut Module) -> Type {
        match self.content {
            Some(layout) => layout.declare(module),
            None => module.intern(types::RayQuery),
        }
    }
}

impl Layout {
    /// The type and the number of its lanes, if it is one of glam's vectors.
    pub(crate) fn vector(&self) -> Option<(ScalarType, u32)> {
        let Parts::Record { shape: Some(shape), variants: &[lanes], .. } = self.parts else { return None };
        let Parts::Scalar(lane) = lanes.first().filter(|_| shape.has_lanes)?.layout.parts else { return None };
        Some((lane, lanes.len() as u32))
    }

    /// The type that GLSL would give it. An enum is a struct of its tag and then the fields of all its variants.
    fn declare(&self, module: &mut Module) -> Type {
        let word = module.int_type(32);
        match self.parts {
            _ if let Some((lane, lanes)) = self.vector() => {
                Register::Vector(Register::of(lane).scalar(), lanes).declare(module)
            }
            Parts::Scalar(ty) => Register::of(ty).declare(module),
            Parts::Array { element, len: len @ 1.. } => {
                let array = types::Array { element: element.declare(module), length: module.constant(len as u32) };
                module.intern(array)
            }
            Parts::Record { shape: Some(shape), variants: &[columns], .. } if shape.has_lanes => {
                let matrix = types::Matrix { column: columns[0].layout.declare(module), count: columns.len() as u32 };
                module.intern(matrix)
            }
            Parts::Record { tag, variants, .. } if tag.is_some() || variants.iter().any(|it| !it.is_empty()) => {
                let fields = variants.iter().flat_map(|fields| fields.iter()).map(|it| it.layout.declare(module));
                let members = tag.map(|_| word).into_iter().chain(fields).collect();
                module.intern(types::Struct { members })
            }
            // SPIR-V has no type without bits.
            _ => word,
        }
    }
}
