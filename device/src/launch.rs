//! From a kernel, a grid and arguments to dispatches.

use std::sync::Arc;

use spirula_compiler::Kernel;
use spirula_runtime::Error;

use crate::backend::{Binding, Dispatch};
use crate::bind::{Bound, bind};
use crate::device::Shared;
use crate::grid::{Placed, Tile, tiles};
use crate::image::bind_handles;
use crate::indirect::{Guard, Size};
use crate::parameter::Argument;
use crate::pipelines::Prepared;
use crate::record::Watch;
use crate::sequence::Command;
use crate::{Device, LaunchSize};

/// Queues `kernel` on `device`.
pub fn launch(device: &Device, kernel: &Kernel, size: LaunchSize, arguments: &[Argument<'_>]) -> Result<(), Error> {
    let prepared = device.pipelines.get(&*device.shared.backend, kernel)?;
    let interface = &prepared.interface;
    let mut bound = bind(device, interface, arguments)?;
    bind_handles(device, interface, arguments, &mut bound)?;
    let (grid, guard) = match &size.0 {
        Size::Direct(grid) => (grid.place(interface.name, interface.workgroup_size)?, None),
        // A count of zero in the block has the kernel ask the device.
        Size::Indirect(request) => (Placed::default(), Some(Box::new(Guard::new(device, request, interface)?))),
    };
    bound.block.set_words(interface.workgroup_count_offset, grid.workgroups);
    bound.block.set_words(interface.global_offset_offset, grid.offset);
    device.shared.queue(Command::Launch(Launch { prepared, bound, workgroups: grid.workgroups, guard }))
}

/// A launch that has passed every check, and can run any number of times.
pub(crate) struct Launch {
    prepared: Arc<Prepared>,
    bound: Bound,
    workgroups: [u32; 3],
    /// What counts the workgroups instead, if the launch is indirect.
    guard: Option<Box<Guard>>,
}

impl Launch {
    pub(crate) fn buffers(&self) -> &[Binding] {
        &self.bound.buffers
    }

    pub(crate) fn writes_textures(&self) -> bool {
        self.prepared.interface.handles.iter().any(|handle| handle.is_written)
    }

    pub(crate) fn run(&self, device: &Shared) -> Result<(), Error> {
        let (Prepared { pipeline, interface }, Bound { block, buffers, handles, written }) =
            (&*self.prepared, &self.bound);
        let watch = (interface.record.as_ref())
            .map(|record| Arc::new(Watch::new(&device.reports, interface.name, record, written.clone())));
        let timer = device.timer(interface.name);
        let (watch, timer) = (watch.as_ref(), timer.as_ref());
        let whole = Dispatch { pipeline, workgroups: self.workgroups, block: &block.0, buffers, handles, watch, timer };
        let run_tile = |tile: Tile| {
            let moved = (tile.base != [0; 3]).then(|| {
                let mut block = block.clone();
                block.set_words(interface.base_workgroup_offset, tile.base);
                block
            });
            let block = &moved.as_ref().unwrap_or(block).0;
            device.backend.dispatch(&Dispatch { workgroups: tile.counts, block, ..whole })
        };
        let outcome = match &self.guard {
            Some(guard) => (guard.run(device, interface.name, written.clone()))
                .and_then(|()| device.backend.dispatch_indirect(&whole, &guard.workgroups)),
            None => tiles(self.workgroups, device.backend.limits().dispatch).try_for_each(run_tile),
        };
        // Like a panic, it stays with the launch's buffers.
        if let Err(defect @ Error::Defect { .. }) = outcome {
            device.reports.panics.push(Box::new(|| defect), written.clone());
            return Ok(());
        }
        outcome
    }
}
