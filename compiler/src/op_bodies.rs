//! The body of an op on a `fn`, compiled by itself and called in the op's place.
//!
//! A kernel has already run the body's checks and prints where it calls the op. Here a failed check gives zeros.

use crate::interface::GridKind;
use crate::kernel::{Kernel, Support};
use crate::lower::{BodyInstance, Lowered, OpPolicy, Outlining, lower};
use crate::passes::Pipeline;
use crate::signature::Signature;
use crate::syntax::{OpFunction, OpParameter};
use crate::targets::{Api, Purpose, Request};
use crate::{dialect, trace::Trace};
use hashbrown::HashMap;
use spirula_ops as spirv;
use spirula_runtime::ir::{Kind, Module, Op, Operand, Rewrite, Value};
use spirula_runtime::{Error, Target};
use std::any::TypeId;

/// Replaces `ops` by calls of the body of `function`, compiled for `target` and for the attributes of each.
pub fn expand_body(
    function: &'static OpFunction,
    support: Support,
    module: &mut Module,
    ops: &[Op],
    target: &Target,
) -> Result<(), Error> {
    let mut compiled = HashMap::new();
    let mut callees = HashMap::new();
    for &op in ops {
        let literals = function.parameters.iter().enumerate().filter(|(_, it)| !matches!(it, OpParameter::Value(_)));
        let attributes: Option<Vec<_>> = literals.map(|(index, _)| literal(module, op, index)).collect();
        let Some(attributes) = attributes else {
            return Err(module.error_at(op, "its body takes only numbers and constant enums here"));
        };
        if !compiled.contains_key(&attributes) {
            let instance = BodyInstance { function, attributes: attributes.clone() };
            compiled.insert(attributes.clone(), import(instance, support, module, target)?);
        }
        callees.insert(op, compiled[&attributes]);
    }
    replace_by_calls(module, &callees, function.parameters.len())
}

/// The same for generic ops, whose last operand is their body.
pub fn call_instances(module: &mut Module, ops: &[Op], _: &Target) -> Result<(), Error> {
    let Some(&first) = ops.first() else { return Ok(()) };
    let callee = |&op: &Op| {
        let body = module.operand_values(op).last().and_then(|body| module.defined_by::<spirv::Function>(body));
        let members = body.and_then(|body| module.member_count(body.signature(module).result));
        match body.filter(|_| members == Some(1 + module.results(op).len() as u64)) {
            Some(body) => Ok((op, body.result(module))),
            None => Err(module.error_at(op, "`body` must be the function that a kernel gave it")),
        }
    };
    let callees = ops.iter().map(callee).collect::<Result<_, _>>()?;
    replace_by_calls(module, &callees, module.descriptor(first).arguments.len() - 1)
}

/// Gives each generic op in a legalized kernel its body, in place of the index that lowering gave it.
pub(crate) fn attach_instances(
    module: &mut Module,
    instances: &[BodyInstance],
    support: Support,
    target: &Target,
) -> Result<(), Error> {
    let is_generic = |op| instances.iter().any(|instance| instance.function.descriptor.kind == module.kind(op));
    let ops: Vec<_> = module.all_ops().take_while(|_| !instances.is_empty()).filter(|&op| is_generic(op)).collect();
    let mut bodies = vec![None; instances.len()];
    for op in ops {
        let Some((last, index)) = module.operand_values(op).enumerate().last() else { continue };
        let index = module.constant_bits(index).expect("no pass changes a constant operand") as usize;
        let body = match bodies[index] {
            Some(body) => body,
            None => *bodies[index].insert(import(instances[index].clone(), support, module, target)?),
        };
        module.set_operand(op, last, body);
    }
    Ok(())
}

/// The bits of an argument that is a number or an enum.
fn literal(module: &Module, op: Op, argument: usize) -> Option<u64> {
    match *module.argument_operands(op, argument) {
        [Operand::Word(word)] => Some(word.into()),
        [Operand::Word(low), Operand::Word(high)] => Some(u64::from(high) << 32 | u64::from(low)),
        [Operand::Value(value)] => module.constant_bits(value),
        _ => None,
    }
}

/// Compiles a body into `module`. It returns whether its checks held, and then the op's results.
fn import(instance: BodyInstance, support: Support, module: &mut Module, target: &Target) -> Result<Value, Error> {
    let name = instance.function.descriptor.name;
    let body = instance.function.body.expect("only an op with a body is expanded");
    let mut signature = Signature { name, exported_name: name, workgroup_size: [0; 3], ..Signature::PLAIN };
    let stand_in = Kernel::new(TypeId::of::<()>(), signature, body, support);
    let Lowered { module: mut own, messages, tables, .. } =
        lower(&stand_in, target, &OpPolicy::BodyOf(instance), Outlining::Any)?;
    own.rewrite_all(|ir, op| if ir.kind(op) == dialect::Print::KIND { Rewrite::Erase } else { Rewrite::Keep })?;
    Pipeline { module: &mut own, trace: &mut Trace::default() }.split_sizes()?;
    if let Some(op) = own.all_ops().find(|&op| own.descriptor(op).has(dialect::UsesLaunch)) {
        let message = format!(
            "the body of `{name}` depends on the launch here, so the op can't stand for it; \
             pass ids and sizes as arguments, and keep barriers outside"
        );
        return Err(Error::kernel(message, own.source_location(op).expect("the user's call has a place")));
    }
    // The last function is the stand-in kernel, which is empty.
    let position = own.functions().count() - 2;
    signature.workgroup_size = [1; 3];
    let request = Request {
        reports: crate::targets::Reports::Own,
        signature: &signature,
        target,
        api: Api::of(target),
        views: crate::targets::Views::default(),
        by_address: &[],
        has_offsets: false,
        purpose: Purpose::Export,
        grid: GridKind::Workgroups,
        messages: &messages,
        tables: &tables,
        applications: &[],
        variables: &[],
        is_translated: true,
    };
    Api::of(target).legalize(&mut own, &request)?;
    let body = own.functions().nth(position).expect("legalizing keeps the functions in order");
    Ok(module.import_function(&own, body))
}

/// Each callee takes the values among the first few `arguments` of its op.
fn replace_by_calls(module: &mut Module, callees: &HashMap<Op, Value>, arguments: usize) -> Result<(), Error> {
    module.rewrite_all(|ir, op| {
        let Some(&callee) = callees.get(&op) else { return Rewrite::Keep };
        let returned = ir.defined_by::<spirv::Function>(callee).expect("a body is a function").signature(ir).result;
        let values = (0..arguments).filter(|&index| matches!(ir.descriptor(op).arguments[index].kind, Kind::Value(_)));
        let values: Vec<_> = values.filter_map(|index| ir.argument_operands(op, index).first()?.used_value()).collect();
        let all = spirv::FunctionCall::build(ir, returned, callee, &values).result(ir);
        let results = (1..).zip(ir.results(op)).map(|(member, result)| {
            let ty = ir.type_of(result);
            spirv::CompositeExtract::build(ir, ty, all, &[member]).result(ir)
        });
        Rewrite::ReplaceAll(results.collect())
    })
}
