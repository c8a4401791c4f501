//! `core`'s compound types as bytes.

use std::marker::PhantomData;
use std::mem::offset_of;
use std::ops::Range;

use spirula_compiler::layout::Layout;
use spirula_compiler::syntax::{Shape, Variant};

use super::{DeviceType, Element, TooWide, field, read_variant, write_variant};
use crate::image::Resource;
use crate::parameter::by_reference;

#[diagnostic::do_not_recommend]
impl<T: DeviceType, const N: usize> DeviceType for [T; N] {
    const LAYOUT: &'static Layout = &Layout::array(T::LAYOUT, N);

    fn write_bytes(&self, bytes: &mut [u8]) -> Result<(), TooWide> {
        self.iter().enumerate().try_for_each(|(index, item)| item.write_bytes(&mut bytes[index * T::LAYOUT.size..]))
    }

    fn read_bytes(bytes: &[u8]) -> Option<Self> {
        let items: [_; N] = std::array::from_fn(|index| T::read_bytes(&bytes[index * T::LAYOUT.size..]));
        items.iter().all(Option::is_some).then(|| items.map(|item| item.expect("every item was read")))
    }

    fn add_resources(&self, resources: &mut Vec<Resource>) {
        self.iter().for_each(|item| item.add_resources(resources));
    }
}

#[diagnostic::do_not_recommend]
impl<T: DeviceType + Send + Sync + 'static, const N: usize> Element for [T; N] {}

/// References have a layout only so that what holds one can be asked about, and refused by name.
macro_rules! references {
    ($($ty:ty)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<T: DeviceType> DeviceType for $ty {
            const LAYOUT: &'static Layout = &Layout::reference(T::LAYOUT);

            fn write_bytes(&self, _: &mut [u8]) -> Result<(), TooWide> {
                Ok(())
            }

            fn read_bytes(_: &[u8]) -> Option<Self> {
                None
            }
        }
    )*};
}

references!(&T &mut T &[T] &mut [T]);

/// Each row has the type, and for each variant its pattern with the name, type and host offset of each field.
macro_rules! records {
    ($(<$($parameter:ident),*> $ty:ty = $shape:expr, $([$variant:literal $case:tt $($index:literal $name:ident: $field:ty = $offset:expr),*])*;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($parameter: DeviceType),*> DeviceType for $ty {
            const LAYOUT: &'static Layout =
                &Layout::record($shape, const { &[$(&[$(field::<$field>($offset)),*]),*] }, size_of::<Self>());

            fn write_bytes(&self, bytes: &mut [u8]) -> Result<(), TooWide> {
                match self {$(
                    records!(@case $case) => {
                        $($name.write_bytes(&mut bytes[const { Self::LAYOUT.offset($variant, $index) }..])?;)*
                        write_variant::<Self>($variant, bytes)
                    }
                )*}
            }

            fn read_bytes(bytes: &[u8]) -> Option<Self> {
                match read_variant::<Self>(bytes)? {
                    $($variant => {
                        $(let $name = <$field>::read_bytes(&bytes[const { Self::LAYOUT.offset($variant, $index) }..])?;)*
                        Some(records!(@case $case))
                    })*
                    _ => None,
                }
            }

            #[allow(unused_variables, reason = "some have no fields")]
            fn add_resources(&self, resources: &mut Vec<Resource>) {
                match self { $(records!(@case $case) => { $($name.add_resources(resources);)* })* }
            }
        }

        #[diagnostic::do_not_recommend]
        impl<$($parameter: DeviceType + Send + Sync + 'static),*> Element for $ty {}

        by_reference!([$($parameter: DeviceType + 'static),*] $ty;);
    )*};
    (@case { $($case:tt)* }) => { $($case)* };
}

macro_rules! shape {
    ($name:ident $is_enum:literal $($variant:ident($($field:tt)*))*) => {
        Some(&Shape {
            is_enum: $is_enum,
            variants: &[$(Variant { name: stringify!($variant), fields: &[$(stringify!($field)),*], discriminant: None }),*],
            ..Shape::mask(stringify!($name))
        })
    };
}

records! {
    <T> Option<T> = shape!(Option true None() Some(0)), [0 { None }] [1 { Some(value) } 0 value: T = 0];
    <T, E> Result<T, E> = shape!(Result true Ok(0) Err(0)),
        [0 { Ok(value) } 0 value: T = 0] [1 { Err(error) } 0 error: E = 0];
    <T> Range<T> = shape!(Range false Range(start end)),
        [0 { Range { start, end } } 0 start: T = offset_of!(Self, start), 1 end: T = offset_of!(Self, end)];
    <T> PhantomData<T> = shape!(PhantomData false PhantomData()), [0 { PhantomData }];
}

macro_rules! tuples {
    ($(($($index:tt $name:ident $ty:ident)*))*) => {
        records! {$(
            <$($ty),*> ($($ty,)*) = None, [0 { ($($name,)*) } $($index $name: $ty = offset_of!(Self, $index)),*];
        )*}
    };
}

tuples! {
    () (0 a A) (0 a A 1 b B) (0 a A 1 b B 2 c C) (0 a A 1 b B 2 c C 3 d D) (0 a A 1 b B 2 c C 3 d D 4 e E)
    (0 a A 1 b B 2 c C 3 d D 4 e E 5 f F)
}
