//! Parameters that hold buffers, and what `launch` takes for each.
//!
//! `Option<&[T]>` is an [`Element`](crate::Element) as far as traits go, so it can't have an impl of [`Parameter`] to
//! itself. The macros choose the trait here instead for a type that shows a lifetime or a `&`, and mark its other parts.

use std::marker::PhantomData;

use spirula_compiler::ParameterType;
use spirula_compiler::compound::Compound;
use spirula_compiler::layout::Parts;

use crate::element::DeviceType;
use crate::parameter::{Argument, Erased, Parameter};

/// A type that holds buffers and that a kernel's parameter can have, or a part of one.
#[diagnostic::on_unimplemented(
    message = "a kernel can't take `{Self}`",
    label = "not a parameter of a kernel",
    note = "a buffer can be in an `Option`, an array, a tuple, or a `#[device]` struct that has a lifetime parameter",
    note = "each other part of those must be something that a kernel could take by itself"
)]
pub trait CompoundParameter {
    /// The type, as the compiler needs it.
    const COMPOUND: &'static Compound;

    /// What `launch` takes for it.
    type Argument<'a>;

    /// Adds an argument for each plain parameter that it comes to.
    fn flatten<'a: 'b, 'b>(argument: Self::Argument<'a>, plain: &mut Vec<Argument<'b>>);
}

/// Stands for a part that is a [`Parameter`] by itself.
pub struct PlainPart<T: ?Sized>(PhantomData<T>);

/// Stands for a shared reference to a part that holds buffers.
pub struct BorrowedPart<T: ?Sized>(PhantomData<T>);

/// Each row has a part, and the [`Parameter`] that it is.
macro_rules! plain_parts {
    ($([$($parameters:tt)*] $part:ty => $ty:ty;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($parameters)*> CompoundParameter for $part where $ty: Parameter {
            const COMPOUND: &'static Compound = &Compound::Plain(<$ty>::TYPE);
            type Argument<'a> = <$ty as Parameter>::Argument<'a>;

            fn flatten<'a: 'b, 'b>(argument: Self::Argument<'a>, plain: &mut Vec<Argument<'b>>) {
                plain.push(<$ty>::erase(argument));
            }
        }
    )*};
}

plain_parts! {
    [T] PlainPart<T> => T;
    ['r, T: ?Sized] &'r T => &'r T;
    ['r, T: ?Sized] &'r mut T => &'r mut T;
}

#[diagnostic::do_not_recommend]
impl<T: CompoundParameter> CompoundParameter for BorrowedPart<T> {
    const COMPOUND: &'static Compound = &Compound::Reference(T::COMPOUND);
    type Argument<'a> = T::Argument<'a>;

    fn flatten<'a: 'b, 'b>(argument: Self::Argument<'a>, plain: &mut Vec<Argument<'b>>) {
        T::flatten(argument, plain);
    }
}

#[diagnostic::do_not_recommend]
impl<T: CompoundParameter, const N: usize> CompoundParameter for [T; N] {
    const COMPOUND: &'static Compound = &Compound::Array(T::COMPOUND, N);
    type Argument<'a> = [T::Argument<'a>; N];

    fn flatten<'a: 'b, 'b>(argument: Self::Argument<'a>, plain: &mut Vec<Argument<'b>>) {
        argument.into_iter().for_each(|element| T::flatten(element, plain));
    }
}

#[diagnostic::do_not_recommend]
impl<T: CompoundParameter> CompoundParameter for Option<T> {
    const COMPOUND: &'static Compound = &match Option::<()>::LAYOUT.parts {
        Parts::Record { shape: Some(shape), .. } => Compound::Optional(shape, T::COMPOUND),
        _ => panic!("an `Option` is an enum"),
    };
    type Argument<'a> = Option<T::Argument<'a>>;

    fn flatten<'a: 'b, 'b>(argument: Self::Argument<'a>, plain: &mut Vec<Argument<'b>>) {
        plain.push(Argument::of(&argument.is_some()));
        match argument {
            Some(value) => T::flatten(value, plain),
            None => T::COMPOUND.flatten(format_args!(""), &mut |_, ty| plain.push(absent(ty))),
        }
    }
}

/// The argument for a part of a `None`. No bytes leave zeros in the argument block.
fn absent(ty: ParameterType) -> Argument<'static> {
    Argument(match ty {
        ParameterType::Slice { element, .. } => Erased::AbsentSlice { element_size: element.size },
        _ => Erased::Value(Vec::new(), Vec::new()),
    })
}

macro_rules! tuples {
    ($(($($index:tt $ty:ident)*))*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($ty: CompoundParameter),*> CompoundParameter for ($($ty,)*) {
            const COMPOUND: &'static Compound = &Compound::Tuple(&[$($ty::COMPOUND),*]);
            type Argument<'a> = ($($ty::Argument<'a>,)*);

            fn flatten<'a: 'b, 'b>(argument: Self::Argument<'a>, plain: &mut Vec<Argument<'b>>) {
                $($ty::flatten(argument.$index, plain);)*
            }
        }
    )*};
}

tuples! { (0 A) (0 A 1 B) (0 A 1 B 2 C) (0 A 1 B 2 C 3 D) (0 A 1 B 2 C 3 D 4 E) (0 A 1 B 2 C 3 D 4 E 5 F) }
