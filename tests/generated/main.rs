//! Random programs give the same results, stores and panics under rustc, on the CPU executor and on each back end.
//!
//! `SPIRULA_SEEDS=0..500 cargo test -p spirula-generated-tests -- --include-ignored` tries other seeds, and the script
//! `sweep` thousands. `SPIRULA_TOPICS=buffers,panics` keeps to some of `generator/topics.rs`.
//!
//! OpenCL takes part in a build of the whole workspace. A device without integers of 64 bits gets only the programs
//! that have none.

#[macro_use]
extern crate spirula_tests;

mod cases;
mod compare;
#[macro_use]
mod group;
mod parts;

#[allow(warnings, arithmetic_overflow, unconditional_panic, clippy::all)]
mod programs {
    use crate::group::Group;
    use spirula::device;

    include!(concat!(env!("OUT_DIR"), "/programs.rs"));
}

use compare::{Passes, compare};
use programs::GROUPS;
use spirula::__private::kernel::Kernel;
use spirula::{CpuOptions, Device, Error, naga::Language};
use spirula_tests::translation;

fn kernels_for_judges() -> impl Iterator<Item = Kernel> {
    GROUPS.iter().step_by(4).map(|group| group.kernel_of(&group.indices()))
}

on_backends! {
    all;

    fn with_passes(device, backend) {
        // PoCL is slow to compile.
        let step = if backend == Backend::OpenCl { 3 } else { 1 };
        compare(backend.name(), device, Passes::On, GROUPS.iter().step_by(step));
    }
}

on_backends! {
    [cpu, vulkan];

    fn without_passes(device, backend) {
        // A driver is slow to compile what no pass has shrunk.
        let step = if backend == Backend::Cpu { 1 } else { 16 };
        compare(backend.name(), device, Passes::Off, GROUPS.iter().step_by(step));
    }
}

#[test]
fn the_strict_executor_agrees() -> Result<(), Error> {
    compare("strict", &Device::cpu_with(CpuOptions::default().strict())?, Passes::On, GROUPS);
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan driver and glslang"]
fn other_languages_agree() -> Result<(), Error> {
    for (name, language) in [("hlsl", Language::Hlsl), ("glsl", Language::Glsl)] {
        compare(name, &translation::through(language, &Device::vulkan()?)?, Passes::On, GROUPS);
    }
    Ok(())
}

#[test]
fn rspirv_and_naga_read_the_kernels() {
    kernels_for_judges().for_each(|kernel| spirula_tests::kernels::read_by_others(&kernel));
}

#[test]
#[ignore = "needs spirv-val"]
fn spirv_val_accepts_the_kernels() {
    kernels_for_judges().for_each(|kernel| spirula_tests::kernels::validate(&kernel));
}
