//! The executor's form of a kernel: blocks of instructions over scalar registers.
//!
//! A composite value is a list of registers and a pointer is an [`Address`], so neither exists at run time.

use std::ops::Range;
use std::sync::atomic::AtomicU32;

use spirula_runtime::ir::{EvalFn, Scalar};

use super::memory::{Size, Words};
use super::registers::{Register, RegisterCounts, Registers};

pub(super) struct Program {
    pub(super) workgroup_size: [u32; 3],
    pub(super) registers: RegisterCounts,
    /// The memories that an [`Address`] can name.
    pub(super) memories: Vec<Source>,
    /// The contents of the variables that are never written.
    pub(super) tables: Vec<Words>,
    /// Sets the registers that are the same throughout a dispatch: constants and arguments.
    pub(super) setup: Vec<Instruction>,
    pub(super) built_ins: Vec<BuiltInRegister>,
    /// The entry point's come first. In a function, each construct comes before its continue target and its merge block. So always
    /// running the earliest block that has lanes brings the lanes together wherever they can meet.
    pub(super) blocks: Vec<Block>,
}

/// Where a dispatch gets a memory from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Source {
    Arguments,
    Record,
    /// An index into the program's tables.
    Table(usize),
    Binding(u32),
}

/// One component of a built-in.
pub(super) struct BuiltInRegister {
    pub(super) id: Id,
    pub(super) axis: usize,
    pub(super) register: Register,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Id {
    Global,
    Local,
    Workgroup,
    WorkgroupCount,
}

pub(super) struct Block {
    pub(super) instructions: Vec<Instruction>,
    pub(super) exit: Exit,
}

/// Each lane takes the first case that holds for it.
#[derive(Default)]
pub(super) struct Exit {
    pub(super) cases: Vec<Case>,
    /// Without one, the other lanes are finished.
    pub(super) otherwise: Option<Edge>,
}

pub(super) struct Case {
    pub(super) condition: Register,
    pub(super) edge: Edge,
}

pub(super) struct Edge {
    pub(super) block: usize,
    /// Sets the block's arguments, in order.
    pub(super) moves: Vec<Move>,
}

#[derive(Clone, Copy)]
pub(super) struct Move {
    pub(super) from: Register,
    pub(super) to: Register,
}

/// The byte at `offset + index * stride` of a memory. The sum wraps, as no binding has 4 GiB.
#[derive(Clone, Copy, Debug)]
pub(super) struct Address {
    pub(super) memory: usize,
    pub(super) offset: u32,
    pub(super) index: Register,
    pub(super) stride: u32,
}

/// A loop over lanes that can't fail, whatever they hold.
pub(super) type Loop = fn(&mut Registers, &Operands, &Range<usize>);

/// The registers of a [`Loop`], which uses as many inputs as it needs.
pub(super) struct Operands {
    pub(super) result: Register,
    pub(super) inputs: [Register; 3],
}

/// Changes a word, given a value and a comparator, and returns what it held.
pub(super) type Update = fn(&AtomicU32, u32, u32) -> u32;

/// A register, and the type of what it holds.
#[derive(Clone, Copy)]
pub(super) struct Typed {
    pub(super) register: Register,
    pub(super) ty: Scalar,
}

pub(super) enum Instruction {
    Constant {
        result: Register,
        bits: u64,
    },
    /// Ignores the mask. A register has one definition, and everything else that writes one obeys the mask, so an idle
    /// lane that still needs the result has the same inputs as when it last ran this, and gets the same result again.
    Map {
        run: Loop,
        operands: Operands,
    },
    /// Calls an op's own `eval` for each lane.
    Evaluate {
        eval: EvalFn,
        inputs: Vec<Typed>,
        result: Typed,
    },
    Copy(Move),
    /// Runs the function that starts at this block, until all the lanes have returned.
    Call(usize),
    Load {
        result: Register,
        address: Address,
        size: Size,
    },
    Store {
        value: Register,
        address: Address,
        size: Size,
    },
    Atomic {
        update: Update,
        result: Register,
        address: Address,
        value: Register,
        comparator: Register,
    },
}
