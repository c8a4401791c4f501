//! Replaces ops by control flow, which splits the blocks that they are in.

use crate::dialect::NumWorkgroups;
use spirula_ops::{self as spirv, LoopControl, SelectionControl};
use spirula_runtime::ir::{Block, Builder, Module, Op, OpHandle, Value};

/// Mesa nests what follows each early return one level deeper, except in a loop, where a return is a break.
/// lavapipe ignores conditions more than 80 levels deep, and with them the checks.
const MOST_BARE_RETURNS: usize = 32;

/// A builder that also keeps the order of the function's blocks.
pub struct Splitter<'a> {
    pub ir: Builder<'a>,
    order: Vec<Block>,
}

/// Shows `expand` each op in a function. If it says that it has dealt with the op, that goes unless it was moved.
pub fn split(module: &mut Module, mut expand: impl FnMut(&mut Splitter, Op) -> bool) {
    for function in module.functions().collect::<Vec<_>>() {
        let blocks = module.blocks(function.op).to_vec();
        let mut splitter = Splitter { ir: module.at_end(blocks[0]), order: Vec::new() };
        for block in blocks {
            splitter.enter(block);
            // Moving every op to the end keeps their order, and lets any of them end the block that it is in.
            for op in splitter.ir.ops_in(block).collect::<Vec<Op>>() {
                let at = splitter.ir.location(op);
                splitter.ir.locate(at);
                if !expand(&mut splitter, op) {
                    splitter.ir.move_here(op);
                } else if splitter.ir.block_of(op) == Some(block) {
                    splitter.ir.erase(op);
                }
            }
        }
        if splitter.order.iter().filter(|&&block| splitter.returns(block)).count() > MOST_BARE_RETURNS {
            splitter.wrap_in_loop();
        }
        splitter.ir.set_blocks(function.op, splitter.order);
    }
}

impl Splitter<'_> {
    /// Makes `block` the next one, and goes on there.
    pub fn enter(&mut self, block: Block) {
        self.order.push(block);
        self.ir.switch_to(block);
    }

    fn returns(&self, block: Block) -> bool {
        self.ir
            .terminator(block)
            .is_some_and(|op| matches!(self.ir.kind(op), spirv::Return::KIND | spirv::ReturnValue::KIND))
    }

    pub fn blocks<const N: usize>(&mut self) -> [Block; N] {
        [(); N].map(|()| self.ir.create_block(&[]))
    }

    /// Builds an `if` whose arm, built by `arm`, runs where `condition` is `wanted`. It may end in a terminator.
    pub fn when(&mut self, condition: Value, wanted: bool, arm: impl FnOnce(&mut Self)) {
        let [taken, merge] = self.blocks();
        let [then, otherwise] = if wanted { [taken, merge] } else { [merge, taken] };
        spirv::SelectionMerge::build(&mut self.ir, merge, SelectionControl::None);
        spirv::BranchConditional::build(&mut self.ir, condition, then.into(), otherwise.into(), &[]);
        self.enter(taken);
        arm(self);
        if self.ir.terminator(self.ir.block()).is_none() {
            spirv::Branch::build(&mut self.ir, merge.into());
        }
        self.enter(merge);
    }

    pub fn position<O: OpHandle>(&mut self, axis: u32) -> Value {
        let word = self.ir.int_type(32);
        let axis = self.ir.constant(axis);
        self.ir.compute(O::DESCRIPTOR, word, &[axis])
    }

    pub fn compare<O: OpHandle>(&mut self, value: Value, constant: u32) -> Value {
        let boolean = self.ir.bool_type();
        let constant = self.ir.constant(constant);
        self.ir.compute(O::DESCRIPTOR, boolean, &[value, constant])
    }

    /// Puts the whole function in a loop that repeats if there are no workgroups: never, but no driver sees that.
    fn wrap_in_loop(&mut self) {
        // The entry block has the parameters, so it stays in front and its ops move into the loop.
        let mut body = std::mem::take(&mut self.order);
        let [first, header, next, merge] = self.blocks();
        let entry = std::mem::replace(&mut body[0], first);
        for op in self.ir.ops_in(entry).collect::<Vec<Op>>() {
            self.ir.at_end(first).move_here(op);
        }
        self.enter(entry);
        spirv::Branch::build(&mut self.ir, header.into());
        self.enter(header);
        spirv::LoopMerge::build(&mut self.ir, merge, next, LoopControl::None);
        spirv::Branch::build(&mut self.ir, first.into());

        // The last block is in no other construct. Its terminator moves to after the loop.
        let last = body[body.len() - 1];
        self.order.extend(body);
        let end = self.ir.terminator(last);
        spirv::Branch::build(&mut self.ir.at_end(last), next.into());
        self.enter(next);
        let count = self.position::<NumWorkgroups>(0);
        let repeats = self.compare::<spirv::IEqual>(count, 0);
        spirv::BranchConditional::build(&mut self.ir, repeats, header.into(), merge.into(), &[]);
        self.enter(merge);
        end.into_iter().for_each(|end| self.ir.move_here(end));
    }
}
