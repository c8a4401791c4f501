//! We read what MLIR prints, and `to_mlir` prints what MLIR reads.

use crate::samples::{IRREGULAR, function, parse, sum_kernel};
use spirula::ir::{Module, Registry};
use spirula::spirv::{self, types::Struct};
use spirula_tests::judges;

/// Regions with results, labels that siblings share, and a block that comes before its dominator.
pub const REGIONS: &str = r#"module {
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.SpecConstant @limit spec_id(1) = 9 : i32
  spirv.func @count(%arg0: i1) -> i32 "None" attributes {linkage_attributes = #spirv.linkage_attributes<linkage_name = "count", linkage_type = <Export>>} {
    %cst-1_i32 = spirv.Constant -1 : i32
    %0:2 = spirv.mlir.loop control(Unroll) -> i32, i1 {
      spirv.Branch ^bb1(%cst-1_i32 : i32)
    ^bb1(%2: i32):
      %3 = spirv.mlir.selection -> i32 {
        spirv.BranchConditional %arg0, ^bb1, ^bb2(%2 : i32)
      ^bb1:
        %7 = spirv.IMul %2, %2 : i32
        spirv.Branch ^bb2(%7 : i32)
      ^bb2(%8: i32):
        spirv.mlir.merge %8 : i32
      }
      %4 = spirv.mlir.referenceof @limit : i32
      %5 = spirv.SpecConstantOperation wraps "spirv.IAdd"(%4, %cst-1_i32) : (i32, i32) -> i32
      %6 = spirv.SLessThan %3, %5 : i32
      spirv.BranchConditional %6, ^bb2, ^bb3
    ^bb2:
      %7 = spirv.ISub %3, %cst-1_i32 : i32
      spirv.Branch ^bb1(%7 : i32)
    ^bb3:
      spirv.mlir.merge %3, %6 : i32, i1
    }
    spirv.Branch ^bb2
  ^bb1:
    %1 = spirv.Select %0#1, %0#0, %late : i1, i32
    spirv.ReturnValue %1 : i32
  ^bb2:
    %late = spirv.Constant 5 : i32
    spirv.Branch ^bb1
  }
}
}"#;

/// MLIR's forms of types, constants and attributes, and the ops whose syntax is a function.
pub const FORMS: &str = r#"
!list = !spirv.struct<List, (!spirv.ptr<!spirv.struct<Item, (!spirv.ptr<!spirv.struct<List>, PhysicalStorageBuffer> [0])>, PhysicalStorageBuffer> [0]), Block>
!picture = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
spirv.module PhysicalStorageBuffer64 GLSL450 requires #spirv.vce<v1.5, [Shader, Linkage, Int64, Float16, PhysicalStorageBufferAddresses], []> {
  spirv.GlobalVariable @list bind(0, 0) : !spirv.ptr<!list, StorageBuffer>
  spirv.GlobalVariable @item : !spirv.ptr<!spirv.struct<Item, (!spirv.ptr<!spirv.struct<List, (!spirv.ptr<!spirv.struct<Item>, PhysicalStorageBuffer> [0]), Block>, PhysicalStorageBuffer> [0])>, Private>
  spirv.GlobalVariable @out : !spirv.ptr<!spirv.struct<(vector<4xf32> [BuiltIn=0, Invariant]), Block>, Output>
  spirv.func @all(%p: !spirv.ptr<f32, PhysicalStorageBuffer> {spirv.decoration = #spirv.decoration<Aliased>}, %s: !spirv.sampled_image<!picture>) "None" {
    %grid = spirv.Constant [[1, 2], [3, 4]] : !spirv.array<2 x !spirv.array<2 x i64>>
    %halves = spirv.Constant [dense<1.500000e+00> : vector<2xf16>] : !spirv.array<1 x vector<2xf16>>
    %place = spirv.Constant dense<[0.25, 0.5]> : vector<2xf32>
    %level = spirv.Constant 2.0 : f32
    %any = spirv.Undef : f32
    %v = spirv.Variable init(%level) : !spirv.ptr<f32, Function>
    %0 = spirv.CompositeExtract %grid[1 : i32, 0 : i32] : !spirv.array<2 x !spirv.array<2 x i64>>
    %1 = spirv.CompositeExtract %halves[0 : i32] : !spirv.array<1 x vector<2xf16>>
    %2 = spirv.VectorShuffle [3 : i32, -1 : i32] %1, %1 : vector<2xf16>, vector<2xf16> -> vector<2xf16>
    %3 = spirv.ImageSampleExplicitLod %s, %place ["Lod"], %any : !spirv.sampled_image<!picture>, vector<2xf32>, f32 -> vector<4xf32>
    spirv.CopyMemory "Function" %v, "PhysicalStorageBuffer" %p ["Aligned", 4], ["Volatile|Aligned", 4] : f32
    spirv.CopyMemory "Function" %v, "Function" %v, : f32
    spirv.Return
  }
}"#;

/// A loop that is its own continue target, and one whose back edge passes a selection's result.
const TIGHT_LOOPS: &str = "\
    spirv.Branch ^spin(%i : i32)
  ^spin(%n: i32):
    %m = spirv.IAdd %n, %i : i32
    spirv.LoopMerge ^between, ^spin, <None>
    spirv.BranchConditional %c, ^spin(%m : i32), ^between
  ^between:
    spirv.Branch ^loop(%m : i32)
  ^loop(%k: i32):
    spirv.LoopMerge ^end, ^step, <None>
    spirv.BranchConditional %c, ^body, ^end
  ^body:
    spirv.SelectionMerge ^join, <Flatten>
    spirv.BranchConditional %c, ^then, ^join(%k : i32)
  ^then:
    spirv.Branch ^join(%m : i32)
  ^join(%j: i32):
    spirv.Branch ^step
  ^step:
    spirv.Branch ^loop(%j : i32)
  ^end:
    %last = spirv.IMul %k, %m : i32";

fn samples() -> [Module; 5] {
    [parse(REGIONS), parse(FORMS), parse(IRREGULAR), parse(&function("%c: i1, %i: i32", TIGHT_LOOPS)), sum_kernel(32)]
}

/// The names of the ops in functions that do work, sorted.
fn work(module: &Module) -> Vec<&'static str> {
    let inside = module.all_ops().filter(|&op| module.block_of(op) != Some(module.body()));
    let mut names: Vec<_> =
        inside.map(|op| module.descriptor(op).name).filter(|name| *name != "spirv.Branch").collect();
    names.sort();
    names
}

#[test]
fn regions_become_flat_blocks() {
    let expected = r#""None" attributes {linkage_attributes = #spirv.linkage_attributes<linkage_name = "count", linkage_type = <Export>>} {
    %0 = spirv.Constant -1 : i32
    %1 = spirv.Constant 5 : i32
    spirv.Branch ^bb1(%0 : i32)
  ^bb1(%2: i32):
    spirv.LoopMerge ^bb6, ^bb5, <Unroll>
    spirv.Branch ^bb2
  ^bb2:
    spirv.SelectionMerge ^bb4, <None>
    spirv.BranchConditional %arg0, ^bb3, ^bb4(%2 : i32)
  ^bb3:
    %3 = spirv.IMul %2, %2 : i32
    spirv.Branch ^bb4(%3 : i32)
  ^bb4(%4: i32):
    %5 = spirv.SLessThan %4, @"0" : i32
    spirv.BranchConditional %5, ^bb5, ^bb6
  ^bb5:
    %6 = spirv.ISub %4, %0 : i32
    spirv.Branch ^bb1(%6 : i32)
  ^bb6:
    spirv.Branch ^bb7
  ^bb7:
    spirv.Branch ^bb8
  ^bb8:
    %7 = spirv.Select %5, %4, %1 : i1, i32
"#;
    let text = parse(REGIONS).to_string();
    assert!(text.contains(expected), "{text}");
}

#[test]
fn a_struct_that_is_spelt_out_again_is_the_same_struct() {
    let module = parse(FORMS);
    let pointees: Vec<_> = module
        .ops::<spirv::GlobalVariable>()
        .map(|op| module.pointee(module.type_of(op.result(&module))).unwrap())
        .collect();
    let next = |ty| module.pointee(module.type_as::<Struct>(ty).unwrap().members[0]).unwrap();
    assert_eq!([next(pointees[1]), next(pointees[0])], pointees[..2]);
}

#[test]
fn regions_are_rebuilt_and_read_back() {
    for module in samples() {
        module.verify().unwrap_or_else(|error| panic!("{error} in\n{module}"));
        let text = module.to_mlir().unwrap().text;
        assert!(!text.contains("Merge ^"), "{text}");
        let back = parse(&text);
        back.verify().unwrap_or_else(|error| panic!("{error} in\n{text}"));
        assert_eq!(work(&back), work(&module), "{text}");
    }
}

#[test]
#[ignore = "needs mlir-translate-22 and spirv-val"]
fn mlir_makes_a_valid_binary_of_our_text() {
    for module in samples() {
        let text = module.to_mlir().unwrap().text;
        let binary = judges::run("mlir-translate-22", &["--no-implicit-module", "--serialize-spirv"], text.as_bytes());
        let theirs =
            Registry::spirv().decode_bytes(&binary.unwrap_or_else(|error| panic!("{error} in\n{text}"))).unwrap();
        judges::spirv_val(&theirs.to_words().unwrap(), "spv1.6");
        assert_eq!(work(&theirs), work(&module));
        let reprinted = judges::run("mlir-opt-22", &[], text.as_bytes()).unwrap();
        assert_eq!(work(&parse(str::from_utf8(&reprinted).unwrap())), work(&module));
    }
}

#[test]
fn what_stands_in_the_way_is_named() {
    let breaking = TIGHT_LOOPS.replace("spirv.Branch ^join(%m : i32)", "spirv.Branch ^end");
    let long_step = TIGHT_LOOPS.replace("^step:", "^step:\nspirv.Branch ^more\n^more:");
    for (body, obstacle) in [
        (&*breaking, "a `break` or `continue` from inside"),
        (
            &TIGHT_LOOPS.replace("^between\n", "^between(%i : i32)\n").replace("^between:", "^between(%b: i32):"),
            "merge block has arguments",
        ),
        ("%0 = spirv.Bitcast %i : i32 to i32", "`spirv.Bitcast` to the same type"),
        (&long_step, "continue construct is not one block"),
        ("%0 = spirv.KHR.Expect %i, %i : i32", "the op `spirv.KHR.Expect`"),
        ("%0 = spirv.IAdd %i, (1 : si32) : i32", "`spirv.IAdd` on integers that differ in sign"),
        ("%0 = spirv.Undef : !spirv.sampler", "the type `!spirv.sampler`"),
        ("%0 = spirv.Not %i : i32 {non_uniform}", "the decoration `NonUniform`"),
    ] {
        let message = parse(&function("%c: i1, %i: i32", body)).to_mlir().unwrap_err().to_string();
        assert!(message.contains(obstacle), "{message}");
    }
}

#[test]
fn what_mlir_would_drop_is_listed() {
    let text = function("%i: i32", "spirv.Return\n^dead:")
        .replace("  spirv.func", "@x = spirv.Constant distinct 1 : i32\nspirv.func");
    let dropped = parse(&text).to_mlir().unwrap().dropped.join("; ");
    assert!(["blocks that", "names", "unused"].iter().all(|what| dropped.contains(what)), "{dropped}");
    assert_eq!(parse(&function("", "")).to_mlir().unwrap().dropped, [""; 0]);
}

#[test]
fn a_malformed_region_is_refused() {
    for (body, expected) in [
        ("spirv.mlir.selection {\nspirv.Branch ^a\n^a:\nspirv.Return\n}", "expected `spirv.mlir.merge`"),
        ("spirv.mlir.loop {\nspirv.Branch ^a\n^a:\nspirv.mlir.merge\n}", "a loop needs entry, header"),
        ("spirv.mlir.selection {\nspirv.Branch ^out\n^a:\nspirv.mlir.merge\n}\n^out:", "`^out` is not defined"),
        ("%0 = spirv.mlir.selection -> i32 {\nspirv.Branch ^a\n^a:\nspirv.mlir.merge\n}", "for each result type"),
        ("spirv.mlir.merge", "in the last block of a region"),
    ] {
        let message = Registry::spirv().parse(&function("", body)).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn deep_regions_take_no_stack() {
    let open = "spirv.mlir.selection {\nspirv.BranchConditional %c, ^a, ^b\n^a:\n";
    let close = "spirv.Branch ^b\n^b:\nspirv.mlir.merge\n}\n";
    let module = parse(&function("%c: i1", &(open.repeat(5_000) + &close.repeat(5_000))));
    assert_eq!(module.ops::<spirv::SelectionMerge>().count(), 5_000);
    assert!(module.to_mlir().unwrap_err().to_string().contains("nests deeper"));
}
