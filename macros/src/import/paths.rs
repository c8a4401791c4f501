//! What a crate's code means by the root of a path, and by the words that a later edition has taken.
//!
//! A copy is a module in the latest edition, and doesn't know its own path. So each root becomes a row of `super`s.

use super::{DEPENDENCIES, load::Loader};
use crate::rules::{LeafKind, Token, stream};
use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use quote::{format_ident, quote};

const HOME: &str = "__crate_";

/// What stands for `$crate` in the macros of a package.
pub fn home(package: usize) -> String {
    format!("{HOME}{package}")
}

pub fn package_of_home(word: &str) -> Option<usize> {
    word.strip_prefix(HOME)?.parse().ok()
}

fn is_of_std(name: &str) -> bool {
    ["std", "core", "alloc"].contains(&name)
}

fn is_later_keyword(word: &str, edition: u16) -> bool {
    word == "gen" && edition < 2024 || ["async", "await", "try"].contains(&word) && edition < 2018
}

/// `tokens`, where each name that an edition after `edition` has taken is raw.
pub fn with_raw_keywords(tokens: TokenStream, edition: u16) -> TokenStream {
    let each = |token| match token {
        TokenTree::Ident(word) if is_later_keyword(&word.to_string(), edition) => {
            Ident::new_raw(&word.to_string(), word.span()).into()
        }
        TokenTree::Group(group) => Group::new(group.delimiter(), with_raw_keywords(group.stream(), edition)).into(),
        other => other,
    };
    tokens.into_iter().map(each).collect()
}

impl Loader<'_> {
    pub fn dependency(&self, name: &str) -> Option<usize> {
        self.at.dependencies.iter().find(|(own, _)| own == name).map(|&(_, index)| index)
    }

    fn root_of(&mut self, package: usize) -> TokenStream {
        let is_own = package == self.at.package;
        let steps = self.at.depth + if is_own || self.at.package == 0 { 0 } else { 2 };
        let supers = (0..steps).map(|_| quote!(super));
        let top = if steps == 0 { quote!(self) } else { quote!(#(#supers)::*) };
        if is_own {
            return top;
        }
        self.crates[package].is_named = true;
        let [all, name] = [DEPENDENCIES, &self.packages[package].name].map(|name| format_ident!("{name}"));
        quote!(#top::#all::#name)
    }

    /// What stands for the first few of `tokens`, and how many those are. `before` is what was written so far.
    pub fn for_this_crate(&mut self, tokens: &[Token], before: &[Token]) -> Option<(TokenStream, usize)> {
        let text = |index: usize| tokens.get(index).map_or("", Token::text);
        let own = self.at.package;
        let edition = self.packages[own].edition;
        let previous = before.last().map_or("", Token::text);
        let continues_path = before.last().is_some_and(|last| {
            last.is_name()
                || matches!(last, Token::Fragment(..))
                || [">", ">>", "Self", "self", "super"].contains(&previous)
        });
        let begins_path = previous != "::" && (text(1) == "::" || previous == "use");
        Some(match text(0) {
            "extern" if text(1) == "crate" => {
                let len = tokens.iter().position(|token| token.text() == ";")?;
                self.crates[own].is_no_std &= text(2) != "std";
                let alias = stream(&tokens[len - 1..len], false);
                let path = match text(2) {
                    name if is_of_std(name) && len == 3 => quote!({}),
                    name if is_of_std(name) => quote!(::std as #alias),
                    name if let Some(package) = self.dependency(name) => {
                        self.at.dependencies.push((text(len - 1).to_owned(), package));
                        let root = self.root_of(package);
                        quote!(#root as #alias)
                    }
                    _ => quote!({}),
                };
                (quote!(use #path), len)
            }
            "pub"
                if matches!(tokens.get(1), Some(Token::Group(Delimiter::Parenthesis, _, inner))
                if inner.len() == 1 && inner[0].text() == "crate") =>
            {
                let root = self.root_of(own);
                (quote!(pub(in #root)), 2)
            }
            "crate" => (self.root_of(own), 1),
            "alloc" if begins_path && !self.at.modules.iter().any(|it| it == "alloc") => (quote!(std), 1),
            "::" if !continues_path && text(1) == "alloc" => (quote!(::std), 2),
            "::" if !continues_path && let Some(package) = self.dependency(text(1)) => (self.root_of(package), 2),
            "::" if !continues_path && edition == 2015 && !is_of_std(text(1)) && text(1) != "<" => {
                let root = self.root_of(own);
                (quote!(#root::), 1)
            }
            // The paths of an import's list go on from what stands before it.
            "::" if let Some(Token::Group(Delimiter::Brace, _, list)) = tokens.get(1) => {
                let list = with_raw_keywords(stream(list, false), edition);
                (quote!(::{ #list }), 2)
            }
            word if let Some(package) = package_of_home(word) => (self.root_of(package), 1),
            word if begins_path
                && !self.at.modules.iter().any(|module| module == word)
                && let Some(package) = self.dependency(word) =>
            {
                (self.root_of(package), 1)
            }
            word if previous == "use"
                && edition == 2015
                && (tokens[0].is_name() || word == "*")
                && !is_of_std(word) =>
            {
                let [root, name] = [self.root_of(own), stream(&tokens[..1], false)];
                (quote!(#root::#name), 1)
            }
            "try" if edition == 2015 && text(1) == "!" => {
                let operand = stream(&crate::rules::Expander::expand(self, tokens.get(2..3)?), true);
                (quote!(#operand?), 3)
            }
            word if tokens[0].is(LeafKind::Word) && is_later_keyword(word, edition) => {
                (with_raw_keywords(stream(&tokens[..1], false), edition), 1)
            }
            _ => return None,
        })
    }
}
