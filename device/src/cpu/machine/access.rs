//! Loads, stores and atomic ops.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use spirula_runtime::ir::Number;

use super::{Machine, POISON};
use crate::cpu::bytecode::{Address, Atomic, Change};
use crate::cpu::mask::Mask;
use crate::cpu::memory::{Size, View};
use crate::cpu::registers::{Register, Shape, Word};

/// The memory of a variable: one copy of it for each run of neighbouring lanes.
#[derive(Clone, Copy)]
pub(in crate::cpu) struct Region<'a> {
    memory: View<'a>,
    copy_lanes: usize,
    copy_words: usize,
}

impl<'a> Region<'a> {
    pub(in crate::cpu) fn shared(memory: View<'a>) -> Self {
        Self::copies(memory, usize::MAX, memory.words().len())
    }

    pub(in crate::cpu) fn copies(memory: View<'a>, copy_lanes: usize, copy_words: usize) -> Self {
        Self { memory, copy_lanes, copy_words }
    }

    #[inline]
    fn copy(self, number: usize) -> View<'a> {
        self.memory.part(number * self.copy_words..(number + 1) * self.copy_words)
    }

    fn of(self, lane: usize) -> View<'a> {
        self.copy(lane / self.copy_lanes)
    }

    /// Each copy that `lanes` have, with those of them that share it.
    #[inline]
    fn parts(self, lanes: &Range<usize>) -> impl Iterator<Item = (View<'a>, Range<usize>)> {
        let Range { mut start, end } = *lanes;
        let mut number = start / self.copy_lanes;
        std::iter::from_fn(move || {
            (start < end).then(|| {
                number += 1;
                let lanes = start..end.min(number * self.copy_lanes);
                start = lanes.end;
                (self.copy(number - 1), lanes)
            })
        })
    }
}

impl<'a> Machine<'a> {
    pub(super) fn initialize(&mut self, variable: usize, table: Option<usize>, mask: &Mask) {
        let first = table.map_or(View::default(), |table| self.program.tables[table].view());
        for (memory, mut lanes) in self.regions[variable].parts(mask.span()) {
            if lanes.any(|lane| mask.contains(lane)) {
                (0..).zip(memory.words()).for_each(|(at, word)| word.store(first.load_word(4 * at), Relaxed));
            }
        }
    }

    pub(super) fn load(&mut self, result: Register, address: &Address, mask: &Mask) {
        let (region, span) = (self.regions[address.variable], mask.span());
        let is_converged = self.registers.is_converged;
        if let Shape::Same(index) = self.registers.shape(address.index)
            && is_converged
            && let Some((memory, lanes)) = region.parts(span).next()
            && lanes == *span
        {
            return self.registers.fill(result, memory.load(address.at(index), address.size));
        }
        // Reading does no harm, so lanes whose registers don't matter may read too.
        if address.is_of_words() && (is_converged || mask.is_dense()) {
            return self.load_words(result, address, span);
        }
        match address.size {
            Size::Byte => self.gather(result, address, mask, View::load_part::<1>),
            Size::Half => self.gather(result, address, mask, View::load_part::<2>),
            Size::Word => self.gather(result, address, mask, View::load_word),
            Size::Double => self.gather(result, address, mask, View::load_double),
        }
    }

    fn load_words(&mut self, result: Register, address: &Address, span: &Range<usize>) {
        let region = self.regions[address.variable];
        if let Some(words) = self.consecutive_words(address, span) {
            return self.registers.write(result, span, |results: &mut [u32], _| {
                results.iter_mut().zip(words).for_each(|(result, word)| *result = word.load(Relaxed));
            });
        }
        self.registers.spread::<u32>(address.index);
        self.registers.write(result, span, |results: &mut [u32], registers| {
            for (memory, lanes) in region.parts(span) {
                let words = memory.words().get(address.offset as usize / 4..).unwrap_or_default();
                let indices: &[u32] = registers.read(address.index, &lanes);
                for (result, &index) in results[lanes.start - span.start..].iter_mut().zip(indices) {
                    *result = words.get(index as usize).map_or(0, |word| word.load(Relaxed));
                }
            }
        });
    }

    fn gather<W: Word>(&mut self, result: Register, address: &Address, mask: &Mask, load: impl Fn(View<'a>, u32) -> W) {
        let (region, span) = (self.regions[address.variable], mask.span());
        self.registers.spread::<u32>(address.index);
        self.registers.write(result, span, |results: &mut [W], registers| {
            let (indices, members) = (registers.read(address.index, span), mask.words());
            for (memory, lanes) in region.parts(span) {
                for i in lanes.start - span.start..lanes.end - span.start {
                    if members[i] != 0 {
                        results[i] = load(memory, address.at(indices[i]));
                    }
                }
            }
        });
    }

    pub(super) fn store(&mut self, value: Register, address: &Address, mask: &Mask) {
        if self.patience.is_idle() && mask.lanes().any(|lane| self.would_change(value, address, lane)) {
            self.patience.note_progress();
        }
        if address.is_of_words()
            && mask.is_dense()
            && let Some(words) = self.consecutive_words(address, mask.span())
        {
            self.registers.spread::<u32>(value);
            let values = self.registers.read(value, mask.span());
            return values.iter().zip(words).for_each(|(&value, word)| word.store(value, Relaxed));
        }
        match address.size {
            Size::Byte => self.scatter(value, address, mask, View::store_part::<1>),
            Size::Half => self.scatter(value, address, mask, View::store_part::<2>),
            Size::Word => self.scatter(value, address, mask, View::store_word),
            Size::Double => self.scatter(value, address, mask, View::store_double),
        }
    }

    fn would_change(&self, value: Register, address: &Address, lane: usize) -> bool {
        let offset = address.at(self.registers.get(address.index, lane) as u32);
        self.regions[address.variable].of(lane).load(offset, address.size) != self.registers.get(value, lane)
    }

    fn scatter<W: Word>(&mut self, value: Register, address: &Address, mask: &Mask, store: impl Fn(View<'a>, u32, W)) {
        let span = mask.span();
        self.registers.spread::<u32>(address.index);
        self.registers.spread::<W>(value);
        let (values, indices) = (self.registers.read(value, span), self.registers.read(address.index, span));
        let members = mask.words();
        for (memory, lanes) in self.regions[address.variable].parts(span) {
            for i in lanes.start - span.start..lanes.end - span.start {
                if members[i] != 0 {
                    store(memory, address.at(indices[i]), values[i]);
                }
            }
        }
    }

    /// The words that the lanes address, if each lane has the next one and all are in bounds.
    fn consecutive_words(&self, address: &Address, span: &Range<usize>) -> Option<&'a [AtomicU32]> {
        let Shape::Ramp::<u32>(first) = self.registers.shape(address.index) else { return None };
        let (memory, _) = self.regions[address.variable].parts(span).next().filter(|(_, lanes)| lanes == span)?;
        let start = address.at(first.wrapping_add(span.start as u32));
        memory.words().get(start as usize / 4..)?.get(..span.len())
    }

    pub(super) fn atomic(&mut self, atomic: &Atomic, mask: &Mask) {
        let &Atomic { change, ref address, value, result } = atomic;
        for (memory, lanes) in self.regions[address.variable].parts(mask.span()) {
            for lane in lanes.filter(|&lane| mask.contains(lane)) {
                let value = self.registers.get(value, lane);
                let next = |old| match change {
                    Change::Load => None,
                    Change::Store | Change::Exchange => Some(value),
                    Change::ExchangeIfEqual(expected) => (old == self.registers.get(expected, lane)).then_some(value),
                    Change::Combine(combine) => {
                        let numbers = [old, value].map(|bits| Number::new(result.ty, bits));
                        Some(combine(&numbers, result.ty).unwrap_or(POISON))
                    }
                };
                let offset = address.at(self.registers.get(address.index, lane) as u32);
                let old = memory.update(offset, address.size, next);
                if self.patience.is_idle() && next(old).is_some_and(|new| new != old) {
                    self.patience.note_progress();
                }
                self.registers.set(result.register, lane, old);
            }
        }
    }
}

impl Address {
    /// Whether the index counts the words of an array of words.
    fn is_of_words(&self) -> bool {
        self.size == Size::Word && self.stride == 4
    }
}
