//! Random programs give the same results, stores and panics under rustc, on the CPU executor and on each back end.
//!
//! `SPIRULA_SEEDS=0..500 cargo test -p spirula-generated-tests -- --include-ignored` tries other seeds, and the script
//! `sweep` thousands. `SPIRULA_TOPICS=buffers,panics` keeps to some of `generator/topics.rs`.
//!
//! wgpu and OpenCL take part in a build of the whole workspace.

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
use group::Group;
use programs::GROUPS;
use spirula::__private::kernel::Kernel;
use spirula::Device;

/// The groups for what is too slow to do with all.
fn sample() -> impl Iterator<Item = &'static Group> {
    GROUPS.iter().step_by(16)
}

fn kernels_for_judges() -> impl Iterator<Item = Kernel> {
    GROUPS.iter().step_by(4).map(|group| group.kernel_of(&group.indices()))
}

#[test]
fn on_the_cpu() {
    compare("cpu", &Device::cpu(), Passes::On, GROUPS);
}

#[test]
fn on_the_cpu_without_passes() {
    compare("cpu", &Device::cpu(), Passes::Off, GROUPS);
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn on_vulkan() {
    compare("vulkan", &Device::vulkan().unwrap(), Passes::On, GROUPS);
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn on_vulkan_without_passes() {
    compare("vulkan", &Device::vulkan().unwrap(), Passes::Off, sample());
}

spirula_tests::with_wgpu! {
    #[test]
    #[ignore = "needs a Vulkan driver"]
    fn through_wgpu() {
        compare("wgpu", &spirula_tests::webgpu::richest(), Passes::On, GROUPS);
    }
}

spirula_tests::with_opencl! {
    #[test]
    #[ignore = "needs an OpenCL driver"]
    fn on_opencl() {
        compare("opencl", &Device::opencl().unwrap(), Passes::On, GROUPS.iter().step_by(3));
    }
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
