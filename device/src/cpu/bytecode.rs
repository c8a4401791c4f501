//! The executor's form of a kernel: blocks of instructions over scalar registers.
//!
//! A composite value is a list of registers and a pointer is an [`Address`], so neither exists at run time.

use std::ops::Range;

use spirula_compiler::interface::Interface;
use spirula_compiler::layout::Layout;
use spirula_runtime::SourceLocation;
use spirula_runtime::ir::{EvalFn, Scalar};

use super::memory::{Size, Words};
use super::registers::{Register, RegisterCounts, Registers};

pub(super) struct Program {
    pub(super) interface: Interface,
    pub(super) subgroup_size: u32,
    pub(super) registers: RegisterCounts,
    /// The memories that an [`Address`] can name.
    pub(super) variables: Vec<Variable>,
    /// The contents of the variables that are never written, and the first contents of others.
    pub(super) tables: Vec<Words>,
    /// Sets the registers that are the same throughout a dispatch: constants and arguments.
    pub(super) setup: Vec<Instruction>,
    /// Gives a workgroup's variables their first contents.
    pub(super) prologue: Vec<Instruction>,
    pub(super) built_ins: Vec<BuiltInRegister>,
    /// Each function comes before its callers, and each construct before its continue target and its merge block. So
    /// always running the earliest block that has lanes brings the lanes together wherever they can meet.
    pub(super) blocks: Vec<Block>,
    pub(super) entry: usize,
    /// The user's line of each [`Site`].
    pub(super) locations: Vec<Option<SourceLocation>>,
    /// Whether a [`Check`] can order accesses in another way than by a workgroup's barrier.
    pub(super) acquires: bool,
}

impl Program {
    pub(super) fn empty(interface: Interface, subgroup_size: u32) -> Self {
        Self {
            interface,
            subgroup_size,
            registers: RegisterCounts::default(),
            variables: Vec::new(),
            tables: Vec::new(),
            setup: Vec::new(),
            prologue: Vec::new(),
            built_ins: Vec::new(),
            blocks: Vec::new(),
            entry: 0,
            locations: Vec::new(),
            acquires: false,
        }
    }

    pub(super) fn workgroup_lanes(&self) -> usize {
        self.interface.workgroup_size.iter().product::<u32>() as usize
    }

    /// The lanes of the subgroup that has `lane`. The last of a workgroup may be short.
    pub(super) fn subgroup_of(&self, lane: usize) -> Range<usize> {
        let lanes = self.workgroup_lanes();
        let size = self.subgroup_size as usize;
        let start = lane - lane % lanes % size;
        start..(start + size).min(lane - lane % lanes + lanes)
    }

    /// The subgroups that have any of `lanes`.
    pub(super) fn subgroups(&self, lanes: &Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let next = |last: &Range<usize>| (last.end < lanes.end).then(|| self.subgroup_of(last.end));
        std::iter::successors(Some(self.subgroup_of(lanes.start)), next)
    }
}

/// An instruction that a report can point to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Site(pub(super) u32);

pub(super) struct Variable {
    pub(super) source: Source,
    /// What a report calls it. That of a local array is empty. The compiler's own have none, and go unchecked.
    pub(super) name: Option<String>,
    /// The type of a workgroup's variable.
    pub(super) layout: Option<&'static Layout>,
    /// Whether earlier accesses can make a later one wrong: it is shared, and is written or starts undefined.
    pub(super) has_history: bool,
    pub(super) starts_undefined: bool,
    /// The bytes of the smallest access that is checked.
    pub(super) grain: u32,
}

/// Where a dispatch gets a memory from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Source {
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

pub(super) struct BuiltInRegister {
    pub(super) id: Id,
    pub(super) register: Register,
}

/// A number that says where an invocation is. Those that are vectors have an axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Id {
    Global(usize),
    Local(usize),
    LocalIndex,
    Workgroup(usize),
    WorkgroupCount(usize),
    Subgroup,
    SubgroupLane,
}

pub(super) struct Block {
    pub(super) instructions: Vec<Instruction>,
    pub(super) exit: Exit,
}

pub(super) enum Exit {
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

pub(super) struct Case {
    pub(super) condition: Register,
    pub(super) edge: Edge,
}

pub(super) struct Edge {
    pub(super) block: usize,
    /// Sets the block's arguments, in order.
    pub(super) moves: Vec<Move>,
    /// Sets the rest, from registers that nothing reads before they are computed again.
    pub(super) handovers: Vec<Move>,
    /// Set if it goes back to the start of a loop that may be waiting for another invocation.
    pub(super) wait: Option<Wait>,
}

pub(super) struct Wait {
    pub(super) site: Site,
    /// The moves that the loop's course depends on. If neither they nor memory change, it goes round forever.
    pub(super) steering: Vec<Move>,
}

#[derive(Clone, Copy)]
pub(super) struct Move {
    pub(super) from: Register,
    pub(super) to: Register,
}

/// The byte at `offset + index * stride` of a variable. The sum wraps, as no binding has 4 GiB.
#[derive(Clone, Copy, Debug)]
pub(super) struct Address {
    pub(super) variable: usize,
    pub(super) offset: u32,
    pub(super) index: Register,
    pub(super) stride: u32,
    pub(super) size: Size,
}

impl Address {
    #[inline(always)]
    pub(super) fn at(&self, index: u32) -> u32 {
        self.offset.wrapping_add(index.wrapping_mul(self.stride))
    }
}

/// A loop over lanes that can't fail, whatever they hold.
pub(super) type Loop = fn(&mut Registers, &Operands, &Range<usize>);

/// The registers of a [`Loop`], which uses as many inputs as it needs.
pub(super) struct Operands {
    pub(super) result: Register,
    pub(super) inputs: [Register; 3],
}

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
    Image(Box<super::images::Access>),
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
pub(super) struct Atomic {
    pub(super) change: Change,
    pub(super) address: Address,
    pub(super) value: Register,
    /// Gets what the memory held.
    pub(super) result: Typed,
}

/// What an atomic op makes of the number in memory, given its own value.
#[derive(Clone, Copy)]
pub(super) enum Change {
    Load,
    Store,
    Exchange,
    ExchangeIfEqual(Register),
    Combine(EvalFn),
}

/// Combines the values of the running lanes of each subgroup, in order.
pub(super) struct Scan {
    pub(super) result: Register,
    pub(super) value: Typed,
    pub(super) combine: EvalFn,
    pub(super) reach: Reach,
}

/// Whose values a lane's result is made of.
#[derive(Clone, Copy)]
pub(super) enum Reach {
    /// All in its cluster, which has this many lanes.
    Cluster(u32),
    Inclusive,
    Exclusive {
        identity: u64,
    },
}

/// `a * b + c` in each subgroup, of `f32` or `u32`. A matrix has a register for each turn at dealing out its elements.
pub(super) struct MatrixProduct {
    pub(super) result: Vec<Register>,
    pub(super) a: Vec<Register>,
    pub(super) b: Vec<Register>,
    pub(super) c: Vec<Register>,
    /// The rows and the columns of `b`.
    pub(super) depth: usize,
    pub(super) columns: usize,
    pub(super) is_float: bool,
}

/// Something that the checker is told of.
pub(super) enum Check {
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

pub(super) struct Access {
    pub(super) address: Address,
    /// The bits of the word that are meant, if they are not all.
    pub(super) bits: Option<Register>,
    pub(super) site: Site,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum AccessKind {
    Write,
    AtomicWrite,
    Read,
    AtomicRead,
}

impl AccessKind {
    pub(super) const ALL: [Self; 4] = [Self::Write, Self::AtomicWrite, Self::Read, Self::AtomicRead];

    pub(super) fn writes(self) -> bool {
        matches!(self, Self::Write | Self::AtomicWrite)
    }

    /// Whether two such accesses to one byte race unless something orders them.
    pub(super) fn conflicts_with(self, other: Self) -> bool {
        let is_plain = |kind| matches!(kind, Self::Write | Self::Read);
        (self.writes() || other.writes()) && (is_plain(self) || is_plain(other))
    }
}

pub(super) struct AtomicAccess {
    pub(super) access: Access,
    pub(super) change: Change,
    /// Has what the memory held.
    pub(super) found: Register,
    pub(super) ordering: Ordering,
    /// The ordering if it only reads, as an exchange that fails does.
    pub(super) read_ordering: Ordering,
}

#[derive(Clone, Copy)]
pub(super) struct Ordering {
    pub(super) acquires: bool,
    pub(super) releases: bool,
}
