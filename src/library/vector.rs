//! glam's vectors.

use glam::UVec3;
use spirula_macros::library;

#[library(twin)]
struct UVec3 {
    x: u32,
    y: u32,
    z: u32,
}
