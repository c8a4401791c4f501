//! The conversion driver: patterns, legal ops and types.

use crate::{assert_says, function};
use spirula::ir::constraints::AnyType;
use spirula::ir::transform::Conversion;
use spirula::ir::{Module, Registry, Rewrite};
use spirula::{Error, dialect, ir_type, op, spirv};

#[dialect]
mod unit {
    use super::*;

    #[ir_type(name = "unit.length", assembly_format = "`<` $bits `>`")]
    pub struct Length {
        pub bits: u32,
    }

    #[op(
        name = "unit.double", traits(AllTypesMatch(value, result)), arguments(value: Length), results(result: Length),
        assembly_format = "$value attr-dict `:` type($value)",
    )]
    pub struct Double;

    #[op(
        name = "unit.add", traits(AllTypesMatch(a, b, result)), arguments(a: Length, b: Length), results(result: Length),
        assembly_format = "operands attr-dict `:` type($a)",
    )]
    pub struct Add;

    #[op(name = "unit.show", arguments(value: AnyType), assembly_format = "$value attr-dict `:` type($value)")]
    pub struct Show;
}

const TEXT: &str = r#"spirv.module Logical GLSL450 {
  spirv.func @twice(%x: !unit.length<32>) -> !unit.length<32> "None" {
    %y = unit.double %x : !unit.length<32>
    spirv.Branch ^next(%y : !unit.length<32>)
  ^next(%z: !unit.length<32>):
    spirv.ReturnValue %z : !unit.length<32>
  }
  spirv.func @caller(%all: !spirv.array<2 x !unit.length<32>>) "None" {
    %first = spirv.CompositeExtract %all[0 : i32] : !spirv.array<2 x !unit.length<32>>
    %result = spirv.FunctionCall @twice(%first) : (!unit.length<32>) -> !unit.length<32>
    unit.show %result : !unit.length<32>
    spirv.Return
  }
}"#;

fn read() -> Result<Module, Error> {
    Registry::spirv().with_dialect(unit::DIALECT).parse_located(TEXT, "a.mlir")
}

/// It leaves `unit.add` and `unit.show` to its caller.
fn conversion() -> Conversion<'static> {
    let conversion = Conversion::new().legal_dialect("spirv");
    conversion.convert_type(|module, unit::Length { bits }| Some(module.float_type(bits))).pattern(
        |ir, op: unit::Double| {
            let value = op.value(ir);
            Some(unit::Add::build_inferred(ir, value, value).ok()?.result(ir))
        },
    )
}

fn with_add(conversion: Conversion<'_>) -> Conversion<'_> {
    conversion.pattern(|ir, op: unit::Add| {
        let [a, b] = [op.a(ir), op.b(ir)].map(|value| ir.converted(value));
        Some(spirv::FAdd::build_inferred(ir, a, b).ok()?.result(ir))
    })
}

fn allowing_show(conversion: Conversion<'_>) -> Conversion<'_> {
    conversion.legal_if(|module, op| module.kind(op) == unit::Show::KIND)
}

#[test]
fn types_change_in_signatures_blocks_composites_and_legal_ops() -> Result<(), Error> {
    let mut module = read()?;
    allowing_show(with_add(conversion())).apply(&mut module)?;
    module.verify()?;
    let text = module.to_string();
    assert!(!text.contains("unit.length") && !text.contains("cast"), "{text}");
    for expected in ["@twice(%x: f32) -> f32", "spirv.FAdd %x, %x : f32", "array<2 x f32>", "unit.show %result : f32"] {
        assert!(text.contains(expected), "`{expected}` is not in\n{text}");
    }
    Ok(())
}

#[test]
fn a_conversion_that_fails_says_where_and_changes_nothing() -> Result<(), Error> {
    let mistyped = conversion().pattern(|ir, _: unit::Add| Some(ir.constant(1u32)));
    let endless = conversion().pattern(|ir, op: unit::Add| {
        let value = op.a(ir);
        Rewrite::Replace(unit::Double::build_inferred(ir, value).unwrap().result(ir))
    });
    let failures = [
        (with_add(conversion()), "a.mlir:11:5: `unit.show`: it is not legal"),
        (allowing_show(conversion()), "a.mlir:3:5: `unit.add`: it is not legal"),
        (allowing_show(mistyped), "a pattern gave a `i32` where the conversion wants a `f32`"),
        (allowing_show(endless), "still give illegal ops"),
    ];
    for (conversion, expected) in failures {
        let mut module = read()?;
        assert_says(conversion.apply(&mut module), expected);
        assert_eq!(module.to_string(), read()?.to_string());
    }
    Ok(())
}

#[test]
fn what_would_be_ambiguous_or_invalid_is_refused() -> Result<(), Error> {
    let widen = || {
        Conversion::new().legal_dialect("spirv").convert_type(|module, unit::Length { bits }| {
            (bits < 32).then(|| module.intern(unit::Length { bits: 2 * bits }))
        })
    };
    let parse = |text: &str| Registry::spirv().with_dialect(unit::DIALECT).parse(text);
    for [a, b] in [[8, 16], [16, 8]] {
        let mut module =
            parse(&function(&format!("%a: !unit.length<{a}>, %b: !unit.length<{b}>"), "", "spirv.Return"))?;
        assert_says(widen().apply(&mut module), "`!unit.length<16>`, which becomes `!unit.length<32>`");
    }
    let list = "!spirv.struct<list, (!unit.length<8>, !spirv.ptr<!spirv.struct<list>, CrossWorkgroup>)>";
    assert_says(widen().apply(&mut parse(&function(&format!("%a: {list}"), "", "spirv.Return"))?), "pointer to itself");
    let erasing = allowing_show(conversion()).pattern(|_, _: unit::Add| Rewrite::Erase);
    assert_says(erasing.apply(&mut read()?), "that a pattern has erased");
    Ok(())
}
