//! Twins that are those of another type, which has the same values. See `same_as!` in the macros' `alias.rs`.

use crate::shadow::{TwinResult, never};

impl<R, B, Kind> TwinResult<R, B, Kind> {
    pub(crate) fn retyped<Other, OtherKind>(self) -> TwinResult<Other, B, OtherKind> {
        never()
    }
}

/// An argument for the model. Its twin's type has the lifetime of each, which rustc could not choose by itself.
pub fn passed<A: ?Sized, B: ?Sized>(_: &A) -> &B {
    never()
}

pub fn passed_mut<A: ?Sized, B: ?Sized>(_: &mut A) -> &mut B {
    never()
}

/// Gives each type the listed impls of its model.
macro_rules! alike {
    (@impl [$($generics:tt)*] $name:ident for $ty:ty { $($items:tt)* }) => {
        #[::spirula_macros::library(twin)]
        impl<$($generics)*> $name for $ty { $($items)* }
    };
    (@forwards $generics:tt $ty:ty, $model:ty, $from:ident $next:ident $($more:tt)*) => {
        alike!(@impl $generics Iterator for $ty {
            const NATURE: u8 = <$model as crate::library::twin_traits::DeviceIterator>::NATURE;

            fn next(&mut self) -> Option<Self::Item> {
                same_as!(<$model as crate::library::twin_traits::$from>::$next)
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                same_as!(<$model as crate::library::twin_traits::DeviceIterator>::size_hint)
            }

            $($more)*
        });
    };
    (@backwards $generics:tt $ty:ty, $model:ty, $from:ident $next:ident $($more:tt)*) => {
        alike!(@impl $generics DoubleEndedIterator for $ty {
            fn next_back(&mut self) -> Option<Self::Item> {
                same_as!(<$model as crate::library::twin_traits::$from>::$next)
            }

            $($more)*
        });
    };
    (@Iterator $generics:tt $ty:ty, $model:ty) => {
        alike!(@forwards $generics $ty, $model, DeviceIterator next);
    };
    (@DoubleEnded $generics:tt $ty:ty, $model:ty) => {
        alike!(@Iterator $generics $ty, $model);
        alike!(@backwards $generics $ty, $model, DeviceDoubleEndedIterator next_back);
    };
    (@Reversed $generics:tt $ty:ty, $model:ty) => {
        alike!(@forwards $generics $ty, $model, DeviceDoubleEndedIterator next_back);
        alike!(@backwards $generics $ty, $model, DeviceIterator next);
    };
    (@Indexed $generics:tt $ty:ty, $model:ty) => {
        alike!(@forwards $generics $ty, $model, DeviceIterator next
            fn nth(&mut self, _: usize) -> Option<Self::Item> {
                same_as!(<$model as crate::library::twin_traits::DeviceIterator>::nth)
            }
        );
        alike!(@backwards $generics $ty, $model, DeviceDoubleEndedIterator next_back
            fn nth_back(&mut self, _: usize) -> Option<Self::Item> {
                same_as!(<$model as crate::library::twin_traits::DeviceDoubleEndedIterator>::nth_back)
            }
        );
        alike!(@ExactSize $generics $ty, $model);
    };
    (@ExactSize $generics:tt $ty:ty, $model:ty) => {
        alike!(@impl $generics ExactSizeIterator for $ty {});
    };
    (@Clone $generics:tt $ty:ty, $model:ty) => {
        alike!(@impl $generics Clone for $ty {
            fn clone(&self) -> Self {
                same_as!(<$model as crate::library::twin_traits::DeviceClone>::clone)
            }
        });
    };
    (@PartialEq $generics:tt $ty:ty, $model:ty) => {
        alike!(@impl $generics PartialEq for $ty {
            fn eq(&self, _: &Self) -> bool {
                same_as!(<$model as crate::library::twin_traits::DevicePartialEq>::eq)
            }
        });
    };
    (@Ord $generics:tt $ty:ty, $model:ty) => {
        alike!(@PartialEq $generics $ty, $model);
        alike!(@impl $generics PartialOrd for $ty {
            fn partial_cmp(&self, _: &Self) -> Option<core::cmp::Ordering> {
                same_as!(<$model as crate::library::twin_traits::DevicePartialOrd>::partial_cmp)
            }
        });
        alike!(@impl $generics Ord for $ty {
            fn cmp(&self, _: &Self) -> core::cmp::Ordering {
                same_as!(<$model as crate::library::twin_traits::DeviceOrd>::cmp)
            }
        });
    };
    (@Hash $generics:tt $ty:ty, $model:ty) => {
        alike!(@impl $generics Hash for $ty {
            fn hash<H: core::hash::Hasher>(&self, _: &mut H) {
                same_as!(<$model as crate::library::hash::DeviceHash>::hash::<H>)
            }
        });
    };
    ($(impl $generics:tt $ty:ty = $model:ty: $($impls:ident)*;)*) => {
        $($(alike!(@$impls $generics $ty, $model);)*)*
    };
}
pub(super) use alike;
