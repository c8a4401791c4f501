//! What the macro must guess from names alone, and the names that it gives to twins.

use proc_macro2::{Ident, Span};
use syn::{Path, ext::IdentExt};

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

pub const INTEGERS: [&str; 12] =
    ["u8", "u16", "u32", "u64", "u128", "usize", "i8", "i16", "i32", "i64", "i128", "isize"];

pub fn is_primitive(name: &Ident) -> bool {
    INTEGERS.iter().chain(&["f16", "f32", "f64", "bool", "char"]).any(|primitive| name == primitive)
}

pub fn is_type(name: &Ident) -> bool {
    Case::of(name) != Case::Lower || is_primitive(name)
}

pub fn is_host_word_size(path: &Path) -> bool {
    let mut names = path.segments.iter().rev().map(|segment| &segment.ident);
    names.next().is_some_and(|name| name == "BITS") && names.next().is_some_and(|ty| ty == "usize" || ty == "isize")
}

/// Whether the prelude has a function of this name.
///
/// A user's `#[device]` function may hide one, and rustc can't resolve a `use` of a name that a macro declared over a
/// glob import. These names have a twin in scope either way, so they need no such `use`.
pub fn is_in_prelude(name: &Ident) -> bool {
    let positions =
        ["global_id", "global_offset", "global_size", "local_id", "num_workgroups", "workgroup_id", "workgroup_size"];
    let geometry = ["distance", "faceforward", "length", "reflect", "refract", "smoothstep"];
    positions.iter().chain(&geometry).any(|function| name == function)
}

/// The twin of a method. rustc shows the name when there is none: "no method named `device_version_of_sort`".
pub fn twin_of(method: &Ident) -> Ident {
    Ident::new(&format!("device_version_of_{}", method.unraw()), method.span())
}

/// The twin of a free function, on the struct that shares the function's name.
pub fn free_twin(span: Span) -> Ident {
    Ident::new("device_version", span)
}

/// The method by which a `#[device]` impl of a user's trait differs from a plain one.
pub fn device_impl_marker() -> Ident {
    Ident::new("__is_device_impl", Span::call_site())
}

/// Selects the twin of one of `core`'s free functions: the last 16 bytes of its name, as a number.
pub fn foreign_key(name: &str) -> u128 {
    name.bytes().fold(0, |key, byte| key << 8 | u128::from(byte))
}
