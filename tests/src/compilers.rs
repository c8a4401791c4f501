//! Keeps the kernels that tests run, as Chrome and Intel's OpenCL would get them, for the script `tests/compilers`.
//!
//! `SPIRULA_TEST_KERNELS` names the folder.

use spirula::naga::{Language, to_source};
use spirula::{Capability, Device, Error, Target};
use spirula_compiler::{Compiled, Kernel, KernelId, LaunchOptions, stage::Stage};
use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;
use std::sync::{LazyLock, Mutex};
use std::{env, fs};

const FOLDER: &str = "SPIRULA_TEST_KERNELS";

/// WebGPU with its optional subgroups.
const CHROME: Target = Target::WEBGPU
    .with(Capability::GroupNonUniformVote)
    .with(Capability::GroupNonUniformBallot)
    .with(Capability::GroupNonUniformArithmetic)
    .with(Capability::GroupNonUniformShuffle)
    .with(Capability::GroupNonUniformShuffleRelative)
    .with(Capability::GroupNonUniformQuad);

/// A handle to `device` that [`keep`]s each kernel that it compiles.
pub fn keeping_kernels(device: Device) -> Device {
    fn compile(kernel: &Kernel, target: &Target, options: LaunchOptions<'_>) -> Result<Compiled, Error> {
        kernel.compile_with(target, options).inspect(|_| keep(kernel))
    }
    device.__with_compiler(compile)
}

/// Writes `kernel`, as exported and as launched, for each of the two targets that can express it.
pub fn keep(kernel: &Kernel) {
    static KEPT: LazyLock<Mutex<HashSet<KernelId>>> = LazyLock::new(Mutex::default);
    if env::var_os(FOLDER).is_none() || !KEPT.lock().unwrap().insert(kernel.id().clone()) {
        return;
    }
    let name = kernel.name();
    let is_kernel = matches!(kernel.stage(), Stage::Compute);
    // A wgpu device doesn't draw, so its shaders are all exported.
    let launched = is_kernel.then(|| kernel.compile(&CHROME));
    for compiled in launched.into_iter().chain([kernel.export_for_translation(&CHROME)]).filter_map(expressed) {
        match to_source(&compiled.module, Language::Wgsl) {
            Ok(source) => keep_wgsl(name, &source.text),
            Err(error @ Error::Unsupported { .. }) => write(name, "refused", error.to_string().as_bytes()),
            Err(error) => panic!("{error}"),
        }
    }
    if is_kernel {
        let intel = Target::OPENCL_2_0;
        for module in
            [kernel.compile(&intel).map(|it| it.module), kernel.export(&intel)].into_iter().filter_map(expressed)
        {
            write(name, "spv", &crate::judges::bytes(&module.to_words().unwrap()));
        }
    }
}

/// A target may lack what a kernel needs, but it must not trip the compiler.
fn expressed<T>(outcome: Result<T, Error>) -> Option<T> {
    match outcome {
        Ok(compiled) => Some(compiled),
        Err(error @ (Error::Defect { .. } | Error::Invalid(_))) => panic!("{error}"),
        Err(_) => None,
    }
}

/// Writes a text for Tint.
pub fn keep_wgsl(name: &str, text: &str) {
    write(name, "wgsl", text.as_bytes());
}

fn write(name: &str, extension: &str, bytes: &[u8]) {
    let Some(folder) = env::var_os(FOLDER) else { return };
    let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(bytes);
    fs::write(Path::new(&folder).join(format!("{name}-{hash:016x}.{extension}")), bytes).unwrap();
}
