//! Twins of what a type derives, as the Rust that each derive stands for.

use super::data::{DataVariant, bounded, cases};
use super::traits;
use super::twin::hidden;
use crate::device::{context::Context, names};
use crate::root::KERNEL;
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{punctuated::Punctuated, *};

pub fn twins(context: &Context, input: &DeriveInput) -> Result<TokenStream> {
    let cases = cases(input);
    let mut twins = TokenStream::new();
    let context = Context { is_library: true, ..context.clone() };
    let mut derives = Vec::new();
    for attribute in input.attrs.iter().filter(|attribute| attribute.path().is_ident("derive")) {
        derives.extend(attribute.parse_args_with(Punctuated::<Path, Token![,]>::parse_terminated)?);
    }
    // Another crate's derive of one of these names may stand for other code.
    derives.retain(|path| path.segments.len() == 1 || ["core", "std"].iter().any(|it| path.segments[0].ident == it));
    // rustc then derives `clone` as a copy, whatever the fields' own `clone` would do.
    let is_union = matches!(input.data, Data::Union(_));
    let is_copy = derives.iter().any(|derived| derived.segments.last().is_some_and(|last| last.ident == "Copy"))
        && input.generics.type_params().next().is_none()
        || is_union;
    let mut bare = Vec::new();
    for derived in &derives {
        let name = &derived.segments.last().expect("a path has a segment").ident;
        let Some(method) = derived_method(name, input, &cases, is_copy) else { continue };
        bare.extend(derived.get_ident());
        let twin = format_ident!("Device{name}");
        let twin = quote!(#KERNEL::#twin);
        let mut generics = bounded(input, &cases, twin.clone());
        // The prelude has the derive of this name, but not the trait.
        let real = if name == "Hash" { quote!(::core::hash::Hash) } else { quote!(#derived) };
        generics.type_params_mut().for_each(|parameter| parameter.bounds.push(parse_quote!(#real)));
        generics
            .type_params_mut()
            .filter(|_| is_union)
            .for_each(|it| it.bounds.push(parse_quote!(::core::marker::Copy)));
        let ty = &input.ident;
        let (parameters, arguments, where_clause) = generics.split_for_impl();
        let conditions = input.attrs.iter().filter(|attribute| attribute.path().is_ident("cfg"));
        let block = parse_quote!(#(#conditions)* impl #parameters #ty #arguments #where_clause { #method });
        twins.extend(traits::twin_impl(&context, &block, traits::Implemented::TwinTrait(parse_quote!(#twin))));
    }
    twins.extend((!bare.is_empty()).then(|| witness(input, &bare)));
    Ok(twins)
}

/// If one of `names` means another crate's derive, rustc finds it ambiguous with the one from the glob.
fn witness(input: &DeriveInput, names: &[&Ident]) -> TokenStream {
    let has = |name: &str| names.iter().any(|it| *it == name);
    let supertraits = ["PartialEq", "Eq", "PartialOrd"].into_iter().filter(|_| has("PartialOrd") || has("Ord"));
    let missing = supertraits.filter(|name| !has(name)).map(|name| format_ident!("{name}"));
    let hidden = hidden(&input.attrs);
    quote!(#hidden const _: () = {
        use #KERNEL::derives::*;
        #[derive(#(#names,)* #(::core::cmp::#missing),*)]
        struct __Derived;
    };)
}

fn derived_method(derived: &Ident, input: &DeriveInput, cases: &[DataVariant], is_copy: bool) -> Option<TokenStream> {
    let own = |case: &DataVariant| case.variables("own");
    if derived == "Clone" && is_copy {
        Some(quote!(
            fn clone(&self) -> Self {
                *self
            }
        ))
    } else if derived == "Clone" && !cases.is_empty() {
        let arms = cases.iter().map(|case| {
            let clones: Vec<_> = own(case).iter().map(|field| quote!(Clone::clone(#field))).collect();
            let pattern = case.with(&own(case));
            let clone = case.with(&clones);
            quote!(#pattern => #clone)
        });
        Some(quote!(fn clone(&self) -> Self { match self { #(#arms,)* } }))
    } else if derived == "Default" {
        let case = cases.iter().find(|case| case.is_default)?;
        let value = case.with(&vec![quote!(Default::default()); case.fields.len()]);
        Some(quote!(fn default() -> Self { #value }))
    } else if derived == "PartialEq" {
        let arms = cases.iter().map(|case| {
            let own = own(case);
            let others = case.variables("other");
            let left = case.with(&own);
            let right = case.with(&others);
            quote!((#left, #right) => true #(&& *#own == *#others)*)
        });
        Some(quote!(fn eq(&self, other: &Self) -> bool { match (self, other) { #(#arms,)* _ => false } }))
    } else if derived == "PartialOrd" || derived == "Ord" {
        let order = quote!(::core::cmp::Ordering);
        let (method, result, equal) = match derived == "Ord" {
            true => (quote!(cmp), order.clone(), quote!(#order::Equal)),
            false => (
                quote!(partial_cmp),
                quote!(::core::option::Option<#order>),
                quote!(::core::option::Option::Some(#order::Equal)),
            ),
        };
        let arms = cases.iter().map(|case| {
            let own = own(case);
            let others = case.variables("other");
            let first_difference = own.iter().zip(&others).rfold(equal.clone(), |rest, (own, other)| {
                quote!(match #derived::#method(#own, #other) { #equal => #rest, different => different })
            });
            let left = case.with(&own);
            let right = case.with(&others);
            quote!((#left, #right) => #first_difference)
        });
        let rank = |of: TokenStream| {
            let index = index_of_variant(cases, of);
            ranks(input).map_or(quote!((#index) as u32), |ranks| quote!((const { #ranks })[#index]))
        };
        let [left, right] = [quote!(self), quote!(other)].map(rank);
        let otherwise = match cases.len() {
            0 => quote!(_ => #equal),
            1 => quote!(),
            _ => quote!(_ => #derived::#method(&(#left), &(#right))),
        };
        Some(quote!(fn #method(&self, other: &Self) -> #result { match (self, other) { #(#arms,)* #otherwise } }))
    } else if derived == "Hash" {
        let hash = |value: &dyn ToTokens| quote!(::core::hash::Hash::hash(#value, state););
        let arms = cases.iter().map(|case| {
            let pattern = case.with(&own(case));
            let fields: TokenStream = own(case).iter().map(|field| hash(field)).collect();
            quote!(#pattern => { #fields })
        });
        let first = discriminants(input).filter(|_| cases.len() > 1).map(|(_, values)| {
            let index = index_of_variant(cases, quote!(self));
            hash(&quote!(&(const { [#(#values),*] })[#index]))
        });
        let otherwise = cases.is_empty().then(|| quote!(_ => {}));
        Some(
            quote!(fn hash<__H: ::core::hash::Hasher>(&self, state: &mut __H) { #first match self { #(#arms)* #otherwise } }),
        )
    } else {
        None
    }
}

fn index_of_variant(cases: &[DataVariant], of: TokenStream) -> TokenStream {
    let paths = cases.iter().map(|case| &case.path);
    let indices = (0..cases.len()).map(Literal::usize_unsuffixed);
    quote!(match #of { #(#paths { .. } => #indices,)* })
}

/// The array of each variant's place in the order of the discriminants, unless that is the order of the variants.
fn ranks(input: &DeriveInput) -> Option<TokenStream> {
    let Data::Enum(data) = &input.data else { return None };
    data.variants.iter().find(|variant| variant.discriminant.is_some())?;
    let (ty, values) = discriminants(input)?;
    // The distance from the type's least value keeps the order, for any sign.
    Some(quote!(#KERNEL::ranks([#(#ty::abs_diff(#values, #ty::MIN) as ::core::primitive::u128),*])))
}

/// The type that rustc gives the discriminants of an enum, and a constant expression for each.
fn discriminants(input: &DeriveInput) -> Option<(TokenStream, Vec<TokenStream>)> {
    let Data::Enum(data) = &input.data else { return None };
    let hints = input.attrs.iter().filter(|attribute| attribute.path().is_ident("repr"));
    let mut hints =
        hints.filter_map(|it| it.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated).ok()).flatten();
    let ty = hints.find_map(|hint| hint.path().get_ident().cloned().filter(names::is_number));
    let ty = ty.unwrap_or_else(|| format_ident!("isize"));
    let ty = quote!(::core::primitive::#ty);
    let mut base = quote!(0);
    let mut steps = 0u128;
    let values = data.variants.iter().map(|variant| {
        if let Some((_, explicit)) = &variant.discriminant {
            base = quote!(#explicit);
            steps = 0;
        }
        steps += 1;
        let past = steps - 1;
        quote!(#ty::wrapping_add(#base, #past as #ty))
    });
    let values = values.collect();
    Some((ty, values))
}
