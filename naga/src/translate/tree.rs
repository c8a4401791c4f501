//! The structured blocks of a function as a tree, in which an exit may leave any number of constructs.
//!
//! No loop has a continuing part, since naga's writers of HLSL and GLSL evaluate the body's expressions again there,
//! after the loop's variables have changed. `continue` leaves a construct around the rest of the body instead.

use std::collections::{HashMap, HashSet};

use spirula_ops as spirv;
use spirula_runtime::ir::{Block, Module, Op, Successor, Value};

use super::{Outcome, at, refuse};

/// What an exit leaves. Of two that are nested, the inner is the greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Label(u32);

impl Label {
    pub(super) const FUNCTION: Self = Self(0);
}

pub(super) enum Node {
    /// Takes the block's arguments, and runs its ops.
    Block(Block),
    /// Sets the arguments of a block.
    Pass(Successor),
    If {
        branch: Op,
        condition: Condition,
        accept: Vec<Node>,
        reject: Vec<Node>,
    },
    Switch {
        branch: Op,
        label: Label,
        cases: Vec<Case>,
    },
    Loop {
        label: Label,
        body: Vec<Node>,
    },
    /// Runs once, and can be left early. If it `defers`, the exits that cross it go no further, since one follows it.
    Once {
        label: Label,
        body: Vec<Node>,
        defers: bool,
    },
    Exit(Label),
    Return(Option<Value>),
    Kill,
    /// Control doesn't get here.
    Unreachable,
    /// Sets a label's flag, for a label that is never left.
    Flag(Label, bool),
}

#[derive(Clone, Copy)]
pub(super) enum Condition {
    Is(Value),
    IsNot(Value),
    Flag(Label),
}

#[derive(Default)]
pub(super) struct Case {
    pub values: Vec<u64>,
    pub is_default: bool,
    pub body: Vec<Node>,
}

impl Node {
    /// The sequences that are directly inside.
    pub(super) fn parts(&self) -> Vec<&Vec<Node>> {
        match self {
            Self::If { accept, reject, .. } => vec![accept, reject],
            Self::Switch { cases, .. } => cases.iter().map(|case| &case.body).collect(),
            Self::Loop { body, .. } | Self::Once { body, .. } => vec![body],
            _ => Vec::new(),
        }
    }

    pub(super) fn parts_mut(&mut self) -> Vec<&mut Vec<Node>> {
        match self {
            Self::If { accept, reject, .. } => vec![accept, reject],
            Self::Switch { cases, .. } => cases.iter_mut().map(|case| &mut case.body).collect(),
            Self::Loop { body, .. } | Self::Once { body, .. } => vec![body],
            _ => Vec::new(),
        }
    }

    /// Whether `test` holds for this node or for one inside it.
    pub(super) fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.parts().into_iter().flatten().any(|node| node.any(test))
    }
}

/// Whether control never reaches the end of `nodes`.
pub(super) fn is_closed(nodes: &[Node]) -> bool {
    match nodes.last() {
        Some(Node::If { accept, reject, .. }) => is_closed(accept) && is_closed(reject),
        last => matches!(last, Some(Node::Exit(_) | Node::Return(_) | Node::Kill | Node::Unreachable)),
    }
}

pub(super) struct Tree<'m> {
    ir: &'m Module,
    labels: u32,
    /// What a branch to each of these blocks leaves.
    targets: HashMap<Block, Label>,
    left: HashSet<Label>,
    visited: HashSet<Block>,
    /// How many more constructs may nest.
    room: usize,
}

impl<'m> Tree<'m> {
    pub(super) fn new(ir: &'m Module, room: usize) -> Self {
        Self { ir, labels: 0, targets: HashMap::new(), left: HashSet::new(), visited: HashSet::new(), room }
    }

    pub(super) fn build(&mut self, entry: Block) -> Outcome<Vec<Node>> {
        let mut nodes = self.sequence(Vec::new(), Some(entry))?;
        flatten(&mut nodes);
        Ok(nodes)
    }

    pub(super) fn label(&mut self) -> Label {
        self.labels += 1;
        Label(self.labels)
    }

    /// Adds the blocks from `next` on, until each way has left.
    fn sequence(&mut self, mut nodes: Vec<Node>, mut next: Option<Block>) -> Outcome<Vec<Node>> {
        let Some(room) = self.room.checked_sub(1) else { return refuse("its branches and loops nest too deeply") };
        self.room = room;
        while let Some(block) = next {
            let branch = self.ir.terminator(block).expect("the module is verified");
            if !self.visited.insert(block) {
                return at(branch, refuse("its control flow is not structured"));
            }
            let merge = self.ir.ops_in(block).find_map(|op| self.ir.op_as::<spirv::LoopMerge>(op));
            next = at(
                branch,
                match merge {
                    Some(merge) => self.repeat(&mut nodes, block, merge),
                    None => self.block(&mut nodes, block),
                },
            )?;
        }
        self.room += 1;
        Ok(nodes)
    }

    /// Takes an edge. Gives its block, unless that ends a construct.
    fn follow(&mut self, nodes: &mut Vec<Node>, edge: Successor) -> Option<Block> {
        let block = edge.block;
        if !edge.arguments.is_empty() {
            nodes.push(Node::Pass(edge));
        }
        let Some(&label) = self.targets.get(&block) else { return Some(block) };
        self.left.insert(label);
        nodes.push(Node::Exit(label));
        None
    }

    fn arm(&mut self, edge: Successor) -> Outcome<Vec<Node>> {
        let mut nodes = Vec::new();
        let next = self.follow(&mut nodes, edge);
        self.sequence(nodes, next)
    }

    /// Runs `work` with a label for the branches to `block`. Gives what it gives, and the label.
    fn within<T>(&mut self, block: Block, work: impl FnOnce(&mut Self, Label) -> Outcome<T>) -> Outcome<(T, Label)> {
        let label = self.label();
        let outer = self.targets.insert(block, label);
        let made = work(self, label)?;
        match outer {
            Some(outer) => self.targets.insert(block, outer),
            None => self.targets.remove(&block),
        };
        Ok((made, label))
    }

    /// Goes on at the `merge` of a construct, if anything left that by its `label`.
    fn after(&mut self, nodes: &mut Vec<Node>, label: Label, merge: Block) -> Option<Block> {
        if self.left.contains(&label) {
            return self.follow(nodes, merge.into());
        }
        if !is_closed(nodes) {
            nodes.push(Node::Unreachable);
        }
        None
    }

    fn repeat(&mut self, nodes: &mut Vec<Node>, header: Block, merge: spirv::LoopMerge) -> Outcome<Option<Block>> {
        let end = merge.merge(self.ir);
        let latch = merge.continue_target(self.ir);
        let ((body, again), label) = self.within(end, |this, _| {
            this.within(header, |this, again| {
                let turn = |this: &mut Self, _| {
                    let mut body = Vec::new();
                    let next = this.block(&mut body, header)?;
                    this.sequence(body, next)
                };
                if latch == header {
                    return turn(this, again);
                }
                let (body, onward) = this.within(latch, turn)?;
                let next = this.left.contains(&onward).then_some(latch);
                this.sequence(labelled(onward, body), next)
            })
        })?;
        if self.left.contains(&again) {
            nodes.push(Node::Loop { label, body: labelled(again, body) });
        } else {
            nodes.extend(labelled(label, body));
        }
        Ok(self.after(nodes, label, end))
    }

    /// Adds `block` and the construct that it starts. Gives the block that follows.
    fn block(&mut self, nodes: &mut Vec<Node>, block: Block) -> Outcome<Option<Block>> {
        let ir = self.ir;
        let branch = ir.terminator(block).expect("the module is verified");
        let merge = ir.ops_in(block).find_map(|op| ir.op_as::<spirv::SelectionMerge>(op)).map(|it| it.merge(ir));
        let mut edges: Vec<Successor> = ir.successors(branch).collect();
        let value = ir.operand_values(branch).next();
        nodes.push(Node::Block(block));
        let last = match (ir.kind(branch), value, merge) {
            (spirv::Branch::KIND, ..) => return Ok(self.follow(nodes, edges.remove(0))),
            (spirv::BranchConditional::KIND, Some(condition), Some(merge)) => {
                let (node, label) = self.within(merge, |this, _| {
                    let accept = this.arm(edges.remove(0))?;
                    let reject = this.arm(edges.remove(0))?;
                    Ok(Node::If { branch, condition: Condition::Is(condition), accept, reject })
                })?;
                nodes.extend(labelled(label, vec![node]));
                return Ok(self.after(nodes, label, merge));
            }
            (spirv::BranchConditional::KIND, Some(condition), None) => {
                return self.fork(nodes, branch, condition, edges);
            }
            (spirv::Switch::KIND, _, Some(merge)) => {
                let (node, label) = self.within(merge, |this, label| this.switch(nodes, branch, label))?;
                nodes.push(node);
                return Ok(self.after(nodes, label, merge));
            }
            (spirv::Return::KIND | spirv::ReturnValue::KIND, ..) => Node::Return(value),
            (spirv::Kill::KIND | spirv::TerminateInvocation::KIND, ..) => Node::Kill,
            (spirv::Unreachable::KIND, ..) => Node::Unreachable,
            _ => return refuse("it has no such way to end a block"),
        };
        nodes.push(last);
        Ok(None)
    }

    /// A branch that starts no construct, so that at most one of its ways stays in the present one.
    fn fork(&mut self, nodes: &mut Vec<Node>, branch: Op, on: Value, edges: Vec<Successor>) -> Outcome<Option<Block>> {
        let mut arms = [Vec::new(), Vec::new()];
        let onward: Vec<_> = arms.iter_mut().zip(edges).map(|(arm, edge)| self.follow(arm, edge)).collect();
        let [accept, reject] = arms;
        if onward[0].zip(onward[1]).is_some_and(|(first, second)| first != second) {
            return refuse("its control flow is not structured");
        }
        nodes.push(Node::If { branch, condition: Condition::Is(on), accept, reject });
        Ok(onward[0].or(onward[1]))
    }

    fn switch(&mut self, before: &mut Vec<Node>, branch: Op, label: Label) -> Outcome<Node> {
        let op: spirv::Switch = self.ir.op_as(branch).expect("the caller has asked");
        let mut starts: Vec<Start> = Vec::new();
        let mut positions: HashMap<Block, usize> = HashMap::new();
        let mut passed = HashMap::new();
        let labelled_edges = op.cases(self.ir).into_iter().map(|(value, edge)| (Some(value), edge));
        for (value, edge) in labelled_edges.chain([(None, op.default(self.ir))]) {
            if *passed.entry(edge.block).or_insert_with(|| edge.arguments.clone()) != edge.arguments {
                return refuse("two of its cases pass different values to one block");
            }
            let position = *positions.entry(edge.block).or_insert_with(|| {
                // Nothing reads a block's arguments before control gets there, so all can be set beforehand.
                let mut body = Vec::new();
                before.extend((!edge.arguments.is_empty()).then(|| Node::Pass(edge.clone())));
                let block = self.follow(&mut body, edge.block.into());
                starts.push(Start { case: Case { body, ..Case::default() }, block, label: None });
                starts.len() - 1
            });
            starts[position].case.values.extend(value);
            starts[position].case.is_default |= value.is_none();
        }
        for start in &mut starts {
            start.label = start.block.map(|_| self.label());
            self.targets.extend(start.block.zip(start.label));
        }
        let by_label: HashMap<Label, usize> = (0..).zip(&starts).filter_map(|(at, it)| Some((it.label?, at))).collect();
        let mut falls = vec![None; starts.len()];
        for (start, fall) in starts.iter_mut().zip(&mut falls).filter(|(start, _)| start.block.is_some()) {
            let body = self.sequence(Vec::new(), start.block)?;
            let next = body.iter().find_map(|node| exit_among(node, &by_label));
            *fall = next.map(|next| by_label[&next]);
            start.case.body = next.into_iter().fold(body, |body, next| labelled(next, body));
        }
        starts.iter().filter_map(|start| start.block).for_each(|block| _ = self.targets.remove(&block));

        let followers: HashSet<usize> = falls.iter().flatten().copied().collect();
        let mut cases = Vec::new();
        for first in (0..starts.len()).filter(|at| !followers.contains(at)) {
            let row = std::iter::successors(Some(first), |&at| falls[at]).take(starts.len());
            let row: Vec<Case> = row.map(|at| std::mem::take(&mut starts[at].case)).collect();
            let mut case = self.joined(branch, row);
            drop_last_exits(&mut case.body, label);
            cases.push(case);
        }
        Ok(Node::Switch { branch, label, cases })
    }

    /// One case for a `row` in which each falls into the next. A flag says whether the chosen one has been reached.
    fn joined(&mut self, branch: Op, mut row: Vec<Case>) -> Case {
        let mut last = row.pop().expect("a row has a case");
        if row.is_empty() {
            return last;
        }
        let flag = self.label();
        let all: Vec<u64> = row.iter().chain([&last]).flat_map(|case| case.values.clone()).collect();
        let mut body = vec![Node::Flag(flag, false)];
        for Case { values, is_default, body: own } in row {
            let others =
                if is_default { all.iter().copied().filter(|it| !values.contains(it)).collect() } else { Vec::new() };
            let cases = vec![
                Case { values, is_default, body: vec![Node::Flag(flag, true)] },
                Case { values: others, is_default: !is_default, body: Vec::new() },
            ];
            body.push(Node::Switch { branch, label: self.label(), cases });
            body.push(Node::If { branch, condition: Condition::Flag(flag), accept: own, reject: Vec::new() });
            last.is_default |= is_default;
        }
        body.append(&mut last.body);
        Case { values: all, is_default: last.is_default, body }
    }
}

/// A block that a switch goes to.
struct Start {
    case: Case,
    /// Nothing, if the block lies outside the switch.
    block: Option<Block>,
    /// What another case leaves by falling into this one.
    label: Option<Label>,
}

fn exit_among(node: &Node, labels: &HashMap<Label, usize>) -> Option<Label> {
    match node {
        Node::Exit(label) => labels.contains_key(label).then_some(*label),
        _ => node.parts().into_iter().flatten().find_map(|node| exit_among(node, labels)),
    }
}

/// Makes an exit by `label` go to the end of `nodes`.
fn labelled(label: Label, mut nodes: Vec<Node>) -> Vec<Node> {
    drop_last_exits(&mut nodes, label);
    let leaves = |node: &Node| node.any(&|it| matches!(*it, Node::Exit(own) if own == label));
    if let Some(first) = nodes.iter().position(leaves) {
        let body = nodes.split_off(first);
        nodes.push(Node::Once { label, body, defers: false });
    }
    nodes
}

fn drop_last_exits(nodes: &mut Vec<Node>, label: Label) {
    match nodes.last_mut() {
        Some(&mut Node::Exit(own)) if own == label => _ = nodes.pop(),
        Some(Node::If { accept, reject, .. }) => [accept, reject].into_iter().for_each(|it| drop_last_exits(it, label)),
        _ => {}
    }
}

/// Moves each arm whose other arm never ends behind its branch, which keeps the text shallow and its values in scope.
fn flatten(nodes: &mut Vec<Node>) {
    for mut node in std::mem::take(nodes) {
        node.parts_mut().into_iter().for_each(flatten);
        let mut after = Vec::new();
        if let Node::If { condition, accept, reject, .. } = &mut node {
            if let (Condition::Is(value), true) =
                (*condition, accept.is_empty() || is_closed(reject) && !is_closed(accept))
            {
                *condition = Condition::IsNot(value);
                std::mem::swap(accept, reject);
            }
            if is_closed(accept) {
                after = std::mem::take(reject);
            }
        }
        nodes.push(node);
        nodes.append(&mut after);
    }
}
