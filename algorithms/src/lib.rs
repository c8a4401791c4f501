//! Tuned kernels for common jobs, written with Spirula's public interface. `docs/algorithms.md` is the guide.
//!
//! Each takes buffers or views of any length, and runs on the device that they are on.

#![deny(unsafe_code)]

// `spirula` exports this crate, so it can't be a dependency. `spirula_core` is the rest of it.
extern crate spirula_core as spirula;

mod filter;
mod matmul;
mod random;
mod reduce;
mod scan;
mod segments;
mod sort;
mod support;
mod tile;
pub mod workgroup;

pub use filter::{filter, filter_async};
pub use matmul::{Factor, matmul, matmul_with};
pub use random::{Philox, fill_bits, fill_normal, fill_uniform, normal_from_bits};
pub use reduce::{reduce, reduce_into};
pub use scan::{exclusive_scan, inclusive_scan};
pub use sort::{SortKey, sort, sort_by_key};
