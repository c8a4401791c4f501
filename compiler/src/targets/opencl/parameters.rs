//! Gives the entry point its arguments, and passes them on to the functions that use them.

use spirula_ops::{Function, FunctionCall, GlobalVariable, StorageClass};
use spirula_runtime::Error;
use spirula_runtime::ir::{Module, Value};
use std::collections::{BTreeSet, HashMap};

/// Replaces each function by one with a parameter for each of the `stand_ins` that it needs, and gives that of `entry`.
pub fn pass_along(module: &mut Module, entry: Function, stand_ins: &[Value]) -> Result<Function, Error> {
    // In OpenCL C only a kernel can name workgroup memory, and PoCL gives a helper that does so a copy of its own.
    let shared = module.ops::<GlobalVariable>().filter(|it| it.storage_class(module) == StorageClass::Workgroup);
    let all: BTreeSet<Value> = stand_ins.iter().copied().chain(shared.map(|it| it.result(module))).collect();
    let functions: Vec<_> = module.functions().collect();
    let mut taken = needs(module, &functions, &all);
    taken.insert(entry.result(module), stand_ins.to_vec());

    let mut successors = HashMap::new();
    for (index, &old) in functions.iter().enumerate() {
        let value = old.result(module);
        let mut signature = old.signature(module);
        signature.parameters.extend(taken[&value].iter().map(|&stand_in| module.type_of(stand_in)));
        // Drivers link by name, so a helper must not pass for the kernel or for a function of theirs.
        let name = module.names(value).next().unwrap_or_default();
        let name = if old.op == entry.op { name.to_owned() } else { format!("{name}.{index}") };
        successors.insert(value, module.define_function(&name, &signature.parameters, signature.result).function());
    }
    module.rewrite(|ir, call: FunctionCall| {
        let callee = call.callee(ir);
        let ty = ir.type_of(call.result(ir));
        let new = successors[&callee].result(ir);
        let arguments = [&call.arguments(ir), &taken[&callee][..]].concat();
        Some(FunctionCall::build(ir, ty, new, &arguments).result(ir))
    })?;

    for old in functions {
        let new = successors[&old.result(module)];
        let taken = &taken[&old.result(module)];
        let old_start = module.blocks(old.op)[0];
        let start = module.blocks(new.op)[0];
        let sources = module.arguments(old_start).iter().chain(taken).copied();
        let own: HashMap<Value, Value> = sources.zip(module.arguments(start).iter().copied()).collect();
        let ir = &mut module.at_end(start);
        for &stand_in in taken {
            let name = ir.names(stand_in).next().map(str::to_owned);
            name.into_iter().for_each(|name| ir.add_name(own[&stand_in], &name));
        }
        ir.ops_in(old_start).collect::<Vec<_>>().into_iter().for_each(|op| ir.move_here(op));
        ir.erase_block(old_start);
        ir.inline_region(old.op.into());
        for op in ir.ops_within(new.op).collect::<Vec<_>>() {
            ir.map_uses_in(op, |value| own.get(&value).copied().unwrap_or(value));
        }
        ir.erase(old.op);
    }
    for op in stand_ins.iter().filter_map(|&stand_in| module.defining_op(stand_in)).collect::<Vec<_>>() {
        module.erase(op);
    }
    Ok(successors[&entry.result(module)])
}

/// Those of `all` that each function uses, itself or through calls.
fn needs(module: &Module, functions: &[Function], all: &BTreeSet<Value>) -> HashMap<Value, Vec<Value>> {
    let mentioned = |function: &Function| {
        let used = module.ops_within(function.op).flat_map(|op| module.used_values(op));
        (function.result(module), used.filter(|&value| module.is_global(value)).collect())
    };
    let mentions: HashMap<Value, BTreeSet<Value>> = functions.iter().map(mentioned).collect();
    let reached = |&function: &Value| {
        let mut seen = BTreeSet::new();
        let mut pending = vec![function];
        while let Some(next) = pending.pop() {
            pending.extend(mentions.get(&next).into_iter().flatten().filter(|&&value| seen.insert(value)));
        }
        (function, seen.intersection(all).copied().collect())
    };
    mentions.keys().map(reached).collect()
}
