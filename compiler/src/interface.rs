//! How a host feeds a compiled kernel: bindings, the argument block and the panic buffer.

use crate::handle::HandleType;
use crate::layout::Layout;
use crate::{KernelParameter, Message, ParameterType};
use spirula_runtime::SourceLocation;
use std::sync::Arc;

/// The most bytes of push constants that every Vulkan device takes. A larger argument block is a uniform buffer.
pub const PUSH_CONSTANT_BYTES: u32 = 128;

/// Everything but the code of a compiled kernel. All bindings are in [the stage's set](crate::stage::Stage::group), and
/// offsets are in bytes.
#[derive(Clone, Debug, Default)]
pub struct Interface {
    /// The name of the kernel and of its entry point.
    pub name: &'static str,
    /// The invocations in one workgroup.
    pub workgroup_size: [u32; 3],
    /// The invocations in one subgroup, if the kernel asks.
    pub subgroup_size: Option<u32>,
    /// The bytes of workgroup memory.
    pub workgroup_bytes: u64,
    /// The parameters that are in it.
    pub workgroup_variables: Vec<WorkgroupVariable>,
    /// The parameters that a launch passes, in order.
    pub parameters: Vec<ParameterSlot>,
    /// The storage buffers of a module that is no kernel, and so has no parameters, or the two of a [`Rehearsal`].
    pub other_buffers: Vec<StorageBuffer>,
    /// The samplers and images in the parameters, in order.
    pub handles: Vec<HandleSlot>,
    /// The size of the argument block, a multiple of 4. With 0 there is no block.
    pub block_size: u32,
    /// The uniform buffer that holds the argument block, or `None` for push constants.
    pub block_binding: Option<u32>,
    /// Where three `u32` say which workgroup of the whole launch is the first of this dispatch, if the kernel asks.
    pub base_workgroup_offset: Option<u32>,
    /// Where three `u32` count the workgroups of the whole launch, if the kernel asks. Zeros stand for the dispatch's.
    pub workgroup_count_offset: Option<u32>,
    /// Where three `u32` are added to each global id, if the kernel asks.
    pub global_offset_offset: Option<u32>,
    /// Where three `u32` count the invocations that were asked for, if the kernel may have to stop short of a workgroup.
    pub invocations: Option<Invocations>,
    /// What must hold of each launch.
    pub precondition: crate::precondition::Precondition,
    /// Whether it would be compiled otherwise for another [`GridKind`].
    pub depends_on_grid: bool,
    /// Whether it would be compiled otherwise for a target that is known to fuse a multiply-add.
    pub emulates_mul_add: bool,
    /// The large tables of constants, if the kernel has any in a buffer.
    pub tables: Option<Tables>,
    /// Where panics and prints go, if the kernel has any.
    pub panic_buffer: Option<Arc<PanicBuffer>>,
    /// For each binding, where an exported module has it instead. A launch has none of these.
    pub exported: Vec<ExportedBinding>,
}

impl Interface {
    /// The storage buffers: the slices, and then those that a launch adds.
    pub fn storage_buffers(&self) -> impl Iterator<Item = StorageBuffer> {
        let slices = self.parameters.iter().filter_map(|slot| match slot.place {
            ParameterPlace::Slice { binding, writable, .. } => Some(StorageBuffer { binding, is_writable: writable }),
            ParameterPlace::Value { .. } => None,
        });
        let panic_buffer =
            self.panic_buffer.as_ref().map(|it| StorageBuffer { binding: it.binding, is_writable: true });
        let counts = if let Some(Invocations::InBuffer { binding }) = self.invocations { Some(binding) } else { None };
        let read_only = self.tables.as_ref().map(|tables| tables.binding).into_iter().chain(counts);
        let given = slices.chain(self.other_buffers.iter().copied());
        given.chain(panic_buffer).chain(read_only.map(|binding| StorageBuffer { binding, is_writable: false }))
    }
}

/// What the rehearsal of a vertex shader is told, in a buffer. Another has the indices. Its grid is vertices by instances.
#[derive(Clone, Copy)]
pub struct Rehearsal {
    /// The first vertex, or the position of its index.
    pub first_vertex: u32,
    /// How many there are.
    pub vertices: u32,
    /// The first instance.
    pub first_instance: u32,
    /// The size of an index, or 0 if there are none.
    pub index_bytes: u32,
}

impl Rehearsal {
    /// The vertices in a workgroup.
    pub const WIDTH: u32 = 64;
    pub(crate) const FIRST_VERTEX: u32 = 0;
    pub(crate) const VERTICES: u32 = 1;
    pub(crate) const FIRST_INSTANCE: u32 = 2;
    pub(crate) const INDEX_BYTES: u32 = 3;

    /// The contents of its buffer.
    pub fn words(self) -> [u32; 4] {
        [self.first_vertex, self.vertices, self.first_instance, self.index_bytes]
    }
}

/// One storage buffer of a kernel.
#[derive(Clone, Copy, Debug)]
pub struct StorageBuffer {
    /// Its binding.
    pub binding: u32,
    /// Whether the kernel may write to it.
    pub is_writable: bool,
}

/// What is known of the size of a launch when its kernel is compiled.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum GridKind {
    /// It is whole workgroups.
    Workgroups,
    /// It is any number of invocations, which the host knows.
    #[default]
    Invocations,
    /// It is any number of invocations, which only the device knows.
    Indirect,
}

/// Where a kernel finds how many invocations were asked for.
#[derive(Clone, Copy, Debug)]
pub enum Invocations {
    /// In the argument block.
    InBlock {
        /// Where the counts start.
        offset: u32,
    },
    /// In a storage buffer of words, from [`Invocations::FIRST_WORD`].
    InBuffer {
        /// Its binding.
        binding: u32,
    },
}

impl Invocations {
    /// In a buffer they follow the three counts of workgroups.
    pub const FIRST_WORD: u32 = 3;
}

/// A storage buffer that the host fills once, and that the kernel only reads.
#[derive(Clone, Debug)]
pub struct Tables {
    /// Its binding.
    pub binding: u32,
    /// What it holds.
    pub words: Vec<u32>,
}

/// A binding of an exported module.
#[derive(Clone, Copy, Debug)]
pub struct ExportedBinding {
    /// Its descriptor set.
    pub group: u32,
    /// Its binding in that set.
    pub slot: u32,
    /// The index of the parameter that it is for. The argument block has none.
    pub parameter: Option<usize>,
}

/// A `#[workgroup]` parameter.
#[derive(Clone, Copy, Debug)]
pub struct WorkgroupVariable {
    /// Its name in the source, and that of its variable in the module.
    pub name: &'static str,
    /// Its type.
    pub layout: &'static Layout,
}

impl WorkgroupVariable {
    pub(crate) fn of(parameter: &KernelParameter) -> Option<Self> {
        let ParameterType::Workgroup { layout, .. } = parameter.ty else { return None };
        Some(Self { name: parameter.name, layout })
    }
}

/// Where one parameter goes.
#[derive(Clone, Debug)]
pub struct ParameterSlot {
    /// The parameter's name in the source.
    pub name: &'static str,
    /// Its place.
    pub place: ParameterPlace,
}

/// Where one sampler or image goes.
#[derive(Clone, Debug)]
pub struct HandleSlot {
    /// The parameter, and the fields and indices that lead to it.
    pub name: String,
    /// Its type.
    pub ty: HandleType,
    /// Its binding.
    pub binding: u32,
    /// Whether the kernel may store to it.
    pub is_written: bool,
    /// The indices of the handles that it may be sampled with.
    pub samplers: Vec<usize>,
}

/// The place of a parameter, by its kind.
#[derive(Clone, Copy, Debug)]
pub enum ParameterPlace {
    /// The value's bytes go into the argument block, followed by zeros up to a whole word.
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
        /// Where a `u32` counts the elements of the binding that come before the first. An exported kernel has none.
        start_offset: Option<u32>,
        /// Where two `u32` have the device address of the binding, if the kernel goes by that.
        address_offset: Option<u32>,
        /// Whether the kernel may write to it.
        writable: bool,
    },
}

/// Where a kernel reports its panic and its prints: a storage buffer that the host zeroes for each dispatch. Offsets in
/// it count words.
///
/// The first invocation to fail a check fills the first few. Prints are appended to the log, each as its site and
/// then its values. A site is stored as one more than its index, so that 0 is none.
#[derive(Clone, Debug)]
pub struct PanicBuffer {
    /// Its binding.
    pub binding: u32,
    /// Where the log starts.
    pub log: u32,
    /// Its length.
    pub len: u32,
    /// The checks and prints of the kernel.
    pub sites: Vec<Site>,
}

impl PanicBuffer {
    /// Where the log's length is. It is more than the log has room for if a print was lost.
    pub const LOGGED: u32 = 0;
    /// Where the site of the panic is.
    pub const SITE: u32 = 1;
    /// Where the three words of its invocation's global id are.
    pub const INVOCATION: u32 = 2;
    /// Where its values start.
    pub const VALUES: u32 = 5;

    /// Its size.
    pub fn bytes(&self) -> usize {
        4 * self.len as usize
    }
}

/// One check or print in the source.
#[derive(Clone, Debug)]
pub struct Site {
    /// What it says.
    pub message: Message,
    /// Whether it is a print to standard error.
    pub is_error: bool,
    /// The user's line.
    pub location: Option<SourceLocation>,
}
