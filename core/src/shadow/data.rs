//! The types whose values a kernel can hold, and how a constant of each reaches the compiler.

use half::{bf16, f16};
use spirula_compiler::syntax::{Constant, Identity, ScalarType, Shape};

/// A type that a constant can have.
#[diagnostic::on_unimplemented(
    message = "a kernel can't use a constant of type `{Self}`",
    label = "not a constant that a kernel can read",
    note = "if this is your own struct or enum, mark it `#[device]`"
)]
pub trait Data {
    fn constant(&self) -> Constant;
}

/// A type that a literal or a cast can have.
#[diagnostic::on_unimplemented(
    message = "kernels don't support the type `{Self}` here",
    label = "use an integer, `f32`, `f64`, `bool` or `char`"
)]
pub trait Primitive: Copy {
    const TYPE: ScalarType;
}

/// A struct or an enum.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a `#[device]` type",
    label = "a kernel can't make this",
    note = "mark the struct or enum `#[device]`"
)]
pub trait Shaped {
    const SHAPE: &'static Shape;

    fn variant(&self) -> usize;

    /// Some value of a variant, if this is an enum that can make one.
    fn example_of_variant(_variant: usize) -> Option<Self>
    where
        Self: Sized,
    {
        None
    }
}

/// A tuple struct, or an enum with a tuple variant.
pub trait Constructors: Shaped {
    /// The variant whose constructor `function` is.
    fn variant_made_by(function: Identity) -> Option<usize>;
}

pub fn shaped_constant<T: Shaped, const N: usize>(value: &T, fields: [Constant; N]) -> Constant {
    Constant::Shaped(T::SHAPE, value.variant(), fields.into())
}

/// The place of each of the `keys` in their order. Most are written in order, which an insertion sort is quick at.
pub const fn ranks<const N: usize>(keys: [u128; N]) -> [u32; N] {
    let mut sorted = [0; N];
    let mut next = 0;
    while next < N {
        let mut at = next;
        while at > 0 && keys[sorted[at - 1]] > keys[next] {
            sorted[at] = sorted[at - 1];
            at -= 1;
        }
        sorted[at] = next;
        next += 1;
    }
    let mut ranks = [0; N];
    while next > 0 {
        next -= 1;
        ranks[sorted[next]] = next as u32;
    }
    ranks
}

macro_rules! primitives {
    ($($ty:ident $name:ident $(.$bits:ident())?,)*) => {$(
        #[diagnostic::do_not_recommend]
        impl Primitive for $ty {
            const TYPE: ScalarType = ScalarType::$name;
        }

        #[diagnostic::do_not_recommend]
        impl Data for $ty {
            fn constant(&self) -> Constant {
                Constant::Scalar(Self::TYPE, (*self)$(.$bits())? as i128)
            }
        }
    )*};
}

primitives! {
    bool Bool, char Char, u8 U8, u16 U16, u32 U32, u64 U64, usize Usize, i8 I8, i16 I16, i32 I32, i64 I64, isize Isize,
    u128 U128, i128 I128, f16 F16.to_bits(), bf16 Bf16.to_bits(),
    f32 F32.to_bits(), f64 F64.to_bits(),
}

#[diagnostic::do_not_recommend]
impl Data for str {
    fn constant(&self) -> Constant {
        Constant::Text(self.to_owned())
    }
}

#[diagnostic::do_not_recommend]
impl<T: Data> Data for [T] {
    fn constant(&self) -> Constant {
        Constant::Array(self.iter().map(T::constant).collect())
    }
}

#[diagnostic::do_not_recommend]
impl<T: Data, const N: usize> Data for [T; N] {
    fn constant(&self) -> Constant {
        self.as_slice().constant()
    }
}

#[diagnostic::do_not_recommend]
impl<T: Data + ?Sized> Data for &T {
    fn constant(&self) -> Constant {
        Constant::Reference(Box::new(T::constant(self)))
    }
}

macro_rules! tuples {
    ($(($($ty:ident $index:tt)*))*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($ty: Data),*> Data for ($($ty,)*) {
            fn constant(&self) -> Constant {
                Constant::Tuple(vec![$(self.$index.constant()),*])
            }
        }
    )*};
}

tuples!(() (A 0) (A 0 B 1) (A 0 B 1 C 2) (A 0 B 1 C 2 D 3) (A 0 B 1 C 2 D 3 E 4) (A 0 B 1 C 2 D 3 E 4 F 5));
