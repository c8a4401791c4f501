//! Buffers that are larger than one binding.
//!
//! If each invocation has its own elements of one, the launch is split, and each dispatch binds its part. Any other is
//! reached by its device address, where the target has those.

use std::ops::Range;

use spirula_compiler::{Kernel, ParameterType, Share};
use spirula_hal::{Binding, Extent};
use spirula_runtime::Capability;

use crate::bind::{ArgumentBlock, Window};
use crate::device::Device;
use crate::parameter::{Argument, Erased};

/// What is done about the large buffers of one launch.
#[derive(Default)]
pub(crate) struct Oversize {
    /// By the index among all parameters.
    pub(crate) by_address: Vec<usize>,
    /// The index among the arguments, and the elements that one workgroup has.
    pub(crate) in_parts: Vec<(usize, usize)>,
    /// The most workgroups in one dispatch.
    pub(crate) most_workgroups: Option<u32>,
}

impl Oversize {
    /// A buffer that neither way suits is left for binding to refuse.
    pub(crate) fn plan(device: &Device, kernel: &Kernel, arguments: &[Argument<'_>]) -> Self {
        let mut plan = Self::default();
        let target = device.target();
        let limit = target.limits().buffer_bytes;
        let passed = kernel.parameters().iter().enumerate().filter(|(_, parameter)| parameter.ty.is_passed());
        for (position, ((index, parameter), Argument(argument))) in passed.zip(arguments).enumerate() {
            let (ParameterType::Slice { share, .. }, Erased::Slice { raw, .. }) = (parameter.ty, argument) else {
                continue;
            };
            let size = raw.element_size;
            // What a user's pass leaves is kept inside one whole binding.
            let is_large = |view| Window::around(device, view, size).extent.padded_bytes() as u64 > limit;
            if !raw.elements(String::new).is_ok_and(is_large) || !device.pipelines.options.passes.is_empty() {
                continue;
            }
            let own = match share {
                Share::Element | Share::Copy => Some(1),
                Share::Chunk(len) => Some(len as usize),
                _ => None,
            };
            let room = ((limit & !3) / size.max(1) as u64).saturating_sub(Window::step(device, size) - 1);
            match own.map(|own| own.saturating_mul(kernel.workgroup_size()[0] as usize)) {
                Some(elements) if let workgroups @ 1.. = (room / elements as u64).min(u32::MAX.into()) as u32 => {
                    plan.in_parts.push((position, elements));
                    plan.most_workgroups = Some(plan.most_workgroups.map_or(workgroups, |it| it.min(workgroups)));
                }
                _ if target.has(Capability::PhysicalStorageBufferAddresses) => plan.by_address.push(index),
                _ => {}
            }
        }
        // A launch that is split would hide the races between its parts, and the executor binds any size.
        plan.most_workgroups.take_if(|_| device.shared.backend.finds_races());
        plan
    }

    /// The elements for each workgroup, if the argument at this position is bound in parts.
    pub(crate) fn share_of(&self, position: usize) -> Option<usize> {
        self.in_parts.iter().find(|it| it.0 == position).map(|it| it.1)
    }
}

/// A buffer of which each dispatch binds only the elements of its own workgroups.
pub(crate) struct InParts {
    /// Its index among the bindings.
    pub(crate) buffer: usize,
    pub(crate) view: Range<usize>,
    pub(crate) per_workgroup: usize,
    /// A binding starts at a multiple of this many elements.
    pub(crate) step: usize,
    pub(crate) start_offset: u32,
}

impl InParts {
    /// Binds the part for these `workgroups`. The kernel still counts from the view's start, so its offset wraps.
    pub(crate) fn narrow(&self, workgroups: Range<u32>, buffers: &mut [Binding], block: &mut ArgumentBlock) {
        let [start, end] = [workgroups.start, workgroups.end]
            .map(|count| self.view.end.min(self.view.start + count as usize * self.per_workgroup));
        let first = start - start % self.step;
        let binding = &mut buffers[self.buffer];
        let element_size = binding.element_size;
        let extent = Extent { len: end - first, element_size };
        binding.bytes = first * element_size..first * element_size + extent.padded_bytes();
        binding.view = start * element_size..end * element_size;
        block.set(self.start_offset, &(self.view.start.wrapping_sub(first) as u32).to_ne_bytes());
    }
}
