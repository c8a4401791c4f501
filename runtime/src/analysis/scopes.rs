//! Which operands of an op are its scopes and memory semantics.

use super::inspect::{each_flag, each_operand};
use super::opcode::{self, *};
use crate::builtin::Scope;
use crate::ir::{Kind, Module, Op, Operand, Value};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Execution,
    Memory,
    /// Who shares a clock.
    Clock,
    Semantics,
    /// The second semantics of a compare-and-exchange, which apply when it only reads.
    UnequalSemantics,
}

/// The flags whose parameter is a memory scope.
const SCOPED_FLAGS: [&str; 4] =
    ["MakePointerAvailable", "MakePointerVisible", "MakeTexelAvailable", "MakeTexelVisible"];

pub(crate) fn each_role(module: &Module, op: Op, mut visit: impl FnMut(&'static str, Role, Value)) {
    let kind = opcode::of(module, op);
    let mut first_scope = match kind {
        CONTROL_BARRIER | BARRIER_ARRIVE | BARRIER_WAIT => Role::Execution,
        MEMORY_BARRIER | MEMORY_NAMED_BARRIER => Role::Memory,
        READ_CLOCK => Role::Clock,
        _ if is_non_uniform(kind) => Role::Execution,
        _ if is_atomic(kind) => Role::Memory,
        LOAD..=COPY_MEMORY_SIZED | IMAGE_READ | IMAGE_WRITE | SPARSE_READ | FIRST_OF_EXTENSIONS.. => {
            return each_flag(module, op, |flag| match flag.parameter {
                Some(Operand::Value(scope)) if SCOPED_FLAGS.contains(&flag.name) => {
                    visit(flag.name, Role::Memory, scope)
                }
                _ => {}
            });
        }
        _ => return,
    };
    let mut semantics = Role::Semantics;
    each_operand(module, op, |name, kind, operand| match (kind, operand) {
        (Kind::EnumId(of), Operand::Value(value)) if of.is_bits => {
            visit(name, std::mem::replace(&mut semantics, Role::UnequalSemantics), value);
        }
        (Kind::EnumId(_), Operand::Value(value)) => {
            visit(name, std::mem::replace(&mut first_scope, Role::Memory), value);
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
    /// The wider one, if a copy has two.
    pub memory: Option<Scope>,
}

impl Scopes {
    pub fn of(module: &Module, op: Op) -> Self {
        let mut scopes = Self::default();
        each_role(module, op, |_, role, value| match role {
            Role::Execution => scopes.execution = scope_of(module, value),
            Role::Memory => {
                scopes.memory = scopes.memory.into_iter().chain(scope_of(module, value)).min_by_key(|it| it.word())
            }
            Role::Clock | Role::Semantics | Role::UnequalSemantics => {}
        });
        scopes
    }
}
