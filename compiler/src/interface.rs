//! How a host feeds a compiled kernel: bindings, the argument block and the panic record.

use spirula_runtime::SourceLocation;

/// The most bytes of push constants that every Vulkan device takes. A larger argument block is a uniform buffer.
pub const PUSH_CONSTANT_BYTES: u32 = 128;

/// Everything but the code of a compiled kernel. All bindings are in descriptor set 0, and offsets are in bytes.
#[derive(Clone, Debug)]
pub struct Interface {
    /// The name of the kernel and of its entry point.
    pub name: &'static str,
    /// The invocations in one workgroup.
    pub workgroup_size: [u32; 3],
    /// The kernel's parameters, in order.
    pub parameters: Vec<ParameterSlot>,
    /// The size of the argument block, a multiple of 4. With 0 there is no block.
    pub block_size: u32,
    /// The uniform buffer that holds the argument block, or `None` for push constants.
    pub block_binding: Option<u32>,
    /// Where three `u32` say which workgroup of the whole launch is the first of this dispatch, if the kernel asks.
    pub base_workgroup_offset: Option<u32>,
    /// Where three `u32` count the workgroups of the whole launch, if the kernel asks.
    pub workgroup_count_offset: Option<u32>,
    /// Where panics go, if the kernel has a check that can fail.
    pub panics: Option<Panics>,
}

/// Where one parameter goes.
#[derive(Clone, Debug)]
pub struct ParameterSlot {
    /// The parameter's name in the source.
    pub name: &'static str,
    /// Its place.
    pub place: ParameterPlace,
}

/// The place of a parameter, by its kind.
#[derive(Clone, Copy, Debug)]
pub enum ParameterPlace {
    /// The host's bytes go into the argument block, followed by zeros up to a whole word.
    Value {
        /// Where they start.
        offset: u32,
    },
    /// A storage buffer.
    Slice {
        /// Its binding.
        binding: u32,
        /// Where a `u32` counts the elements.
        len_offset: u32,
        /// Whether the kernel may write to it.
        writable: bool,
    },
}

/// A storage buffer that holds one [`PanicRecord`], zeroed by the host.
#[derive(Clone, Debug)]
pub struct Panics {
    /// Its binding.
    pub binding: u32,
    /// The checks of the kernel.
    pub sites: Vec<PanicSite>,
}

/// What the first invocation to fail a check leaves behind.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct PanicRecord {
    /// 0 while no check has failed, then one more than an index into [`Panics::sites`].
    pub site: u32,
    /// The global id of the invocation.
    pub invocation: [u32; 3],
    /// The values that the message shows.
    pub values: [u32; 4],
}

/// One check in the source.
#[derive(Clone, Debug, PartialEq)]
pub struct PanicSite {
    /// Rust's message, with `{}` for each value.
    pub template: String,
    /// The user's line.
    pub location: SourceLocation,
}

impl PanicSite {
    /// The message, with the values of `record` filled in.
    pub fn message(&self, record: &PanicRecord) -> String {
        record.values.iter().fold(self.template.clone(), |text, value| text.replacen("{}", &value.to_string(), 1))
    }
}
