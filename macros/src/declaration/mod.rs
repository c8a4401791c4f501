//! What `#[op]`, `#[ir_type]`, `#[ir_enum]` and `#[dialect]` share.

pub mod availability;
pub mod format;
pub mod keys;

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::{Attribute, Error, Expr, ExprLit, Item, Lit, LitInt, LitStr, Meta, Path, Result, Type};

/// Reports `error` in place of `item`.
///
/// A declared type becomes an alias of a type that holds the error, and rustc says nothing more about the uses of such a type.
pub fn failure(error: &Error, item: TokenStream) -> TokenStream {
    let error = Error::new(error.span(), error).into_compile_error();
    match syn::parse2(item.clone()) {
        Ok(Item::Struct(syn::ItemStruct { vis, ident, .. }) | Item::Enum(syn::ItemEnum { vis, ident, .. })) => {
            quote!(#[allow(missing_docs)] #vis type #ident = [(); #error];)
        }
        Ok(Item::Fn(syn::ItemFn { vis, sig: syn::Signature { ident, .. }, .. })) => {
            quote!(#item #[allow(missing_docs, non_camel_case_types)] #vis type #ident = [(); #error];)
        }
        _ => quote!(#error #item),
    }
}

/// The text of a doc comment: its first paragraph, and the rest.
pub struct Docs {
    pub summary: String,
    pub description: String,
}

impl Docs {
    pub fn of(attributes: &[Attribute]) -> Self {
        let mut text = String::new();
        for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("doc")) {
            if let Meta::NameValue(doc) = &attribute.meta
                && let Expr::Lit(ExprLit { lit: Lit::Str(line), .. }) = &doc.value
            {
                let line = line.value();
                text.push_str(line.strip_prefix(' ').unwrap_or(&line));
                text.push('\n');
            }
        }
        let (summary, description) = text.trim().split_once("\n\n").unwrap_or((text.trim(), ""));
        Self { summary: summary.replace('\n', " "), description: description.to_owned() }
    }
}

/// Checks that the text parser can read `name` as one word with a dialect in front.
pub fn check_name(name: &str, written: &LitStr) -> Result<()> {
    let is_word = |part: &str| !part.is_empty() && part.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if name.contains('.') && name.split('.').all(is_word) && name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return Ok(());
    }
    Err(Error::new(written.span(), "write the name as `dialect.Name`, in ASCII letters, digits and `_`"))
}

pub fn core_opcode(opcode: &LitInt) -> Result<u16> {
    opcode.base10_parse().map_err(|_| Error::new(opcode.span(), "an opcode has 16 bits: choose one up to 65535"))
}

pub fn paired([first, second]: [&str; 2], hooks: [&Option<Path>; 2]) -> Result<()> {
    match hooks {
        [Some(only), None] => {
            Err(Error::new_spanned(only, format!("`{first}` needs its inverse; add `{second} = ..`")))
        }
        [None, Some(only)] => {
            Err(Error::new_spanned(only, format!("`{second}` needs its inverse; add `{first} = ..`")))
        }
        _ => Ok(()),
    }
}

/// The last word of the path of a type, such as `Variadic` for `ir::Variadic<C>`.
pub fn type_name(ty: &Type) -> Option<&Ident> {
    match ty {
        Type::Group(group) => type_name(&group.elem),
        Type::Path(path) => path.path.segments.last().map(|last| &last.ident),
        _ => None,
    }
}

/// What the declaration calls an argument or field that is a list, and one that may be absent.
pub struct Wrappers {
    pub list: &'static str,
    pub optional: &'static str,
}

/// Checks that the words of an instruction show where each part ends. The registry does so for a type's alias.
pub fn check_decodable(parts: &[(&Ident, &Type)], wrappers: &Wrappers) -> Result<()> {
    let is = |ty, wrapper| type_name(ty).is_some_and(|name| name == wrapper);
    for pair in parts.windows(2) {
        let &[(name, ty), (next, next_ty)] = pair else { continue };
        let can_be_empty = is(next_ty, wrappers.list) || is(next_ty, wrappers.optional);
        if is(ty, wrappers.list) || is(ty, wrappers.optional) && !can_be_empty {
            let message =
                format!("a binary can't show where `{name}` ends and `{next}` starts; put it last, or remove `opcode`");
            return Err(Error::new(name.span(), message));
        }
    }
    Ok(())
}

/// The 64-bit FNV-1a hash, which identifies a declaration by its name at no cost to rustc.
pub fn name_hash(name: &str) -> u64 {
    name.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

pub fn option(value: Option<TokenStream>) -> TokenStream {
    value.map_or_else(|| quote!(::core::option::Option::None), |value| quote!(::core::option::Option::Some(#value)))
}
