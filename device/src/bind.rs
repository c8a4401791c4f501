//! Checks the arguments of a launch, and puts each in its place: the argument block or a binding.

use std::ops::Range;
use std::sync::Arc;

use spirula_compiler::check_limit;
use spirula_compiler::interface::{Interface, Invocations, ParameterPlace};
use spirula_hal::{Binding, BoundHandle, Dispatch, Extent, PanicReader, Pipeline, check_binding};
use spirula_runtime::{Error, Misuse};

use crate::bind_handles::bind_handles;
use crate::device::Device;
use crate::element::TooWide;
use crate::grid::ResolvedGrid;
use crate::oversize::{InParts, Oversize};
use crate::panics::{Footprint, Usage};
use crate::parameter::{Argument, Erased};
use crate::raw_slice::Storage;

/// A kernel counts the bytes of a buffer in a word.
const MOST_ADDRESSED_BYTES: u32 = u32::MAX;

/// The bytes of an argument block.
#[derive(Clone)]
pub(crate) struct ArgumentBlock(pub(crate) Vec<u8>);

impl ArgumentBlock {
    pub(crate) fn set(&mut self, offset: u32, bytes: &[u8]) {
        self.0[offset as usize..][..bytes.len()].copy_from_slice(bytes);
    }

    /// Sets what the kernel asks of its grid.
    pub(crate) fn set_grid(&mut self, interface: &Interface, grid: ResolvedGrid) {
        self.set_words(interface.workgroup_count_offset, grid.workgroups);
        self.set_words(interface.global_offset_offset, grid.offset);
        if let Some(Invocations::InBlock { offset }) = interface.invocations {
            self.set_words(Some(offset), grid.invocations);
        }
    }

    /// Sets words that the kernel may not have asked for.
    pub(crate) fn set_words(&mut self, offset: Option<u32>, words: [u32; 3]) {
        if let Some(offset) = offset {
            self.set(offset, words.map(u32::to_ne_bytes).as_flattened());
        }
    }
}

/// The arguments of a launch, each in its place.
pub(crate) struct BoundArguments {
    pub(crate) block: ArgumentBlock,
    pub(crate) buffers: Vec<Binding>,
    pub(crate) handles: Vec<BoundHandle>,
    pub(crate) footprint: Footprint,
    pub(crate) in_parts: Vec<InParts>,
    /// The scratch memory among the buffers, which must not go back to the pool while a recording has it.
    pub(crate) scratch: Vec<Arc<Storage>>,
}

impl BoundArguments {
    /// One workgroup of `pipeline` with these arguments, untimed.
    pub(crate) fn dispatch<'a>(
        &'a self,
        pipeline: &'a Pipeline,
        reader: Option<&'a Arc<dyn PanicReader>>,
    ) -> Dispatch<'a> {
        let Self { block: ArgumentBlock(block), buffers, handles, .. } = self;
        Dispatch { pipeline, workgroups: [1; 3], block, buffers, handles, panic_reader: reader, timer: None }
    }
}

/// `tables` is the buffer of the kernel's large constants, if it has one.
pub(crate) fn bind(
    device: &Device,
    interface: &Interface,
    tables: Option<&Binding>,
    arguments: &[Argument<'_>],
    oversize: &Oversize,
) -> Result<BoundArguments, Error> {
    let kernel = interface.name;
    if arguments.len() != interface.parameters.len() {
        let expected = interface.parameters.len();
        let found = arguments.len();
        return Err(Misuse::WrongLength { expected, found }
            .error(format!("`{kernel}` takes {expected} arguments, not {found}")));
    }
    let block = ArgumentBlock(vec![0; interface.block_size as usize]);
    let mut bound = BoundArguments {
        scratch: Vec::new(),
        block,
        buffers: Vec::new(),
        handles: Vec::new(),
        footprint: Footprint::default(),
        in_parts: Vec::new(),
    };
    let placeholder = |binding, size| device.pipelines.placeholders.bind(&*device.shared.backend, binding, size);
    for (position, (slot, Argument(argument))) in interface.parameters.iter().zip(arguments).enumerate() {
        let name = slot.name;
        match (slot.place, argument) {
            (ParameterPlace::Value { offset }, Erased::Value(bytes, _)) => bound.block.set(offset, bytes),
            (ParameterPlace::Value { .. }, Erased::TooWide(TooWide(value))) => {
                return Err(Misuse::TooWide.error(format!(
                    "`{name}` of `{kernel}` is {value}, but `usize` and `isize` are passed in 32 bits; \
                     use `u64` or `i64`"
                )));
            }
            (
                ParameterPlace::Slice { binding, len_offset, start_offset, address_offset, writable },
                &Erased::Slice { raw, writable: lent_mutably },
            ) if lent_mutably || !writable => {
                raw.check_device(&device.shared, || format!("the buffer `{name}` of `{kernel}`"))?;
                let elements = raw.elements(|| format!("the view `{name}` of `{kernel}`"))?;
                let element_size = raw.element_size;
                let Window { first, skipped, extent } = Window::around(device, elements.clone(), element_size);
                let mut bound_extent = extent;
                if let Some((per_workgroup, start_offset)) = oversize.share_of(position).zip(start_offset) {
                    check_limit(extent.len as u64, u32::MAX, || {
                        format!("elements in the buffer `{name}` of `{kernel}`")
                    })?;
                    let step = Window::step(device, element_size) as usize;
                    let buffer = bound.buffers.len();
                    bound.in_parts.push(InParts { buffer, view: elements, per_workgroup, step, start_offset });
                } else if let Some((offset, address)) = address_offset
                    .and_then(|offset| Some((offset, device.shared.backend.address(&raw.storage.memory)?)))
                {
                    let what = || format!("bytes in the buffer `{name}` of `{kernel}`");
                    check_limit(extent.padded_bytes() as u64, MOST_ADDRESSED_BYTES, what)?;
                    bound.block.set(offset, &(address + (first * element_size) as u64).to_ne_bytes());
                    bound_extent.len = 0;
                } else {
                    check_binding(device.target(), kernel, name, extent)?;
                }
                bound.block.set(len_offset, &((extent.len - skipped) as u32).to_ne_bytes());
                start_offset.into_iter().for_each(|offset| bound.block.set(offset, &(skipped as u32).to_ne_bytes()));
                // After a user's pass, a write to an empty view is clamped to the first element of its binding.
                let is_clamped = writable && extent.bytes() == 0 && !device.pipelines.options.passes.is_empty();
                // After a cast, that element may be larger than the whole buffer.
                let memory = if is_clamped || extent.padded_bytes() > raw.storage.extent.padded_bytes() {
                    placeholder(binding, element_size)?.memory
                } else {
                    raw.storage.memory.clone()
                };
                let start = first * extent.element_size;
                let bytes = start..start + bound_extent.padded_bytes();
                let view = start + skipped * element_size..start + extent.bytes();
                bound.buffers.push(Binding { binding, memory, bytes, view, element_size, writable });
                bound.scratch.extend(raw.storage.scratch_capacity.map(|_| raw.storage.clone()));
                bound.footprint.add(&raw.storage.taints, if lent_mutably { Usage::Change } else { Usage::Read });
            }
            (ParameterPlace::Slice { binding, writable, .. }, &Erased::AbsentSlice { element_size }) => {
                bound.buffers.push(Binding { writable, ..placeholder(binding, element_size)? });
            }
            _ => {
                return Err(
                    Misuse::Mismatch.error(format!("the argument for `{name}` of `{kernel}` is of the wrong kind"))
                );
            }
        }
    }
    bound.buffers.extend(tables.cloned());
    bound.handles = bind_handles(&device.shared, interface, arguments, &mut bound.footprint)?;
    Ok(bound)
}

/// The elements that are bound for a view. They start a little before it if the device can't bind from just there.
pub(crate) struct Window {
    first: usize,
    /// How many come before the view.
    pub(crate) skipped: usize,
    pub(crate) extent: Extent,
}

impl Window {
    /// The fewest elements that make a multiple of the device's alignment.
    pub(crate) fn step(device: &Device, element_size: usize) -> u64 {
        let alignment = device.shared.backend.info().limits.binding_alignment;
        alignment.checked_shr(element_size.trailing_zeros()).unwrap_or(0).max(1)
    }

    pub(crate) fn around(device: &Device, elements: Range<usize>, element_size: usize) -> Self {
        // An empty view may lie at the very end, where there is nothing to bind.
        let elements = if elements.is_empty() { 0..0 } else { elements };
        let skipped = (elements.start as u64 % Self::step(device, element_size)) as usize;
        Self {
            first: elements.start - skipped,
            skipped,
            extent: Extent { len: skipped + elements.len(), element_size },
        }
    }
}
