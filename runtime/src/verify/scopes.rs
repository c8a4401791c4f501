//! The scopes and memory semantics of atomics, barriers and subgroup ops.

use super::Verifier;
use crate::analysis::inspect::is_any_constant;
use crate::analysis::opcode::{self, *};
use crate::analysis::scopes::{Role, Scopes, each_role, scope_of};
use crate::builtin::{MemoryModel, Scope};
use crate::ir::{Capability, Op, Version};

const ACQUIRE: u64 = 0x2;
const RELEASE: u64 = 0x4;
const ACQUIRE_RELEASE: u64 = 0x8;
const SEQUENTIAL: u64 = 0x10;
const ORDERS: u64 = ACQUIRE | RELEASE | ACQUIRE_RELEASE | SEQUENTIAL;
/// Uniform, workgroup, image and output memory.
const VULKAN_MEMORIES: u64 = 0x40 | 0x100 | 0x800 | 0x1000;
const MAKE_AVAILABLE: u64 = 0x2000;
const MAKE_VISIBLE: u64 = 0x4000;
const VOLATILE: u64 = 0x8000;

impl Verifier<'_> {
    pub(super) fn scopes(&mut self, op: Op) {
        let module = self.module;
        let mut equal = None;
        each_role(module, op, |name, role, value| {
            let broken = match module.constant_bits(value) {
                Some(bits) if role == Role::Semantics => self.broken_semantics(op, role, *equal.insert(bits)),
                Some(bits) if role == Role::UnequalSemantics => {
                    self.broken_semantics(op, role, bits).or_else(|| self.broken_unequal(equal?, bits))
                }
                Some(_) => scope_of(module, value)
                    .map_or(Some("must be a `Scope`"), |it| self.broken_scope(Some(op), role, it)),
                None if !self.has(Capability::Shader) => None,
                None if !self.has(Capability::CooperativeMatrixNV) => Some("must be a plain constant in a shader"),
                None => (!is_any_constant(module, value)).then_some("must be a constant in a shader"),
            };
            if let Some(rule) = broken {
                self.fault(op, format!("`{name}` {rule}"));
            }
        });
    }

    /// `op` is `None` for the scope of a decoration or a type.
    pub(super) fn broken_scope(&self, op: Option<Op>, role: Role, found: Scope) -> Option<&'static str> {
        let is_subgroup_op = op.is_some_and(|op| is_non_uniform(opcode::of(self.module, op)));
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
            Role::Memory if found == Scope::Subgroup && self.is_vulkan() && !self.has_subgroups() => {
                "can be `Subgroup` in Vulkan 1.0 only with a capability for subgroups"
            }
            Role::Clock if self.is_vulkan() && !matches!(found, Scope::Subgroup | Scope::Device) => {
                "must be `Subgroup` or `Device` in Vulkan"
            }
            Role::Clock if self.is_opencl() && !is_group && found != Scope::Device => {
                "must be `Subgroup`, `Workgroup` or `Device` in OpenCL"
            }
            _ => return None,
        })
    }

    fn has_subgroups(&self) -> bool {
        self.is_vulkan_from(Version::V1_3)
            || self.has(Capability::SubgroupBallotKHR)
            || self.has(Capability::SubgroupVoteKHR)
    }

    /// A compare-and-exchange that fails can't do more than one that succeeds.
    fn broken_unequal(&self, equal: u64, unequal: u64) -> Option<&'static str> {
        let added = unequal & !equal;
        Some(match added {
            _ if added & SEQUENTIAL != 0 || unequal & ORDERS != 0 && equal & ORDERS == 0 => {
                "can't have a stronger order than `equal_semantics`"
            }
            _ if (equal ^ unequal) & VOLATILE != 0 => "must be `Volatile` if `equal_semantics` is, and only then",
            _ if added & (VULKAN_MEMORIES | MAKE_VISIBLE) != 0 && self.is_vulkan() => {
                "can't reach more memory than `equal_semantics` in Vulkan"
            }
            _ => return None,
        })
    }

    fn broken_semantics(&self, op: Op, role: Role, bits: u64) -> Option<&'static str> {
        let kind = opcode::of(self.module, op);
        let order = bits & ORDERS;
        let acquires = order & (ACQUIRE | ACQUIRE_RELEASE) != 0;
        let releases = order & (RELEASE | ACQUIRE_RELEASE) != 0;
        let follows_vulkan = self.is_vulkan() || self.module.header.memory_model == MemoryModel::Vulkan;
        let is_lone = || Scopes::of(self.module, op).memory == Some(Scope::Invocation);
        Some(match kind {
            _ if order.count_ones() > 1 => "can have only one memory order",
            ATOMIC_STORE | ATOMIC_FLAG_CLEAR if acquires => "can't acquire, since the op only writes",
            ATOMIC_LOAD if releases => "can't release, since the op only reads",
            _ if role == Role::UnequalSemantics && releases => "can't release, since the op then only reads",
            _ if bits & MAKE_AVAILABLE != 0 && !releases => "must release, since it has `MakeAvailable`",
            _ if bits & MAKE_VISIBLE != 0 && !acquires => "must acquire, since it has `MakeVisible`",
            _ if bits & VOLATILE != 0 && !is_atomic(kind) => "can be `Volatile` only for an atomic op",
            _ if !follows_vulkan => return None,
            _ if order == SEQUENTIAL => "can't be `SequentiallyConsistent` in Vulkan",
            MEMORY_BARRIER if order == 0 => "must have a memory order in Vulkan",
            BARRIER_ARRIVE if acquires => "can't acquire in Vulkan, since the op doesn't wait",
            BARRIER_WAIT if releases => "can't release in Vulkan, since the op only waits",
            _ if (order == 0) != (bits & VULKAN_MEMORIES == 0) => {
                "must have both a memory order and a kind of memory in Vulkan, or neither"
            }
            _ if order != 0 && is_lone() => "can't have a memory order in Vulkan, since the scope is `Invocation`",
            _ => return None,
        })
    }
}
