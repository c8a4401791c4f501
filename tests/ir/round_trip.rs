//! Text and binary give back what they were given, and outside judges accept both.

use crate::samples::{BEYOND_MLIR, IRREGULAR, function, parse, sum_kernel};
use spirula::Target;
use spirula::ir::{Module, Registry};
use spirula::spirv;
use spirula_tests::judges;

#[track_caller]
pub fn assert_round_trips(registry: &Registry, module: &Module) {
    module.verify().unwrap_or_else(|error| panic!("{error} in\n{module}"));
    let text = module.to_string();
    let words = module.to_words().unwrap();
    let parsed = registry.parse(&text).unwrap_or_else(|error| panic!("{error} in\n{text}"));
    assert_eq!(parsed.to_string(), text);
    assert_eq!(parsed.to_words().unwrap(), words, "{text}");
    let decoded = registry.decode(&words).unwrap();
    decoded.verify().unwrap();
    assert_eq!(decoded.to_words().unwrap(), words, "{text}");
}

#[test]
fn modules_survive_text_and_binary() {
    for module in [sum_kernel(32), sum_kernel(8), parse(IRREGULAR), parse(BEYOND_MLIR)] {
        assert_round_trips(&Registry::spirv(), &module);
        judges::rspirv(&module.to_words().unwrap());
    }
}

#[test]
fn naga_accepts_a_kernel() {
    let mut module = sum_kernel(32);
    module.declare_needs(&Target::VULKAN_1_1).unwrap();
    judges::naga(&module.to_words().unwrap());
}

#[test]
#[ignore = "needs spirv-val"]
fn spirv_val_accepts_what_we_verify() {
    for (target, environment) in [(Target::VULKAN_1_1, "vulkan1.1"), (Target::VULKAN_1_3, "vulkan1.3")] {
        for width in [8, 16, 32] {
            let mut module = sum_kernel(width);
            let narrow = [spirula::Capability::StorageBuffer8BitAccess, spirula::Capability::StorageBuffer16BitAccess];
            module.declare_needs(&narrow.into_iter().fold(target.clone(), Target::with)).unwrap();
            judges::spirv_val(&module.to_words().unwrap(), environment);
        }
    }
    for module in [parse(IRREGULAR), parse(BEYOND_MLIR)] {
        judges::spirv_val(&module.to_words().unwrap(), "spv1.6");
    }
}

#[test]
#[ignore = "needs mlir-opt-22"]
fn mlir_reads_our_text_and_we_read_its() {
    let module = parse(IRREGULAR);
    let theirs = judges::run("mlir-opt-22", &["--no-implicit-module"], module.to_string().as_bytes()).unwrap();
    let back = parse(str::from_utf8(&theirs).unwrap());
    back.verify().unwrap();
    let kinds = |module: &Module| module.all_ops().map(|op| module.descriptor(op).name).collect::<Vec<_>>();
    assert_eq!(kinds(&back), kinds(&module));
}

#[test]
fn the_miscellaneous_ops_print_as_they_were_written() {
    for (parameters, line) in [
        ("%arg: i1", "spirv.KHR.AssumeTrue %arg"),
        ("%0: i32, %1: i32", "%2 = spirv.KHR.Expect %0, %1 : i32"),
        ("%0: i1, %1: i1, %2: i1, %3: vector<4xi1>, %4: vector<4xi1>", "%5 = spirv.KHR.Expect %3, %4 : vector<4xi1>"),
        ("", "%0 = spirv.Undef : f32"),
        ("%0: i1", "%1 = spirv.Undef : !spirv.struct<!spirv.array<4 x vector<4xi32>>>"),
    ] {
        let text = function(parameters, line);
        let module = parse(&text);
        // MLIR 22 wants parentheses around a struct's members, so we read both forms and write that one.
        let expected =
            text.replace("struct<!spirv.array<4 x vector<4xi32>>>", "struct<(!spirv.array<4 x vector<4xi32>>)>");
        assert_eq!(module.to_string(), expected);
        assert_round_trips(&Registry::spirv(), &module);
    }
}

#[test]
fn layout_and_byte_order_make_no_difference() {
    let words = parse(IRREGULAR).to_words().unwrap();
    let untidy = format!("\u{feff}{}", IRREGULAR.replace("  ", "\t").replace('\n', " // note\r\n").trim_end());
    assert_eq!(parse(&untidy).to_words().unwrap(), words);
    let swapped: Vec<_> = words.iter().map(|word| word.swap_bytes()).collect();
    assert_eq!(Registry::spirv().decode(&swapped).unwrap().to_words().unwrap(), words);
}

#[test]
fn a_very_deep_and_wide_type_takes_linear_text() {
    let mut module = Module::new();
    // Structs can nest only so deep without an array between them.
    let length = module.constant(2u32);
    let deep = (0..10_000).fold(module.int_type(32), |element, _| {
        let array = module.intern(spirv::types::Array { element, length });
        module.intern(spirv::types::Struct { members: vec![array; 2] })
    });
    module.add_global(spirv::StorageClass::Private, deep);
    assert!(module.to_string().len() < 20_000 * 100);
    assert_round_trips(&Registry::spirv(), &module);
}
