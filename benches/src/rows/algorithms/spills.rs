//! Whether AMD's compiler keeps the kernels of the algorithms in registers.

use std::sync::Mutex;

use spirula::ir::Registry;
use spirula::prelude::*;
use spirula::{DeviceKind, Error, algorithms};
use spirula_compiler::{Compiled, Kernel, LaunchOptions};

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

/// A kernel as a launch has compiled it.
struct Launched {
    name: &'static str,
    words: Vec<u32>,
}

static LAUNCHED: Mutex<Vec<Launched>> = Mutex::new(Vec::new());

fn compile_and_keep(kernel: &Kernel, target: &Target, options: LaunchOptions<'_>) -> Result<Compiled, Error> {
    let compiled = kernel.compile_with(target, options)?;
    LAUNCHED.lock().unwrap().push(Launched { name: compiled.interface.name, words: compiled.module.to_words()? });
    Ok(compiled)
}

/// Prints a line for each kernel, which starts with the registers that it spills and its bytes of scratch memory.
pub fn print() -> Outcome<()> {
    let device = Device::vulkan()?.posing_as(DeviceKind::Gpu).__with_compiler(compile_and_keep);
    let sequence = record_each(&device)?;
    for Launched { name, words } in LAUNCHED.lock().unwrap().iter() {
        let statistics = device.statistics(&Registry::spirv().decode(words)?, name)?;
        let figure = |name| statistics.get(name).ok_or_else(|| format!("the driver gives no \"{name}\""));
        let spilt = figure("Spilled VGPRs")? + figure("Spilled SGPRs")? + figure("Scratch size")?;
        println!("{spilt} spilt by `{name}`, which has {} VGPRs", figure("VGPRs")?);
    }
    // This driver crashes if it is asked to wait, as a device that closes does.
    std::mem::forget((sequence, device));
    Ok(())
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
