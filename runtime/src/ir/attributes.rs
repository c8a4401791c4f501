//! Discardable attributes: named data that any op can carry beside what it declares. Text keeps them; a binary doesn't.

use super::*;
use std::collections::BTreeMap;

/// The discardable attributes of one op, in the order of their names.
pub(crate) type Attributes = BTreeMap<String, AttributeValue>;

/// What a discardable attribute holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AttributeValue {
    /// Nothing: the name says it all.
    Unit,
    /// `4 : i32`, `0.5 : f32` or `true`.
    Number(Number),
    /// `"text"`.
    String(String),
    /// A type of the module.
    Type(Type),
    /// `[a, b]`.
    Array(Vec<AttributeValue>),
    /// `{key = a}`.
    Dictionary(BTreeMap<String, AttributeValue>),
    /// `dense<[1, 2]> : tensor<2xi32>`.
    Dense(DenseElements),
    /// `array<i32: 1, 2>`. It is written with one dimension, whatever its shape.
    DenseArray(DenseElements),
    /// Any other of MLIR's attributes, such as `#gpu.address_space<workgroup>` or `4 : index`.
    Foreign(ForeignAttribute),
}

/// An attribute that is kept as the text that it was read from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ForeignAttribute(pub(crate) String);

impl ForeignAttribute {
    /// The text, with aliases replaced by what they stand for.
    pub fn text(&self) -> &str {
        &self.0
    }
}

impl AttributeValue {
    /// The number, if it is one.
    pub fn as_number(&self) -> Option<Number> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    /// The string, if it is one.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(text) = self { Some(text) } else { None }
    }

    /// Replaces each type in it, at any depth.
    pub(crate) fn map_types(&mut self, mut replace: impl FnMut(Type) -> Type) {
        let mut pending = vec![self];
        while let Some(value) = pending.pop() {
            match value {
                Self::Type(ty) => *ty = replace(*ty),
                Self::Array(items) => pending.extend(items),
                Self::Dictionary(entries) => pending.extend(entries.values_mut()),
                _ => {}
            }
        }
    }

    pub(super) fn types(&self) -> Vec<Type> {
        let mut pending = vec![self];
        let mut types = Vec::new();
        while let Some(value) = pending.pop() {
            match value {
                Self::Type(ty) => types.push(*ty),
                Self::Array(items) => pending.extend(items),
                Self::Dictionary(entries) => pending.extend(entries.values()),
                _ => {}
            }
        }
        types
    }
}

macro_rules! values_from {
    ($($variant:ident: $($ty:ty),*;)*) => {$($(
        impl From<$ty> for AttributeValue {
            fn from(value: $ty) -> Self {
                Self::$variant(value.into())
            }
        }
    )*)*};
}

values_from! {
    Number: Number, bool, u8, u16, u32, u64, i8, i16, i32, i64, f32, f64;
    String: String, &str;
    Type: Type;
    Dense: DenseElements;
}

impl<T: Into<Self>> From<Vec<T>> for AttributeValue {
    fn from(items: Vec<T>) -> Self {
        Self::Array(items.into_iter().map(Into::into).collect())
    }
}

impl Module {
    /// The discardable attribute of `op` that has this name.
    pub fn attribute(&self, op: Op, name: &str) -> Option<&AttributeValue> {
        self.attributes_of(op).get(name)
    }

    /// The discardable attributes of `op`, in the order of their names.
    pub fn attributes(&self, op: Op) -> impl Iterator<Item = (&str, &AttributeValue)> {
        self.attributes_of(op).iter().map(|(name, value)| (name.as_str(), value))
    }

    /// Gives `op` a discardable attribute, in place of any that has this name. Start the name with your dialect's.
    ///
    /// # Panics
    /// If `op` is an interned constant, which all its users share.
    pub fn set_attribute(&mut self, op: Op, name: &str, value: impl Into<AttributeValue>) {
        assert!(!self.is_interned(op), "an interned constant can't change");
        self.attributes.entry(op).or_default().insert(name.to_owned(), value.into());
    }

    /// Takes a discardable attribute from `op`.
    pub fn remove_attribute(&mut self, op: Op, name: &str) -> Option<AttributeValue> {
        self.attributes.get_mut(&op)?.remove(name)
    }

    #[inline]
    pub(crate) fn attributes_of(&self, op: Op) -> &Attributes {
        static NONE: Attributes = Attributes::new();
        self.attributes.get(&op).unwrap_or(&NONE)
    }

    #[inline]
    pub(crate) fn add_attributes(&mut self, op: Op, attributes: Attributes) {
        if !attributes.is_empty() {
            self.attributes.entry(op).or_default().extend(attributes);
        }
    }

    /// Removes every discardable attribute, and gives whether there was one.
    pub(crate) fn discard_attributes(&mut self) -> bool {
        let own = std::mem::take(&mut self.header.attributes);
        std::mem::take(&mut self.attributes).into_values().chain([own]).any(|attributes| !attributes.is_empty())
    }
}
