//! Which operands of an op are its scopes and memory semantics.

use super::inspect::each_operand;
use super::opcode::{self, *};
use crate::builtin::Scope;
use crate::ir::{Kind, Module, Op, Operand, Value};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Execution,
    Memory,
    Semantics,
    /// The second semantics of a compare-and-exchange, which apply when it only reads.
    UnequalSemantics,
}

pub(crate) fn each_role(module: &Module, op: Op, mut visit: impl FnMut(&'static str, Role, Value)) {
    let kind = opcode::of(module, op);
    let mut has_execution_scope = kind == CONTROL_BARRIER || is_non_uniform(kind);
    if !has_execution_scope && kind != MEMORY_BARRIER && !is_atomic(kind) {
        return;
    }
    let mut semantics = Role::Semantics;
    each_operand(module, op, |name, kind, operand| match (kind, operand) {
        (Kind::EnumId(of), Operand::Value(value)) if of.is_bits => {
            visit(name, std::mem::replace(&mut semantics, Role::UnequalSemantics), value);
        }
        (Kind::EnumId(_), Operand::Value(value)) => {
            visit(name, if std::mem::take(&mut has_execution_scope) { Role::Execution } else { Role::Memory }, value);
        }
        _ => {}
    });
}

pub(crate) fn scope_of(module: &Module, value: Value) -> Option<Scope> {
    Scope::from_word(module.constant_bits(value)?.try_into().ok()?)
}

/// The scopes of an op, where it has them and they are constants.
#[derive(Default)]
pub(crate) struct Scopes {
    pub execution: Option<Scope>,
    pub memory: Option<Scope>,
}

impl Scopes {
    pub fn of(module: &Module, op: Op) -> Self {
        let mut scopes = Self::default();
        each_role(module, op, |_, role, value| match role {
            Role::Execution => scopes.execution = scope_of(module, value),
            Role::Memory => scopes.memory = scope_of(module, value),
            Role::Semantics | Role::UnequalSemantics => {}
        });
        scopes
    }
}
