//! The scopes and memory semantics of atomics, barriers and subgroup ops.

use super::Verifier;
use super::inspect::each_operand;
use super::opcode::{self, *};
use crate::builtin::{MemoryModel, Scope};
use crate::ir::{Capability, Kind, Module, Op, Operand, Value, Version};

const ACQUIRE: u64 = 0x2;
const RELEASE: u64 = 0x4;
const ACQUIRE_RELEASE: u64 = 0x8;
const SEQUENTIAL: u64 = 0x10;
const ORDERS: u64 = ACQUIRE | RELEASE | ACQUIRE_RELEASE | SEQUENTIAL;
/// Uniform, workgroup, image and output memory.
const VULKAN_MEMORIES: u64 = 0x40 | 0x100 | 0x800 | 0x1000;
const MAKE_AVAILABLE: u64 = 0x2000;
const MAKE_VISIBLE: u64 = 0x4000;

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Execution,
    Memory,
    Semantics,
    /// The second semantics of a compare-and-exchange, which apply when it only reads.
    UnequalSemantics,
}

fn each_role(module: &Module, op: Op, mut visit: impl FnMut(&'static str, Role, Value)) {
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

fn scope_of(module: &Module, value: Value) -> Option<Scope> {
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

impl Verifier<'_> {
    pub(super) fn scopes(&mut self, op: Op) {
        let module = self.module;
        each_role(module, op, |name, role, value| {
            let broken = match module.constant_bits(value) {
                Some(bits) if matches!(role, Role::Semantics | Role::UnequalSemantics) => {
                    self.broken_semantics(op, role, bits)
                }
                Some(_) => {
                    scope_of(module, value).map_or(Some("must be a `Scope`"), |it| self.broken_scope(op, role, it))
                }
                None => (self.has(Capability::Shader) && !self.has(Capability::CooperativeMatrixNV))
                    .then_some("must be a plain constant in a shader"),
            };
            if let Some(rule) = broken {
                self.fault(op, format!("`{name}` {rule}"));
            }
        });
    }

    fn broken_scope(&self, op: Op, role: Role, found: Scope) -> Option<&'static str> {
        let is_subgroup_op = is_non_uniform(opcode::of(self.module, op));
        let is_group = matches!(found, Scope::Workgroup | Scope::Subgroup);
        Some(match role {
            Role::Execution if is_subgroup_op && self.is_vulkan_from(Version::V1_3) && found != Scope::Subgroup => {
                "must be `Subgroup` in Vulkan"
            }
            Role::Execution if !is_group && (is_subgroup_op || self.is_vulkan()) => "must be `Workgroup` or `Subgroup`",
            Role::Memory if found == Scope::CrossDevice && self.is_vulkan() => "can't be `CrossDevice` in Vulkan",
            Role::Memory if found == Scope::QueueFamily && !self.has(Capability::VulkanMemoryModel) => {
                "can be `QueueFamily` only in the `Vulkan` memory model"
            }
            _ => return None,
        })
    }

    fn broken_semantics(&self, op: Op, role: Role, bits: u64) -> Option<&'static str> {
        let (kind, order) = (opcode::of(self.module, op), bits & ORDERS);
        let (acquires, releases) = (order & (ACQUIRE | ACQUIRE_RELEASE) != 0, order & (RELEASE | ACQUIRE_RELEASE) != 0);
        let follows_vulkan = self.is_vulkan() || self.module.header.memory_model == MemoryModel::Vulkan;
        let is_lone = || Scopes::of(self.module, op).memory == Some(Scope::Invocation);
        Some(match kind {
            _ if order.count_ones() > 1 => "can have only one memory order",
            ATOMIC_STORE | ATOMIC_FLAG_CLEAR if acquires => "can't acquire, since the op only writes",
            ATOMIC_LOAD if releases => "can't release, since the op only reads",
            _ if role == Role::UnequalSemantics && releases => "can't release, since the op then only reads",
            _ if bits & MAKE_AVAILABLE != 0 && !releases => "must release, since it has `MakeAvailable`",
            _ if bits & MAKE_VISIBLE != 0 && !acquires => "must acquire, since it has `MakeVisible`",
            _ if !follows_vulkan => return None,
            _ if order == SEQUENTIAL => "can't be `SequentiallyConsistent` in Vulkan",
            MEMORY_BARRIER if order == 0 => "must have a memory order in Vulkan",
            _ if (order == 0) != (bits & VULKAN_MEMORIES == 0) => {
                "must have both a memory order and a kind of memory in Vulkan, or neither"
            }
            _ if order != 0 && is_lone() => "can't have a memory order in Vulkan, since the scope is `Invocation`",
            _ => return None,
        })
    }
}
