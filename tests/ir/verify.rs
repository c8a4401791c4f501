//! A failed verification names the op, the operand and the rule.

use crate::samples::{function, parse, sum_kernel};
use spirula::{Error, spirv};

#[test]
fn each_broken_rule_gives_one_fault() {
    let parameters = "%c: i1, %i: i32, %l: i64, %x: f32, %v: vector<2xf32>, %p: !spirv.ptr<f32, Input>";
    for (body, expected) in [
        (
            "%0 = \"spirv.IAdd\"(%i, %x) : (i32, f32) -> i32",
            "`spirv.IAdd`: `operand2` must be a `spirv.int`, or a vector or cooperative matrix of such, but is `f32`",
        ),
        (
            "%0 = spirv.IAdd %i, %l : i32",
            "`operand2` (`i64`) must have the width and component count of `result` (`i32`)",
        ),
        ("%0 = spirv.KHR.Expect %i, %l : i32", "`expected` (`i64`) must have the type of `value` (`i32`)"),
        ("spirv.KHR.AssumeTrue %i", "`condition` must be a `spirv.bool`"),
        ("%0 = \"spirv.Load\"(%p, none) : (!spirv.ptr<f32, Input>) -> i32", "must have the pointee type of `pointer`"),
        ("spirv.Store \"Input\" %p, %x : f32", "`pointer` must be writable"),
        ("%0 = spirv.UConvert %i : i32 to i32", "another width"),
        ("%0 = spirv.Bitcast %i : i32 to i64", "the 32 bits of `operand`, not 64"),
        ("%0 = spirv.CompositeConstruct %v, %x : (vector<2xf32>, f32) -> vector<4xf32>", "4 members, and 3 are given"),
        ("%0 = \"spirv.CompositeExtract\"(%v, [2]) : (vector<2xf32>) -> f32", "the index 2"),
        (
            "%0 = spirv.AccessChain %p[%i] : !spirv.ptr<f32, Input>, i32 -> !spirv.ptr<f32, Input>",
            "index 0 of `indices`",
        ),
        ("spirv.FunctionCall @f() : () -> ()", "`arguments` must have the types of the parameters"),
        ("%0 = spirv.Undef : vector<5xf32>", "`vector<5xf32>`: a vector has"),
        ("spirv.Return", "must be the last op"),
        ("spirv.ReturnValue %i : i32\n^next:", "the result type of the function"),
        ("%0 = spirv.Not %i : i32\n^next:", "block 0 must end with a terminator"),
        ("%0 = spirv.Not %0 : i32", "`operand` uses a value whose definition doesn't dominate it"),
        (
            "spirv.SelectionMerge ^b, <None>\nspirv.BranchConditional %c, ^a, ^b\n^a:\n%0 = spirv.Not %i : i32\nspirv.Branch ^b\n^b:\n%1 = spirv.Not %0 : i32",
            "doesn't dominate",
        ),
        ("spirv.Branch ^a(%x : f32)\n^a(%0: i32):", "successor 0 takes (i32), but is passed (f32)"),
        ("spirv.BranchConditional %c, ^a(%x : f32), ^a((1.0 : f32) : f32)\n^a(%0: f32):", "the same values"),
        ("spirv.Switch %i : i32, [default: ^a, 1: ^a, 1: ^a]\n^a:", "1 must come only once"),
        ("spirv.SelectionMerge ^a, <None>\nspirv.Branch ^a\n^a:", "a conditional branch or a switch must follow"),
        (
            "%0 = spirv.Not %i : i32\n%1 = \"spirv.Variable\"(<Function>, none) : () -> !spirv.ptr<f32, Function>",
            "at the start of the entry block",
        ),
    ] {
        let Err(Error::Invalid(faults)) = parse(&function(parameters, body)).verify() else {
            panic!("accepted: {body}")
        };
        assert!(faults.len() == 1 && faults[0].message.contains(expected), "{body}: {faults:?}");
    }
}

#[test]
fn a_block_follows_its_dominator() {
    // The parser sorts blocks, so text can't hold this fault.
    let mut module = parse(&function("", "spirv.Branch ^a\n^a:\nspirv.Branch ^b\n^b:"));
    let owner = module.functions().next().unwrap().op;
    module.set_blocks(owner, [0, 2, 1].map(|index| module.blocks(owner)[index]).to_vec());
    assert!(module.verify().unwrap_err().to_string().contains("block 1 must come after block 2"));
}

#[test]
fn every_fault_is_reported_with_its_place() {
    let mut module = sum_kernel(32);
    let chain = module.ops::<spirv::AccessChain>().next().unwrap();
    let compare = module.ops::<spirv::ULessThan>().next().unwrap();
    module.erase(chain.op);
    let half = module.constant(0.5f32);
    module.set_operand(compare.op, 1, half);
    assert_eq!(
        module.verify().unwrap_err().to_string(),
        "`spirv.ULessThan`: `operand2` must be a `spirv.int`, or a vector of such, but is `f32` (in `sum`)\n\
         src/sum.rs:7:5: `spirv.Store`: `pointer` uses a value that has been erased (in `sum`)"
    );
}
