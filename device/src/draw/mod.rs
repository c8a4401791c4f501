//! Draws off screen, as the user describes them.

mod queue;
mod rehearsal;
mod shader;
mod targets;

pub use shader::{FragmentShader, VertexShader};
pub use targets::Targets;

use std::fmt;
use std::ops::Range;

use spirula_hal::{Blend, Compare, DrawSettings, Face, Topology};

use self::shader::BoundShader;
use crate::buffer::BufferSlice;
use crate::element::Element;
use crate::raw_slice::RawSlice;

/// A pair of shaders with their arguments, and how to draw with them. [`Device::draw`](crate::Device::draw) runs it.
///
/// Unless told otherwise it draws every triangle of its buffers, from both sides and with no blending.
#[must_use = "nothing is drawn until this is given to `Device::draw`"]
pub struct Draw<'a> {
    shaders: [BoundShader<'a>; 2],
    vertices: Option<Range<usize>>,
    instances: Option<Range<usize>>,
    indices: Option<&'a RawSlice>,
    settings: DrawSettings,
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
        Self { shaders, vertices: None, instances: None, indices: None, settings: DrawSettings::default() }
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
        Self { indices: Some(&indices.raw), ..self }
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
