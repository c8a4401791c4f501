//! WGSL, MSL, HLSL and GLSL, by way of the crate naga.
//!
//! ```
//! use spirula::naga::Language;
//! use spirula::prelude::*;
//!
//! #[kernel]
//! fn double(#[each] x: &mut f32) {
//!     *x *= 2.0;
//! }
//!
//! let wgsl = double::source(&Target::WEBGPU, Language::Wgsl)?;
//! assert!(wgsl.text.contains("@compute"));
//! # Ok::<(), spirula::Error>(())
//! ```

pub use spirula_naga::{Language, Source, entry_point_to_source, from_glsl, from_wgsl, to_source};
