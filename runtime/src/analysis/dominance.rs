//! The dominator tree of a graph, by the method of Lengauer and Tarjan. Blocks are indices, and the entry is 0.

use std::ops::Range;

/// Which blocks every path to a block passes.
pub struct Dominance {
    /// The immediate dominator of each reachable block but the entry.
    parents: Vec<Option<usize>>,
    /// The numbers that a preorder walk of the tree gives each block and those below it. Empty if it is unreachable.
    spans: Vec<Range<usize>>,
    /// The reachable blocks. Only a back edge leads to an earlier one.
    pub reverse_postorder: Vec<usize>,
}

impl Dominance {
    /// The tree of the graph in which each of `count` blocks has these `successors`.
    pub fn new<I: Iterator<Item = usize>>(count: usize, successors: impl Fn(usize) -> I) -> Self {
        let Search { preorder, mut postorder, predecessors, parents: search_parents } = Search::new(count, successors);
        let dominators = immediate_dominators(&predecessors, &search_parents);

        let mut sizes = vec![1; preorder.len()];
        (1..preorder.len()).rev().for_each(|node| sizes[dominators[node]] += sizes[node]);
        let mut parents = vec![None; count];
        let mut spans = vec![0..0; count];
        let mut next_child = vec![1; preorder.len()];
        spans[0] = 0..preorder.len();
        for (node, &block) in preorder.iter().enumerate().skip(1) {
            let start = next_child[dominators[node]];
            next_child[dominators[node]] += sizes[node];
            next_child[node] = start + 1;
            (parents[block], spans[block]) = (Some(preorder[dominators[node]]), start..start + sizes[node]);
        }
        postorder.reverse();
        Self { parents, spans, reverse_postorder: postorder }
    }

    /// The immediate dominator.
    pub fn parent(&self, block: usize) -> Option<usize> {
        self.parents[block]
    }

    /// Every block dominates an unreachable one.
    pub fn dominates(&self, above: usize, below: usize) -> bool {
        self.spans[below].is_empty() || self.spans[above].contains(&self.spans[below].start)
    }
}

/// A depth-first search from block 0. A node is a position in `preorder`.
struct Search {
    preorder: Vec<usize>,
    postorder: Vec<usize>,
    predecessors: Lists,
    /// The node from which each node was found.
    parents: Vec<usize>,
}

impl Search {
    fn new<I: Iterator<Item = usize>>(count: usize, successors: impl Fn(usize) -> I) -> Self {
        let [mut preorder, mut postorder, mut parents] = [(); 3].map(|()| Vec::with_capacity(count));
        let mut predecessors = Lists::new(count);
        let mut nodes = vec![None; count];
        nodes[0] = Some(0);
        preorder.push(0);
        parents.push(0);
        let mut stack = vec![(0, successors(0))];
        while let Some((node, rest)) = stack.last_mut() {
            let from = *node;
            let Some(block) = rest.next() else {
                postorder.push(preorder[from]);
                stack.pop();
                continue;
            };
            let to = *nodes[block].get_or_insert_with(|| {
                stack.push((preorder.len(), successors(block)));
                parents.push(from);
                preorder.push(block);
                preorder.len() - 1
            });
            predecessors.push(to, from);
        }
        Self { preorder, postorder, predecessors, parents }
    }
}

/// A list of nodes for each node. A `Vec` for each would take most of the time in allocating.
struct Lists {
    heads: Vec<Option<usize>>,
    /// A node, and the next link of its list.
    links: Vec<(usize, Option<usize>)>,
}

impl Lists {
    fn new(count: usize) -> Self {
        Self { heads: vec![None; count], links: Vec::with_capacity(2 * count) }
    }

    fn push(&mut self, owner: usize, node: usize) {
        let next = self.heads[owner].replace(self.links.len());
        self.links.push((node, next));
    }

    fn of(&self, owner: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.heads[owner], |&link| self.links[link].1).map(|link| self.links[link].0)
    }
}

fn immediate_dominators(predecessors: &Lists, parents: &[usize]) -> Vec<usize> {
    let count = parents.len();
    let mut forest = Forest {
        ancestors: vec![None; count],
        best: (0..count).collect(),
        semidominators: (0..count).collect(),
        path: Vec::new(),
    };
    let mut dominators = vec![0; count];
    let mut waiting = Lists::new(count);
    for node in (1..count).rev() {
        for from in predecessors.of(node) {
            let best = forest.best_above(from);
            forest.semidominators[node] = forest.semidominators[node].min(forest.semidominators[best]);
        }
        waiting.push(forest.semidominators[node], node);
        let parent = parents[node];
        forest.ancestors[node] = Some(parent);
        for below in waiting.of(parent) {
            let best = forest.best_above(below);
            dominators[below] = if forest.semidominators[best] < parent { best } else { parent };
        }
        waiting.heads[parent] = None;
    }
    for node in 1..count {
        if dominators[node] != forest.semidominators[node] {
            dominators[node] = dominators[dominators[node]];
        }
    }
    dominators
}

/// The part of the search tree that is done, with its paths compressed.
struct Forest {
    ancestors: Vec<Option<usize>>,
    best: Vec<usize>,
    semidominators: Vec<usize>,
    path: Vec<(usize, usize)>,
}

impl Forest {
    /// The node with the lowest semidominator on the way from `node` to its root, the root aside.
    fn best_above(&mut self, node: usize) -> usize {
        let mut below = node;
        while let Some(above) = self.ancestors[below].filter(|&above| self.ancestors[above].is_some()) {
            self.path.push((below, above));
            below = above;
        }
        while let Some((below, above)) = self.path.pop() {
            if self.semidominators[self.best[above]] < self.semidominators[self.best[below]] {
                self.best[below] = self.best[above];
            }
            self.ancestors[below] = self.ancestors[above];
        }
        self.best[node]
    }
}

#[cfg(test)]
mod tests {
    use super::Dominance;

    fn reached_without(edges: &[Vec<usize>], removed: usize) -> Vec<bool> {
        let mut reached = vec![false; edges.len()];
        let mut pending = vec![0];
        while let Some(block) = pending.pop() {
            if block != removed && !std::mem::replace(&mut reached[block], true) {
                pending.extend(&edges[block]);
            }
        }
        reached
    }

    #[test]
    fn a_block_dominates_what_is_unreachable_without_it() {
        let mut state = 1u64;
        let mut below = |bound: usize| {
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            (state >> 33) as usize % bound
        };
        for _ in 0..2000 {
            let count = 1 + below(12);
            let edges: Vec<Vec<_>> = (0..count).map(|_| (0..below(4)).map(|_| below(count)).collect()).collect();
            let dominance = Dominance::new(count, |block| edges[block].iter().copied());
            for above in 0..count {
                for (block, reached) in reached_without(&edges, above).into_iter().enumerate() {
                    assert_eq!(dominance.dominates(above, block), !reached, "{above} over {block} in {edges:?}");
                }
            }
        }
    }
}
