//! Reads the words that `#[device]` wrote back into a tree. Text costs rustc far less than the tree as a constant.

use super::Source;
use super::tree::Routine;
use std::rc::Rc;

pub type Words = std::str::SplitAsciiWhitespace<'static>;

pub trait Read: Sized {
    fn read(words: &mut Words) -> Option<Self>;
}

/// The tree of a function, or `None` if the macro that wrote it is not of this version.
pub fn read(source: &Source) -> Option<Routine> {
    let mut words = source.syntax.split_ascii_whitespace();
    Routine::read(&mut words).filter(|_| words.next().is_none())
}

/// Declares structs or enums, with the `Read` that their fields spell out.
macro_rules! readable {
    ($($(#[$meta:meta])* pub struct $name:ident { $($(#[$doc:meta])* pub $field:ident: $ty:ty,)* })*) => {$(
        $(#[$meta])*
        pub struct $name { $($(#[$doc])* pub $field: $ty,)* }

        impl Read for $name {
            fn read(words: &mut Words) -> Option<Self> {
                Some(Self { $($field: Read::read(words)?,)* })
            }
        }
    )*};
    ($(
        $(#[$meta:meta])*
        pub enum $name:ident { $($(#[$doc:meta])* $variant:ident $({ $($field:ident: $ty:ty),* })?),* $(,)? }
    )*) => {$(
        $(#[$meta])*
        pub enum $name { $($(#[$doc])* $variant $({ $($field: $ty),* })?),* }

        impl Read for $name {
            fn read(words: &mut Words) -> Option<Self> {
                // A function for each variant keeps this frame small, and it recurs as deep as the source nests.
                let read: fn(&mut Words) -> Option<Self> = match words.next()? {
                    $(stringify!($variant) => |_words| Some(Self::$variant $({ $($field: Read::read(_words)?),* })?),)*
                    _ => return None,
                };
                read(words)
            }
        }
    )*};
}
pub(super) use readable;

impl Read for &'static str {
    fn read(words: &mut Words) -> Option<Self> {
        words.next()
    }
}

impl Read for u32 {
    fn read(words: &mut Words) -> Option<Self> {
        words.next()?.parse().ok()
    }
}

impl Read for usize {
    fn read(words: &mut Words) -> Option<Self> {
        words.next()?.parse().ok()
    }
}

impl Read for bool {
    fn read(words: &mut Words) -> Option<Self> {
        u32::read(words).map(|word| word != 0)
    }
}

impl<T: Read> Read for Box<T> {
    fn read(words: &mut Words) -> Option<Self> {
        T::read(words).map(Box::new)
    }
}

impl<T: Read> Read for Rc<T> {
    fn read(words: &mut Words) -> Option<Self> {
        T::read(words).map(Rc::new)
    }
}

impl<T: Read> Read for Option<T> {
    fn read(words: &mut Words) -> Option<Self> {
        if bool::read(words)? { T::read(words).map(Some) } else { Some(None) }
    }
}

impl<T: Read> Read for Vec<T> {
    fn read(words: &mut Words) -> Option<Self> {
        (0..usize::read(words)?).map(|_| T::read(words)).collect()
    }
}
