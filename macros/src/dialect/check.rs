//! Checks that no two ops or types of a module have one name. The registry does so across modules and families.

use crate::op::prefixed;
use proc_macro2::{Ident, TokenTree};
use std::collections::HashMap;
use syn::ext::IdentExt;
use syn::{Attribute, Error, Item, LitStr, Meta, Result};

pub fn names_are_unique(items: &[Item]) -> Result<()> {
    for marker in ["op", "ir_type"] {
        let mut seen = HashMap::new();
        for (attributes, ident) in items.iter().filter_map(unconditional) {
            let is_marker = |found: &&Attribute| found.path().segments.last().is_some_and(|last| last.ident == marker);
            let Some(attribute) = attributes.iter().find(is_marker) else { continue };
            let (name, span) = match (string_key(attribute, "name"), string_key(attribute, "prefix")) {
                (Some(name), _) => (name.value(), name.span()),
                (None, Some(prefix)) => (prefixed(&prefix.value(), &ident.unraw().to_string()), ident.span()),
                (None, None) => continue,
            };
            if let Some(first) = seen.insert(name.clone(), ident) {
                return Err(Error::new(span, format!("`{first}` is also named `{name}`; rename one")));
            }
        }
    }
    Ok(())
}

/// Two items under `#[cfg]` may never be there together.
fn unconditional(item: &Item) -> Option<(&[Attribute], &Ident)> {
    let (attributes, ident) = match item {
        Item::Struct(item) => (&item.attrs, &item.ident),
        Item::Fn(item) => (&item.attrs, &item.sig.ident),
        _ => return None,
    };
    attributes.iter().all(|attribute| !attribute.path().is_ident("cfg")).then_some((attributes, ident))
}

/// The value of `key = ".."`.
fn string_key(attribute: &Attribute, key: &str) -> Option<LitStr> {
    let Meta::List(list) = &attribute.meta else { return None };
    let mut tokens = list.tokens.clone().into_iter();
    tokens.find(|token| matches!(token, TokenTree::Ident(word) if word == key))?;
    syn::parse2(tokens.nth(1)?.into()).ok()
}
