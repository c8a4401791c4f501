//! Four pictures, drawn with Spirula's shaders by a small wgpu renderer such as you may already have.

mod canvas;
pub mod cubes;
pub mod meadow;
pub mod particles;
pub mod scene;

pub use canvas::Canvas;
