//! Twins of what a type derives, as the Rust that each derive stands for.

use super::data::{DataVariant, bounded, cases};
use super::traits;
use super::twin::hidden;
use crate::device::{context::Context, names};
use crate::root::KERNEL;
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};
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
    let is_copy = derives.iter().any(|derived| derived.segments.last().is_some_and(|last| last.ident == "Copy"))
        && input.generics.type_params().next().is_none();
    let mut bare = Vec::new();
    for derived in &derives {
        let name = &derived.segments.last().expect("a path has a segment").ident;
        let Some(method) = derived_method(name, input, &cases, is_copy) else { continue };
        bare.extend(derived.get_ident());
        let twin = format_ident!("Device{name}");
        let twin = quote!(#KERNEL::#twin);
        let mut generics = bounded(input, &cases, twin.clone());
        generics.type_params_mut().for_each(|parameter| parameter.bounds.push(parse_quote!(#derived)));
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
    } else if (derived == "PartialOrd" || derived == "Ord") && !cases.is_empty() {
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
            let paths = cases.iter().map(|case| &case.path);
            let indices = (0..cases.len()).map(Literal::usize_unsuffixed);
            let index = quote!(match #of { #(#paths { .. } => #indices,)* });
            ranks(input).map_or(quote!((#index) as u32), |ranks| quote!((const { #ranks })[#index]))
        };
        let [left, right] = [quote!(self), quote!(other)].map(rank);
        let otherwise = (cases.len() > 1).then(|| quote!(_ => #derived::#method(&(#left), &(#right))));
        Some(quote!(fn #method(&self, other: &Self) -> #result { match (self, other) { #(#arms,)* #otherwise } }))
    } else {
        None
    }
}

/// The array of each variant's place in the order of the discriminants, unless that is the order of the variants.
fn ranks(input: &DeriveInput) -> Option<TokenStream> {
    let Data::Enum(data) = &input.data else { return None };
    data.variants.iter().find(|variant| variant.discriminant.is_some())?;
    let hints = input.attrs.iter().filter(|attribute| attribute.path().is_ident("repr"));
    let mut hints =
        hints.filter_map(|it| it.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated).ok()).flatten();
    let ty = hints.find_map(|hint| hint.path().get_ident().cloned().filter(names::is_number));
    let ty = ty.unwrap_or_else(|| format_ident!("isize"));
    // Each has the type that rustc gives it. Its distance from that type's least value keeps the order, for any sign.
    let mut base = quote!(0);
    let mut steps = 0u128;
    let distances = data.variants.iter().map(|variant| {
        if let Some((_, explicit)) = &variant.discriminant {
            base = quote!(#explicit);
            steps = 0;
        }
        steps += 1;
        let past = steps - 1;
        quote!(::core::primitive::#ty::abs_diff(#base, ::core::primitive::#ty::MIN) as ::core::primitive::u128 + #past)
    });
    Some(quote!(#KERNEL::ranks([#(#distances),*])))
}
