//! The types that cross between host and device, and their conversion to and from bytes.
//!
//! Values are converted part by part rather than reinterpreted, so that no padding is read and no invalid value made.

mod compound;
mod fit;
mod primitive;
mod vectors;

pub use fit::Home;

use spirula_compiler::layout::{Field, Layout, Parts};
use spirula_compiler::syntax::ScalarType;
use spirula_runtime::{Error, Misuse};

use crate::image::Resource;

/// A type whose make-up kernels know: a primitive, an atomic, one of glam's, a handle such as a sampler, a `#[device]`
/// struct or enum of such types, or an array, tuple, `Option` or `Result` of them.
#[diagnostic::on_unimplemented(
    message = "`{Self}` can't be in a device's memory",
    label = "kernels don't know the layout of this",
    note = "if this is your own struct or enum, mark it `#[device]`, and the types of its fields too"
)]
pub trait DeviceType: Sized {
    #[doc(hidden)]
    const LAYOUT: &'static Layout;

    /// Writes this over the start of `bytes`.
    #[doc(hidden)]
    fn write_bytes(&self, bytes: &mut [u8]) -> Result<(), TooWide>;

    /// The value at the start of `bytes`, if they hold one.
    #[doc(hidden)]
    fn read_bytes(bytes: &[u8]) -> Option<Self>;

    /// Adds what each of its handles stands for, in the order of its fields.
    #[doc(hidden)]
    fn add_resources(&self, _: &mut Vec<Resource>) {}
}

/// A `usize` or `isize` that needs more than the 32 bits that it is passed in.
#[derive(Clone, Copy, Debug)]
pub struct TooWide(pub i128);

/// Whether `T` is a sampler, an image or an acceleration structure, or holds one at any depth.
///
/// Such a type stands for an object of the driver's and has no bytes, so it is a build error to put it in a buffer or in
/// workgroup memory. A kernel can take it as a parameter.
pub const fn is_intangible<T: DeviceType>() -> bool {
    T::LAYOUT.holds.handle.is_some()
}

/// The bytes that a `T` takes in a buffer, which may differ from `size_of` on the host.
pub const fn size_on_device<T: DeviceType>() -> usize {
    T::LAYOUT.size
}

/// A type that a [`Buffer`](crate::Buffer) can hold: any [`DeviceType`] that has bytes and no `usize`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` can't be in a buffer",
    label = "not an element of a buffer",
    note = "a buffer holds numbers, `bool`, `char`, glam's types, and arrays, tuples and `#[device]` types of them",
    note = "`usize` and `isize` have 32 bits in the memory of a device, whatever they have on the host: use `u32` or `i32`"
)]
pub trait Element: DeviceType + Send + Sync + 'static {
    /// Writes `values` over `bytes`, which has the layout's size for each.
    #[doc(hidden)]
    fn encode(values: &[Self], bytes: &mut [u8]) {
        const { Home::Buffer.admit(Self::LAYOUT) };
        bytes.fill(0);
        for (bytes, value) in bytes.chunks_exact_mut(Self::LAYOUT.size).zip(values) {
            value.write_bytes(bytes).expect("a buffer holds no `usize`");
        }
    }

    /// Appends the values in `bytes`, or fails if one is not a `Self`.
    #[doc(hidden)]
    fn decode(bytes: &[u8], values: &mut Vec<Self>) -> Result<(), Error> {
        const { Home::Buffer.admit(Self::LAYOUT) };
        for bytes in bytes.chunks_exact(Self::LAYOUT.size) {
            let invalid = || Error::invalid_element(std::any::type_name::<Self>(), values.len());
            values.push(Self::read_bytes(bytes).ok_or_else(invalid)?);
        }
        Ok(())
    }
}

/// A field of type `T` that is at `host_offset` in a struct.
pub const fn field<T: DeviceType>(host_offset: usize) -> Field {
    Field::new(T::LAYOUT, size_of::<T>(), host_offset)
}

/// Writes the index of the variant of a `T`.
pub fn write_variant<T: DeviceType>(variant: usize, bytes: &mut [u8]) -> Result<(), TooWide> {
    match T::LAYOUT.parts {
        Parts::Record { tag: Some(ScalarType::U8), .. } => (variant as u8).write_bytes(bytes),
        Parts::Record { tag: Some(ScalarType::U16), .. } => (variant as u16).write_bytes(bytes),
        Parts::Record { tag: Some(_), .. } => variant.write_bytes(bytes),
        _ => Ok(()),
    }
}

/// The index of the variant of a `T`, which may be none of its own.
pub fn read_variant<T: DeviceType>(bytes: &[u8]) -> Option<usize> {
    match T::LAYOUT.parts {
        Parts::Record { tag: Some(ScalarType::U8), .. } => u8::read_bytes(bytes).map(usize::from),
        Parts::Record { tag: Some(ScalarType::U16), .. } => u16::read_bytes(bytes).map(usize::from),
        Parts::Record { tag: Some(_), .. } => usize::read_bytes(bytes),
        _ => Some(0),
    }
}

/// The bytes that a kernel or shader expects for `values` in a vertex or storage buffer of your own.
pub fn to_bytes<T: Element>(values: &[T]) -> Vec<u8> {
    let mut bytes = vec![0; values.len() * T::LAYOUT.size];
    T::encode(values, &mut bytes);
    bytes
}

/// The same for a uniform buffer, padded to the 16 bytes that some languages round a block up to.
///
/// # Errors
///
/// `value` holds a `usize` or `isize` that doesn't fit 32 bits.
pub fn to_uniform_bytes<T: DeviceType>(value: &T) -> Result<Vec<u8>, Error> {
    let mut bytes = vec![0; T::LAYOUT.size.next_multiple_of(16)];
    let refuse = |TooWide(number)| {
        Misuse::TooWide.error(format!("{number} doesn't fit the 32 bits of a shader's `usize` or `isize`"))
    };
    value.write_bytes(&mut bytes).map_err(refuse).map(|()| bytes)
}
