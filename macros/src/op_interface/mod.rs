//! `#[op_interface]`.

mod check;
mod expand;

use crate::declaration::keys;
use proc_macro2::TokenStream;
use syn::parse::{ParseStream, Parser};
use syn::{Error, Item, Path, Result};

pub fn op_interface(keys: TokenStream, item: TokenStream) -> TokenStream {
    let expanded = || {
        let external = external.parse2(keys)?;
        match syn::parse2(item.clone())? {
            Item::Trait(item) => check::interface(&item).map(|()| expand::interface(item, &external)),
            other => Err(Error::new_spanned(other, "declare an interface on a trait")),
        }
    };
    expanded().unwrap_or_else(|error| [error.into_compile_error(), item].into_iter().collect())
}

/// The ops that implement it although their declarations don't say so.
fn external(input: ParseStream) -> Result<Vec<Path>> {
    let mut ops = Vec::new();
    keys::each(input, &["external"], |_, key| keys::list(input, key).map(|paths| ops = paths))?;
    Ok(ops)
}
