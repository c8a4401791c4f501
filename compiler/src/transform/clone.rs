//! Copies ops and regions within one module.

use hashbrown::HashMap;
use spirula_runtime::ir::{Block, Builder, Module, Op, Operand, Region, Subject, Value};

/// What stands for each value and block in a copy. What it doesn't list stands for itself.
#[derive(Clone, Debug, Default)]
pub struct Mapping {
    values: HashMap<Value, Value>,
    blocks: HashMap<Block, Block>,
}

impl Mapping {
    /// Has copies use `new` where the original uses `old`.
    pub fn insert(&mut self, old: Value, new: Value) {
        self.values.insert(old, new);
    }

    /// What stands for `old`.
    pub fn value(&self, old: Value) -> Value {
        self.values.get(&old).copied().unwrap_or(old)
    }

    /// The copy of `old`, or else that block itself.
    pub fn block(&self, old: Block) -> Block {
        self.blocks.get(&old).copied().unwrap_or(old)
    }

    fn operand(&self, old: Operand) -> Operand {
        match old {
            Operand::Value(value) => Operand::Value(self.value(value)),
            Operand::Passed(value) => Operand::Passed(self.value(value)),
            Operand::Block(block) => Operand::Block(self.block(block)),
            Operand::Edge(block) => Operand::Edge(self.block(block)),
            other => other,
        }
    }
}

/// Inserts a copy of `op` and of all that is inside it, which may be a function. `mapping` gains what they define.
pub fn clone_op(ir: &mut Builder<'_>, op: Op, mapping: &mut Mapping) -> Op {
    let inner: Vec<_> = ir.ops_within(op).collect();
    let mut copier = Copier { mapping, copies: Vec::new() };
    let copy = copier.op(ir, op);
    copier.finish(ir, &inner);
    copy
}

/// Adds a copy of each block of `from` to the end of `to`, and gives the copies. `mapping` gains what they define.
pub fn clone_region(module: &mut Module, from: Region, to: Region, mapping: &mut Mapping) -> Vec<Block> {
    let blocks = module.blocks_in(from).to_vec();
    let outermost = blocks.iter().flat_map(|&block| module.ops_in(block));
    let ops: Vec<_> = outermost.flat_map(|op| std::iter::once(op).chain(module.ops_within(op))).collect();
    let mut copier = Copier { mapping, copies: Vec::new() };
    let copies = blocks.iter().map(|&block| copier.block(module, block, to)).collect();
    copier.finish(module, &ops);
    copies
}

/// A use may stand before its definition, so operands are replaced only when all is copied.
struct Copier<'a> {
    mapping: &'a mut Mapping,
    copies: Vec<Op>,
}

impl Copier<'_> {
    /// Its blocks are left empty.
    fn op(&mut self, ir: &mut Builder<'_>, op: Op) -> Op {
        let types: Vec<_> = ir.results(op).map(|result| ir.type_of(result)).collect();
        let operands = ir.operands(op).to_vec();
        let copy = ir.build_like(op, &types, &operands);
        self.mapping.values.extend(ir.results(op).zip(ir.results(copy)));
        for block in ir.blocks(op).to_vec() {
            let index = ir.region_of(block).map_or(0, |region| region.index);
            self.block(ir, block, Region { op: copy, index });
        }
        self.copies.push(copy);
        copy
    }

    fn block(&mut self, module: &mut Module, block: Block, to: Region) -> Block {
        let copy = module.add_block(to, &[]);
        annotate_like(module, block.into(), copy.into());
        for argument in module.arguments(block).to_vec() {
            let new = module.add_argument(copy, module.type_of(argument));
            annotate_like(module, argument.into(), new.into());
            self.mapping.insert(argument, new);
        }
        self.mapping.blocks.insert(block, copy);
        copy
    }

    /// Each of `ops` comes after the op that it is inside.
    fn finish(mut self, module: &mut Module, ops: &[Op]) {
        for &op in ops {
            let block = self.mapping.block(module.block_of(op).expect("it was found in a block"));
            self.op(&mut module.at_end(block), op);
        }
        for copy in self.copies {
            let operands: Vec<_> = module.operands(copy).iter().map(|&operand| self.mapping.operand(operand)).collect();
            module.set_operands(copy, &operands);
        }
    }
}

fn annotate_like(module: &mut Module, original: Subject, copy: Subject) {
    let names: Vec<_> = module.names(original).map(str::to_owned).collect();
    names.iter().for_each(|name| module.add_name(copy, name));
    module.decorations(original).collect::<Vec<_>>().into_iter().for_each(|it| module.decorate(copy, it));
}
