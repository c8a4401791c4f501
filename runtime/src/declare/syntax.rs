//! How a declaration says that its op or type is written in text.

use crate::ir::{Op, Operand, Parser, Part, Printer, Type};

/// How an op is printed and parsed.
#[derive(Clone, Copy)]
pub enum Syntax {
    /// Only in the generic form, which every op has.
    Generic,
    /// By an `assembly_format`.
    Format(&'static [Directive]),
    /// By the op's own functions.
    Custom {
        /// Writes what follows the op's name. It sees only valid ops.
        print: fn(&mut Printer<'_>, Op),
        /// Reads what `print` writes.
        parse: fn(&mut Parser<'_>) -> Result<(), crate::Error>,
    },
}

/// One element of an `assembly_format`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Directive {
    /// A keyword or punctuation.
    Literal(&'static str),
    /// `$name` or `operands`: these arguments, with commas between.
    Arguments(&'static [usize]),
    /// `attr-dict`: the names and decorations of the result, and the discardable attributes.
    AttrDict,
    /// `attr-dict-with-keyword`: the same, after `attributes`.
    AttrDictWithKeyword,
    /// `type($name)`.
    TypeOf(Part),
    /// `type(operands)`.
    OperandTypes,
    /// `type(results)`.
    ResultTypes,
    /// `functional-type(operands, results)`.
    FunctionalType,
    /// `functional-type($name, $name)`, where a side with no index is about all.
    FunctionalTypeOf {
        /// The argument.
        operands: Option<usize>,
        /// The result.
        results: Option<usize>,
    },
    /// `(..)?`.
    Optional {
        /// The argument that decides: the group is written unless it is absent or empty.
        anchor: usize,
        /// What is in the group.
        body: &'static [Directive],
    },
    /// `$name` of a region.
    Region(usize),
    /// `(..)?` around a region.
    OptionalRegion {
        /// The region that decides: the group is written unless it has no blocks.
        anchor: usize,
        /// What is in the group.
        body: &'static [Directive],
    },
    /// `(..)?` around the types of a variadic or optional result.
    OptionalResults {
        /// The result that decides: the group is written unless it has no values.
        anchor: usize,
        /// What is in the group.
        body: &'static [Directive],
    },
}

/// The functions that write and read what follows the name of a type.
#[derive(Clone, Copy)]
pub struct TypeSyntax {
    /// It also sees invalid types.
    pub print: fn(&mut Printer<'_>, Type),
    /// Gives the slots of the fields.
    pub parse: fn(&mut Parser<'_>) -> Result<Vec<Operand>, crate::Error>,
}
