//! Which reads of memory may meet a write of another invocation.
//!
//! Any workgroup may write a buffer at any time. A write to workgroup memory can meet only the reads between the same
//! two barriers.

use super::flow::Flow;
use crate::dialect::{self, Atomic, AtomicOperation};
use hashbrown::{HashMap, HashSet};
use spirula_runtime::ir::{Module, Op, OpHandle};

/// Which ways through the code two invocations may be on at one time.
#[derive(Clone, Copy, PartialEq)]
pub enum Paths {
    /// The same one, because the whole workgroup reaches the read.
    Same,
    /// Any, such as the two arms of a branch.
    Any,
}

pub struct Races {
    /// The parameters that are written. For workgroup memory, the ops that no barrier parts from a write.
    written: HashMap<u32, Option<HashSet<Op>>>,
}

#[derive(Clone, Copy)]
enum Direction {
    Forward,
    Backward,
}

impl Races {
    /// `shared` has the parameters that are workgroup memory.
    pub fn new(module: &Module, flow: &Flow, shared: &[u32], paths: Paths) -> Self {
        let mut writes: HashMap<u32, Vec<Op>> = HashMap::new();
        for op in module.all_ops() {
            written_by(module, op).into_iter().for_each(|parameter| writes.entry(parameter).or_default().push(op));
        }
        // With a barrier in the kernel, no helper reaches memory. Without one, nothing is ordered.
        let has_barrier = module.ops::<dialect::WorkgroupBarrier>().next().is_some();
        let near = |writes: Vec<Op>| {
            let mut near = reach(module, flow, writes.clone(), Direction::Backward);
            let starts = if paths == Paths::Any { near.iter().copied().collect() } else { writes };
            near.extend(reach(module, flow, starts, Direction::Forward));
            near
        };
        let written = writes
            .into_iter()
            .map(|(parameter, writes)| (parameter, (has_barrier && shared.contains(&parameter)).then(|| near(writes))));
        Self { written: written.collect() }
    }

    /// Whether `parameter` may be written while `op` reads it.
    pub fn may_change(&self, parameter: u32, op: Op) -> bool {
        self.written.get(&parameter).is_some_and(|near| near.as_ref().is_none_or(|near| near.contains(&op)))
    }
}

fn written_by(module: &Module, op: Op) -> Option<u32> {
    let writes = match module.kind(op) {
        dialect::Store::KIND | dialect::MatrixStore::KIND => true,
        Atomic::KIND => Atomic::wrap(op).operation(module) != AtomicOperation::Load,
        _ => false,
    };
    writes.then(|| module.argument::<u32>(op, 0))
}

/// The ops that `pending` lead to without passing a barrier, and themselves.
fn reach(module: &Module, flow: &Flow, mut pending: Vec<Op>, direction: Direction) -> HashSet<Op> {
    let mut seen = HashSet::new();
    while let Some(op) = pending.pop() {
        if module.kind(op) == dialect::WorkgroupBarrier::KIND || !seen.insert(op) {
            continue;
        }
        let neighbour = match direction {
            Direction::Forward => module.next_op(op),
            Direction::Backward => module.previous_op(op),
        };
        match (neighbour, flow.place_of(module, op), direction) {
            (Some(neighbour), ..) => pending.push(neighbour),
            (None, Some(place), Direction::Forward) => {
                let blocks = flow[place].successors.iter().map(|&to| flow[to].block);
                pending.extend(blocks.filter_map(|block| module.ops_in(block).next()));
            }
            (None, Some(place), Direction::Backward) => {
                pending.extend(flow.arrivals(place).filter_map(|edge| flow.terminator(module, edge.from)));
            }
            (None, None, _) => {}
        }
    }
    seen
}
