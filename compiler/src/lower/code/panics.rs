//! Gives the paths that end in a panic one shape: an arm of a branch that has no other, or else a single check.
//!
//! What follows such a branch is then reached by every invocation that doesn't panic, and by none through an exit.

use super::structure::falls_through;
use super::{Code, Kind, NodeId, Operand, Program, Statement};
use crate::dialect::Check;
use crate::register::Register;
use spirula_ops as spirv;
use std::mem::take;

/// The ops that may be run before a check in order to compute the values of its message.
const MOST_HOISTED: usize = 4;

impl Code {
    pub(super) fn isolated(&mut self, statements: Vec<Statement>) -> Vec<Statement> {
        let mut done = Vec::with_capacity(statements.len());
        for mut statement in statements {
            statement.bodies_mut().for_each(|body| *body = self.isolated(take(body)));
            match statement {
                Statement::If { condition, then, otherwise } => {
                    self.push_branch(condition, [then, otherwise], &mut done)
                }
                other => done.push(other),
            }
            if !falls_through(&done) {
                break;
            }
        }
        // In `if c { break } panic!()`, the panic becomes the other arm.
        if let Some(last) = done.iter().rposition(|statement| self.leaves(statement))
            && self.always_panics(&done[last + 1..])
            && let Statement::If { then, otherwise, .. } = &done[last]
            && let Some(open) = [then, otherwise].iter().position(|arm| !arm.iter().any(|it| self.leaves(it)))
            && !falls_through([otherwise, then][open])
        {
            let rest = done.split_off(last + 1);
            if let Some(Statement::If { condition, then, otherwise }) = done.pop() {
                let mut arms = [then, otherwise];
                arms[open].extend(rest);
                self.push_branch(condition, arms, &mut done);
            }
        }
        done
    }

    fn push_branch(&mut self, condition: Operand, mut arms: [Vec<Statement>; 2], done: &mut Vec<Statement>) {
        let Some(doomed) = arms.iter().position(|arm| self.always_panics(arm)) else {
            let [then, otherwise] = arms;
            return done.push(Statement::If { condition, then, otherwise });
        };
        let going_on = take(&mut arms[1 - doomed]);
        if let Some(check) = self.lone_check(&arms[doomed]) {
            let mut holds = condition;
            if doomed == 0 {
                self.at = self.nodes[check.0].at;
                holds = self.push_op::<spirv::LogicalNot>(vec![condition], Register::Bool, done);
            }
            self.nodes[check.0].operands[0] = holds;
            arms[doomed].pop();
            done.append(&mut arms[doomed]);
        } else {
            let [then, otherwise] = arms;
            done.push(Statement::If { condition, then, otherwise });
        }
        done.extend(going_on);
    }

    /// The check that fails, if `arm` does next to nothing else.
    fn lone_check(&self, arm: &[Statement]) -> Option<NodeId> {
        let [before @ .., Statement::Node(check), Statement::Return] = arm else { return None };
        let node = &self.nodes[check.0];
        let fails = self.op_of(*check).is_some_and(|op| op.kind == Check::KIND) && node.operands[0] == Operand::FALSE;
        let cost = before.iter().filter(|it| !self.is_free(it)).count();
        (fails && cost <= MOST_HOISTED && before.iter().all(|it| self.is_speculatable(it))).then_some(*check)
    }

    fn always_panics(&self, statements: &[Statement]) -> bool {
        !falls_through(statements) && !statements.iter().any(|statement| self.leaves(statement))
    }

    /// Whether control can leave `statement` other than at its end or by a panic.
    fn leaves(&self, statement: &Statement) -> bool {
        match statement {
            Statement::Exit(_) => true,
            Statement::Node(node) => matches!(self.nodes[node.0].kind, Kind::Finish),
            Statement::If { then, otherwise, .. } => then.iter().chain(otherwise).any(|inner| self.leaves(inner)),
            _ => false,
        }
    }

    /// Whether it only computes, and ends whatever its arguments are. An invocation that has panicked may call such.
    pub fn is_plain(&self) -> bool {
        let mut ops = (0..self.nodes.len()).filter_map(|node| self.op_of(NodeId(node)));
        ops.all(|op| op.effects().is_pure()) && !self.statements.iter().any(has_loop)
    }
}

impl Program {
    /// Whether it has a barrier or the like, and helpers that the analysis of who reaches it would have to enter.
    pub fn needs_plain_helpers(&self) -> bool {
        let helpers = self.helpers.iter().map(|helper| &helper.code);
        let mut instructions = helpers.clone().chain([&self.entry]).flat_map(|code| &code.instructions);
        instructions.any(|instruction| instruction.op.effects().needs_whole().is_some())
            && !helpers.into_iter().all(Code::is_plain)
    }
}

fn has_loop(statement: &Statement) -> bool {
    matches!(statement, Statement::Loop { .. }) || statement.bodies().flatten().any(has_loop)
}
