//! The features `naga` and `wgpu`. Building this package also has the other tests run their kernels through wgpu.

mod collective;
mod examples;
mod instructions;
mod interop;
mod languages;
mod shaders;
