//! Writes the twins of an item. A function's body gets here only once it has passed the check.

mod body;
mod data;
mod derives;
mod hiding;
pub mod item;
mod layout;
pub mod library;
mod literal_fallback;
mod marks;
pub mod module;
mod samples;
mod traits;
pub mod twin;
