//! What only generated code calls.

#![allow(missing_docs)]

pub use super::eval::Eval;
use crate::ir::*;

/// The arguments of an op that a typed builder is about to insert.
pub struct Draft<'b> {
    writer: Writer<'b>,
    place: Place,
}

impl<'b> Draft<'b> {
    pub fn new(ir: &'b mut Builder<'_>) -> Self {
        Self { place: ir.place, writer: Writer::new(ir) }
    }

    pub fn argument<A: Argument>(mut self, input: &A::Input<'_>) -> Self {
        A::write(input, &mut self.writer);
        self
    }

    pub fn insert(self, descriptor: &'static OpDescriptor, results: &[Type]) -> Op {
        self.writer.module.insert(self.place, descriptor, results, &self.writer.operands)
    }
}

/// Lets a hook take either the op's own handle or, to serve a whole family, a plain [`Op`].
pub trait FromOp {
    fn from_op(op: Op) -> Self;
}

impl FromOp for Op {
    fn from_op(op: Op) -> Self {
        op
    }
}

impl<H: OpHandle> FromOp for H {
    fn from_op(op: Op) -> Self {
        H::wrap(op)
    }
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` is an attribute, so it has no type in the IR",
    note = "leave this argument out of `type(..)` and of traits that compare types"
)]
pub trait HasType {}

#[diagnostic::do_not_recommend]
impl<C: Constraint> HasType for C {}
impl<C: Constraint> HasType for Optional<C> {}
impl<C: Constraint> HasType for Variadic<C> {}

#[doc(hidden)]
impl Part {
    pub const fn typed<A: HasType>(index: usize) -> Self {
        Self::Argument(index)
    }
}

pub fn type_fields<T: TypeHandle>(module: &Module, ty: Type) -> T {
    T::read(&mut Cursor::new(module, module.type_operands(ty)))
}

pub fn plain_case<E: EnumHandle>(word: u32) -> E {
    E::from_word(word).unwrap_or_else(|| super::kind::wrong_handle(Some(Operand::Word(word))))
}

/// The parameters of the bits of a mask, each with its bit, lowest bit first.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BitParameters(Vec<(u32, Operand)>);

impl BitParameters {
    pub const NONE: Self = Self(Vec::new());

    pub fn of(bit: u32, operands: impl IntoIterator<Item = Operand>) -> Self {
        Self(operands.into_iter().map(|operand| (bit, operand)).collect())
    }

    /// Where both have a bit, `other` wins.
    pub fn with(mut self, other: Self) -> Self {
        self.0.retain(|(bit, _)| other.0.iter().all(|(replaced, _)| replaced != bit));
        self.0.extend(other.0);
        self.0.sort_by_key(|(bit, _)| *bit);
        self
    }

    pub fn iter(&self) -> impl Iterator<Item = Operand> {
        self.0.iter().map(|(_, operand)| *operand)
    }

    pub fn read(descriptor: &EnumDescriptor, word: u32, from: &mut Cursor<'_>) -> Self {
        let bits = descriptor.cases_in(word).flat_map(|case| case.parameters.iter().map(|_| case.word));
        Self(bits.zip(std::iter::from_fn(|| from.take())).collect())
    }
}
