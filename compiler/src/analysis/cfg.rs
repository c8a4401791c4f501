//! The control-flow graphs of a module's functions: their order, dominators and constructs.

use spirula_ops as spirv;
use spirula_runtime::__private::Dominance;
use spirula_runtime::ir::{Block, Definition, Module, Op, Operand, Value};
use std::cell::OnceCell;
use std::ops::Index;

pub use super::nodes::{Node, NodeMap, Nodes};

/// The blocks of all functions, in one order. A construct's blocks stand together there, from its header to just before
/// its merge, and only a loop's back edge leads to an earlier block.
pub struct Cfg {
    data: NodeMap<NodeData>,
    /// By the block's index in the module.
    nodes: Vec<Option<Node>>,
    pub functions: Vec<Body>,
    /// Its block 0 leads to the entry of each function, and the others follow in order. Most passes never ask for it.
    dominance: OnceCell<Dominance>,
}

pub struct Body {
    pub function: Op,
    pub nodes: Nodes,
}

pub struct NodeData {
    pub block: Block,
    pub successors: Vec<Node>,
    /// The edges to it, even from blocks that are never reached.
    pub incoming: Vec<Edge>,
    pub is_reached: bool,
    /// The header of the innermost construct around it. A header is not in its own.
    pub construct: Option<Node>,
    /// The merge block, if this is a header.
    pub merge: Option<Node>,
    /// The continue target, if this is a loop's header.
    pub continue_target: Option<Node>,
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub from: Node,
    /// Which of that block's successors this is.
    pub index: usize,
}

impl Index<Node> for Cfg {
    type Output = NodeData;

    fn index(&self, node: Node) -> &NodeData {
        &self.data[node]
    }
}

impl Cfg {
    pub fn new(module: &Module) -> Self {
        let nodes = vec![None; module.block_count()];
        let mut cfg = Self { data: NodeMap(Vec::new()), nodes, functions: Vec::new(), dominance: OnceCell::new() };
        for function in module.functions().filter(|function| !module.blocks(function.op).is_empty()) {
            let start = cfg.all().end;
            cfg.add_in_order(module, module.blocks(function.op));
            let nodes = start.until(cfg.all().end);
            cfg.connect(module, nodes.clone());
            cfg.functions.push(Body { function: function.op, nodes });
        }
        cfg
    }

    fn add_in_order(&mut self, module: &Module, blocks: &[Block]) {
        // The search takes them from the back: the merge first, so that it is finished first.
        let mut pending = vec![(blocks[0], false)];
        let mut finished = Vec::with_capacity(blocks.len());
        while let Some((block, is_finished)) = pending.pop() {
            if is_finished {
                finished.push(block);
            } else if self.nodes[block.index()].replace(Node::default()).is_none() {
                pending.push((block, true));
                let onward = targets(module, block).chain(declared(module, block).into_iter().flatten().rev());
                pending.extend(onward.map(|next| (next, false)));
            }
        }
        finished.reverse();
        finished.extend(blocks.iter().filter(|block| self.nodes[block.index()].is_none()));
        for block in finished {
            self.nodes[block.index()] = Some(self.all().end);
            self.data.0.push(NodeData {
                block,
                successors: Vec::new(),
                incoming: Vec::new(),
                is_reached: block == blocks[0],
                construct: None,
                merge: None,
                continue_target: None,
            });
        }
    }

    fn connect(&mut self, module: &Module, nodes: Nodes) {
        let mut open: Vec<Node> = Vec::new();
        for from in nodes {
            let block = self[from].block;
            let successors: Vec<Node> = targets(module, block).filter_map(|to| self.node(to)).collect();
            for (index, &to) in successors.iter().enumerate() {
                self.data[to].incoming.push(Edge { from, index });
                self.data[to].is_reached |= to > from && self[from].is_reached;
            }
            while open.pop_if(|&mut header| self[header].merge <= Some(from)).is_some() {}
            let [merge, next] = declared(module, block).map(|it| self.node(it?));
            let data = &mut self.data[from];
            data.successors = successors;
            data.construct = open.last().copied();
            data.merge = merge;
            data.continue_target = next;
            open.extend(merge.map(|_| from));
        }
    }

    fn dominance(&self) -> &Dominance {
        self.dominance.get_or_init(|| {
            let entries: Vec<Node> = self.functions.iter().map(|body| body.nodes.start).collect();
            let successors = |block: usize| block.checked_sub(1).map_or(&entries, |node| &self[Node(node)].successors);
            Dominance::new(self.all().end.0 + 1, |block| successors(block).iter().map(|to| to.0 + 1))
        })
    }

    /// The immediate dominator.
    pub fn dominator(&self, node: Node) -> Option<Node> {
        self.dominance().parent(node.0 + 1)?.checked_sub(1).map(Node)
    }

    pub fn all(&self) -> Nodes {
        Node(0).until(Node(self.data.0.len()))
    }

    /// A table that starts with `value` for each block.
    pub fn map<T: Clone>(&self, value: T) -> NodeMap<T> {
        NodeMap(vec![value; self.data.0.len()])
    }

    /// The blocks that control can get to.
    pub fn reached(&self) -> impl DoubleEndedIterator<Item = (Node, &NodeData)> {
        self.all().map(|node| (node, &self[node])).filter(|(_, data)| data.is_reached)
    }

    pub fn node(&self, block: Block) -> Option<Node> {
        self.nodes.get(block.index()).copied().flatten()
    }

    pub fn node_of(&self, module: &Module, op: Op) -> Option<Node> {
        self.node(module.block_of(op)?)
    }

    /// Where `value` is defined, unless that is outside functions.
    pub fn defining_node(&self, module: &Module, value: Value) -> Option<Node> {
        match module.definition(value) {
            Definition::Argument(block) => self.node(block),
            _ => self.node_of(module, module.defining_op(value)?),
        }
    }

    pub fn dominates(&self, above: Node, below: Node) -> bool {
        self[below].is_reached && self.dominance().dominates(above.0 + 1, below.0 + 1)
    }

    /// Whether `above` dominates `below`, and no construct that it is in has ended by then.
    pub fn is_in_scope(&self, above: Node, below: Node) -> bool {
        let header = if self[above].continue_target.is_some() { Some(above) } else { self[above].construct };
        self.dominates(above, below) && header.is_none_or(|header| self.construct(header).contains(&below))
    }

    /// The blocks of the construct that `header` starts.
    pub fn construct(&self, header: Node) -> Nodes {
        header.until(self[header].merge.unwrap_or(header))
    }

    /// The headers of the loops that `node` is in or starts, innermost first.
    pub fn loops_around(&self, node: Node) -> impl Iterator<Item = Node> {
        std::iter::successors(Some(node), |&inner| self[inner].construct)
            .filter(|&it| self[it].continue_target.is_some())
    }

    /// The edges to `node` that control can take.
    pub fn arrivals(&self, node: Node) -> impl Iterator<Item = Edge> + Clone {
        self[node].incoming.iter().copied().filter(|edge| self[edge.from].is_reached)
    }

    /// Whether control can come back to `node`.
    pub fn repeats(&self, node: Node) -> bool {
        self.arrivals(node).any(|edge| edge.from >= node)
    }

    pub fn terminator(&self, module: &Module, node: Node) -> Option<Op> {
        module.terminator(self[node].block)
    }

    /// The values that `edge` passes.
    pub fn passed<'m>(&self, module: &'m Module, edge: Edge) -> impl Iterator<Item = Value> + use<'m> {
        let operands = self.terminator(module, edge.from).map_or(&[][..], |op| module.operands(op));
        let after = operands.split(|operand| matches!(operand, Operand::Edge(_))).nth(edge.index + 1);
        after.into_iter().flatten().map_while(|it| if let Operand::Passed(value) = it { Some(*value) } else { None })
    }

    /// What each of the [`arrivals`](Self::arrivals) at `node` passes.
    pub fn arriving(&self, module: &Module, node: Node) -> Vec<Vec<Value>> {
        self.arrivals(node).map(|edge| self.passed(module, edge).collect()).collect()
    }

    /// Each way in which the block argument `value` gets a value.
    pub fn sources(&self, module: &Module, value: Value) -> Vec<(Edge, Value)> {
        let Definition::Argument(block) = module.definition(value) else { return Vec::new() };
        let index = module.arguments(block).iter().position(|&argument| argument == value);
        let Some((node, index)) = self.node(block).zip(index) else { return Vec::new() };
        self.arrivals(node).filter_map(|edge| Some((edge, self.passed(module, edge).nth(index)?))).collect()
    }

    pub fn ops(&self, module: &Module, nodes: Nodes) -> impl Iterator<Item = Op> {
        nodes.flat_map(|node| module.ops_in(self[node].block))
    }

    /// The condition of the two-way branch that ends `node`.
    pub fn condition(&self, module: &Module, node: Node) -> Option<Value> {
        Some(module.op_as::<spirv::BranchConditional>(self.terminator(module, node)?)?.condition(module))
    }

    /// The same, or the value that a switch there goes by.
    pub fn selector(&self, module: &Module, node: Node) -> Option<Value> {
        let switch = module.op_as::<spirv::Switch>(self.terminator(module, node)?);
        switch.map(|switch| switch.selector(module)).or_else(|| self.condition(module, node))
    }
}

/// Makes `edge` pass `value` too.
pub fn pass_along(module: &mut Module, cfg: &Cfg, edge: Edge, value: Value) {
    let terminator = cfg.terminator(module, edge.from).expect("an edge leaves a terminator");
    let mut successor = module.successors(terminator).nth(edge.index).expect("the terminator has the edge");
    successor.arguments.push(value);
    module.set_successor(terminator, edge.index, &successor);
}

/// The op that makes `block` a header.
pub fn merge_op(module: &Module, block: Block) -> Option<Op> {
    let op = module.previous_op(module.terminator(block)?)?;
    matches!(module.kind(op), spirv::SelectionMerge::KIND | spirv::LoopMerge::KIND).then_some(op)
}

/// A header's merge block, and then its continue target if it has one.
fn declared(module: &Module, block: Block) -> [Option<Block>; 2] {
    let operands = merge_op(module, block).map_or(&[][..], |op| module.operands(op));
    [0, 1].map(|at| if let Some(&Operand::Block(block)) = operands.get(at) { Some(block) } else { None })
}

fn targets(module: &Module, block: Block) -> impl Iterator<Item = Block> {
    let operands = module.terminator(block).map_or(&[][..], |op| module.operands(op));
    operands.iter().filter_map(|it| if let Operand::Edge(block) = it { Some(*block) } else { None })
}
