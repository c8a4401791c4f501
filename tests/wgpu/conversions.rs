//! Other people's shaders compute the same after each conversion. The judge is the driver, on glslang's own module.

use spirula::ir::Module;
use spirula::naga::{Language, from_glsl, from_wgsl, to_source};
use spirula::spirv::{Decoration, ExecutionModel, FunctionCall};
use spirula::{Device, Error};
use spirula_tests::{errors::message_of, judges, translation::round_trip};

const WORDS: u32 = 64;

/// Each of 16 invocations has its index in `i`, and leaves its result in `r`. `x` holds small floats.
fn shader(declarations: &str, body: &str) -> String {
    let input = if declarations.contains("buffer") { "" } else { "layout(binding = 0) buffer In { float x[]; };" };
    format!(
        "#version 450
        layout(local_size_x = 16) in;
        {input}
        {declarations}
        layout(binding = 1) buffer Out {{ uint results[]; }};
        void main() {{
            uint i = gl_GlobalInvocationID.x;
            uint r = 0u;
            {body}
            results[i] = r;
        }}"
    )
}

/// Both buffers, after a run.
fn run(device: &Device, module: &Module) -> Result<(Vec<f32>, Vec<u32>), Error> {
    let mut input = device.upload(&Vec::from_iter((0..WORDS).map(|it| it as f32 + 1.0)))?;
    let mut results = device.zeroed::<u32>(16)?;
    let name = module.entry_points().next().expect("an entry point").name;
    let skipped = 2 - module.bindings().count();
    // SAFETY: no shader here reaches beyond these words.
    unsafe { device.launch_module(module, name, 1, &mut [&mut input as _, &mut results as _][skipped..], &[]) }?;
    Ok((input.to_vec()?, results.to_vec()?))
}

fn survives_each_language(source: &str) -> Result<(), Error> {
    let device = Device::vulkan()?;
    let module = judges::glslang("comp", source)?;
    let expected = run(&device, &module)?;
    assert!(expected.1.iter().any(|&it| it != 0), "the shader computes something");
    let wgsl = to_source(&module, Language::Wgsl)?.text;
    spirula_tests::compilers::keep_wgsl("conversion", &wgsl);
    assert_eq!(run(&device, &from_wgsl(&wgsl)?)?, expected, "{wgsl}");
    for language in [Language::Glsl, Language::Hlsl] {
        assert_eq!(run(&device, &round_trip(&module, language)?)?, expected, "{}", to_source(&module, language)?);
    }
    to_source(&module, Language::Msl).map(drop)
}

/// naga reads only a part of GLSL, but what it takes must be right.
fn is_read_right(source: &str) -> Result<(), Error> {
    let device = Device::vulkan()?;
    let ours = run(&device, &from_glsl(source, ExecutionModel::GLCompute)?)?;
    assert_eq!(ours, run(&device, &judges::glslang("comp", source)?)?);
    Ok(())
}

fn is_refused(source: &str) -> Result<(), Error> {
    let outcome = from_glsl(source, ExecutionModel::GLCompute);
    assert!(matches!(outcome, Err(Error::Text { line: 2.., .. })), "{:?}", outcome.err());
    Ok(())
}

macro_rules! shaders {
    ($($name:ident: $($judge:ident),+ { $declarations:literal $body:literal })*) => {$(
        #[test]
        #[ignore = "needs a Vulkan driver and glslang"]
        fn $name() -> Result<(), Error> {
            $($judge(&shader($declarations, $body))?;)+
            Ok(())
        }
    )*};
}

shaders! {
    a_loop_that_swaps_its_variables: survives_each_language, is_read_right {
        "" "uint b = 1u; for (uint k = 0u; k < i; k++) { uint next = r + b; r = b; b = next; }"
    }
    a_loop_that_tests_at_its_end: survives_each_language, is_refused {
        "" "uint k = 0u; do { k++; if (k % 3u == 0u) continue; r = r * 5u + k; } while (k < i);"
    }
    a_switch_that_leaves_and_continues_its_loop: survives_each_language, is_read_right {
        "" "for (uint k = 0u; k < i; k++) {
                switch (int(k % 4u)) { case 0: continue; case 1: r += 3u; break; default: r *= 2u; }
                r++;
            }"
    }
    cases_that_fall_through: survives_each_language, is_read_right {
        "" "switch (int(i)) { case 0: r += 1u; case 1: r += 10u; case 5: r += 100u; break; case 2: r += 7u; default: r += 1000u; }"
    }
    a_case_that_is_shared_with_the_default: survives_each_language, is_read_right {
        "" "switch (int(i)) { case 1: r = 5u; break; case 2: default: r = 6u; case 3: r += 20u; break; case 4: r = 8u; }"
    }
    operators_that_stop_early: survives_each_language, is_read_right {
        "uint calls = 0u; bool count(bool it) { calls = calls * 2u + 1u; return it; }"
        "bool both = i > 3u && count(i > 8u); bool either = i > 11u || count(i < 2u);
         r = calls * 4u + uint(both) * 2u + uint(either);"
    }
    a_left_side_that_is_a_macro: is_read_right {
        "#define DEBUG false\n#define N 4\nuint calls = 0u; bool count() { calls++; return true; }"
        "r = 5u; if (DEBUG && count()) r = 1u; r += i; if (N > 2 || count()) r *= 2u; if (N > 2 && count()) r += 100u * calls;"
    }
    a_constant_left_side_with_an_effect: is_read_right {
        "" "bool c = true; bool d = (c = false) && i > 0u; bool e = (r++, false) && r++ > 0u; r += c ? 10u : 20u;"
    }
    a_macro_that_hides_a_compound_assignment: is_refused {
        "#define ADD(a, b) a += b" "uint cells[2] = uint[2](1u, 2u); ADD(cells[r++], 5u);"
    }
    an_output_whose_index_steps: is_refused {
        "void set(out uint it) { it = 5u; }" "uint cells[2] = uint[2](1u, 2u); set(cells[r++]);"
    }
    an_output_whose_index_changes_before_the_call: is_refused {
        "void set(out uint it, uint to) { it = to; }" "uint cells[2] = uint[2](1u, 2u); set(cells[r], ++r);"
    }
    an_indexed_output_beside_a_call: is_read_right {
        "uint twice(uint it) { return 2u * it; } void set(out uint it, uint to) { it = to; }"
        "uint cells[2] = uint[2](1u, 2u); set(cells[i % 2u], twice(i)); r = cells[0] + 100u * cells[1];"
    }
    one_variable_for_two_parameters: is_read_right {
        "uint seen(inout uint a, inout uint b) { a = 7u; uint old = b; b = 7u; return old; }" "uint a = i; r = seen(a, a) + a;"
    }
    a_global_array_that_starts_from_another: is_refused {
        "uint first = 5u; uint both[2] = {first, 2u};" "r = both[0];"
    }
    a_global_struct_with_no_first_value: is_read_right {
        "struct S { uint a; } kept; uint both[2] = {3u, 2u};" "kept.a = i; r = kept.a + both[i % 2u];"
    }
    nan_differs_from_itself: is_read_right {
        "" "float it = uintBitsToFloat(0x7f7ffff8u + i); r = it != it ? 1u : 2u;"
    }
    a_choice_that_runs_one_side: survives_each_language, is_read_right {
        "uint calls = 0u; uint count(uint it) { calls += it; return it; }"
        "r = i > 7u ? count(1u) : count(10u); r += 100u * calls;"
    }
    a_global_that_starts_from_another: survives_each_language, is_refused {
        "uint first = 5u; uint second = first + 1u;" "r = second;"
    }
    an_index_that_steps_in_a_compound_assignment: survives_each_language, is_refused {
        "" "uint cells[2] = uint[2](1u, 2u); cells[r++] += 5u; r += cells[0];"
    }
    an_index_that_is_called_for_in_a_compound_assignment: survives_each_language, is_refused {
        "uint calls = 0u; uint next() { return calls++; }" "uint cells[2] = uint[2](1u, 2u); cells[next()] *= 5u; r = calls;"
    }
    a_struct_that_std140_pads: survives_each_language, is_refused {
        "struct S { float a; }; layout(std140, binding = 0) buffer In { float first; S s; };" "r = uint(s.a);"
    }
    a_struct_that_std430_packs: survives_each_language, is_read_right {
        "struct S { float a; }; layout(std430, binding = 0) buffer In { float first; S s; };" "r = uint(s.a);"
    }
    members_at_stated_offsets: survives_each_language {
        "layout(binding = 0) buffer In { layout(offset = 8) float a; layout(offset = 48) vec2 b; layout(offset = 100) float c[4]; };"
        "r = uint(a + 100.0 * b.y + 10000.0 * c[i % 4u]);"
    }
    arrays_with_wide_strides: survives_each_language, is_refused {
        "layout(std140, binding = 0) buffer In { float a[4]; vec2 b[4]; float c[]; };"
        "float all[4] = a; r = uint(all[i % 4u] + 100.0 * b[i / 4u].y + 10000.0 * c[i % 8u]) + 1000000u * uint(c.length());"
    }
    a_store_with_a_wide_stride: survives_each_language {
        "layout(std140, binding = 0) buffer In { float a[16]; };" "a[i] = -1.0; r = 1u;"
    }
    matrices_by_rows: survives_each_language {
        "layout(row_major, binding = 0) buffer In { mat2x3 m; mat4 n; mat3x2 copy; };"
        "vec3 v = m * vec2(1.0, 100.0); r = uint(v[i % 3u] + 10000.0 * n[i % 4u][i / 4u]); if (i == 0u) copy = transpose(m);"
    }
    matrices_with_wide_columns: survives_each_language {
        "layout(std140, binding = 0) buffer In { mat2 m; mat3x2 n[2]; };"
        "r = uint((m * vec2(1.0, 100.0))[i % 2u] + 10000.0 * n[i % 2u][i % 3u].y);"
    }
    a_struct_that_is_copied_between_layouts: survives_each_language {
        "struct S { vec3 a; float b[2]; }; layout(std140, binding = 0) buffer In { S s[2]; }; shared S kept;"
        "if (i == 0u) kept = s[1]; barrier(); S own = kept; r = uint(own.a[i % 3u] + 100.0 * own.b[i % 2u]);"
    }
    carries_and_wide_products: survives_each_language {
        "" "uint carry, borrow, high, low; int sign, rest;
            r = uaddCarry(0xfffffff8u, i, carry) ^ usubBorrow(i, 5u, borrow) * 3u;
            umulExtended(0x9e3779b9u * i, 0xf0000001u, high, low);
            imulExtended(int(i) - 8, 0x7fffff01, sign, rest);
            r += carry * 1000u + borrow * 77u + high * 5u + low + uint(sign) * 9u + uint(rest);"
    }
    constants_that_are_computed_from_specialised_ones: survives_each_language {
        "layout(constant_id = 3) const int N = 5; const int M = N * 2 + 1; const bool BIG = M > 10; shared uint cells[M + 5];"
        "cells[i] = i + uint(M); barrier(); r = cells[15u - i] + (BIG ? 100u : 0u) + uint(cells.length());"
    }
    signs_of_remainders_and_shifts: survives_each_language {
        "" "int s = int(i) - 8; r = uint(s / 3) ^ uint(s >> 1) * 3u ^ (uint(s) >> 1) * 5u ^ uint(mod(x[i] - 9.0, 4.0)) * 7u
                ^ uint(findMSB(s)) * 11u ^ uint(bitfieldExtract(s, 2, 4)) * 13u;"
    }
    parameters_that_are_written: survives_each_language, is_read_right {
        "uint split(uint whole, out uint low, inout uint sum) { low = whole & 3u; sum += low; whole >>= 2; return whole; }"
        "uint low; uint sums[2] = uint[2](10u, 20u); r = split(i, low, sums[i & 1u]); r += low * 10u + sums[0] * 100u + sums[1] * 10000u;"
    }
    a_barrier_in_a_loop_whose_bound_is_shared: survives_each_language {
        "shared uint bound; shared uint cells[16];"
        "if (i == 0u) bound = uint(x[2]); cells[i] = i; barrier();
         for (uint k = 0u; k < bound; k++) { r = cells[(i + 1u) % 16u]; barrier(); cells[i] = r * 2u; barrier(); }"
    }
    atomics_beside_plain_words: survives_each_language {
        "shared uint total; shared int least;"
        "if (i == 0u) { total = 1u; least = 0; } barrier(); atomicAdd(total, i); atomicMin(least, 3 - int(i)); barrier();
         r = total + uint(least);"
    }
}

#[test]
#[ignore = "needs a Vulkan driver and glslang"]
fn debug_information_and_logical_copies_convert() -> Result<(), Error> {
    let declarations = "struct S { float a[2]; }; layout(std140, binding = 0) buffer In { S s; };";
    let source = shader(declarations, "S own = s; r = uint(own.a[i % 2u]);");
    let options = ["-gVS", "--target-env", "vulkan1.2", "--quiet", "--stdin", "-S", "comp", "-o", "/dev/stdout"];
    let binary = judges::run("glslang", &options, source.as_bytes()).unwrap();
    let module = spirula::ir::Registry::spirv().decode_bytes(&binary)?;
    assert!(module.to_string().contains("CopyLogical"));
    let converted = from_wgsl(&to_source(&module, Language::Wgsl)?.text)?;
    assert_eq!(run(&Device::vulkan()?, &converted)?.1, [1, 5].repeat(8));
    Ok(())
}

#[test]
#[ignore = "needs glslang"]
fn a_combined_sampler_is_split_and_a_demotion_is_kept() -> Result<(), Error> {
    let source = "#version 450
        #extension GL_EXT_demote_to_helper_invocation : require
        layout(set = 1, binding = 2) uniform sampler2D image;
        layout(location = 0) in vec2 uv;
        layout(location = 0) out vec4 colour;
        void main() { if (uv.x < 0.5) demote; colour = texture(image, uv); }";
    let module = judges::glslang("frag", source)?;
    let wgsl = to_source(&module, Language::Wgsl)?.text;
    spirula_tests::compilers::keep_wgsl("demotion", &wgsl);
    let back = from_wgsl(&wgsl)?;
    assert_eq!(Vec::from_iter(back.bindings().map(|it| (it.group, it.slot))), [(1, 2), (1, 502)]);
    assert!(wgsl.contains("discard;") && to_source(&module, Language::Glsl)?.text.contains("demote;"));
    Ok(())
}

#[test]
#[ignore = "needs glslang"]
fn what_a_language_lacks_is_an_error_that_names_it() -> Result<(), Error> {
    let divergent = judges::glslang("comp", &shader("", "if (i < 3u) barrier();"))?;
    assert!(message_of(to_source(&divergent, Language::Wgsl)).starts_with("WGSL can't express"));
    let early = judges::glslang("frag", "#version 450\nlayout(early_fragment_tests) in; void main() {}")?;
    assert!(message_of(to_source(&early, Language::Wgsl)).contains("EarlyFragmentTests"));
    let clipped =
        judges::glslang("vert", "#version 450\nvoid main() { gl_Position = vec4(1); gl_ClipDistance[0] = 1.0; }")?;
    assert!(message_of(to_source(&clipped, Language::Hlsl)).contains("ClipDistance"));
    let shadow = "#version 450
        layout(binding = 0) uniform samplerCubeShadow depths;
        layout(location = 0) out vec4 lit;
        void main() { lit = textureGather(depths, vec3(1), 0.5); }";
    assert!(message_of(to_source(&judges::glslang("frag", shadow)?, Language::Glsl)).contains("compares depths"));
    Ok(())
}

#[test]
#[ignore = "needs glslang"]
fn one_variable_is_not_passed_twice_where_that_may_be_seen() -> Result<(), Error> {
    let swap = "void step(inout uint a, inout uint b) { a += 1u; b += a; }";
    let mut module = judges::glslang("comp", &shader(swap, "uint other = i; step(r, other);"))?;
    let call = module.ops::<FunctionCall>().next().unwrap().op;
    let [callee, first, _] = Vec::from_iter(module.operand_values(call))[..] else { panic!("there are two arguments") };
    let entry = module.blocks(module.defining_op(callee).unwrap())[0];
    module.arguments(entry).to_vec().into_iter().for_each(|it| module.decorate(it, Decoration::Aliased));
    to_source(&module, Language::Wgsl)?;
    module.set_operand(call, 2, first);
    assert!(message_of(to_source(&module, Language::Hlsl)).contains("two `Aliased` arguments"));
    Ok(())
}

#[test]
#[ignore = "needs glslang"]
fn a_projection_converts_and_a_fetch_keeps_its_offset_or_is_refused() -> Result<(), Error> {
    let source = |call: &str| {
        format!(
            "#version 450
            layout(binding = 0) uniform texture2D image;
            layout(binding = 1) uniform sampler filtering;
            layout(location = 0) in vec3 at;
            layout(location = 0) out vec4 colour;
            void main() {{ colour = {call}; }}"
        )
    };
    let projected = judges::glslang("frag", &source("textureProj(sampler2D(image, filtering), at)"))?;
    spirula_tests::compilers::keep_wgsl("projection", &to_source(&projected, Language::Wgsl)?.text);
    let fetch = source("texelFetchOffset(sampler2D(image, filtering), ivec2(at.xy), 0, ivec2(1, 2))");
    assert!(message_of(from_glsl(&fetch, ExecutionModel::Fragment)).contains("`texelFetchOffset` is not supported"));
    let mentioned = source("texelFetch(sampler2D(image, filtering), ivec2(at.xy), 0) /* no texelFetchOffset */");
    from_glsl(&mentioned, ExecutionModel::Fragment).map(drop)
}

/// Direct3D gives some built-ins other values in an indirect launch.
#[test]
#[ignore = "needs glslang"]
fn the_zero_that_keeps_floats_strict_is_zero_whatever_its_built_in_holds() -> Result<(), Error> {
    let device = Device::cpu();
    let source = shader("", "precise float sum = x[i] * x[i + 1u] + x[i]; r = floatBitsToUint(sum);");
    let module = judges::glslang("comp", &source)?;
    let wgsl = to_source(&module, Language::Wgsl)?.text;
    assert!(wgsl.contains("unknown.x"), "{wgsl}");
    for word in (0..16).chain([1 << 31, u32::MAX]) {
        let changed = from_wgsl(&wgsl.replace("unknown.x", &format!("(unknown.x + {word}u)")))?;
        assert_eq!(run(&device, &changed)?, run(&device, &module)?);
    }
    Ok(())
}
