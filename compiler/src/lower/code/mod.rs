//! The structured tree that lowering builds: ops, branches, loops and exits through any number of levels.
//!
//! It is only a builder of the kernel IR. It holds each op by its descriptor, and knows of one just what that declares.

mod flatten;
mod fold;
mod instruction;
mod panics;
mod prune;
mod recording;
mod rows;
mod scalar;
mod sizes;
mod ssa;
mod statement;
mod structure;
mod switches;
mod unnest;

pub use instruction::Slot;
pub use recording::Recording;
pub use scalar::Scalar;
pub use statement::{Case, Statement};

use crate::message::Message;
use crate::register::Register;
use hashbrown::{HashMap, HashSet};
use spirula_runtime::ir::{OpDescriptor, OpHandle, OpKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(usize);

/// A list of assignments. It is filled in after its statement was emitted, once all ways into a join are known.
#[derive(Clone, Copy, Debug)]
pub struct EdgeId(usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExitId(usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    Constant(Register, u64),
    Node(NodeId),
}

impl Operand {
    pub const TRUE: Self = Self::truth(true);
    pub const FALSE: Self = Self::truth(false);

    pub const fn truth(value: bool) -> Self {
        Self::Constant(Register::Bool, value as u64)
    }

    pub const fn word(value: u32) -> Self {
        Self::Constant(Register::I32, value as u64)
    }

    /// The memory of the kernel's parameter at this index.
    pub const fn buffer(parameter: u32) -> Self {
        Self::Constant(Register::Buffer, parameter as u64)
    }

    pub fn bits(self) -> Option<u64> {
        match self {
            Self::Constant(_, bits) => Some(bits),
            Self::Node(_) => None,
        }
    }
}

/// A place in the user's source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SourcePosition {
    pub file: &'static str,
    pub line: u32,
    pub column: u32,
}

#[derive(Clone, Copy)]
pub enum Kind {
    /// An op that depends on nothing but its operands.
    Pure(&'static OpDescriptor),
    /// The op at this index, which may have attributes and effects.
    Instruction(usize),
    /// A variable: its statement reads what the last edge assigned to it.
    Joined,
    /// The helper's own parameter at this index.
    Parameter(usize),
    /// Calls the helper at this index. Its first result says whether the invocation goes on.
    Call(usize),
    /// The result at this index of the call that is its operand.
    Returned(u32),
    /// Leaves a helper with its results.
    Finish,
}

struct Node {
    kind: Kind,
    operands: Vec<Operand>,
    result: Register,
    at: SourcePosition,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Assignment {
    pub variable: NodeId,
    pub value: Operand,
}

/// What makes two pure ops the same.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Expression {
    op: OpKind,
    operands: Vec<Operand>,
    result: Register,
}

/// Something learnt that holds only in the rest of the branch where it was learnt.
enum Learnt {
    Expression(Expression),
    Condition(NodeId),
}

/// How much had been learnt at some point.
#[derive(Clone, Copy)]
pub struct Knowledge(usize);

pub struct Program {
    pub entry: Code,
    /// Each calls only those before it.
    pub helpers: Vec<Helper>,
    pub messages: Vec<Message>,
    pub tables: Vec<crate::dialect::Table>,
    pub calls: super::OpCalls,
}

/// A function that is called rather than inlined.
pub struct Helper {
    pub name: &'static str,
    pub parameters: Vec<Register>,
    pub results: Vec<Register>,
    pub code: Code,
}

#[derive(Default)]
pub struct Code {
    nodes: Vec<Node>,
    edges: Vec<Vec<Assignment>>,
    exits: usize,
    instructions: Vec<instruction::Instruction>,
    /// The sequence that is being added to.
    pub statements: Vec<Statement>,
    /// Where the next op comes from.
    pub at: SourcePosition,
    available: HashMap<Expression, NodeId>,
    conditions: HashMap<NodeId, bool>,
    /// The conditions of all `Select`s.
    selectors: HashSet<NodeId>,
    learnt: Vec<Learnt>,
}

impl Code {
    /// Adds a statement, with no folding.
    pub fn emit(&mut self, kind: Kind, operands: &[Operand], result: Register) -> NodeId {
        let operands = operands.iter().map(|&operand| self.refine(operand)).collect();
        let node = self.node(kind, operands, result);
        self.statements.push(Statement::Node(node));
        node
    }

    /// A variable that no statement reads yet.
    pub fn variable(&mut self, register: Register) -> NodeId {
        self.node(Kind::Joined, Vec::new(), register)
    }

    fn node(&mut self, kind: Kind, operands: Vec<Operand>, result: Register) -> NodeId {
        self.nodes.push(Node { kind, operands, result, at: self.at });
        NodeId(self.nodes.len() - 1)
    }

    /// Adds an op to `statements`, with no folding.
    fn push_op<O: OpHandle>(
        &mut self,
        operands: Vec<Operand>,
        result: Register,
        statements: &mut Vec<Statement>,
    ) -> Operand {
        let node = self.node(Kind::Pure(O::DESCRIPTOR), operands, result);
        statements.push(Statement::Node(node));
        Operand::Node(node)
    }

    /// Every later node compares at least equal to this.
    pub fn next_node(&self) -> NodeId {
        NodeId(self.nodes.len())
    }

    /// The entry at `index`. An index that is out of range gives any entry, so this may be asked on any path.
    pub fn look_up(&mut self, entries: Vec<u64>, register: Register, index: Operand) -> Operand {
        if entries.iter().all(|&entry| entry == entries[0]) {
            return Operand::Constant(register, entries[0]);
        }
        if register == Register::Size {
            let mut halves =
                [0, 32].into_iter().map(|shift| entries.iter().map(|it| it >> shift & 0xffff_ffff).collect());
            return self.assemble(register, |code, word| code.look_up(halves.next().unwrap_or_default(), word, index));
        }
        if register == Register::Bool {
            let bit = self.look_up(entries, Register::I32, index);
            return self.test::<spirula_ops::INotEqual>(bit, Operand::word(0));
        }
        let last = Operand::word(entries.len() as u32 - 1);
        let index = self.same::<spirula_ops::gl::UMin>(&[index, last]);
        let slots = vec![Slot::Table(entries.into()), Slot::Value(index)];
        self.instruction(crate::dialect::LookUp::DESCRIPTOR, slots, Some(register))
    }

    /// How many nodes were made since `first`.
    pub fn nodes_since(&self, first: NodeId) -> usize {
        self.nodes.len() - first.0
    }

    pub fn edge(&mut self) -> EdgeId {
        self.edges.push(Vec::new());
        EdgeId(self.edges.len() - 1)
    }

    pub fn assign(&mut self, edge: EdgeId, variable: NodeId, value: Operand) {
        self.edges[edge.0].push(Assignment { variable, value });
    }

    pub fn exit(&mut self) -> ExitId {
        self.exits += 1;
        ExitId(self.exits)
    }

    pub fn register(&self, operand: Operand) -> Register {
        match operand {
            Operand::Constant(register, _) => register,
            Operand::Node(node) => self.nodes[node.0].result,
        }
    }

    pub fn knowledge(&self) -> Knowledge {
        Knowledge(self.learnt.len())
    }

    pub fn forget_since(&mut self, knowledge: Knowledge) {
        for learnt in self.learnt.drain(knowledge.0..) {
            match learnt {
                Learnt::Expression(expression) => drop(self.available.remove(&expression)),
                Learnt::Condition(node) => drop(self.conditions.remove(&node)),
            }
        }
    }
}
