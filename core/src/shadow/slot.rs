//! Slots: values that hold nothing, and exist to have a type.

use std::marker::PhantomData;

pub struct Slot<T: ?Sized>(PhantomData<fn(&T) -> &T>);

impl<T: ?Sized> Clone for Slot<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized> Copy for Slot<T> {}

impl<T> Slot<T> {
    #[expect(clippy::new_without_default, reason = "only generated code makes one")]
    pub const fn new() -> Self {
        Self(PhantomData)
    }

    pub fn of(_: T) -> Self {
        never()
    }

    pub fn value(self) -> T {
        never()
    }

    /// Gives a shadow its function's result type, so that `return` and the last expression coerce as they really do.
    pub fn returned_by(self, _: impl FnOnce() -> T) {}

    /// The same for a shadow that has no `return`.
    pub fn returned(self, _: T) {}
}

/// Makes what follows it dead code.
pub fn never() -> ! {
    unreachable!("a shadow is never run")
}

/// A value of any type, in dead code.
pub fn any<T>() -> T {
    never()
}

/// The type `!`, which stable Rust has no other name for.
pub type Never = <fn() -> ! as Returns>::Output;

pub trait Returns {
    type Output;
}

impl<T> Returns for fn() -> T {
    type Output = T;
}

macro_rules! splits {
    ($($name:ident($($child:ident)*))*) => {$(
        pub fn $name<$($child),*>(_: Slot<($($child,)*)>) -> ($(Slot<$child>,)*) {
            never()
        }
    )*};
}

splits! {
    split2(A B) split3(A B C) split4(A B C D) split5(A B C D E)
    split6(A B C D E F) split7(A B C D E F G) split8(A B C D E F G H)
}
