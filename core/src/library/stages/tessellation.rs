//! What a control shader tells the tessellator.

use spirula_macros::device;

/// How many pieces the edges and the inside of a patch are cut into. An outer level of zero discards the patch.
///
/// A triangle uses three outer levels and one inner, a quad all, and isolines two outer ones.
#[device]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct TessellationLevels {
    /// `gl_TessLevelOuter`.
    #[built_in(TessLevelOuter)]
    pub outer: [f32; 4],
    /// `gl_TessLevelInner`.
    #[built_in(TessLevelInner)]
    pub inner: [f32; 2],
}
