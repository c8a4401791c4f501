//! `Hasher`.

use super::ops::twin_trait;
use core::hash::Hasher as RealHasher;

macro_rules! hasher {
    ($($unsigned:ident $write_unsigned:ident $signed:ident $write_signed:ident;)*) => {
        twin_trait! {
            pub trait DeviceHasher: RealHasher {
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
