//! Loops that can be copied, and the copying.

use super::flow::{Flow, merge_op};
use super::has_blocks;
use hashbrown::HashMap;
use spirula_ops::{self as spirv, LoopControl};
use spirula_runtime::ir::{Block, Module, Op, Operand, Successor, Value};
use std::ops::Range;

/// A structured loop with one way in, and no way out but to its merge block or out of the function.
pub struct Loop {
    pub header: usize,
    pub merge: usize,
    /// The `Branch` that enters it.
    pub entry: spirv::Branch,
    pub size: usize,
}

/// One copy of some blocks, and what stands in it for each block and value of the original.
#[derive(Default)]
pub struct Copy {
    pub blocks: HashMap<Block, Block>,
    pub values: HashMap<Value, Value>,
    pub order: Vec<Block>,
}

impl Loop {
    /// The loop that starts at `header`, unless it is too large, or it or one around it is not to be unrolled.
    pub fn at(module: &Module, flow: &Flow, header: usize, most_ops: usize) -> Option<Self> {
        let merge = flow[header].next.and(flow[header].merge)?;
        let inside = flow.construct(header);
        let is_kept = |header: usize| {
            let declared = merge_op(module, flow[header].block).and_then(|op| module.op_as::<spirv::LoopMerge>(op));
            declared.is_some_and(|it| it.control(module).contains(LoopControl::DontUnroll))
        };
        let &[first, _] = &flow[header].incoming[..] else { return None };
        let size = flow.ops(module, inside.clone()).take(most_ops + 1).count();
        if size > most_ops || !flow.repeats(header) || flow[first.from].merge.is_some() {
            return None;
        }
        let is_closed = |place: usize| {
            flow[place].successors.iter().all(|to| inside.contains(to) || *to == merge)
                && (place == header || flow[place].incoming.iter().all(|edge| inside.contains(&edge.from)))
        };
        let is_plain = inside.clone().all(is_closed)
            && flow[merge].incoming.iter().all(|edge| inside.contains(&edge.from))
            && !flow.ops(module, inside.clone()).any(|op| has_blocks(module, op))
            && !flow.loops_around(header).any(is_kept);
        let entry = module.op_as(flow.terminator(module, first.from)?).filter(|_| is_plain && first.from < header)?;
        Some(Self { header, merge, entry, size })
    }

    pub fn places(&self) -> Range<usize> {
        self.header..self.merge
    }
}

impl Copy {
    /// Makes an empty twin of each block.
    pub fn of(module: &mut Module, blocks: impl Iterator<Item = Block>) -> Self {
        let mut copy = Self::default();
        for block in blocks {
            let twin = module.add_block(module.owner_of(block).expect("the block is in a function"), &[]);
            for argument in module.arguments(block).to_vec() {
                let new = module.add_argument(twin, module.type_of(argument));
                copy.pair(module, argument, new);
            }
            copy.blocks.insert(block, twin);
            copy.order.push(twin);
        }
        copy
    }

    fn pair(&mut self, module: &mut Module, old: Value, new: Value) {
        module.decorations(old).collect::<Vec<_>>().into_iter().for_each(|decoration| module.decorate(new, decoration));
        self.values.insert(old, new);
    }

    pub fn value(&self, value: Value) -> Value {
        self.values.get(&value).copied().unwrap_or(value)
    }

    pub fn block(&self, block: Block) -> Block {
        self.blocks.get(&block).copied().unwrap_or(block)
    }

    pub fn successor(&self, Successor { block, arguments }: Successor) -> Successor {
        Successor::new(self.block(block), arguments.into_iter().map(|value| self.value(value)).collect::<Vec<_>>())
    }

    /// Appends a copy of `op` to the twin of its block.
    pub fn op(&mut self, module: &mut Module, op: Op) -> Op {
        let operands = module.operands(op).iter().map(|&operand| match operand {
            Operand::Value(value) => Operand::Value(self.value(value)),
            Operand::Passed(value) => Operand::Passed(self.value(value)),
            Operand::Block(block) => Operand::Block(self.block(block)),
            Operand::Edge(block) => Operand::Edge(self.block(block)),
            other => other,
        });
        let (operands, types): (Vec<_>, Vec<_>) =
            (operands.collect(), module.results(op).map(|result| module.type_of(result)).collect());
        let descriptor = module.descriptor(op);
        let location = module.location(op);
        let twin = self.block(module.block_of(op).expect("the op is in a block"));
        let new = module.at_end(twin).locate(location).build(descriptor, &types, &operands);
        module.results(op).zip(module.results(new)).for_each(|(old, new)| self.pair(module, old, new));
        new
    }
}

/// Puts other blocks in the place of each loop's own, which are erased. The loops are in order, and apart.
pub fn replace(module: &mut Module, flow: &Flow, replacements: Vec<(Loop, Vec<Block>)>) {
    let mut replacements = replacements.into_iter().peekable();
    for body in &flow.functions {
        let mut order = Vec::new();
        let mut start = body.places.start;
        while let Some((old, new)) = replacements.next_if(|(old, _)| body.places.contains(&old.header)) {
            order.extend((start..old.header).map(|place| flow[place].block).chain(new));
            start = old.merge;
        }
        if !order.is_empty() {
            order.extend((start..body.places.end).map(|place| flow[place].block));
            module.set_blocks(body.function, order);
        }
    }
}
