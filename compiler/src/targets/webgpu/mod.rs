//! WebGPU: a shader with no push constants, whose y is up.
//!
//! WGSL has no modes for floats. `spirula-naga` hides the operands of each op that is marked strict instead.

use super::common::Request;
use super::shader::{self, ClipSpace, Conventions};
use crate::handle::HandleType;
use crate::interface::Interface;
use spirula_runtime::{Error, ir::Module};

pub fn legalize(module: &mut Module, request: &Request) -> Result<Interface, Error> {
    for handle in request.signature.parameters.iter().flat_map(|parameter| parameter.handles()) {
        let lacked = match handle.ty {
            _ if handle.array.is_some() => "Descriptors",
            HandleType::AccelerationStructure | HandleType::Multisampled(_) | HandleType::Attachment(..) => {
                handle.ty.name()
            }
            _ => continue,
        };
        let message =
            format!("`{}` of `{}` needs Vulkan: WebGPU can't bind a `{lacked}`", handle.name, request.signature.name);
        return Err(Error::unsupported(message, None));
    }
    shader::legalize(module, request, Conventions { push_constant_bytes: 0, clip_space: Some(ClipSpace::WebGpu) })
}
