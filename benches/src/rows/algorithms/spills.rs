//! Whether AMD's compiler keeps the kernels of the algorithms in registers.

use std::sync::OnceLock;

use spirula::prelude::*;
use spirula::{CpuOptions, DeviceKind, Error, algorithms};
use spirula_compiler::{Api, Compiled, Kernel, LaunchOptions};

use super::{add, square_product};
use crate::rows::amd;
use crate::table::{NO_GOAL, Table};
use crate::timing::Plan;
use crate::{Outcome, programs};

pub fn rows(table: &mut Table) {
    table.row("AMD: algorithms that spill nothing", "all of them", NO_GOAL, || {
        let said = programs::output(&mut amd::job("spills")?)?;
        if let Some(line) = said.lines().find(|line| !line.starts_with("0 ")) {
            return Err(line.into());
        }
        let count = || Ok(said.lines().count() as f64);
        Plan::exactly(1, "kernels").compare(count, count)
    });
}

/// What the algorithms ask of a target when they choose a variant, and that GPU has.
const CHOOSES_ALIKE: Target = Target::VULKAN_1_3
    .with(Capability::GroupNonUniformBallot)
    .with(Capability::GroupNonUniformShuffle)
    .with(Capability::VulkanMemoryModelDeviceScope);

/// It is never dropped, since this driver crashes if it is asked to wait.
static AMD: OnceLock<Device> = OnceLock::new();

/// Prints a line for each kernel, which starts with the registers that it spills and its bytes of scratch memory.
///
/// A GPU that isn't there has no memory, so the CPU executor takes the launches in its place.
pub fn print() -> Outcome<()> {
    AMD.set(Device::vulkan()?).map_err(|_| "this job runs once")?;
    let executor = Device::cpu_with(CpuOptions::default().subgroup_size(64))?.restricted_to(&CHOOSES_ALIKE)?;
    record_each(&executor.posing_as(DeviceKind::Gpu).__with_compiler(print_and_compile))?;
    Ok(())
}

fn print_and_compile(kernel: &Kernel, target: &Target, options: LaunchOptions<'_>) -> Result<Compiled, Error> {
    let amd = AMD.get().expect("the job has opened it");
    let for_amd = LaunchOptions { api: Api::Vulkan, is_sequential: false, first_launch: None, ..options };
    let name = kernel.name();
    let statistics = amd.statistics(&kernel.compile_with(amd.target(), for_amd)?.module, name)?;
    let figure = |name| statistics.get(name).ok_or_else(|| Error::Argument(format!("there is no \"{name}\"").into()));
    let spilt = figure("Spilled VGPRs")? + figure("Spilled SGPRs")? + figure("Scratch size")?;
    println!("{spilt} spilt by `{name}`, which has {} VGPRs", figure("VGPRs")?);
    kernel.compile_with(target, options)
}

/// Recording compiles the kernels and runs none.
fn record_each(device: &Device) -> Result<spirula::Sequence, Error> {
    const N: usize = 1024;
    let mut words = device.zeroed::<u32>(N * N)?;
    let mut doubles = device.zeroed::<f64>(N * N)?;
    let singles = [device.zeroed::<f32>(N * N)?, device.zeroed(N * N)?];
    let halves = [device.zeroed::<f16>(N * N)?, device.zeroed(N * N)?];
    let mut single_product = device.zeroed(N * N)?;
    let mut half_product = device.zeroed(N * N)?;
    let mut sum = device.zeroed(1)?;
    device.record(|| {
        algorithms::reduce_into(&words, 0, add, &mut sum)?;
        algorithms::inclusive_scan(&mut words, add)?;
        algorithms::exclusive_scan(&mut words.slice_mut(..N), 0, add)?;
        // It marks its elements at once, and the rest is left undone.
        drop(algorithms::filter_async(&words, device_fn!(|word: u32| word > 1)));
        algorithms::sort(&mut words)?;
        algorithms::sort_by_key(&mut doubles, &mut words)?;
        algorithms::fill_normal(&mut single_product, 1)?;
        square_product(N, &singles, &mut single_product)?;
        square_product(N, &halves, &mut half_product)?;
        let matrix = Strided::of_buffer(&halves[0], [N, N], [N, 1])?;
        for matrix in [matrix, matrix.transposed()] {
            let row = Strided::of_buffer(&singles[0], [1, N], [N, 1])?;
            algorithms::matmul(row, matrix, Strided::of_buffer_mut(&mut single_product, [1, N], [N, 1])?)?;
        }
        Ok(())
    })
}
