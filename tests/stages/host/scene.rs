//! A scene as data: what is bound, and what is drawn, dispatched or traced.

use std::ffi::CString;

use ash::vk;

/// The width and height of targets and textures, and of a launch of rays.
pub const SIZE: u32 = 16;

#[derive(Clone)]
pub struct Shader {
    pub stage: vk::ShaderStageFlags,
    pub entry: CString,
    pub words: Vec<u32>,
}

/// One pipeline, and one use of it.
pub struct Pass {
    pub(super) work: Work,
    pub(super) bindings: Vec<Binding>,
    pub(super) push_constants: Vec<(vk::ShaderStageFlags, u32, Data)>,
    pub(super) spec_constants: Vec<(u32, u32)>,
}

pub enum Work {
    Draw(Draw),
    Dispatch([u32; 3]),
    Trace(Table),
}

pub(super) struct Binding {
    pub set: u32,
    pub slot: u32,
    pub resources: Vec<Resource>,
}

impl Pass {
    pub fn new(work: Work) -> Self {
        Self { work, bindings: Vec::new(), push_constants: Vec::new(), spec_constants: Vec::new() }
    }

    pub fn draw(draw: Draw) -> Self {
        Self::new(Work::Draw(draw))
    }

    pub fn bind(self, set: u32, slot: u32, resource: Resource) -> Self {
        self.bind_array(set, slot, [resource])
    }

    pub fn bind_array(mut self, set: u32, slot: u32, resources: impl IntoIterator<Item = Resource>) -> Self {
        self.bindings.push(Binding { set, slot, resources: Vec::from_iter(resources) });
        self
    }

    /// Adds a range of push constants, which only these stages have.
    pub fn push(mut self, stages: vk::ShaderStageFlags, offset: u32, data: Data) -> Self {
        self.push_constants.push((stages, offset, data));
        self
    }

    pub fn specialise(mut self, id: u32, bits: u32) -> Self {
        self.spec_constants.push((id, bits));
        self
    }
}

/// The contents of a buffer or of push constants.
pub enum Data {
    Input(Vec<f32>),
    /// That many floats, which start as zeros and are among the scene's outputs.
    Output(usize),
    /// The 64-bit address of a buffer of each.
    Addresses(Vec<Data>),
}

pub enum Resource {
    Uniform(Data),
    Storage(Data),
    Texture(Texels),
    Sampler(Filter),
    Combined(Texels, Filter),
    /// It starts as zeros, and is among the scene's outputs.
    StorageImage(vk::Format),
    /// Its index is the number of those that are bound before it.
    InputAttachment(Texels),
    World(Vec<Instance>),
}

#[derive(Clone, Copy)]
pub enum Texels {
    /// Colours that look random, and differ with the seed.
    Noise(u32),
    DepthNoise,
    /// A sparse image of two tiles, of which only the left is resident and holds `(1, 2, 3, 4)`.
    HalfResident,
    /// What the last draw drew.
    LastTarget,
}

/// Every sampler repeats.
#[derive(Clone, Copy, PartialEq)]
pub enum Filter {
    Nearest,
    Linear,
    CompareLess,
}

/// A draw to a target of four floats, which starts as zeros. Colours add up, so no fragment hides another.
pub struct Draw {
    /// Indirect commands: vertices, instances, first vertex and first instance, or else the workgroups of a mesh draw.
    pub commands: Vec<[u32; 4]>,
    pub topology: vk::PrimitiveTopology,
    /// For tessellation, which takes patches whatever the topology.
    pub patch_size: u32,
    pub attributes: Vec<Attribute>,
    pub cull: vk::CullModeFlags,
    /// With more than one, the target is no output, and a later pass reads it.
    pub samples: vk::SampleCountFlags,
    pub layers: u32,
    /// Whether each layer is a view.
    pub is_multiview: bool,
    /// Only fragments that are nearer than this pass the depth test.
    pub depth: f32,
}

impl Draw {
    pub fn vertices(count: u32) -> Self {
        Self {
            commands: vec![[count, 1, 0, 0]],
            topology: vk::PrimitiveTopology::TRIANGLE_LIST,
            patch_size: 3,
            attributes: Vec::new(),
            cull: vk::CullModeFlags::NONE,
            samples: vk::SampleCountFlags::TYPE_1,
            layers: 1,
            is_multiview: false,
            depth: 1.0,
        }
    }

    pub fn workgroups(count: u32) -> Self {
        Self { commands: vec![[count, 1, 1, 0]], ..Self::vertices(0) }
    }
}

/// A vertex buffer of one attribute.
pub struct Attribute {
    pub location: u32,
    pub lanes: usize,
    pub values: Vec<f32>,
}

pub struct Instance {
    /// The rows of the matrix from the object's space to the world's.
    pub transform: [[f32; 4]; 3],
    pub custom_index: u32,
    pub mask: u8,
    pub first_hit_group: u32,
    pub geometries: Vec<Geometry>,
}

pub enum Geometry {
    Opaque(Vec<Triangle>),
    Transparent(Vec<Triangle>),
    /// The least and the greatest corner of each. They are not opaque.
    Boxes(Vec<[[f32; 3]; 2]>),
}

pub type Triangle = [[f32; 3]; 3];

/// A shader binding table.
pub struct Table {
    pub generation: Record,
    pub misses: Vec<Record>,
    pub hit_groups: Vec<Record>,
    pub callables: Vec<Record>,
}

/// The indices of a group's shaders, and the data after its handle.
pub struct Record(pub &'static [u32], pub &'static [f32]);
