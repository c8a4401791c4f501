//! Runs bytecode for a few whole workgroups at a time, one lane for each invocation.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use spirula_runtime::Error;
use spirula_runtime::ir::{EvalFn, Number};

use super::bytecode::{Address, BuiltInRegister, Case, Edge, Exit, Id, Instruction, Move, Program, Typed};
use super::mask::{Mask, Masks, Split};
use super::memory::{Size, View};
use super::registers::{Register, Registers, Word, lane_bits};

/// What all the threads of a dispatch share.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub(super) program: &'a Program,
    pub(super) memories: &'a [View<'a>],
    pub(super) workgroups: [u32; 3],
}

/// One thread's state.
pub(super) struct Machine<'a> {
    job: Job<'a>,
    workgroup_lanes: usize,
    /// The local id of each invocation of a workgroup, by axis.
    local_ids: [Vec<u32>; 3],
    /// The ids of the workgroups that are running.
    workgroup_ids: Vec<[u32; 3]>,
    registers: Registers,
    masks: Masks,
    /// The lanes that are still running, with the earliest block last.
    waiting: Vec<Waiting>,
    /// The operands of an `eval`.
    numbers: Vec<Number>,
}

struct Waiting {
    block: usize,
    mask: Mask,
}

impl<'a> Machine<'a> {
    /// Makes a machine that can run up to `workgroups` at a time.
    pub(super) fn new(job: Job<'a>, workgroups: usize) -> Result<Self, Error> {
        let size = job.program.workgroup_size;
        let workgroup_lanes = size.iter().product::<u32>() as usize;
        let lanes = workgroups * workgroup_lanes;
        let local_ids = |axis: usize| {
            let repeats = size[..axis].iter().product::<u32>() as usize;
            let period: Vec<_> = (0..size[axis]).flat_map(|id| std::iter::repeat_n(id, repeats)).collect();
            period.repeat(workgroup_lanes / period.len())
        };
        let mut machine = Self {
            job,
            workgroup_lanes,
            local_ids: std::array::from_fn(local_ids),
            workgroup_ids: Vec::new(),
            registers: Registers::new(job.program.registers, lanes)?,
            masks: Masks::new(lanes),
            waiting: Vec::new(),
            numbers: Vec::new(),
        };
        let all = machine.masks.first(lanes);
        job.program.setup.iter().for_each(|instruction| machine.execute(instruction, &all));
        machine.masks.recycle(all);
        Ok(machine)
    }

    /// Runs some of the dispatch's workgroups, numbered along x first, to their end.
    pub(super) fn run(&mut self, workgroups: Range<u64>) {
        let Job { program, workgroups: counts, .. } = self.job;
        self.workgroup_ids.clear();
        self.workgroup_ids.extend(workgroups.map(|number| position(number, counts)));
        let lanes = self.workgroup_ids.len() * self.workgroup_lanes;
        program.built_ins.iter().for_each(|built_in| self.set_built_in(built_in, lanes));

        let all = self.masks.first(lanes);
        self.run_function(0, all);
    }

    fn run_function(&mut self, entry: usize, mask: Mask) {
        let program = self.job.program;
        self.waiting.push(Waiting { block: entry, mask });
        while let Some(Waiting { block, mask }) = self.waiting.pop() {
            let block = &program.blocks[block];
            block.instructions.iter().for_each(|instruction| self.execute(instruction, &mask));
            self.leave(&block.exit, mask);
        }
    }

    fn set_built_in(&mut self, &BuiltInRegister { id, axis, register }: &BuiltInRegister, lanes: usize) {
        let (size, count) = (self.job.program.workgroup_size[axis], self.job.workgroups[axis]);
        let locals = &self.local_ids[axis];
        self.registers.write(register, &(0..lanes), |words: &mut [u32], _| {
            for (words, workgroup) in words.chunks_exact_mut(self.workgroup_lanes).zip(&self.workgroup_ids) {
                match id {
                    Id::Local => words.copy_from_slice(locals),
                    Id::Workgroup => words.fill(workgroup[axis]),
                    Id::WorkgroupCount => words.fill(count),
                    Id::Global => {
                        let first = workgroup[axis] * size;
                        words.iter_mut().zip(locals).for_each(|(word, local)| *word = first + local);
                    }
                }
            }
        });
    }

    fn leave(&mut self, exit: &Exit, mut mask: Mask) {
        for Case { condition, edge } in &exit.cases {
            let condition = self.registers.read(*condition, mask.span());
            mask = match self.masks.split(mask, condition) {
                Split::AllTrue(all) => return self.follow(edge, all),
                Split::AllFalse(all) => all,
                Split::Both { yes, no } => {
                    self.follow(edge, yes);
                    no
                }
            };
        }
        match &exit.otherwise {
            Some(edge) => self.follow(edge, mask),
            None => self.masks.recycle(mask),
        }
    }

    fn follow(&mut self, edge: &Edge, mask: Mask) {
        for &step in &edge.moves {
            self.execute(&Instruction::Copy(step), &mask);
        }
        match self.waiting.binary_search_by(|waiting| edge.block.cmp(&waiting.block)) {
            Ok(at) => self.masks.join(&mut self.waiting[at].mask, mask),
            Err(at) => self.waiting.insert(at, Waiting { block: edge.block, mask }),
        }
    }

    fn copy<W: Word>(&mut self, Move { from, to }: Move, mask: &Mask) {
        self.registers.write(to, mask.span(), |to: &mut [W], registers| {
            let from = registers.read(from, mask.span());
            if mask.is_dense() {
                return to.copy_from_slice(from);
            }
            for ((to, &from), &member) in to.iter_mut().zip(from).zip(mask.words()) {
                *to = W::blend(member, from, *to);
            }
        });
    }

    fn execute(&mut self, instruction: &Instruction, mask: &Mask) {
        match *instruction {
            Instruction::Constant { result, bits } => self.registers.fill(result, mask.span().clone(), bits),
            Instruction::Map { run, ref operands } => run(&mut self.registers, operands, mask.span()),
            Instruction::Evaluate { eval, ref inputs, result } => self.evaluate(eval, inputs, result, mask),
            Instruction::Copy(step) if step.to.wide => self.copy::<u64>(step, mask),
            Instruction::Copy(step) => self.copy::<u32>(step, mask),
            Instruction::Call(entry) => {
                let (callers, mask) = (std::mem::take(&mut self.waiting), self.masks.copy(mask));
                self.run_function(entry, mask);
                self.waiting = callers;
            }
            Instruction::Load { result, address, size } => match size {
                Size::Byte => self.load(result, address, mask, View::load_part::<1>),
                Size::Half => self.load(result, address, mask, View::load_part::<2>),
                Size::Word => match self.consecutive_words(address, mask) {
                    Some(words) => self.registers.write(result, mask.span(), |results: &mut [u32], _| {
                        results.iter_mut().zip(words).for_each(|(result, word)| *result = word.load(Relaxed));
                    }),
                    None => self.load(result, address, mask, View::load_word),
                },
                Size::Double => self.load(result, address, mask, View::load_double),
            },
            Instruction::Store { value, address, size } => match size {
                Size::Byte => self.store(value, address, mask, View::store_part::<1>),
                Size::Half => self.store(value, address, mask, View::store_part::<2>),
                Size::Word => match self.consecutive_words(address, mask) {
                    Some(words) => {
                        let values = self.registers.read(value, mask.span());
                        values.iter().zip(words).for_each(|(&value, word)| word.store(value, Relaxed));
                    }
                    None => self.store(value, address, mask, View::store_word),
                },
                Size::Double => self.store(value, address, mask, View::store_double),
            },
            Instruction::Atomic { update, result, address, value, comparator } => {
                for lane in mask.lanes() {
                    let [index, value, comparator] =
                        [address.index, value, comparator].map(|register| self.registers.get(register, lane) as u32);
                    let word = self.job.memories[address.memory].word(address.at(index));
                    self.registers.set(result, lane, word.map_or(0, |word| update(word, value, comparator)).into());
                }
            }
        }
    }

    fn evaluate(&mut self, eval: EvalFn, inputs: &[Typed], result: Typed, mask: &Mask) {
        self.numbers.clear();
        self.numbers.extend(inputs.iter().map(|input| Number::new(input.ty, 0)));
        for lane in mask.lanes() {
            for (number, input) in self.numbers.iter_mut().zip(inputs) {
                *number = Number::new(input.ty, self.registers.get(input.register, lane));
            }
            // Where the result is undefined, all ones is a NaN or a number that nobody will take for the right one.
            let bits = eval(&self.numbers, result.ty).unwrap_or(u64::MAX);
            self.registers.set(result.register, lane, lane_bits(Number::new(result.ty, bits)));
        }
    }

    /// The words that the lanes address, if each lane has the next one and all are in bounds.
    fn consecutive_words(&self, address: Address, mask: &Mask) -> Option<&'a [AtomicU32]> {
        if address.stride != 4 || !mask.is_dense() {
            return None;
        }
        let indices: &[u32] = self.registers.read(address.index, mask.span());
        let gaps =
            indices.iter().zip(&indices[1..]).fold(0, |gaps, (this, next)| gaps | (next.wrapping_sub(*this) ^ 1));
        self.job.memories[address.memory].words(address.at(indices[0]), indices.len()).filter(|_| gaps == 0)
    }

    fn load<W: Word>(&mut self, result: Register, address: Address, mask: &Mask, load: impl Fn(View<'a>, u32) -> W) {
        let memory = self.job.memories[address.memory];
        self.registers.write(result, mask.span(), |results: &mut [W], registers| {
            let indices = registers.read(address.index, mask.span());
            for ((result, &index), &member) in results.iter_mut().zip(indices).zip(mask.words()) {
                if member != 0 {
                    *result = load(memory, address.at(index));
                }
            }
        });
    }

    fn store<W: Word>(&self, value: Register, address: Address, mask: &Mask, store: impl Fn(View<'a>, u32, W)) {
        let memory = self.job.memories[address.memory];
        let (values, indices) =
            (self.registers.read(value, mask.span()), self.registers.read(address.index, mask.span()));
        for ((&value, &index), &member) in values.iter().zip(indices).zip(mask.words()) {
            if member != 0 {
                store(memory, address.at(index), value);
            }
        }
    }
}

impl Address {
    #[inline(always)]
    fn at(self, index: u32) -> u32 {
        self.offset.wrapping_add(index.wrapping_mul(self.stride))
    }
}

/// The coordinates of the cell with this `number` in a box of this `size`.
fn position(number: u64, size: [u32; 3]) -> [u32; 3] {
    let (width, height) = (u64::from(size[0]), u64::from(size[1]));
    [(number % width) as u32, (number / width % height) as u32, (number / width / height) as u32]
}
