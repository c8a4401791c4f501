//! Whether a type has a trait, asked once its parameters are known. Generic code can otherwise see only their bounds.
//!
//! `Fuse` leaves a `FusedIterator` to itself, and stops polling any other after its end. So an iterator that is fused
//! just for the types with the trait shows the answer by how often it is polled.

use super::Slot;
use super::facts::Filled;
use spirula_compiler::syntax::{Fact, Facts};
use std::{cell::Cell, iter::FusedIterator, marker::PhantomData, ops::Deref, ops::Index};

struct Polled<'a, Question>(&'a Cell<u8>, PhantomData<Question>);

impl<Question> Iterator for Polled<'_, Question> {
    type Item = ();

    fn next(&mut self) -> Option<()> {
        self.0.set(self.0.get() + 1);
        None
    }
}

fn holds<Question>() -> bool {
    let polls = Cell::new(0);
    let mut fused = Polled::<Question>(&polls, PhantomData).fuse();
    fused.next();
    fused.next();
    polls.get() == 2
}

struct HasDeref<T: ?Sized>(PhantomData<T>);

impl<T: Deref + ?Sized> FusedIterator for Polled<'_, HasDeref<T>> {}

pub fn has_deref<T: ?Sized>() -> bool {
    holds::<HasDeref<T>>()
}

struct HasIndex<T, I>(PhantomData<(T, I)>);

impl<T: Index<I>, I> FusedIterator for Polled<'_, HasIndex<T, I>> {}

pub fn has_index<T, I>() -> bool {
    holds::<HasIndex<T, I>>()
}

/// A closure that calls a place. Its kind says whether rustc borrows the place for that, borrows it mutably, or moves it.
pub struct OfCall<F>(PhantomData<F>);

impl<F: Fn()> FusedIterator for Polled<'_, OfCall<F>> {}

struct IsBorrowed<F>(PhantomData<F>);

impl<F: FnMut()> FusedIterator for Polled<'_, IsBorrowed<F>> {}

impl<F> Filled for OfCall<F> {
    const FACTS: &'static Facts =
        &Facts::Many(&[&Facts::One(Fact::Answer(holds::<Self>)), &Facts::One(Fact::Answer(holds::<IsBorrowed<F>>))]);
}

/// A bound on `F` would decide the closure's kind.
pub fn calling<F>(_: Slot<OfCall<F>>, _: F) {}
