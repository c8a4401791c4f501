//! Loading from and storing to a storage texture.

use super::handles::StorageTexture;
use super::kinds::Gridded;
use super::{LOAD, SIZE, access, check_texel};
use crate::library::op_types::OpValue;
use spirula_compiler::dialect::graphics::ImageOperation;
use spirula_device::Texel;
use spirula_macros::library;

const STORE: u32 = ImageOperation::Store.word();

#[library]
impl<D: Gridded, T: Texel<Value: OpValue>> StorageTexture<D, T> {
    /// Its width and height, and then any depth or number of layers.
    pub fn size(&self) -> D::Size {
        access(self, SIZE, 0u32, ())
    }

    /// One texel. It panics if `position` is outside the texture.
    ///
    /// What another invocation stores is certain to be seen only by a later launch.
    pub fn load(&self, position: D::Size) -> T::Value {
        check_texel::<D>(position, self.size());
        access(self, LOAD, 0u32, position)
    }

    /// Writes one texel, rounded to the format. It panics if `position` is outside the texture.
    pub fn store(&mut self, position: D::Size, value: T::Value) {
        check_texel::<D>(position, self.size());
        let _: u32 = access(&*self, STORE, value, position);
    }
}
