//! What the macro must guess from names alone, and the names that it gives to twins.

use proc_macro2::{Ident, Literal, Span};
use syn::{PatIdent, Path, PathArguments, UseName, UsePath, UseRename, UseTree, ext::IdentExt};

/// The convention that a name follows.
#[derive(Clone, Copy, PartialEq)]
pub enum Case {
    /// A variable, function or module.
    Lower,
    /// A type or variant.
    Camel,
    /// A constant.
    Upper,
}

impl Case {
    pub fn of(name: &Ident) -> Self {
        let name = name.unraw().to_string();
        match name.trim_start_matches('_').starts_with(char::is_uppercase) {
            false => Self::Lower,
            true if name.contains(char::is_lowercase) => Self::Camel,
            true => Self::Upper,
        }
    }
}

/// Whether a name in a pattern is taken for a new variable, and not for a variant or a constant.
pub fn is_binding(PatIdent { by_ref, mutability, ident, subpat, .. }: &PatIdent) -> bool {
    by_ref.is_some() || mutability.is_some() || subpat.is_some() || Case::of(ident) == Case::Lower
}

const INTEGERS: [&str; 12] = ["u8", "u16", "u32", "u64", "u128", "usize", "i8", "i16", "i32", "i64", "i128", "isize"];

pub fn is_primitive(name: &Ident) -> bool {
    INTEGERS.iter().chain(&["f16", "bf16", "f32", "f64", "bool", "char"]).any(|primitive| name == primitive)
}

pub fn is_number(name: &Ident) -> bool {
    INTEGERS.iter().chain(&["f32", "f64"]).any(|number| name == number)
}

pub fn is_type(name: &Ident) -> bool {
    Case::of(name) != Case::Lower || is_primitive(name)
}

pub fn is_prelude_variant(path: &Path) -> bool {
    ["Some", "None", "Ok", "Err"].iter().any(|variant| path.is_ident(variant))
}

/// What a `#[device]` function leaves in its scope, to say that its struct is there.
pub fn marker_of(function: &Ident) -> Ident {
    Ident::new(&format!("__declares_{}", function.unraw()), Span::call_site())
}

/// The names that `tree` brings, but for those of a glob.
pub fn imported_names(tree: &UseTree) -> Vec<Ident> {
    match tree {
        UseTree::Path(UsePath { ident, tree, .. }) => {
            imported_names(tree).into_iter().map(|name| if name == "self" { ident.clone() } else { name }).collect()
        }
        UseTree::Name(UseName { ident: name }) | UseTree::Rename(UseRename { rename: name, .. }) => vec![name.clone()],
        UseTree::Group(group) => group.items.iter().flat_map(imported_names).collect(),
        UseTree::Glob(_) => Vec::new(),
    }
}

pub fn without_arguments(path: &Path) -> Path {
    let mut path = path.clone();
    path.segments.iter_mut().for_each(|segment| segment.arguments = PathArguments::None);
    path
}

/// A name as a number, for a const generic: its FNV-1a hash.
pub fn key(name: &Ident) -> Literal {
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    Literal::u64_suffixed(name.unraw().to_string().bytes().fold(0xcbf2_9ce4_8422_2325, mix))
}

/// The twin of a method. rustc shows the name when there is none: "no method named `join_in_an_impl_marked_device`".
pub fn twin_of(method: &Ident) -> Ident {
    Ident::new(&format!("{}_in_an_impl_marked_device", method.unraw()), method.span())
}

/// The twin of a free function, on the struct that shares the function's name.
pub fn free_twin(span: Span) -> Ident {
    Ident::new("device_version", span)
}

/// The method by which a `#[device]` impl of a user's trait differs from a plain one. rustc shows the name if the trait
/// is plain: "method `__mark_the_trait_as_device_too` is not a member of trait".
pub fn device_impl_marker() -> Ident {
    Ident::new("__mark_the_trait_as_device_too", Span::call_site())
}

/// A span that shows errors at the user's code, while names stay ours and lints stay quiet.
pub fn generated(span: Span) -> Span {
    Span::mixed_site().located_at(span)
}
