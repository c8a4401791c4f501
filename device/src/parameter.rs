//! What `launch` takes for each type of kernel parameter, and how that loses its type.

use crate::view::Region;
use crate::{BufferSlice, Element};

/// A type that a kernel's parameter can have.
#[diagnostic::on_unimplemented(
    message = "a kernel can't take `{Self}`",
    label = "not a parameter of a kernel",
    note = "a kernel takes integers, floats and `bool` by value, and buffers of them as `&[T]` or `&mut [T]`"
)]
pub trait Parameter {
    /// What `launch` takes for it. This is a concrete type, so that an argument coerces and is inferred as in any call.
    type Argument<'a>;

    /// Forgets the type.
    fn erase<'a>(argument: Self::Argument<'a>) -> Argument<'a>;
}

/// One argument of a launch.
pub struct Argument<'a>(pub(crate) Erased<'a>);

pub(crate) enum Erased<'a> {
    Value(Vec<u8>),
    /// A `usize` or `isize` that needs more than the 32 bits that it has in a kernel.
    TooWide(i128),
    Slice {
        region: &'a Region,
        writable: bool,
    },
}

fn value<T: Element>(value: T) -> Erased<'static> {
    let mut bytes = vec![0; size_of::<T>()];
    T::encode(&[value], &mut bytes);
    Erased::Value(bytes)
}

#[diagnostic::do_not_recommend]
impl<T: Element> Parameter for T {
    type Argument<'a> = T;

    fn erase<'a>(argument: Self::Argument<'a>) -> Argument<'a> {
        Argument(value(argument))
    }
}

impl Parameter for usize {
    type Argument<'a> = usize;

    fn erase<'a>(argument: Self::Argument<'a>) -> Argument<'a> {
        Argument(u32::try_from(argument).map_or(Erased::TooWide(argument as i128), value))
    }
}

impl Parameter for isize {
    type Argument<'a> = isize;

    fn erase<'a>(argument: Self::Argument<'a>) -> Argument<'a> {
        Argument(i32::try_from(argument).map_or(Erased::TooWide(argument as i128), value))
    }
}

impl<T: Element> Parameter for &[T] {
    type Argument<'a> = &'a BufferSlice<T>;

    fn erase<'a>(argument: Self::Argument<'a>) -> Argument<'a> {
        Argument(Erased::Slice { region: &argument.region, writable: false })
    }
}

impl<T: Element> Parameter for &mut [T] {
    type Argument<'a> = &'a mut BufferSlice<T>;

    fn erase<'a>(argument: Self::Argument<'a>) -> Argument<'a> {
        Argument(Erased::Slice { region: &argument.region, writable: true })
    }
}
