//! The rules that Vulkan adds, from its appendix on SPIR-V and its chapter on shader interfaces.

mod built_ins;
mod layout;
mod locations;
mod operations;
mod resources;

pub(super) use locations::Footprint;
