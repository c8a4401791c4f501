//! Exported shaders of every stage in a renderer that isn't ours, each beside its twin in GLSL.
//!
//! `host/` is the renderer, and `twins.rs` the comparison. The other files are scenes.

#[macro_use]
mod twins;

mod buffers;
mod geometry;
mod host;
mod interfaces;
mod meshes;
mod pipelines;
mod rasterisation;
mod ray_pipelines;
mod ray_queries;
mod tessellation;
mod textures;
mod world;
