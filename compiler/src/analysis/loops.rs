//! Loops that can be copied, and the copying.

use super::cfg::{Cfg, Node, Nodes, merge_op};
use super::ops::has_blocks;
use hashbrown::HashMap;
use spirula_ops::{self as spirv, LoopControl};
use spirula_runtime::ir::{Block, Module, Op, Operand, Successor, Value};

/// A structured loop with one way in, and no way out but to its merge block or out of the function.
pub struct Loop {
    pub header: Node,
    pub merge: Node,
    /// The `Branch` that enters it.
    pub entry: spirv::Branch,
    pub size: usize,
}

/// One copy of some blocks, and what stands in it for each block and value of the original.
#[derive(Default)]
pub struct BlockCopy {
    pub blocks: HashMap<Block, Block>,
    pub values: HashMap<Value, Value>,
    pub order: Vec<Block>,
}

impl Loop {
    /// The loop that starts at `header`, unless it is too large, or it or one around it is not to be unrolled.
    pub fn at(module: &Module, cfg: &Cfg, header: Node, most_ops: usize) -> Option<Self> {
        let merge = cfg[header].continue_target.and(cfg[header].merge)?;
        let inside = cfg.construct(header);
        let is_kept = |header: Node| {
            let declared = merge_op(module, cfg[header].block).and_then(|op| module.op_as::<spirv::LoopMerge>(op));
            declared.is_some_and(|it| it.control(module).contains(LoopControl::DontUnroll))
        };
        let &[first, _] = &cfg[header].incoming[..] else { return None };
        let size = cfg.ops(module, inside.clone()).take(most_ops + 1).count();
        if size > most_ops || !cfg.repeats(header) || cfg[first.from].merge.is_some() {
            return None;
        }
        let is_closed = |node: Node| {
            cfg[node].successors.iter().all(|to| inside.contains(to) || *to == merge)
                && (node == header || cfg[node].incoming.iter().all(|edge| inside.contains(&edge.from)))
        };
        let is_plain = inside.clone().all(is_closed)
            && cfg[merge].incoming.iter().all(|edge| inside.contains(&edge.from))
            && !cfg.ops(module, inside.clone()).any(|op| has_blocks(module, op))
            && !cfg.loops_around(header).any(is_kept);
        let entry = module.op_as(cfg.terminator(module, first.from)?).filter(|_| is_plain && first.from < header)?;
        Some(Self { header, merge, entry, size })
    }

    pub fn nodes(&self) -> Nodes {
        self.header.until(self.merge)
    }
}

impl BlockCopy {
    /// Makes an empty copy of each block.
    pub fn of(module: &mut Module, blocks: impl Iterator<Item = Block>) -> Self {
        let mut copy = Self::default();
        for block in blocks {
            let copied = module.add_block(module.owner_of(block).expect("the block is in a function"), &[]);
            for argument in module.arguments(block).to_vec() {
                let new = module.add_argument(copied, module.type_of(argument));
                copy.pair(module, argument, new);
            }
            copy.blocks.insert(block, copied);
            copy.order.push(copied);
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

    /// Appends a copy of `op` to the copy of its block.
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
        let copied = self.block(module.block_of(op).expect("the op is in a block"));
        let new = module.at_end(copied).locate(location).build(descriptor, &types, &operands);
        module.results(op).zip(module.results(new)).for_each(|(old, new)| self.pair(module, old, new));
        new
    }
}

/// Puts other blocks in the place of each loop's own, which are erased. The loops are in order, and apart.
pub fn replace(module: &mut Module, cfg: &Cfg, replacements: Vec<(Loop, Vec<Block>)>) {
    let mut replacements = replacements.into_iter().peekable();
    for body in &cfg.functions {
        let mut order = Vec::new();
        let mut start = body.nodes.start;
        while let Some((old, new)) = replacements.next_if(|(old, _)| body.nodes.contains(&old.header)) {
            order.extend(start.until(old.header).map(|node| cfg[node].block).chain(new));
            start = old.merge;
        }
        if !order.is_empty() {
            order.extend(start.until(body.nodes.end).map(|node| cfg[node].block));
            module.set_blocks(body.function, order);
        }
    }
}
