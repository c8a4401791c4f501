//! Holds a kernel to the limits of its target.

use crate::interface::{Interface, ParameterPlace};
use spirula_runtime::{Error, Limits};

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
