//! The fields of a union share their bytes.

use spirula::prelude::*;

#[device]
#[derive(Clone, Copy)]
#[repr(C)]
union Word {
    bits: u32,
    float: f32,
    bytes: [u8; 4],
    low: u16,
}

#[device]
impl Word {
    fn byte(&self, index: u32) -> u8 {
        // SAFETY: all four bytes have values, here and below.
        unsafe { self.bytes[index as usize % 4] }
    }
}

#[device]
union Either<A: Copy, B: Copy> {
    left: A,
    right: B,
}

#[device]
fn mixed<const N: usize>(words: [u32; N]) -> u32 {
    words.into_iter().fold(0, |hash, word| hash * 31 + word)
}

agree! {
    #[allow(clippy::undocumented_unsafe_blocks)]
    fn a_field_reads_what_another_wrote(a: u32, b: u32) -> u32 {
        let word = Word { bits: a };
        let halves = unsafe { Either::<[u16; 2], i32> { right: b as i32 }.left };
        let float = unsafe { Word { float: (a % 1000) as f32 }.bits };
        mixed([word.byte(b).into(), word.clone().byte(3).into(), halves[1].into(), float])
    }

    #[allow(clippy::undocumented_unsafe_blocks)]
    fn a_write_keeps_the_other_bytes(a: u32, b: u32) -> u32 {
        let mut word = Word { bits: a };
        word.low = b as u16;
        let first = unsafe { word.bits };
        let copy = word;
        for turn in 0..b % 5 {
            match (a + turn) % 3 {
                0 => unsafe { word.bytes[turn as usize] ^= word.bits.count_ones() as u8 },
                1 => unsafe { word.bytes.reverse() },
                _ => *unsafe { &mut word.bits } += 0x0101_0101,
            }
        }
        mixed(unsafe { [first, word.bits, copy.low.into()] })
    }

    #[allow(clippy::undocumented_unsafe_blocks)]
    fn an_index_may_write_another_field(a: u32, b: u32) -> u32 {
        let mut word = Word { bits: a };
        unsafe {
            word.bytes[{ word.low = b as u16; 3 }] = 9;
            mixed([word.bits, word.bytes[{ word.bits = b; 1 }].into()])
        }
    }

    #[allow(clippy::undocumented_unsafe_blocks)]
    fn arrays_of_the_largest_size_are_indexed(a: u32, b: u32) -> u32 {
        let mut both = Either::<[u8; 64], [u16; 32]> { left: [0; 64] };
        unsafe {
            both.left[a as usize % 64] = 9;
            if b > 1 {
                both.right[b as usize % 32] += 0x102;
            }
            mixed([both.left[b as usize % 32 * 2].into(), both.right[a as usize % 64 / 2].into()])
        }
    }
}

refused! {
    a_large_one(x) {
        // SAFETY: it is the field that was written.
        unsafe { Either::<u32, [u8; 65]> { left: x }.left }
    } at "[u8; 65]" with "at most 64 bytes";
    a_raw_pointer_to_a_whole_one(x) {
        let mut word = Word { bits: x };
        let whole = &raw mut word;
        // SAFETY: its bytes have values.
        unsafe { (*whole).bits }
    } at "&raw mut" with "a union or its field";
    a_field_that_is_not_plain(x) {
        // SAFETY: it is the field that was written.
        unsafe { Either::<u32, (u8, u8)> { left: x }.left }
    } at "Either::<u32, (u8, u8)>" with "only numbers and arrays";
    a_raw_pointer_to_a_field(x) {
        let word = Word { bits: x };
        let low = &raw const word.low;
        // SAFETY: its bytes have values.
        unsafe { low.read().into() }
    } at "&raw const" with "a union or its field";
    a_pattern(x) {
        // SAFETY: it is the field that was written.
        unsafe {
            let Word { bits } = Word { bits: x };
            bits
        }
    } at "let Word { bits }" with "a pattern for a union";
}
