//! A struct or enum as a kernel's parameter: behind `&`, or with buffers in its fields.

use crate::device::{compound::Scope, context::Context, inspect::has_tokens};
use proc_macro2::{TokenStream, TokenTree};
use quote::{format_ident, quote};
use syn::{ext::IdentExt, *};

/// Impls that hold if the type's fields allow. By value, a type with no lifetime needs none of its own.
pub fn impls(context: &Context, input: &DeriveInput) -> Option<TokenStream> {
    match &input.data {
        _ if context.is_library => None,
        _ if input.generics.lifetimes().next().is_none() => by_reference(input),
        Data::Struct(data) if context.copy.is_none() => Some(compound(input, &data.fields)),
        _ => None,
    }
}

fn by_reference(input: &DeriveInput) -> Option<TokenStream> {
    let name = &input.ident;
    let arguments = input.generics.split_for_impl().1;
    let mut generics = input.generics.clone();
    generics.type_params_mut().for_each(|parameter| parameter.bounds.push(parse_quote!('static)));
    generics.make_where_clause().predicates.push(parse_quote!(for<'__lazy> #name #arguments: __k::Element));
    let (parameters, _, where_clause) = generics.split_for_impl();
    // In this impl `Self` is the reference, so such a bound would mean something else.
    if has_tokens(quote!(#parameters #where_clause), &|rest| matches!(&rest[0], TokenTree::Ident(it) if it == "Self")) {
        return None;
    }
    Some(quote! {
        #[diagnostic::do_not_recommend]
        impl #parameters __k::Parameter for &#name #arguments #where_clause {
            const TYPE: __k::ParameterType = __k::ParameterType::Value(<Self as __k::DeviceType>::LAYOUT);
            type Argument<'__launch> = &'__launch #name #arguments;
            #[inline]
            fn erase<'__launch>(__value: Self::Argument<'__launch>) -> __k::Argument<'__launch> {
                __k::Argument::of::<#name #arguments>(__value)
            }
        }
    })
}

/// The struct that a launch takes, whose fields are the arguments for those of `input`, and the impl that leads to it.
///
/// That struct is generic in each field, which keeps it covariant. The impl gives each field's type a new name, since
/// an associated type can't mention a private one.
fn compound(input: &DeriveInput, fields: &Fields) -> TokenStream {
    let scope = Scope { generics: &input.generics, is_parameter: false };
    let types = fields.iter().map(|field| scope.part(&field.ty));
    let parts: Vec<_> = (0..fields.len()).map(|index| format_ident!("__Part{index}")).collect();
    let mut generics = input.generics.clone();
    generics.params.extend(parts.iter().map::<GenericParam, _>(|part| parse_quote!(#part: __k::CompoundParameter)));
    generics.make_where_clause().predicates.push(parse_quote!((#(#types,)*): __k::Same<Type = (#(#parts,)*)>));
    let (parameters, _, where_clause) = generics.split_for_impl();

    let name = &input.ident;
    let arguments = input.generics.split_for_impl().1;
    // rustc shows this name to one who passes the struct itself.
    let argument = format_ident!("WriteSpirulaArgumentOf{}", name.unraw());
    let declarations = fields
        .iter()
        .zip(&parts)
        .map(|(Field { vis, ident, colon_token, .. }, ty)| quote!(#vis #ident #colon_token #ty));
    let body = match fields {
        Fields::Named(_) => quote!({ #(#declarations),* }),
        _ => quote!((#(#declarations),*);),
    };
    let sealing = input.attrs.iter().filter(|attribute| attribute.path().is_ident("non_exhaustive"));
    let members = fields.members();
    quote! {
        #[derive(::core::clone::Clone, ::core::marker::Copy)]
        #(#sealing)*
        pub struct #argument<#(#parts),*> #body

        #[diagnostic::do_not_recommend]
        impl #parameters __k::CompoundParameter for #name #arguments #where_clause {
            const COMPOUND: &'static __k::Compound =
                &__k::Compound::Struct(<Self as __k::Shaped>::SHAPE, &[#(#parts::COMPOUND),*]);
            type Argument<'__launch> = #argument<#(#parts::Argument<'__launch>),*>;
            fn flatten<'__launch: '__list, '__list>(
                __value: Self::Argument<'__launch>,
                __plain: &mut ::std::vec::Vec<__k::Argument<'__list>>,
            ) {
                #(#parts::flatten(__value.#members, __plain);)*
            }
        }
    }
}
