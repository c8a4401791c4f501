//! Common subexpression elimination. It walks down the dominator tree, so each op that it remembers dominates the next.

use hashbrown::HashMap;
use spirula_ops::types::SampledImage;
use spirula_runtime::__private::Dominance;
use spirula_runtime::ir::{Block, Module, Op, OpKind, Operand, Region, Type, Value, traits};

/// Replaces each `Pure` op by an equal one that dominates it, and gives whether there was one.
///
/// Equal ops also have the same attributes and decorations. Ops with regions are not compared.
pub fn share_equal_ops(module: &mut Module) -> bool {
    let mut walk = Walk::default();
    walk.pending.extend(module.ops_in(module.body()).map(|op| Step::Regions { op, scope: op }));
    while let Some(step) = walk.pending.pop() {
        walk.step(module, step);
    }
    // An unreachable block is in no tree.
    module.map_uses(|value| walk.replaced.get(&value).copied().unwrap_or(value));
    !walk.replaced.is_empty()
}

/// `scope` is the innermost op that is isolated from what is around it.
enum Step {
    Regions {
        op: Op,
        scope: Op,
    },
    Block {
        block: Block,
        scope: Op,
    },
    Op {
        op: Op,
        scope: Op,
    },
    /// Forgets all but so many expressions.
    Leave(usize),
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Expression {
    kind: OpKind,
    operands: Vec<Operand>,
    results: Vec<Type>,
    scope: Op,
    /// SPIR-V wants a sampled image to be used in the block that makes it.
    block: Option<Block>,
}

#[derive(Default)]
struct Walk {
    pending: Vec<Step>,
    children: HashMap<Block, Vec<Block>>,
    /// The ops of one expression differ in their attributes or decorations.
    known: HashMap<Expression, Vec<Op>>,
    learnt: Vec<Expression>,
    replaced: HashMap<Value, Value>,
}

impl Walk {
    fn step(&mut self, module: &mut Module, step: Step) {
        match step {
            Step::Regions { op, scope } => {
                let scope = if module.descriptor(op).has(traits::IsolatedFromAbove) { op } else { scope };
                for index in 0..module.regions(op).count().max(1) {
                    self.region(module, Region { op, index }, scope);
                }
            }
            Step::Block { block, scope } => {
                self.pending.push(Step::Leave(self.learnt.len()));
                let children = self.children.remove(&block).unwrap_or_default();
                self.pending.extend(children.into_iter().map(|block| Step::Block { block, scope }));
                self.pending.extend(module.ops_in(block).next().map(|op| Step::Op { op, scope }));
            }
            Step::Op { op, scope } => {
                self.pending.extend(module.next_op(op).map(|op| Step::Op { op, scope }));
                module.map_uses_in(op, |value| self.replaced.get(&value).copied().unwrap_or(value));
                if module.descriptor(op).regions.is_empty() {
                    self.share(module, op, scope);
                } else {
                    self.pending.push(Step::Regions { op, scope });
                }
            }
            Step::Leave(count) => {
                for expression in self.learnt.drain(count..) {
                    self.known.get_mut(&expression).and_then(Vec::pop);
                }
            }
        }
    }

    fn region(&mut self, module: &Module, region: Region, scope: Op) {
        let blocks @ &[entry, ..] = module.blocks_in(region) else { return };
        let dominance = dominance_of(module, blocks);
        for (index, &block) in blocks.iter().enumerate() {
            if let Some(parent) = dominance.parent(index) {
                self.children.entry(blocks[parent]).or_default().push(block);
            }
        }
        self.pending.push(Step::Block { block: entry, scope });
    }

    fn share(&mut self, module: &mut Module, op: Op, scope: Op) {
        let descriptor = module.descriptor(op);
        if !descriptor.effects().is_pure() || module.result(op).is_none() || descriptor.has(traits::Terminator) {
            return;
        }
        let mut operands = module.operands(op).to_vec();
        if let ([Operand::Value(left), Operand::Value(right)], true) =
            (&mut operands[..], descriptor.has(traits::Commutative))
            && left.index() > right.index()
        {
            std::mem::swap(left, right);
        }
        let results: Vec<_> = module.results(op).map(|result| module.type_of(result)).collect();
        let block = module.block_of(op).filter(|_| module.type_is::<SampledImage>(results[0]));
        let expression = Expression { kind: descriptor.kind, operands, results, scope, block };
        let known = self.known.entry(expression.clone()).or_default();
        let decorations = |op| module.results(op).map(|it| module.decorations(it).collect::<Vec<_>>());
        let is_same =
            |&other: &Op| module.attributes(op).eq(module.attributes(other)) && decorations(op).eq(decorations(other));
        if let Some(earlier) = known.iter().copied().find(is_same) {
            self.replaced.extend(module.results(op).zip(module.results(earlier)));
            module.erase(op);
        } else {
            known.push(op);
            self.learnt.push(expression);
        }
    }
}

/// That of the blocks of one region, by their positions.
fn dominance_of(module: &Module, blocks: &[Block]) -> Dominance {
    let positions: HashMap<Block, usize> = blocks.iter().copied().zip(0..).collect();
    Dominance::new(blocks.len(), |index| {
        let successors = module.terminator(blocks[index]).into_iter().flat_map(|op| module.successors(op));
        successors.filter_map(|successor| positions.get(&successor.block).copied())
    })
}
