//! What another renderer gets: modules that outside judges accept, and reflection.

use crate::draws::{flat, interpolated, layers, mapped, paint, slab, slanted, stencil};
use crate::textures::number_layers;
use spirula::Error;
use spirula::graphics::{AttributeType, to_bytes, to_uniform_bytes};
use spirula::ir::Module;
use spirula::prelude::*;
use spirula::reflect::Resource;
use spirula::spirv::ExecutionModel;
use spirula_tests::errors::message_of;
use spirula_tests::judges;

#[device]
#[derive(Clone, Copy)]
#[repr(C)]
struct Light {
    is_on: bool,
    direction: Vec3,
    colour: Vec4,
}

#[device]
struct Lamp {
    strength: f32,
    mask: Texture2d,
    sampler: Sampler,
}

#[fragment]
fn lit(uv: Vec2, #[binding(1, 1)] light: Light, lamp: Lamp, weights: &[Vec3], #[push_constant] fade: Vec2) -> Vec4 {
    let total: f32 = weights.iter().map(|weight| weight.dot(light.direction)).sum();
    if light.is_on { light.colour * lamp.mask.sample(lamp.sampler, uv) * lamp.strength * total } else { fade.xyxy() }
}

#[kernel(workgroup_size = [8, 4])]
fn pinned(#[binding(2, 5)] x: &[f32], #[binding(0, 0)] scale: f32, y: &mut StorageTexture2d<f32>, offset: f32) {
    y.store(global_id().xy(), Vec4::splat(x[0] * scale + offset));
}

#[kernel]
fn clashing(#[binding(0, 1)] x: &mut [f32], #[binding(0, 0)] both: (Sampler, Sampler)) {
    let _ = (x, both);
}

judge_kernels!(slab, paint, layers, slanted, interpolated, flat, stencil, lit, pinned);

fn places(module: &Module) -> Vec<(&str, u32, u32)> {
    module.bindings().map(|binding| (binding.name, binding.group, binding.slot)).collect()
}

#[test]
fn free_parameters_fill_the_slots_that_pins_leave() -> Result<(), Error> {
    let wanted = [("lamp", 1, 0), ("light", 1, 1), ("lamp_mask", 1, 2), ("lamp_sampler", 1, 3), ("weights", 1, 4)];
    assert_eq!(places(&lit::module(&Target::VULKAN_1_0)?), wanted);
    assert_eq!(places(&pinned::module(&Target::VULKAN_1_3)?), [("scale", 0, 0), ("y", 0, 1), ("x", 2, 5)]);
    assert_eq!(places(&slab::module(&Target::VULKAN_1_1)?), []);
    let clash = message_of(clashing::module(&Target::VULKAN_1_1));
    assert_eq!(clash, "`x` and `both` of `clashing` are both at binding 1 of set 0; move one");
    Ok(())
}

#[test]
fn pins_change_nothing_for_a_launch() -> Result<(), Error> {
    let device = Device::cpu();
    let mut y = device.zeroed_texture([8, 4])?;
    pinned::launch(&device, [8, 4], &device.upload(&[3.0])?, 2.0, &mut y, 1.0)?;
    assert_eq!(y.to_vec()?, [7.0; 32]);
    Ok(())
}

#[test]
fn a_block_has_the_hosts_offsets() -> Result<(), Error> {
    let module = lit::module(&Target::VULKAN_1_1)?;
    let resources: Vec<_> = module.bindings().map(|binding| binding.resource).collect();
    let [_, Resource::Uniform(light), Resource::Texture(_), Resource::Sampler, Resource::Storage(_, access)] =
        &resources[..]
    else {
        panic!("{resources:?}")
    };
    let members: Vec<_> = light.members.iter().map(|it| (it.name, it.offset, it.numbers.unwrap().lanes)).collect();
    assert_eq!(
        members,
        [("word_0", 0, 1), ("direction_x", 4, 1), ("direction_y", 8, 1), ("direction_z", 12, 1), ("colour", 16, 4)]
    );
    assert_eq!((light.size, access.writes, module.push_constants().map(|block| block.size)), (32, false, Some(8)));
    let bytes = to_bytes(&[Light { is_on: true, direction: Vec3::Y, colour: Vec4::ZERO }]);
    assert_eq!((bytes.len(), bytes[0], &bytes[8..12]), (32, 1, &1f32.to_ne_bytes()[..]));
    assert_eq!((to_uniform_bytes(&(Vec4::ONE, 1usize))?.len(), to_uniform_bytes(&usize::MAX).is_err()), (32, true));
    Ok(())
}

#[test]
fn entry_points_and_vertex_buffers_agree() -> Result<(), Error> {
    let module = slab::module(&Target::VULKAN_1_1)?;
    let buffers = slab::entry().buffers();
    let entry = module.entry_points().next().unwrap();
    assert_eq!(
        (entry.name, entry.model, entry.workgroup_size, entry.outputs.len()),
        ("slab", ExecutionModel::Vertex, None, 4)
    );
    let attributes = || buffers.iter().flat_map(|buffer| &buffer.attributes);
    let inputs = entry.inputs.iter().map(|port| (port.name, port.location, port.numbers.unwrap().lanes as usize));
    assert!(inputs.eq(attributes().map(|it| (it.name.as_str(), it.location, it.lanes))));
    use AttributeType::*;
    assert_eq!(
        Vec::from_iter(attributes().map(|it| (it.ty, it.lanes))),
        [(F32, 2), (F32, 1), (F32, 1), (U8, 4), (I8, 1), (U8, 1)]
    );
    assert_eq!(Vec::from_iter(buffers.iter().map(|it| (it.stride, it.is_per_instance))), [(8, false), (16, true)]);
    assert_eq!(pinned::module(&Target::VULKAN_1_1)?.entry_points().next().unwrap().workgroup_size, Some([8, 4, 1]));
    Ok(())
}

#[test]
#[ignore = "needs glslang"]
fn another_compilers_module_is_reflected() -> Result<(), Error> {
    let source = "#version 450
        layout(set = 1, binding = 2) uniform Camera { vec3 eye; mat4 view; } camera;
        layout(set = 0, binding = 7) uniform sampler2D maps[3];
        layout(set = 0, binding = 0) readonly buffer Lights { uint count; vec4 all[]; } lights;
        layout(location = 3) flat in ivec2 cell;
        layout(location = 0) out vec4 colour;
        void main() { colour = camera.view * texelFetch(maps[1], cell, 0) + lights.all[lights.count]; }";
    let module = judges::glslang("frag", source)?;
    assert_eq!(places(&module), [("lights", 0, 0), ("maps", 0, 7), ("camera", 1, 2)]);
    let found: Vec<_> = module.bindings().map(|binding| (binding.resource, binding.count)).collect();
    let [
        (Resource::Storage(lights, access), _),
        (Resource::SampledTexture(_), Some(3)),
        (Resource::Uniform(camera), _),
    ] = &found[..]
    else {
        panic!("{found:?}")
    };
    assert_eq!((lights.size, access.writes, camera.size), (16, false, 80));
    let cell = module.entry_points().next().unwrap().inputs.remove(0);
    assert_eq!((cell.name, cell.location, cell.numbers.map(|it| it.is_signed)), ("cell", 3, Some(true)));
    Ok(())
}

#[test]
#[ignore = "needs spirv-val"]
fn spirv_val_accepts_a_shader_for_each_version() -> Result<(), Error> {
    for version in ["vulkan1.0", "vulkan1.1", "vulkan1.2", "vulkan1.3", "vulkan1.4"] {
        for spirv in
            [slab::spirv, layers::spirv, stencil::spirv, mapped::spirv, lit::spirv, pinned::spirv, number_layers::spirv]
        {
            judges::spirv_val(&spirv(&version.parse()?)?, version);
        }
    }
    Ok(())
}

#[test]
fn opencl_refuses_graphics_by_name() {
    assert!(message_of(flat::module(&Target::OPENCL_3_0)).ends_with("no shaders"));
    assert!(message_of(pinned::module(&Target::OPENCL_3_0)).contains("OpenCL"));
}
