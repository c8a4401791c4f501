//! From a kernel, a grid and arguments to dispatches.

use std::sync::Arc;

use spirula_compiler::Kernel;
use spirula_compiler::interface::Invocations;
use spirula_hal::Dispatch;
use spirula_runtime::Error;

use crate::bind::{BoundArguments, bind};
use crate::device::Device;
use crate::grid::{ResolvedGrid, Tile, tiles};
use crate::indirect::{Guard, LaunchSize, Size};
use crate::oversize::Oversize;
use crate::parameter::Argument;
use crate::pipelines::{Prepared, Work};
use crate::plain_launch::PlainLaunch;
use crate::sequence::Command;
use crate::shared::Shared;

/// Queues `kernel` on `device`.
pub fn launch(device: &Device, kernel: &Kernel, size: LaunchSize, arguments: &[Argument<'_>]) -> Result<(), Error> {
    let pipelines = device.pipelines.suited_to(arguments.iter());
    let oversize = Oversize::plan(device, kernel, arguments);
    let addressed = (!oversize.by_address.is_empty()).then(|| kernel.with_addresses(oversize.by_address.clone()));
    let kernel = addressed.as_ref().unwrap_or(kernel);
    let work = Work { grid: size.0.kind(kernel.workgroup_size()), ..Work::ANY };
    let mut prepared = None;
    if let Some(plain) = PlainLaunch::of(device, kernel, &size.0, arguments, &oversize) {
        let launch = &|known| plain.word(known);
        let work = Work { first_launch: Some(launch), ..work };
        prepared = Some(pipelines.for_launch(&device.shared, &kernel.without_offsets(), work)?);
        prepared.take_if(|it| !it.interface.precondition.holds(launch));
    }
    let prepared = prepared.map_or_else(|| pipelines.for_launch(&device.shared, kernel, work), Ok)?;
    let interface = &prepared.interface;
    let mut bound = bind(device, interface, prepared.tables.as_ref(), arguments, &oversize)?;
    let (grid, guard) = match &size.0 {
        Size::Direct(grid) => (grid.resolve(interface.name, interface.workgroup_size)?, None),
        // A count of zero in the block has the kernel ask the device.
        Size::Indirect(request) => {
            (ResolvedGrid::default(), Some(Box::new(Guard::new(device, request, interface, &mut bound)?)))
        }
    };
    bound.block.set_grid(interface, grid);
    let most_along_x = oversize.most_workgroups.unwrap_or(u32::MAX);
    device.shared.queue(Command::Launch(Launch { prepared, bound, workgroups: grid.workgroups, most_along_x, guard }))
}

/// A launch that has passed every check, and can run any number of times.
pub(crate) struct Launch {
    pub(crate) prepared: Arc<Prepared>,
    pub(crate) bound: BoundArguments,
    pub(crate) workgroups: [u32; 3],
    /// The most in one dispatch, for the sake of buffers that are bound in parts.
    pub(crate) most_along_x: u32,
    /// What counts the workgroups instead, if the launch is indirect.
    pub(crate) guard: Option<Box<Guard>>,
}

impl Launch {
    pub(crate) fn writes_textures(&self) -> bool {
        self.prepared.interface.handles.iter().any(|handle| handle.is_written)
    }

    pub(crate) fn run(&self, device: &Shared) -> Result<(), Error> {
        if self.guard.is_none() && self.workgroups.contains(&0) {
            device.timer(self.prepared.interface.name);
            return Ok(());
        }
        let Prepared { pipeline, interface, .. } = &*self.prepared;
        let BoundArguments { block, footprint, in_parts, .. } = &self.bound;
        let queued = device.reports.panics.queue(footprint.clone());
        let reader = device.reports.reader(interface.name, interface, &queued, None);
        let timer = device.timer(interface.name);
        let whole = Dispatch { timer: timer.as_ref(), ..self.bound.dispatch(pipeline, reader.as_ref()) };
        let run_tile = |tile: Tile| {
            if tile.base == [0; 3] && in_parts.is_empty() {
                return device.backend.dispatch(&Dispatch { workgroups: tile.counts, ..whole });
            }
            let mut block = block.clone();
            let mut buffers = whole.buffers.to_vec();
            block.set_words(interface.base_workgroup_offset, tile.base);
            in_parts
                .iter()
                .for_each(|it| it.narrow(tile.base[0]..tile.base[0] + tile.counts[0], &mut buffers, &mut block));
            device.backend.dispatch(&Dispatch { workgroups: tile.counts, block: &block.0, buffers: &buffers, ..whole })
        };
        let outcome = match &self.guard {
            Some(guard) => guard.run(device, interface.name, &queued).and_then(|()| match interface.invocations {
                // The kernel had no binding to spare for the counts, so they go through the host.
                Some(Invocations::InBlock { .. }) => guard.read(device).and_then(|grid| {
                    let mut block = block.clone();
                    block.set_grid(interface, grid);
                    let dispatch = Dispatch { workgroups: grid.workgroups, block: &block.0, ..whole };
                    if grid.workgroups.contains(&0) { Ok(()) } else { device.backend.dispatch(&dispatch) }
                }),
                _ => device.backend.dispatch_indirect(&whole, &guard.counts),
            }),
            None => {
                let [x, y, z] = device.backend.info().limits.dispatch;
                tiles(self.workgroups, [x.min(self.most_along_x), y, z]).try_for_each(run_tile)
            }
        };
        // Like a panic, it stays with the launch's buffers.
        if let Err(defect @ Error::Defect { .. }) = outcome {
            device.reports.panics.fail(&queued, interface.name, Box::new(move || defect.clone()));
            return Ok(());
        }
        outcome
    }
}
