//! Makes a closure from its type alone. Those of a twin stand in dead code, so no value of one ever exists.
//!
//! That would be unsound for any other closure, which may capture a value that can't be or mustn't be made. An
//! `unsafe fn` as the way in wouldn't do, since safe code can infer the type of its result without calling it. So the
//! proof is a type: each twin declares a [`Brand`] that no other code can name, and only branded closures are made.

#![expect(unsafe_code, reason = "there is no other way from a closure's type to its code")]

use super::Slot;
use std::marker::PhantomData;

/// Marks the closures of one twin.
///
/// # Safety
///
/// Each closure that is paired with the type captures nothing but [`Slot`]s, and may be called at any time. Other code
/// must not get hold of the type, which a twin ensures by declaring it in a block, and by returning an `impl Describe`.
pub unsafe trait Brand: 'static {}

/// All of the library's twins share one brand, which keeps its build short.
pub(crate) enum LibraryBrand {}

// SAFETY: no other crate can name it, and in this one only `#[library]` does.
unsafe impl Brand for LibraryBrand {}

/// The closure `F` under the brand `B`. It isn't exported, so no impl elsewhere can take it apart.
pub struct Branded<B, F>(PhantomData<(B, F)>);

pub fn branded<B: Brand, F>(_: Slot<B>, _: F) -> Branded<B, F> {
    Branded(PhantomData)
}

impl<B: Brand, F: Copy> Branded<B, F> {
    pub(super) const CLOSURE: F = {
        assert!(size_of::<F>() == 0, "a closure in a shadow holds data");
        // SAFETY: the brand promises that `F` holds only `Slot`s, which have no bytes and which anyone may make.
        unsafe { Made { nothing: () }.closure }
    };
}

/// `mem::zeroed` would be instantiated for each closure, which slows builds.
union Made<F: Copy> {
    nothing: (),
    closure: F,
}
