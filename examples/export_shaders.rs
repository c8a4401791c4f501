//! Writes a shader of each of the 14 stages as `.spv` files for an engine in another language, and prints how to feed them.
//!
//! Its argument is the folder to write to.

use std::error::Error;
use std::path::PathBuf;

use spirula::graphics::to_bytes;
use spirula::prelude::*;
use spirula::ray_tracing::*;
use spirula::reflect::Resource;
use spirula::stages::*;

/// An element of the vertex buffer.
#[device]
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Corner {
    position: Vec3,
    uv: Vec2,
}

/// The uniform buffer.
#[device]
#[repr(C)]
pub struct Fog {
    colour: Vec3,
    density: f32,
}

/// A position in clip space, and a place in the texture.
type Vertex = (Vec4, Vec2);

/// Puts a corner in clip space.
#[vertex]
pub fn project(#[per_vertex] corner: Corner, #[push_constant] to_clip: Mat4) -> Vertex {
    (to_clip * corner.position.extend(1.0), corner.uv)
}

/// Cuts a triangle into more pieces the larger it is on the screen.
#[tessellation_control(vertices = 3, fast_math)]
pub fn subdivide(#[per_vertex] patch: [Vertex; 3]) -> (Vertex, TessellationLevels) {
    let [a, b, c] = patch.map(|(position, _)| position.xy() / position.w);
    let edges = Vec4::new(b.distance(c), c.distance(a), a.distance(b), 0.0) * 32.0 + 1.0;
    (patch[invocation_id() as usize], TessellationLevels { outer: edges.to_array(), inner: [edges.max_element(); 2] })
}

/// Lifts each new vertex by a height map.
#[tessellation_evaluation(triangles, fractional_odd, fast_math)]
pub fn displace(#[per_vertex] patch: [Vertex; 3], #[binding(0, 1)] heights: Combined<Texture2d>) -> Vertex {
    let [a, b, c] = patch;
    let at = tessellation_coord();
    let uv = a.1 * at.x + b.1 * at.y + c.1 * at.z;
    (a.0 * at.x + b.0 * at.y + c.0 * at.z + Vec4::Y * heights.sample_level(uv, 0.0).x, uv)
}

/// Turns a triangle into its edges.
#[geometry]
pub fn outline(#[per_vertex] triangle: [Vertex; 3], #[output] mut lines: LineStrip<Vertex, 4>) {
    for corner in [0, 1, 2, 0] {
        lines.emit(triangle[corner]);
    }
}

/// Fades a texture with its distance.
#[fragment(fast_math)]
pub fn fogged(uv: Vec2, #[binding(0, 0)] fog: Fog, #[binding(0, 2)] image: Combined<Texture2d>) -> Vec4 {
    let clearness = (-fog.density / frag_coord().w).exp();
    fog.colour.extend(1.0).lerp(image.sample(uv), clearness)
}

/// Starts a mesh workgroup for a sprite, if that is in front of the camera.
#[task(workgroup_size = 1)]
pub fn choose(#[binding(0, 1)] centres: &[Vec4], #[payload] centre: &mut Vec4) -> UVec3 {
    *centre = centres[workgroup_id().x as usize];
    UVec3::splat((centre.w > 0.0) as u32)
}

/// Makes a square of it.
#[mesh(workgroup_size = 4)]
pub fn sprite(#[payload] centre: &Vec4, #[output] square: Mesh<Vertex, UVec3, 4, 2>) {
    let vertex = |index: u32| {
        let uv = UVec2::new(index % 2, index / 2).as_vec2();
        (*centre + (uv - 0.5).extend(0.0).extend(0.0), uv)
    };
    square.emit(4, 2, vertex, |index| UVec3::new(index, 1 + 2 * index, 2));
}

const CAMERA: RayType<Vec3> = RayType::new();
const STRIPES: Callable<Vec3> = Callable::new(0);

/// Traces a ray for each pixel.
#[ray_generation(fast_math)]
pub fn look(#[binding(0, 0)] scene: &AccelerationStructure, #[binding(0, 1)] picture: &mut StorageTexture2d<Rgba8>) {
    let across = (launch_id().xy().as_vec2() + 0.5) / launch_size().xy().as_vec2() - 0.5;
    let mut colour = Vec3::ZERO;
    scene.trace(CAMERA, Ray::new(Vec3::Z * 4.0, Vec3::new(across.x, -across.y, -1.0)), &mut colour);
    picture.store(launch_id().xy(), colour.extend(1.0));
}

/// Finds where a ray enters a ball, and reports the normal there.
#[intersection(fast_math)]
pub fn ball(#[shader_record] radius: f32, #[output] hits: Hits<Vec3>) {
    let origin = object_ray_origin();
    let direction = object_ray_direction();
    let closest = -origin.dot(direction) / direction.length_squared();
    let depth = radius * radius - (origin + direction * closest).length_squared();
    if depth > 0.0 {
        let distance = closest - (depth / direction.length_squared()).sqrt();
        hits.report(distance, 0, (origin + direction * distance) / radius);
    }
}

/// Cuts off the top of a ball.
#[any_hit]
pub fn open(#[hit_attributes] normal: Vec3) -> Verdict {
    if normal.y > 0.8 { Verdict::Ignore } else { Verdict::Accept }
}

/// Has a callable shader turn the normal into a colour.
#[closest_hit]
pub fn shade(#[payload(CAMERA)] colour: &mut Vec3, #[hit_attributes] normal: Vec3) {
    *colour = normal;
    STRIPES.call(colour);
}

/// That shader.
#[callable(fast_math)]
pub fn stripes(#[payload(STRIPES)] value: &mut Vec3) {
    *value = value.abs() * (value.y * 20.0).sin().abs();
}

/// Colours the rays that hit nothing.
#[miss]
pub fn sky(#[payload(CAMERA)] colour: &mut Vec3) {
    *colour = Vec3::new(0.3, 0.5, 0.9) - ray_direction().y * 0.4;
}

/// Moves the sprites.
#[kernel]
pub fn drift(
    #[binding(0, 0)]
    #[each]
    centre: &mut Vec4,
    #[binding(0, 1)] step: Vec4,
) {
    *centre += step;
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = std::env::args_os().nth(1).map(PathBuf::from).ok_or("give the folder to write to")?;
    std::fs::create_dir_all(&folder)?;
    let stages =
        [Capability::Tessellation, Capability::Geometry, Capability::MeshShadingEXT, Capability::RayTracingKHR];
    let target = &stages.into_iter().fold(Target::VULKAN_1_2, Target::with);
    // A stage that doesn't take what the one before it gives is a type error here.
    let terrain = Shaders::new(project::entry()).then(subdivide::entry()).then(displace::entry());
    let mut modules = terrain.then(outline::entry()).then(fogged::entry()).modules(target)?;
    modules.extend(Shaders::new(choose::entry()).then(sprite::entry()).modules(target)?);
    modules.extend(Shaders::new(ball::entry()).then(open::entry()).then(shade::entry()).modules(target)?);
    modules.extend([look::module(target)?, stripes::module(target)?, sky::module(target)?, drift::module(target)?]);
    for module in modules {
        for entry in module.entry_points() {
            let path = folder.join(entry.name).with_extension("spv");
            std::fs::write(&path, to_bytes(&module.to_words()?))?;
            println!("{}: {:?}", path.display(), entry.model);
        }
        if let Some(block) = module.push_constants() {
            println!("  {} bytes of push constants", block.size);
        }
        for binding in module.bindings() {
            println!("  set {}, binding {}: {}", binding.group, binding.slot, binding.name);
            if let Resource::Uniform(block) = binding.resource {
                block.members.iter().for_each(|member| println!("    byte {}: {}", member.offset, member.name));
            }
        }
    }
    for buffer in project::entry().buffers() {
        println!("vertex buffer {}, with a stride of {}", buffer.name, buffer.stride);
        for it in buffer.attributes {
            println!("  location {}, byte {}: {} of {:?}", it.location, it.offset, it.lanes, it.ty);
        }
    }
    Ok(())
}
