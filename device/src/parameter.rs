//! What `launch` takes for each type of kernel parameter, and how that loses its type.

use std::marker::PhantomData;
use std::sync::atomic::{AtomicI32, AtomicI64, AtomicU32, AtomicU64};

use spirula_compiler::{ParameterType, Share};

use crate::atomic::{AtomicF32, AtomicF64};
use crate::buffer::BufferSlice;
use crate::buffer_argument::{Access, Reads, SliceParameter, Writes};
use crate::element::{DeviceType, Element, TooWide, is_intangible};
use crate::image::Resource;
use crate::raw_slice::RawSlice;

/// A type that a kernel's parameter can have.
#[diagnostic::on_unimplemented(
    message = "a kernel can't take `{Self}`",
    label = "not a parameter of a kernel",
    note = "a kernel takes numbers, vectors and `#[device]` types by value or behind `&`, and buffers of them as `&[T]` or `&mut [T]`",
    note = "to write one result, take a `&mut [T]` of one element; for each invocation's own, write `#[each] x: &mut T`",
    note = "a `Buffer<T>` or a `Vec<T>` is the host's: write `&[T]`, or `&'a [T]` in a struct, and pass a buffer to `launch`",
    note = "if this is your own type, mark it `#[device]`, and the types of its fields too",
    note = "`usize` and `isize` have 32 bits in the memory of a device, so a buffer can't hold them: use `u32` or `i32`"
)]
pub trait Parameter {
    /// The type, as the compiler needs it.
    const TYPE: ParameterType;

    /// What a launch passes for it. This is a concrete type, so that an argument coerces and is inferred as in any call.
    type Argument<'a>;

    /// Forgets the type.
    fn erase<'a>(argument: Self::Argument<'a>) -> Argument<'a>;
}

/// One argument of a launch.
#[derive(Clone)]
pub struct Argument<'a>(pub(crate) Erased<'a>);

#[derive(Clone)]
pub(crate) enum Erased<'a> {
    /// Its bytes, and what its handles stand for.
    Value(Vec<u8>, Vec<Resource>),
    TooWide(TooWide),
    Slice {
        raw: &'a RawSlice,
        writable: bool,
    },
    /// A slice in an `Option` that is `None`.
    AbsentSlice {
        element_size: usize,
    },
}

impl Argument<'_> {
    /// The argument for a parameter that takes `value`, or a reference to it if it is a handle.
    pub fn of<T: DeviceType>(value: &T) -> Self {
        let mut bytes = vec![0; T::LAYOUT.size];
        let mut resources = Vec::new();
        if let Err(too_wide) = value.write_bytes(&mut bytes) {
            return Self(Erased::TooWide(too_wide));
        }
        if const { is_intangible::<T>() } {
            value.add_resources(&mut resources);
            bytes.truncate(if T::LAYOUT.has_bytes() { usize::MAX } else { 0 });
        }
        Self(Erased::Value(bytes, resources))
    }

    pub(crate) fn resources(&self) -> &[Resource] {
        if let Erased::Value(_, resources) = &self.0 { resources } else { &[] }
    }
}

macro_rules! values {
    ($([$($parameters:tt)*] $ty:ty;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($parameters)*> Parameter for $ty {
            const TYPE: ParameterType = ParameterType::Value(Self::LAYOUT);
            type Argument<'a> = Self;

            fn erase<'a>(argument: Self::Argument<'a>) -> Argument<'a> {
                Argument::of(&argument)
            }
        }
    )*};
}

values! {
    [T: Element] T;
    [] usize;
    [] isize;
}

/// Lets a kernel take each type behind `&`. An impl for every `&T` would overlap the one for every [`Element`].
macro_rules! by_reference {
    ($([$($parameters:tt)*] $ty:ty $(as $stand_in:ty)?;)*) => {$(
        by_reference!(@one [$($parameters)*] $ty, $($stand_in,)? &$ty,);
    )*};
    (@one [$($parameters:tt)*] $ty:ty, $reference:ty, $($unused:ty,)?) => {
        #[diagnostic::do_not_recommend]
        impl<$($parameters)*> $crate::parameter::Parameter for $reference {
            const TYPE: spirula_compiler::ParameterType = spirula_compiler::ParameterType::Value(<&$ty>::LAYOUT);
            type Argument<'a> = &'a $ty;

            #[inline]
            fn erase<'a>(argument: Self::Argument<'a>) -> $crate::parameter::Argument<'a> {
                $crate::parameter::Argument::of(argument)
            }
        }
    };
}
pub(crate) use by_reference;

/// Stands for a reference to a type parameter, or to a slice of one. Its argument doesn't depend on which type that is,
/// so rustc can infer the type from it.
pub struct GenericReference<R>(PhantomData<R>);

by_reference! {
    [T: DeviceType + 'static] T as GenericReference<&T>;
    [T: DeviceType + 'static, const N: usize] [T; N];
    [] bool;
    [] char;
    [] usize;
    [] isize;
}

/// Each row has a kernel's element, the host's, and whether the buffer is written.
macro_rules! slices {
    ($([$($parameters:tt)*] $ty:ty, $element:ty => [$host:ty] $access:ident;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($parameters)*> Parameter for $ty {
            const TYPE: ParameterType =
                ParameterType::Slice { element: <$element>::LAYOUT, is_writable: $access::IS_MUT, share: Share::Whole };
            type Argument<'a> = <$access as Access>::Reference<'a, BufferSlice<$host>>;

            fn erase<'a>(argument: Self::Argument<'a>) -> Argument<'a> {
                Argument(Erased::Slice { raw: &argument.raw, writable: $access::IS_MUT })
            }
        }

        #[diagnostic::do_not_recommend]
        impl<$($parameters)*> SliceParameter for $ty {
            type Element = $host;
            type Access = $access;

            fn erase_slice<'a>(slice: <$access as Access>::Reference<'a, BufferSlice<$host>>) -> Argument<'a>
            where
                $host: 'a,
            {
                Self::erase(slice)
            }
        }
    )*};
}

slices! {
    [T: Element] &[T], T => [T] Reads;
    [T: Element] &mut [T], T => [T] Writes;
    [T: Element] GenericReference<&[T]>, T => [T] Reads;
    [T: Element] GenericReference<&mut [T]>, T => [T] Writes;
}

macro_rules! atomics {
    ($($atomic:ident $host:ident,)*) => {
        slices! {$(
            [] &[$atomic], $atomic => [$host] Writes;
            [] &mut [$atomic], $atomic => [$host] Writes;
        )*}
    };
}

atomics! { AtomicU32 u32, AtomicI32 i32, AtomicU64 u64, AtomicI64 i64, AtomicF32 f32, AtomicF64 f64, }
