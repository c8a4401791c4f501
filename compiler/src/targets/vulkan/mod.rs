//! Vulkan: a shader with push constants, whose y is down, and which must ask for strict floats.

mod compact;
pub mod floats;

use super::common::{Purpose, Request};
use super::shader::{self, ClipSpace, Conventions};
use crate::interface::{Interface, PUSH_CONSTANT_BYTES};
use spirula_runtime::{Capability, Error, ir::Module};

pub fn legalize(module: &mut Module, request: &Request) -> Result<Interface, Error> {
    let conventions = Conventions {
        // The stages of a draw would have to share theirs.
        push_constant_bytes: if request.signature.stage.is_kernel() { PUSH_CONSTANT_BYTES } else { 0 },
        // A module for a bare version of SPIR-V keeps the positions that its source gives.
        clip_space: (request.purpose == Purpose::Launch || request.target.has(Capability::Vulkan))
            .then_some(ClipSpace::Vulkan),
    };
    let interface = shader::legalize(module, request, conventions)?;
    floats::make_strict(module, request)?;
    if request.purpose == Purpose::Export && !request.signature.stage.is_kernel() && !request.is_translated {
        compact::run(module)?;
    }
    Ok(interface)
}
