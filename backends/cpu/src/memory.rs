//! Memory that all threads share. It is only ever reached as atomic words, so a race in a kernel is no race in
//! Rust, and every access is checked: beyond the end, a load gives zero and a store does nothing.

use std::alloc::{Layout, alloc_zeroed};
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};

use spirula_hal::lock;
use spirula_runtime::Error;

/// Makes a change to two words one step. Rust forbids reaching the same memory as atomics of two sizes.
static DOUBLES: Mutex<()> = Mutex::new(());

/// The size of a scalar in memory, where it is aligned to that size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Size {
    Byte = 1,
    Half = 2,
    Word = 4,
    Double = 8,
}

impl Size {
    pub(crate) fn bytes(self) -> u32 {
        self as u32
    }
}

pub(crate) struct Words(Box<[AtomicU32]>);

impl Words {
    /// At least `bytes` zeros.
    #[expect(unsafe_code, reason = "stable Rust has no other way to ask for zeroed memory and survive a refusal")]
    pub(crate) fn zeroed(bytes: usize) -> Result<Self, Error> {
        let len = bytes.div_ceil(4).max(1);
        let layout = Layout::array::<AtomicU32>(len).map_err(|_| Error::OutOfMemory)?;
        // SAFETY: the layout is not empty.
        let start = unsafe { alloc_zeroed(layout) }.cast::<AtomicU32>();
        if start.is_null() {
            return Err(Error::OutOfMemory);
        }
        // SAFETY: this is a new allocation of the global allocator with the slice's layout, and zero is a valid word.
        Ok(Self(unsafe { Box::from_raw(std::ptr::slice_from_raw_parts_mut(start, len)) }))
    }

    #[expect(unsafe_code, reason = "views the words as bytes")]
    pub(crate) fn bytes_mut(&mut self) -> &mut [u8] {
        // SAFETY: the borrow is exclusive, and a word is four bytes that may have any values.
        unsafe { std::slice::from_raw_parts_mut(self.0.as_mut_ptr().cast(), size_of_val(&*self.0)) }
    }

    /// Copies the bytes from `start` on to `to`.
    pub(crate) fn read(&self, start: usize, to: &mut [u8]) {
        let (head, rest) = to.split_at_mut(to.len().min(start.wrapping_neg() % 4));
        let (whole, tail) = rest.as_chunks_mut();
        let first = start.div_ceil(4);
        for (bytes, word) in whole.iter_mut().zip(&self.0[first..]) {
            *bytes = word.load(Relaxed).to_ne_bytes();
        }
        for (at, byte) in (start..).zip(head).chain((4 * (first + whole.len())..).zip(tail)) {
            *byte = self.0[at / 4].load(Relaxed).to_ne_bytes()[at % 4];
        }
    }

    /// Copies `from` to the bytes from `start` on.
    pub(crate) fn write(&self, start: usize, from: &[u8]) {
        let (head, rest) = from.split_at(from.len().min(start.wrapping_neg() % 4));
        let (whole, tail) = rest.as_chunks();
        let first = start.div_ceil(4);
        for (bytes, word) in whole.iter().zip(&self.0[first..]) {
            word.store(u32::from_ne_bytes(*bytes), Relaxed);
        }
        for (at, &byte) in (start..).zip(head).chain((4 * (first + whole.len())..).zip(tail)) {
            View(&self.0[at / 4..]).store_part::<1>(at as u32 % 4, byte.into());
        }
    }

    /// The whole words that are `bytes`.
    pub(crate) fn part(&self, bytes: Range<usize>) -> View<'_> {
        View(&self.0[bytes.start / 4..bytes.end / 4])
    }

    pub(crate) fn view(&self) -> View<'_> {
        View(&self.0)
    }
}

/// What a kernel sees of some [`Words`]. Offsets are in bytes.
#[derive(Clone, Copy, Default)]
pub(crate) struct View<'a>(&'a [AtomicU32]);

impl<'a> View<'a> {
    #[inline(always)]
    fn word(self, offset: u32) -> Option<&'a AtomicU32> {
        let index = (offset / 4) as usize;
        if index < self.0.len() { Some(&self.0[index]) } else { None }
    }

    pub(crate) fn words(self) -> &'a [AtomicU32] {
        self.0
    }

    pub(crate) fn part(self, words: Range<usize>) -> Self {
        Self(&self.0[words])
    }

    pub(crate) fn load(self, offset: u32, size: Size) -> u64 {
        match size {
            Size::Byte => self.load_part::<1>(offset).into(),
            Size::Half => self.load_part::<2>(offset).into(),
            Size::Word => self.load_word(offset).into(),
            Size::Double => self.load_double(offset),
        }
    }

    pub(crate) fn store(self, offset: u32, size: Size, bits: u64) {
        match size {
            Size::Byte => self.store_part::<1>(offset, bits as u32),
            Size::Half => self.store_part::<2>(offset, bits as u32),
            Size::Word => self.store_word(offset, bits as u32),
            Size::Double => self.store_double(offset, bits),
        }
    }

    /// In one step, replaces a word or a double by what `next` makes of it, if anything. Gives what it held.
    pub(crate) fn update(self, offset: u32, size: Size, next: impl Fn(u64) -> Option<u64>) -> u64 {
        if size == Size::Double {
            let _guard = lock(&DOUBLES);
            let old = self.load_double(offset);
            next(old).into_iter().for_each(|new| self.store_double(offset, new));
            return old;
        }
        let update = |word: &AtomicU32| word.fetch_update(SeqCst, SeqCst, |old| Some(next(old.into())? as u32));
        self.word(offset).map_or(0, |word| update(word).unwrap_or_else(|old| old).into())
    }

    #[inline(always)]
    pub(crate) fn load_word(self, offset: u32) -> u32 {
        if let Some(word) = self.word(offset) { word.load(Relaxed) } else { 0 }
    }

    #[inline(always)]
    pub(crate) fn store_word(self, offset: u32, value: u32) {
        if let Some(word) = self.word(offset) {
            word.store(value, Relaxed);
        }
    }

    pub(crate) fn load_double(self, offset: u32) -> u64 {
        let [low, high] = halves(offset).map(|offset| u64::from(self.load_word(offset)));
        low | high << 32
    }

    pub(crate) fn store_double(self, offset: u32, value: u64) {
        let [low, high] = halves(offset);
        self.store_word(low, value as u32);
        self.store_word(high, (value >> 32) as u32);
    }

    /// Loads `BYTES` bytes, fewer than a word.
    pub(crate) fn load_part<const BYTES: u32>(self, offset: u32) -> u32 {
        (self.load_word(offset) >> shift::<BYTES>(offset)) & ones::<BYTES>()
    }

    /// Stores `BYTES` bytes, fewer than a word. Flipping just the bits that differ leaves alone the rest of the word,
    /// which another thread may be writing.
    pub(crate) fn store_part<const BYTES: u32>(self, offset: u32, value: u32) {
        if let Some(word) = self.word(offset) {
            let shift = shift::<BYTES>(offset);
            word.fetch_xor((word.load(Relaxed) ^ value << shift) & ones::<BYTES>() << shift, Relaxed);
        }
    }
}

/// The offsets of the low and the high word of the 64 bits at `offset`.
fn halves(offset: u32) -> [u32; 2] {
    let next = offset.saturating_add(4);
    if cfg!(target_endian = "little") { [offset, next] } else { [next, offset] }
}

fn shift<const BYTES: u32>(offset: u32) -> u32 {
    8 * ((if cfg!(target_endian = "little") { offset } else { !offset }) & (4 - BYTES))
}

fn ones<const BYTES: u32>() -> u32 {
    (1 << (8 * BYTES)) - 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scalars_lie_as_they_do_on_the_host() {
        let mut words = Words::zeroed(16).unwrap();
        words.bytes_mut().fill(0xee);
        let view = words.view();
        view.store_part::<1>(1, 0x12);
        view.store_part::<2>(6, 0x3456);
        view.store_double(8, 0x0102_0304_0506_0708);
        assert_eq!([view.load_part::<1>(1), view.load_part::<1>(2), view.load_part::<2>(6)], [0x12, 0xee, 0x3456]);
        assert_eq!(view.load_double(8), 0x0102_0304_0506_0708);
        let first: &[u8] = &[0xee, 0x12, 0xee, 0xee, 0xee, 0xee];
        assert_eq!(
            words.bytes_mut(),
            [first, &0x3456u16.to_ne_bytes(), &0x0102_0304_0506_0708u64.to_ne_bytes()].concat()
        );
    }

    #[test]
    fn nothing_lies_beyond_the_end() {
        let mut words = Words::zeroed(4).unwrap();
        for offset in [4, u32::MAX] {
            words.view().store_double(offset, u64::MAX);
            words.view().store_part::<1>(offset, 1);
            assert_eq!(words.view().load_double(offset), 0);
        }
        assert_eq!(words.bytes_mut(), [0; 4]);
    }
}
