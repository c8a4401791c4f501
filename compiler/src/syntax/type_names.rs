//! The only code that reads the text of `type_name`, for four questions that no `TypeId` and no trait can answer.
//!
//! Each is about a type that generic code knows only by its bounds: how many references it begins with, which generic
//! type it is an instance of, who declares a function, and which numbers it is made of. Rust doesn't promise the form of that text, so lowering starts
//! by trying each form that is relied on, and refuses every kernel if one has changed.

use super::{Fact, ScalarType};
use std::any::{type_name, type_name_of_val};
use std::{mem::MaybeUninit, sync::LazyLock};

/// The name of a type.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct TypeName(&'static str);

impl TypeName {
    /// That of `T`.
    pub fn of<T: ?Sized>() -> Self {
        Self::read(type_name::<T>())
    }

    /// Lowering holds a `MaybeUninit` as its content.
    fn read(name: &'static str) -> Self {
        let wrapper = type_name::<MaybeUninit<()>>().strip_suffix("()>").unwrap_or("?");
        name.strip_prefix(wrapper).and_then(|content| content.strip_suffix('>')).map_or(Self(name), Self::read)
    }

    /// Whether the two differ at most in which of their arrays' items are `MaybeUninit`.
    pub(crate) fn is_held_as(self, other: Self) -> bool {
        match (self.array(), other.array()) {
            (Some((own, len)), Some((others, their_len))) => len == their_len && own.is_held_as(others),
            _ => self == other,
        }
    }

    /// What it refers to, if it is a reference.
    pub fn referent(self) -> Option<Self> {
        self.0.strip_prefix("&mut ").or(self.0.strip_prefix('&')).map(Self::read)
    }

    pub(crate) fn in_fact(fact: Fact) -> Option<Self> {
        if let Fact::Type(name) = fact { Some(Self::read(name())) } else { None }
    }

    /// The same for a reference or a raw pointer.
    pub(crate) fn pointee(self) -> Option<Self> {
        self.0.strip_prefix("*mut ").or(self.0.strip_prefix("*const ")).map(Self::read).or(self.referent())
    }

    /// Its element and its length, if it is an array.
    pub(crate) fn array(self) -> Option<(Self, usize)> {
        let (element, len) = self.0.strip_prefix('[')?.strip_suffix(']')?.rsplit_once("; ")?;
        Some((Self::read(element), len.parse().ok()?))
    }

    /// That of an array or a slice.
    pub(crate) fn element(self) -> Option<Self> {
        self.array().map(|(element, _)| element).or_else(|| self.0.strip_prefix('[')?.strip_suffix(']').map(Self::read))
    }

    pub(crate) fn plain(self) -> Option<Plain> {
        use ScalarType::*;
        if let Some((element, len @ 1..)) = self.array() {
            let mut plain = element.plain()?;
            plain.lengths.insert(0, len);
            return Some(plain);
        }
        let mut scalars =
            [Bool, Char, U8, U16, U32, U64, U128, Usize, I8, I16, I32, I64, I128, Isize, F32, F64].into_iter();
        let scalar = scalars.find(|scalar| format!("{scalar:?}").to_lowercase() == self.0)?;
        Some(Plain { scalar, lengths: Vec::new() })
    }

    /// Whether it is declared in the module that is so many `steps` above that at `path`, or in an inner one.
    pub fn is_from(self, path: &str, steps: usize) -> bool {
        let module = path.rsplitn(steps + 1, "::").last().unwrap_or(path);
        self.0.strip_prefix(module).is_some_and(|rest| rest.starts_with("::"))
    }

    pub(crate) fn is_dyn(self) -> bool {
        self.0.trim_start_matches('(').starts_with("dyn ")
    }

    /// Whether it is a `&mut`.
    pub fn is_mutable(self) -> bool {
        self.0.starts_with("&mut ")
    }

    pub(crate) fn is_mutable_pointer(self) -> bool {
        self.0.starts_with("*mut ")
    }

    /// Whether the two differ in their generic arguments at most.
    pub fn is_like(self, other: Self) -> bool {
        self.without_arguments() == other.without_arguments()
    }

    fn without_arguments(self) -> &'static str {
        match self.element() {
            Some(_) if self.array().is_some() => "array",
            Some(_) => "slice",
            None => self.0.split('<').next().unwrap_or(self.0),
        }
    }

    /// Whether it is `core`'s or ours, so that a user can give it no inherent method. Numbers don't count.
    pub fn is_built_in(self) -> bool {
        let home = self.0.split("::").next().unwrap_or(self.0);
        self.0.starts_with(['[', '(']) || ["core", "str", "spirula_core", "spirula_device"].contains(&home)
    }
}

impl std::fmt::Display for TypeName {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.0)
    }
}

/// A primitive, or arrays of one.
#[derive(PartialEq)]
pub struct Plain {
    pub scalar: ScalarType,
    /// From the outermost array.
    pub lengths: Vec<usize>,
}

impl Plain {
    pub fn size(&self) -> usize {
        self.scalar.bytes() * self.lengths.iter().product::<usize>()
    }
}

/// How a type begins: the number of `&`s, and whether the first is `&mut`.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Indirection {
    pub depth: usize,
    pub is_mutable: bool,
    /// What follows them.
    pub base: TypeName,
}

impl Indirection {
    pub fn of(fact: Fact) -> Self {
        let Fact::Type(name) = fact else { return Self::default() };
        let name = TypeName::read(name());
        let levels = std::iter::successors(Some(name), |rest| rest.referent());
        let (depth, base) = levels.enumerate().last().unwrap_or_default();
        Self { depth, is_mutable: name.is_mutable(), base }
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
        let has = |name, depth, is_mutable| {
            let found = Indirection::of(Fact::Type(name));
            found.depth == depth && found.is_mutable == is_mutable
        };
        has(type_name::<&mut &&mut [&u8]>, 3, true)
            && has(type_name::<&&mut u8>, 2, false)
            && has(type_name::<(&u8,)>, 0, false)
            && Indirection::of(Fact::Type(type_name::<&&(dyn Fn() + Send)>)).base.is_dyn()
            && TypeName::of::<[MaybeUninit<u8>; 2]>().is_held_as(TypeName::of::<[u8; 2]>())
            && Owner::of(type_name_of_val(&<[u8]>::len)) == Owner::Inherent
            && Owner::of(type_name_of_val(&u8::own)) == Owner::Trait
            && Owner::of(type_name_of_val(&<Option<u8> as From<u8>>::from)) == Owner::CoreTrait
            && TypeName::of::<Option<u8>>().is_like(TypeName::of::<Option<[u8; 2]>>())
            && TypeName::of::<[u8; 1]>().is_like(TypeName::of::<[[i8; 3]; 2]>())
            && !TypeName::of::<[u8; 1]>().is_like(TypeName::of::<[[u8; 1]]>())
            && TypeName::of::<Option<TypeName>>().is_built_in()
            && !TypeName::of::<TypeName>().is_built_in()
            && TypeName::of::<TypeName>().is_from(module_path!(), 1)
            && TypeName::of::<*mut [[i8; 3]; 2]>().pointee().and_then(TypeName::plain)
                == Some(Plain { scalar: ScalarType::I8, lengths: vec![2, 3] })
    });
    *ANSWER
}
