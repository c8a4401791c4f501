//! The CPU executor: compiles a kernel's IR to bytecode, and runs it on all cores before the launch returns.

#![deny(unsafe_code)]

mod bytecode;
mod check;
mod images;
mod loops;
mod machine;
mod mask;
mod memory;
mod options;
mod places;
mod registers;
mod report;
#[cfg(test)]
mod tests;
mod threads;
mod translate;

use spirula_compiler::{Api, Compiled};
use spirula_hal::{
    Address, Backend, Decode, DeviceInfo, DeviceKind, DeviceLimits, Dispatch, Encode, Extent, Handle, Images, Memory,
    Pipeline, Timer,
};
use spirula_runtime::__private::{Arithmetic, Driver, Widths};
use spirula_runtime::ir::{Extension, Version};
use spirula_runtime::{Capability, Error, MatrixElement, MatrixShape, Target};

use self::bytecode::{Program, Source};
use self::images::HostImages;
use self::memory::{View, Words};
pub use self::options::CpuOptions;
use self::report::Launch;

/// A transfer goes through a buffer of this size.
const BOUNCE_BYTES: usize = 64 << 10;

/// Those of a large GPU, so that a kernel which runs here has a chance there.
const LIMITS: DeviceLimits = DeviceLimits {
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

const CAPABILITIES: &[Capability] = &[
    Capability::Shader,
    Capability::ImageQuery,
    Capability::SampledCubeArray,
    Capability::StorageImageExtendedFormats,
    Capability::Int8,
    Capability::Int16,
    Capability::Int64,
    Capability::Float16,
    Capability::Float64,
    Capability::StorageBuffer8BitAccess,
    Capability::StorageBuffer16BitAccess,
    Capability::SignedZeroInfNanPreserve,
    Capability::ExpectAssumeKHR,
    Capability::Int64Atomics,
    Capability::AtomicFloat32AddEXT,
    Capability::AtomicFloat64AddEXT,
    Capability::AtomicFloat32MinMaxEXT,
    Capability::AtomicFloat64MinMaxEXT,
    Capability::GroupNonUniformVote,
    Capability::GroupNonUniformBallot,
    Capability::GroupNonUniformShuffle,
    Capability::GroupNonUniformShuffleRelative,
    Capability::GroupNonUniformArithmetic,
    Capability::GroupNonUniformClustered,
    Capability::GroupNonUniformRotateKHR,
    Capability::VulkanMemoryModelDeviceScope,
    Capability::VulkanMemoryModel,
];

/// The products that GPUs commonly have. The first half can be shared among the lanes of any subgroup.
const MATRIX_SHAPES: [MatrixShape; 10] = {
    use MatrixElement::*;
    let types = [(F16, F16), (F16, F32), (F32, F32), (I8, I32), (U8, U32)];
    let mut shapes = [MatrixShape::new([0; 3], F32, F32); _];
    let mut i = 0;
    while i < shapes.len() {
        let (factors, sums) = types[i % types.len()];
        shapes[i] = MatrixShape::new([16 >> (i / types.len()); 3], factors, sums);
        i += 1;
    }
    shapes
};

/// The back end that needs no driver.
pub struct Cpu {
    options: CpuOptions,
    info: DeviceInfo,
}

impl Cpu {
    /// Fails if no GPU could have the subgroup size.
    pub fn new(options: CpuOptions) -> Result<Self, Error> {
        options.check()?;
        let mut limits = spirula_runtime::Limits::NONE;
        limits.subgroup_size = Some(options.subgroup_size);
        let quads = (options.subgroup_size >= 4).then_some(Capability::GroupNonUniformQuad);
        let target = CAPABILITIES.iter().copied().chain(quads).fold(Target::new(Version::V1_6), Target::with);
        let target = if options.is_strict {
            lenient(target)
        } else {
            target.with_arithmetic(Arithmetic { fuses: Widths::ALL, ..Arithmetic::EXACT })
        };
        let target = target.with_driver(Driver::Other);
        let shapes = &MATRIX_SHAPES[..MATRIX_SHAPES.len() / if options.subgroup_size > 8 * 8 { 2 } else { 1 }];
        let target = target.with_limits(limits).with_matrix_shapes(shapes);
        let modes = [(options.is_checked, ", checked"), (options.is_strict, ", strict")];
        let name = modes
            .into_iter()
            .filter(|&(is_on, _)| is_on)
            .fold("CPU executor".to_owned(), |name, (_, mode)| name + mode);
        // A launch that is split would hide the races between its parts.
        let limits = if options.is_checked { DeviceLimits { dispatch: [u32::MAX; 3], ..LIMITS } } else { LIMITS };
        Ok(Self { options, info: DeviceInfo { name, kind: DeviceKind::Cpu, api: Api::Cpu, target, limits } })
    }
}

/// `target` as a driver would have it that promises nothing, but takes the modes by which a module asks.
fn lenient(target: Target) -> Target {
    let arithmetic = Arithmetic { rounds_to_even: Widths::ALL, keeps_denormals: Widths::ALL, ..Arithmetic::UNKNOWN };
    let target = target.with(Capability::RoundingModeRTE).with(Capability::DenormPreserve);
    target.with_extension(Extension::SPV_KHR_maximal_reconvergence).with_arithmetic(arithmetic)
}

impl Backend for Cpu {
    fn info(&self) -> &DeviceInfo {
        &self.info
    }

    fn finds_races(&self) -> bool {
        self.options.is_checked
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
        translate::translate(kernel, self.options).map(Handle::new)
    }

    fn dispatch(&self, dispatch: &Dispatch<'_>) -> Result<(), Error> {
        let program = dispatch.pipeline.get::<Program>();
        let mut arguments = Words::zeroed(dispatch.block.len())?;
        arguments.bytes_mut()[..dispatch.block.len()].copy_from_slice(dispatch.block);
        let panic_buffer = Words::zeroed(dispatch.panic_reader.map_or(0, |reader| reader.buffer().bytes()))?;
        let view = |source| match source {
            Source::Workgroup { .. } | Source::Invocation { .. } => View::default(),
            Source::Arguments => arguments.view(),
            Source::PanicBuffer => panic_buffer.view(),
            Source::Table(table) => program.tables[table].view(),
            Source::Binding(binding) => (dispatch.buffers.iter().find(|buffer| buffer.binding == binding))
                .map_or(View::default(), |buffer| buffer.memory.get::<Words>().part(buffer.bytes.clone())),
        };
        let shared: Vec<_> = program.variables.iter().map(|variable| view(variable.source)).collect();
        let launch = Launch {
            program,
            workgroups: dispatch.workgroups,
            arguments: arguments.view(),
            panic_buffer: panic_buffer.view(),
            buffers: dispatch.buffers,
            handles: dispatch.handles,
        };
        let run = if self.options.is_checked { threads::run_checked } else { threads::run };
        let outcome = Timer::time(dispatch.timer, || run(launch, &shared));
        if let Some(reader) = dispatch.panic_reader {
            reader.read(&|offset| panic_buffer.view().load_word(4 * offset));
        }
        outcome
    }

    fn images(&self) -> Option<&dyn Images> {
        Some(&HostImages)
    }

    fn wait(&self) -> Result<(), Error> {
        Ok(())
    }
}
