//! The enums that types, decorations and the structure of a module use.

mod built_in;
mod decoration;
mod image;
mod mode;
mod parameters;
mod structure;

pub use built_in::*;
pub use decoration::*;
pub use image::*;
pub use mode::*;
pub use parameters::*;
pub use structure::*;
