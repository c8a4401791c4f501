//! The features `naga` and `wgpu`. Building this package also has the other tests run their kernels through wgpu.

mod collective;
mod conversions;
mod examples;
mod instructions;
mod interop;
mod languages;
mod published;
mod shaders;
