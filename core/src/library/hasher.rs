//! `Hasher` and `BuildHasher`.

use super::intrinsics::same;
use super::ops::twin_trait;
use core::hash::{BuildHasher, BuildHasherDefault, Hash, Hasher};
use spirula_macros::library;

macro_rules! hasher {
    ($($unsigned:ident $write_unsigned:ident $signed:ident $write_signed:ident;)*) => {
        twin_trait! {
            pub trait DeviceHasher: Hasher {
                fn finish(&self) -> u64;

                fn write(&mut self, bytes: &[u8]);

                $(
                    fn $write_unsigned(&mut self, value: $unsigned) {
                        self.write(&value.to_ne_bytes())
                    }

                    fn $write_signed(&mut self, value: $signed) {
                        self.$write_unsigned(value as $unsigned)
                    }
                )*
            }
        }

        #[library(twin)]
        impl<H: Hasher> Hasher for &mut H {
            fn finish(&self) -> u64 {
                H::finish(*self)
            }

            fn write(&mut self, bytes: &[u8]) {
                H::write(*self, bytes)
            }

            $(
                fn $write_unsigned(&mut self, value: $unsigned) {
                    H::$write_unsigned(*self, value)
                }

                fn $write_signed(&mut self, value: $signed) {
                    H::$write_signed(*self, value)
                }
            )*
        }
    };
}

hasher! {
    u8 write_u8 i8 write_i8;
    u16 write_u16 i16 write_i16;
    u32 write_u32 i32 write_i32;
    u64 write_u64 i64 write_i64;
    u128 write_u128 i128 write_i128;
    usize write_usize isize write_isize;
}

twin_trait! {
    pub trait DeviceBuildHasher: BuildHasher<Hasher: DeviceHasher> {
        fn build_hasher(&self) -> Self::Hasher;

        fn hash_one<T: Hash>(&self, value: T) -> u64
        where
            Self: Sized,
        {
            let mut hasher = self.build_hasher();
            T::hash(&value, &mut hasher);
            hasher.finish()
        }
    }
}

#[library(twin)]
impl<H: Default + Hasher> BuildHasher for BuildHasherDefault<H> {
    fn build_hasher(&self) -> H {
        H::default()
    }
}

#[library(twin)]
impl<H> Default for BuildHasherDefault<H> {
    fn default() -> Self {
        same(())
    }
}

#[library(methods = DefaultBuilderMethods)]
impl<H> BuildHasherDefault<H> {
    fn new() -> Self {
        same(())
    }
}
