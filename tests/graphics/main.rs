//! Textures, shaders, drawing and reflection as a user sees them.

#[macro_use]
extern crate spirula_tests;

mod draws;
mod exported;
mod pins;
mod ray_queries;
mod sampling;
mod size;
mod textures;

validate_vulkan_tests!();
