//! The attributes of one thing in a copy, with their conditions settled.

use super::conditions::{holds, list};
use crate::rules::{self, Token};
use proc_macro2::{Delimiter, TokenStream};
use quote::quote;

const DERIVES: [&str; 9] = ["Clone", "Copy", "Debug", "Default", "Eq", "Hash", "Ord", "PartialEq", "PartialOrd"];

#[derive(Default)]
pub struct Attributes {
    /// How many tokens they are.
    pub len: usize,
    pub are_inner: bool,
    /// Those that change what code means. The others could clash with the real crate, or run its examples again.
    pub kept: TokenStream,
    pub is_removed: bool,
    /// Whether one may be a procedural macro.
    pub has_unknown: bool,
    pub path: Option<String>,
    pub keeps_macros: bool,
    pub is_exported: bool,
    pub is_no_std: bool,
}

impl Attributes {
    /// Those at the start of `tokens`.
    pub fn at(tokens: &[Token], options: &[String]) -> Self {
        let are_inner = tokens.get(1).is_some_and(|token| token.text() == "!");
        let mut attributes = Self { are_inner, ..Self::default() };
        let width = 2 + usize::from(are_inner);
        while let Some([pound, .., Token::Group(Delimiter::Bracket, _, meta)]) =
            tokens.get(attributes.len..attributes.len + width)
            && pound.text() == "#"
        {
            attributes.add(meta, options);
            attributes.len += width;
        }
        attributes
    }

    fn add(&mut self, meta: &[Token], options: &[String]) {
        let meta = rules::flattened(meta);
        let Some(name) = meta.first().map(Token::text) else { return };
        let arguments = if let Some(Token::Group(_, _, arguments)) = meta.get(1) { &arguments[..] } else { &[] };
        match name {
            "cfg" => self.is_removed |= !list(arguments).all(|predicate| holds(predicate, options)),
            "cfg_attr" if list(arguments).next().is_some_and(|predicate| holds(predicate, options)) => {
                list(arguments).skip(1).for_each(|inner| self.add(inner, options));
            }
            "test" | "bench" => self.is_removed = true,
            "path" => self.path = meta.get(2).and_then(Token::string),
            "macro_use" => self.keeps_macros = true,
            "no_std" => self.is_no_std = true,
            "macro_export" => self.is_exported = true,
            "derive" => {
                let is_of_std =
                    |path: &Vec<Token>| path.len() == 1 || path.iter().any(|it| ["core", "std"].contains(&it.text()));
                let each = list(arguments).map(rules::flattened).filter(is_of_std).filter_map(|mut path| path.pop());
                let each = each.filter(|name| DERIVES.contains(&name.text())).map(|name| rules::stream(&[name], false));
                self.kept.extend(quote!(#[derive(#(#each),*)]));
            }
            "repr" | "default" | "track_caller" => {
                let meta = rules::stream(&meta, false);
                self.kept.extend(quote!(#[#meta]));
            }
            _ => self.has_unknown |= !crate::device::attributes::is_built_in(name),
        }
    }
}
