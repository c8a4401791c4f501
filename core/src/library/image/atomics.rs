//! Changing a texel in one step. Each operation is `Relaxed`, and panics outside the texture.

use super::handles::StorageTexture;
use super::kinds::Gridded;
use super::{Image, SIZE, access, check_texel, index, use_image};
use crate::library::op_types::OpValue;
use spirula_compiler::dialect::buffers::AtomicOperation;
use spirula_compiler::dialect::graphics::ImageOperation;
use spirula_device::Texel;
use spirula_macros::library;

const ATOMIC: u32 = ImageOperation::Atomic.word();
const ADD: u32 = AtomicOperation::Add.word();
const AND: u32 = AtomicOperation::And.word();
const OR: u32 = AtomicOperation::Or.word();
const XOR: u32 = AtomicOperation::Xor.word();
const EXCHANGE: u32 = AtomicOperation::Exchange.word();
const COMPARE_EXCHANGE: u32 = AtomicOperation::CompareExchange.word();

/// `u32` or `i32`.
#[diagnostic::on_unimplemented(message = "a texture of `{Self}` has no atomics", label = "use one of `u32` or `i32`")]
pub trait AtomicTexel: Texel + OpValue + Copy {
    #[doc(hidden)]
    const MIN_OPERATION: u32;
    #[doc(hidden)]
    const MAX_OPERATION: u32;
}

impl AtomicTexel for u32 {
    const MIN_OPERATION: u32 = AtomicOperation::UnsignedMin.word();
    const MAX_OPERATION: u32 = AtomicOperation::UnsignedMax.word();
}

impl AtomicTexel for i32 {
    const MIN_OPERATION: u32 = AtomicOperation::SignedMin.word();
    const MAX_OPERATION: u32 = AtomicOperation::SignedMax.word();
}

#[library]
fn change<D: Gridded, I: Image, T: AtomicTexel>(
    image: &I,
    operation: u32,
    position: D::Size,
    value: T,
    expected: T,
) -> T {
    check_texel::<D>(position, access(image, SIZE, 0u32, ()));
    use_image(ATOMIC, operation, I::CODE, index(image), 0, value, expected, position)
}

#[library]
impl<D: Gridded, T: AtomicTexel> StorageTexture<D, T> {
    /// Adds `value` to a texel, wrapping, and returns what it was.
    pub fn atomic_add(&mut self, position: D::Size, value: T) -> T {
        change::<D, Self, T>(self, ADD, position, value, value)
    }

    /// Lowers a texel to `value` if it is greater, and returns what it was.
    pub fn atomic_min(&mut self, position: D::Size, value: T) -> T {
        change::<D, Self, T>(self, T::MIN_OPERATION, position, value, value)
    }

    /// Raises a texel to `value` if it is less, and returns what it was.
    pub fn atomic_max(&mut self, position: D::Size, value: T) -> T {
        change::<D, Self, T>(self, T::MAX_OPERATION, position, value, value)
    }

    /// Keeps the bits of a texel that `value` has, and returns what it was.
    pub fn atomic_and(&mut self, position: D::Size, value: T) -> T {
        change::<D, Self, T>(self, AND, position, value, value)
    }

    /// Sets the bits of `value` in a texel, and returns what it was.
    pub fn atomic_or(&mut self, position: D::Size, value: T) -> T {
        change::<D, Self, T>(self, OR, position, value, value)
    }

    /// Flips the bits of `value` in a texel, and returns what it was.
    pub fn atomic_xor(&mut self, position: D::Size, value: T) -> T {
        change::<D, Self, T>(self, XOR, position, value, value)
    }

    /// Replaces a texel by `value`, and returns what it was.
    pub fn atomic_swap(&mut self, position: D::Size, value: T) -> T {
        change::<D, Self, T>(self, EXCHANGE, position, value, value)
    }

    /// Replaces a texel by `new` if it is `current`, and returns what it was.
    pub fn atomic_compare_exchange(&mut self, position: D::Size, current: T, new: T) -> T {
        change::<D, Self, T>(self, COMPARE_EXCHANGE, position, new, current)
    }
}
