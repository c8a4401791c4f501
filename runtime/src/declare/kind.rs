//! How arguments lie in a flat list of operands.

use crate::ir::{ArgumentDescriptor, DenseElements, EnumDescriptor, ItemCount, Module, NumberType, Operand};
use crate::ir::{StructDescriptor, TypeRule};

/// What an argument holds.
#[derive(Clone, Copy)]
pub enum Kind {
    /// A value whose type follows a rule.
    Value(TypeRule),
    /// A type.
    Type,
    /// A 32-bit number.
    Word,
    /// A word that is 0 or 1.
    Flag,
    /// The bits of an `f32`.
    Float,
    /// A 64-bit number in two words, low first.
    Wide,
    /// A string.
    String,
    /// A block that is named but not jumped to.
    Block,
    /// An [`Operand::Edge`], then an [`Operand::Passed`] for each argument of the block.
    Successor,
    /// The word of an enum, then the parameters of its cases.
    Enum(&'static EnumDescriptor),
    /// A 32-bit integer value, usually a constant, that holds the word of an enum.
    EnumId(&'static EnumDescriptor),
    /// One or none, then [`Operand::End`].
    Optional(&'static Kind),
    /// Any number, then [`Operand::End`].
    Variadic(&'static Kind),
    /// Several in a row.
    Tuple(&'static [Kind]),
    /// A number of any other type, in one word or two.
    Number(NumberType),
    /// A list that needs no mark at its end.
    Array(&'static Kind, ItemCount),
    /// The fields of an `#[ir_attribute]` in a row.
    Struct(&'static StructDescriptor),
    /// The words of a [`DenseElements`].
    Dense,
}

impl Kind {
    /// What an optional or variadic argument holds, or else this kind itself.
    pub(crate) fn item(&self) -> &Self {
        if let Self::Optional(inner) | Self::Variadic(inner) = self { inner } else { self }
    }

    pub(crate) fn can_be_empty(&self) -> bool {
        matches!(self, Self::Optional(_) | Self::Variadic(_))
    }

    /// Steps over one argument, and shows each operand to `visit` with the innermost kind that holds it.
    /// Gives `None` if the operands have another shape. It recurses only as deep as the declaration.
    pub(crate) fn walk(&self, from: &mut Cursor<'_>, visit: &mut impl FnMut(&Kind, Operand)) -> Option<()> {
        match self {
            Self::Optional(_) if from.take_end() => return Some(()),
            Self::Optional(inner) => return inner.walk(from, visit).filter(|()| from.take_end()),
            Self::Variadic(inner) => {
                while !from.take_end() {
                    inner.walk(from, visit)?;
                }
                return Some(());
            }
            Self::Tuple(kinds) => return kinds.iter().try_for_each(|kind| kind.walk(from, visit)),
            Self::Wide => return (0..2).try_for_each(|_| Self::Word.walk(from, visit)),
            Self::Number(_) | Self::Array(..) | Self::Struct(_) | Self::Dense => return self.walk_data(from, visit),
            _ => {}
        }
        let operand = from.take()?;
        match (self, operand) {
            (Self::Enum(descriptor), Operand::Word(word)) if descriptor.knows(word) => {
                visit(self, operand);
                return descriptor.parameters(word).try_for_each(|kind| kind.walk(from, visit));
            }
            (Self::Successor, Operand::Edge(_)) => {
                visit(self, operand);
                while let Some(value) = from.take_passed() {
                    visit(self, Operand::Passed(value));
                }
            }
            (Self::Value(_) | Self::EnumId(_), Operand::Value(_))
            | (Self::Type, Operand::Type(_))
            | (Self::Word | Self::Float, Operand::Word(_))
            | (Self::Flag, Operand::Word(0 | 1))
            | (Self::String, Operand::String(_))
            | (Self::Block, Operand::Block(_)) => visit(self, operand),
            _ => return None,
        }
        Some(())
    }

    /// The kinds that no instruction of SPIR-V has.
    #[cold]
    fn walk_data(&self, from: &mut Cursor<'_>, visit: &mut impl FnMut(&Kind, Operand)) -> Option<()> {
        let word = |operand: &Operand| if let Operand::Word(word) = *operand { Some(word) } else { None };
        let (item, count) = match self {
            Self::Struct(of) => return of.fields.iter().try_for_each(|field| field.kind.walk(from, visit)),
            Self::Array(item, length) => (*item, length.count(|| word(&from.take()?))?),
            Self::Number(number) => (&Self::Word, number.word_count()),
            _ => (&Self::Word, DenseElements::stored_length(from.rest.iter().map_while(word))?),
        };
        (0..count).try_for_each(|_| item.walk(from, visit))
    }
}

/// Reads operands in order.
#[derive(Clone)]
pub struct Cursor<'m> {
    pub(crate) module: &'m Module,
    pub(crate) rest: &'m [Operand],
}

impl<'m> Cursor<'m> {
    pub(crate) fn new(module: &'m Module, operands: &'m [Operand]) -> Self {
        Self { module, rest: operands }
    }

    pub(crate) fn take(&mut self) -> Option<Operand> {
        self.rest.split_off_first().copied()
    }

    /// Whether an optional or variadic argument ends here. The marks at the end of an op are not stored.
    pub(crate) fn take_end(&mut self) -> bool {
        let at_end = matches!(self.rest.first(), None | Some(Operand::End));
        if at_end {
            self.take();
        }
        at_end
    }

    pub(crate) fn take_passed(&mut self) -> Option<crate::ir::Value> {
        let &Operand::Passed(value) = self.rest.first()? else { return None };
        self.take();
        Some(value)
    }

    /// Steps over one argument, and gives its operands.
    pub(crate) fn skip(&mut self, kind: &Kind) -> &'m [Operand] {
        let before = self.rest;
        kind.walk(self, &mut |_, _| {});
        &before[..before.len() - self.rest.len()]
    }

    /// Whether the operands are exactly `arguments`.
    pub(crate) fn fits(mut self, arguments: &[ArgumentDescriptor]) -> bool {
        arguments.iter().all(|argument| argument.kind.walk(&mut self, &mut |_, _| {}).is_some()) && self.rest.is_empty()
    }

    #[doc(hidden)]
    pub fn word(&mut self) -> u32 {
        match self.take() {
            Some(Operand::Word(word)) => word,
            found => wrong_handle(found),
        }
    }
}

/// Operands are checked against the descriptor when an op is made, so only a handle of another op gets here.
pub(crate) fn wrong_handle(found: Option<Operand>) -> ! {
    panic!("a handle was used on an op of another kind, which has {found:?} here")
}

/// Collects operands in order.
pub struct Writer<'m> {
    pub(crate) module: &'m mut Module,
    pub(crate) operands: Vec<Operand>,
}

impl<'m> Writer<'m> {
    pub(crate) fn new(module: &'m mut Module) -> Self {
        Self { module, operands: Vec::new() }
    }

    /// Adds one operand.
    pub fn push(&mut self, operand: Operand) {
        self.operands.push(operand);
    }
}

/// Drops the marks that [`Cursor::take_end`] doesn't need, so that equal ops have equal operands.
pub(crate) fn trimmed(mut operands: &[Operand]) -> &[Operand] {
    while let [rest @ .., Operand::End] = operands {
        operands = rest;
    }
    operands
}
