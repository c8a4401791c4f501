//! GPU kernels written inline in Rust, on a SPIR-V IR whose ops are declared by annotation.
//!
//! [`kernel`] and [`device`] mark code for the GPU, and a [`Device`] runs it. [`op`] declares an op of the [`ir`], as
//! all of [`spirv`] is declared. The package's `docs/` folder is the manual.
//!
//! ```
//! use spirula::prelude::*;
//!
//! #[kernel]
//! fn saxpy(a: f32, #[each] x: f32, #[each] y: &mut f32) {
//!     *y += a * x;
//! }
//!
//! let device = Device::new()?;
//! let mut y = device.upload(&[10.0, 20.0])?;
//! saxpy::launch(&device, 2.0, &device.upload(&[1.0, 2.0])?, &mut y)?;
//! assert_eq!(y.to_vec()?, [12.0, 24.0]);
//! # Ok::<(), spirula::Error>(())
//! ```
//!
//! | Feature | Adds |
//! |---|---|
//! | `vulkan` (default) | `Device::vulkan`. Turn it off to build for wasm32. |
//! | `algorithms` | Reductions, scans, filters, sorts, matrix products and random numbers |
//! | `opencl` | `Device::opencl` |
//! | `wgpu` | `Device::from_wgpu`, and shaders for your own pipelines |
//! | `stages` | Tessellation, geometry, task and mesh shaders, and resources for your own renderer |
//! | `ray-tracing` | Ray queries, acceleration structures and ray-tracing pipelines |
//! | `naga` | WGSL, MSL, HLSL and GLSL |
//! | `rspirv` | Conversions to and from `rspirv::dr::Module` |
//!
//! What this documentation shows is kept in later releases. Hidden items are not, nor is anything in the crates that
//! this one is made of, other than what it exports from them.

#[cfg(feature = "algorithms")]
#[doc(inline)]
pub use spirula_algorithms as algorithms;
pub use spirula_core::*;
