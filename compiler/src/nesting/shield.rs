//! Puts rows of checks in loops that never repeat, though no driver sees that.
//!
//! A return in such a loop is a break, and since the loop's body ends in no break, Mesa leaves the row flat. Every path
//! that doesn't return still passes the same blocks, so no value has to be passed on.

use super::depth::Row;
use crate::analysis::cfg::merge_op;
use crate::dialect::NumWorkgroups;
use hashbrown::HashMap;
use spirula_ops::{self as spirv, LoopControl};
use spirula_runtime::ir::{Block, Module, Op};

pub fn put_in_loops(module: &mut Module, rows: &[Row]) {
    // The new blocks that follow each old one.
    let mut added: HashMap<Block, [Block; 2]> = HashMap::new();
    for &Row { before, after } in rows {
        let function = module.owner_of(before).expect("a row is in a function");
        let [header, first, next, merge] = [(); 4].map(|()| module.add_block(function, &[]));
        let entering: Vec<Op> = merge_op(module, before).into_iter().chain(module.terminator(before)).collect();
        entering.into_iter().for_each(|op| module.at_end(first).move_here(op));
        let following: Vec<Op> = module.ops_in(after).collect();
        following.into_iter().for_each(|op| module.at_end(merge).move_here(op));

        spirv::Branch::build(&mut module.at_end(before), header.into());
        spirv::LoopMerge::build(&mut module.at_end(header), merge, next, LoopControl::None);
        spirv::Branch::build(&mut module.at_end(header), first.into());
        spirv::Branch::build(&mut module.at_end(after), next.into());
        let ir = &mut module.at_end(next);
        let [word, boolean] = [ir.int_type(32), ir.bool_type()];
        let zero = ir.constant(0u32);
        let count = ir.compute(NumWorkgroups::DESCRIPTOR, word, &[zero]);
        let repeats = ir.compute(spirv::IEqual::DESCRIPTOR, boolean, &[count, zero]);
        spirv::BranchConditional::build(ir, repeats, header.into(), merge.into(), &[]);
        added.extend([(before, [header, first]), (after, [next, merge])]);
    }
    let new: hashbrown::HashSet<Block> = added.values().flatten().copied().collect();
    for function in module.functions().collect::<Vec<_>>() {
        let old = module.blocks(function.op).iter().filter(|block| !new.contains(*block));
        let order = old.flat_map(|block| std::iter::once(block).chain(added.get(block).into_iter().flatten()));
        let order: Vec<Block> = order.copied().collect();
        module.set_blocks(function.op, order);
    }
}
