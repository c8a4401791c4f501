//! Removes what no effect depends on. All starts out dead, so values that only feed each other in a loop go too.

use spirula_ops::{self as spirv, Decoration};
use spirula_runtime::ir::{Module, Op, Value};

/// Removes the ops inside functions that matter only for their unused results, and the unused arguments of blocks.
///
/// An op with regions goes only if its own effects allow that, and so do those of all that is inside it.
pub fn remove_dead_code(module: &mut Module) {
    let owners: Vec<_> = module.ops_in(module.body()).filter(|&op| !module.blocks(op).is_empty()).collect();
    let ops: Vec<_> = owners.iter().flat_map(|&owner| module.ops_within(owner)).collect();
    let mut liveness = Liveness::new(module, &ops);
    module.ops_in(module.body()).for_each(|op| liveness.keep(op));
    let Liveness { is_kept, is_live, .. } = liveness.spread();
    ops.into_iter().filter(|op| !is_kept[op.index()]).for_each(|op| module.erase(op));
    for owner in owners {
        if module.kind(owner) == spirv::Function::KIND {
            module.retain_arguments(owner, |argument| is_live[argument.index()]);
        }
    }
}

/// Removes the functions that no entry point reaches and that are not exported. With no entry point, all stay.
pub fn remove_unused_functions(module: &mut Module) {
    let is_linked = |op| {
        module
            .results(op)
            .flat_map(|it| module.decorations(it))
            .any(|it| matches!(it, Decoration::LinkageAttributes(..)))
    };
    let is_optional = |op| module.kind(op) == spirv::Function::KIND && !is_linked(op);
    let mut is_kept = vec![false; module.op_count()];
    let has_entry_point = module.entry_points().next().is_some();
    let mut pending: Vec<_> = module.ops_in(module.body()).filter(|&op| !has_entry_point || !is_optional(op)).collect();
    while let Some(op) = pending.pop() {
        if !std::mem::replace(&mut is_kept[op.index()], true) {
            pending.extend(module.ops_within(op));
            pending.extend(module.used_values(op).filter_map(|value| module.defining_op(value)));
            pending.extend(module.block_of(op).and_then(|block| module.owner_of(block)));
        }
    }
    let unused: Vec<_> = module.ops_in(module.body()).filter(|op| !is_kept[op.index()]).collect();
    unused.into_iter().for_each(|op| module.erase(op));
}

struct Liveness<'m> {
    module: &'m Module,
    /// By op: whether it, or an op inside it, matters for more than its results.
    has_effect: Vec<bool>,
    is_kept: Vec<bool>,
    is_live: Vec<bool>,
    /// For each argument of a function's block, what the edges pass to it.
    sources: Vec<Vec<Value>>,
    ops: Vec<Op>,
    values: Vec<Value>,
}

impl<'m> Liveness<'m> {
    /// Each of `ops` comes after the op that it is inside.
    fn new(module: &'m Module, ops: &[Op]) -> Self {
        let mut has_effect = vec![false; module.op_count()];
        for &op in ops.iter().rev() {
            has_effect[op.index()] |= !module.descriptor(op).effects().is_removable() && !module.only_steers(op);
            if let Some(owner) = module.ancestors(op).next() {
                has_effect[owner.index()] |= has_effect[op.index()];
            }
        }
        Self {
            module,
            has_effect,
            is_kept: vec![false; module.op_count()],
            is_live: vec![false; module.value_count()],
            sources: vec![Vec::new(); module.value_count()],
            ops: Vec::new(),
            values: Vec::new(),
        }
    }

    fn keep(&mut self, op: Op) {
        if !std::mem::replace(&mut self.is_kept[op.index()], true) {
            self.ops.push(op);
        }
    }

    fn spread(mut self) -> Self {
        loop {
            if let Some(op) = self.ops.pop() {
                self.keep_parts_of(op);
            } else if let Some(value) = self.values.pop() {
                if !std::mem::replace(&mut self.is_live[value.index()], true) {
                    self.values.append(&mut self.sources[value.index()]);
                    self.module.defining_op(value).into_iter().for_each(|op| self.keep(op));
                }
            } else {
                return self;
            }
        }
    }

    fn keep_parts_of(&mut self, op: Op) {
        let module = self.module;
        self.values.extend(module.operand_values(op));
        let is_in_function = || module.ancestors(op).next().is_some_and(|it| module.kind(it) == spirv::Function::KIND);
        for successor in module.successors(op) {
            for (argument, passed) in module.arguments(successor.block).iter().zip(successor.arguments) {
                let may_go = is_in_function() && !self.is_live[argument.index()];
                if may_go { &mut self.sources[argument.index()] } else { &mut self.values }.push(passed);
            }
        }
        for inner in module.blocks(op).iter().flat_map(|&block| module.ops_in(block)) {
            if self.has_effect[inner.index()] || module.next_op(inner).is_none() {
                self.keep(inner);
            }
        }
    }
}
