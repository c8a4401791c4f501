//! The iterators that `core::iter`'s functions make, and that of an `Option`.

use super::SizeHint;
use super::adaptors::WithFunction;
use super::nature::{EXACT, QUIET, SINGLE};
use crate::library::alias::alike;
use crate::library::intrinsics::{same, take};
use core::iter::{Chain, Empty, FromFn, Once, OnceWith, Repeat, RepeatN, RepeatWith, Successors, Zip};
use core::option::{IntoIter, Iter, IterMut};
use spirula_macros::library;

#[library(twin_of = core::iter::zip::<A, B>)]
fn zip<A: IntoIterator, B: IntoIterator>(left: A, right: B) -> Zip<A::IntoIter, B::IntoIter> {
    left.into_iter().zip(right)
}

#[library(twin_of = core::iter::chain::<A, B>)]
fn chain<A: IntoIterator, B: IntoIterator<Item = A::Item>>(first: A, second: B) -> Chain<A::IntoIter, B::IntoIter> {
    first.into_iter().chain(second)
}

#[library(twin_of = core::iter::once_with::<T, F>)]
fn once_with<T, F: FnOnce() -> T>(function: F) -> OnceWith<F> {
    same(Some(function))
}

#[library(twin)]
impl<T, F: FnOnce() -> T> Iterator for OnceWith<F> {
    const NATURE: u8 = EXACT | SINGLE;

    fn next(&mut self) -> Option<T> {
        same::<_, &mut Option<F>>(self).take().map(|function| function())
    }

    fn size_hint(&self) -> SizeHint {
        same::<_, &Once<F>>(self).size_hint()
    }
}

#[library(twin_of = core::iter::once::<T>)]
fn once<T>(item: T) -> Once<T> {
    same(Some(item))
}

#[library(twin)]
impl<T> IntoIterator for Option<T> {
    fn into_iter(self) -> IntoIter<T> {
        same(self)
    }
}

#[library(twin)]
impl<'a, T> IntoIterator for &'a Option<T> {
    fn into_iter(self) -> Iter<'a, T> {
        self.iter()
    }
}

#[library(twin)]
impl<'a, T> IntoIterator for &'a mut Option<T> {
    fn into_iter(self) -> IterMut<'a, T> {
        self.iter_mut()
    }
}

#[library(twin)]
impl<T, E> IntoIterator for Result<T, E> {
    fn into_iter(self) -> core::result::IntoIter<T> {
        same(self.ok())
    }
}

#[library(twin)]
impl<'a, T, E> IntoIterator for &'a Result<T, E> {
    fn into_iter(self) -> core::result::Iter<'a, T> {
        self.iter()
    }
}

#[library(twin)]
impl<'a, T, E> IntoIterator for &'a mut Result<T, E> {
    fn into_iter(self) -> core::result::IterMut<'a, T> {
        self.iter_mut()
    }
}

/// An `Option` stands for it.
#[library(twin)]
impl<T> Iterator for Once<T> {
    const NATURE: u8 = EXACT | QUIET | SINGLE;

    fn next(&mut self) -> Option<T> {
        same::<_, &mut Option<T>>(self).take()
    }

    fn size_hint(&self) -> SizeHint {
        let len = same::<_, &Option<T>>(self).is_some() as usize;
        (len, Some(len))
    }
}

#[library(twin)]
impl<T> DoubleEndedIterator for Once<T> {
    fn next_back(&mut self) -> Option<T> {
        self.next()
    }
}

#[library(twin)]
impl<T> ExactSizeIterator for Once<T> {}

alike! {
    impl[T] Empty<T> = Once<T>: DoubleEnded ExactSize;
    impl[T] IntoIter<T> = Once<T>: DoubleEnded ExactSize;
    impl['a, T] Iter<'a, T> = Once<&'a T>: DoubleEnded ExactSize;
    impl['a, T] IterMut<'a, T> = Once<&'a mut T>: DoubleEnded ExactSize;
    impl[T] core::result::IntoIter<T> = Once<T>: DoubleEnded ExactSize;
    impl['a, T] core::result::Iter<'a, T> = Once<&'a T>: DoubleEnded ExactSize;
    impl['a, T] core::result::IterMut<'a, T> = Once<&'a mut T>: DoubleEnded ExactSize;
}

#[library(twin_of = core::iter::empty::<T>)]
fn empty<T>() -> Empty<T> {
    same(None::<T>)
}

#[library(twin_of = core::iter::repeat::<T>)]
fn repeat<T: Clone>(item: T) -> Repeat<T> {
    same((item,))
}

#[library(twin)]
impl<T: Clone> Iterator for Repeat<T> {
    const NATURE: u8 = EXACT;

    fn next(&mut self) -> Option<T> {
        Some(T::clone(&same::<_, &(T,)>(self).0))
    }

    fn size_hint(&self) -> SizeHint {
        (usize::MAX, None)
    }
}

#[library(twin_of = core::iter::repeat_n::<T>)]
fn repeat_n<T: Clone>(item: T, count: usize) -> RepeatN<T> {
    same((item, count))
}

#[library(twin)]
impl<T: Clone> Iterator for RepeatN<T> {
    const NATURE: u8 = EXACT;

    fn next(&mut self) -> Option<T> {
        let (item, count): &mut (T, usize) = same(self);
        *count = count.checked_sub(1)?;
        Some(if *count == 0 { take(item) } else { T::clone(item) })
    }

    fn size_hint(&self) -> SizeHint {
        let (_, count): &(T, usize) = same(self);
        (*count, Some(*count))
    }
}

#[library(twin)]
impl<T: Clone> DoubleEndedIterator for RepeatN<T> {
    fn next_back(&mut self) -> Option<T> {
        self.next()
    }
}

#[library(twin)]
impl<T: Clone> ExactSizeIterator for RepeatN<T> {}

#[library(twin_of = core::iter::repeat_with::<T, F>)]
fn repeat_with<T, F: FnMut() -> T>(function: F) -> RepeatWith<F> {
    same((function,))
}

#[library(twin)]
impl<T, F: FnMut() -> T> Iterator for RepeatWith<F> {
    const NATURE: u8 = EXACT;

    fn next(&mut self) -> Option<T> {
        Some((same::<_, &mut (F,)>(self).0)())
    }

    fn size_hint(&self) -> SizeHint {
        (usize::MAX, None)
    }
}

#[library(twin_of = core::iter::successors::<T, F>)]
fn successors<T, F: FnMut(&T) -> Option<T>>(first: Option<T>, function: F) -> Successors<T, F> {
    same(WithFunction { items: first, function })
}

#[library(twin)]
impl<T, F: FnMut(&T) -> Option<T>> Iterator for Successors<T, F> {
    fn next(&mut self) -> Option<T> {
        let this: &mut WithFunction<Option<T>, F> = same(self);
        this.items.take().inspect(|item| this.items = (this.function)(item))
    }

    fn size_hint(&self) -> SizeHint {
        let this: &WithFunction<Option<T>, F> = same(self);
        if this.items.is_some() { (1, None) } else { (0, Some(0)) }
    }
}

#[library(twin_of = core::iter::from_fn::<T, F>)]
fn iter_from_fn<T, F: FnMut() -> Option<T>>(function: F) -> FromFn<F> {
    same((function,))
}

#[library(twin)]
impl<T, F: FnMut() -> Option<T>> Iterator for FromFn<F> {
    fn next(&mut self) -> Option<T> {
        (same::<_, &mut (F,)>(self).0)()
    }
}
