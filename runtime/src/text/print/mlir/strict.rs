//! Valid SPIR-V that MLIR has the ops for, and still refuses or writes wrongly.

use crate::builtin::types::{Image, SampledImage};
use crate::builtin::{Decoration, Dim, LoopMerge, StorageClass};
use crate::ir::*;
use crate::text::typed_operands;
use std::collections::{HashMap, HashSet};

/// What MLIR's rules forbid about `op`, to follow its name.
pub(super) fn objection_to_op(module: &Module, op: Op) -> Option<&'static str> {
    let descriptor = module.descriptor(op);
    let values = module.operand_values(op).collect::<Vec<_>>();
    let is_pointer = |value| module.pointee(module.type_of(value)).is_some();
    let options = descriptor.arguments.iter().enumerate().find_map(|(index, argument)| {
        match (argument.kind.item(), module.argument_operands(op, index)) {
            (Kind::Enum(found), [Operand::Word(word), ..]) if found.name == "ImageOperands" => {
                Some(found.cases_in(*word))
            }
            _ => None,
        }
    });
    let is_known = |case: &Case| match case.name {
        "Lod" => descriptor.name.ends_with("ExplicitLod"),
        name => case.parameters.is_empty() || matches!(name, "Bias" | "Grad"),
    };
    Some(match (descriptor.name, &values[..], module.result(op)) {
        ("spirv.Bitcast", &[from], Some(to)) if module.type_of(from) == module.type_of(to) => "to the same type",
        ("spirv.Bitcast", &[from], Some(to)) if is_pointer(from) != is_pointer(to) => "between a pointer and a number",
        ("spirv.AccessChain", [_], _) => "with no index",
        ("spirv.GroupNonUniformBroadcast", &[.., id], _) if !module.is_global(id) => "from an id that is no constant",
        _ if options.is_some_and(|mut cases| !cases.all(is_known)) => "with these image operands",
        _ if matches!(descriptor.syntax, Syntax::Format(format) if hides_a_sign(module, op, format)) => {
            "on integers that differ in sign"
        }
        _ => return None,
    })
}

pub(super) fn objection_to_type(module: &Module, ty: Type) -> Option<&'static str> {
    let image: Image = module.type_as(module.type_as::<SampledImage>(ty)?.image)?;
    matches!(image.dim, Dim::Buffer | Dim::SubpassData).then_some("a sampled image of a buffer")
}

pub(super) fn objection_to_parameter(module: &Module, parameter: Value) -> Option<&'static str> {
    let is_physical = |ty| module.storage_class(ty) == Some(StorageClass::PhysicalStorageBuffer);
    let ty = module.type_of(parameter);
    let needs_word = is_physical(ty) || module.pointee(ty).is_some_and(is_physical);
    let has_word = module.decorations(parameter).any(|decoration| decoration != Decoration::RelaxedPrecision);
    (needs_word && !has_word).then_some("a physical pointer as a parameter that is neither aliased nor restricted")
}

/// MLIR takes an operand whose type the format leaves out to have one of the types that it shows, or a part of one.
fn hides_a_sign(module: &Module, op: Op, format: &[Directive]) -> bool {
    let mut shown: Vec<_> = module.results(op).map(|result| module.type_of(result)).collect();
    let mut pending = format.to_vec();
    while let Some(directive) = pending.pop() {
        match directive {
            Directive::OperandTypes | Directive::FunctionalType => return false,
            Directive::TypeOf(part) => shown.extend(module.part_values(op, part).map(|value| module.type_of(value))),
            Directive::Optional { body, .. } => pending.extend(body),
            _ => {}
        }
    }
    let within = |ty| module.pointee(ty).or_else(|| module.member_type(ty, 0));
    let shown: HashSet<_> = shown.into_iter().flat_map(|ty| [Some(ty), within(ty)]).flatten().collect();
    let is_hidden_integer = |ty| matches!(module.lane_scalar(ty), Some(Scalar::Int(_))) && !shown.contains(&ty);
    let operands = typed_operands(module, module.descriptor(op), module.operands(op));
    operands.into_iter().any(|value| is_hidden_integer(module.type_of(value)))
}

/// MLIR writes the id 0 for a region's result that a back edge passes. Through an argument of the continue target, the
/// same value comes out right.
pub(super) fn reroute_back_edges(module: &mut Module) {
    let mut edges_to = HashMap::<Block, Vec<(Op, usize)>>::new();
    for op in module.all_ops() {
        module
            .successors(op)
            .enumerate()
            .for_each(|(index, edge)| edges_to.entry(edge.block).or_default().push((op, index)));
    }
    for merge in module.ops::<LoopMerge>().collect::<Vec<_>>() {
        let header = module.block_of(merge.op);
        let target = merge.continue_target(module);
        let (Some(latch), Some(incoming)) = (module.terminator(target), edges_to.get(&target)) else { continue };
        let is_from_body = |value: &Value| {
            let block = match module.definition(*value) {
                Definition::Argument(block) => Some(block),
                _ => module.defining_op(*value).and_then(|op| module.block_of(op)),
            };
            !module.is_global(*value) && block != header && block != Some(target)
        };
        let back_edge = module.successors(latch).find(|edge| Some(edge.block) == header && header != Some(target));
        let values: Vec<_> = back_edge.into_iter().flat_map(|edge| edge.arguments).filter(is_from_body).collect();
        let arguments: HashMap<_, _> =
            values.iter().map(|&value| (value, module.add_argument(target, module.type_of(value)))).collect();
        module.map_uses_in(latch, |value| arguments.get(&value).copied().unwrap_or(value));
        for &(op, index) in incoming.iter().filter(|_| !values.is_empty()) {
            let mut edge = module.successors(op).nth(index).expect("the edge has just been listed");
            edge.arguments.extend(&values);
            module.set_successor(op, index, &edge);
        }
    }
}
