//! Removes the ops and block arguments that no effect depends on, and joins blocks that always follow each other.

use super::flow::{Flow, merge_op};
use super::has_blocks;
use crate::dialect;
use spirula_ops as spirv;
use spirula_runtime::ir::{Module, Op, Value, traits};

pub fn run(module: &mut Module) {
    let flow = Flow::new(module);
    let is_live = find_live(module, &flow);
    for op in flow.ops(module, 0..flow.len()).collect::<Vec<_>>() {
        if is_optional(module, op) && !module.results(op).any(|result| is_live[result.index()]) {
            module.erase(op);
        }
    }
    for body in &flow.functions {
        module.retain_arguments(body.function, |argument| is_live[argument.index()]);
    }
    join_blocks(module, &flow);
}

/// Whether `op` matters only for its result.
fn is_optional(module: &Module, op: Op) -> bool {
    let descriptor = module.descriptor(op);
    let has_no_effect = descriptor.has(traits::Pure) || descriptor.kind == dialect::Load::KIND;
    has_no_effect && !descriptor.results.is_empty() && !has_blocks(module, op)
}

fn find_live(module: &Module, flow: &Flow) -> Vec<bool> {
    let mut pending = Vec::new();
    let mut sources = vec![Vec::<Value>::new(); module.value_count()];
    for op in module.all_ops() {
        if flow.place_of(module, op).is_none() {
            pending.extend(module.used_values(op));
        } else if !is_optional(module, op) {
            pending.extend(module.operand_values(op));
        }
    }
    for place in 0..flow.len() {
        for &edge in &flow[place].incoming {
            for (argument, value) in module.arguments(flow[place].block).iter().zip(flow.passed(module, edge)) {
                sources[argument.index()].push(value);
            }
        }
    }
    let mut is_live = vec![false; module.value_count()];
    while let Some(value) = pending.pop() {
        if !std::mem::replace(&mut is_live[value.index()], true) {
            pending.append(&mut sources[value.index()]);
            pending.extend(module.defining_op(value).into_iter().flat_map(|op| module.operand_values(op)));
        }
    }
    is_live
}

fn join_blocks(module: &mut Module, flow: &Flow) {
    let mut is_named = vec![false; flow.len()];
    let mut is_next = vec![false; flow.len()];
    for place in 0..flow.len() {
        flow[place].merge.into_iter().chain(flow[place].next).for_each(|named| is_named[named] = true);
        flow[place].next.into_iter().for_each(|next| is_next[next] = true);
    }
    for body in &flow.functions {
        let mut kept = vec![flow[body.places.start].block];
        let mut last = body.places.start;
        for place in body.places.clone().skip(1) {
            let block = flow[place].block;
            let host = flow[last].block;
            let branch = module.terminator(host).filter(|&op| module.kind(op) == spirv::Branch::KIND);
            let follows = matches!(flow[place].incoming[..], [edge] if edge.from == place - 1);
            let is_plain = !is_named[place] && flow[place].next.is_none() && module.arguments(block).is_empty();
            match branch.filter(|_| follows && is_plain && !is_next[last] && merge_op(module, host).is_none()) {
                Some(branch) => {
                    module.erase(branch);
                    for op in module.ops_in(block).collect::<Vec<_>>() {
                        module.at_end(host).move_here(op);
                    }
                }
                None => {
                    kept.push(block);
                    last = place;
                }
            }
        }
        if kept.len() < body.places.len() {
            module.set_blocks(body.function, kept);
        }
    }
}
