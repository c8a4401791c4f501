//! What a trait needs to be used as `dyn`: a table of each implementer's twins, and twins to call on the `dyn` itself.
//!
//! A trait's own twins are for sized types, so a shadow calls those of a stand-in. rustc refuses any mention of a `dyn`
//! that can't exist, so this is written only for a trait whose syntax shows that it can.

use super::twin::{Twin, generic_arguments, hidden};
use crate::device::{check, context::Context, inspect::has_tokens, inspect::last_name, names};
use crate::root::KERNEL;
use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::{ext::IdentExt, visit_mut::VisitMut, *};

/// Supertraits that any `dyn` may have, and whose methods no kernel calls.
const INERT: [&str; 7] = ["Any", "Debug", "Display", "RefUnwindSafe", "Send", "Sync", "Unpin"];

fn supertraits(declaration: &ItemTrait) -> impl Iterator<Item = &Path> {
    let paths = declaration
        .supertraits
        .iter()
        .filter_map(|it| if let TypeParamBound::Trait(it) = it { Some(&it.path) } else { None });
    paths.filter(|path| !INERT.contains(&&*last_name(path)))
}

/// Whether `tokens` hold what no method of a `dyn` can: `Self` but for its associated types, `impl`, or a macro.
fn rules_out_dyn(tokens: TokenStream) -> bool {
    has_tokens(tokens, &|rest| match rest {
        [TokenTree::Ident(word), TokenTree::Punct(first), TokenTree::Punct(_), ..] if first.as_char() == ':' => {
            word == "impl"
        }
        [TokenTree::Ident(word), ..] if word == "Self" || word == "impl" => true,
        [TokenTree::Ident(_), TokenTree::Punct(bang), ..] => bang.as_char() == '!',
        _ => false,
    })
}

fn needs_size(method: &Signature) -> bool {
    let mut predicates = method.generics.where_clause.iter().flat_map(|clause| &clause.predicates);
    predicates.any(|predicate| predicate.to_token_stream().to_string().replace(' ', "") == "Self:Sized")
}

/// Whether the trait is sure to have a `dyn`, given the `parents` that may be its supertraits.
pub fn is_dyn_compatible(declaration: &ItemTrait, parents: &[Ident]) -> bool {
    let fits = |item: &TraitItem| match item {
        TraitItem::Fn(method) if needs_size(&method.sig) => true,
        TraitItem::Fn(TraitItemFn { sig, .. }) => {
            matches!(sig.receiver(), Some(Receiver { kind: ReceiverKind::Reference(..) | ReceiverKind::Value, .. }))
                && sig.asyncness.is_none()
                && generic_arguments(&sig.generics).next().is_none()
                && sig.generics.where_clause.is_none()
                && !rules_out_dyn(sig.to_token_stream())
        }
        TraitItem::Type(TraitItemType { attrs, generics, bounds, .. }) => {
            attrs.iter().all(|it| !it.path().is_ident("cfg"))
                && generics.params.is_empty()
                && generics.where_clause.is_none()
                && !has_tokens(bounds.to_token_stream(), &|rest| rest[0].to_string() == "Self")
        }
        _ => false,
    };
    let ItemTrait { generics, supertraits: written, items, .. } = declaration;
    let header = [generics.to_token_stream(), generics.where_clause.to_token_stream(), written.to_token_stream()];
    !has_tokens(header.into_iter().collect(), &|rest| rest[0].to_string() == "Self")
        && supertraits(declaration).all(|path| path.segments.len() == 1 && parents.contains(&path.segments[0].ident))
        && items.iter().all(fits)
}

/// Whether `dyn Trait` names no other type, so that another trait's code can write it, and a method's name says all.
pub fn may_be_parent(declaration: &ItemTrait) -> bool {
    declaration.items.iter().all(|item| !matches!(item, TraitItem::Type(_)))
        && generic_arguments(&declaration.generics).next().is_none()
}

/// Whether `declaration` gets [`impls`]. Twins for types of any size would keep it from being `dyn`.
pub fn has_objects(context: &Context, declaration: &ItemTrait) -> bool {
    !context.is_library
        && !context.declared.unsized_traits.contains(&declaration.ident)
        && is_dyn_compatible(declaration, &context.declared.parent_traits)
}

/// Writes `__D` for `Self`.
struct OnObject;

impl VisitMut for OnObject {
    fn visit_path_segment_mut(&mut self, segment: &mut PathSegment) {
        if segment.ident == "Self" {
            segment.ident = format_ident!("__D");
        }
        visit_mut::visit_path_segment_mut(self, segment);
    }
}

pub fn impls(context: &Context, declaration: &ItemTrait) -> TokenStream {
    let ItemTrait { attrs, ident, generics, items, .. } = declaration;
    let (_, arguments, _) = generics.split_for_impl();
    let path = quote!(#ident #arguments);
    let lifetimes = generics.lifetimes().map(|it| &it.lifetime);
    let names = generic_arguments(generics);
    let mut object_generics = generics.clone();
    let mut bindings = Vec::new();
    for item in items {
        let TraitItem::Type(TraitItemType { ident, bounds, .. }) = item else { continue };
        let parameter = format_ident!("__{ident}");
        object_generics.params.push(parse_quote!(#parameter: #bounds));
        bindings.push(quote!(#ident = #parameter));
    }
    let bound = quote!(#ident<#(#lifetimes,)* #(#names,)* #(#bindings),*>);
    object_generics.params.insert(0, parse_quote!('__object));
    let object = quote!(dyn #bound + '__object);
    let with = |generics: &Generics, more: Vec<GenericParam>| {
        let mut generics = generics.clone();
        generics.params.extend(more);
        let (parameters, _, where_clause) = generics.split_for_impl();
        (parameters.to_token_stream(), where_clause.to_token_stream())
    };

    let methods = items.iter().filter_map(|item| if let TraitItem::Fn(method) = item { Some(method) } else { None });
    let methods = methods.filter(|TraitItemFn { sig, .. }| {
        matches!(sig.receiver(), Some(Receiver { kind: ReceiverKind::Reference(..), .. }))
            && !needs_size(sig)
            && !context.leaves_out(&sig.ident)
            && check::signature(context, sig).is_ok()
    });
    let mut entries = TokenStream::new();
    let mut twins = TokenStream::new();
    let mut keys = TokenStream::new();
    let (parameters, where_clause) = with(&object_generics, Vec::new());
    let stand_in = quote!(__StandIn<__D, #object>);
    for TraitItemFn { attrs, sig, .. } in methods {
        let conditions = hidden(attrs);
        let label = format!("{}::{}", ident.unraw(), sig.ident.unraw());
        let name = names::twin_of(&sig.ident);
        let placeholders = sig.inputs.iter().map(|_| quote!(__k::any()));
        entries.extend(quote! {
            #conditions #label => ::core::option::Option::Some(__k::described(|| <__T as #path>::#name(#(#placeholders,)* __k::UNREACHED))),
        });
        let is_mutable = matches!(sig.receiver(), Some(Receiver { kind: ReceiverKind::Reference(_, _, Some(_)), .. }));
        let mut twin = Twin::new(context, sig, name);
        OnObject.visit_signature_mut(&mut twin.signature);
        let description = quote!(__k::Function::intrinsic(__k::Intrinsic::Virtual(#label, #is_mutable)));
        twins.extend(twin.with_description(attrs, &parse_quote!(pub), description));
        let key = names::key(&sig.ident);
        keys.extend(quote! {
            #conditions impl #parameters __k::ObjectMethod<#key, ()> for #object #where_clause {
                type Object = Self;
                type StandIn<__D: ?::core::marker::Sized> = #stand_in;
            }
        });
    }
    let parents: Vec<&Path> = supertraits(declaration).collect();
    let inherited = parents.iter().enumerate().map(|(index, parent)| {
        let above = quote!(dyn #parent + '__object);
        let mut generics = object_generics.clone();
        generics.make_where_clause().predicates.push(parse_quote!(#above: __k::ObjectMethod<__KEY, __Owner>));
        let (parameters, clause) = with(&generics, vec![parse_quote!(const __KEY: u64), parse_quote!(__Owner)]);
        quote! {
            impl #parameters __k::ObjectMethod<__KEY, __k::Inherited<#index, __Owner>> for #object #clause {
                type Object = Self;
                type StandIn<__D: ?::core::marker::Sized> = <#above as __k::ObjectMethod<__KEY, __Owner>>::StandIn<__D>;
            }
        }
    });
    let (of_implementer, _) = with(&object_generics, vec![parse_quote!(__T: #bound)]);
    let (of_stand_in, _) = with(&object_generics, vec![parse_quote!(__D: ?::core::marker::Sized + #bound)]);
    let hidden = hidden(attrs);
    quote! {
        #hidden
        const _: () = {
            use #KERNEL as __k;
            pub struct __StandIn<__D: ?::core::marker::Sized, __O: ?::core::marker::Sized>(__k::Slot<__D>, __k::Slot<__O>);
            impl #of_stand_in #stand_in #where_clause { #twins }
            impl #of_implementer __k::Erases<__T> for #object #where_clause {
                const METHOD: ::core::option::Option<fn(&str) -> ::core::option::Option<__k::Function>> =
                    ::core::option::Option::Some(|__name| match __name {
                        #entries
                        _ => ::core::option::Option::None #(.or_else(|| <dyn #parents as __k::Erases<__T>>::METHOD?(__name)))*,
                    });
            }
            #keys
            #(#inherited)*
        };
    }
}
