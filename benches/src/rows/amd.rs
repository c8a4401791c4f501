//! What AMD's compiler makes of each kernel. RADV runs it for a GPU that isn't there, in a process of its own.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use spirula::__private::kernel::statistics;
use spirula::ir::Registry;
use spirula::{Device, Statistics};

use super::kernels::{WORKLOADS, Workload};
use crate::shaders::{self, Floats};
use crate::table::{NO_GOAL, Table};
use crate::timing::{Comparison, Plan};
use crate::{Outcome, programs};

const FAMILY: &str = "navi21";
const EXPORTED: f64 = 1.3;
const EXPORTED_MEAN: f64 = 1.1;
const LAUNCHED_MEAN: f64 = 1.15;

/// The figures of one module.
#[derive(Clone, Copy)]
struct Cost {
    cycles: f64,
    scratch: f64,
    /// The subgroups that a SIMD holds at once.
    occupancy: f64,
}

struct Costs {
    glsl: Cost,
    exported: Cost,
    launched: Cost,
}

pub fn rows(table: &mut Table) {
    // This GPU has no cooperative matrices.
    let workloads = || WORKLOADS.iter().filter(|it| !it.name.starts_with("cooperative"));
    let exported = Vec::from_iter(workloads().filter_map(|workload| {
        table.row(&format!("AMD: {}, exported", workload.title), "GLSL", EXPORTED, || {
            let Costs { glsl, exported, .. } = costs(workload)?;
            if exported.scratch > 0.0 || exported.occupancy < glsl.occupancy {
                let Cost { scratch, occupancy, .. } = exported;
                return Err(
                    format!("{scratch} bytes of scratch, and {occupancy} subgroups for {}", glsl.occupancy).into()
                );
            }
            compare(exported, glsl)
        })
    }));
    table.mean("AMD: exported, geometric mean", "GLSL", EXPORTED_MEAN, &exported);
    let launched = Vec::from_iter(workloads().filter_map(|workload| {
        table.row(&format!("AMD: {}, launched", workload.title), "exported", NO_GOAL, || {
            costs(workload).and_then(|it| compare(it.launched, it.exported))
        })
    }));
    table.mean("AMD: launched, geometric mean", "exported", LAUNCHED_MEAN, &launched);
}

fn compare(ours: Cost, theirs: Cost) -> Outcome<Comparison> {
    Plan::exactly(1, "cycles").compare(|| Ok(ours.cycles), || Ok(theirs.cycles))
}

/// A job whose only Vulkan device is RADV's.
pub fn job(name: &str) -> Outcome<Command> {
    let debian = || format!("/usr/share/vulkan/icd.d/radeon_icd.{}.json", env::consts::ARCH).into();
    let driver = env::var_os("RADV_DRIVER_FILE").map_or_else(debian, PathBuf::from);
    let mut job = programs::job(name)?;
    job.env("VK_DRIVER_FILES", driver).env("RADV_FORCE_FAMILY", FAMILY);
    Ok(job)
}

fn costs(workload: &Workload) -> Outcome<Costs> {
    let said = programs::output(job("statistics")?.arg(workload.name))?;
    let numbers = said.split_whitespace().map(str::parse).collect::<Result<Vec<f64>, _>>()?;
    let costs = numbers.as_chunks().0.iter().map(|&[cycles, scratch, occupancy]| Cost { cycles, scratch, occupancy });
    let [glsl, exported, launched] = Vec::from_iter(costs)[..] else { return Err("the job prints three costs".into()) };
    Ok(Costs { glsl, exported, launched })
}

/// Prints what [`costs`] reads, and leaves all that the driver says under `target/bench/isa/`.
pub fn print(name: &str) -> Outcome<()> {
    let kernel = (WORKLOADS.iter().find(|it| it.name == name).ok_or("there is no such kernel")?.kernel)();
    let device = Device::vulkan()?;
    let exported = kernel.export(device.target())?;
    let all: [(_, Statistics); 3] = [
        ("glsl", device.statistics(&Registry::spirv().decode(&shaders::baseline(name, Floats::Fast)?)?, "main")?),
        ("exported", device.statistics(&exported, kernel.name())?),
        ("launched", statistics(&device, &kernel)?),
    ];
    for (form, statistics) in all {
        let listings = statistics.listings.iter().map(|it| format!("\n{}\n\n{}", it.name, it.text));
        let text = format!("{statistics}{}", String::from_iter(listings));
        fs::write(programs::scratch("isa")?.join(format!("{name}-{form}.txt")), text)?;
        for figure in ["Inverse Throughput", "Scratch size", "Subgroups per SIMD"] {
            println!("{}", statistics.get(figure).ok_or_else(|| format!("the driver gives no \"{figure}\""))?);
        }
    }
    Ok(())
}
