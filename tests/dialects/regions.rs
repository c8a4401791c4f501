//! Ops with regions: text, rules, and moving their blocks.

use crate::{assert_says, function, read};
use spirula::ir::constraints::*;
use spirula::ir::*;
use spirula::spirv::{self, SelectionControl};
use spirula::{Error, dialect, op};
use spirula_tests::judges;

#[dialect]
mod flow {
    use super::*;

    #[op(
        name = "flow.If",
        arguments(condition: BoolLike),
        results(result: AnyType),
        regions(then, otherwise: AtMostOneBlock),
        assembly_format = "$condition `:` type($result) attr-dict $then (`else` $otherwise^)?",
    )]
    pub struct If;

    #[op(name = "flow.Yield", traits(Terminator), arguments(values: Variadic<NonVoid>), assembly_format = "attr-dict ($values^ `:` type($values))?")]
    pub struct Yield;

    #[op(name = "flow.Both", regions(first: SingleBlock, second))]
    pub struct Both;

    #[op(name = "flow.Table", traits(ModuleScope), results(result: AnyType), regions(entries), print = print_table, parse = parse_table)]
    pub struct Table;

    fn print_table(out: &mut Printer, op: Table) {
        let module = out.module();
        out.word("of").type_of(op.result(module)).region(op.entries(module));
    }

    fn parse_table(from: &mut Parser) -> Result<(), Error> {
        let ty = from.expect("of").and_then(|()| from.ty())?;
        from.set_result(0, ty);
        from.region(0)
    }
}

fn registry() -> Registry {
    Registry::spirv().with_dialect(flow::DIALECT)
}

fn nested() -> String {
    let body = "    %0 = spirv.Constant 7 : i32
    %outer = flow.If %c : i32 {
      %sum = spirv.IAdd %x, %0 : i32
      spirv.Branch ^bb2(%sum : i32)
    ^bb2(%passed: i32):
      %inner = flow.If %c : i32 {relaxed_precision} {
        flow.Yield %passed : i32
      } else {
        flow.Yield %sum : i32
      }
      flow.Yield %inner : i32
    } else {
      flow.Yield %x : i32
    }
    spirv.ReturnValue %outer : i32";
    function("%c: i1, %x: i32", " -> i32", body)
}

#[test]
fn regions_are_read_walked_and_printed() {
    let module = read(&registry(), &nested());
    let [outer, inner] = module.ops::<flow::If>().collect::<Vec<_>>()[..] else { panic!("there are two") };
    assert_eq!([outer.then(&module), outer.otherwise(&module)].map(|region| module.blocks_in(region).len()), [2, 1]);
    assert_eq!(module.region_of(module.block_of(inner.op).unwrap()), Some(outer.then(&module)));
    assert!(module.ancestors(inner.op).eq([outer.op, module.functions().next().unwrap().op]));
    assert_eq!((module.ops::<flow::Yield>().count(), module.ops_within(inner.op).count()), (4, 2));
    assert_says(module.to_words(), "`flow.If`: it has no opcode");
}

#[test]
fn regions_are_built_in_any_order_and_have_a_generic_form() {
    let mut module = Module::new();
    let int = module.int_type(32);
    let void = module.void_type();
    let ir = &mut module.define_function("f", &[], void);
    let both = flow::Both::build(ir);
    spirv::Return::build(ir);
    assert_says(module.verify(), "`flow.Both`: `first` must have one block, but has 0");
    let second = module.add_block(both.second(&module), &[int]);
    let first = module.add_block(both.first(&module), &[]);
    flow::Yield::build(&mut module.at_end(first), &[]);
    assert_says(module.verify(), "block 0 of `second` must end with a terminator");
    spirv::Return::build(&mut module.at_end(second));
    let body = "    \"flow.Both\"() ({\n      flow.Yield\n    }, {\n    ^bb2(%0: i32):\n      spirv.Return\n    }) : () -> ()\n    spirv.Return";
    assert_eq!(module.to_string(), function("", "", body));
    read(&registry(), &module.to_string());
}

#[test]
fn a_region_can_be_absent_or_outside_functions() {
    let module = registry().parse(&function("%c: i1", "", "flow.If %c : i1 { flow.Yield %c : i1 }\nspirv.Return"));
    assert!(!module.unwrap().to_string().contains("else"));
    let table = "spirv.module Logical GLSL450 {\n  @t = flow.Table of i32 {\n    %0 = spirv.Not (3 : i32) : i32\n    flow.Yield %0 : i32\n  }\n}\n";
    assert_says(read(&registry(), table).to_words(), "`flow.Table`: it has no opcode");
}

#[test]
fn values_and_blocks_stay_in_their_regions() {
    let changed = |old: &str, new: &str| registry().parse(&nested().replace(old, new));
    assert_says(changed("flow.Yield %x", "flow.Yield %sum"), "`%sum` is not defined");
    assert_says(changed("flow.Yield %x : i32", "spirv.Branch ^bb2(%x : i32)"), "`^bb2` is not defined");
    assert_says(changed("flow.Yield %x", "flow.Yield %outer").unwrap().verify(), "doesn't dominate it (in `f`)");
    assert_says(changed("IAdd %x, %0 : i32", "FAdd %x, %0 : i32").unwrap().verify(), "`spirv.FAdd`");

    let mut module = read(&registry(), &nested());
    let sum = module.ops::<spirv::IAdd>().next().unwrap().result(&module);
    let branch = module.ops::<spirv::Branch>().next().unwrap();
    let end = module.all_ops().last().unwrap();
    module.set_operand(end, 0, sum);
    module.set_successor(branch.op, 0, &module.block_of(end).unwrap().into());
    assert_says(module.verify(), "uses a value from inside a region");
    assert_says(module.verify(), "must be a block of this region");
}

#[test]
fn what_a_region_holds_counts_for_the_module() {
    let body = "%r = flow.If %c : i1 {\n%wide = spirv.UConvert %x : i32 to i64\nflow.Yield %c : i1\n}\nspirv.Return";
    let mut module = registry().parse(&function("%c: i1, %x: i32", "", body)).unwrap();
    let target = spirula::Target::VULKAN_1_1.with(Capability::Linkage);
    assert_says(module.declare_needs(&target), "`Int64`");
    let reversed = body.replace("UConvert %x : i32 to i64", "KHR.Expect %x, %x : i32");
    let mut module = registry().parse(&function("%c: i1, %x: i32", "", &reversed)).unwrap();
    assert_says(module.declare_needs(&target), "`ExpectAssumeKHR`");
}

#[test]
fn deep_or_cut_text_is_an_error() {
    let nest = |depth| "flow.If %c : i1 {\n".repeat(depth) + &"flow.Yield\n}\n".repeat(depth) + "spirv.Return";
    let deepest = registry().parse(&function("%c: i1", "", &nest(31))).unwrap();
    read(&registry(), &deepest.to_string());
    assert_says(registry().parse(&function("%c: i1", "", &nest(100_000))), "regions nest more than 31 deep");
    let text = nested();
    let registry = registry();
    assert!((0..text.len() - 2).all(|end| registry.parse(&text[..end]).is_err()));
}

#[test]
fn erasing_an_op_erases_what_is_inside() {
    let mut module = read(&registry(), &nested());
    let inner = module.ops::<flow::If>().last().unwrap();
    let mut shown = 0;
    let inside: Vec<_> = module.ops_within(inner.op).collect();
    let by_parameter = |ir: &mut Builder, _: flow::If| {
        shown += 1;
        Some(ir.parameter(1))
    };
    module.rewrite(by_parameter).unwrap();
    module.verify().unwrap();
    assert_eq!((shown, module.all_ops().count()), (1, 2));
    assert!(inside.iter().all(|&op| module.block_of(op).is_none()));
}

fn lowered() -> Module {
    let mut module = read(&registry(), &nested());
    let lower = |ir: &mut Builder, op: flow::If| {
        let condition = op.condition(ir);
        let ty = ir.type_of(op.result(ir));
        let merge = ir.split_block(&[ty]);
        let [otherwise, then] = [op.otherwise(ir), op.then(ir)].map(|region| ir.inline_region(region));
        spirv::SelectionMerge::build(ir, merge, SelectionControl::None);
        spirv::BranchConditional::build(ir, condition, then[0].into(), otherwise[0].into(), &[]);
        for block in then.into_iter().chain(otherwise) {
            if let Some(end) = ir.terminator(block).and_then(|end| ir.op_as::<flow::Yield>(end)) {
                let values = end.values(ir);
                ir.erase(end.op);
                spirv::Branch::build(&mut ir.at_end(block), Successor::new(merge, values));
            }
        }
        Some(ir.arguments(merge)[0])
    };
    module.rewrite(lower).unwrap();
    module
}

#[test]
fn a_pass_makes_branches_of_regions() {
    let module = lowered();
    module.verify().unwrap();
    assert_eq!((module.ops::<flow::If>().count(), module.ops::<spirv::SelectionMerge>().count()), (0, 2));
    judges::rspirv(&module.to_words().unwrap());
}

#[test]
#[ignore = "needs spirv-val"]
fn spirv_val_accepts_the_branches() {
    judges::spirv_val(&lowered().to_words().unwrap(), "spv1.0");
}
