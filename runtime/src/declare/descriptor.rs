//! The descriptors of ops, types and dialects: constant data that drives every engine.

use super::interface::Implementation;
use crate::ir::{Availability, Cursor, Kind, Module, Number, Op, Operand, Scalar, Trait, Type, TypeRule, Writer};
use crate::ir::{Directive, Effects, OperandReader, Syntax, Target, TypeSyntax};
use std::fmt;
use std::ops::Range;

/// Says which op an op is. Each handle has one as `KIND`, to `match` on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OpKind(#[doc(hidden)] pub u64);

/// Everything that `#[op]` says about an op.
pub struct OpDescriptor {
    /// The name in text, such as `spirv.IAdd`.
    pub name: &'static str,
    /// The op's identity, which follows from its name.
    pub kind: OpKind,
    /// The first paragraph of the doc comment.
    pub summary: &'static str,
    /// The rest of the doc comment.
    pub description: &'static str,
    /// The instruction that it is written as.
    pub encoding: Encoding,
    /// Operands, attributes and successors, in the order of the binary.
    pub arguments: &'static [ArgumentDescriptor],
    /// The values that it defines.
    pub results: &'static [ResultDescriptor],
    /// The one of them that stands for any number, if one does.
    #[doc(hidden)]
    pub result_list: Option<ResultList>,
    /// The lists of blocks that it owns.
    pub regions: &'static [RegionDescriptor],
    /// Whether the last of them stands for any number.
    #[doc(hidden)]
    pub has_region_list: bool,
    #[doc(hidden)]
    pub interfaces: &'static [Implementation],
    /// Its properties, and the relations between its types.
    pub traits: &'static [Trait],
    /// The sum of their effects, which passes ask for at every op.
    #[doc(hidden)]
    pub effects: Effects,
    /// The targets that have it.
    pub availability: Availability,
    /// How it is printed and parsed.
    #[doc(hidden)]
    pub syntax: Syntax,
    /// Rules beyond the constraints and traits. It runs only when those hold.
    #[doc(hidden)]
    pub verify: Option<Hook<Op, Result<(), String>>>,
    /// The types of its results, from its arguments.
    #[doc(hidden)]
    pub infer: Option<InferFn>,
    /// What one use needs beyond `availability`.
    #[doc(hidden)]
    pub needs: Option<Hook<Op, Vec<Availability>>>,
    /// The operands to write after the result, where they differ from those in the IR.
    #[doc(hidden)]
    pub encode: Option<Hook<Op, Vec<Operand>>>,
    /// The inverse of `encode`.
    #[doc(hidden)]
    pub decode: Option<DecodeFn>,
    /// Its meaning on scalars. The result is `None` where the spec leaves it undefined.
    #[doc(hidden)]
    pub eval: Option<EvalFn>,
    /// For an op that was declared on a `fn`: replaces uses of it by that function's body.
    #[doc(hidden)]
    pub expand: Option<ExpandFn>,
    /// For a user's op that has an opcode: the SPIR-V dialect, which may have that opcode too.
    #[doc(hidden)]
    pub standard: Option<fn() -> &'static crate::catalog::Catalog>,
}

/// Replaces ops of one kind in a module that has what the target has.
pub type ExpandFn = fn(&mut Module, &[Op], &Target) -> Result<(), crate::Error>;

/// A function that a declaration supplies about one op or type.
pub type Hook<Subject, Answer> = fn(&Module, Subject) -> Answer;

/// The types of the results of an op that has only its arguments so far.
pub type InferFn = fn(&mut Module, Op) -> Result<Vec<Type>, String>;

/// Reads the operands of an instruction that follow its result.
pub type DecodeFn = fn(&mut OperandReader<'_>) -> Result<(), String>;

/// The bits of an op's result, from its operands and the type of that result.
pub type EvalFn = fn(&[Number], Scalar) -> Option<u64>;

impl OpDescriptor {
    #[doc(hidden)]
    pub const BLANK: Self = Self {
        name: "",
        kind: OpKind(0),
        summary: "",
        description: "",
        encoding: Encoding::None,
        arguments: &[],
        results: &[],
        result_list: None,
        regions: &[],
        has_region_list: false,
        interfaces: &[],
        traits: &[],
        effects: Effects::UNKNOWN,
        availability: Availability::ALWAYS,
        syntax: Syntax::Generic,
        verify: None,
        infer: None,
        needs: None,
        encode: None,
        decode: None,
        eval: None,
        expand: None,
        standard: None,
    };

    /// Whether the op was declared with a trait, such as `traits::Pure`.
    pub fn has(&self, wanted: Trait) -> bool {
        self.traits.iter().any(|found| found.name == wanted.name)
    }

    pub(crate) fn is_result_list(&self, index: usize) -> bool {
        self.result_list.is_some_and(|list| list.index == index)
    }

    pub(crate) fn accepts_result_count(&self, count: usize) -> bool {
        let declared = self.results.len();
        match self.result_list {
            Some(list) => count + 1 >= declared && (!list.is_optional || count <= declared),
            None => count == declared,
        }
    }

    /// Where the result that is declared at `index` is among the `count` results of one op.
    pub(crate) fn result_range(&self, index: usize, count: usize) -> Range<usize> {
        let start_of = |index: usize| match self.result_list {
            Some(list) if index > list.index => (index + count).saturating_sub(self.results.len()),
            _ => index,
        };
        start_of(index)..start_of(index + 1)
    }

    pub(crate) fn is_region_list(&self, index: usize) -> bool {
        self.has_region_list && index + 1 >= self.regions.len()
    }

    /// The regions that every such op has.
    pub(crate) fn fixed_regions(&self) -> usize {
        self.regions.len() - usize::from(self.has_region_list)
    }

    /// The declaration of the region that an op has at `index`.
    pub(crate) fn region(&self, index: usize) -> Option<&'static RegionDescriptor> {
        if self.is_region_list(index) { self.regions.last() } else { self.regions.get(index) }
    }

    pub(crate) const fn opcode(&self) -> u16 {
        match self.encoding {
            Encoding::Core(opcode) => opcode,
            _ => panic!("the op is no core instruction"),
        }
    }
}

impl fmt::Debug for OpDescriptor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// The instruction that an op is written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Encoding {
    /// None: a pass must replace the op first.
    None,
    /// An instruction with this opcode.
    Core(u16),
    /// An `OpExtInst`.
    Extended {
        /// The name of the set, such as `GLSL.std.450`.
        set: &'static str,
        /// The number within the set.
        number: u32,
    },
}

/// An argument of an op, or a field of a type.
pub struct ArgumentDescriptor {
    /// The declared name.
    pub name: &'static str,
    /// What it holds.
    #[doc(hidden)]
    pub kind: Kind,
}

/// A result of an op.
pub struct ResultDescriptor {
    /// The declared name.
    pub name: &'static str,
    /// The types that it may have.
    #[doc(hidden)]
    pub rule: TypeRule,
}

/// A `Variadic` or `Optional` result.
#[derive(Clone, Copy)]
pub struct ResultList {
    /// Its position in the declaration.
    pub index: usize,
    /// Whether it is one value at most.
    pub is_optional: bool,
}

/// A region of an op.
pub struct RegionDescriptor {
    /// The declared name.
    pub name: &'static str,
    /// How many blocks it may have.
    #[doc(hidden)]
    pub rule: RegionRule,
}

/// What can follow the colon in `regions(..)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RegionRule {
    /// Any number of blocks.
    AnyRegion,
    /// Exactly one block.
    SingleBlock,
    /// One block or none.
    AtMostOneBlock,
}

impl RegionRule {
    pub(crate) fn accepts(self, blocks: usize) -> bool {
        matches!((self, blocks), (Self::AnyRegion, _) | (_, 1) | (Self::AtMostOneBlock, 0))
    }

    pub(crate) fn describe(self) -> &'static str {
        match self {
            Self::AnyRegion => "any number of blocks",
            Self::SingleBlock => "one block",
            Self::AtMostOneBlock => "one block or none",
        }
    }
}

/// An argument or a result, by its position in the declaration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// An argument.
    Argument(usize),
    /// A result.
    Result(usize),
}

/// The typed handle that `#[op]` makes.
pub trait OpHandle: Copy {
    /// All that the declaration says.
    const DESCRIPTOR: &'static OpDescriptor;

    #[doc(hidden)]
    fn wrap(op: Op) -> Self;
    #[doc(hidden)]
    fn untyped(self) -> Op;
}

/// Everything that `#[ir_type]` says about a type.
pub struct TypeDescriptor {
    /// The name in text, without the `!`.
    pub name: &'static str,
    #[doc(hidden)]
    pub hash: u64,
    /// The first paragraph of the doc comment.
    pub summary: &'static str,
    /// The rest of the doc comment.
    pub description: &'static str,
    /// The instruction that declares it.
    pub opcode: Option<u16>,
    /// Its parameters, in the order of the binary.
    pub fields: &'static [ArgumentDescriptor],
    /// The targets that have it.
    pub availability: Availability,
    /// What follows the name in text. Without one, the fields are listed between `<` and `>`.
    #[doc(hidden)]
    pub format: Option<&'static [Directive]>,
    /// The same by functions of its own.
    #[doc(hidden)]
    pub syntax: Option<TypeSyntax>,
    /// The word that text has in place of `!` and the name, such as `tensor`.
    pub keyword: Option<&'static str>,
    /// The rules on its fields.
    #[doc(hidden)]
    pub verify: Option<Hook<Type, Result<(), String>>>,
    /// What one instance needs beyond `availability`.
    #[doc(hidden)]
    pub needs: Option<Hook<Type, Vec<Availability>>>,
}

/// A struct under `#[ir_type]`.
pub trait TypeHandle: Sized {
    /// All that the declaration says.
    const DESCRIPTOR: &'static TypeDescriptor;

    #[doc(hidden)]
    fn write(&self, out: &mut Writer<'_>);
    #[doc(hidden)]
    fn read(from: &mut Cursor<'_>) -> Self;
}

/// The ops and types of a `#[dialect]` module.
pub struct Dialect {
    name: &'static str,
    /// Where it is declared, which tells it from every other. A constant has no fixed address.
    pub(crate) origin: &'static str,
    pub(crate) ops: &'static [&'static OpDescriptor],
    pub(crate) types: &'static [&'static TypeDescriptor],
    pub(crate) includes: &'static [&'static Dialect],
}

impl Dialect {
    #[doc(hidden)]
    pub const fn new(
        name: &'static str,
        origin: &'static str,
        ops: &'static [&'static OpDescriptor],
        types: &'static [&'static TypeDescriptor],
        includes: &'static [&'static Dialect],
    ) -> Self {
        Self { name, origin, ops, types, includes }
    }

    /// The name of the module.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its ops, and those of the dialects that it includes.
    pub fn ops(&self) -> Vec<&'static OpDescriptor> {
        self.ops.iter().copied().chain(self.includes.iter().flat_map(|included| included.ops())).collect()
    }

    /// Its types, and those of the dialects that it includes.
    pub fn types(&self) -> Vec<&'static TypeDescriptor> {
        self.types.iter().copied().chain(self.includes.iter().flat_map(|included| included.types())).collect()
    }
}
