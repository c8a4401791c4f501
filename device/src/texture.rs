//! Typed textures on a device, and the transfers to and from them. The texels travel through a buffer.

use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::Arc;

use glam::{IVec4, UVec4, Vec2, Vec4};
use spirula_compiler::check_limit;
use spirula_compiler::handle::{Channels, Dimension, Format};
use spirula_hal::{Images, TextureSize};
use spirula_runtime::{Capability, Error, Misuse};

use crate::buffer::{Buffer, BufferSlice};
use crate::device::Device;
use crate::element::Element;
use crate::image::{Image, Object, Resource};
use crate::panics::{Footprint, Taints, Usage};
use crate::raw_slice::RawSlice;
use crate::sequence::Command;

/// A type that the texels of a [`Texture`] can have. It fixes the format.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not the texel of any format",
    note = "use `Rgba8`, `Rgba8Srgb`, `Rgba8Uint`, `R8`, `Rg8`, `f16`, `Rgba16Float`, `f32`, `Vec2`, `Vec4`, `u32`, \
            `UVec4`, `i32`, `IVec4` or `Depth32`"
)]
pub trait Texel: Element + Copy {
    /// What a kernel reads and writes: a `Vec4`, `UVec4` or `IVec4`. Missing channels read as 0, and alpha as 1.
    type Value;

    #[doc(hidden)]
    const FORMAT: Format;
}

macro_rules! texels {
    ($($ty:ty: $format:ident $value:ident,)*) => {$(
        #[diagnostic::do_not_recommend]
        impl Texel for $ty {
            type Value = $value;
            const FORMAT: Format = Format::$format;
        }
    )*};
}

texels! {
    half::f16: R16Float Vec4, f32: R32Float Vec4, Vec2: Rg32Float Vec4, Vec4: Rgba32Float Vec4,
    u32: R32Uint UVec4, UVec4: Rgba32Uint UVec4, i32: R32Sint IVec4, IVec4: Rgba32Sint IVec4,
}

/// An image on a device, made by [`Device::upload_texture`] or [`Device::zeroed_texture`].
///
/// A kernel's `&Texture2d` and its kin take `&texture`, its `&mut StorageTexture2d<T>` takes `&mut texture`, and so
/// does [`Device::draw`]. Texels lie row by row from the top, and then layer by layer.
pub struct Texture<T>(AnyTexture<[(); 0]>, PhantomData<T>);

/// A [`Texture`] of any format, which each of them dereferences to. Leave the parameter as it is.
// rustc coerces `&device.upload_texture(..)?` only to a reference to a type that has no size.
pub struct AnyTexture<Tail: ?Sized = [()]>(pub(crate) Arc<Image>, Tail);

impl Device {
    /// Makes a texture whose first level holds a copy of `texels`. Any other levels are made from that.
    ///
    /// # Errors
    ///
    /// The number of texels is not that of the size, or as for [`zeroed_texture`](Self::zeroed_texture).
    pub fn upload_texture<T: Texel>(&self, size: impl Into<TextureSize>, texels: &[T]) -> Result<Texture<T>, Error> {
        self.shared.check_not_recording("`upload_texture`")?;
        let mut texture = self.zeroed_texture(size)?;
        texture.write(texels)?;
        texture.generate_levels().map(|()| texture)
    }

    /// Makes a texture of zeros.
    ///
    /// # Errors
    ///
    /// The size is empty or beyond the device's limits, the device has no such textures, or there is no memory.
    pub fn zeroed_texture<T: Texel>(&self, size: impl Into<TextureSize>) -> Result<Texture<T>, Error> {
        const { assert!(T::LAYOUT.size == T::FORMAT.bytes(), "a texel must have the size of its format") };
        let backend = &*self.shared.backend;
        let size = size.into();
        let format = T::FORMAT;
        let images = self.shared.images()?;
        images.limits().check(size)?;
        let bytes = (size.texels(0) as u64).saturating_mul(format.bytes() as u64);
        check_limit(bytes, backend.info().limits.buffer_bytes.min(i32::MAX as u64), || "bytes in a texture".into())?;
        let lack = match size.dimension() {
            Dimension::D3 if format == Format::Depth32 => "3-D depth textures",
            Dimension::CubeArray if !backend.info().target.has(Capability::SampledCubeArray) => "arrays of cubes",
            _ => {
                let object = images.image(format, size)?;
                let format_features = images.format_features(format);
                let Self { shared: device, pipelines } = self.clone();
                let image =
                    Image { object, format, size, format_features, taints: Taints::default(), pipelines, device };
                return Ok(Texture(AnyTexture(Arc::new(image), []), PhantomData));
            }
        };
        Err(Misuse::Unavailable.error(format!("{} has no {lack}", self.name())))
    }
}

impl Resource {
    /// The one for `texture`, which it keeps alive.
    pub fn of(texture: &AnyTexture) -> Self {
        Self(Object::Image(texture.0.clone()))
    }
}

impl AnyTexture {
    /// Its shape.
    pub fn size(&self) -> TextureSize {
        self.0.size
    }
}

impl<T: Texel> Texture<T> {
    /// Waits for the work that writes this texture, and copies its first level to the host.
    ///
    /// # Errors
    ///
    /// As for [`BufferSlice::to_vec`]: a launch or draw that wrote it may have panicked.
    pub fn to_vec(&self) -> Result<Vec<T>, Error> {
        self.level_to_vec(0)
    }

    /// The same for any mip level.
    ///
    /// # Errors
    ///
    /// There is no such level, or as for [`to_vec`](Self::to_vec).
    pub fn level_to_vec(&self, level: usize) -> Result<Vec<T>, Error> {
        let Image { device, taints, .. } = &*self.0.0;
        device.check_not_recording("`to_vec`")?;
        let mut buffer = Buffer::zeroed(&self.0.0.maker(), self.0.0.texels(level)?)?;
        self.copy_to(level, &mut buffer)?;
        let texels = buffer.to_vec();
        // The copy has the texture's panics, but it is the texture that the reader must be excused for.
        device.reports.panics.take_for(taints).and(texels)
    }

    /// Queues a write of `texels` to the first level.
    ///
    /// # Errors
    ///
    /// Their number is wrong, a depth is not from 0 to 1, there is no memory, or the device is lost.
    pub fn write(&mut self, texels: &[T]) -> Result<(), Error> {
        self.write_level(0, texels)
    }

    /// The same for any mip level.
    ///
    /// # Errors
    ///
    /// There is no such level, or as for [`write`](Self::write).
    pub fn write_level(&mut self, level: usize, texels: &[T]) -> Result<(), Error> {
        self.0.0.check_len(level, texels.len())?;
        check_depths(texels)?;
        self.copy_from(level, &Buffer::upload(&self.0.0.maker(), texels)?)
    }

    /// Queues a write of `texel` all over the first level, as before drawing a frame.
    ///
    /// # Errors
    ///
    /// A depth is not from 0 to 1, there is no memory, or the device is lost.
    pub fn fill(&mut self, texel: T) -> Result<(), Error> {
        check_depths(&[texel])?;
        let mut buffer = Buffer::zeroed(&self.0.0.maker(), self.size().texels(0))?;
        buffer.fill(texel)?;
        self.copy_from(0, &buffer)
    }

    /// Queues a copy of `source` to a mip level. It stays on the device.
    ///
    /// # Errors
    ///
    /// There is no such level, the lengths or the devices differ, or the device is lost.
    pub fn copy_from(&mut self, level: usize, source: &BufferSlice<T>) -> Result<(), Error> {
        let raw = self.check_buffer(level, source)?;
        let image = self.0.0.object.clone();
        let usage = if self.size().levels() == 1 { Usage::Overwrite } else { Usage::Change };
        let footprint = raw.read_in(Footprint::default()).with(&self.0.0.taints, usage);
        self.0.0.queue(footprint, move |images| images.copy_in(raw.locate()?.0, &image, level))
    }

    /// Queues a copy of a mip level to `destination`.
    ///
    /// # Errors
    ///
    /// As for [`copy_from`](Self::copy_from).
    pub fn copy_to(&self, level: usize, destination: &mut BufferSlice<T>) -> Result<(), Error> {
        let raw = self.check_buffer(level, destination)?;
        let image = self.0.0.object.clone();
        let footprint = raw.written_in(Footprint::default()).with(&self.0.0.taints, Usage::Read);
        self.0.0.queue(footprint, move |images| images.copy_out(&image, level, raw.locate()?.0))
    }

    /// Queues the making of each mip level from the one before: by linear filtering, or from the nearest texel where
    /// the device can't filter the format.
    ///
    /// # Errors
    ///
    /// The device can't scale this format, or is lost.
    pub fn generate_levels(&mut self) -> Result<(), Error> {
        let image = &self.0.0;
        let levels = 1..self.size().levels();
        if levels.is_empty() {
            return Ok(());
        }
        if !image.format_features.downsamples {
            return Err(image.lacks("make mip levels of"));
        }
        let object = image.object.clone();
        let footprint = Footprint::default().with(&image.taints, Usage::Change);
        image.queue(footprint, move |images| levels.clone().try_for_each(|level| images.downsample(&object, level)))
    }

    fn check_buffer(&self, level: usize, buffer: &BufferSlice<T>) -> Result<RawSlice, Error> {
        buffer.raw.check_device(&self.0.0.device, || "the buffer of a copy".into())?;
        self.0.0.check_len(level, buffer.raw.locate()?.1.len).map(|()| buffer.raw.clone())
    }
}

fn check_depths<T: Texel>(texels: &[T]) -> Result<(), Error> {
    let depth = |texel: &T| {
        let mut bytes = [0; 4];
        T::encode(std::slice::from_ref(texel), &mut bytes);
        f32::from_ne_bytes(bytes)
    };
    let depths = if T::FORMAT.channels() == Channels::Depth { texels } else { &[] };
    match depths.iter().map(depth).find(|depth| !(0.0..=1.0).contains(depth)) {
        Some(depth) => Err(Misuse::OutOfRange.error(format!("a depth must be from 0 to 1, not {depth}"))),
        None => Ok(()),
    }
}

impl Image {
    fn texels(&self, level: usize) -> Result<usize, Error> {
        let levels = self.size.levels();
        if level >= levels {
            return Err(Misuse::OutOfRange.error(format!("there is no level {level} in a texture with {levels}")));
        }
        Ok(self.size.texels(level))
    }

    fn check_len(&self, level: usize, len: usize) -> Result<(), Error> {
        match self.texels(level)? {
            texels if texels == len => Ok(()),
            texels => {
                let extent = self.size.extent(level);
                Err(Misuse::WrongLength { expected: texels, found: len }
                    .error(format!("level {level} of the texture is {extent:?}: {texels} texels, not {len}")))
            }
        }
    }

    fn queue(
        &self,
        footprint: Footprint,
        work: impl Fn(&dyn Images) -> Result<(), Error> + Send + Sync + 'static,
    ) -> Result<(), Error> {
        self.device.queue(Command::Graphics(Box::new(move |device| {
            device.reports.panics.queue(footprint.clone());
            work(device.images()?)
        })))
    }
}

impl<T> Deref for Texture<T> {
    type Target = AnyTexture;

    fn deref(&self) -> &AnyTexture {
        &self.0
    }
}

impl<T> fmt::Debug for Texture<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.0.fmt(f)
    }
}

impl fmt::Debug for AnyTexture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
