//! Text keeps every name, string and number, and reads the same however it is laid out.

use crate::bad_input::runner;
use crate::round_trip::assert_round_trips;
use crate::samples::{BEYOND_MLIR, IRREGULAR, function, parse};
use proptest::prelude::*;
use spirula::ir::{Module, Registry, Subject};
use spirula::spirv::types::{Float, Struct};
use spirula::spirv::*;

#[track_caller]
fn assert_survives(module: &Module) {
    let text = module.to_string();
    let parsed = parse(&text);
    assert_eq!(parsed.to_words().unwrap(), module.to_words().unwrap(), "{text}");
    assert_eq!(parsed.to_string(), text);
}

#[test]
fn names_and_strings_may_hold_anything() {
    let name = prop_oneof!["[^\0]{0,6}", "[01a#%@!\\^\"\\\\\n\r\t /.$-]{0,3}", "t[01]|bb0|f32|name|vector|main|x#0"];
    let outcome = runner().run(&prop::array::uniform8(name), |names| {
        let mut module = Module::new();
        let int = module.int_type(32);
        let file = module.intern_location(&names[7], 1, 2);
        let [inner, outer] = [(); 2].map(|()| module.distinct(Struct { members: vec![int] }));
        let global = module.add_global(StorageClass::Private, outer);
        let ir = &mut module.define_function(&names[0], &[int, inner], int);
        let parameter = ir.parameter(0);
        let block = ir.block();
        let function = ir.function();
        let sum = IAdd::build(ir.locate(Some(file)), int, parameter, parameter).result(ir);
        ReturnValue::build(ir, sum);
        let subjects: [Subject; 8] = [
            inner.into(),
            outer.into(),
            global.into(),
            parameter.into(),
            sum.into(),
            sum.into(),
            block.into(),
            Subject::Member(inner, 0),
        ];
        subjects.into_iter().zip(&names).for_each(|(subject, name)| module.add_name(subject, name));
        module.decorate(global, Decoration::UserSemantic(names[1].clone()));
        module.add_entry_point(ExecutionModel::Kernel, function, &names[2]);
        assert_survives(&module);
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn a_quoted_label_is_printed_as_it_was_written() {
    let text =
        function("%\"a b\": i32", "%\"é\\0A\" = spirv.IAdd %\"a b\", %\"a b\" : i32").replace("@f", "@\"f(i1;\"");
    assert_eq!(parse(&text).to_string(), text);
}

/// A module that returns an array of floats with these bits.
fn floats(float: Float, bits: impl Iterator<Item = u64>) -> Module {
    let mut module = parse("spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader], []> {}");
    let element = module.intern(float);
    let members: Vec<_> = bits.map(|bits| module.constant_from_bits(element, bits)).collect();
    let length = module.constant(members.len() as u32);
    let array = module.intern(types::Array { element, length });
    let constant = module.constant_composite(array, &members);
    ReturnValue::build(&mut module.define_function("f", &[], array), constant);
    module
}

#[test]
fn floats_keep_their_bits() {
    for encoding in [None, Some(FPEncoding::BFloat16KHR)] {
        let edges = [0x3FF, 0x400, 0x7BFF, 0x7C00, 0x7C01, 0x7F7F, 0x7F80, 0x7F81, 0x8000, 0xFFFF];
        assert_survives(&floats(Float { width: 16, encoding }, (0..1 << 16).step_by(13).chain(edges)));
    }
    // Setting or clearing the exponent gives NaNs and subnormals.
    let outcome = runner().run(&any::<u64>(), |bits| {
        for (width, exponent) in [(32, 0xFF << 23), (64, 0x7FF << 52)] {
            let all = [bits, bits | exponent, bits & !exponent, exponent];
            assert_survives(&floats(Float { width, encoding: None }, all.into_iter()));
        }
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn a_decimal_rounds_to_the_nearest_half() {
    let bits = |literal: &str| {
        let module = Registry::spirv().parse(&function("", &format!("%0 = spirv.FNegate ({literal}) : f16")))?;
        let operand = module.ops::<FNegate>().flat_map(|op| module.operand_values(op.op)).next().unwrap();
        Ok::<_, spirula::Error>(module.constant_bits(operand).unwrap())
    };
    for (literal, expected) in [
        ("1.0 : f16", 0x3C00),
        ("-2.5 : f16", 0xC100),
        ("0.1 : f16", 0x2E66),
        ("65519.0 : f16", 0x7BFF),
        ("2049.0 : f16", 0x6800),
        ("2051.0 : f16", 0x6802),
        ("5.960460e-08 : f16", 1),
        ("3.140625 : bf16", 0x4049),
    ] {
        assert_eq!(bits(literal), Ok(expected), "{literal}");
    }
    assert!(bits("65520.0 : f16").unwrap_err().to_string().contains("is no `f16`"));
}

#[test]
fn spacing_and_comments_make_no_difference() {
    let gaps = prop::collection::vec(prop::sample::select(&[" ", "\t", "  \t "][..]), 7);
    let ends = prop::collection::vec(prop::sample::select(&["\n", "\r\n", " // a \"note\n", "\r\n\r\n\t"][..]), 5);
    let outcome = runner().run(&(gaps, ends, any::<bool>(), 0..2usize), |(gaps, ends, has_mark, sample)| {
        let clean = [IRREGULAR, DECLARATIONS][sample];
        let mut gaps = gaps.iter().cycle();
        let mut ends = ends.iter().cycle();
        let lines =
            clean.lines().map(|line| line.split(' ').flat_map(|word| [word, gaps.next().unwrap()]).collect::<String>());
        let untidy: String = lines.map(|line| line + ends.next().unwrap()).collect();
        let mark = if has_mark { "\u{feff}" } else { "" };
        assert_eq!(parse(&format!("{mark}{}", untidy.trim_end())).to_words(), parse(clean).to_words());
        Ok(())
    });
    outcome.unwrap();
}

/// Cycles, specialisation, unused constants and the types that have a syntax of their own.
pub const DECLARATIONS: &str = r#"!t0 = forward PhysicalStorageBuffer
!Node = !spirv.struct<Node, (i32 [0], !t0 [8]), Block>
!t0 = !spirv.ptr<!Node, PhysicalStorageBuffer>
spirv.module PhysicalStorageBuffer64 GLSL450 {
  spirv.SpecConstant @size spec_id(3) = 4 : i32
  spirv.SpecConstant @flag = true
  spirv.SpecConstantComposite @pair (@size, (1 : i32)) : vector<2xi32>
  @twice = spirv.IAdd @size, @size : i32
  @unused = spirv.Constant distinct dense<0.5> : vector<2xf32>
  spirv.GlobalVariable @table : !spirv.ptr<!spirv.array<@twice x !spirv.matrix<2 x vector<3xf32>>>, Private>
  spirv.GlobalVariable @picture bind(0, 1) : !spirv.ptr<!spirv.image<f32, Dim2D, NoDepth, Arrayed, SingleSampled, NoSampler, R32f>, UniformConstant>
  spirv.func @next(%node: !t0 {aliased}, %short: !spirv.array<(2 : si32) x f32>) -> i32 "None" {
    %0 = spirv.mlir.referenceof @size : i32
    %1 = spirv.Constant 2 : si32
    %2 = spirv.IMul %0, %1 : i32
    spirv.ReturnValue %2 : i32
  }
}
"#;

#[test]
fn declarations_come_back() {
    assert_round_trips(&Registry::spirv(), &parse(DECLARATIONS));
    let text = parse(DECLARATIONS).to_string();
    let sorted = |text: &str| text.lines().map(str::to_owned).collect::<std::collections::BTreeSet<_>>();
    assert_eq!(sorted(&text), sorted(DECLARATIONS));
}

#[test]
fn shaped_types_print_as_they_were_written() {
    for ty in [
        "!spirv.coopmatrix<8x16xbf16, Subgroup, MatrixAcc>",
        "!spirv.coopmatrix<(8 : si32) x 8 x f32, (3 : si32), MatrixA>",
        "!spirv.arm.tensor<2x3xi8>",
        "!spirv.arm.tensor<?x?xf32>",
        "!spirv.arm.tensor<*xi1>",
        "!spirv.image<!spirv.void, Dim1D, DepthUnknown, NonArrayed, MultiSampled, SamplerUnknown, Unknown, ReadOnly>",
    ] {
        let text = function(&format!("%x: {ty}"), "");
        assert!(parse(&text).to_string().contains(&format!("(%x: {ty})")), "{ty}");
        assert_survives(&parse(&text));
    }
}

#[test]
fn irregular_ops_print_as_they_were_written() {
    let matrix = "!spirv.coopmatrix<8x8xi32, Subgroup, MatrixA>";
    let global = "!spirv.ptr<i32, StorageBuffer>";
    let parameters = format!("%p: {global}, %g: !spirv.ptr<f32, Generic>, %i: i32");
    for line in [
        format!("%0 = spirv.KHR.CooperativeMatrixLoad %p, %i, <RowMajor>, <Aligned>, 4 : {global}, i32 -> {matrix}"),
        format!("%0 = spirv.KHR.CooperativeMatrixLength : {matrix}"),
        "%0 = spirv.GenericCastToPtrExplicit %g : !spirv.ptr<f32, Generic> to !spirv.ptr<f32, Workgroup>".to_owned(),
        "spirv.INTEL.SubgroupBlockWrite \"StorageBuffer\" %p, %i : i32".to_owned(),
        "%0 = spirv.IAddCarry %i, %i : !spirv.struct<(i32, i32)>".to_owned(),
        "%0 = spirv.Not %i : i32 {cache_control_load_intel = [#spirv.cache_control_load_intel<cache_level = 0, load_cache_control = Cached>]}".to_owned(),
    ] {
        let text = function(&parameters, &line);
        assert_eq!(parse(&text).to_string(), text);
    }
}

#[test]
fn the_manual_s_example_is_valid() {
    let manual = include_str!("../../docs/text.md");
    let example = manual.split("```").nth(1).and_then(|block| block.strip_prefix("mlir")).unwrap();
    assert_round_trips(&Registry::spirv(), &parse(example));
}

#[test]
fn located_ops_point_into_the_text() {
    let module = Registry::spirv().parse_located(BEYOND_MLIR, "here").unwrap();
    let at = module.source_location(module.ops::<Switch>().next().unwrap().op).unwrap();
    let line = BEYOND_MLIR.lines().nth(at.line as usize - 1).unwrap();
    assert!(at.file == "here" && line[at.column as usize - 1..].starts_with("spirv.Switch"));
}
