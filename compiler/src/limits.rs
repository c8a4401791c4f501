//! Holds a kernel to the limits of its target.

use crate::interface::{Interface, ParameterPlace};
use crate::{Api, Signature};
use spirula_runtime::{Capability, Error, Limits, Target};

pub fn check_workgroup(kernel: &str, size: [u32; 3], limits: &Limits) -> Result<(), Error> {
    for ((size, limit), axis) in size.into_iter().zip(limits.workgroup_size).zip(['x', 'y', 'z']) {
        check_limit(size, limit, || format!("invocations along {axis} in a workgroup of `{kernel}`"))?;
    }
    let invocations = size.into_iter().map(u64::from).fold(1, u64::saturating_mul);
    check_limit(invocations, limits.workgroup_invocations, || format!("invocations in a workgroup of `{kernel}`"))
}

pub fn check_interface(interface: &Interface, limits: &Limits) -> Result<(), Error> {
    let kernel = interface.name;
    let slices = interface.parameters.iter().filter(|slot| matches!(slot.place, ParameterPlace::Slice { .. }));
    let panic_buffers = usize::from(interface.panic_buffer.is_some());
    check_limit((slices.count() + panic_buffers) as u64, limits.buffers, || {
        format!("buffers in `{kernel}`{}", if panic_buffers > 0 { " (one holds its panics)" } else { "" })
    })?;
    let bytes = interface.workgroup_bytes;
    check_limit(bytes, limits.workgroup_bytes, || format!("bytes of workgroup memory in `{kernel}`"))
}

/// Fails if `requested` is above `limit`.
pub fn check_limit(requested: impl Into<u64>, limit: impl Into<u64>, what: impl Fn() -> String) -> Result<(), Error> {
    let requested = requested.into();
    let limit = limit.into();
    if requested > limit { Err(Error::limit(what(), requested, limit)) } else { Ok(()) }
}

/// `target`, with the size of subgroup that the kernel asks for.
pub(crate) fn with_subgroup_size(target: Target, signature: &Signature, api: Api) -> Result<Target, Error> {
    let mut limits = *target.limits();
    let Some(size) = signature.subgroup_size.filter(|&size| limits.subgroup_size != Some(size)) else {
        return Ok(target);
    };
    let features = target.features();
    let can_choose = features.chooses_subgroup_size && matches!(api, Api::Vulkan | Api::Cpu);
    let offered = if can_choose { features.subgroup_sizes } else { limits.subgroup_size.unwrap_or(0) };
    if offered & size == 0 {
        let sizes = Vec::from_iter((0..8).map(|bit| 1 << bit).filter(|it| offered & it != 0).map(|it| it.to_string()));
        let has = if sizes.is_empty() { "can't be told a size".into() } else { format!("has {}", sizes.join(" or ")) };
        let message = format!("`{}` asks for subgroups of {size}, but the target {has}", signature.name);
        return Err(Error::unsupported(message, None));
    }
    limits.subgroup_size = Some(size);
    let target = if size < 4 { target.without(Capability::GroupNonUniformQuad) } else { target };
    Ok(target.with_limits(limits))
}
