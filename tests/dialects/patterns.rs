//! Patterns to a fixed point, and passes that are verified.

use crate::{assert_says, function, read};
use spirula::ir::constraints::IntLike;
use spirula::ir::*;
use spirula::spirv;
use spirula::{dialect, op};

#[dialect]
mod acme {
    use super::*;

    #[op(name = "acme.Power", traits(Pure), arguments(base: IntLike, exponent: u32), results(result: IntLike))]
    pub struct Power;

    #[op(name = "acme.Swap", traits(Pure), arguments(a: IntLike, b: IntLike), results(first: IntLike, second: IntLike))]
    pub struct Swap;

    #[op(name = "acme.Note", arguments(value: IntLike))]
    pub struct Note;
}

fn sample() -> Module {
    let body = r#"    %0, %1 = "acme.Swap"(%x, %y) : (i32, i32) -> (i32, i32)
    %2 = spirv.Not %1 : i32
    "acme.Note"(%2) : (i32) -> ()
    %3 = "acme.Power"(%0, 4) : (i32) -> i32
    spirv.ReturnValue %3 : i32"#;
    read(&Registry::spirv().with_dialect(acme::DIALECT), &function("%x: i32, %y: i32", " -> i32", body))
}

fn peel(ir: &mut Builder, op: acme::Power) -> Option<Value> {
    let base = op.base(ir);
    let exponent = op.exponent(ir);
    let ty = ir.type_of(op.result(ir));
    let rest = acme::Power::build(ir, ty, base, exponent - 1).result(ir);
    (exponent > 1).then(|| spirv::IMul::build(ir, ty, rest, base).result(ir))
}

#[test]
fn patterns_apply_until_none_matches_and_unused_ops_go() {
    let mut module = sample();
    let patterns = [
        Pattern::new(peel),
        Pattern::new(|ir, op: acme::Power| Some(op.base(ir))),
        Pattern::new(|ir, op: acme::Swap| Rewrite::ReplaceAll(vec![op.b(ir), op.a(ir)])),
        Pattern::new(|_, _: acme::Note| Rewrite::Erase),
    ];
    module.rewrite_greedily(&patterns).unwrap();
    let body = "    %0 = spirv.IMul %y, %y : i32\n    %1 = spirv.IMul %0, %y : i32\n    %2 = spirv.IMul %1, %y : i32\n    spirv.ReturnValue %2 : i32";
    assert_eq!(module.to_string(), function("%x: i32, %y: i32", " -> i32", body));
}

#[test]
fn an_op_changed_in_place_is_shown_again_and_an_effect_stays() {
    let mut module = sample();
    let halve = Pattern::new(|ir, op: acme::Power| {
        let base = op.base(ir);
        let exponent = op.exponent(ir);
        ir.set_operands(op.op, &[base.into(), exponent.div_ceil(2).into()]);
        if exponent > 1 { Rewrite::Changed } else { Rewrite::Keep }
    });
    module.rewrite_greedily(&[halve]).unwrap();
    assert!(module.ops::<acme::Power>().map(|op| op.exponent(&module)).eq([1]));
    assert_eq!(module.ops::<spirv::Not>().count(), 1);
}

#[test]
fn patterns_that_never_end_or_change_a_type_are_errors() {
    let forever = Pattern::new(|_, _: acme::Note| Rewrite::Changed);
    assert_says(sample().rewrite_greedily(&[forever]), "`acme.Note`: the patterns still change it after 1000 rounds");
    let doubling = Pattern::new(|ir, op: acme::Note| {
        let value = op.value(ir);
        acme::Note::build(ir, value);
        acme::Note::build(ir, value);
        Rewrite::Erase
    });
    assert_says(sample().rewrite_greedily(&[doubling]), "the patterns still change it");
    let short = Pattern::new(|ir, op: acme::Swap| Rewrite::Replace(op.a(ir)));
    assert_says(sample().rewrite_greedily(&[short]), "a value of the type of each of its results");
}

#[test]
fn a_pass_that_leaves_invalid_ir_is_named() {
    let careless =
        Pass::new("careless", |module| module.rewrite_greedily(&[Pattern::new(|_, _: acme::Swap| Rewrite::Erase)]));
    assert_says(careless.run_and_verify(&mut sample()), "the pass `careless` left invalid IR: `spirv.Not`");
}
