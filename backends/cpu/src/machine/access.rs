//! Loads, stores and atomic ops.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use spirula_runtime::ir::Number;

use super::memories::VariableMemory;
use super::rows::{Rows, write_all};
use super::{Machine, POISON};
use crate::bytecode::{Address, Atomic, Change};
use crate::mask::Mask;
use crate::memory::{Size, View};
use crate::registers::{Register, Shape, Word};

/// In narrower workgroups it is quicker to follow each lane's index than each row's.
const SHORTEST_ROW: usize = 4;

impl Machine<'_> {
    pub(super) fn initialize(&mut self, variable: usize, table: Option<usize>, mask: &Mask) {
        let first = table.map_or(View::default(), |table| self.program.tables[table].view());
        for (memory, mut lanes) in self.memories[variable].parts(mask.span()) {
            if lanes.any(|lane| mask.contains(lane)) {
                (0..).zip(memory.words()).for_each(|(at, word)| word.store(first.load_word(4 * at), Relaxed));
            }
        }
    }

    pub(super) fn measure(&mut self, result: Register, variable: usize, mask: &Mask) {
        let words = self.memories[variable].parts(mask.span()).next().map_or(0, |(memory, _)| memory.words().len());
        self.registers.fill(result, words as u64);
    }

    pub(super) fn load(&mut self, result: Register, address: &Address, mask: &Mask) {
        let copies = &self.memories[address.variable];
        let span = mask.span();
        let is_converged = self.registers.is_converged;
        if let Shape::Same(index) = self.registers.shape(address.index)
            && is_converged
            && let mut found = copies.parts(span).map(|(memory, _)| memory.load(address.at(index), address.size))
            && let Some(first) = found.next()
            && found.all(|other| other == first)
        {
            return self.registers.fill(result, first);
        }
        // Reading does no harm, so lanes whose registers don't matter may read too.
        if address.is_of_words() && (is_converged || mask.is_dense()) {
            return match self.rows(address, span) {
                Some(rows) => self.load_rows(result, address.variable, rows, span),
                None => self.load_words(result, address, span),
            };
        }
        match address.size {
            Size::Byte => self.gather(result, address, mask, |memory, at| memory.load_part::<1>(at)),
            Size::Half => self.gather(result, address, mask, |memory, at| memory.load_part::<2>(at)),
            Size::Word => self.gather(result, address, mask, |memory, at| memory.load_word(at)),
            Size::Double => self.gather(result, address, mask, |memory, at| memory.load_double(at)),
        }
    }

    /// The first rows of an access to words, if it is affine, in bounds, and by whole workgroups.
    fn rows(&self, address: &Address, span: &Range<usize>) -> Option<Rows> {
        let [width, height, _] = self.registers.extents();
        let copies = &self.memories[address.variable];
        let workgroup = span.start / (width * height);
        let count = span.len() / (width * height);
        let is_whole = *span == (workgroup * width * height..(workgroup + count) * width * height);
        let mut index = self.registers.affine(address.index).filter(|_| is_whole && width >= SHORTEST_ROW)?;
        index.first = index.first.checked_add(address.offset / 4)?;
        let last = index.last([width, height, workgroup + count])?;
        let fits = copies.lanes_each() >= width * height && (last as usize) < copies.copy(0).words().len();
        fits.then_some(Rows { index, workgroup, width })
    }

    fn load_rows(&mut self, result: Register, variable: usize, first: Rows, span: &Range<usize>) {
        let memory = &mut self.memories[variable];
        let workgroup_lanes = self.program.workgroup_lanes();
        self.registers.write(
            result,
            span,
            #[inline(always)]
            |results: &mut [u32], _| {
                for (workgroup, results) in (first.workgroup..).zip(results.chunks_exact_mut(workgroup_lanes)) {
                    let rows = Rows { workgroup, ..first };
                    match memory {
                        VariableMemory::Shared(view) => rows.load(view.words(), |word| word.load(Relaxed), results),
                        // No other thread has these, so they can be read as plain bytes, many at a time.
                        VariableMemory::Own { copies, words_each, .. } => {
                            let words = &copies.bytes_mut().as_chunks().0[workgroup * *words_each..];
                            rows.load(words, |&bytes| u32::from_ne_bytes(bytes), results);
                        }
                    }
                }
            },
        );
    }

    fn load_words(&mut self, result: Register, address: &Address, span: &Range<usize>) {
        let copies = &self.memories[address.variable];
        self.registers.spread::<u32>(address.index);
        self.registers.write(result, span, |results: &mut [u32], registers| {
            for (memory, lanes) in copies.parts(span) {
                let words = memory.words().get(address.offset as usize / 4..).unwrap_or_default();
                let indices: &[u32] = registers.read(address.index, &lanes);
                for (result, &index) in results[lanes.start - span.start..].iter_mut().zip(indices) {
                    *result = words.get(index as usize).map_or(0, |word| word.load(Relaxed));
                }
            }
        });
    }

    fn gather<W: Word>(&mut self, result: Register, address: &Address, mask: &Mask, load: impl Fn(View<'_>, u32) -> W) {
        let copies = &self.memories[address.variable];
        let span = mask.span();
        self.registers.spread::<u32>(address.index);
        self.registers.write(result, span, |results: &mut [W], registers| {
            let indices = registers.read(address.index, span);
            let members = mask.words();
            for (memory, lanes) in copies.parts(span) {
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
            && let Some(first) = self.rows(address, mask.span()).filter(|rows| rows.index.steps[0] == 1)
        {
            self.registers.spread::<u32>(value);
            let values = self.registers.read(value, mask.span()).chunks_exact(self.program.workgroup_lanes());
            for (workgroup, values) in (first.workgroup..).zip(values) {
                let rows = Rows { workgroup, ..first };
                match &mut self.memories[address.variable] {
                    VariableMemory::Shared(view) => {
                        rows.store(values, |start, row| write_all(&view.words()[start..], row))
                    }
                    VariableMemory::Own { copies, words_each, .. } => {
                        let words = &mut copies.bytes_mut().as_chunks_mut().0[workgroup * *words_each..];
                        rows.store(values, |start, row| {
                            words[start..].iter_mut().zip(row).for_each(|(bytes, value)| *bytes = value.to_ne_bytes());
                        });
                    }
                }
            }
            return;
        }
        match address.size {
            Size::Byte => self.scatter(value, address, mask, |memory, at, value| memory.store_part::<1>(at, value)),
            Size::Half => self.scatter(value, address, mask, |memory, at, value| memory.store_part::<2>(at, value)),
            Size::Word => self.scatter(value, address, mask, |memory, at, value| memory.store_word(at, value)),
            Size::Double => self.scatter(value, address, mask, |memory, at, value| memory.store_double(at, value)),
        }
    }

    fn would_change(&self, value: Register, address: &Address, lane: usize) -> bool {
        let offset = address.at(self.registers.get(address.index, lane) as u32);
        self.memories[address.variable].of(lane).load(offset, address.size) != self.registers.get(value, lane)
    }

    fn scatter<W: Word>(&mut self, value: Register, address: &Address, mask: &Mask, store: impl Fn(View<'_>, u32, W)) {
        let span = mask.span();
        self.registers.spread::<u32>(address.index);
        self.registers.spread::<W>(value);
        let values = self.registers.read(value, span);
        let indices = self.registers.read(address.index, span);
        let members = mask.words();
        for (memory, lanes) in self.memories[address.variable].parts(span) {
            for i in lanes.start - span.start..lanes.end - span.start {
                if members[i] != 0 {
                    store(memory, address.at(indices[i]), values[i]);
                }
            }
        }
    }

    pub(super) fn atomic(&mut self, atomic: &Atomic, mask: &Mask) {
        let &Atomic { change, ref address, value, result } = atomic;
        // No other thread has a workgroup's memory. This is the path of each vote on a panic.
        match (change, &self.memories[address.variable]) {
            (Change::Load, VariableMemory::Own { .. }) => return self.load(result.register, address, mask),
            (Change::Store, VariableMemory::Own { .. }) if self.checker.is_none() => {
                return self.store(value, address, mask);
            }
            _ => {}
        }
        for (memory, lanes) in self.memories[address.variable].parts(mask.span()) {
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
