//! The stages that must end with an instruction of their own, however their function returns.

use crate::dialect::graphics::Deliver;
use crate::edit::words::{select, with_constant, word_op};
use crate::stage::Stage;
use crate::targets::common::memory::load_through;
use spirula_ops::{self as spirv, Function, GlobalVariable, SelectionControl, StorageClass};
use spirula_runtime::Error;
use spirula_runtime::ir::{Builder, Module, Rewrite, Value};
use std::collections::HashSet;

/// What every device with mesh shaders can start from one task workgroup: along an axis, and in all.
const MOST_ALONG_AN_AXIS: u32 = 65_535;
const MOST_MESH_WORKGROUPS: u32 = 1 << 22;

/// Gives the function that is now the entry point.
pub fn add(module: &mut Module, function: Function, stage: Stage, name: &str) -> Result<Function, Error> {
    match stage {
        Stage::Task => wrap(module, function, name, 3, emit_mesh_tasks),
        Stage::AnyHit => wrap(module, function, name, 1, give_verdict),
        Stage::Fragment => {
            discard_unless_delivered(module, function);
            Ok(function)
        }
        _ => Ok(function),
    }
}

/// A function that calls `inner`, and then ends by the `words` of its result. After a panic they are zeros.
fn wrap(
    module: &mut Module,
    inner: Function,
    name: &str,
    words: usize,
    end: fn(&mut Builder, &[Value]),
) -> Result<Function, Error> {
    let word = module.int_type(32);
    let variables: Vec<_> = (0..words).map(|_| module.add_global(StorageClass::Private, word)).collect();
    module.rewrite_all(|ir, op| {
        let Some(deliver) = ir.op_as::<Deliver>(op) else { return Rewrite::Keep };
        variables
            .iter()
            .zip(deliver.scalars(ir))
            .for_each(|(&variable, it)| _ = spirv::Store::build(ir, variable, it, None));
        Rewrite::Erase
    })?;
    let void = module.void_type();
    let ir = &mut module.define_function(name, &[], void);
    let zero = ir.constant(0u32);
    variables.iter().for_each(|&variable| _ = spirv::Store::build(ir, variable, zero, None));
    let callee = inner.result(ir);
    spirv::FunctionCall::build(ir, void, callee, &[]);
    let result: Vec<_> = variables.iter().map(|&variable| load_through(ir, variable)).collect();
    end(ir, &result);
    Ok(ir.function())
}

fn emit_mesh_tasks(ir: &mut Builder, counts: &[Value]) {
    let &[x, y, z] = counts else { unreachable!("a task shader returns a `UVec3`") };
    let boolean = ir.bool_type();
    let zero = ir.constant(0u32);
    let longest = [y, z].into_iter().fold(x, |most, count| word_op::<spirv::BitwiseOr>(ir, most, count));
    let area = word_op::<spirv::IMul>(ir, x, y);
    let depth = with_constant::<spirv::gl::UMax>(ir, z, 1);
    let [along, all] = [MOST_ALONG_AN_AXIS, MOST_MESH_WORKGROUPS].map(|limit| ir.constant(limit));
    let room = word_op::<spirv::UDiv>(ir, all, depth);
    let [first, second] =
        [[longest, along], [area, room]].map(|it| ir.compute(spirv::ULessThanEqual::DESCRIPTOR, boolean, &it));
    let fits = ir.compute(spirv::LogicalAnd::DESCRIPTOR, boolean, &[first, second]);
    let [x, y, z] = [x, y, z].map(|count| select(ir, fits, count, zero));
    let payload = ir.ops::<GlobalVariable>().find(|it| it.storage_class(ir) == StorageClass::TaskPayloadWorkgroupEXT);
    let payload = payload.map(|variable| variable.result(ir));
    spirv::EmitMeshTasksEXT::build(ir, x, y, z, payload);
}

/// The word is the index of `Ignore`, `Accept` or `AcceptAndEnd`.
fn give_verdict(ir: &mut Builder, verdict: &[Value]) {
    let [ignore, end, accept] = [(); 3].map(|()| ir.create_block(&[]));
    spirv::SelectionMerge::build(ir, accept, SelectionControl::None);
    spirv::Switch::build(ir, verdict[0], accept.into(), &[(0, ignore.into()), (2, end.into())]);
    spirv::IgnoreIntersectionKHR::build(&mut ir.at_end(ignore));
    spirv::TerminateRayKHR::build(&mut ir.at_end(end));
    spirv::Return::build(&mut ir.at_end(accept));
}

/// A fragment that was discarded or has panicked returns early, and must leave its targets as they are.
fn discard_unless_delivered(module: &mut Module, function: Function) {
    // Blocks come after those that dominate them, so one pass follows every edge but those that close a loop.
    let mut delivered = HashSet::new();
    for block in module.blocks(function.op).to_vec() {
        let Some(end) = module.terminator(block) else { continue };
        if delivered.contains(&block) || module.ops_in(block).any(|op| module.kind(op) == Deliver::KIND) {
            delivered.extend(module.successors(end).map(|edge| edge.block));
        } else if module.kind(end) == spirv::Return::KIND {
            module.erase(end);
            spirv::Kill::build(&mut module.at_end(block));
        }
    }
}
