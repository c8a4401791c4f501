//! Declared attributes of each kind, in text and in binary, and discardable ones.

use crate::{assert_says, function, read};
use spirula::half::{bf16, f16};
use spirula::ir::*;
use spirula::spirv;
use spirula::{dialect, ir_attribute, ir_enum, ir_type, op};

#[ir_enum]
#[derive(Clone, Copy, Debug, PartialEq)]
enum Order {
    Rows,
    Columns,
}

#[ir_attribute(name = "acme.padding")]
#[derive(Clone, Debug, PartialEq)]
struct Padding {
    edges: Vec<i8>,
    fill: Option<f64>,
}

#[ir_attribute(name = "acme.tile")]
#[derive(Clone, Debug, PartialEq)]
struct Tile {
    size: [u16; 2],
    order: Order,
    label: String,
    paddings: Vec<Padding>,
}

#[dialect]
mod acme {
    use super::*;

    #[ir_type(name = "acme.padded", opcode = 64000)]
    pub(super) struct Padded {
        pub padding: Padding,
        pub rows: Vec<Vec<i64>>,
    }

    #[op(
        name = "acme.Numbers",
        opcode = 64001,
        arguments(a: i8, b: i16, c: i32, d: i64, e: u8, f: u16, g: f16, h: bf16, i: f64),
        assembly_format = "operands attr-dict",
    )]
    pub struct Numbers;

    #[op(
        name = "acme.Plan",
        opcode = 64002,
        arguments(strides: Vec<i64>, names: Vec<String>, tile: Tile, table: DenseElements, spare: Optional<Padding>),
        results(result: Padded),
        assembly_format = "operands attr-dict `->` type($result)",
    )]
    pub(super) struct Plan;

    #[op(name = "acme.Scope", regions(body), assembly_format = "attr-dict $body")]
    pub struct Scope;

    #[op(name = "acme.End", traits(Terminator), assembly_format = "attr-dict")]
    pub struct End;
}

fn registry() -> Registry {
    Registry::spirv().with_dialect(acme::DIALECT)
}

fn with_body(body: &str) -> String {
    function("%n: i32", "", &format!("    {body}\n    spirv.Return"))
}

/// The module after a trip through text and through a binary.
fn through_both(body: &str) -> Module {
    let module = registry().parse(&registry().parse(&with_body(body)).unwrap().to_string()).unwrap();
    module.verify().unwrap();
    let decoded = registry().decode(&module.to_words().unwrap()).unwrap();
    assert!(decoded.to_string().contains(body), "{decoded}");
    decoded
}

const NUMBERS: &str = "acme.Numbers -128, -2, -3, -9223372036854775808, 255, 65535, 0.1, -1.5, 0x7FF8000000000001";

#[test]
fn numbers_of_each_type_keep_their_values() {
    let module = &through_both(NUMBERS);
    let op = module.ops::<acme::Numbers>().next().unwrap();
    assert_eq!((op.a(module), op.b(module), op.c(module), op.d(module)), (-128, -2, -3, i64::MIN));
    assert_eq!((op.e(module), op.f(module)), (255, 65535));
    assert_eq!((op.g(module), op.h(module)), (f16::from_f32(0.1), bf16::from_f32(-1.5)));
    assert_eq!(op.i(module).to_bits(), 0x7FF8_0000_0000_0001);
    for (old, new, ty) in [("-128", "128", "`i8`"), ("255", "-1", "`u8`"), ("0.1", "1e9", "`f16`")] {
        assert_says(registry().parse(&with_body(&NUMBERS.replace(old, new))), ty);
    }
    let mut words = module.to_words().unwrap();
    *words.iter_mut().find(|word| **word == -128i32 as u32).unwrap() = 128;
    assert_says(registry().decode(&words), "the word is no `i8`");
}

const PLAN: &str = "acme.Plan [4, -1], [], #acme.tile<size = [8, 16], order = <Columns>, label = \"a\\22\", paddings = [\
    #acme.padding<edges = [], fill = none>, #acme.padding<edges = [-1], fill = 0.5>]>, dense<[1, 2]> : tensor<2xi64> \
    -> !acme.padded<#acme.padding<edges = [], fill = none>, [[], [7], []]>";

#[test]
fn arrays_structs_and_tensors_keep_their_values() {
    let module = &through_both(PLAN);
    let op = module.ops::<acme::Plan>().next().unwrap();
    let paddings = vec![Padding { edges: vec![], fill: None }, Padding { edges: vec![-1], fill: Some(0.5) }];
    assert_eq!(op.tile(module), Tile { size: [8, 16], order: Order::Columns, label: "a\"".into(), paddings });
    assert_eq!((op.strides(module), op.names(module).len(), op.spare(module)), (vec![4, -1], 0, None));
    assert_eq!(module.type_as::<acme::Padded>(module.type_of(op.result(module))).unwrap().rows, [&[][..], &[7], &[]]);

    let changed = |old: &str, new: &str| registry().parse(&with_body(&PLAN.replace(old, new)));
    assert!(changed(", fill = none", "").unwrap().to_string().contains(PLAN));
    assert_says(changed("[8, 16]", "[8]"), "must have 2 items, but has 1");
    assert_says(changed("order", "ordre"), "unknown field `ordre`; did you mean `order`?");
    assert_says(changed("order = <Columns>, ", ""), "`order` is missing");
    assert_says(changed("order = <Columns>", "size = [1, 1]"), "`size` is given twice");
}

#[test]
fn damaged_attributes_in_a_binary_are_refused_or_kept() {
    let registry = registry();
    let words = through_both(PLAN).to_words().unwrap();
    let mut refused = 0;
    for index in 5..words.len() {
        for wrong in [0, 2, 9, u32::MAX] {
            let mut damaged = words.clone();
            damaged[index] = wrong;
            match registry.decode(&damaged) {
                Ok(module) => assert!(module.to_string().contains("spirv.module")),
                Err(_) => refused += 1,
            }
        }
    }
    assert!(refused > words.len(), "{refused}");
}

#[test]
fn discardable_attributes_are_kept_by_text_on_any_op() {
    let text = "spirv.module Logical GLSL450 {
  spirv.GlobalVariable @v {acme.where = #gpu.address_space<private>} : !spirv.ptr<i32, Private>
  spirv.SpecConstant @s spec_id(0) = 1 : i32 {acme.range = array<i32: 1, 8>}
  spirv.func @f(%n: i32) \"None\" attributes {acme.table = dense<[1, 2]> : tensor<2xi8>, gpu.kernel, sizes = [1 : i64, \"a\", f32]} {
    %sum = spirv.IAdd %n, %n {relaxed_precision, acme.by = {\"a b\", at = 4 : index}, \"flat\" = false} : i32
    acme.Scope {acme.End = unit} {
      acme.End {acme.map = affine_map<(d0) -> (d0 + 1)>, acme.to = @a::@b}
    }
    \"spirv.Switch\"(%n, ^bb1, []) {acme.odds = 0.25 : f32} : (i32) -> ()
  ^bb1:
    spirv.Return {acme.last}
  }
}
";
    let mut module = registry().parse(text).unwrap();
    assert_eq!(module.to_string(), text);
    let sum = module.ops::<spirv::IAdd>().next().unwrap().op;
    assert_eq!(module.remove_attribute(sum, "flat"), Some(false.into()));
    assert!(module.attributes(sum).map(|(name, _)| name).eq(["acme.by"]));
    let switch = module.ops::<spirv::Switch>().next().unwrap().op;
    assert_eq!(module.attribute(switch, "acme.odds").and_then(AttributeValue::as_number), Some(0.25f32.into()));
}

#[test]
fn a_pass_sets_attributes_that_stay_text_and_leave_no_trace_in_a_binary() {
    let mut module = registry().parse(&with_body("%sum = spirv.IAdd %n, %n : i32")).unwrap();
    let words = module.to_words().unwrap();
    let sum = module.ops::<spirv::IAdd>().next().unwrap().op;
    let float = module.float_type(32);
    let record = module.distinct(spirv::types::Struct { members: vec![float] });
    module.add_name(record, "a record");
    module.set_attribute(sum, "acme.type", vec![record]);
    module.set_attribute(sum, "} : i32\n", "\"}");
    module.set_attribute(sum, "spirv.x", AttributeValue::Unit);
    let again = read(&registry(), &module.to_string());
    let sum = again.ops::<spirv::IAdd>().next().unwrap().op;
    assert_eq!(again.attribute(sum, "} : i32\n").and_then(AttributeValue::as_str), Some("\"}"));
    assert_eq!(again.attributes(sum).count(), 3);
    assert_eq!(again.to_words().unwrap(), words);
    assert!(again.to_mlir().unwrap().dropped.contains(&"discardable attributes".to_owned()));
}

#[test]
fn a_mistake_in_a_dictionary_is_no_attribute() {
    let parsed = |op: &str| registry().parse(&with_body(op));
    assert_says(parsed("%x = spirv.IAdd %n, %n {cost = 1} : i32"), "unknown decoration `cost`");
    assert_says(parsed("acme.End {relaxed_precison}"), "did you mean `relaxed_precision`?");
    assert_says(parsed("acme.End {a.b, a.b}"), "`a.b` is given twice");
    assert_says(parsed("acme.End {a.b = banana}"), "expected an attribute");
    assert_says(parsed("acme.End {a.b = #a.c a.d = 1}"), "expected `,` or `}`");
    assert_says(parsed("acme.End {a.b = #a.c<(>}"), "closes nothing");
    assert_says(parsed("acme.End {a.b = 300 : i8}"), "`300` is no `i8`");
    assert_says(parsed(&format!("acme.End {{a.b = {}", "[{a = ".repeat(100_000))), "nests more than 256 deep");
}
