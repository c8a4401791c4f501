//! Removes the ops and block arguments that no effect depends on, and joins blocks that always follow each other.

use crate::analysis::cfg::{Cfg, merge_op};
use crate::transform::remove_dead_code;
use spirula_ops as spirv;
use spirula_runtime::ir::Module;

pub fn run(module: &mut Module) {
    remove_dead_code(module);
    join_blocks(module, &Cfg::new(module));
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
