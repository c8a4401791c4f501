//! Builders and formats that leave the types of results to relations or to `infer`.

use crate::{assert_says, function, read};
use spirula::ir::constraints::*;
use spirula::ir::*;
use spirula::spirv::{self, StorageClass};
use spirula::{dialect, op};

#[dialect]
mod acme {
    use super::*;

    #[op(
        name = "acme.Split",
        arguments(vector: spirv::types::Vector),
        results(lanes: Variadic<Numeric>),
        infer = lane_types,
        assembly_format = "$vector attr-dict",
    )]
    pub struct Split;

    #[op(
        name = "acme.Abs",
        traits(AllTypesMatch(result, value)),
        arguments(value: Numeric),
        results(result: Numeric),
        assembly_format = "$value attr-dict `:` type($value)",
    )]
    pub struct Abs;

    #[op(
        name = "acme.Window",
        arguments(start: Optional<IntLike>, end: IntLike),
        assembly_format = "(`,` $start^)? `,` $end attr-dict",
    )]
    pub struct Window;
}

fn lane_types(module: &mut Module, op: acme::Split) -> Result<Vec<Type>, String> {
    let vector: spirv::types::Vector = module.type_as(module.type_of(op.vector(module))).unwrap();
    if vector.count > 3 {
        Err("it takes three lanes at most".into())
    } else {
        Ok(vec![vector.element; vector.count as usize])
    }
}

fn registry() -> Registry {
    Registry::spirv().with_dialect(acme::DIALECT)
}

#[test]
fn builders_infer_the_types_of_results() {
    let mut module = Module::new();
    let float = module.float_type(32);
    let pair = module.vector_type(float, 2);
    let pointer = module.pointer_type(StorageClass::Function, pair);
    let ir = &mut module.define_function("f", &[pointer], float);
    let address = ir.parameter(0);
    let loaded = spirv::Load::build_inferred(ir, address, None).unwrap().result(ir);
    let sum = spirv::FAdd::build_inferred(ir, loaded, loaded).unwrap().result(ir);
    let is_less = spirv::FOrdLessThan::build_inferred(ir, sum, loaded).unwrap().result(ir);
    assert_eq!(ir.display_type(ir.type_of(is_less)), "vector<2xi1>");
    let lanes = acme::Split::build_inferred(ir, sum).unwrap().lanes(ir);
    assert_eq!(lanes.len(), 2);
    assert_says(spirv::Load::build_inferred(ir, sum, None), "`spirv.Load`: the operands don't decide the type of");
    assert_says(acme::Split::build_inferred(ir, lanes[0]), "`acme.Split`: `vector` must be a `spirv.vector`");
    spirv::ReturnValue::build(ir, lanes[1]);
    module.verify().unwrap();
    assert_eq!(module.all_ops().count(), 6);
}

#[test]
fn formats_leave_out_what_is_inferred() {
    let body = "    %x, %y, %z = acme.Split %v\n    %size = acme.Abs %z : f32\n    spirv.Return";
    read(&registry(), &function("%v: vector<3xf32>", "", body));
    assert_says(registry().parse(&function("%v: vector<4xf32>", "", body)), "it takes three lanes at most");
    assert_says(registry().parse(&function("%v: f32", "", body)), "`vector` must be a `spirv.vector`");
    assert_says(registry().parse(&function("", "", body)), "a value that is defined further down");
}

#[test]
fn an_absent_group_that_would_take_what_follows_gives_the_generic_form() {
    let body = "    acme.Window, %n, %n\n    \"acme.Window\"(none, %n) : (i32) -> ()\n    spirv.Return";
    read(&registry(), &function("%n: i32", "", body));
}
