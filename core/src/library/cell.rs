//! `Cell` and `ManuallyDrop`. Lowering holds each as a struct of its content, and knows what it does to that.

use super::convert::Copied;
use super::deref::{hooks, possible_deref};
use super::intrinsics::{same, take, wrap};
use crate::shadow::{Constant, Data, Printable, Shape, Shaped, Slot, Variant, Visibility, shaped_constant};
use core::cell::Cell;
use core::mem::ManuallyDrop;
use spirula_compiler::syntax::{Hooks, Wrapper};
use spirula_macros::library;

macro_rules! wrappers {
    ($($name:ident: $hooks:expr, |$this:ident| $content:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<T> Shaped for $name<T> {
            const SHAPE: &'static Shape = &Shape {
                variants: &[Variant::plain(stringify!($name), &["0"])],
                hooks: Hooks { wrapper: Some(Wrapper::$name), ..$hooks },
                ..Shape::mask(stringify!($name))
            };

            fn variant(&self) -> usize {
                0
            }
        }

        #[diagnostic::do_not_recommend]
        impl<T: Data + Copy> Data for $name<T> {
            fn constant(&self) -> Constant {
                let $this = self;
                shaped_constant(self, [T::constant(&$content)])
            }
        }

        #[diagnostic::do_not_recommend]
        impl<T: Printable> Printable for $name<T> {
            fn restore(value: &Constant) -> Option<Self> {
                let Constant::Shaped(_, _, fields) = value else { return None };
                T::restore(fields.first()?).map(Self::new)
            }
        }
    )*};
}

wrappers! {
    Cell: Hooks::NONE, |cell| cell.get();
    ManuallyDrop: hooks(
        [None, None],
        Some(possible_deref::<Self>()),
        [Slot::<Self>::DEREF_TWIN, Slot::<Self>::DEREF_MUT_TWIN],
        "core",
        &[Visibility::Above(0)],
    ), |kept| **kept;
}

#[library(twin)]
fn content<'a, T, Wrapped>(wrapper: &Wrapped) -> &'a mut T {
    &mut same::<_, &mut (T,)>(wrapper).0
}

#[library(methods = CellMethods)]
impl<T> Cell<T> {
    fn new(value: T) -> Self {
        wrap(value)
    }

    fn get(&self) -> T
    where
        T: Copy,
    {
        *content::<T, _>(self)
    }

    fn set(&self, value: T) {
        self.replace(value);
    }

    fn replace(&self, value: T) -> T {
        core::mem::replace(content(self), value)
    }

    fn swap(&self, other: &Self) {
        core::mem::swap::<T>(content(self), content(other))
    }

    fn take(&self) -> T
    where
        T: Default,
    {
        self.replace(T::default())
    }

    fn update(&self, function: impl FnOnce(T) -> T)
    where
        T: Copy,
    {
        self.set(function(self.get()))
    }

    fn get_mut(&mut self) -> &mut T {
        content(self)
    }

    fn into_inner(self) -> T {
        same::<_, (T,)>(self).0
    }
}

#[library(twin)]
impl<T: Default> Default for Cell<T> {
    fn default() -> Self {
        Cell::new(T::default())
    }
}

#[library(twin)]
impl<T: Copy> Clone for Cell<T> {
    fn clone(&self) -> Self {
        Cell::new(self.get())
    }
}

#[library(twin)]
impl<T: PartialEq + Copy> PartialEq for Cell<T> {
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.get()
    }
}

#[library(twin)]
impl<T> From<T> for Cell<T> {
    fn from(value: T) -> Self {
        Cell::new(value)
    }
}

#[library(methods = ManuallyDropMethods)]
impl<T> ManuallyDrop<T> {
    fn new(value: T) -> Self {
        wrap(value)
    }

    fn into_inner(slot: Self) -> T {
        same::<_, (T,)>(slot).0
    }

    fn take(slot: &mut Self) -> T {
        take(content(slot))
    }

    fn drop(slot: &mut Self) {
        take::<T>(content(slot));
    }
}

#[library(twin)]
impl<T> Deref for ManuallyDrop<T> {
    fn deref(&self) -> &T {
        &same::<_, &(T,)>(self).0
    }
}

#[library(twin)]
impl<T> DerefMut for ManuallyDrop<T> {
    fn deref_mut(&mut self) -> &mut T {
        content(self)
    }
}

impl<T: Copy> Copied for ManuallyDrop<T> {}
