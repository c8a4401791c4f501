//! Inline modules.

use super::{item, marked_macro, namesakes};
use crate::device::context::Context;
use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::*;

pub fn expand(context: &Context, mut module: ItemMod) -> Result<TokenStream> {
    let Some((_, items)) = &mut module.content else {
        let message = "`#[device]` can't see into another file; write `spirula::device_mod!(mod name;);`";
        return Err(Error::new(module.ident.span(), message));
    };
    namesakes::arrange(items, |_| true);
    let context = inside(context, items);
    let called_for_items = marked_macro::called_for_items(items);
    for item in items {
        *item = Item::Verbatim(match &*item {
            Item::Macro(definition @ ItemMacro { ident: Some(name), attrs, .. }) if !item::has_own_macro(attrs) => {
                marked_macro::in_module(definition.clone(), called_for_items.contains(name))
            }
            other => item::expand(&context, other.clone())?,
        });
    }
    Ok(module.into_token_stream())
}

/// The context of the `items` of a module.
pub fn inside(context: &Context, items: &[Item]) -> Context {
    let own_types = items.iter().filter_map(|item| match item {
        Item::Struct(ItemStruct { attrs, ident, generics, .. })
        | Item::Enum(ItemEnum { attrs, ident, generics, .. })
        | Item::Union(ItemUnion { attrs, ident, generics, .. })
            if !attrs.iter().any(|attribute| attribute.path().is_ident("cfg")) =>
        {
            let (parameters, arguments, where_clause) = generics.split_for_impl();
            Some::<ItemImpl>(parse_quote!(impl #parameters #ident #arguments #where_clause {}))
        }
        _ => None,
    });
    Context {
        declared: context.declared.with(items).into(),
        own_types: own_types.collect(),
        is_in_module: true,
        ..context.clone()
    }
}
