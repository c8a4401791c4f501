//! The CPU executor: compiles a kernel's IR to bytecode, and runs it on all cores before the launch returns.

mod bytecode;
mod loops;
mod machine;
mod mask;
mod memory;
mod order;
mod registers;
#[cfg(test)]
mod tests;
mod translate;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use spirula_compiler::Compiled;
use spirula_runtime::ir::Version;
use spirula_runtime::{Capability, Error, Target};

use self::bytecode::{Program, Source};
use self::machine::{Job, Machine};
use self::memory::{View, Words};
use crate::backend::{Address, Backend, Decode, Dispatch, Encode, Extent, Handle, Memory, Pipeline};
use crate::limits::Limits;
use crate::profile::Timer;

/// Small workgroups run together, up to this many lanes: enough to hide the cost of decoding an instruction, and few
/// enough that a loop's registers stay in the first cache.
const LANES: u64 = 256;

/// A transfer goes through a buffer of this size.
const BOUNCE_BYTES: usize = 64 << 10;

/// Those of a large GPU, so that a kernel which runs here has a chance there.
const LIMITS: Limits = Limits {
    dispatch: [65_535; 3],
    workgroup_size: [1024; 3],
    workgroup_invocations: 1024,
    workgroup_bytes: 64 << 10,
    bindings: 1024,
    binding_bytes: u32::MAX as u64,
    binding_alignment: 16,
    buffer_bytes: u64::MAX,
    block_bytes: 1 << 16,
};

static TARGET: Target = Target::new(Version::V1_6)
    .with(Capability::Shader)
    .with(Capability::Int8)
    .with(Capability::Int16)
    .with(Capability::Int64)
    .with(Capability::Float64)
    .with(Capability::StorageBuffer8BitAccess)
    .with(Capability::StorageBuffer16BitAccess)
    .with(Capability::SignedZeroInfNanPreserve)
    .with(Capability::ExpectAssumeKHR);

pub(crate) struct Cpu;

impl Backend for Cpu {
    fn name(&self) -> &str {
        "CPU executor"
    }

    fn target(&self) -> &Target {
        &TARGET
    }

    fn limits(&self) -> &Limits {
        &LIMITS
    }

    fn zeroed(&self, extent: Extent) -> Result<Memory, Error> {
        Words::zeroed(extent.padded_bytes()).map(Handle::new)
    }

    fn upload(&self, extent: Extent, encode: Encode<'_>) -> Result<Memory, Error> {
        let mut words = Words::zeroed(extent.padded_bytes())?;
        encode(0..extent.len, &mut words.bytes_mut()[..extent.bytes()]);
        Ok(Handle::new(words))
    }

    fn write(&self, to: Address<'_>, extent: Extent, encode: Encode<'_>) -> Result<(), Error> {
        let mut bounce = Vec::new();
        for run in extent.runs(BOUNCE_BYTES) {
            bounce.resize(run.bytes.len(), 0);
            encode(run.elements, &mut bounce);
            to.memory.get::<Words>().write(to.offset + run.bytes.start, &bounce);
        }
        Ok(())
    }

    fn copy(&self, from: Address<'_>, to: Address<'_>, bytes: usize) -> Result<(), Error> {
        let words = from.memory.get::<Words>();
        let extent = Extent { len: bytes, element_size: 1 };
        self.write(to, extent, &mut |run, bytes| words.read(from.offset + run.start, bytes))
    }

    fn download(&self, from: Address<'_>, extent: Extent, decode: Decode<'_>) -> Result<(), Error> {
        let mut bounce = Vec::new();
        extent.runs(BOUNCE_BYTES).try_for_each(|run| {
            bounce.resize(run.bytes.len(), 0);
            from.memory.get::<Words>().read(from.offset + run.bytes.start, &mut bounce);
            decode(&bounce)
        })
    }

    fn pipeline(&self, kernel: &Compiled) -> Result<Pipeline, Error> {
        translate::translate(kernel).map(Handle::new)
    }

    fn dispatch(&self, dispatch: &Dispatch<'_>) -> Result<(), Error> {
        let program = dispatch.pipeline.get::<Program>();
        let mut arguments = Words::zeroed(dispatch.block.len())?;
        arguments.bytes_mut()[..dispatch.block.len()].copy_from_slice(dispatch.block);
        let record = Words::zeroed(dispatch.watch.map_or(0, |watch| 4 * watch.record.len as usize))?;
        let view = |&source| match source {
            Source::Arguments => arguments.view(),
            Source::Record => record.view(),
            Source::Table(table) => program.tables[table].view(),
            Source::Binding(binding) => (dispatch.buffers.iter().find(|buffer| buffer.binding == binding))
                .map_or(View::default(), |buffer| buffer.memory.get::<Words>().part(buffer.bytes.clone())),
        };
        let memories: Vec<_> = program.memories.iter().map(view).collect();
        Timer::time(dispatch.timer, || run(Job { program, memories: &memories, workgroups: dispatch.workgroups }))?;
        if let Some(watch) = dispatch.watch {
            watch.report(|position| record.view().load_word(4 * position));
        }
        Ok(())
    }

    fn wait(&self) -> Result<(), Error> {
        Ok(())
    }
}

/// Shares out the workgroups of `job` among the threads. No lock is held, as the caller may be one of rayon's own.
fn run(job: Job<'_>) -> Result<(), Error> {
    let volume = |size: [u32; 3]| size.into_iter().map(u64::from).product::<u64>();
    let total = volume(job.workgroups);
    let together = (LANES / volume(job.program.workgroup_size)).clamp(1, total);
    let rounds = total.div_ceil(together);
    let threads = if rounds == 1 { 1 } else { rounds.min(rayon::current_num_threads() as u64) };
    // Small enough to even out unequal work, and large enough that threads seldom meet at the counter.
    let share = together * (rounds / (16 * threads)).clamp(1, 64);

    let (next, failure) = (AtomicU64::new(0), OnceLock::new());
    let work = || match Machine::new(job, together as usize) {
        Ok(mut machine) => {
            while let start = next.fetch_add(share, Relaxed)
                && start < total
            {
                let end = total.min(start + share);
                (start..end).step_by(together as usize).for_each(|first| machine.run(first..end.min(first + together)));
            }
        }
        Err(error) => drop(failure.set(error)),
    };
    if threads == 1 {
        work();
    } else {
        rayon::in_place_scope(|scope| {
            (1..threads).for_each(|_| scope.spawn(|_| work()));
            work();
        });
    }
    failure.into_inner().map_or(Ok(()), Err)
}
