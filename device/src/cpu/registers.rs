//! The register file. A register holds one scalar for every lane, side by side, so that loops over lanes vectorise.

use std::ops::{BitAnd, BitOr, Not, Range};

use spirula_runtime::Error;
use spirula_runtime::ir::{Number, Scalar};

/// A register of one of the two banks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Register {
    pub(super) index: u32,
    /// Whether its lanes have 64 bits. Anything smaller takes 32: an integer zero-extended, `true` as all ones.
    pub(super) wide: bool,
}

/// What a lane holds for `number`.
pub(super) fn lane_bits(number: Number) -> u64 {
    if number.ty == Scalar::Bool { number.bits.wrapping_neg() } else { number.bits }
}

/// How many registers each bank has.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RegisterCounts {
    narrow: u32,
    wide: u32,
}

impl RegisterCounts {
    pub(super) fn allocate(&mut self, wide: bool) -> Register {
        let count = if wide { &mut self.wide } else { &mut self.narrow };
        *count += 1;
        Register { index: *count - 1, wide }
    }
}

pub(super) struct Registers {
    narrow: Vec<Vec<u32>>,
    wide: Vec<Vec<u64>>,
}

impl Registers {
    pub(super) fn new(counts: RegisterCounts, lanes: usize) -> Result<Self, Error> {
        fn bank<W: Word>(count: u32, lanes: usize) -> Result<Vec<Vec<W>>, Error> {
            let register = |_| {
                let mut words = Vec::new();
                words.try_reserve_exact(lanes).map_err(|_| Error::OutOfMemory)?;
                words.resize(lanes, W::truncate(0));
                Ok(words)
            };
            (0..count).map(register).collect()
        }
        Ok(Self { narrow: bank(counts.narrow, lanes)?, wide: bank(counts.wide, lanes)? })
    }

    pub(super) fn read<W: Word>(&self, register: Register, lanes: &Range<usize>) -> &[W] {
        &W::bank(self)[register.index as usize][lanes.clone()]
    }

    /// Lends `register` for writing, beside all the others for reading.
    pub(super) fn write<W: Word>(&mut self, register: Register, lanes: &Range<usize>, f: impl FnOnce(&mut [W], &Self)) {
        let mut words = std::mem::take(&mut W::bank_mut(self)[register.index as usize]);
        f(&mut words[lanes.clone()], self);
        W::bank_mut(self)[register.index as usize] = words;
    }

    pub(super) fn get(&self, register: Register, lane: usize) -> u64 {
        let index = register.index as usize;
        if register.wide { self.wide[index][lane] } else { self.narrow[index][lane].into() }
    }

    pub(super) fn set(&mut self, register: Register, lane: usize, bits: u64) {
        let index = register.index as usize;
        if register.wide { self.wide[index][lane] = bits } else { self.narrow[index][lane] = bits as u32 }
    }

    pub(super) fn fill(&mut self, register: Register, lanes: Range<usize>, bits: u64) {
        let index = register.index as usize;
        if register.wide { self.wide[index][lanes].fill(bits) } else { self.narrow[index][lanes].fill(bits as u32) }
    }
}

/// What one lane of a register holds.
pub(super) trait Word:
    Copy + Into<u64> + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self> + 'static
{
    fn bank(registers: &Registers) -> &[Vec<Self>];
    fn bank_mut(registers: &mut Registers) -> &mut [Vec<Self>];
    fn truncate(bits: u64) -> Self;

    /// `yes` if `mask` is all ones, and `no` if it is zero.
    #[inline(always)]
    fn blend(mask: u32, yes: Self, no: Self) -> Self {
        let mask = Self::truncate(mask as i32 as u64);
        (yes & mask) | (no & !mask)
    }
}

macro_rules! words {
    ($($word:ty: $bank:ident),*) => {$(
        impl Word for $word {
            fn bank(registers: &Registers) -> &[Vec<Self>] {
                &registers.$bank
            }

            fn bank_mut(registers: &mut Registers) -> &mut [Vec<Self>] {
                &mut registers.$bank
            }

            #[inline(always)]
            fn truncate(bits: u64) -> Self {
                bits as Self
            }
        }
    )*};
}

words!(u32: narrow, u64: wide);

/// A way to read the bits of a lane.
pub(super) trait Lane: Copy {
    const TYPE: Scalar;
    type Word: Word;
    fn from_word(word: Self::Word) -> Self;
    fn to_word(self) -> Self::Word;
}

macro_rules! lanes {
    ($($lane:ty: $ty:expr, $word:ty, |$bits:ident| $from:expr, |$value:ident| $to:expr;)*) => {$(
        impl Lane for $lane {
            const TYPE: Scalar = $ty;
            type Word = $word;

            #[inline(always)]
            fn from_word($bits: $word) -> Self {
                $from
            }

            #[inline(always)]
            fn to_word(self) -> $word {
                let $value = self;
                $to
            }
        }
    )*};
}

lanes! {
    bool: Scalar::Bool, u32, |bits| bits != 0, |value| if value { u32::MAX } else { 0 };
    u8: Scalar::Int(8), u32, |bits| bits as u8, |value| value as u32;
    u16: Scalar::Int(16), u32, |bits| bits as u16, |value| value as u32;
    u32: Scalar::Int(32), u32, |bits| bits, |value| value;
    i32: Scalar::Int(32), u32, |bits| bits as i32, |value| value as u32;
    f32: Scalar::Float(32), u32, |bits| f32::from_bits(bits), |value| value.to_bits();
    u64: Scalar::Int(64), u64, |bits| bits, |value| value;
    i64: Scalar::Int(64), u64, |bits| bits as i64, |value| value as u64;
    f64: Scalar::Float(64), u64, |bits| f64::from_bits(bits), |value| value.to_bits();
}
