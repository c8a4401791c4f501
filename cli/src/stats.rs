//! `spirula stats`: what a driver makes of each compute shader in a module.

use crate::failure::Failure;
use crate::input::Input;
use crate::{output, path};
use clap::ArgMatches;
use spirula_device::Device;
use spirula_ops::{ExecutionModel, Registry};

pub(crate) fn run(registry: &Registry, arguments: &ArgMatches) -> Result<(), Failure> {
    let input = Input::read(path(arguments, "IN"))?;
    let module = input.located_module(registry)?;
    let device = Device::vulkan().map_err(Failure::new)?;
    let mut text = String::new();
    for entry in module.entry_points().filter(|entry| entry.model == ExecutionModel::GLCompute) {
        let statistics = device.statistics(&module, entry.name).map_err(|error| input.blame(error))?;
        text += &format!("`{}` on {}\n{statistics}", entry.name, device.name());
        let listings = statistics.listings.iter().filter(|_| arguments.get_flag("isa"));
        text.extend(listings.map(|listing| format!("\n{}:\n{}\n", listing.name, listing.text)));
    }
    if text.is_empty() {
        return Err(Failure::new("the module has no compute shader"));
    }
    output::write("-".as_ref(), text.as_bytes())
}
