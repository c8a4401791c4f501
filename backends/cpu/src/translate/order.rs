//! The order of blocks that brings diverged lanes together again.

use spirula_ops::{FunctionCall, LoopMerge, SelectionMerge};
use spirula_runtime::ir::{Block, Module};

/// The blocks of the function at `entry` and of all that it calls, with each function before its callers.
pub(super) fn program_order(module: &Module, entry: Block) -> Vec<Block> {
    let callees = |entry| {
        let blocks = module.owner_of(entry).map_or(&[][..], |function| module.blocks(function));
        let calls = blocks.iter().flat_map(|&block| module.ops_in(block)).filter_map(|op| module.op_as(op));
        calls.filter_map(|call| callee_entry(module, call)).collect()
    };
    postorder(module, entry, callees).into_iter().flat_map(|entry| structured_order(module, entry)).collect()
}

pub(super) fn callee_entry(module: &Module, call: FunctionCall) -> Option<Block> {
    module.blocks(module.defining_op(call.callee(module))?).first().copied()
}

/// The blocks that `entry` reaches, with each construct before its continue target, and both before its merge block.
fn structured_order(module: &Module, entry: Block) -> Vec<Block> {
    let successors = |block| {
        let edges = module.terminator(block).into_iter().flat_map(|terminator| module.successors(terminator));
        edges.map(|edge| edge.block).collect::<Vec<_>>()
    };
    let mut is_reached = vec![false; module.block_count()];
    postorder(module, entry, successors).into_iter().for_each(|block| is_reached[block.index()] = true);

    // What a search enters first it finishes first, and so has last in reverse.
    let order = postorder(module, entry, |block| [declared_exits(module, block), successors(block)].concat());
    order.into_iter().rev().filter(|block| is_reached[block.index()]).collect()
}

/// The merge block of a header, then its continue target.
fn declared_exits(module: &Module, block: Block) -> Vec<Block> {
    let Some(op) = module.terminator(block).and_then(|terminator| module.previous_op(terminator)) else {
        return Vec::new();
    };
    match module.op_as::<LoopMerge>(op) {
        Some(header) => vec![header.merge(module), header.continue_target(module)],
        None => module.op_as::<SelectionMerge>(op).map(|header| header.merge(module)).into_iter().collect(),
    }
}

fn postorder(module: &Module, entry: Block, next: impl Fn(Block) -> Vec<Block>) -> Vec<Block> {
    let mut is_seen = vec![false; module.block_count()];
    is_seen[entry.index()] = true;
    let mut path = vec![(entry, next(entry).into_iter())];
    let mut order = Vec::new();
    while let Some((block, unvisited)) = path.last_mut() {
        match unvisited.find(|block| !std::mem::replace(&mut is_seen[block.index()], true)) {
            Some(block) => path.push((block, next(block).into_iter())),
            None => {
                order.push(*block);
                path.pop();
            }
        }
    }
    order
}
