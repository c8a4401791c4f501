//! `Hash`. Each impl makes the calls of the hasher that `core`'s does, since a hasher may tell one long write from two.

use super::alias::alike;
use super::intrinsics::{bytes_in, bytes_of, same, variant_of};
use super::iter::range::Inclusive;
use super::ops::twin_trait;
use core::cmp::{Ordering, Reverse};
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;
use core::num::Wrapping;
use core::ops::{Bound, Range, RangeInclusive};
use spirula_macros::library;

twin_trait! {
    pub trait DeviceHash: Hash {
        /// Whether a slice of these is written at once, as its bytes.
        const IS_INTEGER: bool = false;

        fn hash<H: Hasher>(&self, state: &mut H);

        fn hash_slice<H: Hasher>(items: &[Self], state: &mut H)
        where
            Self: Sized,
        {
            if Self::IS_INTEGER {
                return state.write(bytes_in(items, core::mem::size_of::<Self>()));
            }
            for item in items {
                Self::hash(item, state);
            }
        }
    }
}

macro_rules! integers {
    ($($ty:ident $write:ident)*) => {$(
        #[library(twin)]
        impl Hash for $ty {
            const IS_INTEGER: bool = true;

            fn hash<H: Hasher>(&self, state: &mut H) {
                state.$write(*self)
            }
        }
    )*};
}

integers!(u8 write_u8 u16 write_u16 u32 write_u32 u64 write_u64 u128 write_u128 usize write_usize);
integers!(i8 write_i8 i16 write_i16 i32 write_i32 i64 write_i64 i128 write_i128 isize write_isize);

macro_rules! impls {
    ($(impl[$($generics:tt)*] $ty:ty: |$this:ident, $state:ident| $body:expr;)*) => {$(
        #[library(twin)]
        impl<$($generics)*> Hash for $ty {
            fn hash<H: Hasher>(&self, $state: &mut H) {
                let $this = self;
                $body;
            }
        }
    )*};
}

impls! {
    impl[] bool: |this, state| state.write_u8(*this as u8);
    impl[] char: |this, state| state.write_u32(*this as u32);
    impl[] Ordering: |this, state| state.write_i8(*this as i8);
    impl[] (): |this, state| ();
    impl[] str: |this, state| (state.write(bytes_of(this)), state.write_u8(0xff));
    impl[T: Hash + ?Sized] &T: |this, state| T::hash(*this, state);
    impl[T: Hash + ?Sized] &mut T: |this, state| T::hash(*this, state);
    impl[T: Hash] [T]: |this, state| (state.write_usize(this.len()), T::hash_slice(this, state));
    impl[T: Hash] Wrapping<T>: |this, state| T::hash(&this.0, state);
    impl[T: Hash] Range<T>: |this, state| (T::hash(&this.start, state), T::hash(&this.end, state));
    impl[T: Hash] RangeInclusive<T>: |this, state| {
        Range::<T>::hash(same(this), state);
        state.write_u8(same::<_, &Inclusive<T>>(this).exhausted as u8)
    };
    impl[T: Hash] Option<T>: |this, state| {
        state.write_isize(variant_of(this) as isize);
        if let Some(value) = this {
            T::hash(value, state)
        }
    };
    impl[T: Hash, E: Hash] Result<T, E>: |this, state| {
        state.write_isize(variant_of(this) as isize);
        match this {
            Ok(value) => T::hash(value, state),
            Err(error) => E::hash(error, state),
        }
    };
    impl[T: Hash] Bound<T>: |this, state| {
        state.write_isize(variant_of(this) as isize);
        if let Bound::Included(value) | Bound::Excluded(value) = this {
            T::hash(value, state)
        }
    };
}

alike! {
    impl[T: Hash, const N: usize] [T; N] = [T]: Hash;
    impl[T: Hash] Reverse<T> = Wrapping<T>: Hash;
    impl[T: ?Sized] PhantomData<T> = (): Hash;
}
