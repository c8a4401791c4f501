//! Checks that each method of an interface can be a plain function pointer.

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::{Error, GenericParam, ItemTrait, Result, Signature, TraitItem};

pub fn interface(item: &ItemTrait) -> Result<()> {
    if !item.generics.params.is_empty() || !item.supertraits.is_empty() || item.unsafety.is_some() {
        return Err(Error::new(item.ident.span(), "an interface has no generics or supertraits, and is not `unsafe`"));
    }
    item.items.iter().try_for_each(|item| match item {
        TraitItem::Fn(method) => signature(&method.sig),
        other => Err(Error::new_spanned(other, "an interface has only methods; write this as a method")),
    })
}

fn signature(signature: &Signature) -> Result<()> {
    let receiver = signature.receiver().map(|receiver| receiver.to_token_stream().to_string());
    if !matches!(receiver.as_deref(), Some("self" | "mut self")) {
        let span = signature.inputs.first().map_or(signature.ident.span(), Spanned::span);
        return Err(Error::new(span, "a method of an interface takes `self` by value, since a handle is `Copy`"));
    }
    let generic = signature.generics.params.iter().find(|param| !matches!(param, GenericParam::Lifetime(_)));
    let unusable = generic.map(Spanned::span).or_else(|| first_unusable_word(signature.to_token_stream()));
    let message = "each op has one function for this method, so it can't be generic, `async` or `unsafe`, or name `Self`; \
                   take a `&dyn Trait` or an `Op`";
    unusable.map_or(Ok(()), |span| Err(Error::new(span, message)))
}

fn first_unusable_word(tokens: TokenStream) -> Option<Span> {
    tokens.into_iter().find_map(|token| match token {
        TokenTree::Ident(word) => ["Self", "impl", "async", "unsafe"].iter().any(|it| word == it).then(|| word.span()),
        TokenTree::Group(group) => first_unusable_word(group.stream()),
        _ => None,
    })
}
