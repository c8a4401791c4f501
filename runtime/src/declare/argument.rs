//! The Rust types that can follow the colon in `arguments(..)`, in a type's fields and in a case's parameters.

use super::attribute::{ItemCount, read_counted, write_counted};
use super::kind::wrong_handle;
use crate::ir::constraints::AnyType;
use crate::ir::{Block, Constraint, Cursor, EnumHandle, Kind, Operand, Type, Value, Writer};
use std::marker::PhantomData;

/// What an op can take: a [`Constraint`] for a value, an [`Attribute`], or one of these wrapped.
#[diagnostic::on_unimplemented(
    message = "`{Self}` can't be an argument of an op",
    label = "for a list of values write `Variadic<..>`, and for one that may be absent `Optional<..>`",
    note = "use a constraint or an `#[ir_type]` for a value; `Block` or `Successor`; or an attribute: a number, `bool`, \
            `String`, `Type`, `DenseElements`, an `#[ir_enum]`, an `#[ir_attribute]`, or a `Vec` or array of attributes"
)]
pub trait Argument {
    /// What the op's builder takes.
    type Input<'a>: 'a;
    /// What the op's accessor gives.
    type Output;
    /// How it is stored.
    #[doc(hidden)]
    const KIND: Kind;
    /// Stores it as `KIND` says.
    #[doc(hidden)]
    fn write(input: &Self::Input<'_>, out: &mut Writer<'_>);
    /// Reads what `write` stored.
    #[doc(hidden)]
    fn read(from: &mut Cursor<'_>) -> Self::Output;
}

/// Plain data in an op, in a type or in the case of an enum.
#[diagnostic::on_unimplemented(
    message = "`{Self}` can't be stored in the IR",
    note = "use a number, `bool`, `String`, `Type`, `Value`, `Shape`, `DenseElements`, an `#[ir_enum]` or an \
            `#[ir_attribute]`, alone or in an `Option`, `Vec` or array"
)]
pub trait Attribute: Sized {
    /// How it is stored.
    const KIND: Kind;
    /// Stores it as `KIND` says.
    fn write(&self, out: &mut Writer<'_>);
    /// Reads what `write` stored.
    fn read(from: &mut Cursor<'_>) -> Self;

    /// How it is stored inside another attribute, where a list must start with its length.
    const NESTED: Kind = Self::KIND;
    /// Stores it as `NESTED` says.
    fn write_nested(&self, out: &mut Writer<'_>) {
        self.write(out);
    }
    /// Reads what `write_nested` stored.
    fn read_nested(from: &mut Cursor<'_>) -> Self {
        Self::read(from)
    }
}

/// An argument that may be absent. Builders and accessors use an `Option`.
pub struct Optional<A>(PhantomData<A>);

/// Any number of an argument. Builders take a slice, and accessors give a `Vec`.
pub struct Variadic<A>(PhantomData<A>);

/// An enum that SPIR-V takes as a value, such as a scope. Its accessor gives `None` unless that value is a constant.
pub struct ById<E>(PhantomData<E>);

/// Where a branch goes, and the values that become that block's arguments.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Successor {
    /// The block.
    pub block: Block,
    /// One value for each argument of the block.
    pub arguments: Vec<Value>,
}

impl Successor {
    /// Goes to `block` with `arguments`.
    pub fn new(block: Block, arguments: impl Into<Vec<Value>>) -> Self {
        Self { block, arguments: arguments.into() }
    }
}

impl From<Block> for Successor {
    fn from(block: Block) -> Self {
        Self::new(block, [])
    }
}

#[doc(hidden)]
#[macro_export]
macro_rules! attribute_is_argument {
    ($($ty:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl $crate::ir::Argument for $ty {
            type Input<'a> = Self;
            type Output = Self;
            const KIND: $crate::ir::Kind = <Self as $crate::ir::Attribute>::KIND;
            fn write(input: &Self, out: &mut $crate::ir::Writer<'_>) {
                <Self as $crate::ir::Attribute>::write(input, out)
            }
            fn read(from: &mut $crate::ir::Cursor<'_>) -> Self {
                <Self as $crate::ir::Attribute>::read(from)
            }
        }
    )*};
}

attribute_is_argument!(u32, u64, f32, bool, Type, Block, Successor);

macro_rules! single_operand {
    ($($ty:ty: $kind:expr, $variant:ident, $store:expr, $load:expr;)*) => {$(
        impl Attribute for $ty {
            const KIND: Kind = $kind;
            fn write(&self, out: &mut Writer<'_>) {
                out.push(Operand::$variant($store(*self)));
            }
            fn read(from: &mut Cursor<'_>) -> Self {
                match from.take() {
                    Some(Operand::$variant(stored)) => $load(stored),
                    found => wrong_handle(found),
                }
            }
        }
    )*};
}

single_operand! {
    u32: Kind::Word, Word, u32::from, u32::from;
    f32: Kind::Float, Word, f32::to_bits, f32::from_bits;
    bool: Kind::Flag, Word, u32::from, |word| word != 0;
    Type: Kind::Type, Type, Type::from, Type::from;
    Block: Kind::Block, Block, Block::from, Block::from;
    Value: Kind::Value(AnyType::RULE), Value, Value::from, Value::from;
}

impl Attribute for u64 {
    const KIND: Kind = Kind::Wide;
    fn write(&self, out: &mut Writer<'_>) {
        out.operands.extend([*self as u32, (*self >> 32) as u32].map(Operand::Word));
    }
    fn read(from: &mut Cursor<'_>) -> Self {
        u64::from(from.word()) | u64::from(from.word()) << 32
    }
}

impl Attribute for String {
    const KIND: Kind = Kind::String;
    fn write(&self, out: &mut Writer<'_>) {
        <Self as Argument>::write(&self.as_str(), out);
    }
    fn read(from: &mut Cursor<'_>) -> Self {
        match from.take() {
            Some(Operand::String(id)) => from.module.string(id).to_owned(),
            found => wrong_handle(found),
        }
    }
}

impl Argument for String {
    type Input<'a> = &'a str;
    type Output = Self;
    const KIND: Kind = Kind::String;
    fn write(input: &&str, out: &mut Writer<'_>) {
        let id = out.module.intern_string(input);
        out.push(Operand::String(id));
    }
    fn read(from: &mut Cursor<'_>) -> Self {
        Attribute::read(from)
    }
}

impl Attribute for Successor {
    const KIND: Kind = Kind::Successor;
    fn write(&self, out: &mut Writer<'_>) {
        out.push(Operand::Edge(self.block));
        out.operands.extend(self.arguments.iter().copied().map(Operand::Passed));
    }
    fn read(from: &mut Cursor<'_>) -> Self {
        match from.take() {
            Some(Operand::Edge(block)) => {
                Self { block, arguments: std::iter::from_fn(|| from.take_passed()).collect() }
            }
            found => wrong_handle(found),
        }
    }
}

fn write_list<T>(items: &[T], out: &mut Writer<'_>, write: impl Fn(&T, &mut Writer<'_>)) {
    items.iter().for_each(|item| write(item, out));
    out.push(Operand::End);
}

fn read_list<T>(from: &mut Cursor<'_>, read: impl Fn(&mut Cursor<'_>) -> T) -> Vec<T> {
    std::iter::from_fn(|| (!from.take_end()).then(|| read(from))).collect()
}

impl<T: Attribute> Attribute for Option<T> {
    const KIND: Kind = Kind::Optional(&T::NESTED);
    const NESTED: Kind = Kind::Array(&T::NESTED, ItemCount::AtMostOne);
    fn write(&self, out: &mut Writer<'_>) {
        write_list(self.as_slice(), out, T::write_nested);
    }
    fn read(from: &mut Cursor<'_>) -> Self {
        read_list(from, T::read_nested).pop()
    }
    fn write_nested(&self, out: &mut Writer<'_>) {
        write_counted(self.as_slice(), out);
    }
    fn read_nested(from: &mut Cursor<'_>) -> Self {
        read_counted(from).pop()
    }
}

impl<T: Attribute> Attribute for Vec<T> {
    const KIND: Kind = Kind::Variadic(&T::NESTED);
    const NESTED: Kind = Kind::Array(&T::NESTED, ItemCount::Any);
    fn write(&self, out: &mut Writer<'_>) {
        write_list(self, out, T::write_nested);
    }
    fn read(from: &mut Cursor<'_>) -> Self {
        read_list(from, T::read_nested)
    }
    fn write_nested(&self, out: &mut Writer<'_>) {
        write_counted(self, out);
    }
    fn read_nested(from: &mut Cursor<'_>) -> Self {
        read_counted(from)
    }
}

impl<C: Constraint> Argument for C {
    type Input<'a> = Value;
    type Output = Value;
    const KIND: Kind = Kind::Value(C::RULE);
    fn write(input: &Value, out: &mut Writer<'_>) {
        out.push(Operand::Value(*input));
    }
    fn read(from: &mut Cursor<'_>) -> Value {
        Attribute::read(from)
    }
}

impl<A: Argument> Argument for Optional<A> {
    type Input<'a> = Option<A::Input<'a>>;
    type Output = Option<A::Output>;
    const KIND: Kind = Kind::Optional(&A::KIND);
    fn write(input: &Self::Input<'_>, out: &mut Writer<'_>) {
        write_list(input.as_slice(), out, |item, out| A::write(item, out));
    }
    fn read(from: &mut Cursor<'_>) -> Self::Output {
        read_list(from, A::read).pop()
    }
}

impl<A: Argument> Argument for Variadic<A> {
    type Input<'a> = &'a [A::Input<'a>];
    type Output = Vec<A::Output>;
    const KIND: Kind = Kind::Variadic(&A::KIND);
    fn write(input: &Self::Input<'_>, out: &mut Writer<'_>) {
        write_list(input, out, |item, out| A::write(item, out));
    }
    fn read(from: &mut Cursor<'_>) -> Self::Output {
        read_list(from, A::read)
    }
}

impl<A: Argument, B: Argument> Argument for (A, B) {
    type Input<'a> = (A::Input<'a>, B::Input<'a>);
    type Output = (A::Output, B::Output);
    const KIND: Kind = Kind::Tuple(&[A::KIND, B::KIND]);
    fn write((first, second): &Self::Input<'_>, out: &mut Writer<'_>) {
        A::write(first, out);
        B::write(second, out);
    }
    fn read(from: &mut Cursor<'_>) -> Self::Output {
        (A::read(from), B::read(from))
    }
}

impl<E: EnumHandle + 'static> Argument for ById<E> {
    type Input<'a> = E;
    type Output = Option<E>;
    const KIND: Kind = Kind::EnumId(E::DESCRIPTOR);
    fn write(input: &E, out: &mut Writer<'_>) {
        let value = out.module.constant(input.word());
        out.push(Operand::Value(value));
    }
    fn read(from: &mut Cursor<'_>) -> Option<E> {
        let bits = from.module.constant_bits(Attribute::read(from))?;
        E::from_word(bits.try_into().ok()?)
    }
}
