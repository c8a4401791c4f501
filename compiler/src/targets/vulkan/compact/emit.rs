//! Builds the vector op of each pack, in one walk through each function.
//!
//! The op stands at its last lane, where all its operands exist. Later uses of a lane get an extract, and earlier ones
//! keep the scalar op, so nothing needs scheduling. Each operand is constructed from its lanes, for `gathers` to
//! shorten. The scalars are left as dead code.

use super::packs::{Form, Pack};
use super::products::Products;
use crate::edit::Replacements;
use hashbrown::HashMap;
use spirula_ops as spirv;
use spirula_runtime::ir::{Block, Builder, Definition, Module, Op, Operand, Type, Value};

pub fn vectors(module: &mut Module, packs: &[Pack]) {
    let mut emitter = Emitter {
        products: Products::new(module, packs),
        extracts: Replacements::default(),
        added_arguments: HashMap::new(),
    };
    let blocks = module.functions().flat_map(|function| module.blocks(function.op));
    let ops: Vec<Op> = blocks.flat_map(|&block| module.ops_in(block)).collect();
    let positions: HashMap<Op, usize> = ops.iter().copied().zip(0..).collect();
    let mut at_op = HashMap::new();
    for pack in packs {
        if let Definition::Argument(block) = module.definition(pack.lanes[0]) {
            emitter.add_argument(module, block, pack);
        }
        let last = pack.lanes.iter().filter_map(|&lane| module.defining_op(lane)).max_by_key(|op| positions[op]);
        at_op.extend(last.map(|op| (op, pack)));
    }
    for op in ops {
        module.map_uses_in(op, |value| emitter.extracts.latest(value));
        if let Some(pack) = at_op.get(&op) {
            emitter.compute(&mut module.before(op), op, pack);
        } else if module.successors(op).any(|edge| emitter.added_arguments.contains_key(&edge.block)) {
            emitter.pass_arguments(module, op);
        }
    }
}

struct Emitter<'p> {
    products: Products,
    /// The lanes of the vectors that the walk has passed.
    extracts: Replacements,
    /// The operands, for the edges still to come, of each vector that a block now takes.
    added_arguments: HashMap<Block, Vec<std::slice::Iter<'p, Vec<Value>>>>,
}

impl<'p> Emitter<'p> {
    fn add_argument(&mut self, module: &mut Module, block: Block, pack: &'p Pack) {
        let ty = type_for(module, &pack.lanes);
        let vector = module.add_argument(block, ty);
        self.extract(&mut module.at_start(block), vector, &pack.lanes);
        self.added_arguments.entry(block).or_default().push(pack.operands.iter());
    }

    /// The walk meets the edges to a block in the order of a pack's operands.
    fn pass_arguments(&mut self, module: &mut Module, branch: Op) {
        // Nothing may come between a merge instruction and its branch.
        let is_merge = |&op: &Op| matches!(module.kind(op), spirv::SelectionMerge::KIND | spirv::LoopMerge::KIND);
        let ir = &mut module.before(module.previous_op(branch).filter(is_merge).unwrap_or(branch));
        let old = ir.operands(branch).to_vec();
        let mut operands = Vec::new();
        for chunk in old.chunk_by(|_, next| matches!(next, Operand::Passed(_))) {
            operands.extend(chunk);
            let Operand::Edge(block) = chunk[0] else { continue };
            for lanes in self.added_arguments.get_mut(&block).into_iter().flatten().filter_map(Iterator::next) {
                operands.push(Operand::Passed(construct(ir, &self.extracts, lanes)));
            }
        }
        ir.set_operands(branch, &operands);
    }

    fn compute(&mut self, ir: &mut Builder, last: Op, pack: &Pack) {
        let ty = type_for(ir, &pack.lanes);
        let operands: Vec<Value> = pack.operands.iter().map(|lanes| construct(ir, &self.extracts, lanes)).collect();
        let vector = match pack.form {
            Form::Product => self.products.build(ir, pack, ty, &operands),
            Form::Lanewise | Form::Arguments => {
                let op = ir.build_like(last, &[ty], &operands.into_iter().map(Operand::Value).collect::<Vec<_>>());
                ir.nth_result(op, 0)
            }
        };
        self.extract(ir, vector, &pack.lanes);
    }

    fn extract(&mut self, ir: &mut Builder, vector: Value, lanes: &[Value]) {
        if let [only] = *lanes {
            return self.extracts.insert(only, vector);
        }
        for (index, &lane) in (0..).zip(lanes) {
            let ty = ir.type_of(lane);
            self.extracts.insert(lane, spirv::CompositeExtract::build(ir, ty, vector, &[index]).result(ir));
        }
    }
}

fn construct(ir: &mut Builder, extracts: &Replacements, lanes: &[Value]) -> Value {
    let lanes: Vec<Value> = lanes.iter().map(|&lane| extracts.latest(lane)).collect();
    let ty = type_for(ir, &lanes);
    spirv::CompositeConstruct::build(ir, ty, &lanes).result(ir)
}

fn type_for(module: &mut Module, lanes: &[Value]) -> Type {
    let lane = module.type_of(lanes[0]);
    if lanes.len() == 1 { lane } else { module.vector_type(lane, lanes.len() as u32) }
}
