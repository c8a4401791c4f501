//! The values that a panic or a print can show: those that the host can make again from what the device sends.

use super::facts::OfFormat;
use super::{Brand, Constant, Slot, never};
use half::{bf16, f16};

/// It isn't implemented for references, so a call of its method looks through them, as formatting does.
#[diagnostic::on_unimplemented(
    message = "a kernel can't show `{Self}` in a message",
    label = "not a number, or an array, tuple or `#[device]` type of numbers"
)]
pub trait Printable: Sized {
    fn restore(value: &Constant) -> Option<Self>;

    fn shown_by_a_kernel(&self) -> Self {
        never()
    }
}

/// A constant string is printed as a `String`, which formats alike.
pub trait PrintableText {
    fn shown_by_a_kernel(&self) -> String {
        never()
    }
}

impl PrintableText for str {}

#[diagnostic::do_not_recommend]
impl Printable for String {
    fn restore(value: &Constant) -> Option<Self> {
        if let Constant::Text(text) = value { Some(text.clone()) } else { None }
    }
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
        let Constant::Array(items) = value else { return None };
        items.iter().map(T::restore).collect::<Option<Vec<T>>>()?.try_into().ok()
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
