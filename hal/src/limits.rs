//! How large a request a device takes, and the errors for going beyond that.

use spirula_compiler::check_limit;
use spirula_compiler::interface::Interface;
use spirula_runtime::{Error, Target};

use crate::memory::Extent;

/// The most that a device takes of each thing.
#[derive(Clone, Debug)]
pub struct DeviceLimits {
    /// Workgroups in one dispatch. A larger launch is split.
    pub dispatch: [u32; 3],
    /// Invocations along each axis of a workgroup.
    pub workgroup_size: [u32; 3],
    /// Invocations in a workgroup.
    pub workgroup_invocations: u32,
    /// Workgroup memory in one kernel.
    pub workgroup_bytes: u32,
    /// Storage buffers in one kernel.
    pub bindings: u32,
    /// Bytes in one of those.
    pub binding_bytes: u64,
    /// A binding starts at a multiple of this power of two, which is at least 4.
    pub binding_alignment: u64,
    /// Bytes in an allocation.
    pub buffer_bytes: u64,
    /// Bytes in an argument block.
    pub block_bytes: u32,
}

impl DeviceLimits {
    /// `target`, with these limits stated in it.
    pub fn stated_in(&self, target: &Target) -> Target {
        let mut stated = *target.limits();
        stated.workgroup_size = self.workgroup_size;
        stated.workgroup_invocations = self.workgroup_invocations;
        stated.workgroup_bytes = self.workgroup_bytes;
        stated.buffers = self.bindings;
        stated.buffer_bytes = self.binding_bytes;
        target.clone().with_limits(stated)
    }

    /// Fails if the kernel's argument block is too large. The compiler has checked the rest against the target.
    pub fn check_interface(&self, interface: &Interface) -> Result<(), Error> {
        let kernel = interface.name;
        check_limit(interface.block_size, self.block_bytes, || format!("bytes of arguments to `{kernel}`"))
    }
}

/// Fails unless `target` can bind a buffer of this extent.
pub fn check_binding(target: &Target, kernel: &str, name: &str, extent: Extent) -> Result<(), Error> {
    let bytes = extent.padded_bytes() as u64;
    check_limit(bytes, target.limits().buffer_bytes, || format!("bytes in the buffer `{name}` of `{kernel}`"))?;
    check_limit(extent.len as u64, u32::MAX, || format!("elements in the buffer `{name}` of `{kernel}`"))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The least that Vulkan promises.
    const SMALL: DeviceLimits = DeviceLimits {
        dispatch: [65_535; 3],
        workgroup_size: [128, 128, 64],
        workgroup_invocations: 128,
        workgroup_bytes: 16_384,
        bindings: 4,
        binding_bytes: 128 << 20,
        binding_alignment: 256,
        buffer_bytes: 1 << 30,
        block_bytes: 16_384,
    };

    #[test]
    fn the_argument_block_has_a_limit() {
        let interface = |block_size| Interface { name: "k", block_size, ..Interface::default() };
        assert_eq!(SMALL.check_interface(&interface(16_384)), Ok(()));
        let error = Error::limit("bytes of arguments to `k`", 16_388, 16_384);
        assert_eq!(SMALL.check_interface(&interface(16_388)), Err(error));
    }

    #[test]
    fn a_binding_has_limits_on_bytes_and_elements() {
        let small = SMALL.stated_in(&Target::VULKAN_1_0);
        let bytes = |len| Extent { len, element_size: 1 };
        assert_eq!(check_binding(&small, "k", "x", bytes(1 << 27)), Ok(()));
        let error = Error::limit("bytes in the buffer `x` of `k`", (1 << 27) + 4, 1 << 27);
        assert_eq!(check_binding(&small, "k", "x", bytes((1 << 27) + 1)), Err(error));
        let error = Error::limit("elements in the buffer `x` of `k`", 1 << 32, u32::MAX.into());
        assert_eq!(check_binding(&Target::VULKAN_1_0, "k", "x", bytes(1 << 32)), Err(error));
    }
}
