//! The dominator tree of a function, by the iteration of Cooper, Harvey and Kennedy. Blocks are indices, from the entry.

pub(super) struct Dominance {
    /// The immediate dominator of each reachable block. The entry's is itself.
    parents: Vec<Option<usize>>,
    /// When a walk of the tree enters and leaves each block.
    spans: Vec<std::ops::Range<usize>>,
}

impl Dominance {
    pub fn new(successors: &[Vec<usize>]) -> Self {
        let (postorder, flow_spans) = depth_first(successors);
        let mut predecessors = vec![Vec::new(); successors.len()];
        for &from in &postorder {
            successors[from].iter().for_each(|&to| predecessors[to].push(from));
        }
        let mut parents = vec![None; successors.len()];
        parents[0] = Some(0);
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for &block in postorder.iter().rev().skip(1) {
                let meet = |mut a: usize, mut b: usize| {
                    while a != b {
                        let deeper = if flow_spans[a].end < flow_spans[b].end { &mut a } else { &mut b };
                        *deeper = parents[*deeper].unwrap_or(0);
                    }
                    a
                };
                let parent = predecessors[block].iter().copied().filter(|&from| parents[from].is_some()).reduce(meet);
                changed |= std::mem::replace(&mut parents[block], parent) != parent;
            }
        }
        let mut children = vec![Vec::new(); successors.len()];
        for (block, parent) in parents.iter().enumerate().skip(1) {
            parent.iter().for_each(|&parent| children[parent].push(block));
        }
        Self { parents, spans: depth_first(&children).1 }
    }

    pub fn parent(&self, block: usize) -> Option<usize> {
        self.parents[block]
    }

    /// Every block dominates an unreachable one.
    pub fn dominates(&self, above: usize, below: usize) -> bool {
        self.parents[below].is_none() || self.spans[above].contains(&self.spans[below].start)
    }
}

/// The nodes that node 0 reaches, in postorder, and the times of entering and leaving each node.
fn depth_first(edges: &[Vec<usize>]) -> (Vec<usize>, Vec<std::ops::Range<usize>>) {
    let (mut postorder, mut spans, mut time) = (Vec::new(), vec![0..0; edges.len()], 1);
    let mut stack = vec![(0, edges[0].iter())];
    spans[0].start = time;
    while let Some((node, rest)) = stack.last_mut() {
        time += 1;
        if let Some(&next) = rest.find(|&&next| spans[next].start == 0) {
            spans[next].start = time;
            stack.push((next, edges[next].iter()));
        } else {
            spans[*node].end = time;
            postorder.push(*node);
            stack.pop();
        }
    }
    (postorder, spans)
}
