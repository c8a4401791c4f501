//! Launches whose size is in a buffer. A driver needn't survive counts beyond its limits, so a small kernel checks
//! them first, and writes what the driver sees to a buffer that nobody else can reach.

use std::fmt;
use std::sync::Arc;

use spirula_compiler::Kernel;
use spirula_compiler::interface::{GridKind, Interface, Invocations};
use spirula_hal::{Address, Binding, Extent, Memory};
use spirula_runtime::{Error, Misuse};

use crate::bind::{BoundArguments, bind};
use crate::buffer::BufferSlice;
use crate::device::Device;
use crate::grid::{AXES, Grid, ResolvedGrid, Unit};
use crate::panics::{Explain, Queued, Usage};
use crate::parameter::{Argument, Erased, Parameter};
use crate::pipelines::Prepared;
use crate::pipelines::Work;
use crate::raw_slice::RawSlice;
use crate::shared::Shared;

/// What the guard leaves: three counts of workgroups, and then the three of invocations.
const COUNTS: Extent = Extent::of_words(6);

/// What `launch` takes for its size: a `usize`, an array of them, a [`Grid`] or an `IndirectGrid`.
#[derive(Clone)]
pub struct LaunchSize(pub(crate) Size);

#[derive(Clone)]
pub(crate) enum Size {
    Direct(Grid),
    Indirect(Request),
}

impl Size {
    pub(crate) fn kind(&self, workgroup_size: [u32; 3]) -> GridKind {
        match self {
            Self::Direct(grid) => grid.kind(workgroup_size),
            Self::Indirect(Request { unit: Unit::Invocations, .. }) if workgroup_size != [1; 3] => GridKind::Indirect,
            Self::Indirect(_) => GridKind::Workgroups,
        }
    }
}

#[derive(Clone)]
pub(crate) struct Request {
    counts: RawSlice,
    unit: Unit,
    /// It is written in Rust, which only a crate above this one can do.
    guard: fn() -> Kernel,
}

impl<G: Into<Grid>> From<G> for LaunchSize {
    fn from(grid: G) -> Self {
        Self(Size::Direct(grid.into()))
    }
}

impl LaunchSize {
    #[doc(hidden)]
    pub fn indirect(counts: &BufferSlice<u32>, unit: Unit, guard: fn() -> Kernel) -> Self {
        Self(Size::Indirect(Request { counts: counts.raw.clone(), unit, guard }))
    }
}

impl fmt::Debug for LaunchSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Size::Direct(grid) => grid.fmt(f),
            Size::Indirect(request) => request.counts.describe("Indirect", f),
        }
    }
}

/// The launch that comes before an indirect one.
pub(crate) struct Guard {
    prepared: Arc<Prepared>,
    bound: BoundArguments,
    unit: Unit,
    /// Where it leaves the [`COUNTS`].
    pub(crate) counts: Memory,
}

impl Guard {
    /// Adds what the guarded launch reads of the counts to its `bound` arguments.
    pub(crate) fn new(
        device: &Device,
        request: &Request,
        guarded: &Interface,
        bound: &mut BoundArguments,
    ) -> Result<Self, Error> {
        let &Request { ref counts, unit, guard } = request;
        let shared = &device.shared;
        let what = || format!("the size of `{}`", guarded.name);
        counts.check_device(shared, what)?;
        let axes = counts.elements(what)?.len();
        if !(1..=3).contains(&axes) {
            return Err(
                Misuse::OutOfRange.error(format!("{} is {axes} numbers; `slice` one, two or three of them", what()))
            );
        }
        let per_workgroup = if unit == Unit::Invocations { guarded.workgroup_size } else { [1; 3] };
        let limits: [u32; 3] = std::array::from_fn(|axis| {
            let workgroups = shared.backend.info().limits.dispatch[axis].min(u32::MAX / guarded.workgroup_size[axis]);
            workgroups * per_workgroup[axis]
        });
        let mut workgroups = device.zeroed::<u32>(COUNTS.len)?;
        let memory = workgroups.raw.storage.memory.clone();
        bound.footprint.add(&counts.storage.taints, Usage::Read);
        if let Some(Invocations::InBuffer { binding }) = guarded.invocations {
            bound.buffers.push(Binding::read_only(binding, memory.clone(), COUNTS));
        }
        let arguments = [
            <[u32; 3]>::erase(per_workgroup),
            <[u32; 3]>::erase(limits),
            Argument(Erased::Slice { raw: counts, writable: false }),
            <&mut [u32]>::erase(&mut workgroups),
        ];
        let prepared = device.pipelines.for_launch(shared, &guard(), Work::ANY)?;
        let bound = bind(device, &prepared.interface, prepared.tables.as_ref(), &arguments, &Default::default())?;
        Ok(Self { bound, prepared, unit, counts: memory })
    }

    /// Waits for it, and gives the grid that it has counted.
    pub(crate) fn read(&self, device: &Shared) -> Result<ResolvedGrid, Error> {
        let bytes = device.backend.download_bytes(Address::start_of(&self.counts), COUNTS)?;
        let word = |index: usize| u32::from_ne_bytes(bytes.as_chunks().0[index]);
        let [workgroups, invocations] = [0, 3].map(|first| std::array::from_fn(|axis| word(first + axis)));
        Ok(ResolvedGrid { workgroups, invocations, offset: [0; 3] })
    }

    /// Queues it. A failure is that of `launch`, which is of `kernel`.
    pub(crate) fn run(&self, device: &Shared, kernel: &'static str, launch: &Queued) -> Result<(), Error> {
        let Prepared { pipeline, interface, .. } = &*self.prepared;
        let explain: Explain = match self.unit {
            Unit::Invocations => |kernel, values| beyond(Unit::Invocations, kernel, values),
            Unit::Workgroups => |kernel, values| beyond(Unit::Workgroups, kernel, values),
        };
        let reader = device.reports.reader(kernel, interface, launch, Some(explain));
        device.backend.dispatch(&self.bound.dispatch(pipeline, reader.as_ref()))
    }
}

/// The error for the values of the guard's one assertion.
fn beyond(unit: Unit, kernel: &str, values: &[u32]) -> Option<Error> {
    let &[axis, count, limit, ..] = values else { return None };
    let what = format!("{} along {} in an indirect launch of `{kernel}`", unit.name(), AXES.get(axis as usize)?);
    Some(Error::limit(what, count.into(), limit.into()))
}
