//! Handles into a module, and the operands that hold them.

use std::fmt;
use std::num::NonZeroU32;

macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(NonZeroU32);

        impl $name {
            #[inline]
            pub(crate) fn at(index: usize) -> Self {
                let number = u32::try_from(index + 1).ok().and_then(NonZeroU32::new);
                Self(number.expect("a module holds fewer than 2^32 of each thing"))
            }

            /// A dense index from 0, for side tables.
            #[inline]
            pub const fn index(self) -> usize {
                self.0.get() as usize - 1
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({})", stringify!($name), self.index())
            }
        }
    )*};
}

handles! {
    /// An op of any kind.
    Op;
    /// A list of ops, with arguments.
    Block;
    /// The result of an op, or the argument of a block.
    Value;
    /// A type.
    Type;
    /// A string that a module has interned.
    StringId;
    /// A file, line and column that a module has interned.
    Location;
}

/// One slot in an op, a type or a decoration. Slots are in the order of the binary; [`Kind`](super::Kind) groups them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Operand {
    /// A value.
    Value(Value),
    /// A type.
    Type(Type),
    /// A number, or the word of an enum.
    Word(u32),
    /// A string.
    String(StringId),
    /// A block that is named but not jumped to, such as a merge target.
    Block(Block),
    /// A block that control may go to.
    Edge(Block),
    /// A value passed along the edge before it.
    Passed(Value),
    /// The end of an optional or variadic argument. It can be left out at the end of an op.
    End,
}

impl Operand {
    /// The value that this slot uses, as an operand or along an edge.
    #[inline]
    pub fn used_value(self) -> Option<Value> {
        match self {
            Self::Value(value) | Self::Passed(value) => Some(value),
            _ => None,
        }
    }
}

impl From<Value> for Operand {
    fn from(value: Value) -> Self {
        Self::Value(value)
    }
}

impl From<Type> for Operand {
    fn from(ty: Type) -> Self {
        Self::Type(ty)
    }
}

impl From<u32> for Operand {
    fn from(word: u32) -> Self {
        Self::Word(word)
    }
}
