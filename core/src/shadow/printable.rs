//! The values that a panic or a print can show: those that the host can make again from what the device sends.

use super::facts::OfFormat;
use super::{Brand, Constant, Slot, never};
use half::{bf16, f16};

/// Lowering looks through references, as formatting does, so a [`Constant`] for one is that of what it refers to.
#[diagnostic::on_unimplemented(
    message = "a kernel can't show `{Self}` in a message",
    label = "not a number or a string, or an array, slice, tuple or `#[device]` type of these"
)]
pub trait Printable: Sized {
    fn restore(value: &Constant) -> Option<Self>;
}

/// Every type has it, so that the search for its method never goes on through a user's `Deref`.
pub trait Shown: Sized {
    fn shown_by_a_kernel(&self) -> Self
    where
        Self: Printable,
    {
        never()
    }
}

impl<T> Shown for T {}

/// A string or a slice is printed as its owned form, which formats alike.
pub trait PrintableUnsized {
    type Owned;

    fn shown_by_a_kernel(&self) -> Self::Owned {
        never()
    }
}

impl PrintableUnsized for str {
    type Owned = String;
}

impl<T> PrintableUnsized for [T] {
    type Owned = Vec<T>;
}

#[diagnostic::do_not_recommend]
impl Printable for String {
    fn restore(value: &Constant) -> Option<Self> {
        match value {
            Constant::Text(text) => Some(text.clone()),
            bytes => Some(String::from_utf8_lossy(&Vec::restore(bytes)?).into_owned()),
        }
    }
}

#[diagnostic::do_not_recommend]
impl<T: Printable> Printable for Vec<T> {
    fn restore(value: &Constant) -> Option<Self> {
        let Constant::Array(items) = value else { return None };
        items.iter().map(T::restore).collect()
    }
}

// The user's formatting code may keep a `&'static`, so what a reference within a value refers to is never freed.
macro_rules! references {
    ($([$($item:ident)?] $referent:ty => $leak:expr;)*) => {$(
        references!(@one [$($item)?] &$referent => $leak);
        references!(@one [$($item)?] &mut $referent => $leak);
    )*};
    (@one [$($item:ident)?] $reference:ty => $leak:expr) => {
        #[diagnostic::do_not_recommend]
        impl<$($item: Printable)?> Printable for $reference {
            fn restore(value: &Constant) -> Option<Self> {
                Some($leak(Printable::restore(value)?))
            }
        }
    };
}

references! {
    [T] T => |value: T| Box::leak(Box::new(value));
    [T] [T] => Vec::<T>::leak;
    [] str => String::leak;
}

pub fn formatted<T: Printable, B: Brand, F: FnOnce(T) -> String + Copy>(
    _: Slot<OfFormat<T, B, F>>,
    _: Slot<B>,
    _: T,
    _: F,
) {
}

macro_rules! primitives {
    ($($($ty:ident)* => $convert:expr;)*) => {$($(
        #[diagnostic::do_not_recommend]
        impl Printable for $ty {
            fn restore(value: &Constant) -> Option<Self> {
                if let &Constant::Scalar(_, bits) = value { $convert(bits) } else { None }
            }
        }
    )*)*};
}

primitives! {
    u8 u16 u32 u64 usize i8 i16 i32 i64 isize => |value| Self::try_from(value).ok();
    f16 bf16 f32 f64 => |bits| TryFrom::try_from(bits).ok().map(Self::from_bits);
    bool => |bit| Some(bit != 0);
    char => |code| u32::try_from(code).ok().and_then(Self::from_u32);
}

macro_rules! wide {
    ($($ty:ident)*) => {$(
        #[diagnostic::do_not_recommend]
        impl Printable for $ty {
            fn restore(value: &Constant) -> Option<Self> {
                let Constant::Shaped(_, _, halves) = value else { return None };
                let [low, high] = <[u64; 2]>::restore(&Constant::Array(halves.clone()))?.map(Self::from);
                Some(high << 64 | low)
            }
        }
    )*};
}

wide!(u128 i128);

#[diagnostic::do_not_recommend]
impl<T: Printable, const N: usize> Printable for [T; N] {
    fn restore(value: &Constant) -> Option<Self> {
        Vec::restore(value)?.try_into().ok()
    }
}

macro_rules! tuples {
    ($(($($ty:ident $item:ident)*))*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($ty: Printable),*> Printable for ($($ty,)*) {
            fn restore(value: &Constant) -> Option<Self> {
                let Constant::Tuple(items) = value else { return None };
                let [$($item),*] = &items[..] else { return None };
                Some(($($ty::restore($item)?,)*))
            }
        }
    )*};
}

tuples!(() (A a) (A a B b) (A a B b C c) (A a B b C c D d) (A a B b C c D d E e) (A a B b C c D d E e F f));
