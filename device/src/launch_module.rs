//! Launches a module that was built or read, where no compiler has checked what it does.

use std::sync::Arc;

use spirula_compiler::interface::{Interface, StorageBuffer};
use spirula_compiler::{Compiled, check_limit};
use spirula_hal::{Binding, check_binding};
use spirula_runtime::{Error, Misuse, ir::Module};

use crate::bind::{ArgumentBlock, BoundArguments};
use crate::buffer::Buffer;
use crate::device::Device;
use crate::grid::{AXES, Dimensions};
use crate::launch::Launch;
use crate::panics::{Footprint, Usage};
use crate::parameter::{Argument, Erased};
use crate::pipelines::Prepared;
use crate::sequence::Command;

/// A [`Buffer`] of any type of element, for [`Device::launch_module`].
pub trait AnyBuffer {
    #[doc(hidden)]
    fn erase(&mut self) -> Argument<'_>;
}

impl<T> AnyBuffer for Buffer<T> {
    fn erase(&mut self) -> Argument<'_> {
        Argument(Erased::Slice { raw: &self.raw, writable: true })
    }
}

impl Device {
    /// Queues so many `workgroups` of a compute shader in `module`, which each call verifies and compiles.
    ///
    /// `buffers` are its storage buffers, in the order of [`Module::bindings`]. `constants` are the bytes of its push
    /// constants or of its one uniform buffer. Specialisation constants have their defaults.
    ///
    /// # Safety
    ///
    /// Nothing checks the shader while it runs. It must stay inside its buffers and its arrays, fit the device's
    /// workgroup memory, and do nothing else that SPIR-V leaves undefined.
    ///
    /// # Errors
    ///
    /// The module is invalid or needs what the device lacks, it binds an image, the arguments don't fit it, or the
    /// workgroups are more than one dispatch takes.
    #[expect(unsafe_code, reason = "it passes the caller's promise on to the driver")]
    pub unsafe fn launch_module(
        &self,
        module: &Module,
        entry_point: &str,
        workgroups: impl Dimensions,
        buffers: &mut [&mut dyn AnyBuffer],
        constants: &[u8],
    ) -> Result<(), Error> {
        let backend = &self.shared.backend;
        let workgroups = workgroups.padded(1);
        for ((count, limit), axis) in workgroups.into_iter().zip(backend.info().limits.dispatch).zip(AXES) {
            check_limit(count as u64, limit, || format!("workgroups along {axis} in a launch of `{entry_point}`"))?;
        }
        let compiled = Compiled::adopt(module, entry_point, self.target(), backend.info().api)?;
        backend.info().limits.check_interface(&compiled.interface)?;
        let bound = self.bind_buffers(entry_point, &compiled.interface, buffers, constants)?;
        let pipeline = backend.pipeline(&compiled)?;
        let prepared = Arc::new(Prepared { pipeline, interface: compiled.interface, tables: None });
        let workgroups = workgroups.map(|count| count as u32);
        self.shared.queue(Command::Launch(Launch { prepared, bound, workgroups, most_along_x: u32::MAX, guard: None }))
    }

    fn bind_buffers(
        &self,
        name: &str,
        interface: &Interface,
        buffers: &mut [&mut dyn AnyBuffer],
        constants: &[u8],
    ) -> Result<BoundArguments, Error> {
        let mut block = constants.to_vec();
        block.resize(constants.len().next_multiple_of(4), 0);
        let block_size = interface.block_size as usize;
        for (what, expected, found) in
            [("buffers", interface.other_buffers.len(), buffers.len()), ("bytes of constants", block_size, block.len())]
        {
            if expected != found {
                let message = format!("`{name}` takes {expected} {what}, not {found}");
                return Err(Misuse::WrongLength { expected, found }.error(message));
            }
        }
        let mut bindings = Vec::new();
        let mut footprint = Footprint::default();
        for (index, (&StorageBuffer { binding, is_writable }, buffer)) in
            interface.other_buffers.iter().zip(buffers).enumerate()
        {
            let Erased::Slice { raw, .. } = buffer.erase().0 else {
                return Err(Misuse::Mismatch.error(format!("argument {index} of `{name}` is no buffer")));
            };
            raw.check_device(&self.shared, || format!("buffer {index} of `{name}`"))?;
            let extent = raw.storage.extent;
            check_binding(self.target(), name, &index.to_string(), extent)?;
            let whole = Binding::read_only(binding, raw.storage.memory.clone(), extent);
            bindings.push(Binding { bytes: 0..extent.padded_bytes(), writable: is_writable, ..whole });
            footprint.add(&raw.storage.taints, if is_writable { Usage::Change } else { Usage::Read });
        }
        Ok(BoundArguments {
            block: ArgumentBlock(block),
            buffers: bindings,
            handles: Vec::new(),
            footprint,
            in_parts: Vec::new(),
            scratch: Vec::new(),
        })
    }
}
