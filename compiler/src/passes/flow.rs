//! The control-flow graphs of a module's functions: their order, dominators and constructs.

use spirula_ops as spirv;
use spirula_runtime::ir::{Block, Definition, Module, Op, Operand, Value};
use std::ops::{Index, Range};

/// The blocks of all functions, each known by its place in one order. A construct's blocks stand together there, from
/// its header to just before its merge, and only a loop's way back leads to an earlier block.
pub struct Flow {
    nodes: Vec<Node>,
    places: Vec<Option<usize>>,
    pub functions: Vec<Body>,
}

pub struct Body {
    pub function: Op,
    pub places: Range<usize>,
}

pub struct Node {
    pub block: Block,
    pub successors: Vec<usize>,
    /// The edges to it, even from blocks that are never reached.
    pub incoming: Vec<Edge>,
    pub is_reached: bool,
    pub dominator: Option<usize>,
    /// The header of the innermost construct around it. A header is not in its own.
    pub construct: Option<usize>,
    /// The merge block, if this is a header.
    pub merge: Option<usize>,
    /// The continue target, if this is a loop's header.
    pub next: Option<usize>,
    /// The numbers that a walk of the dominator tree gives this block and those below it.
    span: Range<usize>,
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub from: usize,
    /// Which of that block's successors this is.
    pub index: usize,
}

impl Index<usize> for Flow {
    type Output = Node;

    fn index(&self, place: usize) -> &Node {
        &self.nodes[place]
    }
}

impl Flow {
    pub fn new(module: &Module) -> Self {
        let mut flow = Self { nodes: Vec::new(), places: vec![None; module.block_count()], functions: Vec::new() };
        for function in module.functions().filter(|function| !module.blocks(function.op).is_empty()) {
            let start = flow.nodes.len();
            flow.add_in_order(module, module.blocks(function.op));
            let places = start..flow.nodes.len();
            flow.connect(module, places.clone());
            flow.find_dominators(places.clone());
            flow.functions.push(Body { function: function.op, places });
        }
        flow
    }

    fn add_in_order(&mut self, module: &Module, blocks: &[Block]) {
        // The search takes them from the back: the merge first, so that it is finished first.
        let onward = |block| targets(module, block).chain(declared(module, block).into_iter().rev()).collect();
        let (mut finished, mut path): (_, Vec<(Block, Vec<Block>)>) =
            (Vec::new(), vec![(blocks[0], onward(blocks[0]))]);
        self.places[blocks[0].index()] = Some(0);
        while let Some((block, rest)) = path.last_mut() {
            match rest.pop() {
                Some(next) if self.places[next.index()].replace(0).is_none() => path.push((next, onward(next))),
                Some(_) => {}
                None => {
                    finished.push(*block);
                    path.pop();
                }
            }
        }
        finished.reverse();
        finished.extend(blocks.iter().filter(|block| self.places[block.index()].is_none()));
        for block in finished {
            self.places[block.index()] = Some(self.nodes.len());
            self.nodes.push(Node {
                block,
                successors: Vec::new(),
                incoming: Vec::new(),
                is_reached: block == blocks[0],
                dominator: None,
                construct: None,
                merge: None,
                next: None,
                span: 0..0,
            });
        }
    }

    fn connect(&mut self, module: &Module, places: Range<usize>) {
        let mut open: Vec<usize> = Vec::new();
        for from in places {
            let block = self[from].block;
            let successors: Vec<usize> = targets(module, block).filter_map(|to| self.place(to)).collect();
            for (index, &to) in successors.iter().enumerate() {
                self.nodes[to].incoming.push(Edge { from, index });
                self.nodes[to].is_reached |= to > from && self[from].is_reached;
            }
            while open.pop_if(|&mut header| self[header].merge <= Some(from)).is_some() {}
            let declared = declared(module, block);
            let [merge, next] = [0, 1].map(|index| declared.get(index).and_then(|&block| self.place(block)));
            let node = &mut self.nodes[from];
            (node.successors, node.construct, node.merge, node.next) = (successors, open.last().copied(), merge, next);
            open.extend(merge.map(|_| from));
        }
    }

    fn find_dominators(&mut self, places: Range<usize>) {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for place in places.clone().skip(1).filter(|&place| self[place].is_reached).collect::<Vec<_>>() {
                let sources = self.arrivals(place).map(|edge| edge.from);
                let settled = sources.filter(|&from| from == places.start || self[from].dominator.is_some());
                let dominator = settled.reduce(|left, right| self.common_dominator(left, right));
                has_changed |= std::mem::replace(&mut self.nodes[place].dominator, dominator) != dominator;
            }
        }
        let mut sizes = vec![1; places.len()];
        for place in places.clone().rev() {
            if let Some(dominator) = self[place].dominator {
                sizes[dominator - places.start] += sizes[place - places.start];
            }
        }
        // Each span is empty at first, and grows as the blocks below it take their numbers.
        self.nodes[places.start].span = places.start..places.start + 1;
        for place in places.clone() {
            if let Some(dominator) = self[place].dominator {
                let start = self[dominator].span.end;
                self.nodes[dominator].span.end += sizes[place - places.start];
                self.nodes[place].span = start..start + 1;
            }
        }
    }

    fn common_dominator(&self, mut left: usize, mut right: usize) -> usize {
        while left != right {
            let later = if left > right { &mut left } else { &mut right };
            *later = self[*later].dominator.expect("only the entry has no dominator, and it is first");
        }
        left
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// The blocks that control can get to.
    pub fn reached(&self) -> impl DoubleEndedIterator<Item = (usize, &Node)> {
        self.nodes.iter().enumerate().filter(|(_, node)| node.is_reached)
    }

    pub fn place(&self, block: Block) -> Option<usize> {
        self.places.get(block.index()).copied().flatten()
    }

    pub fn place_of(&self, module: &Module, op: Op) -> Option<usize> {
        self.place(module.block_of(op)?)
    }

    /// Where `value` is defined, unless that is outside functions.
    pub fn home(&self, module: &Module, value: Value) -> Option<usize> {
        match module.definition(value) {
            Definition::Argument(block) => self.place(block),
            _ => self.place_of(module, module.defining_op(value)?),
        }
    }

    pub fn dominates(&self, above: usize, below: usize) -> bool {
        self[below].is_reached && self[above].span.contains(&self[below].span.start)
    }

    /// Whether `above` dominates `below`, and no construct that it is in has ended by then.
    pub fn is_in_scope(&self, above: usize, below: usize) -> bool {
        let header = if self[above].next.is_some() { Some(above) } else { self[above].construct };
        self.dominates(above, below) && header.is_none_or(|header| self.construct(header).contains(&below))
    }

    /// The blocks of the construct that `header` starts.
    pub fn construct(&self, header: usize) -> Range<usize> {
        header..self[header].merge.unwrap_or(header)
    }

    /// The headers of the loops that `place` is in or starts, innermost first.
    pub fn loops_around(&self, place: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(place), |&inner| self[inner].construct).filter(|&it| self[it].next.is_some())
    }

    /// The edges to `place` that control can take.
    pub fn arrivals(&self, place: usize) -> impl Iterator<Item = Edge> + Clone {
        self[place].incoming.iter().copied().filter(|edge| self[edge.from].is_reached)
    }

    /// Whether control can come back to `place`.
    pub fn repeats(&self, place: usize) -> bool {
        self.arrivals(place).any(|edge| edge.from >= place)
    }

    pub fn terminator(&self, module: &Module, place: usize) -> Option<Op> {
        module.terminator(self[place].block)
    }

    /// The values that `edge` passes.
    pub fn passed<'m>(&self, module: &'m Module, edge: Edge) -> impl Iterator<Item = Value> + use<'m> {
        let operands = self.terminator(module, edge.from).map_or(&[][..], |op| module.operands(op));
        let after = operands.split(|operand| matches!(operand, Operand::Edge(_))).nth(edge.index + 1);
        after.into_iter().flatten().map_while(|it| if let Operand::Passed(value) = it { Some(*value) } else { None })
    }

    /// What each of the [`arrivals`](Self::arrivals) at `place` passes.
    pub fn arriving(&self, module: &Module, place: usize) -> Vec<Vec<Value>> {
        self.arrivals(place).map(|edge| self.passed(module, edge).collect()).collect()
    }

    /// Each way in which the block argument `value` gets a value.
    pub fn sources(&self, module: &Module, value: Value) -> Vec<(Edge, Value)> {
        let Definition::Argument(block) = module.definition(value) else { return Vec::new() };
        let index = module.arguments(block).iter().position(|&argument| argument == value);
        let Some((place, index)) = self.place(block).zip(index) else { return Vec::new() };
        self.arrivals(place).filter_map(|edge| Some((edge, self.passed(module, edge).nth(index)?))).collect()
    }

    pub fn ops(&self, module: &Module, places: Range<usize>) -> impl Iterator<Item = Op> {
        self.nodes[places].iter().flat_map(|node| module.ops_in(node.block))
    }

    /// The condition of the two-way branch that ends `place`.
    pub fn condition(&self, module: &Module, place: usize) -> Option<Value> {
        Some(module.op_as::<spirv::BranchConditional>(self.terminator(module, place)?)?.condition(module))
    }

    /// The same, or the value that a switch there goes by.
    pub fn selector(&self, module: &Module, place: usize) -> Option<Value> {
        let switch = module.op_as::<spirv::Switch>(self.terminator(module, place)?);
        switch.map(|switch| switch.selector(module)).or_else(|| self.condition(module, place))
    }
}

/// Makes `edge` pass `value` too.
pub fn pass_along(module: &mut Module, flow: &Flow, edge: Edge, value: Value) {
    let terminator = flow.terminator(module, edge.from).expect("an edge leaves a terminator");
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
fn declared(module: &Module, block: Block) -> Vec<Block> {
    let operands = merge_op(module, block).map_or(&[][..], |op| module.operands(op));
    operands.iter().filter_map(|it| if let Operand::Block(block) = it { Some(*block) } else { None }).collect()
}

fn targets(module: &Module, block: Block) -> impl Iterator<Item = Block> {
    let operands = module.terminator(block).map_or(&[][..], |op| module.operands(op));
    operands.iter().filter_map(|it| if let Operand::Edge(block) = it { Some(*block) } else { None })
}
