//! Changing the blocks and ops of a module.

use super::module::{BlockData, ValueData};
use super::*;
use hashbrown::HashSet;

impl Module {
    /// Adds a block at the end of a region or a function.
    ///
    /// # Panics
    /// If the op has no such region.
    pub fn add_block(&mut self, region: impl Into<Region>, arguments: &[Type]) -> Block {
        let region = region.into();
        let block = self.new_block();
        let descriptor = self.descriptor(region.op);
        let count = if descriptor.regions.is_empty() {
            self.owns_body(region.op).into()
        } else {
            self.regions(region.op).count()
        };
        assert!(region.index < count, "`{}` has no region {}", descriptor.name, region.index);
        self.attach_blocks(region, None, &[block]);
        for &ty in arguments {
            self.add_argument(block, ty);
        }
        block
    }

    pub(crate) fn new_block(&mut self) -> Block {
        self.blocks.push(BlockData::default());
        Block::at(self.blocks.len() - 1)
    }

    pub(crate) fn append_block(&mut self, owner: Op, block: Block) {
        self.blocks[block.index()].owner = Some(owner);
        self.regions.entry(owner).or_default().push(block);
    }

    /// Makes `order` the blocks of a function or other op, and erases those left out. Each stays in its region.
    /// SPIR-V wants the entry first, and each block after the blocks that dominate it.
    ///
    /// # Panics
    /// If a block is listed twice or is not in `owner`.
    pub fn set_blocks(&mut self, owner: Op, mut order: Vec<Block>) {
        let kept: HashSet<_> = order.iter().copied().filter(|&block| self.owner_of(block) == Some(owner)).collect();
        assert_eq!(kept.len(), order.len(), "each block must be in this function, and be listed once");
        order.sort_by_key(|block| self.blocks[block.index()].region);
        let mut erased = self.regions.insert(owner, order).unwrap_or_default();
        erased.retain(|block| !kept.contains(block));
        while let Some(block) = erased.pop() {
            self.blocks[block.index()].owner = None;
            while let Some(op) = self.blocks[block.index()].first {
                erased.extend(self.regions.remove(&op).unwrap_or_default());
                self.unlink(op);
            }
        }
    }

    /// Erases a block and its ops. To erase many, [`set_blocks`](Self::set_blocks) is quicker.
    pub fn erase_block(&mut self, block: Block) {
        if let Some(owner) = self.owner_of(block) {
            self.set_blocks(owner, self.blocks(owner).iter().copied().filter(|&other| other != block).collect());
        }
    }

    /// Adds an argument to `block`. Each edge to it must then pass one more value.
    pub fn add_argument(&mut self, block: Block, ty: Type) -> Value {
        let value = self.new_value(ty, Definition::Argument(block));
        self.blocks[block.index()].arguments.push(value);
        value
    }

    /// Removes the arguments that `keep` refuses from the blocks of a function, with the values that edges pass to
    /// them. The function's parameters stay.
    pub fn retain_arguments(&mut self, owner: Op, mut keep: impl FnMut(Value) -> bool) {
        let blocks = self.blocks(owner).to_vec();
        let arguments = blocks.iter().skip(1).flat_map(|&block| self.arguments(block));
        let removed: HashSet<Value> = arguments.copied().filter(|&argument| !keep(argument)).collect();
        if removed.is_empty() {
            return;
        }
        for terminator in blocks.iter().filter_map(|&block| self.terminator(block)).collect::<Vec<_>>() {
            let mut receivers = [].iter();
            let mut operands = self.operands(terminator).to_vec();
            operands.retain(|operand| {
                if let Operand::Edge(block) = operand {
                    receivers = self.arguments(*block).iter();
                }
                !(matches!(operand, Operand::Passed(_)) && receivers.next().is_some_and(|to| removed.contains(to)))
            });
            self.set_operands(terminator, &operands);
        }
        for block in blocks {
            self.blocks[block.index()].arguments.retain(|argument| !removed.contains(argument));
        }
        for argument in removed {
            self.values[argument.index()] = ValueData::new(self.type_of(argument), Definition::None);
        }
    }

    /// Erases `op` and any blocks that it has. Nothing may use its results afterwards.
    pub fn erase(&mut self, op: Op) {
        if self.regions.contains_key(&op) {
            self.set_blocks(op, Vec::new());
        }
        self.unlink(op);
    }

    /// Replaces all the slots of `op`.
    ///
    /// # Panics
    /// If they don't have the shape that the op declares, or the op is an interned constant.
    pub fn set_operands(&mut self, op: Op, operands: &[Operand]) {
        assert!(!self.is_interned(op), "an interned constant can't change; intern another");
        self.assert_shape(self.descriptor(op), operands);
        let slots = self.ops[op.index()].slots();
        if slots.len() == operands.len() && operands.last() != Some(&Operand::End) {
            self.operands[slots].copy_from_slice(operands);
        } else {
            self.ops[op.index()].operands = self.store(operands);
        }
    }

    /// Replaces the value at `index` in [`operand_values`](Self::operand_values).
    ///
    /// # Panics
    /// As [`set_operands`](Self::set_operands), or if there is no such operand.
    pub fn set_operand(&mut self, op: Op, index: usize, value: Value) {
        let mut operands = self.operands(op).to_vec();
        let slot = operands.iter_mut().filter(|operand| matches!(operand, Operand::Value(_))).nth(index);
        *slot.expect("the op has this many operands") = Operand::Value(value);
        self.set_operands(op, &operands);
    }

    /// Replaces the edge at `index` in [`successors`](Self::successors).
    ///
    /// # Panics
    /// If there is no such edge.
    pub fn set_successor(&mut self, op: Op, index: usize, successor: &Successor) {
        let mut operands = self.operands(op).to_vec();
        let start = (0..operands.len()).filter(|&at| matches!(operands[at], Operand::Edge(_))).nth(index);
        let start = start.expect("the op has this many successors");
        let passed = operands[start + 1..].iter().take_while(|operand| matches!(operand, Operand::Passed(_))).count();
        operands[start] = Operand::Edge(successor.block);
        operands.splice(start + 1..start + 1 + passed, successor.arguments.iter().copied().map(Operand::Passed));
        self.set_operands(op, &operands);
    }

    /// Changes the type of `value`, which must not be an interned constant.
    pub fn set_type(&mut self, value: Value, ty: Type) {
        assert!(!self.defining_op(value).is_some_and(|op| self.is_interned(op)), "an interned constant can't change");
        self.values[value.index()].ty = ty;
    }

    /// Replaces each value that `op` uses by what `replace` gives for it. An interned constant stays as it is.
    pub fn map_uses_in(&mut self, op: Op, mut replace: impl FnMut(Value) -> Value) {
        let slots = if self.is_interned(op) { 0..0 } else { self.ops[op.index()].slots() };
        for operand in &mut self.operands[slots] {
            if let Operand::Value(value) | Operand::Passed(value) = operand {
                *value = replace(*value);
            }
        }
    }

    /// Replaces each value that any op uses by what `replace` gives for it, in one pass over the module.
    pub fn map_uses(&mut self, mut replace: impl FnMut(Value) -> Value) {
        for op in (0..self.ops.len()).map(Op::at) {
            if self.block_of(op).is_some() {
                self.map_uses_in(op, &mut replace);
            }
        }
    }

    /// Makes the users of `old` use `new`. It reads the whole module, so batch with [`map_uses`](Self::map_uses).
    pub fn replace_uses(&mut self, old: Value, new: Value) {
        self.map_uses(|value| if value == old { new } else { value });
    }

    pub(super) fn assert_shape(&self, descriptor: &OpDescriptor, operands: &[Operand]) {
        let fits = Cursor::new(self, operands).fits(descriptor.arguments);
        assert!(fits, "`{}` can't have the operands {operands:?}", descriptor.name);
    }

    #[inline]
    pub(crate) fn insert(
        &mut self,
        place: Place,
        descriptor: &'static OpDescriptor,
        results: &[Type],
        operands: &[Operand],
    ) -> Op {
        let op = self.new_op(descriptor, results, operands);
        self.locations.set(op, place.location);
        self.link(op, place);
        op
    }

    #[inline]
    pub(super) fn link(&mut self, op: Op, Place { block, before, .. }: Place) {
        let previous = match before {
            Some(next) => {
                assert_eq!(self.block_of(next), Some(block), "the op that a builder inserts before has been erased");
                self.ops[next.index()].previous.replace(op)
            }
            None => self.blocks[block.index()].last.replace(op),
        };
        match previous {
            Some(previous) => self.ops[previous.index()].next = Some(op),
            None => self.blocks[block.index()].first = Some(op),
        }
        let data = &mut self.ops[op.index()];
        (data.block, data.previous, data.next) = (Some(block), previous, before);
    }

    pub(super) fn unlink(&mut self, op: Op) {
        let data = &mut self.ops[op.index()];
        let (Some(block), previous, next) = (data.block.take(), data.previous.take(), data.next.take()) else { return };
        match previous {
            Some(previous) => self.ops[previous.index()].next = next,
            None => self.blocks[block.index()].first = next,
        }
        match next {
            Some(next) => self.ops[next.index()].previous = previous,
            None => self.blocks[block.index()].last = previous,
        }
    }
}
