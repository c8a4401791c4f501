//! Instructions that no kernel of ours has, and that naga alone would refuse or misread. glslang makes them.

use spirula::Error;
use spirula::naga::{Language, to_source};
use spirula::prelude::*;
use spirula_tests::{judges, webgpu};

/// Runs GLSL's `expression` of `i`, `j`, `x`, `y` and `big` as WGSL. `i` and `x` have the bits of a pair's first.
fn run(expression: &str, pairs: &[[u32; 2]]) -> Result<Vec<u32>, Error> {
    let glsl = format!(
        "#version 450
        layout(std430, binding = 0) buffer Pairs {{ uvec2 pairs[]; }};
        float big[2] = float[](1.0 / 0.0, -1.0 / 0.0);
        void main() {{
            uvec2 pair = pairs[gl_GlobalInvocationID.x];
            int i = int(pair.x), j = int(pair.y);
            float x = uintBitsToFloat(pair.x), y = uintBitsToFloat(pair.y);
            pairs[gl_GlobalInvocationID.x].x = uint({expression});
        }}"
    );
    let source = to_source(&judges::glslang("comp", &glsl)?, Language::Wgsl)?.text;

    let (raw, queue) = webgpu::barest();
    let buffer = Device::from_wgpu(&raw, &queue).upload(pairs)?;
    let source = wgpu::ShaderSource::Wgsl(source.into());
    let pipeline = raw.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module: &raw.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    });
    let entries = &[wgpu::BindGroupEntry { binding: 0, resource: buffer.as_wgpu().unwrap().as_entire_binding() }];
    let layout = &pipeline.get_bind_group_layout(0);
    let mut encoder = raw.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_compute_pass(&Default::default());
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, &raw.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries }), &[]);
    pass.dispatch_workgroups(pairs.len() as u32, 1, 1);
    drop(pass);
    queue.submit([encoder.finish()]);
    Ok(buffer.to_vec()?.into_iter().map(|[result, _]| result).collect())
}

#[test]
#[ignore = "needs a Vulkan driver and glslang"]
fn a_modulo_is_exact_and_has_the_sign_of_the_divisor() -> Result<(), Error> {
    let pairs = [[7, 3], [-7, 3], [7, -3], [-6, 3], [i32::MAX, 10]].map(|pair| pair.map(i32::cast_unsigned));
    assert_eq!(run("i % j", &pairs)?, [1, 2, -2, 0, 7].map(i32::cast_unsigned));
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan driver and glslang"]
fn nan_and_infinity_are_told_apart() -> Result<(), Error> {
    let pairs = [f32::NAN, f32::NEG_INFINITY, f32::MAX].map(|x| [x.to_bits(); 2]);
    assert_eq!(run("int(isnan(x)) + 2 * int(isinf(x)) + 4 * int(x != y)", &pairs)?, [5, 2, 0]);
    assert_eq!(run("floatBitsToUint(big[i])", &[[0; 2], [1; 2]])?, [f32::INFINITY, -f32::INFINITY].map(f32::to_bits));
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan driver and glslang"]
fn a_result_may_differ_in_sign_from_its_operand() -> Result<(), Error> {
    assert_eq!(run("(findMSB(pair.x) >> 1) + bitCount(pair.y)", &[[0, 0], [1 << 31, 7]])?, [u32::MAX, 18]);
    Ok(())
}
