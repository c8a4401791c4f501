//! Inline modules: what their items tell about each other, and the items that their own macros write.

use super::item;
use crate::device::{context::Context, parse::groups};
use crate::root;
use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::*;

pub fn expand(context: &Context, mut module: ItemMod) -> Result<TokenStream> {
    let Some((_, items)) = &mut module.content else {
        let message = "`#[device]` can't see into another file; put it on the items in that file";
        return Err(Error::new(module.ident.span(), message));
    };
    let mut context = Context { core_names: Vec::new(), ..context.clone() };
    let mut invoked = Vec::new();
    let mut own_types: Vec<ItemImpl> = Vec::new();
    for item in items.iter() {
        match item {
            Item::Trait(declaration) => context.own_traits.push(declaration.ident.clone()),
            Item::Impl(ItemImpl { trait_: Some((path, _)), self_ty, .. }) if matches!(**self_ty, Type::Slice(_)) => {
                context.slice_traits.extend(path.segments.last().map(|last| last.ident.clone()));
            }
            Item::Use(ItemUse { tree: UseTree::Path(path), .. }) if path.ident == "core" || path.ident == "std" => {
                imported(&path.tree, &path.ident, &mut context.core_names);
            }
            Item::Struct(ItemStruct { attrs, ident, generics, .. })
            | Item::Enum(ItemEnum { attrs, ident, generics, .. })
                if !attrs.iter().any(|attribute| attribute.path().is_ident("cfg")) =>
            {
                let (parameters, arguments, where_clause) = generics.split_for_impl();
                own_types.push(parse_quote!(impl #parameters #ident #arguments #where_clause {}));
            }
            Item::Macro(call) => invoked.extend(call.mac.path.get_ident().cloned()),
            _ => {}
        }
    }
    context.own_types = own_types.into();
    for item in items {
        match item {
            Item::Macro(ItemMacro { ident: Some(name), mac, .. }) if invoked.contains(name) => {
                mac.tokens = with_marked_items(std::mem::take(&mut mac.tokens));
            }
            _ => *item = Item::Verbatim(item::expand(&context, item.clone())?),
        }
    }
    Ok(module.into_token_stream())
}

fn imported(tree: &UseTree, parent: &Ident, names: &mut Vec<Ident>) {
    match tree {
        UseTree::Path(path) => imported(&path.tree, &path.ident, names),
        UseTree::Name(UseName { ident }) => names.push(if ident == "self" { parent } else { ident }.clone()),
        UseTree::Rename(renamed) => names.push(renamed.rename.clone()),
        UseTree::Group(group) => group.items.iter().for_each(|tree| imported(tree, parent, names)),
        UseTree::Glob(_) => {}
    }
}

/// The name of a macro that doesn't exist. It carries what a `macro_rules!` wrote back to `#[device]`.
pub const GENERATED: &str = "__generated_items";

/// The rules of a `macro_rules!`, where each that writes items passes them through `#[device]`.
fn with_marked_items(rules: TokenStream) -> TokenStream {
    let private = root::private();
    let carrier = Ident::new(GENERATED, Span::call_site());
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
    rules.into_iter().map(each).collect()
}

fn writes_items(body: TokenStream) -> bool {
    let mut follows_dollar = false;
    body.into_iter().any(|token| {
        let is_dollar = matches!(&token, TokenTree::Punct(punct) if punct.as_char() == '$');
        match (std::mem::replace(&mut follows_dollar, is_dollar), token) {
            (true, TokenTree::Group(repeated)) => writes_items(repeated.stream()),
            (false, TokenTree::Ident(word)) => ["fn", "struct", "enum", "impl", "trait"].iter().any(|it| word == it),
            _ => false,
        }
    })
}

/// The items in a call of [`GENERATED`], each with the attribute if it can have it.
pub fn generated_items(carrier: &Macro) -> Result<TokenStream> {
    let private = root::private();
    let each = |item: Item| match &item {
        Item::Fn(ItemFn { attrs, .. })
        | Item::Struct(ItemStruct { attrs, .. })
        | Item::Enum(ItemEnum { attrs, .. })
        | Item::Impl(ItemImpl { attrs, .. })
        | Item::Trait(ItemTrait { attrs, .. })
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
