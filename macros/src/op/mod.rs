//! `#[op]` and `#[op_family]`.
//!
//! An attribute can't see another item, so a family is a `macro_rules!` that holds its keys. An op of that family
//! calls it, it calls its own family if it has one, and the last calls `op_in_family` with all the sets of keys.

mod check;
mod expand;
mod function;
mod mlir_traits;
mod parse;
mod readable;

pub use check::prefixed;

use crate::declaration::failure;
use crate::device::parse::{conditions, groups};
pub use function::{has_is, in_library};
use parse::Keys;
use proc_macro2::{Group, TokenStream};
use quote::quote;
use syn::parse::{ParseStream, Parser};
use syn::{Error, Result};

pub fn op(keys: TokenStream, item: TokenStream) -> TokenStream {
    let private = crate::root::private();
    if let Ok(function @ syn::Item::Fn(_)) = groups::parse_item(item.clone())
        && let Some(copies) = conditions::split(&function, quote!(#private::op(#keys)))
    {
        return copies;
    }
    let expand = || {
        if has_is(&keys) {
            return function::existing(keys.clone(), item.clone());
        }
        let parsed: Keys = syn::parse2(keys.clone())?;
        match &parsed.family {
            Some(family) => Ok(quote!(#family! { [(#keys)] #item })),
            None => declare(parsed, item.clone()),
        }
    };
    expand().unwrap_or_else(|error| failure(&error, as_plain_rust(item)))
}

/// A function with no body, or with marks on its parameters, would add errors of its own.
fn as_plain_rust(item: TokenStream) -> TokenStream {
    if let Ok(Some(function::Function { item, .. })) = function::Function::read(item.clone()) {
        quote!(#item)
    } else {
        item
    }
}

pub fn op_in_family(sets: TokenStream, item: TokenStream) -> TokenStream {
    let merge = |input: ParseStream| {
        let mut merged = Keys::default();
        while !input.is_empty() {
            merged = syn::parse2::<Keys>(input.parse::<Group>()?.stream())?.over(merged);
        }
        Ok(merged)
    };
    merge
        .parse2(sets)
        .and_then(|keys| declare(keys, item.clone()))
        .unwrap_or_else(|error| failure(&error, as_plain_rust(item)))
}

pub fn op_family(keys: TokenStream, item: TokenStream) -> TokenStream {
    let private = crate::root::private();
    let syn::ItemStruct { attrs, vis, ident, .. } = match parse::unit_struct(item) {
        Ok(item) => item,
        Err(error) => return error.into_compile_error(),
    };
    let checked = syn::parse2(keys.clone()).and_then(check::family).and_then(|parent| match vis {
        syn::Visibility::Public(word) => Err(Error::new(word.span, "a family stays in its crate; write `pub(crate)`")),
        _ => Ok(parent),
    });
    // The ops of a faulty family get blank keys, so that they add no error of their own.
    let declare = |sets| quote!(#[#private::op_in_family(#sets)] $($item)*);
    let (error, call, vis) = match checked {
        Ok(Some(parent)) => (None, quote!(#parent! { [(#keys) $($own)*] $($item)* }), quote!(#vis)),
        Ok(None) => (None, declare(quote!((#keys) $($own)*)), quote!(#vis)),
        Err(error) => (Some(error.into_compile_error()), declare(quote!((prefix = "faulty"))), quote!(pub(crate))),
    };
    quote! {
        #error
        #(#attrs)*
        #[allow(unused_macros)]
        macro_rules! #ident {
            ([$($own:tt)*] $($item:tt)*) => { #call };
        }
        #[allow(unused_imports)]
        #vis use #ident;
    }
}

fn declare(mut keys: Keys, item: TokenStream) -> Result<TokenStream> {
    let Some(function) = function::Function::read(item.clone())? else {
        return check::op(keys, parse::unit_struct(item)?, false).map(expand::op);
    };
    let handle = function.handle(&mut keys)?;
    let op = check::op(keys, handle, true)?;
    Ok([function.own(op.keys.opcode.is_some()), expand::op(op)].into_iter().collect())
}
