//! Primitives and atomics as bytes.

use std::sync::atomic::{AtomicI32, AtomicI64, AtomicU32, AtomicU64, AtomicUsize, Ordering::Relaxed};

use spirula_compiler::layout::Layout;
use spirula_compiler::syntax::ScalarType;
use spirula_runtime::Error;

use super::{DeviceType, Element, TooWide};
use crate::atomic::{AtomicF32, AtomicF64};
use crate::parameter::by_reference;

macro_rules! numbers {
    ($($number:ty: $ty:ident,)*) => {$(
        #[diagnostic::do_not_recommend]
        impl DeviceType for $number {
            const LAYOUT: &'static Layout = &Layout::scalar(ScalarType::$ty);

            #[inline]
            fn write_bytes(&self, bytes: &mut [u8]) -> Result<(), TooWide> {
                bytes[..size_of::<Self>()].copy_from_slice(&self.to_ne_bytes());
                Ok(())
            }

            #[inline]
            fn read_bytes(bytes: &[u8]) -> Option<Self> {
                bytes.first_chunk().copied().map(Self::from_ne_bytes)
            }
        }

        by_reference!([] $number;);

        #[diagnostic::do_not_recommend]
        impl Element for $number {
            fn encode(values: &[Self], bytes: &mut [u8]) {
                for (bytes, value) in bytes.as_chunks_mut().0.iter_mut().zip(values) {
                    *bytes = value.to_ne_bytes();
                }
            }

            fn decode(bytes: &[u8], values: &mut Vec<Self>) -> Result<(), Error> {
                values.extend(bytes.as_chunks().0.iter().map(|bytes| Self::from_ne_bytes(*bytes)));
                Ok(())
            }
        }
    )*};
}

numbers! { u8: U8, u16: U16, u32: U32, u64: U64, i8: I8, i16: I16, i32: I32, i64: I64, half::f16: F16, half::bf16: Bf16, f32: F32, f64: F64, }

/// Each row has the type, its layout, the type that it is stored as, and the conversions to and from that.
macro_rules! converted {
    ($($ty:ty = $layout:ident($scalar:ident) as $stored:ty, $to:expr, $from:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl DeviceType for $ty {
            const LAYOUT: &'static Layout = &Layout::$layout(ScalarType::$scalar);

            #[inline]
            fn write_bytes(&self, bytes: &mut [u8]) -> Result<(), TooWide> {
                let to: fn(&Self) -> Result<$stored, TooWide> = $to;
                to(self)?.write_bytes(bytes)
            }

            #[inline]
            fn read_bytes(bytes: &[u8]) -> Option<Self> {
                <$stored>::read_bytes(bytes).and_then($from)
            }
        }
    )*};
}

converted! {
    bool = scalar(Bool) as u8, |it| Ok((*it).into()), |byte| Some(byte != 0);
    char = scalar(Char) as u32, |it| Ok((*it).into()), char::from_u32;
    usize = scalar(Usize) as u32, |&it| it.try_into().map_err(|_| TooWide(it as i128)), |it| it.try_into().ok();
    isize = scalar(Isize) as i32, |&it| it.try_into().map_err(|_| TooWide(it as i128)), |it| it.try_into().ok();
    AtomicU32 = atomic(U32) as u32, |it| Ok(it.load(Relaxed)), |it| Some(it.into());
    AtomicI32 = atomic(I32) as i32, |it| Ok(it.load(Relaxed)), |it| Some(it.into());
    AtomicU64 = atomic(U64) as u64, |it| Ok(it.load(Relaxed)), |it| Some(it.into());
    AtomicI64 = atomic(I64) as i64, |it| Ok(it.load(Relaxed)), |it| Some(it.into());
    AtomicF32 = atomic(F32) as f32, |it| Ok(it.load(Relaxed)), |it| Some(Self::new(it));
    AtomicF64 = atomic(F64) as f64, |it| Ok(it.load(Relaxed)), |it| Some(Self::new(it));
    AtomicUsize = atomic(Usize) as usize, |it| Ok(it.load(Relaxed)), |it| Some(it.into());
}

#[diagnostic::do_not_recommend]
impl Element for bool {}

#[diagnostic::do_not_recommend]
impl Element for char {}
