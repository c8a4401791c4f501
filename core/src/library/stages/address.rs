//! Device addresses that the host gives.

#![allow(unsafe_code, reason = "only the host knows what is at an address")]

use crate::__private::stage::admitted;
use crate::shadow::Intrinsic;
use spirula_compiler::stage::{Passage, StageCall};
use spirula_device::DeviceType;
use spirula_macros::library;
use std::fmt;
use std::marker::PhantomData;

/// The address of a `T` in a buffer of the device, as `vkGetBufferDeviceAddress` gives it.
///
/// It has the bytes of a `u64`, and a shader needs no 64-bit integers for it.
#[library]
#[repr(C, align(8))]
pub struct Address<T> {
    low: u32,
    high: u32,
    pointee: PhantomData<T>,
}

struct Pointee<T>(PhantomData<T>);

impl<T: DeviceType> Pointee<T> {
    const BYTES: u32 = T::LAYOUT.size as u32;
}

#[library(intrinsic = Intrinsic::Stage(StageCall::ReadAddress(admitted(T::LAYOUT, Passage::Address))))]
#[track_caller]
fn read_at<T: DeviceType>(_low: u32, _high: u32) -> T {
    panic!("only a shader can follow a device address")
}

#[library(intrinsic = Intrinsic::Stage(StageCall::WriteAddress(admitted(T::LAYOUT, Passage::Address))))]
#[track_caller]
fn write_at<T: DeviceType>(_low: u32, _high: u32, _: T) {
    panic!("only a shader can follow a device address")
}

#[library]
impl<T> Address<T> {
    /// The address with these bits.
    pub const fn new(address: u64) -> Self {
        Self { low: address as u32, high: (address >> 32) as u32, pointee: PhantomData }
    }

    /// Whether it is zero.
    pub const fn is_null(self) -> bool {
        self.low | self.high == 0
    }

    /// The same address, for another type.
    pub const fn cast<U>(self) -> Address<U> {
        Address { low: self.low, high: self.high, pointee: PhantomData }
    }
}

#[library]
impl<T: DeviceType> Address<T> {
    /// The address of the `T` that is `count` further on.
    #[must_use]
    #[allow(clippy::should_implement_trait, reason = "a pointer has this method")]
    pub fn add(self, count: u32) -> Self {
        let (low, carry) = count.carrying_mul(Pointee::<T>::BYTES, self.low);
        Self { low, high: self.high.wrapping_add(carry), pointee: PhantomData }
    }

    /// The value there.
    ///
    /// # Safety
    ///
    /// The address is a multiple of 4, and a whole `T` there is in a buffer that lives while the shader runs.
    #[requires(PhysicalStorageBufferAddresses)]
    pub unsafe fn read(self) -> T {
        read_at(self.low, self.high)
    }

    /// Writes `value` there.
    ///
    /// # Safety
    ///
    /// As for [`read`](Self::read), and no parameter of the shader is bound to the same bytes.
    #[requires(PhysicalStorageBufferAddresses)]
    pub unsafe fn write(self, value: T) {
        write_at(self.low, self.high, value);
    }
}

#[library]
impl<T> Clone for Address<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Address<T> {}

impl<T> fmt::Debug for Address<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Address({:#010x}{:08x})", self.high, self.low)
    }
}
