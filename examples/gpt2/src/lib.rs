//! GPT-2 on any device that Spirula runs on. Start reading at `model.rs`.

mod checkpoint;
mod config;
#[cfg(feature = "download")]
mod download;
mod files;
mod kernels;
mod linear;
mod model;
mod sampler;

pub use config::Config;
pub use files::Files;
pub use linear::Weight;
pub use model::Model;
pub use sampler::Sampler;
