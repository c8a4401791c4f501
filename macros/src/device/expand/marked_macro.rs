//! A marked `macro_rules!`. It gains a rule that hands its rules to [`fetch`], and the items that it writes are marked.

use super::{fetch, item, twin::hidden};
use crate::device::{inspect::has_tokens, parse::groups};
use crate::root;
use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use std::collections::HashSet;
use syn::*;

/// The name of a macro that doesn't exist. It carries what a `macro_rules!` wrote back to `#[device]`.
pub const GENERATED: &str = "__generated_items";

const DECLARATIONS: [&str; 6] = ["struct", "enum", "impl", "trait", "mod", "macro_rules"];

/// A macro of a `#[device]` module, which knows whether it is called where a module's items stand.
pub fn in_module(definition: ItemMacro, is_called_for_items: bool) -> TokenStream {
    let declares = |word: &Ident| word == "fn" || DECLARATIONS.iter().any(|it| word == it);
    expand(definition, |body| is_called_for_items && words(body).iter().any(declares))
}

/// A macro whose calls are not in sight. A rule is taken to write a module's items if it can't be writing anything else.
pub fn anywhere(definition: ItemMacro) -> TokenStream {
    expand(definition, |body| {
        let words = words(body.clone());
        let first = words.iter().find(|word| *word != "pub" && *word != "unsafe");
        let begins_with_item = first.is_some_and(|word| {
            DECLARATIONS.iter().chain(&["fn", "const", "static", "type", "use"]).any(|it| word == it)
        });
        let ends_with_item = match body.clone().into_iter().last() {
            Some(TokenTree::Group(last)) => last.delimiter() == Delimiter::Brace,
            other => matches!(other, Some(TokenTree::Punct(_))),
        };
        let has = |names: &[&str]| words.iter().any(|word| names.iter().any(|name| word == name));
        let is_self = |rest: &[_]| matches!(&rest[0], TokenTree::Ident(word) if word == "self" || word == "Self");
        let writes_methods = !has(&DECLARATIONS) && has_tokens(body, &is_self);
        begins_with_item && ends_with_item && (has(&DECLARATIONS) || has(&["fn"])) && !has(&["let"]) && !writes_methods
    })
}

fn expand(mut definition: ItemMacro, writes_items: impl Fn(TokenStream) -> bool) -> TokenStream {
    let private = root::private();
    let carrier = Ident::new(GENERATED, Span::call_site());
    let rules = std::mem::take(&mut definition.mac.tokens);
    let mut follows_arrow = false;
    let each = |token: TokenTree| {
        let is_arrow = matches!(&token, TokenTree::Punct(punct) if punct.as_char() == '>');
        match (std::mem::replace(&mut follows_arrow, is_arrow), token) {
            (true, TokenTree::Group(body)) if writes_items(body.stream()) => {
                let items = body.stream();
                Group::new(Delimiter::Brace, quote!(#[#private::device] #carrier! { #items })).into()
            }
            (_, other) => other,
        }
    };
    if crate::editor::is_running() {
        definition.mac.tokens = rules.into_iter().map(each).collect();
        return definition.into_token_stream();
    }
    definition.mac.tokens = fetch::rule(rules.clone());
    definition.mac.tokens.extend(rules.into_iter().map(each));
    let hidden = hidden(&definition.attrs);
    let marker = definition.ident.as_ref().map(fetch::marker_of);
    quote!(#definition #hidden macro_rules! #marker { ($($call:tt)*) => { $($call)* }; })
}

/// The words of a rule that stand in no group but a repetition, and are no variables.
fn words(body: TokenStream) -> Vec<Ident> {
    let mut follows_dollar = false;
    let each = |token: TokenTree| {
        let is_dollar = matches!(&token, TokenTree::Punct(punct) if punct.as_char() == '$');
        match (std::mem::replace(&mut follows_dollar, is_dollar), token) {
            (true, TokenTree::Group(repeated)) => words(repeated.stream()),
            (false, TokenTree::Ident(word)) => vec![word],
            _ => Vec::new(),
        }
    };
    body.into_iter().flat_map(each).collect()
}

/// The macros that are called among `items` or those of an inner module, and those that their rules call in turn.
pub fn called_for_items(items: &[Item]) -> HashSet<Ident> {
    let mut called = HashSet::new();
    for item in items {
        match item {
            Item::Macro(call) => called.extend(call.mac.path.get_ident().cloned()),
            Item::Mod(ItemMod { content: Some((_, inner)), .. }) => called.extend(called_for_items(inner)),
            _ => {}
        }
    }
    loop {
        let count = called.len();
        for item in items {
            if let Item::Macro(ItemMacro { ident: Some(name), mac, .. }) = item
                && called.contains(name)
            {
                let stream = |token| if let TokenTree::Group(group) = token { Some(group.stream()) } else { None };
                called.extend(mac.tokens.clone().into_iter().filter_map(stream).skip(1).step_by(2).flat_map(words));
            }
        }
        if called.len() == count {
            return called;
        }
    }
}

/// The items in a call of [`GENERATED`], each with the attribute if it can have it.
pub fn generated_items(carrier: &Macro) -> Result<TokenStream> {
    let private = root::private();
    let each = |item: Item| match &item {
        Item::Fn(ItemFn { attrs, .. })
        | Item::Struct(ItemStruct { attrs, .. })
        | Item::Enum(ItemEnum { attrs, .. })
        | Item::Union(ItemUnion { attrs, .. })
        | Item::Impl(ItemImpl { attrs, .. })
        | Item::Trait(ItemTrait { attrs, .. })
        | Item::Mod(ItemMod { attrs, content: Some(_), .. })
        | Item::Macro(ItemMacro { attrs, ident: Some(_), .. })
            if !item::has_own_macro(attrs) =>
        {
            quote!(#[#private::device] #item)
        }
        _ => item.into_token_stream(),
    };
    let mut file: File = carrier.parse_body()?;
    file.items.iter_mut().for_each(groups::parenthesise);
    Ok(file.items.into_iter().map(each).collect())
}
