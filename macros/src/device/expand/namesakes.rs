//! A function beside a module of its name, as in `mod f; pub use f::f;`.
//!
//! The function's struct would clash with that module, so the module takes its place and holds the twin.

use super::twin::hidden;
use crate::device::names::{free_twin, imported_names};
use proc_macro2::Span;
use quote::format_ident;
use syn::{ext::IdentExt, *};

const REASON: &str = "spirula::namesake";

fn note() -> Attribute {
    parse_quote!(#[allow(unused_labels, reason = #REASON)])
}

fn is_noted(attributes: &[Attribute]) -> bool {
    let mut lists = attributes.iter().filter_map(|attribute| attribute.meta.require_list().ok());
    lists.any(|list| list.path.is_ident("allow") && list.tokens.to_string().contains(REASON))
}

/// The name of the twin of `function`, if it has no struct.
pub fn twin_of(function: &ItemFn) -> Option<Ident> {
    is_noted(&function.attrs).then(|| format_ident!("__twin_of_{}", function.sig.ident.unraw()))
}

fn imported(items: &[Item]) -> Vec<Ident> {
    items.iter().flat_map(|it| if let Item::Use(it) = it { imported_names(&it.tree) } else { Vec::new() }).collect()
}

/// Makes each module among `items` the home of the twin of a function that has its name there, if that `has_twin`.
pub fn arrange(items: &mut [Item], has_twin: impl Fn(&Ident) -> bool) {
    let imported = imported(items);
    for index in 0..items.len() {
        let Item::Mod(ItemMod { ident: name, content: Some(_), .. }) = &items[index] else { continue };
        let Some(name) = Some(name.clone()).filter(&has_twin) else { continue };
        let outer = host(items, &name, parse_quote!(super));
        let Item::Mod(module) = &mut items[index] else { continue };
        if outer.is_empty() && imported.contains(&name) { host_own(module) } else { open(module, outer) }
    }
}

/// Notes each module among `items` that is in another file, and whose name is imported here too.
pub fn note_files(items: &mut [Item]) {
    let imported = imported(items);
    for item in items {
        if let Item::Mod(ItemMod { attrs, ident, content: None, .. }) = item {
            attrs.extend(imported.contains(ident).then(note));
        }
    }
}

/// Goes on with such a module, once its file has been read.
pub fn arrange_in_file(module: &mut ItemMod) {
    if is_noted(&module.attrs) {
        host_own(module);
    }
}

fn host_own(module: &mut ItemMod) {
    let imports = module.content.as_mut().map(|(_, inner)| host(inner, &module.ident, parse_quote!(self)));
    open(module, imports.unwrap_or_default());
}

/// Adds the `imports` of twins to `module`, and lets all callers of the function see them.
fn open(ItemMod { attrs, vis, ident, content, .. }: &mut ItemMod, imports: Vec<Item>) {
    let Some((_, inner)) = content.as_mut().filter(|_| !imports.is_empty()) else { return };
    let hidden = hidden(&[]);
    inner.extend(imports);
    // Its own code may call the function by its bare name.
    inner.push(Item::Verbatim(quote::quote!(#hidden use super::#ident::{self};)));
    if !matches!(vis, Visibility::Public(_)) {
        *vis = parse_quote!(pub);
        attrs.extend([parse_quote!(#[doc(hidden)]), parse_quote!(#[allow(unreachable_pub)])]);
    }
}

/// Notes each function `name` among `items`, and gives the imports of their twins from the module at `home`.
fn host(items: &mut [Item], name: &Ident, home: Path) -> Vec<Item> {
    let each = |item: &mut Item| match item {
        Item::Fn(function) if function.sig.ident == *name && !super::item::has_own_macro(&function.attrs) => {
            function.attrs.push(note());
            let hidden = hidden(&function.attrs);
            let twin = twin_of(function);
            let alias = free_twin(Span::call_site());
            Some(Item::Verbatim(quote::quote!(#hidden pub use #home::#twin as #alias;)))
        }
        _ => None,
    };
    items.iter_mut().filter_map(each).collect()
}
