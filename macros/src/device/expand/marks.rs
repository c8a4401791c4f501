//! The attributes on a struct's fields that say how they pass through a graphics pipeline.

use crate::device::context::Context;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::*;

const MARKS: [&str; 5] = ["flat", "linear", "centroid", "sample", "depth"];

fn mark(attribute: &Attribute) -> Option<&'static str> {
    MARKS.into_iter().find(|name| attribute.path().is_ident(name))
}

/// The calls that give a field's layout its marks.
pub fn calls(field: &Field) -> TokenStream {
    let marks = field.attrs.iter().filter_map(mark).map(|name| format_ident!("{}", name.to_uppercase()));
    quote!(#(.marked(__k::Marks::#marks))*)
}

/// `input` as rustc must see it. On a variant's field they stay, and are errors.
pub fn removed(context: &Context, input: &DeriveInput) -> DeriveInput {
    let mut input = input.clone();
    let Data::Struct(data) = &mut input.data else { return input };
    for field in &mut data.fields {
        let mut earlier: Vec<&str> = Vec::new();
        for (attribute, name) in field.attrs.iter().filter_map(|attribute| Some((attribute, mark(attribute)?))) {
            // Only the way to interpolate and the point at which to do it go together.
            let fits = |other: &&str| {
                matches!((*other, name), ("linear", "centroid" | "sample") | ("centroid" | "sample", "linear"))
            };
            if !matches!(attribute.meta, Meta::Path(_)) {
                context.report(Error::new_spanned(attribute, "this attribute takes no arguments"));
            } else if let Some(other) = earlier.iter().find(|other| !fits(other)) {
                context.report(Error::new_spanned(attribute, format!("a field can't be both `{other}` and `{name}`")));
            }
            earlier.push(name);
        }
        field.attrs.retain(|attribute| mark(attribute).is_none());
    }
    input
}
