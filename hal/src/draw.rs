//! What a back end that draws implements, and the fixed-function state of a draw.

use std::ops::Range;

use spirula_compiler::Compiled;
use spirula_compiler::handle::Format;
use spirula_runtime::Error;

use crate::dispatch::{Dispatch, Pipeline};
use crate::memory::{Address, Handle};
use crate::sampler::Compare;

/// The part of a back end that draws. Callers have checked the arguments, and that the targets suit the shaders.
pub trait Rasterizer {
    /// Makes a vertex and a fragment shader ready to draw to targets of these formats, of which a depth is the last.
    fn pipeline(&self, shaders: &[Compiled; 2], settings: DrawSettings, formats: &[Format]) -> Result<Pipeline, Error>;

    /// Queues a draw that is not empty, and keeps what it uses alive until it is over.
    fn draw(&self, call: &DrawCall<'_>) -> Result<(), Error>;
}

/// One draw.
pub struct DrawCall<'a> {
    /// What each shader binds. Both have the pipeline and the timer.
    pub stages: [Dispatch<'a>; 2],
    /// The images to draw to, in the order of the formats.
    pub targets: &'a [Handle],
    /// The width and height of each.
    pub extent: [u32; 2],
    /// The order of the vertices, if it is not their own.
    pub indices: Option<Indices<'a>>,
    /// The vertices, or the part of the indices.
    pub vertices: Range<u32>,
    /// The instances.
    pub instances: Range<u32>,
}

/// An index buffer.
#[derive(Clone, Copy)]
pub struct Indices<'a> {
    /// Its first byte.
    pub start: Address<'a>,
    /// 2 or 4.
    pub element_size: usize,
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
pub struct DrawSettings {
    /// What the vertices make.
    pub topology: Topology,
    /// The side that is left out.
    pub cull: Option<Face>,
    /// For every colour target.
    pub blend: Option<Blend>,
    /// The test in the place of [`Compare::Less`].
    pub depth_test: Option<Compare>,
    /// Whether the depth target is left as it is.
    pub keeps_depth: bool,
}
