//! Writes the twins of an item. A function's body gets here only once it has passed the check.

mod alias;
pub mod body;
pub mod data;
mod derives;
pub mod fetch;
mod hiding;
mod hooks;
pub mod item;
mod layout;
pub mod library;
mod literal_fallback;
pub mod marked_macro;
pub mod marks;
pub mod module;
pub mod namesakes;
pub mod objects;
mod parameter;
mod samples;
mod tracking;
pub mod traits;
pub mod twin;
mod unions;
