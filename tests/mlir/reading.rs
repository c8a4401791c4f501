//! What becomes of each thing that is only in MLIR's output.

use crate::{instructions, parse};
use spirula::Target;
use spirula::ir::{AttributeValue, Capability, Module, Value, Version};
use spirula::spirv::{self, Decoration};

/// A program as `--convert-gpu-to-spirv` leaves it.
pub const PROGRAM: &str = r#"#map = affine_map<(d0) -> (d0 floordiv 2)>
#vce = #spirv.vce<v1.3, [Shader, Int64], []>
#loc1 = loc("k.mlir":1:2)
module @program attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#vce, api=Vulkan, #spirv.resource_limits<>>} {
  func.func @host(%x: memref<4xf32, #map> loc(#loc1)) attributes {set = affine_set<(d0) : (d0 >= 0)>} { return } loc(#loc1)
  spirv.module @kernels Logical GLSL450 attributes {acme.version = 3 : i32} {
    spirv.func @main(%out: !spirv.ptr<!spirv.struct<(!spirv.rtarray<i32, stride=4> [0])>, StorageBuffer> {spirv.interface_var_abi = #spirv.interface_var_abi<(1, 2)>} loc(#loc1), %by: i32 {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 7), Uniform>}) "None" attributes {acme.map = #map, spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 2, 1], subgroup_size = 16>, workgroup_attributions = 0 : i64} {
      %zero = spirv.Constant 0 : i32 loc(#loc2)
      %cell = spirv.AccessChain %out[%zero, %zero] : !spirv.ptr<!spirv.struct<(!spirv.rtarray<i32, stride=4> [0])>, StorageBuffer>, i32, i32 -> !spirv.ptr<i32, StorageBuffer> loc(#loc2)
      %slot = spirv.Variable : !spirv.ptr<i32, Function>
      %old = spirv.AtomicIAdd <Device> <AcquireRelease> %cell, %by : !spirv.ptr<i32, StorageBuffer>
      spirv.Store "Function" %slot, %old : i32
      spirv.Return
    } loc(#loc1)
  } loc(#loc1)
} loc(unknown)
#loc2 = loc("inlined"(#loc1))
{-#
  dialect_resources: { builtin: { weights: "0x04000000" } }
#-}
"#;

pub const GENERIC: &str = r#""builtin.module"() ({
  "spirv.module"() <{addressing_model = #spirv.addressing_model<Logical>, memory_model = #spirv.memory_model<GLSL450>}> ({
    "spirv.GlobalVariable"() <{binding = 1 : i32, descriptor_set = 0 : i32, sym_name = "data", type = !spirv.ptr<!spirv.struct<(i32 [0])>, StorageBuffer>}> : () -> ()
    "spirv.func"() <{arg_attrs = [{acme.small}], function_control = #spirv.function_control<None>, function_type = (i32) -> (), sym_name = "f"}> ({
    ^bb0(%n: i32 loc(unknown)):
      %0 = "spirv.mlir.addressof"() <{variable = @data}> : () -> !spirv.ptr<!spirv.struct<(i32 [0])>, StorageBuffer>
      %1 = "spirv.Constant"() <{value = 0 : i32}> : () -> i32
      %2 = "spirv.AccessChain"(%0, %1) : (!spirv.ptr<!spirv.struct<(i32 [0])>, StorageBuffer>, i32) -> !spirv.ptr<i32, StorageBuffer>
      %3 = "spirv.mlir.selection"() <{selection_control = #spirv.selection_control<None>}> ({
        "spirv.Switch"(%n, %1, %n)[^bb2, ^bb1] <{case_operand_segments = array<i32: 1>, literals = dense<-7> : vector<1xi32>, operandSegmentSizes = array<i32: 1, 1, 1>}> : (i32, i32, i32) -> ()
      ^bb1(%4: i32):
        "spirv.Branch"(%4)[^bb2] : (i32) -> ()
      ^bb2(%5: i32):
        "spirv.mlir.merge"(%5) : (i32) -> ()
      }) : () -> i32
      "spirv.Store"(%2, %3) <{alignment = 4 : i32, memory_access = #spirv.memory_access<Aligned>}> : (!spirv.ptr<i32, StorageBuffer>, i32) -> ()
      "spirv.Return"() : () -> ()
    }) : () -> ()
  }) : () -> ()
}) : () -> ()"#;

pub fn function(body: &str) -> String {
    format!("spirv.module Logical GLSL450 {{\nspirv.func @f(%n: i32) \"None\" {{\n{body}\nspirv.Return\n}}\n}}")
}

#[test]
fn a_kernel_with_abi_attributes_becomes_an_entry_point() {
    let module = parse(PROGRAM);
    module.verify_for(&Target::VULKAN_1_1).unwrap();
    let requirements = module.header.requirements.as_ref().unwrap();
    assert_eq!((requirements.version, &requirements.capabilities[..]), (Version::V1_3, &[Capability::Shader][..]));
    assert_eq!(module.header.name.as_deref(), Some("kernels"));
    assert_eq!(module.header.attributes["acme.version"], 3.into());
    let text = module.to_string();
    for expected in [
        "@main_arg_0 bind(1, 2)",
        "@main_arg_1 bind(0, 7)",
        "!spirv.struct<(i32 [0]), Block>",
        "@main() \"None\" attributes {acme.map = affine_map<(d0) -> (d0 floordiv 2)>, ",
        "#spirv.entry_point_abi<subgroup_size = 16>, workgroup_attributions = 0 : i64}",
        "<AcquireRelease|UniformMemory>",
        "spirv.EntryPoint \"GLCompute\" @main\n  spirv.ExecutionMode @main \"LocalSize\", 8, 2, 1\n}",
    ] {
        assert!(text.contains(expected), "`{expected}` is not in\n{text}");
    }
    assert_eq!(parse(&text).to_string(), text);
}

#[test]
fn the_generic_form_is_the_same_as_the_custom_one() {
    let custom = r#"spirv.module Logical GLSL450 {
      spirv.GlobalVariable @data bind(0, 1) : !spirv.ptr<!spirv.struct<(i32 [0]), Block>, StorageBuffer>
      spirv.func @f(%n: i32 {acme.small}) "None" {
        %zero = spirv.Constant 0 : i32
        %0 = spirv.AccessChain @data[%zero] : !spirv.ptr<!spirv.struct<(i32 [0]), Block>, StorageBuffer>, i32 -> !spirv.ptr<i32, StorageBuffer>
        spirv.SelectionMerge ^end, <None>
        spirv.Switch %n : i32, [default: ^end(%zero : i32), -7: ^case(%n : i32)]
      ^case(%1: i32):
        spirv.Branch ^end(%1 : i32)
      ^end(%2: i32):
        spirv.Store "StorageBuffer" %0, %2 ["Aligned", 4] : i32
        spirv.Return
      }
    }"#;
    let module = parse(GENERIC);
    module.verify().unwrap();
    assert_eq!(module.to_string(), parse(custom).to_string());
    let function = module.functions().next().unwrap();
    assert!(matches!(module.attribute(function.op, "arg_attrs"), Some(AttributeValue::Array(each)) if each.len() == 1));
}

#[test]
fn each_kind_of_location_gives_its_first_place() {
    for (written, expected) in [
        ("\"a\":1:2 to 3:4", Some("a:1:2")),
        ("\"a\":1:2 to :9", Some("a:1:2")),
        ("\"a\":7", Some("a:7:0")),
        ("\"name\"", None),
        ("\"name\"(#late)", Some("b:5:6")),
        ("callsite(\"a\":1:2 at #late)", Some("a:1:2")),
        ("callsite(unknown at #late)", Some("b:5:6")),
        ("fused<#acme.scope<1>>[unknown, #late, \"a\":1:2]", Some("b:5:6")),
    ] {
        let module =
            parse(&(function(&format!("%0 = spirv.Not %n : i32 loc({written})")) + "\n#late = loc(\"b\":5:6)"));
        let found = module.source_location(module.ops::<spirv::Not>().next().unwrap().op);
        assert_eq!(found.map(|place| place.to_string()).as_deref(), expected, "{written}");
    }
}

/// The scalars of a constant, in brackets as it nests.
fn contents(module: &Module, value: Value) -> String {
    let members = module.operand_values(module.defining_op(value).unwrap()).map(|member| contents(module, member));
    module
        .constant_bits(value)
        .map_or_else(|| format!("[{}]", members.collect::<Vec<_>>().join(" ")), |bits| bits.to_string())
}

#[test]
fn a_dense_constant_fills_any_array_of_its_size() {
    let nested = "!spirv.array<2 x !spirv.array<2 x i16>>";
    for (constant, ty, expected) in [
        ("dense<\"0x0100020003000001\"> : tensor<4xi16>", nested, "[[1 2] [3 256]]"),
        ("dense<[1, 2, 3, 4]> : tensor<4xi16>", nested, "[[1 2] [3 4]]"),
        ("dense<7> : tensor<4xi16>", nested, "[[7 7] [7 7]]"),
        ("dense<[[1, 2], [3, 4]]> : tensor<2x2xi16>", "!spirv.array<4 x i16>", "[1 2 3 4]"),
        ("dense<\"0x06\"> : tensor<3xi1>", "!spirv.array<3 x i1>", "[0 1 1]"),
        ("dense<\"0x01020304\">", "!spirv.arm.tensor<2x2xi8>", "[[1 2] [3 4]]"),
    ] {
        let module = parse(&function(&format!(
            "%0 = spirv.Constant {constant} : {ty}\n%1 = \"spirv.CopyObject\"(%0) : ({ty}) -> {ty}"
        )));
        let copy = module.ops::<spirv::CopyObject>().next().unwrap();
        assert_eq!(contents(&module, module.operand_values(copy.op).next().unwrap()), expected);
    }
}

#[test]
fn variables_move_to_the_start_unless_they_are_in_our_generic_form() {
    let variable = |name: &str| format!("%{name} = spirv.Variable : !spirv.ptr<i32, Function>\n");
    let [a, b, c] = ["a", "b", "c"].map(variable);
    let not = "%0 = spirv.Not %n : i32\n";
    let jump = "spirv.Branch ^next\n^next:\n";
    let hoisted = parse(&function(&format!("{a}{not}{b}{jump}{c}")));
    hoisted.verify().unwrap();
    assert_eq!(hoisted.to_string(), parse(&function(&format!("{a}{b}{c}{not}{jump}"))).to_string());
    let first = "%one = spirv.Constant 1 : i32\n";
    let set = "%a = spirv.Variable init(%one) : !spirv.ptr<i32, Function>\n";
    let stores = |body: String| parse(&function(&body)).ops::<spirv::Store>().count();
    assert_eq!([stores(format!("{first}{not}{set}")), stores(format!("{first}{jump}{set}"))], [0, 1]);
    let late =
        parse(&function(&format!("{not}%a = \"spirv.Variable\"(<Function>, none) : () -> !spirv.ptr<i32, Function>")));
    assert!(late.verify().is_err());
    assert!(instructions(&parse(&late.to_string())) == instructions(&late));
}

#[test]
fn a_buffer_is_a_block_unless_our_own_text_says_otherwise() {
    let is_block = |text: &str| {
        let module = parse(&parse(text).to_string());
        let variable = module.ops::<spirv::GlobalVariable>().next().unwrap().result(&module);
        module.decorations(module.pointee(module.type_of(variable)).unwrap()).any(|it| it == Decoration::Block)
    };
    let with =
        |pointer: &str| format!("spirv.module Logical GLSL450 {{ spirv.GlobalVariable @v : !spirv.ptr<{pointer}> }}");
    assert!(
        ["StorageBuffer", "Uniform", "PushConstant"]
            .iter()
            .all(|class| is_block(&with(&format!("!spirv.struct<(f32 [0])>, {class}"))))
    );
    assert!(!is_block(&with("!spirv.struct<(f32 [0]), BufferBlock>, Uniform")));
    assert!(!is_block(&with("!spirv.struct<(f32 [0])>, Workgroup")));
    assert!(!is_block(&format!("!s = !spirv.struct<(f32 [0])>\n{}", with("!s, StorageBuffer"))));
    let array = with("!spirv.array<2 x !spirv.struct<(f32 [0])>>, StorageBuffer");
    assert!(parse(&format!("module {{ {array} }}")).to_string().contains("(f32 [0]), Block>"));
    assert!(is_block(&format!("!s = !spirv.struct<(f32 [0])>\nmodule {{ {} }}", with("!s, StorageBuffer"))));
}

#[test]
fn the_nearest_target_counts_and_the_hosts_tuples_are_skipped() {
    let host = |version: &str, body: &str| {
        let target =
            format!("#spirv.target_env<#spirv.vce<{version}, [Shader, Linkage], []>, #spirv.resource_limits<>>");
        format!("module attributes {{spirv.target_env = {target}}} {{ {body} }}")
    };
    let ours = "spirv.module Logical GLSL450 { }";
    let version = |body: String| {
        let text = format!("!tuple = tuple<i1, tuple<f32>>\n{}", host("v1.1", &body));
        parse(&text).header.requirements.unwrap().version
    };
    assert_eq!(version(host("v1.3", &format!("module {{ {ours} }}"))), Version::V1_3);
    assert_eq!(version(host("v1.3", "") + ours), Version::V1_1);
}
