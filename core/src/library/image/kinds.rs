//! The parameters of the types of textures: their dimension, and what a texel gives.

use super::formats::Depth32;
use crate::library::op_types::OpValue;
use glam::{IVec4, UVec2, UVec3, UVec4, Vec2, Vec3, Vec4};
use spirula_compiler::handle;

/// How the texels of a texture are arranged.
pub trait Dimension: Send + Sync + 'static {
    /// Where a texture is sampled: from 0 to 1 from the top left, or a direction into a cube, and then any layer.
    type Coordinate;
    /// How fast the coordinate changes, without its layer.
    type Gradient;
    /// A size, or the position of a texel. The last lane of an array's is the layer.
    type Size: Copy + OpValue;
    #[doc(hidden)]
    const SIZE_LANES: usize = size_of::<Self::Size>() / 4;
    #[doc(hidden)]
    const DIMENSION: handle::Dimension;
}

/// A dimension in which a texel has a position.
#[diagnostic::on_unimplemented(message = "the texels of a cube have no positions", label = "sample it instead")]
pub trait Gridded: Dimension {}

/// A dimension whose layers are flat, so that a linear filter blends four texels.
#[diagnostic::on_unimplemented(message = "a 3-D texture has no four texels to gather")]
pub trait Layered: Dimension {}

/// A dimension in which a texel has neighbours along x and y alone.
#[diagnostic::on_unimplemented(message = "only a 2-D texture, or an array of them, takes an offset")]
pub trait Planar: Layered {}

impl Layered for D2 {}
impl Layered for D2Array {}
impl Layered for Cube {}
impl Layered for CubeArray {}
impl Planar for D2 {}
impl Planar for D2Array {}

macro_rules! dimensions {
    ($($(#[$doc:meta])* $name:ident: $coordinate:ty, $gradient:ty, $size:ty $(, $gridded:ident)?;)*) => {$(
        $(#[$doc])*
        #[derive(Debug)]
        pub enum $name {}

        impl Dimension for $name {
            type Coordinate = $coordinate;
            type Gradient = $gradient;
            type Size = $size;
            const DIMENSION: handle::Dimension = handle::Dimension::$name;
        }

        $(impl $gridded for $name {})?
    )*};
}

dimensions! {
    /// A rectangle.
    D2: Vec2, Vec2, UVec2, Gridded;
    /// Layers of rectangles.
    D2Array: (Vec2, u32), Vec2, UVec3, Gridded;
    /// A box.
    D3: Vec3, Vec3, UVec3, Gridded;
    /// Six square faces.
    Cube: Vec3, Vec3, UVec2;
    /// Layers of cubes.
    CubeArray: (Vec3, u32), Vec3, UVec3;
}

/// What the texels of a sampled texture are: `Vec4`, `UVec4`, `IVec4` or [`Depth32`].
pub trait Channels: Send + Sync + 'static {
    /// What a kernel gets: the type itself, or an `f32` for a depth.
    type Value: OpValue;
    /// Four values of one channel.
    type Gathered: OpValue;
    #[doc(hidden)]
    const CHANNELS: handle::Channels;
}

/// Channels that a sampler can blend.
#[diagnostic::on_unimplemented(message = "a texture of integers can't be sampled", label = "use `load`")]
pub trait Filtered: Channels {}

macro_rules! channels {
    ($($ty:ty: $value:ty, $gathered:ty, $channels:ident;)*) => {$(
        impl Channels for $ty {
            type Value = $value;
            type Gathered = $gathered;
            const CHANNELS: handle::Channels = handle::Channels::$channels;
        }
    )*};
}

channels! {
    Vec4: Vec4, Vec4, Float;
    UVec4: UVec4, UVec4, Unsigned;
    IVec4: IVec4, IVec4, Signed;
    Depth32: f32, Vec4, Depth;
}

impl Filtered for Vec4 {}
impl Filtered for Depth32 {}
