//! The control-flow graph while it is being built, and the block arguments that carry values through it.
//!
//! Blocks start in an order where every edge but a loop's way back leads forward. A value that is needed where its
//! definition doesn't dominate is passed along from block to block, with zero on the paths that never use it.
//!
//! The graph is structured, so no dominators need be computed: the header of a construct dominates all of its blocks
//! and its merge. The search for a value skips from a block to that header wherever nothing between them sets it.

use super::NodeId;
use crate::edit::words::zero;
use hashbrown::HashMap;
use spirula_runtime::ir::{Block, Builder, Successor, Type, Value};

/// A block, numbered in the order in which blocks start.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rank(usize);

#[derive(Clone, Copy)]
pub struct Jump(usize);

/// What can have a value at the end of a block.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Key {
    /// The result of a node's statement, which stands in one place.
    Result(NodeId),
    /// What was last assigned to a variable.
    Variable(NodeId),
}

/// A block that may not have started yet, and the jumps to it so far.
pub struct Destination {
    pub block: Block,
    incoming: Vec<Jump>,
    /// The block that was current when this one was made, which dominates it.
    header: Rank,
}

struct Started {
    block: Block,
    incoming: Vec<Jump>,
    header: Rank,
    /// Whether it is the current block, or a header that leads to it.
    is_above: bool,
}

struct JumpData {
    from: Rank,
    to: Successor,
}

#[derive(Default)]
pub struct Graph {
    started: Vec<Started>,
    jumps: Vec<JumpData>,
    values: HashMap<(Key, Rank), Value>,
    /// The first and the last block that set each.
    setters: HashMap<Key, [Rank; 2]>,
}

impl Destination {
    pub fn entry(block: Block) -> Self {
        Self { block, incoming: Vec::new(), header: Rank(0) }
    }

    pub fn is_reached(&self) -> bool {
        !self.incoming.is_empty()
    }
}

impl Graph {
    fn current(&self) -> Rank {
        Rank(self.started.len() - 1)
    }

    /// A block of the construct that the current one starts, or its merge.
    pub fn destination(&self, block: Block) -> Destination {
        Destination { header: self.current(), ..Destination::entry(block) }
    }

    /// A jump from the current block.
    pub fn jump(&mut self, to: &mut Destination, arguments: Vec<Value>) -> Jump {
        self.jumps.push(JumpData { from: self.current(), to: Successor::new(to.block, arguments) });
        to.incoming.push(Jump(self.jumps.len() - 1));
        Jump(self.jumps.len() - 1)
    }

    /// Makes `destination` the current block. No forward jump to it may follow.
    pub fn start(&mut self, ir: &mut Builder, Destination { block, incoming, header }: Destination) {
        let mut left = self.started.len().checked_sub(1).map(Rank);
        while let Some(block) = left.filter(|&block| block != header) {
            self.started[block.0].is_above = false;
            left = Some(self.started[block.0].header);
        }
        self.started.push(Started { block, incoming, header, is_above: true });
        ir.switch_to(block);
    }

    pub fn set(&mut self, key: Key, value: Value) {
        let current = self.current();
        self.values.insert((key, current), value);
        self.setters.entry(key).or_insert([current; 2])[1] = current;
    }

    /// The value that `key` has at this point.
    pub fn get(&mut self, ir: &mut Builder, key: Key, ty: Type) -> Value {
        let [first, last] = self.setters.get(&key).copied().unwrap_or([Rank(usize::MAX); 2]);
        if let Key::Result(_) = key
            && self.started.get(first.0).is_some_and(|block| block.is_above)
        {
            return self.values[&(key, first)];
        }
        let mut pending = vec![self.current()];
        while let Some(&block) = pending.last() {
            if self.values.contains_key(&(key, block)) {
                pending.pop();
                continue;
            }
            let Started { header, incoming, .. } = &self.started[block.0];
            if *header >= last && !incoming.is_empty() {
                match self.values.get(&(key, *header)) {
                    Some(&value) => _ = self.values.insert((key, block), value),
                    None => pending.push(*header),
                }
                continue;
            }
            let incoming = if block > first { &self.started[block.0].incoming[..] } else { &[] };
            let sources = incoming.iter().map(|jump| self.jumps[jump.0].from);
            let arriving: Option<Vec<Value>> =
                sources.clone().map(|from| self.values.get(&(key, from)).copied()).collect();
            let value = match arriving.as_deref() {
                None => {
                    pending.extend(sources);
                    continue;
                }
                Some([]) => zero(ir, ty),
                Some([first, others @ ..]) if others.iter().all(|other| other == first) => *first,
                Some(arriving) => {
                    incoming
                        .iter()
                        .zip(arriving)
                        .for_each(|(jump, &value)| self.jumps[jump.0].to.arguments.push(value));
                    ir.add_argument(self.started[block.0].block, ty)
                }
            };
            self.values.insert((key, block), value);
        }
        self.values[&(key, self.current())]
    }

    pub fn successor(&self, jump: Jump) -> Successor {
        self.jumps[jump.0].to.clone()
    }

    pub fn order(&self) -> Vec<Block> {
        self.started.iter().map(|started| started.block).collect()
    }
}
