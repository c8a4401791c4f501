//! The only code that reads the text of `type_name`, for three questions that no `TypeId` and no trait can answer.
//!
//! Each is about a type that generic code knows only by its bounds: how many references it begins with, which generic
//! type it is an instance of, and who declares a function. Rust doesn't promise the form of that text, so lowering starts
//! by trying each form that is relied on, and refuses every kernel if one has changed.

use super::Fact;
use std::any::{type_name, type_name_of_val};
use std::sync::LazyLock;

/// The name of a type.
#[derive(Clone, Copy, PartialEq)]
pub struct TypeName(&'static str);

impl TypeName {
    /// That of `T`.
    pub fn of<T: ?Sized>() -> Self {
        Self(type_name::<T>())
    }

    /// What it refers to, if it is a reference.
    pub fn referent(self) -> Option<Self> {
        self.0.strip_prefix("&mut ").or(self.0.strip_prefix('&')).map(Self)
    }

    /// Whether it is a `&mut`.
    pub fn is_mutable(self) -> bool {
        self.0.starts_with("&mut ")
    }

    /// Whether the two differ in their generic arguments at most.
    pub fn is_like(self, other: Self) -> bool {
        self.without_arguments() == other.without_arguments()
    }

    fn without_arguments(self) -> &'static str {
        match self.0.strip_prefix('[').and_then(|inner| inner.strip_suffix(']')) {
            Some(inner) if inner.rsplit_once("; ").is_some_and(|(_, len)| len.parse::<usize>().is_ok()) => "array",
            Some(_) => "slice",
            None => self.0.split('<').next().unwrap_or(self.0),
        }
    }

    /// Whether it is `core`'s or ours, so that a user can give it no inherent method. Numbers don't count.
    pub fn is_built_in(self) -> bool {
        let home = self.0.split("::").next().unwrap_or(self.0);
        self.0.starts_with(['[', '(']) || ["core", "str", "spirula", "spirula_device"].contains(&home)
    }
}

/// How a type begins: the number of `&`s, and whether the first is `&mut`.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Indirection {
    pub depth: usize,
    pub is_mutable: bool,
}

impl Indirection {
    pub fn of(fact: Fact) -> Self {
        let Fact::Type(name) = fact else { return Self::default() };
        let name = TypeName(name());
        let depth = std::iter::successors(name.referent(), |rest| rest.referent()).count();
        Self { depth, is_mutable: name.is_mutable() }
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
            && TypeName::of::<Option<u8>>().is_like(TypeName::of::<Option<[u8; 2]>>())
            && TypeName::of::<[u8; 1]>().is_like(TypeName::of::<[[i8; 3]; 2]>())
            && !TypeName::of::<[u8; 1]>().is_like(TypeName::of::<[[u8; 1]]>())
            && TypeName::of::<Option<TypeName>>().is_built_in()
            && !TypeName::of::<TypeName>().is_built_in()
    });
    *ANSWER
}
