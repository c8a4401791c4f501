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
    /// The tree of the graph in which each block has these `successors`.
    pub fn new(successors: &[Vec<usize>]) -> Self {
        let Search { preorder, mut postorder, numbers, parents: search_parents } = Search::new(successors);
        let mut predecessors = vec![Vec::new(); preorder.len()];
        for (from, &block) in preorder.iter().enumerate() {
            successors[block].iter().filter_map(|&to| numbers[to]).for_each(|to| predecessors[to].push(from));
        }
        let dominators = immediate_dominators(&predecessors, &search_parents);

        let mut sizes = vec![1; preorder.len()];
        (1..preorder.len()).rev().for_each(|node| sizes[dominators[node]] += sizes[node]);
        let mut parents = vec![None; successors.len()];
        let mut spans = vec![0..0; successors.len()];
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
    /// The node of each block.
    numbers: Vec<Option<usize>>,
    /// The node from which each node was found.
    parents: Vec<usize>,
}

impl Search {
    fn new(edges: &[Vec<usize>]) -> Self {
        let mut search =
            Self { preorder: vec![0], postorder: Vec::new(), numbers: vec![None; edges.len()], parents: vec![0] };
        search.numbers[0] = Some(0);
        let mut stack = vec![(0, edges[0].iter())];
        while let Some((node, rest)) = stack.last_mut() {
            if let Some(&next) = rest.find(|&&next| search.numbers[next].is_none()) {
                search.numbers[next] = Some(search.preorder.len());
                search.parents.push(*node);
                stack.push((search.preorder.len(), edges[next].iter()));
                search.preorder.push(next);
            } else {
                search.postorder.push(search.preorder[*node]);
                stack.pop();
            }
        }
        search
    }
}

fn immediate_dominators(predecessors: &[Vec<usize>], parents: &[usize]) -> Vec<usize> {
    let count = parents.len();
    let mut forest = Forest {
        ancestors: vec![None; count],
        best: (0..count).collect(),
        semidominators: (0..count).collect(),
        path: Vec::new(),
    };
    let mut dominators = vec![0; count];
    let mut waiting = vec![Vec::new(); count];
    for node in (1..count).rev() {
        for &from in &predecessors[node] {
            let best = forest.best_above(from);
            forest.semidominators[node] = forest.semidominators[node].min(forest.semidominators[best]);
        }
        waiting[forest.semidominators[node]].push(node);
        let parent = parents[node];
        forest.ancestors[node] = Some(parent);
        for below in std::mem::take(&mut waiting[parent]) {
            let best = forest.best_above(below);
            dominators[below] = if forest.semidominators[best] < parent { best } else { parent };
        }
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
            let dominance = Dominance::new(&edges);
            for above in 0..count {
                for (block, reached) in reached_without(&edges, above).into_iter().enumerate() {
                    assert_eq!(dominance.dominates(above, block), !reached, "{above} over {block} in {edges:?}");
                }
            }
        }
    }
}
