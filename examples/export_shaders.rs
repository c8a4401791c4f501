//! Writes a pair of shaders as `.spv` files for an engine in another language, and prints how to feed them.
//!
//! Its argument is the folder to write to.

use std::error::Error;
use std::path::PathBuf;

use spirula::graphics::to_bytes;
use spirula::prelude::*;
use spirula::reflect::Resource;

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

/// Puts a corner in clip space.
#[vertex]
pub fn project(#[per_vertex] corner: Corner, #[push_constant] to_clip: Mat4) -> (Vec4, Vec2) {
    (to_clip * corner.position.extend(1.0), corner.uv)
}

/// Fades a texture with its distance.
#[fragment]
pub fn fogged(uv: Vec2, #[binding(0, 0)] fog: Fog, image: &Texture2d, sampler: Sampler) -> Vec4 {
    let clearness = (-fog.density / frag_coord().w).exp();
    fog.colour.extend(1.0).lerp(image.sample(sampler, uv), clearness)
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = std::env::args_os().nth(1).map(PathBuf::from).ok_or("give the folder to write to")?;
    std::fs::create_dir_all(&folder)?;
    for module in [project::module(&Target::VULKAN_1_1)?, fogged::module(&Target::VULKAN_1_1)?] {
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
