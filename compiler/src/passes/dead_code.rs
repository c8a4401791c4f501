//! Removes the ops and block arguments that no effect depends on, and joins blocks that always follow each other.

use crate::analysis::cfg::{Cfg, merge_op};
use crate::analysis::ops::has_blocks;
use spirula_ops as spirv;
use spirula_runtime::ir::{Module, Op, Value};

pub fn run(module: &mut Module) {
    let cfg = Cfg::new(module);
    let is_live = find_live(module, &cfg);
    for op in cfg.ops(module, cfg.all()).collect::<Vec<_>>() {
        if is_optional(module, op) && !module.results(op).any(|result| is_live[result.index()]) {
            module.erase(op);
        }
    }
    for body in &cfg.functions {
        module.retain_arguments(body.function, |argument| is_live[argument.index()]);
    }
    join_blocks(module, &cfg);
}

/// Whether `op` matters only for its result.
fn is_optional(module: &Module, op: Op) -> bool {
    let descriptor = module.descriptor(op);
    descriptor.effects().is_removable() && !descriptor.results.is_empty() && !has_blocks(module, op)
}

fn find_live(module: &Module, cfg: &Cfg) -> Vec<bool> {
    let mut pending = Vec::new();
    let mut sources = vec![Vec::<Value>::new(); module.value_count()];
    for op in module.all_ops() {
        if cfg.node_of(module, op).is_none() {
            pending.extend(module.used_values(op));
        } else if !is_optional(module, op) {
            pending.extend(module.operand_values(op));
        }
    }
    for node in cfg.all() {
        for &edge in &cfg[node].incoming {
            for (argument, value) in module.arguments(cfg[node].block).iter().zip(cfg.passed(module, edge)) {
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

fn join_blocks(module: &mut Module, cfg: &Cfg) {
    let mut is_named = cfg.map(false);
    let mut is_next = cfg.map(false);
    for node in cfg.all() {
        cfg[node].merge.into_iter().chain(cfg[node].continue_target).for_each(|named| is_named[named] = true);
        cfg[node].continue_target.into_iter().for_each(|next| is_next[next] = true);
    }
    for body in &cfg.functions {
        let mut kept = vec![cfg[body.nodes.start].block];
        let mut last = body.nodes.start;
        for node in body.nodes.clone().skip(1) {
            let block = cfg[node].block;
            let host = cfg[last].block;
            let branch = module.terminator(host).filter(|&op| module.kind(op) == spirv::Branch::KIND);
            let follows = matches!(cfg[node].incoming[..], [edge] if edge.from.following() == node);
            let is_plain = !is_named[node] && cfg[node].continue_target.is_none() && module.arguments(block).is_empty();
            match branch.filter(|_| follows && is_plain && !is_next[last] && merge_op(module, host).is_none()) {
                Some(branch) => {
                    module.erase(branch);
                    for op in module.ops_in(block).collect::<Vec<_>>() {
                        module.at_end(host).move_here(op);
                    }
                }
                None => {
                    kept.push(block);
                    last = node;
                }
            }
        }
        if kept.len() < body.nodes.clone().count() {
            module.set_blocks(body.function, kept);
        }
    }
}
