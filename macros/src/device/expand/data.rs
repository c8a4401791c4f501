//! Structs and enums: their shape, and how their values pass between the host and the compiler.

use super::derives;
use super::twin::hidden;
use crate::device::{context::Context, inspect::field_name};
use crate::root::KERNEL;
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{ext::IdentExt, *};

/// A struct, or one variant of an enum.
pub struct DataVariant<'a> {
    name: String,
    pub path: TokenStream,
    pub fields: &'a Fields,
    pub is_default: bool,
}

impl DataVariant<'_> {
    /// A variable for each field.
    pub fn variables(&self, prefix: &str) -> Vec<Ident> {
        (0..self.fields.len()).map(|index| format_ident!("{prefix}{index}", span = Span::mixed_site())).collect()
    }

    /// The case as a pattern or an expression, with `parts` as its fields.
    pub fn with(&self, parts: &[impl ToTokens]) -> TokenStream {
        let path = &self.path;
        let members = self.fields.members();
        quote!(#path { #(#members: #parts),* })
    }
}

pub fn expand(context: &Context, input: &DeriveInput) -> Result<TokenStream> {
    let description = impls(context, input)?;
    let derived = derives::twins(context, input)?;
    let conversions = (!context.is_library).then(|| super::hiding::conversions(input));
    let input = super::marks::removed(context, input);
    Ok(quote!(#input #description #derived #conversions))
}

/// The impls that describe the type, and let a buffer or a launch take it.
pub fn impls(context: &Context, input: &DeriveInput) -> Result<TokenStream> {
    let mut impls = super::layout::impls(input, &cases(input));
    impls.extend(super::parameter::impls(context, input));
    describe_with(input, impls)
}

pub fn cases(input: &DeriveInput) -> Vec<DataVariant<'_>> {
    match &input.data {
        Data::Struct(data) => {
            vec![DataVariant {
                name: input.ident.unraw().to_string(),
                path: quote!(Self),
                fields: &data.fields,
                is_default: true,
            }]
        }
        Data::Enum(data) => {
            let cases = data.variants.iter().map(|Variant { attrs, ident, fields, .. }| {
                let is_default = attrs.iter().any(|attribute| attribute.path().is_ident("default"));
                DataVariant { name: ident.unraw().to_string(), path: quote!(Self::#ident), fields, is_default }
            });
            cases.collect()
        }
        Data::Union(_) => Vec::new(),
    }
}

/// `generics`, where each field's type has `bound`. The binder lets a bound be false without being an error.
pub fn bounded(input: &DeriveInput, cases: &[DataVariant], bound: TokenStream) -> Generics {
    let mut generics = input.generics.clone();
    for Field { ty, .. } in cases.iter().flat_map(|case| case.fields) {
        generics.make_where_clause().predicates.push(parse_quote!(for<'__lazy> #ty: #bound));
    }
    generics
}

/// The impls of `Shaped`, `Example`, `Constructors`, `Data` and `Printable`.
pub fn describe(input: &DeriveInput) -> Result<TokenStream> {
    describe_with(input, TokenStream::new())
}

fn describe_with(input: &DeriveInput, more: TokenStream) -> Result<TokenStream> {
    let hidden = hidden(&input.attrs);
    let name = &input.ident;
    let cases = cases(input);
    let label = name.unraw().to_string();
    let is_enum = matches!(input.data, Data::Enum(_));
    let can_be_cast = is_enum && cases.iter().all(|case| matches!(case.fields, Fields::Unit));
    let variants = cases.iter().map(|DataVariant { name, path, fields, .. }| {
        let fields = fields.members().map(|member| field_name(&member));
        let discriminant = if can_be_cast { quote!(Some(#path as i128)) } else { quote!(None) };
        quote!(__k::Variant { name: #name, fields: &[#(#fields),*], discriminant: ::core::option::Option::#discriminant })
    });
    let paths = cases.iter().map(|case| &case.path);
    let indices = 0..cases.len();
    let constants = cases.iter().map(|case| {
        let variables = case.variables("field");
        let pattern = case.with(&variables.iter().map(|variable| quote!(ref #variable)).collect::<Vec<_>>());
        quote!(#pattern => __k::shaped_constant(self, [#(__k::Data::constant(#variables)),*]))
    });
    let restored = cases.iter().enumerate().map(|(index, case)| {
        let variables = case.variables("field");
        let value = case
            .with(&variables.iter().map(|variable| quote!(__k::Printable::restore(#variable)?)).collect::<Vec<_>>());
        quote!((#index, [#(#variables),*]) => ::core::option::Option::Some(#value))
    });
    let examples = cases.iter().enumerate().map(|(index, case)| {
        let example = |Field { ty, .. }: &Field| quote!(__k::Slot::<#ty>::new().example_of_field()?);
        let value = case.with(&case.fields.iter().map(example).collect::<Vec<_>>());
        quote!(#index => ::core::option::Option::Some(#value))
    });
    let example_of_variant = is_enum.then(|| {
        quote!(
            #[inline]
            fn example_of_variant(variant: usize) -> ::core::option::Option<Self> {
                __k::Example::example(variant)
            }
        )
    });
    // Only a struct's last field can lack a size.
    let sized_clause = bounded(input, if is_enum { &[] } else { &cases }, quote!(::core::marker::Sized)).where_clause;
    let hooks = super::hooks::of_type(input);
    let printable_clause = bounded(input, &cases, quote!(__k::Printable)).where_clause;
    let (parameters, arguments, where_clause) = input.generics.split_for_impl();
    let tuples = cases.iter().enumerate().filter(|(_, case)| matches!(case.fields, Fields::Unnamed(_)));
    let (made, constructors): (Vec<_>, Vec<_>) = tuples.map(|(index, case)| (index, &case.path)).unzip();
    let constructors = (!made.is_empty()).then(|| {
        quote! {
            impl #parameters __k::Constructors for #name #arguments #sized_clause {
                #[inline]
                fn variant_made_by(function: __k::Identity) -> ::core::option::Option<usize> {
                    #(if function == __k::Identity::of_val(#constructors) { return ::core::option::Option::Some(#made); })*
                    ::core::option::Option::None
                }
            }
        }
    });
    let data_clause = bounded(input, &cases, quote!(__k::Data)).where_clause;
    Ok(quote! {
        #hidden
        const _: () = {
            use #KERNEL::{self as __k, in_scope::*};
            #more
            #constructors
            #[diagnostic::do_not_recommend]
            impl #parameters __k::Shaped for #name #arguments #where_clause {
                const SHAPE: &'static __k::Shape = &__k::Shape {
                    name: #label,
                    is_enum: #is_enum,
                    variants: &[#(#variants),*],
                    hooks: #hooks,
                    has_lanes: false,
                };
                fn variant(&self) -> usize {
                    match *self { #(#paths { .. } => #indices,)* }
                }
                #example_of_variant
            }
            impl #parameters __k::Example for #name #arguments #sized_clause {
                #[inline]
                fn example(variant: usize) -> ::core::option::Option<Self> {
                    match variant { #(#examples,)* _ => ::core::option::Option::None }
                }
            }
            #[diagnostic::do_not_recommend]
            impl #parameters __k::Data for #name #arguments #data_clause {
                fn constant(&self) -> __k::Constant {
                    match *self { #(#constants,)* }
                }
            }
            #[diagnostic::do_not_recommend]
            impl #parameters __k::Printable for #name #arguments #printable_clause {
                fn restore(value: &__k::Constant) -> ::core::option::Option<Self> {
                    let __k::Constant::Shaped(_, variant, fields) = value else { return ::core::option::Option::None };
                    match (*variant, &fields[..]) { #(#restored,)* _ => ::core::option::Option::None }
                }
            }
        };
    })
}
