//! Ops of any kind: with attributes, with effects, on vectors and opaque types, or with no result.

use super::{Code, Kind, NodeId, Operand, Statement};
use crate::dialect::applications;
use crate::edit::words::constant_array;
use crate::register::Register;
use spirula_ops as spirv;
use spirula_runtime::ir::{self, Builder, OpDescriptor, Type, Value, traits};
use std::rc::Rc;

/// One slot of an op, in the order of its declaration.
#[derive(Clone, PartialEq)]
pub enum Slot {
    Value(Operand),
    Word(u32),
    Text(Rc<str>),
    /// The bits of a constant array, whose elements have the type of the op's result.
    Table(Rc<[u64]>),
    /// Closes an optional or variadic argument.
    End,
}

/// An op, with the slots that are not values. Its node has those that are, since they may be refined.
pub(super) struct Instruction {
    pub op: &'static OpDescriptor,
    slots: Vec<Slot>,
    /// Those of an op with several, or the members of its one. Its node is a struct of them all.
    results: Vec<Register>,
}

impl Code {
    /// Emits `op`. Its effects say whether it is shared, speculated or pruned.
    pub fn instruction(&mut self, op: &'static OpDescriptor, slots: Vec<Slot>, result: Option<Register>) -> Operand {
        let value = |slot: &Slot| if let Slot::Value(operand) = slot { Some(*operand) } else { None };
        let operands: Vec<Operand> = slots.iter().filter_map(value).collect();
        let is_plain = op.effects().is_pure()
            && operands.len() == slots.len()
            && operands.iter().all(|&operand| self.register(operand).is_scalar());
        if let Some(result) = result.filter(|result| is_plain && result.is_scalar()) {
            return self.pure(op, &operands, result);
        }
        self.instructions.push(Instruction { op, slots, results: Vec::new() });
        let kind = Kind::Instruction(self.instructions.len() - 1);
        Operand::Node(self.emit(kind, &operands, result.unwrap_or(Register::Bool)))
    }

    /// The same for an op with any number of results.
    pub fn instruction_with_results(
        &mut self,
        op: &'static OpDescriptor,
        slots: Vec<Slot>,
        results: Vec<Register>,
    ) -> Vec<Operand> {
        if results.len() < 2 {
            return vec![self.instruction(op, slots, results.first().copied()); results.len()];
        }
        let all = self.instruction(op, slots, None);
        let index = self.instructions.len() - 1;
        self.instructions[index].results.clone_from(&results);
        (0..).zip(results).map(|(at, result)| Operand::Node(self.emit(Kind::Returned(at), &[all], result))).collect()
    }

    /// The op of `node`, unless that is a variable or belongs to a call.
    pub(super) fn op_of(&self, node: NodeId) -> Option<&'static OpDescriptor> {
        match self.nodes[node.0].kind {
            Kind::Pure(op) => Some(op),
            Kind::Instruction(index) => Some(self.instructions[index].op),
            _ => None,
        }
    }

    /// Whether both are instructions of one op, with the same attributes and operands.
    pub(super) fn are_alike(&self, left: NodeId, right: NodeId) -> bool {
        let parts = |node: NodeId| match self.nodes[node.0].kind {
            Kind::Instruction(index) => Some((self.instructions[index].op.kind, &self.instructions[index].slots)),
            _ => None,
        };
        parts(left).is_some_and(|it| Some(it) == parts(right))
    }

    /// Whether a node since `first` may panic or print.
    pub fn reports_since(&self, first: NodeId) -> bool {
        let reports = |op: &OpDescriptor| op.has(traits::MayTrap) || op.has(traits::WritesMemory);
        let is_call = |node: NodeId| matches!(self.nodes[node.0].kind, Kind::Call(_));
        (first.0..self.nodes.len()).map(NodeId).any(|node| is_call(node) || self.op_of(node).is_some_and(reports))
    }

    pub fn vector(&mut self, lanes: &[Operand]) -> Operand {
        let register = Register::Vector(self.register(lanes[0]).scalar(), lanes.len() as u32);
        let slots = lanes.iter().copied().map(Slot::Value).collect();
        self.instruction(spirv::CompositeConstruct::DESCRIPTOR, slots, Some(register))
    }

    pub fn lane(&mut self, vector: Operand, index: u32, register: Register) -> Operand {
        let slots = vec![Slot::Value(vector), Slot::Word(index)];
        self.instruction(spirv::CompositeExtract::DESCRIPTOR, slots, Some(register))
    }

    /// What `Select` gives, for the types that it doesn't take.
    pub(super) fn choose(&mut self, condition: Operand, then: Operand, otherwise: Operand) -> Operand {
        let variable = self.variable(self.register(then));
        let [then, otherwise] = [then, otherwise].map(|value| {
            let edge = self.edge();
            self.assign(edge, variable, value);
            vec![Statement::Assign(edge)]
        });
        self.statements.extend([Statement::If { condition, then, otherwise }, Statement::Node(variable)]);
        Operand::Node(variable)
    }
}

impl Instruction {
    pub fn build(&self, ir: &mut Builder, ty: Type, values: &[Value]) -> Option<Value> {
        let mut values = values.iter().copied();
        let operands = self.slots.iter().filter_map(|slot| match slot {
            Slot::Value(_) => values.next().map(ir::Operand::Value),
            Slot::Word(word) => Some(ir::Operand::Word(*word)),
            Slot::Text(text) => Some(ir::Operand::String(ir.intern_string(text))),
            Slot::Table(entries) => Some(ir::Operand::Value(constant_array(ir, ty, entries))),
            Slot::End => Some(ir::Operand::End),
        });
        let operands: Vec<_> = operands.collect();
        let members: Vec<_> = self.results.iter().map(|result| result.declare(ir)).collect();
        let result = if members.is_empty() { ty } else { ir.intern(spirv::types::Struct { members }) };
        applications::build(ir, self.op, result, &operands)
    }
}
