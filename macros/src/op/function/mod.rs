//! An op on a `fn`. It declares a new op by its signature, or with `is` it gives a signature to one that exists.

mod declare;
mod signature;
mod twins;

use crate::declaration::keys;
use proc_macro2::{TokenStream, TokenTree};
pub use signature::Function;
use syn::parse::{ParseStream, Parser};
use syn::{Error, Result, Token, Type};
pub use twins::in_library;

/// Whether `is` is among the keys of an `#[op]`.
pub fn has_is(keys: &TokenStream) -> bool {
    let tokens: Vec<_> = keys.clone().into_iter().collect();
    let mut entries = tokens.split(|token| matches!(token, TokenTree::Punct(mark) if mark.as_char() == ','));
    entries.any(|entry| matches!(entry, [TokenTree::Ident(key), ..] if key == "is"))
}

/// `#[op(is = ..)]`.
pub fn existing(keys: TokenStream, item: TokenStream) -> Result<TokenStream> {
    let op = only_is.parse2(keys)?;
    match Function::read(item.clone())? {
        Some(function) => function.existing(&op),
        None => Err(Error::new_spanned(op, "`is` gives an op a Rust signature, so it goes on a `fn`")),
    }
}

fn only_is(input: ParseStream) -> Result<Type> {
    let mut op = None;
    while !input.is_empty() {
        let key: syn::Ident = input.parse()?;
        if key != "is" || op.is_some() {
            return Err(Error::new(key.span(), format!("with `is`, all else comes from that op; remove this `{key}`")));
        }
        op = keys::value(input, &key)?;
        input.parse::<Option<Token![,]>>()?;
    }
    op.ok_or_else(|| input.error("write `is = ..`"))
}
