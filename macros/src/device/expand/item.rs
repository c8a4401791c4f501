//! Items: the dispatch, and free functions.

use super::twin::{Twin, hidden};
use super::{data, module, namesakes, traits, unions};
use crate::device::{attributes, context::Context, names};
use crate::root::KERNEL;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::*;

/// `item` and its twins. Kinds of item that need none come back as they are.
pub fn expand(context: &Context, item: Item) -> Result<TokenStream> {
    let context = &context.below(attributes::of_container(&item));
    match item {
        Item::Fn(function) if function.sig.receiver().is_some() => {
            Err(Error::new(function.sig.ident.span(), "`#[device]` can't go on a method; put it on the whole `impl`"))
        }
        Item::Fn(function) if let Some(name) = namesakes::twin_of(&function) => {
            let mut twin = Twin::new(context, &function.sig, name);
            twin.guards = twin.only_for_its_function();
            let twin = twin.define(&function.attrs, &parse_quote!(pub), &function.block);
            let marker = marker(&function);
            Ok(quote!(#function #marker #twin))
        }
        Item::Fn(function) if !has_own_macro(&function.attrs) => {
            let hidden = hidden(&function.attrs);
            let visibility = &function.vis;
            let name = &function.sig.ident;
            let twin = free_twin(context, &function);
            let marker = marker(&function);
            let registration =
                Twin::new(context, &function.sig, names::free_twin(name.span())).registration(&function.attrs);
            Ok(quote!(#function #marker #hidden #visibility struct #name {} #hidden impl #name { #twin } #registration))
        }
        Item::Struct(data) if !has_own_macro(&data.attrs) => data::expand(context, &data.into()),
        Item::Enum(data) if !has_own_macro(&data.attrs) => data::expand(context, &data.into()),
        Item::Union(union) if !has_own_macro(&union.attrs) => unions::expand(context, union),
        Item::Impl(block) if !has_own_macro(&block.attrs) => Ok(traits::expand_impl(context, block)),
        Item::Trait(declaration) if !has_own_macro(&declaration.attrs) => {
            Ok(traits::expand_trait(context, declaration))
        }
        Item::Mod(module) if !has_own_macro(&module.attrs) && !is_for_tests(&module.attrs) => {
            module::expand(context, module)
        }
        other => Ok(other.into_token_stream()),
    }
}

/// The same for an item in a function's body. A mistake in it goes to the context.
pub fn expand_nested(context: &Context, item: &Item) -> TokenStream {
    expand(&Context { is_entry: false, is_in_body: true, ..context.clone() }, item.clone()).unwrap_or_else(|error| {
        context.report(error);
        item.to_token_stream()
    })
}

/// The twin of a free function, for the `impl` of the struct that has its name.
pub fn free_twin(context: &Context, function: &ItemFn) -> TokenStream {
    let mut twin = Twin::new(context, &function.sig, names::free_twin(function.sig.ident.span()));
    twin.may_have_helper = true;
    twin.guards = twin.only_for_its_function();
    let check = twin.forced_check(&function.attrs);
    let twin = twin.define(&function.attrs, &parse_quote!(pub), &function.block);
    quote!(#twin #check)
}

/// Tells the shadows in a function's scope that its struct is there.
pub fn marker(function: &ItemFn) -> TokenStream {
    if crate::editor::is_running() {
        return TokenStream::new();
    }
    let hidden = hidden(&function.attrs);
    let marker = names::marker_of(&function.sig.ident);
    quote!(#hidden use #KERNEL::twin_by_name as #marker;)
}

/// Whether an item inside a `#[device]` module is left to its own attribute.
pub fn has_own_macro(attributes: &[Attribute]) -> bool {
    let mut names = attributes.iter().filter_map(|attribute| attribute.path().segments.last());
    names.any(|name| ["device", "kernel", "vertex", "fragment", "op", "test"].iter().any(|own| name.ident == own))
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    let conditions = attributes.iter().filter(|attribute| attribute.path().is_ident("cfg"));
    conditions.filter_map(|attribute| attribute.parse_args::<Ident>().ok()).any(|condition| condition == "test")
}
