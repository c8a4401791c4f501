//! WebGPU: a shader with no push constants, whose y is up.
//!
//! WGSL has no modes for floats. `spirula-naga` hides the operands of each op that is marked strict instead.

use super::common::Request;
use super::shader::{self, Conventions};
use crate::interface::Interface;
use spirula_runtime::{Error, ir::Module};

pub fn legalize(module: &mut Module, request: &Request) -> Result<Interface, Error> {
    shader::legalize(module, request, Conventions { push_constant_bytes: 0, has_vulkan_clip_space: false })
}
