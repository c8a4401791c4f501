//! A struct or enum in a device's memory: its layout, and its conversion to and from bytes.

use super::data::{DataVariant, bounded};
use proc_macro2::TokenStream;
use quote::quote;
use syn::*;

/// The impls of `DeviceType` and `Element`, which hold if every field is a `DeviceType`.
pub fn impls(input: &DeriveInput, cases: &[DataVariant]) -> TokenStream {
    let name = &input.ident;
    let is_enum = matches!(input.data, Data::Enum(_));
    let variants = cases.iter().map(|case| {
        let fields = case.fields.iter().zip(case.fields.members()).map(|(field @ Field { ty, .. }, member)| {
            let offset = if is_enum { quote!(0) } else { quote!(::core::mem::offset_of!(Self, #member)) };
            let marks = super::marks::calls(field);
            quote!(__k::field::<#ty>(#offset) #marks)
        });
        quote!(&[#(#fields),*])
    });
    let offsets = |variant: usize, case: &DataVariant| -> Vec<_> {
        let layout = quote!(<Self as __k::DeviceType>::LAYOUT);
        (0..case.fields.len()).map(|field| quote!(const { #layout.offset(#variant, #field) })).collect()
    };
    let written = cases.iter().enumerate().map(|(variant, case)| {
        let variables = case.variables("field");
        let offsets = offsets(variant, case);
        let pattern = case.with(&variables.iter().map(|variable| quote!(ref #variable)).collect::<Vec<_>>());
        quote!(#pattern => {
            #(__k::DeviceType::write_bytes(#variables, &mut __bytes[#offsets..])?;)*
            __k::write_variant::<Self>(#variant, __bytes)
        })
    });
    let read = cases.iter().enumerate().map(|(variant, case)| {
        let fields = offsets(variant, case).into_iter().map(|at| quote!(__k::DeviceType::read_bytes(&__bytes[#at..])?));
        let value = case.with(&fields.collect::<Vec<_>>());
        quote!(#variant => ::core::option::Option::Some(#value))
    });
    // A launch refuses a handle in an enum.
    let resources = cases.first().filter(|_| !is_enum || cases.len() == 1).map(|case| {
        let variables = case.variables("field");
        let pattern = case.with(&variables.iter().map(|variable| quote!(ref #variable)).collect::<Vec<_>>());
        quote! {
            #[inline]
            fn add_resources(&self, __resources: &mut ::std::vec::Vec<__k::Resource>) {
                let #pattern = *self;
                #(__k::DeviceType::add_resources(#variables, __resources);)*
            }
        }
    });
    let (parameters, arguments, _) = input.generics.split_for_impl();
    let mut generics = bounded(input, cases, quote!(__k::DeviceType));
    let known = generics.where_clause.clone();
    let is_sendable = parse_quote!(for<'__lazy> Self: ::core::marker::Send + ::core::marker::Sync + 'static);
    generics.make_where_clause().predicates.push(is_sendable);
    let sendable = generics.where_clause;
    quote! {
        #[diagnostic::do_not_recommend]
        impl #parameters __k::DeviceType for #name #arguments #known {
            const LAYOUT: &'static __k::Layout = &__k::Layout::record(
                ::core::option::Option::Some(<Self as __k::Shaped>::SHAPE),
                const { &[#(#variants),*] },
                ::core::mem::size_of::<Self>(),
            );
            #[inline]
            fn write_bytes(&self, __bytes: &mut [u8]) -> ::core::result::Result<(), __k::TooWide> {
                match *self { #(#written,)* }
            }
            #[inline]
            fn read_bytes(__bytes: &[u8]) -> ::core::option::Option<Self> {
                match __k::read_variant::<Self>(__bytes)? { #(#read,)* _ => ::core::option::Option::None }
            }
            #resources
        }
        #[diagnostic::do_not_recommend]
        impl #parameters __k::Element for #name #arguments #sendable {}
    }
}
