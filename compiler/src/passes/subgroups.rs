//! Tells the passes how many subgroups a workgroup can have, so that an array with room for each needs no check.

use crate::dialect::{NumSubgroups, SubgroupId};
use crate::edit::words::with_constant;
use crate::{Api, Signature};
use hashbrown::HashSet;
use spirula_ops::gl;
use spirula_runtime::ir::{Module, Rewrite, Version};
use spirula_runtime::{Error, Target};

/// The smallest size that the kernel's subgroups may have, if each is known to be full.
///
/// From SPIR-V 1.6 they are, if the largest size that the device may choose divides the workgroup's width.
pub fn least_full_size(signature: &Signature, target: &Target, api: Api) -> Option<u32> {
    let sizes = target.limits().subgroup_size.unwrap_or(target.features().subgroup_sizes).max(1);
    let are_full = matches!(api, Api::Vulkan | Api::Cpu)
        && target.version() >= Version::V1_6
        && signature.stage.is_kernel()
        && signature.workgroup_size[0].is_multiple_of(1 << sizes.ilog2());
    are_full.then_some(1 << sizes.trailing_zeros())
}

pub fn bound(module: &mut Module, signature: &Signature, target: &Target, api: Api) -> Result<(), Error> {
    let Some(size @ 2..) = least_full_size(signature, target, api) else { return Ok(()) };
    let most = signature.workgroup_size.into_iter().product::<u32>() / size;
    let is_wanted = |&op: &_| matches!(module.kind(op), SubgroupId::KIND | NumSubgroups::KIND);
    let wanted: HashSet<_> = module.all_ops().filter(is_wanted).collect();
    if wanted.is_empty() {
        return Ok(());
    }
    module.rewrite_all(|ir, op| {
        if !wanted.contains(&op) {
            return Rewrite::Keep;
        }
        let word = ir.int_type(32);
        let own = ir.compute(ir.descriptor(op), word, &[]);
        Rewrite::Replace(with_constant::<gl::UMin>(ir, own, most - u32::from(ir.kind(op) == SubgroupId::KIND)))
    })
}
