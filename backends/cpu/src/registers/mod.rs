//! The register file. A register holds one scalar for every lane, side by side, so that loops over lanes vectorise.
//!
//! Where the lanes agree or grow evenly, it holds just that, and an instruction runs once for them all.

mod affine;
mod aligned;
mod simd;

use std::ops::{BitAnd, BitOr, Not, Range};

use spirula_runtime::ir::{Number, Scalar};

pub(crate) use self::affine::{Affine, Extents};
use self::aligned::Aligned;
pub(crate) use self::simd::{prefetch, widened};

/// A register of one of the two banks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Register {
    pub(crate) index: u32,
    /// Whether its lanes have 64 bits. Anything smaller takes 32: an integer zero-extended, `true` as all ones.
    pub(crate) wide: bool,
}

/// What a lane holds for `number`.
pub(crate) fn lane_bits(number: Number) -> u64 {
    if number.ty == Scalar::Bool { number.bits.wrapping_neg() } else { number.bits }
}

/// How many registers each bank has.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RegisterCounts {
    narrow: u32,
    wide: u32,
    /// The bytes of one lane of those that nothing uses.
    retired: u64,
}

impl RegisterCounts {
    /// Those of one lane.
    pub(crate) fn bytes(self) -> u64 {
        4 * u64::from(self.narrow) + 8 * u64::from(self.wide) - self.retired
    }

    pub(crate) fn retire(&mut self, register: Register) {
        self.retired += if register.wide { 8 } else { 4 };
    }

    pub(crate) fn allocate(&mut self, wide: bool) -> Register {
        let count = if wide { &mut self.wide } else { &mut self.narrow };
        *count += 1;
        Register { index: *count - 1, wide }
    }
}

/// What is known of all the lanes of a register at once.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shape<W> {
    /// Each holds this.
    Same(W),
    /// Only a narrow register is ever this, and then one of its steps is not zero.
    Affine(Affine),
    Mixed,
}

pub(crate) struct Slot<W> {
    shape: Shape<W>,
    /// Whether `words` is up to date, as it always is for [`Shape::Mixed`].
    is_spread: bool,
    /// Empty until it is first needed.
    words: Aligned<W>,
}

impl<W: Word> Slot<W> {
    fn get(&self, extents: Extents, lane: usize) -> u64 {
        match self.shape {
            Shape::Same(word) => word.into(),
            Shape::Affine(affine) => affine.at(extents, lane).into(),
            Shape::Mixed => self.words[lane].into(),
        }
    }

    fn spread(&mut self, extents: Extents) {
        if self.words.is_empty() {
            self.words = Aligned::new(W::truncate(0), extents.iter().product());
        }
        widened(
            #[inline(always)]
            || match self.shape {
                Shape::Same(word) => self.words.fill(word),
                Shape::Affine(affine) => affine.write(extents, &mut self.words, |word| W::truncate(word.into())),
                Shape::Mixed => {}
            },
        );
        self.is_spread = true;
    }
}

pub(crate) struct Registers {
    narrow: Vec<Slot<u32>>,
    wide: Vec<Slot<u64>>,
    extents: Extents,
    /// Whether all the lanes that have not finished are running, so that what the others hold no longer matters.
    pub(crate) is_converged: bool,
}

impl Registers {
    pub(crate) fn new(counts: RegisterCounts, extents: Extents) -> Self {
        fn bank<W: Word>(count: u32) -> Vec<Slot<W>> {
            (0..count)
                .map(|_| Slot { shape: Shape::Same(W::truncate(0)), is_spread: false, words: Aligned::EMPTY })
                .collect()
        }
        Self { narrow: bank(counts.narrow), wide: bank(counts.wide), extents, is_converged: true }
    }

    pub(crate) fn lanes(&self) -> usize {
        self.extents.iter().product()
    }

    #[inline(always)]
    pub(crate) fn extents(&self) -> Extents {
        self.extents
    }

    /// What a narrow register holds, unless it is mixed.
    #[inline(always)]
    pub(crate) fn affine(&self, register: Register) -> Option<Affine> {
        match self.shape(register) {
            Shape::Same(word) => Some(Affine::same(word)),
            Shape::Affine(affine) => Some(affine),
            Shape::Mixed => None,
        }
    }

    /// Sets every lane, running or not.
    #[inline(always)]
    pub(crate) fn set_affine(&mut self, register: Register, Affine { first, steps }: Affine) {
        match std::array::from_fn(|axis| if self.extents[axis] > 1 { steps[axis] } else { 0 }) {
            [0, 0, 0] => self.set_shape(register, Shape::Same(first)),
            steps => self.set_shape::<u32>(register, Shape::Affine(Affine { first, steps })),
        }
    }

    #[inline(always)]
    pub(crate) fn shape<W: Word>(&self, register: Register) -> Shape<W> {
        W::bank(self)[register.index as usize].shape
    }

    /// Sets every lane, running or not, to a `shape` that is not mixed.
    #[inline(always)]
    pub(crate) fn set_shape<W: Word>(&mut self, register: Register, shape: Shape<W>) {
        let slot = &mut W::bank_mut(self)[register.index as usize];
        if slot.shape != shape {
            slot.shape = shape;
            slot.is_spread = false;
        }
    }

    /// Makes `register` ready for [`read`](Self::read).
    #[inline(always)]
    pub(crate) fn spread<W: Word>(&mut self, register: Register) {
        let extents = self.extents;
        let slot = &mut W::bank_mut(self)[register.index as usize];
        if !slot.is_spread {
            slot.spread(extents);
        }
    }

    #[inline(always)]
    pub(crate) fn read<W: Word>(&self, register: Register, lanes: &Range<usize>) -> &[W] {
        let slot = &W::bank(self)[register.index as usize];
        debug_assert!(slot.is_spread);
        &slot.words[lanes.clone()]
    }

    /// The words of `register`, for a caller that will set those of the running lanes.
    #[inline(always)]
    fn mix<W: Word>(&mut self, register: Register) -> &mut Aligned<W> {
        let extents = self.extents;
        let is_converged = self.is_converged;
        let slot = &mut W::bank_mut(self)[register.index as usize];
        if !slot.is_spread && (!is_converged || slot.words.is_empty()) {
            slot.spread(extents);
        }
        slot.shape = Shape::Mixed;
        slot.is_spread = true;
        &mut slot.words
    }

    /// Lends `register` for writing, beside all the others for reading.
    #[inline(always)]
    pub(crate) fn write<W: Word>(&mut self, register: Register, lanes: &Range<usize>, f: impl FnOnce(&mut [W], &Self)) {
        let mut words = std::mem::replace(self.mix(register), Aligned::EMPTY);
        widened(
            #[inline(always)]
            || f(&mut words[lanes.clone()], self),
        );
        W::bank_mut(self)[register.index as usize].words = words;
    }

    /// Gives `to` what `from` holds in these `lanes`. It may do so in the other lanes too.
    pub(crate) fn copy<W: Word>(&mut self, from: Register, to: Register, lanes: &Range<usize>) {
        match self.shape::<W>(from) {
            Shape::Mixed => self.write(to, lanes, |to: &mut [W], this| to.copy_from_slice(this.read(from, lanes))),
            shape => self.set_shape(to, shape),
        }
    }

    /// Exchanges what two registers of one bank hold, in every lane.
    pub(crate) fn swap(&mut self, a: Register, b: Register) {
        let i = a.index as usize;
        let j = b.index as usize;
        if a.wide { self.wide.swap(i, j) } else { self.narrow.swap(i, j) }
    }

    pub(crate) fn is_same(&self, register: Register) -> bool {
        match register.wide {
            true => matches!(self.shape::<u64>(register), Shape::Same(_)),
            false => matches!(self.shape::<u32>(register), Shape::Same(_)),
        }
    }

    pub(crate) fn get(&self, register: Register, lane: usize) -> u64 {
        let index = register.index as usize;
        if register.wide {
            self.wide[index].get(self.extents, lane)
        } else {
            self.narrow[index].get(self.extents, lane)
        }
    }

    /// Sets one lane, for a caller that will set each running lane.
    pub(crate) fn set(&mut self, register: Register, lane: usize, bits: u64) {
        if register.wide { self.mix(register)[lane] = bits } else { self.mix(register)[lane] = bits as u32 }
    }

    /// Sets every lane, running or not.
    pub(crate) fn fill(&mut self, register: Register, bits: u64) {
        match register.wide {
            true => self.set_shape(register, Shape::Same(bits)),
            false => self.set_shape(register, Shape::Same(bits as u32)),
        }
    }
}

/// What one lane of a register holds.
pub(crate) trait Word:
    Copy + PartialEq + Into<u64> + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self> + 'static
{
    fn bank(registers: &Registers) -> &[Slot<Self>];
    fn bank_mut(registers: &mut Registers) -> &mut [Slot<Self>];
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
            #[inline(always)]
            fn bank(registers: &Registers) -> &[Slot<Self>] {
                &registers.$bank
            }

            #[inline(always)]
            fn bank_mut(registers: &mut Registers) -> &mut [Slot<Self>] {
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
pub(crate) trait Lane: Copy {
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
