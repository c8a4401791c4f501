//! The rows of the table, a file for each kind of work.

mod algorithms;
mod amd;
mod binary;
#[cfg(unix)]
mod builds;
mod cubecl;
mod executor;
mod kernels;
mod launches;
mod lowering;
mod transfers;

use spirula::Device;

use crate::Outcome;
use crate::raw::Gpu;
use crate::table::Table;
use crate::timing::Comparison;

/// The rows that need nothing but this program and a Vulkan driver.
pub fn standalone(table: &mut Table) {
    kernels::rows(table);
    algorithms::standalone_rows(table);
    launches::rows(table);
    transfers::rows(table);
    executor::rows(table);
    binary::standalone_rows(table);
}

/// The rows that run a peer or a compiler, in the source tree.
pub fn with_programs(table: &mut Table) {
    amd::rows(table);
    binary::rows(table);
    lowering::rows(table);
    cubecl::rows(table);
    algorithms::rows(table);
    #[cfg(unix)]
    builds::rows(table);
}

/// Our side of a row that needs a new process for each sample.
pub fn job(arguments: &[String]) -> Outcome<()> {
    match arguments {
        [job, kernel] if job == "compile" => lowering::compile(kernel),
        [job, kernel] if job == "statistics" => amd::print(kernel),
        [job] if job == "spills" => algorithms::print_spills(),
        [job, input, output] if job == "rewrite" => binary::rewrite_file(input, output),
        #[cfg(unix)]
        [job, program, rest @ ..] if job == "usage" => {
            crate::usage::print(std::process::Command::new(program).args(rest))
        }
        _ => Err("there is no such job".into()),
    }
}

/// The best Vulkan device, opened by each side.
struct Vulkan {
    device: Device,
    gpu: Gpu,
}

impl Vulkan {
    /// As [`Table::row`]. Each row opens the device afresh, so that none depends on those before it.
    fn row(
        table: &mut Table,
        name: &str,
        peer: &str,
        allowed: f64,
        measure: impl FnOnce(&Self) -> Outcome<Comparison>,
    ) -> Option<Comparison> {
        let mut description = None;
        let comparison = table.row(name, peer, allowed, || {
            let device = Device::vulkan()?;
            let gpu = Gpu::open(device.name())?;
            description = Some(format!("Device: {}, driver {}", device.name(), gpu.driver));
            measure(&Self { device, gpu })
        });
        table.note(description?);
        table.note_crate("ash");
        comparison
    }
}
