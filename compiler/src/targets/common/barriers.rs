//! Barriers and fences, with the scopes and semantics of Vulkan's first memory model.

use crate::dialect::{Fence, SubgroupBarrier, WorkgroupBarrier};
use spirula_ops::{self as spirv, MemorySemantics, Scope};
use spirula_runtime::__private::Workaround;
use spirula_runtime::ir::{Module, Rewrite};
use spirula_runtime::{Error, Target};

pub fn expand(module: &mut Module, target: &Target) -> Result<(), Error> {
    let semantics = MemorySemantics::AcquireRelease | MemorySemantics::UniformMemory | MemorySemantics::WorkgroupMemory;
    module.rewrite_all(|ir, op| {
        match ir.kind(op) {
            WorkgroupBarrier::KIND => {
                spirv::ControlBarrier::build(ir, Scope::Workgroup, Scope::Workgroup, semantics).op
            }
            SubgroupBarrier::KIND if target.needs(Workaround::SubgroupsNeverWait) => {
                spirv::MemoryBarrier::build(ir, Scope::Subgroup, semantics).op
            }
            SubgroupBarrier::KIND => spirv::ControlBarrier::build(ir, Scope::Subgroup, Scope::Subgroup, semantics).op,
            Fence::KIND => spirv::MemoryBarrier::build(ir, Scope::Device, semantics).op,
            _ => return Rewrite::Keep,
        };
        Rewrite::Erase
    })
}
