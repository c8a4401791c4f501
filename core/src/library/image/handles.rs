//! The intangible types that stand for a texture, and what a launch takes for each.

use super::Image;
use super::formats::Depth32;
use super::kinds::{Channels, Cube, CubeArray, D2, D2Array, D3, Dimension, Gridded};
use crate::library::intrinsics::copy;
use crate::spirv::ImageFormat;
use glam::Vec4;
use spirula_compiler::ParameterType;
use spirula_compiler::handle::HandleType;
use spirula_compiler::layout::Layout;
use spirula_device::__private::{Argument, Parameter, Resource, TooWide};
use spirula_device::{AnyTexture, DeviceType, Element, Texel, Texture};
use spirula_macros::library;
use std::{fmt, marker::PhantomData};

/// A texture that a kernel or shader samples or loads from, in any format that has the channels `C`.
///
/// A parameter of type `&Texture2d` takes `&texture`. For an array or a `#[device]` struct, make one with
/// [`new`](Self::new). The launch is an [`Error`](crate::Error) if the dimension or the channels are not these.
pub struct SampledTexture<D, C = Vec4>(Resource, PhantomData<(D, C)>);

/// The first level of a texture of `T`, whose texels a kernel or shader loads and stores.
///
/// A parameter of type `&mut StorageTexture2d<T>` takes `&mut texture`, and one behind `&` takes `&texture`.
pub struct StorageTexture<D, T>(Resource, PhantomData<(D, T)>);

/// A 2-D texture, sampled at a `Vec2`.
pub type Texture2d<C = Vec4> = SampledTexture<D2, C>;
/// An array of 2-D textures, sampled at `(Vec2, layer)`.
pub type Texture2dArray<C = Vec4> = SampledTexture<D2Array, C>;
/// A 3-D texture, sampled at a `Vec3`.
pub type Texture3d<C = Vec4> = SampledTexture<D3, C>;
/// A cube, sampled in a direction.
pub type TextureCube<C = Vec4> = SampledTexture<Cube, C>;
/// An array of cubes, sampled at `(direction, layer)`.
pub type TextureCubeArray<C = Vec4> = SampledTexture<CubeArray, C>;
/// A 2-D texture of depths, such as a shadow map. Other dimensions are written as `TextureCube<Depth32>` is.
pub type DepthTexture2d = Texture2d<Depth32>;
/// A 2-D texture to load from and store to.
pub type StorageTexture2d<T> = StorageTexture<D2, T>;
/// An array of 2-D textures, or the faces of cubes, to load from and store to.
pub type StorageTexture2dArray<T> = StorageTexture<D2Array, T>;
/// A 3-D texture to load from and store to.
pub type StorageTexture3d<T> = StorageTexture<D3, T>;

impl<D: Dimension, C: Channels> SampledTexture<D, C> {
    pub(crate) const TYPE: HandleType = HandleType::Texture(D::DIMENSION, C::CHANNELS);

    /// A handle to `texture`, which it keeps alive.
    pub fn new(texture: &AnyTexture) -> Self {
        Self(Resource::of(texture), PhantomData)
    }
}

impl<D: Gridded, T: Texel> StorageTexture<D, T> {
    pub(crate) const TYPE: HandleType = match T::FORMAT.in_storage() {
        ImageFormat::Unknown => panic!("a storage texture can't have the format `Rgba8Srgb` or `Depth32`"),
        _ => HandleType::Storage(D::DIMENSION, T::FORMAT),
    };

    /// A handle to `texture`, which it keeps alive.
    pub fn new(texture: &mut Texture<T>) -> Self {
        Self(Resource::of(texture), PhantomData)
    }
}

impl<D, C> Clone for SampledTexture<D, C> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

#[library(twin)]
impl<D, C> Clone for SampledTexture<D, C> {
    fn clone(&self) -> Self {
        copy(self)
    }
}

macro_rules! handles {
    ($($name:ident<D: $dimension:ident, T: $texel:ident> { $([$($mutable:ident)?] $argument:ty;)* })*) => {$(
        impl<D: $dimension, T: $texel> Image for $name<D, T> {
            const CODE: u32 = Self::TYPE.code();
        }

        #[diagnostic::do_not_recommend]
        impl<D: $dimension, T: $texel> DeviceType for $name<D, T> {
            const LAYOUT: &'static Layout = &Layout::handle(Self::TYPE);

            fn write_bytes(&self, _: &mut [u8]) -> Result<(), TooWide> {
                Ok(())
            }

            fn read_bytes(_: &[u8]) -> Option<Self> {
                None
            }

            fn add_resources(&self, resources: &mut Vec<Resource>) {
                resources.push(self.0.clone());
            }
        }

        // So that it is a parameter by value, and is refused in a buffer for being intangible.
        #[diagnostic::do_not_recommend]
        impl<D: $dimension, T: $texel> Element for $name<D, T> {}

        impl<D, T> fmt::Debug for $name<D, T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_tuple(stringify!($name)).field(&self.0).finish()
            }
        }

        $(
            #[diagnostic::do_not_recommend]
            impl<D: $dimension, T: $texel> Parameter for &$($mutable)? $name<D, T> {
                const TYPE: ParameterType = ParameterType::Value(Self::LAYOUT);
                type Argument<'a> = &'a $($mutable)? $argument;

                fn erase<'a>(argument: Self::Argument<'a>) -> Argument<'a> {
                    Argument::of(&$name::<D, T>(Resource::of(argument), PhantomData))
                }
            }
        )*
    )*};
}

handles! {
    SampledTexture<D: Dimension, T: Channels> { [] AnyTexture; }
    StorageTexture<D: Gridded, T: Texel> { [] Texture<T>; [mut] Texture<T>; }
}
