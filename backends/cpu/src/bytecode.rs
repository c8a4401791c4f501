//! The executor's form of a kernel: blocks of instructions over scalar registers.
//!
//! A composite value is a list of registers and a pointer is an [`Address`], so neither exists at run time.

use std::ops::Range;

use spirula_compiler::interface::Interface;
use spirula_compiler::layout::Layout;
use spirula_runtime::SourceLocation;
use spirula_runtime::ir::{EvalFn, Group, Scalar};

use crate::memory::{Size, Words};
use crate::registers::{Register, RegisterCounts, Registers};

#[derive(Default)]
pub(crate) struct Program {
    pub(crate) interface: Interface,
    pub(crate) subgroup_size: u32,
    pub(crate) registers: RegisterCounts,
    /// The memories that an [`Address`] can name.
    pub(crate) variables: Vec<Variable>,
    /// The contents of the variables that are never written, and the first contents of others.
    pub(crate) tables: Vec<Words>,
    /// Sets the registers that are the same throughout a dispatch: constants and arguments.
    pub(crate) setup: Vec<Instruction>,
    /// Gives a workgroup's variables their first contents.
    pub(crate) prologue: Vec<Instruction>,
    pub(crate) built_ins: Vec<BuiltInRegister>,
    /// Each function comes before its callers, and each construct before its continue target and its merge block. So
    /// always running the earliest block that has lanes brings the lanes together wherever they can meet.
    pub(crate) blocks: Vec<Block>,
    pub(crate) entry: usize,
    /// The user's line of each [`Site`].
    pub(crate) locations: Vec<Option<SourceLocation>>,
    /// Whether a [`Check`] can order accesses in another way than by a workgroup's barrier.
    pub(crate) acquires: bool,
}

impl Program {
    pub(crate) fn workgroup_lanes(&self) -> usize {
        self.interface.workgroup_size.iter().product::<u32>() as usize
    }

    /// The lanes of the subgroup that has `lane`. The last of a workgroup may be short.
    pub(crate) fn subgroup_of(&self, lane: usize) -> Range<usize> {
        let lanes = self.workgroup_lanes();
        let size = self.subgroup_size as usize;
        let start = lane - lane % lanes % size;
        start..(start + size).min(lane - lane % lanes + lanes)
    }

    /// The subgroups that have any of `lanes`.
    pub(crate) fn subgroups(&self, lanes: &Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let next = |last: &Range<usize>| (last.end < lanes.end).then(|| self.subgroup_of(last.end));
        std::iter::successors(Some(self.subgroup_of(lanes.start)), next)
    }
}

/// An instruction that a report can point to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Site(pub(crate) u32);

pub(crate) struct Variable {
    pub(crate) source: Source,
    /// What a report calls it. That of a local array is empty. The compiler's own have none, and go unchecked.
    pub(crate) name: Option<String>,
    /// The type of a workgroup's variable.
    pub(crate) layout: Option<&'static Layout>,
    /// Whether earlier accesses can make a later one wrong: it is shared, and is written or starts undefined.
    pub(crate) has_history: bool,
    pub(crate) starts_undefined: bool,
    /// The bytes of the smallest access that is checked.
    pub(crate) grain: u32,
}

/// Where a dispatch gets a memory from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Source {
    Arguments,
    PanicBuffer,
    /// An index into the program's tables.
    Table(usize),
    Binding(u32),
    /// Each workgroup has its own.
    Workgroup {
        bytes: u32,
    },
    /// Each invocation has its own.
    Invocation {
        bytes: u32,
    },
}

pub(crate) struct BuiltInRegister {
    pub(crate) id: Id,
    pub(crate) register: Register,
}

/// A number that says where an invocation is. Those that are vectors have an axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Id {
    Global(usize),
    Local(usize),
    LocalIndex,
    Workgroup(usize),
    WorkgroupCount(usize),
    Subgroup,
    SubgroupLane,
}

pub(crate) struct Block {
    pub(crate) instructions: Vec<Instruction>,
    pub(crate) exit: Exit,
}

pub(crate) enum Exit {
    Finish,
    /// Each lane takes the first case that holds for it.
    Branch {
        cases: Vec<Case>,
        otherwise: Edge,
    },
    /// Each lane goes to the block whose number it has in this register.
    Return(Register),
    /// Waits for the rest of the workgroup, then goes on to the next block.
    Barrier,
}

pub(crate) struct Case {
    pub(crate) condition: Register,
    pub(crate) edge: Edge,
}

#[derive(Default)]
pub(crate) struct Edge {
    pub(crate) block: usize,
    /// Sets the block's arguments, in order.
    pub(crate) moves: Vec<Move>,
    /// Sets the rest, from registers that nothing reads before they are computed again.
    pub(crate) handovers: Vec<Move>,
    /// Set if it goes back to the start of a loop that may be waiting for another invocation.
    pub(crate) wait: Option<Wait>,
}

pub(crate) struct Wait {
    pub(crate) site: Site,
    /// The moves that the loop's course depends on. If neither they nor memory change, it goes round forever.
    pub(crate) steering: Vec<Move>,
}

#[derive(Clone, Copy)]
pub(crate) struct Move {
    pub(crate) from: Register,
    pub(crate) to: Register,
}

/// The byte at `offset + index * stride` of a variable. The sum wraps, as no binding has 4 GiB.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Address {
    pub(crate) variable: usize,
    pub(crate) offset: u32,
    pub(crate) index: Register,
    pub(crate) stride: u32,
    pub(crate) size: Size,
}

impl Address {
    #[inline(always)]
    pub(crate) fn at(&self, index: u32) -> u32 {
        self.offset.wrapping_add(index.wrapping_mul(self.stride))
    }
}

/// A loop over lanes that can't fail, whatever they hold.
pub(crate) type Loop = fn(&mut Registers, &Operands, &Range<usize>);

/// The registers of a [`Loop`], which uses as many inputs as it needs.
pub(crate) struct Operands {
    pub(crate) result: Register,
    pub(crate) inputs: [Register; 3],
}

/// A register, and the type of what it holds.
#[derive(Clone, Copy)]
pub(crate) struct Typed {
    pub(crate) register: Register,
    pub(crate) ty: Scalar,
}

pub(crate) enum Instruction {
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
    /// Notes that the running lanes have come to this block. Lanes that took different ways don't see each other in
    /// their subgroup, until all of the group run together again.
    Regroup {
        block: usize,
        group: Group,
    },
    /// Gives the number of words in a buffer.
    Measure {
        result: Register,
        variable: usize,
    },
    /// Sets the running lanes' own copies of a variable to a table, or to zeros.
    Initialize {
        variable: usize,
        table: Option<usize>,
    },
    Load {
        result: Register,
        address: Address,
    },
    Store {
        value: Register,
        address: Address,
    },
    Atomic(Box<Atomic>),
    Check(Box<Check>),
    Image(Box<crate::images::Access>),
    Scan(Scan),
    MatrixProduct(Box<MatrixProduct>),
    /// Gives each lane the `value` of the lane of its subgroup whose number it has in `source`.
    Shuffle {
        result: Register,
        value: Typed,
        source: Register,
    },
}

#[derive(Clone, Copy)]
pub(crate) struct Atomic {
    pub(crate) change: Change,
    pub(crate) address: Address,
    pub(crate) value: Register,
    /// Gets what the memory held.
    pub(crate) result: Typed,
}

/// What an atomic op makes of the number in memory, given its own value.
#[derive(Clone, Copy)]
pub(crate) enum Change {
    Load,
    Store,
    Exchange,
    ExchangeIfEqual(Register),
    Combine(EvalFn),
}

/// Combines the values of the running lanes of each subgroup, in order.
pub(crate) struct Scan {
    pub(crate) result: Register,
    pub(crate) value: Typed,
    pub(crate) combine: EvalFn,
    pub(crate) reach: Reach,
}

/// Whose values a lane's result is made of.
#[derive(Clone, Copy)]
pub(crate) enum Reach {
    /// All in its cluster, which has this many lanes.
    Cluster(u32),
    Inclusive,
    Exclusive {
        identity: u64,
    },
}

/// `a * b + c` in each subgroup, of `f32` or `u32`. A matrix has a register for each turn at dealing out its elements.
pub(crate) struct MatrixProduct {
    pub(crate) result: Vec<Register>,
    pub(crate) a: Vec<Register>,
    pub(crate) b: Vec<Register>,
    pub(crate) c: Vec<Register>,
    /// The rows and the columns of `b`.
    pub(crate) depth: usize,
    pub(crate) columns: usize,
    pub(crate) is_float: bool,
}

/// Something that the checker is told of.
pub(crate) enum Check {
    Access(Access, AccessKind),
    Atomic(AtomicAccess),
    Fence(Ordering),
    /// The lanes have come to a workgroup's barrier.
    Arrival(Site),
    SubgroupBarrier,
    Assume {
        condition: Register,
        site: Site,
    },
    Unreachable(Site),
}

pub(crate) struct Access {
    pub(crate) address: Address,
    /// The bits of the word that are meant, if they are not all.
    pub(crate) bits: Option<Register>,
    pub(crate) site: Site,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum AccessKind {
    Write,
    AtomicWrite,
    Read,
    AtomicRead,
}

impl AccessKind {
    pub(crate) const ALL: [Self; 4] = [Self::Write, Self::AtomicWrite, Self::Read, Self::AtomicRead];

    pub(crate) fn writes(self) -> bool {
        matches!(self, Self::Write | Self::AtomicWrite)
    }

    /// Whether two such accesses to one byte race unless something orders them.
    pub(crate) fn conflicts_with(self, other: Self) -> bool {
        let is_plain = |kind| matches!(kind, Self::Write | Self::Read);
        (self.writes() || other.writes()) && (is_plain(self) || is_plain(other))
    }
}

pub(crate) struct AtomicAccess {
    pub(crate) access: Access,
    pub(crate) change: Change,
    /// Has what the memory held.
    pub(crate) found: Register,
    pub(crate) ordering: Ordering,
    /// The ordering if it only reads, as an exchange that fails does.
    pub(crate) read_ordering: Ordering,
}

#[derive(Clone, Copy)]
pub(crate) struct Ordering {
    pub(crate) acquires: bool,
    pub(crate) releases: bool,
}
