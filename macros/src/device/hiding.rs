//! Finds a plain inherent method that hides a trait's. It has no twin, so a shadow would take the trait's for it.
//!
//! Only an impl can name the type, and only the trait knows all its methods. So a trait gets a macro of its own name,
//! which travels with it through `use`, and each impl calls that.

use super::names;
use super::twin::hidden;
use crate::root;
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use std::sync::atomic::{AtomicUsize, Ordering};
use syn::{ext::IdentExt, visit_mut::VisitMut, *};

/// The hidden function of a trait that says whether a method is hidden on `Self`.
fn hook() -> Ident {
    Ident::new("__has_plain_method", Span::call_site())
}

/// The trait's own [`hook`], for the impls that can't tell.
pub fn provided_hook(clause: TokenStream) -> TokenStream {
    let hook = hook();
    quote!(#[doc(hidden)] fn #hook(_: &str) -> bool #clause { false })
}

/// Marks a twin as that of a method of the trait at `path`.
pub fn guard(path: impl ToTokens, method: &Signature) -> TokenStream {
    let (hook, label) = (hook(), method.ident.unraw().to_string());
    quote!(.of_trait(<Self as #path>::#hook(#label)))
}

/// The macro that goes with a trait.
pub fn trait_macro(declaration: &ItemTrait) -> TokenStream {
    // Exported macros share the crate's root, whatever their modules.
    static COUNT: AtomicUsize = AtomicUsize::new(0);
    let ItemTrait { attrs, vis, ident, items, .. } = declaration;
    let unique = format_ident!("__methods_of_{ident}_{}", COUNT.fetch_add(1, Ordering::Relaxed));
    let methods = items.iter().filter_map(|item| match item {
        TraitItem::Fn(TraitItemFn { sig, .. }) if sig.receiver().is_some() => {
            let (name, label) = (&sig.ident, sig.ident.unraw().to_string());
            let key = names::key(name);
            Some(quote!(#name #label #key))
        }
        _ => None,
    });
    let hidden = hidden(attrs);
    let export = matches!(vis, Visibility::Public(_)).then(|| quote!(#[macro_export]));
    // The impl says where our macro is, since its crate may know us by another name.
    quote! {
        #hidden #export
        macro_rules! #unique {
            ([$($ask:tt)*] $name:ident, $ty:ty) => { $($ask)*!($name, $ty; #(#methods)*) };
        }
        // rustdoc would call a link to the trait ambiguous.
        #hidden #[cfg(not(doc))]
        #vis use #unique as #ident;
    }
}

/// The [`hook`] of `block`, which implements the trait at `path` or its real counterpart.
pub fn impl_hook(block: &ItemImpl, path: &Path, clause: TokenStream) -> TokenStream {
    let mut ty = (*block.self_ty).clone();
    while let Type::Group(group) = ty {
        ty = *group.elem;
    }
    let is_parameter =
        matches!(&ty, Type::Path(ty) if block.generics.type_params().any(|it| ty.path.is_ident(&it.ident)));
    if is_parameter || !matches!(ty, Type::Path(_) | Type::Array(_) | Type::Slice(_)) {
        return TokenStream::new();
    }
    let (hook, hidden) = (hook(), hidden(&[]));
    let body = if block.generics.params.iter().all(|parameter| matches!(parameter, GenericParam::Lifetime(_))) {
        Static.visit_type_mut(&mut ty);
        let (path, private) = (names::without_arguments(path), root::private());
        quote!(#path!([#private::kernel::has_plain_method] __name, #ty))
    } else {
        in_generic_impl(block)
    };
    quote!(#hidden #[cfg(not(doc))] fn #hook(__name: &str) -> bool #clause { #body })
}

/// No module could name the type, so this asks about the impl's own methods, where `Self::name` needs no annotation.
fn in_generic_impl(block: &ItemImpl) -> TokenStream {
    let Some((path, _)) =
        block.trait_.as_ref().filter(|(path, _)| path.segments.iter().all(|it| it.arguments.is_none()))
    else {
        return quote!(false);
    };
    let is_plain = |method: &&Signature| {
        method.receiver().is_some()
            && method.generics.params.is_empty()
            && !method.inputs.to_token_stream().to_string().contains("impl ")
    };
    let (private, identity) = (root::private(), quote!(::core::any::type_name_of_val));
    let arms = super::traits::methods(block).filter(|method| is_plain(&&method.sig)).map(|method| {
        let (name, conditions) = (&method.sig.ident, method.attrs.iter().filter(|it| it.path().is_ident("cfg")));
        let (label, key) = (name.unraw().to_string(), names::key(name));
        quote!(#(#conditions)* #label => {
            #identity(&Self::#name) != #identity(&<Self as #path>::#name) && !Method::<Self, #key, _>::HAS_TWIN
        })
    });
    quote!(use #private::kernel::{Method, WithoutInherentTwin as _}; match __name { #(#arms)* _ => false })
}

/// Says of each method of `block` that it has a twin. `owner` gives what tells the impl from others.
pub fn inherent_twins(block: &ItemImpl, owner: impl Fn(&Signature) -> TokenStream) -> TokenStream {
    let (private, ty, (parameters, _, where_clause)) =
        (root::private(), &block.self_ty, block.generics.split_for_impl());
    let each = super::traits::methods(block).filter(|method| method.sig.receiver().is_some()).map(|method| {
        let hidden = hidden(&[&block.attrs[..], &method.attrs].concat());
        let (key, owner) = (names::key(&method.sig.ident), owner(&method.sig));
        quote!(#hidden impl #parameters #private::kernel::InherentTwin<#key, #owner> for #ty #where_clause {})
    });
    each.collect()
}

/// Makes every lifetime `'static`.
struct Static;

impl VisitMut for Static {
    fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
        *lifetime = parse_quote!('static);
    }

    fn visit_type_reference_mut(&mut self, reference: &mut TypeReference) {
        reference.lifetime = Some(parse_quote!('static));
        self.visit_type_mut(&mut reference.elem);
    }
}
