//! The tree as a string of words, which costs rustc far less than the tree as a constant would.
//!
//! A struct is its fields in order, an enum is its variant's name and then the fields, a list is its length and then the
//! items, and an option is a list of one at most. [`schema!`] derives the writer and the reader from one declaration.

use std::fmt::Write;
use std::rc::Rc;

pub type Words = std::str::SplitAsciiWhitespace<'static>;

/// A part of the tree.
pub trait Node: Sized {
    /// Adds its words to `out`, each with a space after it.
    fn write(&self, out: &mut String);

    /// Takes its words from the front of `words`.
    fn read(words: &mut Words) -> Option<Self>;
}

/// Declares structs or enums as [`Node`]s.
macro_rules! schema {
    ($($(#[$meta:meta])* pub struct $name:ident { $($(#[$doc:meta])* pub $field:ident: $ty:ty,)* })*) => {$(
        $(#[$meta])*
        #[cfg_attr(test, derive(Debug))]
        pub struct $name { $($(#[$doc])* pub $field: $ty,)* }

        impl Node for $name {
            fn write(&self, out: &mut String) {
                $(self.$field.write(out);)*
            }

            fn read(words: &mut Words) -> Option<Self> {
                Some(Self { $($field: Node::read(words)?,)* })
            }
        }

        #[cfg(test)]
        crate::tests::random!($name: Self { $($field),* });
    )*};
    ($(
        $(#[$meta:meta])*
        pub enum $name:ident { $($(#[$doc:meta])* $variant:ident $({ $($field:ident: $ty:ty),* })?),* $(,)? }
    )*) => {$(
        $(#[$meta])*
        #[cfg_attr(test, derive(Debug))]
        pub enum $name { $($(#[$doc])* $variant $({ $($field: $ty),* })?),* }

        impl Node for $name {
            fn write(&self, out: &mut String) {
                match self {$(
                    Self::$variant $({ $($field),* })? => {
                        stringify!($variant).write(out);
                        $($($field.write(out);)*)?
                    }
                )*}
            }

            fn read(words: &mut Words) -> Option<Self> {
                // A function for each variant keeps this frame small, and it recurs as deep as the source nests.
                let read: fn(&mut Words) -> Option<Self> = match words.next()? {
                    $(stringify!($variant) => |_words| Some(Self::$variant $({ $($field: Node::read(_words)?),* })?),)*
                    _ => return None,
                };
                read(words)
            }
        }

        #[cfg(test)]
        crate::tests::random!($name: $(Self::$variant { $($($field),*)? })*);
    )*};
}
pub(crate) use schema;

impl Node for &'static str {
    fn write(&self, out: &mut String) {
        out.push_str(self);
        out.push(' ');
    }

    fn read(words: &mut Words) -> Option<Self> {
        words.next()
    }
}

macro_rules! numbers {
    ($($ty:ty)*) => {$(
        impl Node for $ty {
            fn write(&self, out: &mut String) {
                write!(out, "{self} ").expect("a string takes any text");
            }

            fn read(words: &mut Words) -> Option<Self> {
                words.next()?.parse().ok()
            }
        }
    )*};
}

numbers!(u32 usize);

impl Node for bool {
    fn write(&self, out: &mut String) {
        u32::from(*self).write(out);
    }

    fn read(words: &mut Words) -> Option<Self> {
        u32::read(words).map(|word| word != 0)
    }
}

macro_rules! pointers {
    ($($pointer:ident)*) => {$(
        impl<T: Node> Node for $pointer<T> {
            fn write(&self, out: &mut String) {
                T::write(self, out);
            }

            fn read(words: &mut Words) -> Option<Self> {
                T::read(words).map(Self::new)
            }
        }
    )*};
}

pointers!(Box Rc);

impl<T: Node> Node for Option<T> {
    fn write(&self, out: &mut String) {
        self.is_some().write(out);
        self.iter().for_each(|item| item.write(out));
    }

    fn read(words: &mut Words) -> Option<Self> {
        if bool::read(words)? { T::read(words).map(Some) } else { Some(None) }
    }
}

impl<T: Node> Node for Vec<T> {
    fn write(&self, out: &mut String) {
        self.len().write(out);
        self.iter().for_each(|item| item.write(out));
    }

    fn read(words: &mut Words) -> Option<Self> {
        (0..usize::read(words)?).map(|_| T::read(words)).collect()
    }
}
