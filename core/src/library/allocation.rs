//! Methods that allocate. Their twins let a function that calls them build, and refuse it if a kernel gets there.

use spirula_macros::library;

use super::intrinsics::allocated;

#[library(methods = CopyingMethods)]
impl<T> [T] {
    fn to_vec(&self) -> Vec<T> {
        allocated()
    }
}

#[library(twin)]
pub trait DeviceToString: ToString {
    fn to_string(&self) -> String {
        allocated()
    }
}

impl<T: ToString + ?Sized> DeviceToString for T {}
