//! Rewrites what naga would refuse, or worse, would read as something else.

mod atomics;
mod floats;
mod images;
mod orderings;
mod points;
mod shapes;
mod signs;
mod strict;
mod subgroups;

use spirula_ops::types::{Integer, Struct};
use spirula_ops::{self as spirv, Decoration, GlobalVariable};
use spirula_runtime::Error;
use spirula_runtime::ir::{Builder, Module, Op, OpHandle, Rewrite, Scalar, Subject, Type, Value};

use crate::Language;

/// A module that means the same, in instructions that naga reads rightly.
pub(crate) fn before_reading(module: &Module, language: Language) -> Result<Module, Error> {
    orderings::check(module, language)?;
    images::check(module)?;
    subgroups::check(module)?;
    let mut module = module.clone();
    move_access_to_variables(&mut module);
    atomics::expand(&mut module)?;
    floats::hide_non_finite_constants(&mut module);
    if matches!(language, Language::Wgsl | Language::Hlsl) {
        points::drop_unit_size(&mut module);
    }
    if language == Language::Wgsl {
        strict::hide_operands(&mut module);
        orderings::drop_coherence(&mut module);
    }
    // `SMod` is made of instructions whose signs need care in turn.
    module.rewrite(|ir, op| Some(signs::modulo(ir, op)))?;
    module.rewrite_all(|ir, op| {
        let location = ir.location(op);
        ir.locate(location);
        let rewrites = [signs::rewrite, floats::rewrite, shapes::rewrite, subgroups::rewrite, images::rewrite];
        rewrites.into_iter().find_map(|rewrite| rewrite(ir, op)).map_or(Rewrite::Keep, Rewrite::Replace)
    })?;
    atomics::copy_values(&mut module);
    Ok(module)
}

/// Finishes what can't be said in SPIR-V.
pub(crate) fn after_reading(module: &mut naga::Module) {
    atomics::after_reading(module);
    images::after_reading(module);
}

/// naga merges structs that differ only in whether their members are writable, so the variables must say it instead.
fn move_access_to_variables(module: &mut Module) {
    let is_access = |decoration| matches!(decoration, Decoration::NonWritable | Decoration::NonReadable);
    let mut marked = Vec::new();
    for variable in variables(module) {
        let members = members(module, variable);
        let has = |&member: &Subject| module.decorations(member).any(|it| it == Decoration::NonWritable);
        if !members.is_empty() && members.iter().all(has) {
            module.decorate(variable, Decoration::NonWritable);
        }
        marked.extend(members);
    }
    marked.into_iter().for_each(|member| module.retain_decorations(member, |it| !is_access(it)));
}

fn variables(module: &Module) -> Vec<Value> {
    module.ops::<GlobalVariable>().map(|it| it.result(module)).collect()
}

/// Those of the struct that `variable` holds, if it holds one.
fn members(module: &Module, variable: Value) -> Vec<Subject> {
    let Some(block) = module.pointee(module.type_of(variable)) else { return Vec::new() };
    let count = module.type_as::<Struct>(block).map_or(0, |it| it.members.len() as u32);
    (0..count).map(|index| Subject::Member(block, index)).collect()
}

fn is_atomic(module: &Module, op: Op) -> bool {
    module.descriptor(op).name.starts_with("spirv.Atomic")
}

/// The first op of `function` that code can go before.
fn start_of(module: &Module, function: Op) -> Option<Op> {
    module.ops_in(*module.blocks(function).first()?).find(|&op| module.kind(op) != spirv::Variable::KIND)
}

/// The type with as many lanes as `like`, each a `lane`.
fn shaped(ir: &mut Module, lane: Type, like: Type) -> Type {
    match ir.lanes(like) {
        1 => lane,
        lanes => ir.vector_type(lane, lanes),
    }
}

/// The integers with the lanes and the width of `like`.
fn integers(ir: &mut Module, like: Type, signed: bool) -> Type {
    let lane = ir.intern(Integer { width: ir.lane_scalar(like).map_or(32, Scalar::width), signed });
    shaped(ir, lane, like)
}

/// The constant of type `ty` that has `bits` in each lane.
fn splat(ir: &mut Module, ty: Type, bits: u64) -> Value {
    let lane = ir.member_type(ty, 0);
    let value = ir.constant_from_bits(lane.unwrap_or(ty), bits);
    if lane.is_some() { ir.constant_composite(ty, &vec![value; ir.lanes(ty) as usize]) } else { value }
}

/// The bits of `value` as a `ty`.
fn reinterpret(ir: &mut Builder, value: Value, ty: Type) -> Value {
    if ir.type_of(value) == ty { value } else { spirv::Bitcast::build(ir, ty, value).result(ir) }
}

/// An op whose result has the type of its last operand.
fn apply<O: OpHandle>(ir: &mut Builder, operands: &[Value]) -> Value {
    let ty = ir.type_of(operands[operands.len() - 1]);
    ir.compute(O::DESCRIPTOR, ty, operands)
}

fn compare<O: OpHandle>(ir: &mut Builder, left: Value, right: Value) -> Value {
    let boolean = ir.bool_type();
    let like = ir.type_of(left);
    let ty = shaped(ir, boolean, like);
    ir.compute(O::DESCRIPTOR, ty, &[left, right])
}
