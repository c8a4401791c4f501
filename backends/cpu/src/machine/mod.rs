//! Runs bytecode for a few whole workgroups at a time, one lane for each invocation.

mod access;
mod control;
mod ids;
mod memories;
mod rows;
mod schedule;
mod stalls;
mod subgroups;

use std::ops::Range;

use spirula_runtime::Error;
use spirula_runtime::ir::{EvalFn, Number};

use self::memories::VariableMemory;
use self::schedule::Schedule;
use self::stalls::Patience;
pub(crate) use self::stalls::Stalls;
use crate::bytecode::{Instruction, Move, Program, Typed};
use crate::check::Checker;
use crate::mask::{Mask, Masks};
use crate::memory::View;
use crate::registers::{Registers, Word, lane_bits};
use crate::report::{Finding, Launch};

/// What an op gives where its result is undefined: a NaN, or a number that nobody will take for the right one.
pub(crate) const POISON: u64 = u64::MAX;

/// One thread's state.
pub(crate) struct Machine<'a> {
    program: &'a Program,
    launch: Launch<'a>,
    /// The memory of each of the program's variables.
    memories: Vec<VariableMemory<'a>>,
    /// The numbers of the workgroups that are running.
    workgroups: Range<u64>,
    registers: Registers,
    masks: Masks,
    schedule: Schedule,
    /// How many lanes have not finished.
    live: usize,
    patience: Patience<'a>,
    pub(crate) checker: Option<Checker<'a>>,
    /// For each lane, a hash of the blocks that it has run since its group was last together. Only the strict mode has any.
    ways: Vec<u64>,
    /// The operands of an `eval`.
    numbers: Vec<Number>,
}

impl<'a> Machine<'a> {
    /// Makes a machine that can run up to `workgroups` at a time, given the memory of each variable that is shared.
    pub(crate) fn new(
        launch: Launch<'a>,
        shared: &[View<'a>],
        workgroups: usize,
        stalls: &'a Stalls,
    ) -> Result<Self, Error> {
        let program = launch.program;
        let width = program.interface.workgroup_size[0] as usize;
        let workgroup_lanes = program.workgroup_lanes();
        let lanes = workgroups * workgroup_lanes;
        let memories = program.variables.iter().zip(shared);
        let memories =
            memories.map(|(variable, &shared)| VariableMemory::new(variable.source, shared, workgroup_lanes, lanes));
        let mut machine = Self {
            program,
            launch,
            memories: memories.collect::<Result<_, _>>()?,
            workgroups: 0..0,
            registers: Registers::new(program.registers, [width, workgroup_lanes / width, workgroups]),
            masks: Masks::new(lanes),
            schedule: Schedule::default(),
            live: 0,
            patience: Patience::new(stalls),
            checker: None,
            ways: Vec::new(),
            numbers: Vec::new(),
        };
        let all = machine.masks.first(lanes);
        machine.execute(&program.setup, &all);
        machine.masks.recycle(all);
        machine.set_fixed_ids();
        Ok(machine)
    }

    /// Runs some of the dispatch's workgroups, numbered along x first, to their end. A failure ends the machine.
    pub(crate) fn run(&mut self, workgroups: Range<u64>) -> Result<(), Finding> {
        let program = self.program;
        self.live = (workgroups.end - workgroups.start) as usize * program.workgroup_lanes();
        self.checker.iter_mut().for_each(|checker| checker.start_workgroup(workgroups.start));
        self.workgroups = workgroups;
        self.registers.is_converged = true;
        self.patience.note_progress();
        self.set_workgroup_ids();

        let all = self.masks.first(self.live);
        self.execute(&program.prologue, &all);
        self.schedule.ready.add(program.entry, all, &mut self.masks);
        while self.live > 0 {
            while let Some((mut block, mask)) = self.schedule.ready.take_earliest() {
                self.registers.is_converged = mask.count() == self.live;
                self.execute(&program.blocks[block].instructions, &mask);
                while let Some(next) = self.leave_together(block, &mask) {
                    block = next;
                    self.execute(&program.blocks[block].instructions, &mask);
                }
                self.leave(block, mask);
            }
            self.wake()?;
        }
        Ok(())
    }

    fn execute(&mut self, instructions: &[Instruction], mask: &Mask) {
        for instruction in instructions {
            match *instruction {
                Instruction::Constant { result, bits } => self.registers.fill(result, bits),
                Instruction::Map { run, ref operands } => run(&mut self.registers, operands, mask.span()),
                Instruction::Evaluate { eval, ref inputs, result } => self.evaluate(eval, inputs, result, mask),
                Instruction::Copy(step) => self.copy(step, mask),
                Instruction::Regroup { block, group } => self.regroup(block, group, mask),
                Instruction::Measure { result, variable } => self.measure(result, variable, mask),
                Instruction::Initialize { variable, table } => self.initialize(variable, table, mask),
                Instruction::Load { result, ref address } => self.load(result, address, mask),
                Instruction::Store { value, ref address } => self.store(value, address, mask),
                Instruction::Atomic(ref atomic) => self.atomic(atomic, mask),
                Instruction::Check(ref check) => {
                    self.checker.iter_mut().for_each(|checker| checker.run(check, &self.registers, mask));
                }
                Instruction::MatrixProduct(ref product) => self.matrix_product(product, mask),
                Instruction::Image(ref access) => access.run(self.launch.handles, &mut self.registers, mask),
                Instruction::Scan(ref scan) => self.scan(scan, mask),
                Instruction::Shuffle { result, value, source } => self.shuffle(result, value, source, mask),
            }
        }
    }

    fn copy(&mut self, step: Move, mask: &Mask) {
        if step.to.wide { self.copy_words::<u64>(step, mask) } else { self.copy_words::<u32>(step, mask) }
    }

    fn copy_words<W: Word>(&mut self, Move { from, to }: Move, mask: &Mask) {
        if self.registers.is_converged {
            return self.registers.copy::<W>(from, to, mask.span());
        }
        self.registers.spread::<W>(from);
        self.registers.write(
            to,
            mask.span(),
            #[inline(always)]
            |to: &mut [W], registers| {
                let count = to.len();
                let from = &registers.read(from, mask.span())[..count];
                let members = &mask.words()[..count];
                let mut i = 0;
                while i < count {
                    to[i] = W::blend(members[i], from[i], to[i]);
                    i += 1;
                }
            },
        );
    }

    fn evaluate(&mut self, eval: EvalFn, inputs: &[Typed], result: Typed, mask: &Mask) {
        let Self { registers, numbers, .. } = self;
        let mut answer = |registers: &Registers, lane| {
            numbers.clear();
            numbers.extend(inputs.iter().map(|input| Number::new(input.ty, registers.get(input.register, lane))));
            lane_bits(Number::new(result.ty, eval(numbers, result.ty).unwrap_or(POISON)))
        };
        if inputs.iter().all(|input| registers.is_same(input.register)) {
            return registers.fill(result.register, answer(registers, 0));
        }
        for lane in mask.lanes() {
            registers.set(result.register, lane, answer(registers, lane));
        }
    }
}
