//! Draws off screen: what the user says, and what a back end that draws implements.

mod entry;
mod queue;
mod shader;
mod targets;

pub use entry::{AttributeType, FragmentEntry, VertexAttribute, VertexBuffer, VertexEntry, to_bytes, to_uniform_bytes};
pub(crate) use queue::DrawPipelines;
pub use shader::{FragmentShader, VertexShader};
pub use targets::Targets;

use std::fmt;
use std::ops::Range;

use spirula_compiler::Compiled;
use spirula_compiler::handle::Format;
use spirula_runtime::Error;

use self::shader::BoundShader;
use crate::backend::{Address, Dispatch, Handle, Pipeline};
use crate::view::Region;
use crate::{BufferSlice, Compare, Element};

/// A pair of shaders with their arguments, and how to draw with them. [`Device::draw`](crate::Device::draw) runs it.
///
/// Unless told otherwise it draws every triangle of its buffers, from both sides and with no blending.
#[must_use = "nothing is drawn until this is given to `Device::draw`"]
pub struct Draw<'a> {
    shaders: [BoundShader<'a>; 2],
    vertices: Option<Range<usize>>,
    instances: Option<Range<usize>>,
    indices: Option<&'a Region>,
    settings: Settings,
}

/// What a run of vertices makes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Topology {
    /// A pixel of each.
    Points,
    /// A line of each two.
    Lines,
    /// A line from each to the next.
    LineStrip,
    /// A triangle of each three.
    #[default]
    Triangles,
    /// A triangle of each with the two before it.
    TriangleStrip,
}

/// A side of a triangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    /// The side from which its vertices run counter-clockwise.
    Front,
    /// The other.
    Back,
}

/// How a fragment's colour is combined with what its target holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blend {
    /// `new * alpha + old * (1 - alpha)`. The alpha itself is blended as for `Premultiplied`.
    Alpha,
    /// `new + old * (1 - alpha)`.
    Premultiplied,
    /// `new + old`.
    Add,
    /// `new * old`.
    Multiply,
}

/// What a pipeline is made for, beside its shaders and the formats of its targets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Settings {
    pub(crate) topology: Topology,
    pub(crate) cull: Option<Face>,
    pub(crate) blend: Option<Blend>,
    pub(crate) depth_test: Option<Compare>,
    pub(crate) keeps_depth: bool,
}

/// A type that an index buffer can hold: `u16` or `u32`.
pub trait VertexIndex: Element + sealed::Sealed {}

mod sealed {
    pub trait Sealed {}
    impl Sealed for u16 {}
    impl Sealed for u32 {}
}

impl VertexIndex for u16 {}
impl VertexIndex for u32 {}

impl<'a> Draw<'a> {
    /// Joins what the `bind` of each shader gives. What the one passes on must be the type that the other takes.
    pub fn new<Varyings>(vertex: VertexShader<'a, Varyings>, fragment: FragmentShader<'a, Varyings>) -> Self {
        let shaders = [vertex.0, fragment.0];
        Self { shaders, vertices: None, instances: None, indices: None, settings: Settings::default() }
    }

    /// Draws these vertices, or this part of the indices. It is needed if no buffer says how many there are.
    pub fn vertices(self, vertices: Range<usize>) -> Self {
        Self { vertices: Some(vertices), ..self }
    }

    /// Draws these instances, rather than as many as the `#[per_instance]` buffers hold, or one if there are none.
    pub fn instances(self, instances: Range<usize>) -> Self {
        Self { instances: Some(instances), ..self }
    }

    /// Takes the vertices in this order. One that a `#[per_vertex]` buffer lacks is a panic in the vertex shader.
    pub fn indices(self, indices: &'a BufferSlice<impl VertexIndex>) -> Self {
        Self { indices: Some(&indices.region), ..self }
    }

    /// Draws these in the place of separate triangles.
    pub fn topology(mut self, topology: Topology) -> Self {
        self.settings.topology = topology;
        self
    }

    /// Leaves out the triangles that show this side.
    pub fn cull(mut self, face: Face) -> Self {
        self.settings.cull = Some(face);
        self
    }

    /// Blends into every colour target.
    pub fn blend(mut self, blend: Blend) -> Self {
        self.settings.blend = Some(blend);
        self
    }

    /// Tests against the depth target with this, in the place of [`Compare::Less`].
    pub fn depth_test(mut self, compare: Compare) -> Self {
        self.settings.depth_test = Some(compare);
        self
    }

    /// Leaves the depth target as it is, as for what is transparent.
    pub fn keep_depth(mut self) -> Self {
        self.settings.keeps_depth = true;
        self
    }
}

impl fmt::Debug for Draw<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { shaders, vertices, instances, settings, .. } = self;
        let mut fields = f.debug_struct("Draw");
        fields.field("shaders", shaders).field("vertices", vertices).field("instances", instances);
        fields.field("settings", settings).finish_non_exhaustive()
    }
}

/// The part of a back end that draws. Callers have checked the arguments, and that the targets suit the shaders.
pub(crate) trait Rasterizer {
    /// Makes a vertex and a fragment shader ready to draw to targets of these formats, of which a depth is the last.
    fn pipeline(&self, shaders: &[Compiled; 2], settings: Settings, formats: &[Format]) -> Result<Pipeline, Error>;

    /// Queues a draw that is not empty, and keeps what it uses alive until it is over.
    fn draw(&self, call: &DrawCall<'_>) -> Result<(), Error>;
}

#[cfg_attr(not(feature = "vulkan"), expect(dead_code, reason = "only Vulkan draws"))]
pub(crate) struct DrawCall<'a> {
    /// What each shader binds. Both have the pipeline and the timer.
    pub(crate) stages: [Dispatch<'a>; 2],
    pub(crate) targets: &'a [Handle],
    /// The width and height of each.
    pub(crate) extent: [u32; 2],
    pub(crate) indices: Option<Indices<'a>>,
    pub(crate) vertices: Range<u32>,
    pub(crate) instances: Range<u32>,
}

#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "vulkan"), expect(dead_code, reason = "only Vulkan draws"))]
pub(crate) struct Indices<'a> {
    pub(crate) start: Address<'a>,
    pub(crate) element_size: usize,
}
