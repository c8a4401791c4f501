//! Structs and enums: their shape, the values of their constants, and twins of what they derive.

use super::twin::hidden;
use super::{Context, traits};
use crate::root;
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{ext::IdentExt, punctuated::Punctuated, *};

/// A struct, or one variant of an enum.
struct Case<'a> {
    name: String,
    path: TokenStream,
    fields: &'a Fields,
    is_default: bool,
}

impl Case<'_> {
    /// A variable for each field.
    fn variables(&self, prefix: &str) -> Vec<Ident> {
        (0..self.fields.len()).map(|index| format_ident!("{prefix}{index}", span = Span::mixed_site())).collect()
    }

    /// The case as a pattern or an expression, with `parts` as its fields.
    fn with(&self, parts: &[impl ToTokens]) -> TokenStream {
        let (path, members) = (&self.path, self.fields.members());
        quote!(#path { #(#members: #parts),* })
    }
}

pub fn expand(context: &Context, input: &DeriveInput) -> Result<TokenStream> {
    let description = describe(input)?;
    let derived = derived_twins(context, input)?;
    Ok(quote!(#input #description #derived))
}

fn cases(input: &DeriveInput) -> Result<Vec<Case<'_>>> {
    let name = input.ident.unraw().to_string();
    let cases = match &input.data {
        Data::Struct(data) => vec![Case { name, path: quote!(Self), fields: &data.fields, is_default: true }],
        Data::Enum(data) => {
            refuse_conditions(data.variants.iter().flat_map(|variant| &variant.attrs))?;
            let cases = data.variants.iter().map(|Variant { attrs, ident, fields, .. }| {
                let is_default = attrs.iter().any(|attribute| attribute.path().is_ident("default"));
                Case { name: ident.unraw().to_string(), path: quote!(Self::#ident), fields, is_default }
            });
            cases.collect()
        }
        Data::Union(_) => unreachable!("only structs and enums are passed"),
    };
    refuse_conditions(cases.iter().flat_map(|case| case.fields).flat_map(|field| &field.attrs))?;
    Ok(cases)
}

fn refuse_conditions<'a>(mut attributes: impl Iterator<Item = &'a Attribute>) -> Result<()> {
    let message = "kernels don't support `#[cfg]` on a field or variant; put it on the whole type";
    attributes.find(|it| it.path().is_ident("cfg")).map_or(Ok(()), |it| Err(Error::new_spanned(it, message)))
}

/// `generics`, where each field's type has `bound`. The binder lets a bound be false without being an error.
fn bounded(input: &DeriveInput, cases: &[Case], bound: TokenStream) -> Generics {
    let mut generics = input.generics.clone();
    for Field { ty, .. } in cases.iter().flat_map(|case| case.fields) {
        generics.make_where_clause().predicates.push(parse_quote!(for<'__lazy> #ty: #bound));
    }
    generics
}

/// The impls of `Shaped` and `Data`.
pub fn describe(input: &DeriveInput) -> Result<TokenStream> {
    let (private, hidden, name, cases) = (root::private(), hidden(&input.attrs), &input.ident, cases(input)?);
    let (label, is_enum) = (name.unraw().to_string(), matches!(input.data, Data::Enum(_)));
    let can_be_cast = is_enum && cases.iter().all(|case| matches!(case.fields, Fields::Unit));
    let variants = cases.iter().map(|Case { name, path, fields, .. }| {
        let fields = fields.members().map(|member| super::body::field_name(&member));
        let discriminant = if can_be_cast { quote!(Some(#path as i128)) } else { quote!(None) };
        quote!(__k::Variant { name: #name, fields: &[#(#fields),*], discriminant: ::core::option::Option::#discriminant })
    });
    let (paths, indices) = (cases.iter().map(|case| &case.path), 0..cases.len());
    let constants = cases.iter().map(|case| {
        let variables = case.variables("field");
        let pattern = case.with(&variables.iter().map(|variable| quote!(ref #variable)).collect::<Vec<_>>());
        quote!(#pattern => __k::shaped_constant(self, [#(__k::Data::constant(#variables)),*]))
    });
    let (parameters, arguments, where_clause) = input.generics.split_for_impl();
    let data_clause = bounded(input, &cases, quote!(__k::Data)).where_clause;
    Ok(quote! {
        #hidden
        const _: () = {
            use #private::kernel::{self as __k, in_scope::*};
            #[diagnostic::do_not_recommend]
            impl #parameters __k::Shaped for #name #arguments #where_clause {
                const SHAPE: &'static __k::Shape = &__k::Shape {
                    name: #label,
                    is_enum: #is_enum,
                    variants: &[#(#variants),*],
                    runs_hidden_code: ::core::mem::needs_drop::<Self>() || <__k::Slot<Self>>::DEREFS,
                };
                fn variant(&self) -> usize {
                    match *self { #(#paths { .. } => #indices,)* }
                }
            }
            #[diagnostic::do_not_recommend]
            impl #parameters __k::Data for #name #arguments #data_clause {
                fn constant(&self) -> __k::Constant {
                    match *self { #(#constants,)* }
                }
            }
        };
    })
}

/// Twins of the derived `Clone`, `Default` and `PartialEq`, as the Rust that the derives stand for.
fn derived_twins(context: &Context, input: &DeriveInput) -> Result<TokenStream> {
    let (private, cases, mut twins) = (root::private(), cases(input)?, TokenStream::new());
    let context = Context { is_library: true, ..context.clone() };
    for attribute in input.attrs.iter().filter(|attribute| attribute.path().is_ident("derive")) {
        for derived in attribute.parse_args_with(Punctuated::<Path, Token![,]>::parse_terminated)? {
            let name = &derived.segments.last().expect("a path has a segment").ident;
            let Some(method) = derived_method(name, &cases) else { continue };
            let twin = format_ident!("Device{name}");
            let twin = quote!(#private::kernel::#twin);
            let mut generics = bounded(input, &cases, twin.clone());
            generics.type_params_mut().for_each(|parameter| parameter.bounds.push(parse_quote!(#derived)));
            let (ty, (parameters, arguments, where_clause)) = (&input.ident, generics.split_for_impl());
            let conditions = input.attrs.iter().filter(|attribute| attribute.path().is_ident("cfg"));
            let block = parse_quote!(#(#conditions)* impl #parameters #ty #arguments #where_clause { #method });
            twins.extend(traits::twin_impl(&context, &block, Some(parse_quote!(#twin))));
        }
    }
    Ok(twins)
}

fn derived_method(derived: &Ident, cases: &[Case]) -> Option<TokenStream> {
    let own = |case: &Case| case.variables("own");
    if derived == "Clone" && !cases.is_empty() {
        let arms = cases.iter().map(|case| {
            let clones: Vec<_> = own(case).iter().map(|field| quote!(Clone::clone(#field))).collect();
            let (pattern, clone) = (case.with(&own(case)), case.with(&clones));
            quote!(#pattern => #clone)
        });
        Some(quote!(fn clone(&self) -> Self { match self { #(#arms,)* } }))
    } else if derived == "Default" {
        let case = cases.iter().find(|case| case.is_default)?;
        let value = case.with(&vec![quote!(Default::default()); case.fields.len()]);
        Some(quote!(fn default() -> Self { #value }))
    } else if derived == "PartialEq" {
        let arms = cases.iter().map(|case| {
            let (own, others) = (own(case), case.variables("other"));
            let (left, right) = (case.with(&own), case.with(&others));
            quote!((#left, #right) => true #(&& *#own == *#others)*)
        });
        Some(quote!(fn eq(&self, other: &Self) -> bool { match (self, other) { #(#arms,)* _ => false } }))
    } else {
        None
    }
}
