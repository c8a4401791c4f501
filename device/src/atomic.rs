//! Atomic floats, which `core` lacks.

use std::fmt;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};

macro_rules! atomic_floats {
    ($($name:ident($bits:ident) $float:ident;)*) => {$(
        #[doc = concat!("An `", stringify!($float), "` that invocations or threads can change at once.")]
        ///
        /// A kernel adds with one instruction where the target has it, and by compare-and-exchange elsewhere.
        #[derive(Default)]
        pub struct $name($bits);

        impl $name {
            /// An atomic that holds `value`.
            pub const fn new(value: $float) -> Self {
                Self($bits::new(value.to_bits()))
            }

            /// The value.
            pub fn load(&self, order: Ordering) -> $float {
                $float::from_bits(self.0.load(order))
            }

            /// Sets the value.
            pub fn store(&self, value: $float, order: Ordering) {
                self.0.store(value.to_bits(), order);
            }

            /// Sets the value, and returns the one before.
            pub fn swap(&self, value: $float, order: Ordering) -> $float {
                $float::from_bits(self.0.swap(value.to_bits(), order))
            }

            /// Adds `value`, and returns the value before.
            pub fn fetch_add(&self, value: $float, order: Ordering) -> $float {
                self.change(order, |before| before + value)
            }

            /// Subtracts `value`, and returns the value before.
            pub fn fetch_sub(&self, value: $float, order: Ordering) -> $float {
                self.change(order, |before| before - value)
            }

            /// Keeps the smaller of itself and `value`, ignoring NaN, and returns the value before.
            pub fn fetch_min(&self, value: $float, order: Ordering) -> $float {
                self.change(order, |before| before.min(value))
            }

            /// Keeps the larger of itself and `value`, ignoring NaN, and returns the value before.
            pub fn fetch_max(&self, value: $float, order: Ordering) -> $float {
                self.change(order, |before| before.max(value))
            }

            fn change(&self, order: Ordering, change: impl Fn($float) -> $float) -> $float {
                $float::from_bits(self.0.update(order, Ordering::Relaxed, |bits| change($float::from_bits(bits)).to_bits()))
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.load(Ordering::Relaxed).fmt(f)
            }
        }
    )*};
}

atomic_floats! {
    AtomicF32(AtomicU32) f32;
    AtomicF64(AtomicU64) f64;
}
