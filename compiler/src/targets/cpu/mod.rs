//! The CPU executor: a shader that is handed its argument block, whatever the size.
//!
//! It gets the instructions that Vulkan would, so that it tests them, and so that a user's pass sees the same on both.

use super::common::Request;
use super::shader::{self, Conventions};
use super::vulkan::floats;
use crate::interface::Interface;
use spirula_runtime::{Error, ir::Module};

pub fn legalize(module: &mut Module, request: &Request) -> Result<Interface, Error> {
    let conventions = Conventions { push_constant_bytes: u32::MAX, clip_space: None };
    let interface = shader::legalize(module, request, conventions)?;
    floats::make_strict(module, request)?;
    Ok(interface)
}
