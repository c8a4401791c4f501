//! Which reads of memory may meet a write of another invocation.
//!
//! Any workgroup may write a buffer at any time. A write to workgroup memory can meet only the reads between the same
//! two barriers.

use super::cfg::Cfg;
use crate::dialect;
use crate::dialect::buffers::{Atomic, AtomicOperation, address_space, buffer_of};
use hashbrown::{HashMap, HashSet};
use spirula_ops::StorageClass;
use spirula_runtime::ir::{Module, Op, Value};

/// Which ways through the code two invocations may be on at one time.
#[derive(Clone, Copy, PartialEq)]
pub enum Paths {
    /// The same one, because the whole workgroup reaches the read.
    Same,
    /// Any, such as the two arms of a branch.
    Any,
}

pub struct Races {
    /// The buffers that are written. For workgroup memory, the ops that no barrier parts from a write.
    written: HashMap<Value, Option<HashSet<Op>>>,
}

#[derive(Clone, Copy)]
enum Direction {
    Forward,
    Backward,
}

impl Races {
    pub fn new(module: &Module, cfg: &Cfg, paths: Paths) -> Self {
        let mut writes: HashMap<Value, Vec<Op>> = HashMap::new();
        for op in module.all_ops() {
            written_by(module, op).into_iter().for_each(|buffer| writes.entry(buffer).or_default().push(op));
        }
        // With a barrier in the kernel, no helper reaches memory. Without one, nothing is ordered.
        let has_barrier = module.ops::<dialect::WorkgroupBarrier>().next().is_some();
        let near = |writes: Vec<Op>| {
            let mut near = reach(module, cfg, writes.clone(), Direction::Backward);
            let starts = if paths == Paths::Any { near.iter().copied().collect() } else { writes };
            near.extend(reach(module, cfg, starts, Direction::Forward));
            near
        };
        let is_in_workgroup = |buffer| address_space(module, buffer) == Some(StorageClass::Workgroup);
        let written = writes
            .into_iter()
            .map(|(buffer, writes)| (buffer, (has_barrier && is_in_workgroup(buffer)).then(|| near(writes))));
        Self { written: written.collect() }
    }

    /// Whether `buffer` may be written while `op` reads it.
    pub fn may_change(&self, buffer: Value, op: Op) -> bool {
        self.written.get(&buffer).is_some_and(|near| near.as_ref().is_none_or(|near| near.contains(&op)))
    }
}

/// The buffer that `op` may write to.
pub fn written_by(module: &Module, op: Op) -> Option<Value> {
    let only_loads = module.op_as::<Atomic>(op).is_some_and(|it| it.operation(module) == AtomicOperation::Load);
    buffer_of(module, op).filter(|_| module.descriptor(op).effects().may_write() && !only_loads)
}

/// The ops that `pending` lead to without passing a barrier, and themselves.
fn reach(module: &Module, cfg: &Cfg, mut pending: Vec<Op>, direction: Direction) -> HashSet<Op> {
    let mut seen = HashSet::new();
    while let Some(op) = pending.pop() {
        if module.kind(op) == dialect::WorkgroupBarrier::KIND || !seen.insert(op) {
            continue;
        }
        let neighbour = match direction {
            Direction::Forward => module.next_op(op),
            Direction::Backward => module.previous_op(op),
        };
        match (neighbour, cfg.node_of(module, op), direction) {
            (Some(neighbour), ..) => pending.push(neighbour),
            (None, Some(node), Direction::Forward) => {
                let blocks = cfg[node].successors.iter().map(|&to| cfg[to].block);
                pending.extend(blocks.filter_map(|block| module.ops_in(block).next()));
            }
            (None, Some(node), Direction::Backward) => {
                pending.extend(cfg.arrivals(node).filter_map(|edge| cfg.terminator(module, edge.from)));
            }
            (None, None, _) => {}
        }
    }
    seen
}
