//! What only generated code calls.

#![allow(missing_docs)]

pub use crate::Error;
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

    pub fn insert_inferred<H: OpHandle>(self) -> Result<H, Error> {
        self.writer.module.insert_inferred(self.place, H::DESCRIPTOR, &self.writer.operands).map(H::wrap)
    }
}

/// The values of the result that `op` declares at `index`.
pub fn declared_results(module: &Module, op: Op, index: usize) -> Vec<Value> {
    module.declared_results(op, index).collect()
}

/// The regions of the variadic one that `op` declares at `index`.
pub fn declared_regions(module: &Module, op: Op, index: usize) -> Vec<Region> {
    module.declared_regions(op, index).collect()
}

/// A function, so that two ops can name each other in their constant descriptors.
pub fn descriptor_of<H: OpHandle>() -> &'static OpDescriptor {
    H::DESCRIPTOR
}

/// The constraint on each value of a `Variadic` or `Optional` result.
pub trait ListOf {
    type Item;
}

impl<C> ListOf for Variadic<C> {
    type Item = C;
}

impl<C> ListOf for Optional<C> {
    type Item = C;
}

/// What `#[dialect]` imports into a module that has no other way to these names.
pub mod wrappers {
    pub use crate::ir::{Optional, Variadic};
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

    pub const fn index(self) -> usize {
        let (Self::Argument(index) | Self::Result(index)) = self;
        index
    }
}

pub fn type_fields<T: TypeHandle>(module: &Module, ty: Type) -> T {
    T::read(&mut Cursor::new(module, module.type_operands(ty)))
}

pub fn parse_type<T: TypeHandle>(
    parse: fn(&mut Parser<'_>) -> Result<T, Error>,
    from: &mut Parser<'_>,
) -> Result<Vec<Operand>, Error> {
    parse(from).map(|fields| from.module().operands_of_type(&fields))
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
