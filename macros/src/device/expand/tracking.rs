//! `#[track_caller]`. On a method's declaration it holds for every impl, so a trait says which of its methods have it.

use super::twin::hidden;
use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::{ext::IdentExt, *};

/// The hidden function of a trait that says whether the method of a given name has the attribute.
fn hook() -> Ident {
    Ident::new("__tracks_caller", Span::call_site())
}

fn is_tracked(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| attribute.path().get_ident().is_some_and(|name| name.unraw() == "track_caller"))
}

/// The guard of a function with these `attributes`.
pub fn guard(attributes: &[Attribute]) -> Option<TokenStream> {
    is_tracked(attributes).then(|| quote!(.tracking_caller_if(true)))
}

/// The [`hook`] of `declaration`.
pub fn provided_hook(declaration: &ItemTrait, clause: TokenStream) -> TokenStream {
    let tests = declaration.items.iter().filter_map(|item| match item {
        TraitItem::Fn(TraitItemFn { attrs, sig, .. }) if is_tracked(attrs) => {
            let conditions = attrs.iter().filter(|it| it.path().is_ident("cfg"));
            let label = sig.ident.unraw().to_string();
            Some(quote!(#(#conditions)* if __name == #label { return true; }))
        }
        _ => None,
    });
    let hook = hook();
    let hidden = hidden(&[]);
    quote!(#hidden #[inline] fn #hook(__name: &str) -> bool #clause { #(#tests)* false })
}

/// The guard of `method` in an impl of the user's trait at `path`.
pub fn inherited_guard(path: &Path, method: &Signature) -> TokenStream {
    let hook = hook();
    let label = method.ident.unraw().to_string();
    quote!(.tracking_caller_if(<Self as #path>::#hook(#label)))
}

/// The same for the twin of one of `core`'s traits, of which only `Index` and `IndexMut` have the attribute.
pub fn core_guard(twin_trait: &Path) -> TokenStream {
    match twin_trait.segments.last() {
        Some(last) if last.ident == "DeviceIndex" || last.ident == "DeviceIndexMut" => {
            quote!(.tracking_caller_if(true))
        }
        _ => TokenStream::new(),
    }
}
