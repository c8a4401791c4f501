//! Exported shaders are at most twice the size of what glslang and `spirv-opt -Os` make of the same in GLSL.
//! Both sides keep their names. Being made small changes no bit of a strict result.

use spirula::graphics::to_uniform_bytes;
use spirula::ir::{Module, Subject};
use spirula::prelude::*;
use spirula::spirv::{self, Decoration, ExecutionMode, ExecutionModel, StorageClass, types::Struct};
use spirula_tests::judges;

#[device]
#[repr(C)]
struct Camera {
    projection: Mat4,
    view: Mat4,
    model: Mat4,
}

#[device]
#[repr(C)]
struct Scene {
    to_clip: Mat4,
    model: Mat4,
    normals: Mat4,
    light: Vec4,
    eye: Vec4,
}

#[device]
struct Surface {
    uv: Vec2,
    normal: Vec3,
    to_light: Vec3,
    to_eye: Vec3,
}

macro_rules! shaders {
    ($module:ident $(, $key:ident)?) => {
        mod $module {
            use super::*;

            #[vertex($($key)?)]
            pub fn transform(#[per_vertex] point: Vec3, #[per_vertex] colour: Vec3, camera: Camera) -> (Vec4, Vec3) {
                (camera.projection * camera.view * camera.model * point.extend(1.0), colour)
            }

            #[vertex($($key)?)]
            pub fn lit(
                #[per_vertex] point: Vec3,
                #[per_vertex] normal: Vec3,
                #[per_vertex] uv: Vec2,
                scene: Scene,
            ) -> (Vec4, Surface) {
                let world = scene.model * point.extend(1.0);
                let normal = Mat3::from_mat4(scene.normals) * normal;
                let to_light = scene.light.xyz() - world.xyz();
                let to_eye = scene.eye.xyz() - world.xyz();
                (scene.to_clip * world, Surface { uv, normal, to_light, to_eye })
            }

            #[vertex($($key)?)]
            pub fn skinned(
                #[per_vertex] point: Vec3,
                #[per_vertex] joints: UVec4,
                #[per_vertex] weights: Vec4,
                to_clip: Mat4,
                bones: [Mat4; 64],
            ) -> Vec4 {
                let skin = bones[joints.x as usize] * weights.x
                    + bones[joints.y as usize] * weights.y
                    + bones[joints.z as usize] * weights.z
                    + bones[joints.w as usize] * weights.w;
                to_clip * (skin * point.extend(1.0))
            }

            #[vertex($($key)?)]
            pub fn fullscreen() -> (Vec4, Vec2) {
                let uv = Vec2::new((vertex_index() << 1 & 2) as f32, (vertex_index() & 2) as f32);
                ((uv * 2.0 - 1.0).extend(0.0).extend(1.0), uv)
            }

            #[fragment($($key)?)]
            pub fn cutout(inputs: (Vec2, Vec4), image: &Texture2d, sampler: Sampler, fog: Vec4) -> Vec4 {
                let colour = image.sample(sampler, inputs.0) * inputs.1;
                if colour.w < 0.5 {
                    discard();
                }
                colour.xyz().lerp(fog.xyz(), fog.w).extend(colour.w)
            }

            #[fragment($($key)?)]
            pub fn lamps(inputs: (Vec3, Vec3), all: &[[Vec4; 2]]) -> Vec4 {
                let mut sum = Vec3::splat(0.1);
                for lamp in all {
                    let to_lamp = lamp[0].xyz() - inputs.0;
                    let fade = (1.0 - to_lamp.dot(to_lamp) * lamp[0].w).clamp(0.0, 1.0);
                    sum += lamp[1].xyz() * (inputs.1.dot(to_lamp).max(0.0) * fade);
                }
                sum.extend(1.0)
            }

            #[fragment($($key)?)]
            pub fn blur(uv: Vec2, image: &Texture2d, sampler: Sampler, step: Vec2, radius: i32) -> Vec4 {
                let mut sum = Vec4::ZERO;
                for i in -radius..radius + 1 {
                    sum += image.sample_level(sampler, uv + step * i as f32, 0.0);
                }
                sum / (2 * radius + 1) as f32
            }

            #[fragment($($key)?)]
            pub fn phong(surface: Surface, image: &Texture2d, sampler: Sampler) -> Vec4 {
                let colour = image.sample(sampler, surface.uv);
                let normal = surface.normal.normalize();
                let to_light = surface.to_light.normalize();
                let mirrored = (-to_light).reflect(normal);
                let diffuse = normal.dot(to_light).max(0.0);
                let specular = mirrored.dot(surface.to_eye.normalize()).max(0.0).powf(16.0);
                (colour.xyz() * diffuse + specular * colour.w).extend(1.0)
            }
        }
    };
}

shaders!(strict);
shaders!(fast, fast_math);

const TRANSFORM: &str = "
    layout(location = 0) in vec3 point;
    layout(location = 1) in vec3 colour;
    layout(location = 0) out vec3 out_colour;
    layout(binding = 0) uniform Camera { mat4 projection, view, model; } camera;
    void main() {
        gl_Position = camera.projection * camera.view * camera.model * vec4(point, 1);
        out_colour = colour;
    }";

const LIT: &str = "
    layout(location = 0) in vec3 point;
    layout(location = 1) in vec3 normal;
    layout(location = 2) in vec2 uv;
    layout(location = 0) out vec2 out_uv;
    layout(location = 1) out vec3 out_normal;
    layout(location = 2) out vec3 out_to_light;
    layout(location = 3) out vec3 out_to_eye;
    layout(binding = 0) uniform Scene { mat4 to_clip, model, normals; vec4 light, eye; } scene;
    void main() {
        vec4 world = scene.model * vec4(point, 1);
        gl_Position = scene.to_clip * world;
        out_uv = uv;
        out_normal = mat3(scene.normals) * normal;
        out_to_light = scene.light.xyz - world.xyz;
        out_to_eye = scene.eye.xyz - world.xyz;
    }";

const SKINNED: &str = "
    layout(location = 0) in vec3 point;
    layout(location = 1) in uvec4 joints;
    layout(location = 2) in vec4 weights;
    layout(binding = 0) uniform Clip { mat4 to_clip; };
    layout(binding = 1) uniform Bones { mat4 bones[64]; };
    void main() {
        mat4 skin = bones[joints.x] * weights.x + bones[joints.y] * weights.y
            + bones[joints.z] * weights.z + bones[joints.w] * weights.w;
        gl_Position = to_clip * (skin * vec4(point, 1));
    }";

const FULLSCREEN: &str = "
    layout(location = 0) out vec2 uv;
    void main() {
        uv = vec2(gl_VertexIndex << 1 & 2, gl_VertexIndex & 2);
        gl_Position = vec4(uv * 2 - 1, 0, 1);
    }";

const CUTOUT: &str = "
    layout(location = 0) in vec2 uv;
    layout(location = 1) in vec4 tint;
    layout(location = 0) out vec4 result;
    layout(binding = 0) uniform texture2D image;
    layout(binding = 1) uniform sampler filtering;
    layout(binding = 2) uniform Fog { vec4 fog; };
    void main() {
        vec4 colour = texture(sampler2D(image, filtering), uv) * tint;
        if (colour.w < 0.5) discard;
        result = vec4(mix(colour.xyz, fog.xyz, fog.w), colour.w);
    }";

const LAMPS: &str = "
    layout(location = 0) in vec3 point;
    layout(location = 1) in vec3 normal;
    layout(location = 0) out vec4 result;
    layout(binding = 0) readonly buffer Lamps { vec4 lamps[][2]; };
    void main() {
        vec3 sum = vec3(0.1);
        for (int i = 0; i < lamps.length(); i++) {
            vec3 to_lamp = lamps[i][0].xyz - point;
            float fade = clamp(1 - dot(to_lamp, to_lamp) * lamps[i][0].w, 0, 1);
            sum += lamps[i][1].xyz * (max(dot(normal, to_lamp), 0) * fade);
        }
        result = vec4(sum, 1);
    }";

const BLUR: &str = "
    layout(location = 0) in vec2 uv;
    layout(location = 0) out vec4 result;
    layout(binding = 0) uniform texture2D image;
    layout(binding = 1) uniform sampler filtering;
    layout(binding = 2) uniform Step { vec2 offset; };
    layout(binding = 3) uniform Radius { int radius; };
    void main() {
        vec4 sum = vec4(0);
        for (int i = -radius; i <= radius; i++) sum += textureLod(sampler2D(image, filtering), uv + offset * i, 0);
        result = sum / (2 * radius + 1);
    }";

const PHONG: &str = "
    layout(location = 0) in vec2 surface_uv;
    layout(location = 1) in vec3 surface_normal;
    layout(location = 2) in vec3 surface_to_light;
    layout(location = 3) in vec3 surface_to_eye;
    layout(location = 0) out vec4 result;
    layout(binding = 0) uniform texture2D image;
    layout(binding = 1) uniform sampler filtering;
    void main() {
        vec4 colour = texture(sampler2D(image, filtering), surface_uv);
        vec3 normal = normalize(surface_normal);
        vec3 to_light = normalize(surface_to_light);
        float diffuse = max(dot(normal, to_light), 0);
        float specular = pow(max(dot(reflect(-to_light, normal), normalize(surface_to_eye)), 0), 16);
        result = vec4(colour.xyz * diffuse + specular * colour.w, 1);
    }";

/// The bytes of `body` as an optimised shader of a `stage` such as `frag`.
fn size_from_glsl(stage: &str, body: &str) -> usize {
    let source = format!("#version 450\n{body}");
    let arguments = ["-V", "--target-env", "vulkan1.1", "--quiet", "--stdin", "-S", stage, "-o", "/dev/stdout"];
    let binary = judges::run("glslang", &arguments, source.as_bytes()).expect("the GLSL is valid");
    judges::run("spirv-opt", &["-Os", "-", "-o", "-"], &binary).expect("spirv-opt takes glslang's module").len()
}

type Export = fn(&Target) -> Result<Vec<u32>, spirula::Error>;

fn size_from_rust(export: Export) -> usize {
    let words = export(&Target::VULKAN_1_1).expect("the shader compiles");
    judges::spirv_val(&words, "vulkan1.1");
    4 * words.len()
}

#[test]
#[ignore = "needs glslang, spirv-opt and spirv-val"]
fn shaders_are_within_twice_the_size_of_glsl() {
    let cases: [(&str, &str, &str, &[Export]); 8] = [
        ("transform", "vert", TRANSFORM, &[strict::transform::spirv, fast::transform::spirv]),
        ("lit", "vert", LIT, &[strict::lit::spirv, fast::lit::spirv]),
        ("skinned", "vert", SKINNED, &[strict::skinned::spirv, fast::skinned::spirv]),
        ("fullscreen", "vert", FULLSCREEN, &[strict::fullscreen::spirv, fast::fullscreen::spirv]),
        ("cutout", "frag", CUTOUT, &[strict::cutout::spirv, fast::cutout::spirv]),
        ("lamps", "frag", LAMPS, &[strict::lamps::spirv, fast::lamps::spirv]),
        ("blur", "frag", BLUR, &[fast::blur::spirv]),
        ("phong", "frag", PHONG, &[fast::phong::spirv]),
    ];
    for (name, stage, glsl, exports) in cases {
        let theirs = size_from_glsl(stage, glsl);
        let ours: Vec<usize> = exports.iter().copied().map(size_from_rust).collect();
        println!("{name}: {ours:?} bytes, and {theirs} from GLSL");
        assert!(ours.iter().all(|&size| size <= 2 * theirs), "`{name}` takes {ours:?} bytes, and {theirs} from GLSL");
    }
}

/// A strict division, square root or power is a long routine, which GLSL has nothing like.
#[test]
#[ignore = "needs spirv-val"]
fn shaders_with_exact_functions_are_valid() {
    println!("blur and phong: {:?} bytes", [strict::blur::spirv as Export, strict::phong::spirv].map(size_from_rust));
}

#[device]
#[derive(Clone, Copy)]
#[repr(C)]
struct Terms {
    first: Mat4,
    second: Mat4,
    points: [Vec4; 4],
    turns: u32,
}

#[device]
fn tangle(terms: &Terms) -> Vec4 {
    let mut point = terms.first * terms.second * terms.points[0];
    let mut side = Mat3::from_mat4(terms.second) * point.zxy();
    for turn in 0..terms.turns {
        let other = terms.points[turn as usize % 4];
        if other.dot(point) < 0.0 {
            side = side.cross(other.xyz()) + point.wzx() * side.dot(other.yzw());
            continue;
        }
        point = (terms.first * point).with_y(side.length_squared()).min(other.abs()) - side.x;
    }
    let sum = point + side.extend(1.0);
    Vec4::new(sum.x, -sum.y, sum.z, sum.w)
}

#[fragment]
fn tangled_colour(_: (), terms: Terms) -> Vec4 {
    tangle(&terms)
}

#[kernel]
fn tangled(terms: Terms, result: &mut [Vec4]) {
    result[0] = tangle(&terms);
}

/// Turns a fragment shader that has no inputs into a compute shader, which stores the colour in a buffer.
fn as_compute_shader(mut module: Module) -> Result<Module, spirula::Error> {
    let store = module.ops::<spirv::Store>().last().expect("the shader has a colour");
    let output = store.pointer(&module);
    let colour = module.type_of(store.value(&module));
    let block = module.distinct(Struct { members: vec![colour] });
    module.decorate(block, Decoration::Block);
    module.decorate(Subject::Member(block, 0), Decoration::Offset(0));
    let buffer = module.add_global(StorageClass::StorageBuffer, block);
    module.decorate(buffer, Decoration::DescriptorSet(0));
    module.decorate(buffer, Decoration::Binding(0));
    let pointer = module.pointer_type(StorageClass::StorageBuffer, colour);
    let zero = module.constant(0u32);
    for store in module.ops::<spirv::Store>().filter(|store| store.pointer(&module) == output).collect::<Vec<_>>() {
        let member = spirv::AccessChain::build(&mut module.before(store.op), pointer, buffer, &[zero]).result(&module);
        module.set_operand(store.op, 0, member);
    }

    let entry = module.ops::<spirv::EntryPoint>().next().expect("the shader has an entry point");
    let function = module.defined_by(entry.function(&module)).expect("an entry point is a function");
    let modes = module.ops::<spirv::SetExecutionMode>().filter(|op| op.mode(&module) == ExecutionMode::OriginUpperLeft);
    let unwanted: Vec<_> = modes.map(|mode| mode.op).chain([entry.op]).chain(module.defining_op(output)).collect();
    unwanted.into_iter().for_each(|op| module.erase(op));
    module.add_entry_point(ExecutionModel::GLCompute, function, "main");
    module.add_execution_mode(function, ExecutionMode::LocalSize(1, 1, 1));
    module.declare_needs(&Target::VULKAN_1_1)?;
    Ok(module)
}

on_backends! {
    [cpu, vulkan];

    fn an_exported_shader_gives_the_bits_of_a_kernel(device) {
        let module = as_compute_shader(tangled_colour::module(&Target::VULKAN_1_1)?)?;
        let mut numbers = (1..).map(|step| (step as f32 * 1.7).sin());
        let mut vector = || Vec4::from_array([(); 4].map(|()| numbers.next().expect("they have no end")));
        for turns in 0..8 {
            let [first, second] = [(); 2].map(|()| Mat4::from_cols(vector(), vector(), vector(), vector()));
            let terms = Terms { first, second, points: [(); 4].map(|()| vector()), turns };
            let mut wanted = device.zeroed::<Vec4>(1)?;
            tangled::launch(device, 1, terms, &mut wanted)?;
            let mut colour = device.zeroed::<Vec4>(1)?;
            // SAFETY: The shader writes one `Vec4`, and its one index is a remainder by its array's length.
            unsafe { device.launch_module(&module, "main", 1, &mut [&mut colour], &to_uniform_bytes(&terms)?) }?;
            let bits = |values: Vec<Vec4>| values[0].to_array().map(f32::to_bits);
            assert_eq!(bits(colour.to_vec()?), bits(wanted.to_vec()?), "after {turns} turns");
        }
    }
}
