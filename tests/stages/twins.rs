//! Compares shaders in Rust with their twins in GLSL, by what a scene gives with each.

use std::collections::{BTreeMap, HashSet};
use std::ffi::CString;
use std::sync::Mutex;

use ash::vk::ShaderStageFlags as Stage;
use spirula::Error;
use spirula::graphics::link;
use spirula::ir::{Extension, Module};
use spirula::prelude::*;
use spirula_tests::judges;

use crate::host::{Gpu, Pass, SIZE, Shader};

/// The last version of SPIR-V, with all that any scene needs.
pub const RICHEST: Target = Target::VULKAN_1_3
    .with(Capability::ClipDistance)
    .with(Capability::CullDistance)
    .with(Capability::DrawParameters)
    .with(Capability::GeometryPointSize)
    .with(Capability::InputAttachment)
    .with(Capability::Int64)
    .with(Capability::MeshShadingEXT)
    .with(Capability::MultiViewport)
    .with(Capability::RayQueryKHR)
    .with(Capability::RayTracingKHR)
    .with(Capability::RayTracingPositionFetchKHR)
    .with(Capability::RuntimeDescriptorArray)
    .with(Capability::SampleRateShading)
    .with(Capability::SampledImageArrayDynamicIndexing)
    .with(Capability::SampledImageArrayNonUniformIndexing)
    .with(Capability::ShaderLayer)
    .with(Capability::ShaderViewportIndex)
    .with(Capability::SparseResidency)
    .with(Capability::TessellationPointSize)
    .with_extension(Extension::SPV_KHR_non_semantic_info);

/// A shader in both languages.
pub struct Twin {
    pub entry: &'static str,
    pub spirv: fn(&Target) -> Result<Vec<u32>, Error>,
    pub module: fn(&Target) -> Result<Module, Error>,
    pub glsl: Shader,
}

/// Pairs a shader with the GLSL of a stage such as `frag`, which may come in several parts.
macro_rules! twin {
    ($rust:ident, $stage:literal, $($glsl:expr),+ $(,)?) => {
        $crate::twins::Twin {
            entry: stringify!($rust),
            spirv: $rust::spirv,
            module: $rust::module,
            glsl: $crate::twins::glsl($stage, [$($glsl),+].join("\n")),
        }
    };
}

impl Twin {
    pub fn in_rust(&self, target: &Target) -> Shader {
        let words = (self.spirv)(target).unwrap_or_else(|error| panic!("`{}` is refused: {error}", self.entry));
        self.with_words(validated(words))
    }

    fn with_words(&self, words: Vec<u32>) -> Shader {
        Shader { stage: self.glsl.stage, entry: CString::new(self.entry).unwrap(), words }
    }
}

fn validated(words: Vec<u32>) -> Vec<u32> {
    let environment = match (words[1] >> 8) & 0xff {
        0 => "vulkan1.0",
        1..=3 => "vulkan1.1",
        4 | 5 => "vulkan1.2",
        _ => "vulkan1.3",
    };
    judges::spirv_val(&words, environment);
    words
}

/// The Rust shaders as entry points of a module that has them all.
pub fn in_module(module: &Module, twins: &[Twin]) -> Vec<Shader> {
    let words = validated(module.to_words().unwrap());
    twins.iter().map(|twin| twin.with_words(words.clone())).collect()
}

/// Many scenes share a shader, which is compiled once.
pub fn glsl(stage: &str, source: String) -> Shader {
    static COMPILED: Mutex<BTreeMap<String, Shader>> = Mutex::new(BTreeMap::new());
    let known = COMPILED.lock().unwrap().get(&source).cloned();
    let shader = known.unwrap_or_else(|| compile(stage, &source));
    COMPILED.lock().unwrap().insert(source, shader.clone());
    shader
}

fn compile(stage: &str, source: &str) -> Shader {
    let arguments = ["--target-env", "vulkan1.2", "--quiet", "--stdin", "-S", stage, "-o", "/dev/stdout"];
    let binary = judges::run("glslang", &arguments, format!("#version 460\n{source}").as_bytes());
    let binary = binary.unwrap_or_else(|complaint| panic!("{source}\nglslang refuses the above: {complaint}"));
    let stage = match stage {
        "vert" => Stage::VERTEX,
        "tesc" => Stage::TESSELLATION_CONTROL,
        "tese" => Stage::TESSELLATION_EVALUATION,
        "geom" => Stage::GEOMETRY,
        "task" => Stage::TASK_EXT,
        "mesh" => Stage::MESH_EXT,
        "frag" => Stage::FRAGMENT,
        "comp" => Stage::COMPUTE,
        "rgen" => Stage::RAYGEN_KHR,
        "rint" => Stage::INTERSECTION_KHR,
        "rahit" => Stage::ANY_HIT_KHR,
        "rchit" => Stage::CLOSEST_HIT_KHR,
        "rmiss" => Stage::MISS_KHR,
        "rcall" => Stage::CALLABLE_KHR,
        _ => unreachable!("glslang knows no other stage"),
    };
    let words = binary.as_chunks().0.iter().map(|word| u32::from_le_bytes(*word)).collect();
    Shader { stage, entry: c"main".into(), words }
}

pub fn listing(shader: &Shader) -> String {
    String::from_utf8(judges::run("spirv-dis", &["-"], &judges::bytes(&shader.words)).unwrap()).unwrap()
}

/// The numbers of a target, a storage image or a buffer.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture(pub Vec<f32>);

impl Picture {
    pub fn pixels(&self) -> &[[f32; 4]] {
        self.0.as_chunks().0
    }

    /// Further layers are below the first.
    pub fn at(&self, x: u32, y: u32) -> [f32; 4] {
        self.pixels()[(y * SIZE + x) as usize]
    }

    /// How many fragments there were, if each has an alpha of 1.
    pub fn fragments(&self) -> f32 {
        self.pixels().iter().map(|pixel| pixel[3]).sum()
    }
}

/// A scene, and what it gives with the GLSL.
pub struct Reference<'a> {
    gpu: &'a Gpu,
    passes: &'a [Pass],
    pub pictures: Vec<Picture>,
}

impl<'a> Reference<'a> {
    pub fn new(gpu: &'a Gpu, passes: &'a [Pass], twins: &[Twin]) -> Self {
        let pictures = Vec::from_iter(gpu.run(passes, &in_glsl(twins)).into_iter().map(Picture));
        assert!(!pictures.is_empty(), "the scene has no output");
        for picture in &pictures {
            let colours: HashSet<_> = picture.pixels().iter().map(|pixel| pixel.map(f32::to_bits)).collect();
            assert!(colours.len() >= 3, "this picture is too plain to tell shaders apart: {picture:?}");
        }
        Self { gpu, passes, pictures }
    }

    /// The languages may round differently, since only GLSL lets a driver fuse and reorder.
    pub fn assert_same(&self, case: &str, shaders: &[Shader]) {
        println!("{case}");
        for (output, (found, wanted)) in self.gpu.run(self.passes, shaders).into_iter().zip(&self.pictures).enumerate()
        {
            let found = Picture(found);
            for (index, (found, wanted)) in (0..).zip(found.pixels().iter().zip(wanted.pixels())) {
                let is_same = found.iter().zip(wanted).all(|(a, b)| (a - b).abs() < 1e-4);
                let place = (index % SIZE, index / SIZE);
                assert!(is_same, "{case}: output {output} has {found:?} at {place:?}, and with GLSL {wanted:?}");
            }
        }
    }
}

fn in_glsl(twins: &[Twin]) -> Vec<Shader> {
    twins.iter().map(|twin| twin.glsl.clone()).collect()
}

/// Does `compare_apart`, and then demands the same of one module of all the Rust shaders. The answer is the pictures.
pub fn compare(least: Target, passes: &[Pass], twins: &[Twin]) -> Vec<Picture> {
    Gpu::with(|gpu| {
        let reference = compare_apart(gpu, &least, passes, twins);
        if twins.len() > 1 {
            let distinct = BTreeMap::from_iter(twins.iter().map(|twin| (twin.entry, twin.module)));
            let linked = link(distinct.values().map(|module| module(&least).unwrap())).unwrap();
            reference.assert_same("all in Rust, linked", &in_module(&linked, twins));
        }
        reference.pictures
    })
}

/// Demands the pictures of the GLSL from each Rust shader among GLSL neighbours, and from all of them together.
/// `least` is the poorest target that has what they need.
pub fn compare_apart<'a>(gpu: &'a Gpu, least: &Target, passes: &'a [Pass], twins: &[Twin]) -> Reference<'a> {
    let reference = Reference::new(gpu, passes, twins);
    for (index, twin) in twins.iter().enumerate() {
        let mut mixed = in_glsl(twins);
        mixed[index] = twin.in_rust(least);
        reference.assert_same(&format!("only `{}` in Rust", twin.entry), &mixed);
    }
    reference.assert_same("all in Rust", &Vec::from_iter(twins.iter().map(|twin| twin.in_rust(&RICHEST))));
    reference
}

#[vertex(y_down)]
fn cover() -> (Vec4, Vec2) {
    let uv = Vec2::new((vertex_index() % 2 * 2) as f32, (vertex_index() / 2 * 2) as f32);
    (Vec4::new(uv.x * 2.0 - 1.0, uv.y * 2.0 - 1.0, uv.x * 0.5, 1.0), uv)
}

/// Covers the target with 3 vertices, and passes on the place in it. That and the depth run from 0 to 1.
pub fn covering() -> Twin {
    twin!(
        cover,
        "vert",
        "layout(location = 0) out vec2 uv;
        void main() {
            uv = vec2(gl_VertexIndex % 2, gl_VertexIndex / 2) * 2;
            gl_Position = vec4(uv * 2 - 1, uv.x * 0.5, 1);
        }"
    )
}

#[fragment]
pub fn show(colour: Vec3) -> Vec4 {
    colour.extend(1.0)
}

/// Shows the colour at location 0.
pub fn showing() -> Twin {
    twin!(
        show,
        "frag",
        "layout(location = 0) in vec3 colour;
        layout(location = 0) out vec4 pixel;
        void main() { pixel = vec4(colour, 1); }"
    )
}
