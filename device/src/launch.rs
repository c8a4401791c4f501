//! From a kernel, a grid and arguments to dispatches.

use std::sync::Arc;

use spirula_compiler::Kernel;
use spirula_runtime::Error;

use crate::backend::Dispatch;
use crate::bind::{Bound, bind};
use crate::device::Shared;
use crate::grid::tiles;
use crate::parameter::Argument;
use crate::pipelines::Prepared;
use crate::record::Watch;
use crate::sequence::Command;
use crate::{Device, Grid};

/// Queues `kernel` on `device`.
pub fn launch(device: &Device, kernel: &Kernel, grid: Grid, arguments: &[Argument<'_>]) -> Result<(), Error> {
    let prepared = device.pipelines.get(&*device.shared.backend, kernel)?;
    let interface = &prepared.interface;
    let mut bound = bind(&device.shared, interface, arguments)?;
    let grid = grid.place(interface.name, interface.workgroup_size)?;
    bound.block.set_words(interface.workgroup_count_offset, grid.workgroups);
    bound.block.set_words(interface.global_offset_offset, grid.offset);
    device.shared.queue(Command::Launch(Launch { prepared, bound, workgroups: grid.workgroups }))
}

/// A launch that has passed every check, and can run any number of times.
pub(crate) struct Launch {
    prepared: Arc<Prepared>,
    bound: Bound,
    workgroups: [u32; 3],
}

impl Launch {
    pub(crate) fn run(&self, device: &Shared) -> Result<(), Error> {
        let (Prepared { pipeline, interface }, Bound { block, buffers, written }) = (&*self.prepared, &self.bound);
        let watch = (interface.record.as_ref())
            .map(|record| Arc::new(Watch::new(&device.reports, interface.name, record, written.clone())));
        let timer = device.timer(interface.name);
        let (watch, timer) = (watch.as_ref(), timer.as_ref());
        let whole = Dispatch { pipeline, workgroups: self.workgroups, block: &block.0, buffers, watch, timer };
        let outcome = tiles(self.workgroups, device.backend.limits().dispatch).try_for_each(|tile| {
            let moved = (tile.base != [0; 3]).then(|| {
                let mut block = block.clone();
                block.set_words(interface.base_workgroup_offset, tile.base);
                block
            });
            let block = &moved.as_ref().unwrap_or(block).0;
            device.backend.dispatch(&Dispatch { workgroups: tile.counts, block, ..whole })
        });
        // Like a panic, it stays with the launch's buffers.
        if let Err(defect @ Error::Defect { .. }) = outcome {
            device.reports.panics.push(Box::new(|| defect), written.clone());
            return Ok(());
        }
        outcome
    }
}
