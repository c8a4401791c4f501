//! The order of blocks that brings diverged lanes together again.

use spirula_ops::{LoopMerge, SelectionMerge};
use spirula_runtime::ir::{Block, Module};

/// The blocks that `entry` reaches, with each construct before its continue target, and both before its merge block.
pub(super) fn structured_order(module: &Module, entry: Block) -> Vec<Block> {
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
    let (mut path, mut order) = (vec![(entry, next(entry).into_iter())], Vec::new());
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
