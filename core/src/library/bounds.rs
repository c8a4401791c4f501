//! `RangeBounds` and `Bound`.

use super::intrinsics::same;
use super::iter::range::Inclusive;
use super::ops::twin_trait;
use core::ops::{Bound, Range, RangeBounds, RangeFrom, RangeFull, RangeInclusive, RangeTo, RangeToInclusive};
use spirula_macros::library;

#[library(foreign)]
enum Bound<T> {
    Included(T),
    Excluded(T),
    Unbounded,
}

#[library(methods = BoundMethods)]
impl<T> Bound<T> {
    fn as_ref(&self) -> Bound<&T> {
        match self {
            Bound::Included(value) => Bound::Included(value),
            Bound::Excluded(value) => Bound::Excluded(value),
            Bound::Unbounded => Bound::Unbounded,
        }
    }

    fn map<U, F: FnOnce(T) -> U>(self, function: F) -> Bound<U> {
        match self {
            Bound::Included(value) => Bound::Included(function(value)),
            Bound::Excluded(value) => Bound::Excluded(function(value)),
            Bound::Unbounded => Bound::Unbounded,
        }
    }
}

#[library(methods = BoundOfReferenceMethods)]
impl<'a, T: Clone> Bound<&'a T> {
    fn cloned(self) -> Bound<T> {
        self.map(T::clone)
    }
}

#[library(twin)]
impl<T: Clone> Clone for Bound<T> {
    fn clone(&self) -> Self {
        self.as_ref().cloned()
    }
}

#[library(twin)]
impl<T: PartialEq> PartialEq for Bound<T> {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Bound::Included(left), Bound::Included(right)) | (Bound::Excluded(left), Bound::Excluded(right)) => {
                *left == *right
            }
            (Bound::Unbounded, Bound::Unbounded) => true,
            _ => false,
        }
    }
}

twin_trait! {
    pub trait DeviceRangeBounds<T: ?Sized>: RangeBounds<T> {
        fn start_bound(&self) -> Bound<&T>;

        fn end_bound(&self) -> Bound<&T>;

        /// It stands for the inherent method of each range too, since two twins of one name would be ambiguous.
        fn contains<U: PartialOrd<T> + ?Sized>(&self, item: &U) -> bool
        where
            T: PartialOrd<U>,
        {
            let has_begun = match self.start_bound() {
                Bound::Included(start) => *start <= *item,
                Bound::Excluded(start) => *start < *item,
                Bound::Unbounded => true,
            };
            has_begun && match self.end_bound() {
                Bound::Included(end) => *item <= *end,
                Bound::Excluded(end) => *item < *end,
                Bound::Unbounded => true,
            }
        }
    }
}

macro_rules! ranges {
    ($($range:ty: |$this:ident| $start:expr, $end:expr;)*) => {$(
        #[library(twin)]
        impl<T> RangeBounds<T> for $range {
            fn start_bound(&self) -> Bound<&T> {
                let $this = self;
                $start
            }

            fn end_bound(&self) -> Bound<&T> {
                let $this = self;
                $end
            }
        }
    )*};
}

ranges! {
    Range<T>: |this| Bound::Included(&this.start), Bound::Excluded(&this.end);
    RangeFrom<T>: |this| Bound::Included(&this.start), Bound::Unbounded;
    RangeTo<T>: |this| Bound::Unbounded, Bound::Excluded(&this.end);
    RangeToInclusive<T>: |this| Bound::Unbounded, Bound::Included(&this.end);
    RangeFull: |this| Bound::Unbounded, Bound::Unbounded;
    (Bound<T>, Bound<T>): |this| this.0.as_ref(), this.1.as_ref();
}

#[library(twin)]
impl<T> RangeBounds<T> for RangeInclusive<T> {
    fn start_bound(&self) -> Bound<&T> {
        same_as!(<Range<T> as DeviceRangeBounds<T>>::start_bound)
    }

    fn end_bound(&self) -> Bound<&T> {
        let this: &Inclusive<T> = same(self);
        if this.exhausted { Bound::Excluded(&this.end) } else { Bound::Included(&this.end) }
    }
}
