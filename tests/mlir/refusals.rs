//! What can't become SPIR-V is an error that says why, and so is damaged text.

use crate::reading::{GENERIC, PROGRAM, function};
use spirula::ir::Registry;
use spirula_tests::errors::message_of;

#[track_caller]
fn assert_refused(text: &str, expected: &str) {
    let message = message_of(Registry::spirv().parse(text));
    assert!(message.contains(expected), "`{expected}` is not in: {message}");
}

#[test]
fn a_program_that_says_too_little_or_too_much_is_refused() {
    for (old, new, expected) in [
        ("spirv.module @kernels", "gpu.module @kernels", "there is no `spirv.module` in here"),
        ("func.func @host", "spirv.module Logical GLSL450 {}\nfunc.func @host", "a second `spirv.module`"),
        ("v1.3", "v1.0", "the module doesn't fit this target"),
        (" {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 7), Uniform>}", "", "each parameter of this kernel"),
        ("spirv.entry_point_abi =", "acme.abi =", "also needs `spirv.entry_point_abi`"),
        ("(0, 7), Uniform", "(0, 7)", "a number or vector and its storage class"),
        (" [0])", ")", "run `--spirv-lower-abi-attrs` first"),
        ("[8, 2, 1]", "[8]", "three sizes"),
        ("subgroup_size", "wave_size", "expected `workgroup_size`"),
        ("acme.map = #map", "spirv.other = 1", "unknown decoration `spirv.other`"),
        ("acme.map = #map", "acme.map = #mpa", "the alias `#mpa`"),
        ("#loc2 =", "#loc3 =", "`#loc2` is no location"),
        ("#loc2 =", "#loc1 =", "`#loc1` is defined twice"),
        ("0 : i32 loc", "dense_resource<weights> : tensor<1xi32> loc", "this data is not in the text"),
    ] {
        assert_refused(&PROGRAM.replace(old, new), expected);
    }
}

#[test]
fn nothing_in_the_generic_form_is_passed_over() {
    for (old, new, expected) in [
        ("<Aligned>", "<Volatile>", "can't have the property `alignment`"),
        ("alignment = 4 : i32, ", "", "needs the property `alignment`"),
        ("<Aligned>", "<Aligned|MakePointerAvailable>", "can't have these operands"),
        ("#spirv.selection_control<None>", "#spirv.selection_control<Unroll>", "unknown SelectionControl `Unroll`"),
        ("#spirv.memory_access<", "#spirv.scope<", "expected `#spirv.memory_access`"),
        ("binding = 1", "bindings = 1", "can't have the property `bindings`"),
        ("array<i32: 1, 1, 1>", "array<i32: 1, 1, 2>", "can't have these operands"),
        ("array<i32: 1>", "array<i32: 0>", "can't have these operands"),
        ("vector<1xi32>", "vector<1xi64>", "this says `i64`, but the value is `i32`"),
        ("(%4)[^bb2]", "(%4)[^bb2, ^bb1]", "too many operands or successors"),
        ("0 : i32}> : () -> i32", "0 : i32}> {acme.hot} : () -> i32", "can have no attributes"),
        ("0 : i32}> : () -> i32", "0 : i64}> : () -> i32", "but the value is `i64`"),
        ("%n: i32 loc", "%n: f32 loc", "must take what `function_type` does"),
        ("[{acme.small}]", "[]", "a dictionary for each parameter"),
        ("}) : () -> i32", "}) : () -> f32", "for each result type of the region"),
    ] {
        assert_refused(&GENERIC.replace(old, new), expected);
    }
}

#[test]
fn a_constant_must_fit_its_array() {
    let constant = |text: &str| function(&format!("%0 = spirv.Constant {text}"));
    assert_refused(&constant("dense<[1, 2]> : tensor<2xi32> : !spirv.array<3 x i32>"), "as many elements as the array");
    assert_refused(&constant("dense<\"0x010000\"> : tensor<2xi32> : !spirv.array<2 x i32>"), "the bytes of 2 numbers");
    assert_refused(
        &constant("dense<0> : tensor<4000000000xi8> : !spirv.array<4000000000 x i8>"),
        "shorthands stand for",
    );
}

#[test]
fn aliases_and_locations_take_bounded_room() {
    let doubling: String = (0..64).map(|level| format!("#a{} = [#a{level}, #a{level}]\n", level + 1)).collect();
    let using = |alias: &str| function(&format!("spirv.Not %n {{acme.x = {alias}}} : i32"));
    assert_refused(&format!("#a0 = 1\n{doubling}{}", using("#a64")), "shorthands stand for");
    assert_refused(&format!("#a = #a\n{}", using("#a")), "shorthands stand for");
    assert_refused(&function(&format!("spirv.Not %n : i32 loc({}", "fused[".repeat(100_000))), "nests more than 256");
}

/// Each cut or missing word gives an error, or a module that can be verified and printed.
#[test]
fn damaged_text_never_panics() {
    let registry = Registry::spirv();
    for text in [PROGRAM, GENERIC] {
        let breaks: Vec<_> = text.match_indices(|c: char| !c.is_alphanumeric()).map(|(at, _)| at).collect();
        let mut refused = 0;
        for pair in breaks.windows(2) {
            for damaged in [text[..pair[0]].to_owned(), [&text[..pair[0]], &text[pair[1]..]].concat()] {
                let outcome = registry.parse_located(&damaged, "text");
                refused +=
                    usize::from(outcome.and_then(|module| module.verify().map(|()| module.to_string())).is_err());
            }
        }
        assert!(refused > breaks.len(), "{refused} of {}", 2 * breaks.len());
    }
}
