//! Which variant a path with braces names. An import may have renamed it, and it has no constructor to ask.
//!
//! So its pattern is tried on an example of each variant.

use super::brand::{Brand, Branded};
use super::facts::Filled;
use super::{Shaped, Slot};
use spirula_compiler::syntax::{Fact, Facts};
use std::{marker::PhantomData, mem::ManuallyDrop};

/// A `#[device]` type that can make some value of a variant, unless it lacks one for a field.
pub trait Example: Sized {
    fn example(variant: usize) -> Option<Self>;
}

// rustc takes the first of these three that applies.
impl<T: Default> Slot<T> {
    pub fn example_of_field(self) -> Option<T> {
        Some(T::default())
    }
}

pub trait OwnExample<T> {
    fn example_of_field(self) -> Option<T>;
}

impl<T: Example> OwnExample<T> for Slot<T> {
    fn example_of_field(self) -> Option<T> {
        T::example(0)
    }
}

pub trait WithoutExample<T> {
    fn example_of_field(&self) -> Option<T> {
        None
    }
}

impl<T> WithoutExample<T> for Slot<T> {}

/// Confirms that the name before a variant is its enum. rustc names the function where that is a module.
pub trait OwnsVariants: Sized {
    fn capitalised_and_so_taken_for_an_enum() -> Self {
        super::never()
    }
}

impl<T> OwnsVariants for T {}

pub struct OfBraced<T, B, F>(PhantomData<(T, B, F)>);

impl<T: Shaped, B: Brand, F: FnOnce(&T) -> bool + Copy> Filled for OfBraced<T, B, F> {
    const FACTS: &'static Facts = &Facts::One(match T::SHAPE.is_enum {
        true => Fact::Braced(T::SHAPE, |variant| {
            T::example_of_variant(variant).map(|example| Branded::<B, F>::CLOSURE(&ManuallyDrop::new(example)))
        }),
        false => Fact::Shape(T::SHAPE),
    });
}

/// A `value` of the type that a path with braces belongs to. `_matches` tests for that path.
pub fn braced<T: Shaped, B: Brand, F: FnOnce(&T) -> bool + Copy>(
    _: Slot<OfBraced<T, B, F>>,
    _: Slot<B>,
    value: T,
    _matches: F,
) -> T {
    value
}
