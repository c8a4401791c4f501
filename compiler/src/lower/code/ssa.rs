//! The control-flow graph while it is being built, and the block arguments that carry values through it.
//!
//! Blocks start in an order where every edge but a loop's way back leads forward. A value that is needed where its
//! definition doesn't dominate is passed along from block to block, with zero on the paths that never use it.

use super::NodeId;
use hashbrown::HashMap;
use spirula_runtime::ir::{Block, Builder, Successor, Type, Value};

/// A block, numbered in the order in which blocks start.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position(usize);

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
}

struct Started {
    block: Block,
    incoming: Vec<Jump>,
    dominator: Position,
    /// Whether it dominates the current block.
    is_above: bool,
}

struct JumpData {
    from: Position,
    to: Successor,
}

#[derive(Default)]
pub struct Graph {
    started: Vec<Started>,
    jumps: Vec<JumpData>,
    values: HashMap<(Key, Position), Value>,
    /// The first and the last block that set each.
    setters: HashMap<Key, [Position; 2]>,
}

impl Destination {
    pub fn new(block: Block) -> Self {
        Self { block, incoming: Vec::new() }
    }

    pub fn is_reached(&self) -> bool {
        !self.incoming.is_empty()
    }
}

impl Graph {
    fn current(&self) -> Position {
        Position(self.started.len() - 1)
    }

    /// A jump from the current block.
    pub fn jump(&mut self, to: &mut Destination, arguments: Vec<Value>) -> Jump {
        self.jumps.push(JumpData { from: self.current(), to: Successor::new(to.block, arguments) });
        to.incoming.push(Jump(self.jumps.len() - 1));
        Jump(self.jumps.len() - 1)
    }

    /// Makes `destination` the current block. No forward jump to it may follow.
    pub fn start(&mut self, ir: &mut Builder, Destination { block, incoming }: Destination) {
        let sources = incoming.iter().map(|jump| self.jumps[jump.0].from);
        let dominator = sources.reduce(|left, right| self.common_dominator(left, right)).unwrap_or(Position(0));
        if !self.started.is_empty() {
            let shared = self.common_dominator(self.current(), dominator);
            self.mark_up_to(self.current(), shared, false);
            self.mark_up_to(dominator, shared, true);
        }
        self.started.push(Started { block, incoming, dominator, is_above: true });
        ir.switch_to(block);
    }

    fn common_dominator(&self, mut left: Position, mut right: Position) -> Position {
        while left != right {
            let later = if left > right { &mut left } else { &mut right };
            *later = self.started[later.0].dominator;
        }
        left
    }

    fn mark_up_to(&mut self, mut block: Position, end: Position, is_above: bool) {
        while block != end {
            self.started[block.0].is_above = is_above;
            block = self.started[block.0].dominator;
        }
    }

    pub fn set(&mut self, key: Key, value: Value) {
        let current = self.current();
        self.values.insert((key, current), value);
        self.setters.entry(key).or_insert([current; 2])[1] = current;
    }

    /// The value that `key` has at this point.
    pub fn get(&mut self, ir: &mut Builder, key: Key, ty: Type) -> Value {
        let [first, last] = self.setters.get(&key).copied().unwrap_or([Position(usize::MAX); 2]);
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
            // What lies between a block and its dominator need not be searched if none of it sets the key.
            let Started { dominator, incoming, .. } = &self.started[block.0];
            if *dominator >= last && !incoming.is_empty() {
                match self.values.get(&(key, *dominator)) {
                    Some(&value) => _ = self.values.insert((key, block), value),
                    None => pending.push(*dominator),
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
                Some([]) if ir.scalar(ty).is_none() => ir.constant_null(ty),
                Some([]) => ir.constant_from_bits(ty, 0),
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
