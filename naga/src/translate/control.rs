//! A function's tree as statements. `break` leaves only the innermost loop or switch, so a further exit sets a flag.
//!
//! WGSL takes control flow for uniform again only after a statement that all invocations leave at its end. So before a
//! barrier, nothing returns from inside a loop or a switch, and an arm that never ends is left by a single exit.

use std::collections::{BTreeSet, HashMap};

use naga::{BinaryOperator, Block, Expression, Scalar, ScalarKind, Statement, SwitchCase, SwitchValue, UnaryOperator};
use spirula_ops as spirv;
use spirula_runtime::ir::{Op, Value};

use super::body::Body;
use super::places::Held;
use super::tree::{Case, Condition, Label, Node, Tree, is_closed};
use super::types::Numeric;
use super::usage::waits_for_workgroup;
use super::{Expr, Outcome, refuse};
use crate::Language;

/// The tree is built by recursion.
const MOST_LEVELS: usize = 200;

#[derive(Default)]
pub(super) struct Exits {
    /// The loops and switches around the present statement, outermost first.
    around: Vec<Construct>,
    flags: HashMap<Label, Expr>,
    /// The variable for the result of a return that must first leave constructs.
    result: Option<Expr>,
    is_before_barrier: bool,
}

struct Construct {
    label: Label,
    /// The labels further out that are left through this construct.
    crossing: BTreeSet<Label>,
}

impl Body<'_, '_> {
    pub(super) fn blocks(&mut self, function: spirv::Function) -> Outcome {
        let ir = self.ir;
        let mut tree = Tree::new(ir, MOST_LEVELS);
        let mut nodes = tree.build(ir.blocks(function.op)[0])?;
        let mut rest = nodes.split_off(self.before_barriers(function, &nodes));
        if matches!(rest.last(), Some(Node::Return(None))) {
            rest.pop();
        }
        nodes.iter_mut().for_each(|node| gather_exits(node, &mut tree));
        self.exits.is_before_barrier = true;
        self.nodes(&nodes)?;
        self.exits.is_before_barrier = false;
        self.nodes(&rest)?;
        if self.function.result.is_some() && !matches!(self.last_statement(), Some(Statement::Return { .. })) {
            self.return_anything();
        }
        Ok(())
    }

    /// How many of the `nodes` WGSL's rules on barriers apply to.
    fn before_barriers(&self, function: spirv::Function, nodes: &[Node]) -> usize {
        let ir = self.ir;
        let waiting = &self.shared.usage.waiting;
        if self.shared.language != Language::Wgsl || !waiting.contains(&function.result(ir)) {
            return 0;
        }
        let waits = |op| waits_for_workgroup(ir, op) || ir.operand_values(op).any(|callee| waiting.contains(&callee));
        let has_barrier = |node: &Node| matches!(*node, Node::Block(block) if ir.ops_in(block).any(waits));
        nodes.iter().rposition(|node| node.any(&has_barrier)).map_or(0, |last| last + 1)
    }

    fn nodes(&mut self, nodes: &[Node]) -> Outcome {
        nodes.iter().try_for_each(|node| self.node(node))
    }

    fn node(&mut self, node: &Node) -> Outcome {
        let ir = self.ir;
        match *node {
            Node::Block(block) => {
                // Those of the first block are the parameters.
                for &argument in ir.arguments(block).iter().filter(|it| !self.held.contains_key(it)).collect::<Vec<_>>()
                {
                    let carrier = self.carrier(argument)?;
                    let value = self.load(carrier);
                    self.held.insert(argument, Held::Value(value));
                }
                ir.ops_in(block).filter(|&op| Some(op) != ir.terminator(block)).try_for_each(|op| self.op(op))?;
            }
            Node::Pass(ref edge) => {
                for (&argument, &value) in ir.arguments(edge.block).iter().zip(&edge.arguments) {
                    let carrier = self.carrier(argument)?;
                    let value = self.value(value)?;
                    self.store(carrier, value);
                }
            }
            Node::If { branch, condition, ref accept, ref reject } => self.for_op(branch, |this| {
                let condition = this.condition(condition)?;
                let accept = this.nested(|this| this.nodes(accept))?;
                let reject = this.nested(|this| this.nodes(reject))?;
                this.push(Statement::If { condition, accept, reject });
                Ok(())
            })?,
            Node::Switch { branch, label, ref cases } => {
                self.for_op(branch, |this| this.construct(label, false, |this| this.switch(branch, cases)))?;
            }
            Node::Loop { label, ref body } => self.construct(label, false, |this| this.repeat(body))?,
            Node::Once { label, ref body, defers } => self.construct(label, defers, |this| {
                let body = this.nested(|this| this.nodes(body))?;
                let cases = vec![SwitchCase { value: SwitchValue::Default, body, fall_through: false }];
                Ok(Statement::Switch { selector: this.word(0), cases })
            })?,
            Node::Exit(label) => self.exit(label),
            Node::Return(value) => {
                let value = value.map(|value| self.value(value)).transpose()?;
                self.leave(value);
            }
            Node::Kill => {
                // `discard` may only demote.
                self.push(Statement::Kill);
                self.return_anything();
            }
            Node::Unreachable => {}
            Node::Flag(label, is_set) => self.set_flag(label, is_set),
        }
        Ok(())
    }

    fn carrier(&mut self, argument: Value) -> Outcome<Expr> {
        if let Some(&known) = self.carriers.get(&argument) {
            return Ok(known);
        }
        let ty = self.shared.ty(self.ir.type_of(argument))?;
        let variable = self.variable(self.shared.name(argument), ty);
        self.carriers.insert(argument, variable);
        Ok(variable)
    }

    fn condition(&mut self, condition: Condition) -> Outcome<Expr> {
        Ok(match condition {
            Condition::Is(value) => self.value(value)?,
            Condition::IsNot(value) => {
                let value = self.value(value)?;
                self.unary(UnaryOperator::LogicalNot, value)
            }
            Condition::Flag(label) => self.read_flag(label),
        })
    }

    fn switch(&mut self, branch: Op, cases: &[Case]) -> Outcome<Statement> {
        let selector = self.operands(branch)?[0];
        if self.numeric(selector).bits() > 32 {
            return refuse("it can't switch on 64 bits");
        }
        let selector = self.cast(selector, ScalarKind::Uint);
        let selector = self.convert(selector, Scalar::U32);
        let mut made = Vec::new();
        for case in cases {
            // What shares the default's code needs no label.
            let values = case.values.iter().filter(|_| !case.is_default).map(|&it| SwitchValue::U32(it as u32));
            let mut values: Vec<_> = values.chain(case.is_default.then_some(SwitchValue::Default)).collect();
            let Some(value) = values.pop() else { continue };
            made.extend(values.into_iter().map(|value| SwitchCase { value, body: Block::new(), fall_through: true }));
            made.push(SwitchCase { value, body: self.nested(|this| this.nodes(&case.body))?, fall_through: false });
        }
        Ok(Statement::Switch { selector, cases: made })
    }

    fn repeat(&mut self, nodes: &[Node]) -> Outcome<Statement> {
        let body = self.nested(|this| {
            this.nodes(nodes)?;
            if nodes.iter().all(|node| innermost_exit(node).is_none()) {
                // WGSL refuses a loop that has no exit.
                let never = this.boolean(false);
                this.when(never, |this| {
                    this.push(Statement::Break);
                    Ok(())
                })?;
            }
            Ok(())
        })?;
        Ok(Statement::Loop { body, continuing: Block::new(), break_if: None })
    }

    /// Adds the statement that `make` gives, which `break` leaves, and then goes on with the exits that crossed it.
    fn construct(&mut self, label: Label, defers: bool, make: impl FnOnce(&mut Self) -> Outcome<Statement>) -> Outcome {
        self.exits.around.push(Construct { label, crossing: BTreeSet::new() });
        let statement = make(self)?;
        let crossing = self.exits.around.pop().map(|it| it.crossing).unwrap_or_default();
        if self.exits.flags.contains_key(&label) {
            self.set_flag(label, false);
        }
        self.push(statement);
        if let Some(outer) = self.exits.around.last_mut() {
            outer.crossing.extend(crossing.iter().filter(|&&it| it != outer.label));
        }
        if defers {
            return Ok(());
        }
        // One test for all: the invocations may agree on leaving, and not on where to.
        let flags: Vec<Expr> = crossing.into_iter().map(|label| self.read_flag(label)).collect();
        let Some(any) = flags.into_iter().reduce(|a, b| self.binary(BinaryOperator::InclusiveOr, a, b)) else {
            return Ok(());
        };
        let onward = self.exits.around.last().map_or(Label::FUNCTION, |outer| outer.label);
        self.when(any, |this| {
            this.exit(onward);
            Ok(())
        })
    }

    fn exit(&mut self, label: Label) {
        let Some(innermost) = self.exits.around.last_mut() else {
            let value = self.result_variable().map(|variable| self.load(variable));
            return self.push(Statement::Return { value });
        };
        if innermost.label != label {
            innermost.crossing.insert(label);
            self.set_flag(label, true);
        }
        self.push(Statement::Break);
    }

    fn leave(&mut self, value: Option<Expr>) {
        if !self.exits.is_before_barrier || self.exits.around.is_empty() {
            return self.push(Statement::Return { value });
        }
        if let Some((variable, value)) = self.result_variable().zip(value) {
            self.store(variable, value);
        }
        self.exit(Label::FUNCTION);
    }

    fn return_anything(&mut self) {
        let ty = self.function.result.as_ref().map(|result| result.ty);
        let value = ty.map(|ty| self.append(Expression::ZeroValue(ty)));
        self.push(Statement::Return { value });
    }

    fn result_variable(&mut self) -> Option<Expr> {
        let ty = self.function.result.as_ref()?.ty;
        self.exits.result = self.exits.result.or_else(|| Some(self.variable(Some("result".into()), ty)));
        self.exits.result
    }

    fn flag(&mut self, label: Label) -> Expr {
        if let Some(&known) = self.exits.flags.get(&label) {
            return known;
        }
        let ty = self.shared.numeric_type(Numeric::of(Scalar::BOOL));
        let flag = self.variable(Some("leaves".into()), ty);
        self.exits.flags.insert(label, flag);
        if label == Label::FUNCTION {
            self.at_start(|this| this.set_flag(label, false));
        }
        flag
    }

    fn read_flag(&mut self, label: Label) -> Expr {
        let flag = self.flag(label);
        self.load(flag)
    }

    fn set_flag(&mut self, label: Label, is_set: bool) {
        let flag = self.flag(label);
        let value = self.boolean(is_set);
        self.store(flag, value);
    }
}

/// The innermost label outside `node` that it leaves.
fn innermost_exit(node: &Node) -> Option<Label> {
    fn collect(node: &Node, found: &mut BTreeSet<Label>) {
        node.parts().into_iter().flatten().for_each(|inner| collect(inner, found));
        match *node {
            Node::Exit(label) => _ = found.insert(label),
            Node::Return(_) | Node::Kill => _ = found.insert(Label::FUNCTION),
            Node::Switch { label, .. } | Node::Loop { label, .. } | Node::Once { label, .. } => {
                _ = found.remove(&label)
            }
            _ => {}
        }
    }
    let mut found = BTreeSet::new();
    collect(node, &mut found);
    found.pop_last()
}

/// Makes all that enter an arm which never ends meet again, and take its innermost exit together.
fn gather_exits(node: &mut Node, tree: &mut Tree) {
    let is_branch = matches!(node, Node::If { .. });
    for part in node.parts_mut() {
        part.iter_mut().for_each(|inner| gather_exits(inner, tree));
        let is_conditional_exit = |node: &Node| !node.parts().is_empty() && innermost_exit(node).is_some();
        let Some(first) = part.iter().position(is_conditional_exit).filter(|_| is_branch && is_closed(part)) else {
            continue;
        };
        let body = part.split_off(first);
        let onward = body.iter().filter_map(innermost_exit).max().map(Node::Exit);
        part.push(Node::Once { label: tree.label(), body, defers: true });
        part.extend(onward);
    }
}
