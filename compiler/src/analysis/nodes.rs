//! Handles of the blocks in a [`Cfg`](super::cfg::Cfg), runs of them, and tables by them.

use std::ops::{Index, IndexMut, Range};

/// A block, by its rank in the order of its `Cfg`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Node(pub(super) usize);

/// The blocks from `start` to just before `end`.
#[derive(Clone)]
pub struct Nodes {
    pub start: Node,
    pub end: Node,
}

/// Something for each block.
#[derive(Clone)]
pub struct NodeMap<T>(pub(super) Vec<T>);

impl Node {
    /// The next in the order, which control need not reach from this one.
    pub fn following(self) -> Self {
        Self(self.0 + 1)
    }

    pub fn until(self, end: Self) -> Nodes {
        Nodes { start: self, end }
    }
}

impl Nodes {
    pub fn contains(&self, node: &Node) -> bool {
        (self.start..self.end).contains(node)
    }

    fn ranks(&self) -> Range<usize> {
        self.start.0..self.end.0
    }
}

impl Iterator for Nodes {
    type Item = Node;

    fn next(&mut self) -> Option<Node> {
        let first = Node(self.ranks().next()?);
        self.start = first.following();
        Some(first)
    }
}

impl DoubleEndedIterator for Nodes {
    fn next_back(&mut self) -> Option<Node> {
        self.end = Node(self.ranks().next_back()?);
        Some(self.end)
    }
}

impl<T: Clone> NodeMap<T> {
    pub fn fill(&mut self, nodes: Nodes, value: T) {
        self.0[nodes.ranks()].fill(value);
    }
}

impl<T> Index<Node> for NodeMap<T> {
    type Output = T;

    fn index(&self, node: Node) -> &T {
        &self.0[node.0]
    }
}

impl<T> IndexMut<Node> for NodeMap<T> {
    fn index_mut(&mut self, node: Node) -> &mut T {
        &mut self.0[node.0]
    }
}
