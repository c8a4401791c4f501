//! What lowering reads from `type_name`, which alone can tell about a type once its parameters are known.
//!
//! Rust doesn't promise the form of that text. So each form that is relied on is first tried on a type that is known.

use super::Fact;
use std::any::{type_name, type_name_of_val};
use std::sync::LazyLock;

/// How a type begins: the number of `&`s, and whether the first is `&mut`.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Indirection {
    pub depth: usize,
    pub is_mutable: bool,
}

impl Indirection {
    pub fn of(fact: Fact) -> Self {
        let Fact::Type(name) = fact else { return Self::default() };
        let rests = std::iter::successors(Some(name()), |rest| rest.strip_prefix("&mut ").or(rest.strip_prefix('&')));
        Self { depth: rests.count() - 1, is_mutable: name().starts_with("&mut ") }
    }
}

/// Who declares a function.
#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    /// A type or a module.
    Inherent,
    Trait,
    CoreTrait,
}

impl Owner {
    pub fn of(path: &str) -> Self {
        match trait_of(path) {
            _ if !path.starts_with('<') => Self::Inherent,
            Some(name) if name.starts_with("core::") => Self::CoreTrait,
            _ => Self::Trait,
        }
    }
}

/// The trait, with no arguments, in the path of a trait's function: `<Type as Trait>::name`.
pub fn trait_of(path: &str) -> Option<&str> {
    let qualified = path.strip_prefix('<')?;
    let mut depth = 0;
    for (at, byte) in qualified.bytes().enumerate() {
        depth += i32::from(byte == b'<') - i32::from(byte == b'>' && !qualified[..at].ends_with('-'));
        if depth == 0 && qualified.as_bytes()[at..].starts_with(b" as ") {
            return qualified[at + " as ".len()..].split(['<', '>']).next();
        }
    }
    None
}

/// A name from `type_name` as a plain path: `a::B<u32>::f<fn() -> u8>` gives `a::B::f`.
pub fn path_without_generics(name: &str) -> String {
    let mut path = String::new();
    let mut depth = 0;
    let mut start = 0;
    for (at, byte) in name.bytes().enumerate() {
        if byte == b'<' {
            path.extend((depth == 0).then(|| &name[start..at]));
            depth += 1;
        } else if byte == b'>' && !name[..at].ends_with('-') {
            (depth, start) = (depth - 1, at + 1);
        }
    }
    path + &name[start..]
}

/// Whether this compiler writes names as they are read here.
pub fn are_readable() -> bool {
    trait Own {
        fn own() {}
    }
    impl Own for u8 {}
    static ANSWER: LazyLock<bool> = LazyLock::new(|| {
        let has = |name, depth, is_mutable| Indirection::of(Fact::Type(name)) == Indirection { depth, is_mutable };
        has(type_name::<&mut &&mut [&u8]>, 3, true)
            && has(type_name::<&&mut u8>, 2, false)
            && has(type_name::<(&u8,)>, 0, false)
            && Owner::of(type_name_of_val(&<[u8]>::len)) == Owner::Inherent
            && Owner::of(type_name_of_val(&u8::own)) == Owner::Trait
            && Owner::of(type_name_of_val(&<Option<u8> as From<u8>>::from)) == Owner::CoreTrait
            && path_without_generics(type_name_of_val(&Some::<u8>)).contains("::Option::Some")
    });
    *ANSWER
}
