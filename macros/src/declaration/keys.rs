//! Reads the `key = value` and `key(a, b)` lists inside an attribute.

use proc_macro2::Ident;
use syn::parse::{Parse, ParseStream};
use syn::{Error, Result, Token, parenthesized};

/// Calls `read` after each key, which is one of `known` and comes once.
pub fn each(input: ParseStream, known: &[&str], mut read: impl FnMut(&str, &Ident) -> Result<()>) -> Result<()> {
    let mut seen = Vec::new();
    while !input.is_empty() {
        let key: Ident =
            input.parse().map_err(|error| Error::new(error.span(), format!("expected a key: {}", one_of(known))))?;
        let name = key.to_string();
        if !known.contains(&name.as_str()) {
            return Err(Error::new(key.span(), format!("unknown key `{name}`; {}", advice(&name, known))));
        }
        if seen.contains(&name) {
            return Err(Error::new(key.span(), format!("`{name}` is given twice; remove one")));
        }
        read(&name, &key)?;
        seen.push(name);
        if !input.is_empty() {
            input.parse::<Token![,]>()?;
        }
    }
    Ok(())
}

pub fn value<T: Parse>(input: ParseStream, key: &Ident) -> Result<Option<T>> {
    input.parse::<Token![=]>().map_err(|_| Error::new(key.span(), format!("write `{key} = ..`")))?;
    input.parse().map(Some)
}

pub fn group<T>(input: ParseStream, key: &Ident, read: impl FnOnce(ParseStream) -> Result<T>) -> Result<T> {
    if !input.peek(syn::token::Paren) {
        return Err(Error::new(key.span(), format!("write `{key}(..)`")));
    }
    let content;
    parenthesized!(content in input);
    read(&content)
}

pub fn list<T: Parse>(input: ParseStream, key: &Ident) -> Result<Vec<T>> {
    group(input, key, |content| Ok(content.parse_terminated(T::parse, Token![,])?.into_iter().collect()))
}

/// What to write in place of `wrong`: the nearest of `known` if one is near, or else all of them.
pub fn advice(wrong: &str, known: &[impl AsRef<str>]) -> String {
    let nearest = known.iter().map(|name| (strsim::levenshtein(wrong, name.as_ref()), name.as_ref())).min();
    match nearest {
        Some((distance, name)) if distance <= wrong.len().div_ceil(3) => format!("did you mean `{name}`?"),
        Some(_) => format!("use {}", one_of(known)),
        None => "remove it".to_owned(),
    }
}

fn one_of(names: &[impl AsRef<str>]) -> String {
    let names: Vec<_> = names.iter().map(|name| format!("`{}`", name.as_ref())).collect();
    if let [only] = names.as_slice() { only.clone() } else { format!("one of {}", names.join(", ")) }
}
