//! From a kernel and its arguments to dispatches: the pipeline cache, the checks and the argument block.

use std::any::TypeId;
use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use spirula_compiler::Kernel;
use spirula_compiler::interface::{Interface, ParameterPlace};
use spirula_runtime::Error;

use crate::backend::{Backend, Binding, Dispatch, Pipeline};
use crate::buffer::Storage;
use crate::device::Shared;
use crate::grid::tiles;
use crate::parameter::{Argument, Erased};
use crate::record::Watch;
use crate::{Device, Grid, lock};

/// Queues `kernel` on `device`.
pub fn launch(device: &Device, kernel: &Kernel, grid: Grid, arguments: &[Argument<'_>]) -> Result<(), Error> {
    let device = &device.shared;
    let prepared = device.pipelines.get(&*device.backend, kernel)?;
    let interface = &prepared.interface;
    let Bound { mut block, buffers, written } = bind(device, interface, arguments)?;

    let counts = grid.workgroup_counts(interface.name, interface.workgroup_size)?;
    block.set_words(interface.workgroup_count_offset, &counts);
    let watch =
        interface.record.as_ref().map(|record| Arc::new(Watch::new(&device.reports, interface.name, record, written)));
    for tile in tiles(counts, device.backend.limits().dispatch) {
        block.set_words(interface.base_workgroup_offset, &tile.base);
        device.backend.dispatch(&Dispatch {
            pipeline: &prepared.pipeline,
            workgroups: tile.counts,
            block: &block.0,
            buffers: &buffers,
            watch: watch.as_ref(),
        })?;
    }
    Ok(())
}

/// The kernels that a device has compiled.
#[derive(Default)]
pub(crate) struct PipelineCache(Mutex<HashMap<TypeId, Arc<Prepared>>>);

struct Prepared {
    pipeline: Pipeline,
    interface: Interface,
}

impl PipelineCache {
    fn get(&self, backend: &dyn Backend, kernel: &Kernel) -> Result<Arc<Prepared>, Error> {
        if let Some(prepared) = lock(&self.0).get(&kernel.id()) {
            return Ok(prepared.clone());
        }
        // Outside the lock: two threads may compile one kernel, but none waits for another's.
        backend.limits().check_workgroup(kernel.name(), kernel.workgroup_size())?;
        // This is the only way for a module to reach a back end, and `compile` ends by verifying it.
        let compiled = kernel.compile(backend.target())?;
        backend.limits().check_interface(&compiled.interface)?;
        let prepared = Prepared { pipeline: backend.pipeline(&compiled)?, interface: compiled.interface };
        Ok(lock(&self.0).entry(kernel.id()).or_insert(Arc::new(prepared)).clone())
    }
}

/// The bytes of an argument block.
struct Block(Vec<u8>);

impl Block {
    fn set(&mut self, offset: u32, bytes: &[u8]) {
        self.0[offset as usize..][..bytes.len()].copy_from_slice(bytes);
    }

    /// Sets words that the kernel may not have asked for.
    fn set_words(&mut self, offset: Option<u32>, words: &[u32; 3]) {
        if let Some(offset) = offset {
            self.set(offset, words.map(u32::to_ne_bytes).as_flattened());
        }
    }
}

/// The arguments of a launch, each in its place.
struct Bound<'a> {
    block: Block,
    buffers: Vec<Binding<'a>>,
    /// The buffers that a panic stays with.
    written: Vec<std::sync::Weak<()>>,
}

fn bind<'a>(device: &Arc<Shared>, interface: &Interface, arguments: &[Argument<'a>]) -> Result<Bound<'a>, Error> {
    let kernel = interface.name;
    if arguments.len() != interface.parameters.len() {
        let (expected, found) = (interface.parameters.len(), arguments.len());
        return Err(Error::Argument(format!("`{kernel}` takes {expected} arguments, not {found}")));
    }
    let block = Block(vec![0; interface.block_size as usize]);
    let mut bound = Bound { block, buffers: Vec::new(), written: Vec::new() };
    for (slot, Argument(argument)) in interface.parameters.iter().zip(arguments) {
        let name = slot.name;
        match (slot.place, argument) {
            (ParameterPlace::Value { offset }, Erased::Value(bytes)) => bound.block.set(offset, bytes),
            (ParameterPlace::Value { .. }, Erased::TooWide(value)) => {
                return Err(Error::Argument(format!(
                    "`{name}` of `{kernel}` is {value}, but `usize` and `isize` have 32 bits in a kernel; \
                     use `u64` or `i64`"
                )));
            }
            (
                ParameterPlace::Slice { binding, len_offset, writable, .. },
                &Erased::Slice { storage, writable: lent_mutably },
            ) if lent_mutably || !writable => {
                check_buffer(device, storage, kernel, name)?;
                bound.block.set(len_offset, &(storage.extent.len as u32).to_ne_bytes());
                bound.buffers.push(Binding { binding, memory: &storage.memory, writable });
                if lent_mutably && interface.record.is_some() {
                    bound.written.push(storage.id.downgrade());
                }
            }
            _ => return Err(Error::Argument(format!("the argument for `{name}` of `{kernel}` is of the wrong kind"))),
        }
    }
    Ok(bound)
}

fn check_buffer(device: &Arc<Shared>, storage: &Storage, kernel: &str, name: &str) -> Result<(), Error> {
    if !Arc::ptr_eq(device, &storage.device) {
        return Err(Error::Argument(format!(
            "the buffer `{name}` of `{kernel}` is from another device ({}); upload it to this one ({})",
            storage.device.backend.name(),
            device.backend.name(),
        )));
    }
    device.backend.limits().check_binding(kernel, name, storage.extent)
}
