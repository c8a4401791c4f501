//! Finds the OpenCL devices that take SPIR-V, and what each offers.

use std::sync::Mutex;

use opencl3::device::{CL_DEVICE_TYPE_ALL, CL_DEVICE_TYPE_CPU, CL_DEVICE_TYPE_GPU, Device};
use opencl3::error_codes::ClError;
use opencl3::platform::{Platform, get_platforms};
use spirula_compiler::{Api, interface::PUSH_CONSTANT_BYTES};
use spirula_hal::{DeviceInfo, DeviceKind, DeviceLimits, lock};
use spirula_runtime::__private::{Arithmetic, Driver, Widths};
use spirula_runtime::ir::Version;
use spirula_runtime::{Capability, Error, Target};

/// `CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT`.
const EXACT_DIVISION: u64 = 1 << 7;

const WANTED: &str = "OpenCL 2.1 or later, the full profile, little-endian addresses of 64 bits, and SPIR-V";

/// A capability, and the extensions that a device needs for it.
const OPTIONAL: &[(Capability, &[&str])] = &[
    (Capability::Float16, &["cl_khr_fp16"]),
    (Capability::Float64, &["cl_khr_fp64"]),
    (Capability::Int64Atomics, &["cl_khr_int64_base_atomics", "cl_khr_int64_extended_atomics"]),
    (Capability::BitInstructions, &["cl_khr_extended_bit_ops"]),
    (Capability::ExpectAssumeKHR, &["cl_khr_expect_assume"]),
    (Capability::Groups, &["cl_khr_subgroups"]),
];

/// The same for subgroup operations, which came with SPIR-V 1.3. Each is defined where only some invocations take part.
const SUBGROUPS: &[(Capability, &str)] = &[
    (Capability::GroupNonUniformVote, "cl_khr_subgroup_non_uniform_vote"),
    (Capability::GroupNonUniformBallot, "cl_khr_subgroup_ballot"),
    (Capability::GroupNonUniformArithmetic, "cl_khr_subgroup_non_uniform_arithmetic"),
    (Capability::GroupNonUniformShuffle, "cl_khr_subgroup_shuffle"),
    (Capability::GroupNonUniformShuffleRelative, "cl_khr_subgroup_shuffle_relative"),
    (Capability::GroupNonUniformClustered, "cl_khr_subgroup_clustered_reduce"),
];

pub(crate) struct Adapter {
    pub device: Device,
    pub info: DeviceInfo,
    pub build_options: &'static str,
    pub kind: DeviceKind,
}

/// The devices that can run our kernels, GPUs first. There is one at least.
pub(crate) fn all() -> Result<Vec<Adapter>, Error> {
    // While one thread starts PoCL, another is told that it has no devices.
    static STARTING: Mutex<()> = Mutex::new(());
    let _alone = lock(&STARTING);
    let platforms = get_platforms().map_err(|error| Error::NoDevice(format!("found no OpenCL driver ({error})")))?;
    // One driver that fails to answer must not hide the others.
    let devices = platforms.iter().flat_map(|platform| platform.get_devices(CL_DEVICE_TYPE_ALL).unwrap_or_default());
    let described = devices.map(|id| Adapter::describe(Device::new(id)));
    let silent = |error: &ClError| log::info!("OpenCL: passed over a device that fails to answer: {error}");
    let mut adapters: Vec<_> = described.filter_map(|adapter| adapter.inspect_err(silent).ok().flatten()).collect();
    adapters.sort_by_key(|adapter| adapter.kind);
    if adapters.is_empty() {
        return Err(Error::NoDevice(format!("no OpenCL device has {WANTED}")));
    }
    Ok(adapters)
}

impl Adapter {
    fn describe(device: Device) -> Result<Option<Self>, ClError> {
        let api = device.version()?;
        let languages = device.il_version()?;
        let is_taken = |version: &&Version| languages.split(' ').any(|name| name == format!("SPIR-V_{version}"));
        let is_fit = !api.starts_with("OpenCL 1.")
            && !api.starts_with("OpenCL 2.0")
            && device.available()?
            && device.profile()? == "FULL_PROFILE"
            && device.address_bits()? == 64
            && device.endian_little()?;
        let Some(&version) = Version::ALL.iter().rfind(is_taken).filter(|_| is_fit) else {
            log::info!("OpenCL: passed over `{}`, which lacks one of {WANTED}", device.name()?);
            return Ok(None);
        };

        let extensions = device.extensions()?;
        let has = |wanted: &&str| extensions.split(' ').any(|name| name == *wanted);
        let optional = OPTIONAL.iter().filter(|(_, needed)| needed.iter().all(has)).map(|(capability, _)| *capability);
        // The basic operations, which every other capability implies, come with the first of these extensions.
        // PoCL lacks it, and its ballots and shuffles are wrong unless a whole workgroup takes part.
        let subgroups =
            SUBGROUPS.iter().filter(|(_, needed)| version >= Version::V1_3 && has(&SUBGROUPS[0].1) && has(needed));
        let is_generic = api.starts_with("OpenCL 2.") || device.generic_address_space_support()?;
        let capabilities = optional
            .chain(subgroups.map(|(capability, _)| *capability))
            .chain(is_generic.then_some(Capability::GenericPointer));
        let limits = limits(&device)?;
        let target = capabilities.fold(Target::OPENCL_3_0.with_version(version), Target::with);

        let is_exact = device.single_fp_config()? & EXACT_DIVISION != 0;
        let divides_exactly = Widths { single: is_exact, ..Widths::ALL };
        let target = target.with_arithmetic(Arithmetic { divides_exactly, ..Arithmetic::UNKNOWN });
        let kind = match device.dev_type()? {
            ty if ty & CL_DEVICE_TYPE_GPU != 0 => DeviceKind::Gpu,
            ty if ty & CL_DEVICE_TYPE_CPU != 0 => DeviceKind::Cpu,
            _ => DeviceKind::Other,
        };
        let target = target.with_driver(driver(&device)?);
        let info = DeviceInfo { name: device.name()?, kind, api: Api::OpenCl, target, limits };
        let build_options = if is_exact { "-cl-fp32-correctly-rounded-divide-sqrt" } else { "" };
        Ok(Some(Self { device, info, build_options, kind }))
    }
}

fn driver(device: &Device) -> Result<Driver, ClError> {
    Ok(match Platform::new(device.platform()?).name()?.as_str() {
        "Portable Computing Language" => Driver::Pocl,
        name if name.starts_with("Intel") => Driver::IntelOpenCl,
        // Mesa's OpenCL on the CPU has not been tried, and shares its compiler with lavapipe.
        _ if device.name()?.starts_with("llvmpipe") => Driver::Unknown,
        _ => Driver::Other,
    })
}

fn limits(device: &Device) -> Result<DeviceLimits, ClError> {
    let word = |number: u64| u32::try_from(number).unwrap_or(u32::MAX);
    let sizes = device.max_work_item_sizes()?;
    let buffer_bytes = device.max_mem_alloc_size()?;
    let pointer_bytes = (device.max_parameter_size()? as u64).saturating_sub(PUSH_CONSTANT_BYTES.into());
    Ok(DeviceLimits {
        // OpenCL states no limit, and these are what the strictest GPUs take.
        dispatch: [i32::MAX as u32, 65_535, 65_535],
        workgroup_size: std::array::from_fn(|axis| sizes.get(axis).map_or(1, |&size| word(size as u64))),
        workgroup_invocations: word(device.max_work_group_size()? as u64),
        workgroup_bytes: word(device.local_mem_size()?),
        bindings: word(pointer_bytes / 8),
        binding_bytes: buffer_bytes.min(u32::MAX.into()),
        // A whole buffer is always bound, since writing through sub-buffers that overlap is undefined.
        binding_alignment: 1 << 63,
        buffer_bytes,
        block_bytes: 1 << 16,
    })
}
