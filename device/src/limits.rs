//! How large a request a device takes, and the errors for going beyond that.

use spirula_compiler::interface::{Interface, ParameterPlace};
use spirula_runtime::Error;

use crate::backend::Extent;

/// The names of the three dimensions, for messages.
pub(crate) const AXES: [char; 3] = ['x', 'y', 'z'];

/// The most that a device takes of each thing.
#[derive(Clone, Debug)]
pub(crate) struct Limits {
    /// Workgroups in one dispatch. A larger launch is split.
    pub(crate) dispatch: [u32; 3],
    pub(crate) workgroup_size: [u32; 3],
    pub(crate) workgroup_invocations: u32,
    /// Workgroup memory in one kernel.
    pub(crate) workgroup_bytes: u32,
    /// Storage buffers in one kernel.
    pub(crate) bindings: u32,
    pub(crate) binding_bytes: u64,
    /// A binding starts at a multiple of this power of two, which is at least 4.
    pub(crate) binding_alignment: u64,
    pub(crate) buffer_bytes: u64,
    pub(crate) block_bytes: u32,
}

impl Limits {
    pub(crate) fn check_workgroup(&self, kernel: &str, size: [u32; 3]) -> Result<(), Error> {
        for ((size, limit), axis) in size.into_iter().zip(self.workgroup_size).zip(AXES) {
            check(size, limit, || format!("invocations along {axis} in a workgroup of `{kernel}`"))?;
        }
        let invocations = size.into_iter().map(u64::from).fold(1, u64::saturating_mul);
        check(invocations, self.workgroup_invocations, || format!("invocations in a workgroup of `{kernel}`"))
    }

    pub(crate) fn check_interface(&self, interface: &Interface) -> Result<(), Error> {
        let kernel = interface.name;
        let slices = interface.parameters.iter().filter(|slot| matches!(slot.place, ParameterPlace::Slice { .. }));
        let records = usize::from(interface.record.is_some());
        check((slices.count() + records) as u64, self.bindings, || {
            format!("buffers in `{kernel}`{}", if records > 0 { " (one holds its panics)" } else { "" })
        })?;
        check(interface.workgroup_bytes, self.workgroup_bytes, || format!("bytes of workgroup memory in `{kernel}`"))?;
        check(interface.block_size, self.block_bytes, || format!("bytes of arguments to `{kernel}`"))
    }

    pub(crate) fn check_binding(&self, kernel: &str, name: &str, extent: Extent) -> Result<(), Error> {
        let bytes = extent.padded_bytes() as u64;
        check(bytes, self.binding_bytes, || format!("bytes in the buffer `{name}` of `{kernel}`"))?;
        check(extent.len as u64, u32::MAX, || format!("elements in the buffer `{name}` of `{kernel}`"))
    }
}

/// Fails if `requested` is above `limit`.
pub(crate) fn check(requested: impl Into<u64>, limit: impl Into<u64>, what: impl Fn() -> String) -> Result<(), Error> {
    let (requested, limit) = (requested.into(), limit.into());
    if requested > limit { Err(Error::limit(what(), requested, limit)) } else { Ok(()) }
}

#[cfg(test)]
mod tests {
    use spirula_compiler::interface::{ParameterSlot, Record};

    use super::*;

    /// The least that Vulkan promises.
    const SMALL: Limits = Limits {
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

    fn interface(slices: u32, block_size: u32) -> Interface {
        let place = |binding| ParameterPlace::Slice { binding, len_offset: 0, start_offset: None, writable: false };
        Interface {
            name: "k",
            workgroup_size: [1; 3],
            parameters: (0..slices).map(|binding| ParameterSlot { name: "x", place: place(binding) }).collect(),
            workgroup_bytes: 0,
            global_offset_offset: None,
            block_size,
            block_binding: None,
            base_workgroup_offset: None,
            workgroup_count_offset: None,
            record: Some(Record { binding: slices, log: 0, len: 0, sites: Vec::new() }.into()),
        }
    }

    #[test]
    fn the_panic_record_counts_as_a_buffer() {
        assert_eq!(SMALL.check_interface(&interface(3, 4)), Ok(()));
        let message = SMALL.check_interface(&interface(4, 4)).unwrap_err().to_string();
        assert_eq!(message, "too many buffers in `k` (one holds its panics): 5, and the limit is 4");
    }

    #[test]
    fn the_argument_block_has_a_limit() {
        assert_eq!(SMALL.check_interface(&interface(1, 16_384)), Ok(()));
        let error = Error::limit("bytes of arguments to `k`", 16_388, 16_384);
        assert_eq!(SMALL.check_interface(&interface(1, 16_388)), Err(error));
    }

    #[test]
    fn a_binding_has_limits_on_bytes_and_elements() {
        let bytes = |len| Extent { len, element_size: 1 };
        assert_eq!(SMALL.check_binding("k", "x", bytes(1 << 27)), Ok(()));
        let error = Error::limit("bytes in the buffer `x` of `k`", (1 << 27) + 4, 1 << 27);
        assert_eq!(SMALL.check_binding("k", "x", bytes((1 << 27) + 1)), Err(error));
        let error = Error::limit("elements in the buffer `x` of `k`", 1 << 32, u32::MAX.into());
        assert_eq!(Limits { binding_bytes: u64::MAX, ..SMALL }.check_binding("k", "x", bytes(1 << 32)), Err(error));
    }
}
