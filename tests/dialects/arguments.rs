//! Optional and variadic arguments and successors, in text and in binary, and clashes in a registry.

use crate::{assert_says, function, read};
use spirula::ir::constraints::*;
use spirula::ir::*;
use spirula::{dialect, ir_enum, ir_type, op};

#[ir_enum(bits)]
#[derive(Clone, Copy, Debug, PartialEq)]
enum Flags {
    None = 0,
    Hot = 1,
    Rare = 2,
}

#[dialect]
mod acme {
    use super::*;

    #[ir_type(name = "acme.record", opcode = 64000)]
    pub struct Record {
        pub label: String,
        pub members: Vec<Type>,
    }

    #[op(
        name = "acme.Table",
        opcode = 64001,
        traits(Terminator),
        arguments(index: IntLike, default: Successor, cases: Variadic<Successor>),
        assembly_format = "$index `[` $cases `]` `else` $default attr-dict",
    )]
    pub struct Table;

    #[op(
        name = "acme.Pack",
        opcode = 64002,
        traits(Pure),
        arguments(flags: Optional<Flags>, members: Variadic<NonVoid>),
        results(result: Record),
        assembly_format = "$flags `[` $members `]` attr-dict `:` functional-type(operands, results)",
    )]
    pub(super) struct Pack;

    #[op(
        name = "acme.Zip",
        traits(AllTypesMatch(left, right)),
        arguments(left: Variadic<Numeric>, right: Variadic<Numeric>),
        assembly_format = "$left `,` $right attr-dict",
    )]
    pub struct Zip;
}

fn registry() -> Registry {
    Registry::spirv().with_dialect(acme::DIALECT)
}

#[test]
fn successors_and_lists_survive_text_and_binary() {
    let body = "    %0 = acme.Pack <Hot|Rare>[%i, %x] : (i32, f32) -> !acme.record<\"a\", [i32, f32]>
    %1 = acme.Pack[] : () -> !acme.record<\"b\", []>
    acme.Table %i[^bb1(%x : f32), ^bb2] else ^bb2
  ^bb1(%2: f32):
    spirv.Branch ^bb2
  ^bb2:
    spirv.Return";
    let text = function("%i: i32, %x: f32", "", body).replace("GLSL450", "OpenCL").replace("Logical", "Physical64");
    let module = read(&registry(), &text);
    let words = module.to_words().unwrap();
    let decoded = registry().decode(&words).unwrap();
    let table = decoded.ops::<acme::Table>().next().unwrap();
    assert!(table.cases(&decoded).iter().map(|case| case.arguments.len()).eq([1, 0]));
    assert!(decoded.ops::<acme::Pack>().map(|op| op.flags(&decoded)).eq([Some(Flags::Hot | Flags::Rare), None]));
    assert_eq!(decoded.to_words().unwrap(), words);
    assert_says(registry().parse(&text.replace("(%x : f32)", "")).unwrap().verify(), "takes (f32), but is passed ()");
}

#[test]
fn lists_that_a_format_would_run_together_are_written_in_the_generic_form() {
    let zip = |right| format!("    \"acme.Zip\"([%x, %x], [{right}) -> ()\n    spirv.Return");
    read(&registry(), &function("%x: f32, %i: i32", "", &zip("%x]) : (f32, f32, f32")));
    let mixed = registry().parse(&function("%x: f32, %i: i32", "", &zip("%i]) : (f32, f32, i32")));
    assert_says(mixed.unwrap().verify(), "`right` (`i32`) must have the type of `left`");
}

#[dialect]
mod first {
    #[spirula::op(name = "twin.Op")]
    pub struct Op;
}

#[dialect]
mod second {
    #[spirula::op(name = "twin.Op", traits(Pure))]
    pub struct Op;
}

#[dialect(include(super::first))]
mod taken {
    #[spirula::op(name = "twin.Count", opcode = 64002)]
    pub fn count(x: u32) -> u32 {
        x.count_ones()
    }
}

#[test]
fn two_ops_with_one_name_or_opcode_are_refused() {
    let again = Registry::spirv().with_dialect(first::DIALECT).with_dialect(taken::DIALECT);
    assert_eq!((again.op("twin.Count").unwrap().name, taken::count(7)), ("twin.Count", 3));
    let named = again.clone().with_dialect(second::DIALECT);
    assert_says(named.op("twin.Op"), "two ops are named `twin.Op`");
    assert_says(named.parse(""), "two ops are named `twin.Op`");
    assert_says(again.with_dialect(acme::DIALECT).decode(&[]), "`twin.Count` and `acme.Pack` have the same opcode");
}
