//! Finds the loops that may be waiting for another invocation: those whose course depends on memory that is shared.

use std::collections::{HashMap, HashSet};

use spirula_ops::*;
use spirula_runtime::ir::{Block, Definition, Module, Op, Successor, Value, traits};

use super::atomics::is_atomic;
use super::variables::root;
use super::{Outcome, Translator};
use crate::bytecode::{Move, Wait};

/// The values of one trip round a loop that some others are computed from.
struct Slice<'a> {
    module: &'a Module,
    blocks: HashSet<Block>,
    /// What the loop's own edges pass to each argument of a block.
    passed: HashMap<Value, Vec<Value>>,
    values: HashSet<Value>,
}

impl<'a> Slice<'a> {
    fn new(module: &'a Module, blocks: &[Block]) -> Self {
        let mut passed: HashMap<_, Vec<_>> = HashMap::new();
        for edge in blocks.iter().filter_map(|&block| module.terminator(block)).flat_map(|op| module.successors(op)) {
            for (&argument, &value) in module.arguments(edge.block).iter().zip(edge.arguments.iter()) {
                passed.entry(argument).or_default().push(value);
            }
        }
        Self { module, blocks: blocks.iter().copied().collect(), passed, values: HashSet::new() }
    }

    /// Adds all that the operands of `ops` depend on.
    fn grow(&mut self, ops: impl Iterator<Item = Op>) {
        let module = self.module;
        let mut pending: Vec<_> = ops.flat_map(|op| module.operand_values(op)).collect();
        while let Some(value) = pending.pop() {
            let definition = module.definition(value);
            let block = match definition {
                Definition::Result(op) => module.block_of(op),
                Definition::Argument(block) => Some(block),
                Definition::None => None,
            };
            if block.is_some_and(|block| self.blocks.contains(&block)) && self.values.insert(value) {
                match definition {
                    Definition::Result(op) => pending.extend(module.operand_values(op)),
                    _ => pending.extend(self.passed.get(&value).into_iter().flatten()),
                }
            }
        }
    }
}

impl Translator<'_> {
    /// What to watch on the edge from `source` to `target`, if it closes such a loop.
    pub(super) fn wait(&mut self, source: Block, target: &Successor) -> Outcome<Option<Wait>> {
        let module = self.module;
        let order = self.order;
        let place =
            |block: Block| order.partition_point(|it| self.positions[it.index()] < self.positions[block.index()]);
        let Some(blocks @ [header, ..]) = order.get(place(target.block)..=place(source)) else { return Ok(None) };
        let carried = module.arguments(*header);

        let mut slice = Slice::new(module, blocks);
        slice.grow(blocks.iter().filter_map(|&block| module.terminator(block)));
        let reads = slice.values.iter().filter_map(|&value| module.defining_op(value)).filter(|&op| self.polls(op));
        let first_read = reads.min_by_key(|op| op.index());
        // A loop that nothing steers waits too: a pass may have taken its read out.
        if first_read.is_none() && carried.iter().any(|argument| slice.values.contains(argument)) {
            return Ok(None);
        }
        let ops = || blocks.iter().flat_map(|&block| module.ops_in(block));
        slice.grow(ops().filter(|&op| !module.descriptor(op).has(traits::Pure)));

        let mut steering = Vec::new();
        for (&to, &from) in carried.iter().zip(target.arguments.iter()).filter(|(to, _)| slice.values.contains(to)) {
            let pairs = self.scalars(from)?.into_iter().zip(self.scalars(to)?);
            steering.extend(pairs.map(|(from, to)| Move { from: from.register, to: to.register }));
        }
        let shown = first_read.into_iter().chain(ops()).find(|&op| module.location(op).is_some()).or(ops().next());
        Ok(shown.map(|op| Wait { site: self.site(op), steering }))
    }

    /// Whether `op` may read what another invocation writes.
    fn polls(&self, op: Op) -> bool {
        let module = self.module;
        let is_shared = |pointer| {
            let class = module.storage_class(module.type_of(pointer));
            !matches!(class, Some(StorageClass::Private | StorageClass::Function))
                && self.written.contains(&root(module, pointer))
        };
        module.kind(op) == FunctionCall::KIND
            || is_atomic(module, op)
            || module.op_as::<Load>(op).is_some_and(|load| is_shared(load.pointer(module)))
    }
}
