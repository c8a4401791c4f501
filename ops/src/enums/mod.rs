//! The enums that ops take as arguments.

mod graphics;
mod memory;
mod numeric;

pub use self::{graphics::*, memory::*, numeric::*};
