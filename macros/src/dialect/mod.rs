//! `#[dialect]`: lists the ops and types of an inline module in a constant, `DIALECT`.

mod check;

use crate::declaration::keys;
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Error, ForeignItemFn, Item, ItemMod, Path, Result, UseTree};

pub fn dialect(keys: TokenStream, item: TokenStream) -> TokenStream {
    let mut module = match syn::parse2::<ItemMod>(item.clone()) {
        Ok(module) if module.content.is_some() => module,
        _ => {
            let error = Error::new_spanned(&item, "put `#[dialect]` on an inline module: `mod name { .. }`");
            return [error.into_compile_error(), item].into_iter().collect();
        }
    };
    let items = &mut module.content.get_or_insert_default().1;
    let (includes, error) = match includes.parse2(keys) {
        Ok(includes) => (includes, check::names_are_unique(items).err().map(Error::into_compile_error)),
        Err(error) => (Vec::new(), Some(error.into_compile_error())),
    };
    let private = crate::root::private();
    let name = module.ident.to_string();
    let ops = declared(items, "op").map(|(conditions, op)| quote!(#conditions <#op as #private::OpHandle>::DESCRIPTOR));
    let types = declared(items, "ir_type")
        .map(|(conditions, ty)| quote!(#conditions <#ty as #private::TypeHandle>::DESCRIPTOR));
    let list = quote! {
        /// The ops and types of this module and of the dialects that it includes.
        #[allow(dead_code)]
        pub const DIALECT: &#private::Dialect =
            &#private::Dialect::new(#name, ::core::concat!(::core::module_path!(), ":", ::core::line!()), &[#(#ops),*], &[#(#types),*], &[#(#includes::DIALECT),*]);
    };
    if !items.iter().any(|item| matches!(item, Item::Use(import) if has_glob(&import.tree))) {
        items.push(Item::Verbatim(quote!(#[allow(unused_imports)] use #private::wrappers::*;)));
    }
    items.push(Item::Verbatim(list));
    quote!(#error #module)
}

/// Beside a glob of the user's, ours could make a name ambiguous or their import unused.
fn has_glob(tree: &UseTree) -> bool {
    match tree {
        UseTree::Path(path) => has_glob(&path.tree),
        UseTree::Group(group) => group.items.iter().any(has_glob),
        other => matches!(other, UseTree::Glob(_)),
    }
}

fn includes(input: ParseStream) -> Result<Vec<Path>> {
    let mut includes = Vec::new();
    keys::each(input, &["include"], |_, key| keys::list(input, key).map(|paths| includes = paths))?;
    Ok(includes)
}

/// The structs and functions that carry the attribute `marker`, each with its `#[cfg]`s.
fn declared<'a>(items: &'a [Item], marker: &'a str) -> impl Iterator<Item = (TokenStream, Ident)> {
    let is =
        |attribute: &Attribute, name: &str| attribute.path().segments.last().is_some_and(|last| last.ident == name);
    items.iter().filter_map(move |item| {
        let (attributes, name) = match item {
            Item::Struct(item) => (item.attrs.clone(), item.ident.clone()),
            Item::Fn(item) => (item.attrs.clone(), item.sig.ident.clone()),
            // A function with no body.
            Item::Verbatim(tokens) => {
                syn::parse2::<ForeignItemFn>(tokens.clone()).ok().map(|it| (it.attrs, it.sig.ident))?
            }
            _ => return None,
        };
        let is_new =
            |attribute: &Attribute| attribute.meta.require_list().is_ok_and(|it| !crate::op::has_is(&it.tokens));
        let conditions = attributes.iter().filter(|attribute| is(attribute, "cfg"));
        attributes
            .iter()
            .any(|attribute| is(attribute, marker) && is_new(attribute))
            .then(|| (quote!(#(#conditions)*), name))
    })
}
