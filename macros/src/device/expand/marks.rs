//! The attributes on a struct's fields that say how they pass through a graphics pipeline.

use crate::device::context::Context;
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::{parse::ParseStream, *};

/// The last is for the library's `Combined` alone.
const MARKS: [&str; 8] = ["flat", "linear", "centroid", "sample", "depth", "location", "built_in", "__combined"];

/// The arguments of `#[location]`. Its tokens call the function of `Marks` for it.
pub struct Location {
    index: Expr,
    component: Expr,
}

impl Location {
    pub fn parse(input: ParseStream) -> Result<Self> {
        let misfit = input.error("write `#[location(3)]` or `#[location(3, component = 2)]`");
        let mut given = input.parse_terminated(<Expr as parse::Parse>::parse, Token![,])?.into_iter();
        match (given.next(), given.next(), given.next()) {
            (Some(Expr::Assign(_)), ..) => Err(misfit),
            (Some(index), None, _) => Ok(Self { index, component: parse_quote!(0) }),
            (Some(index), Some(Expr::Assign(pair)), None) if pair.left.to_token_stream().to_string() == "component" => {
                Ok(Self { index, component: *pair.right })
            }
            _ => Err(misfit),
        }
    }
}

impl ToTokens for Location {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Self { index, component } = self;
        tokens.extend(quote!(at(#index, #component)));
    }
}

fn mark(attribute: &Attribute) -> Option<&'static str> {
    MARKS.into_iter().find(|name| attribute.path().is_ident(name))
}

/// What follows `Marks::` for the attribute with this `name`.
fn value(attribute: &Attribute, name: &str) -> Result<TokenStream> {
    match (name, &attribute.meta) {
        ("location", _) => attribute.parse_args_with(Location::parse).map(|location| quote!(#location)),
        ("built_in", _) => match attribute.parse_args::<Ident>() {
            Ok(name) => Ok(quote!(of_built_in(__k::BuiltIn::#name))),
            Err(_) => Err(Error::new_spanned(attribute, "this needs SPIR-V's name, as in `#[built_in(PointSize)]`")),
        },
        (_, Meta::Path(_)) => Ok(format_ident!("{}", name.trim_start_matches('_').to_uppercase()).into_token_stream()),
        _ => Err(Error::new_spanned(attribute, "this attribute takes no arguments")),
    }
}

/// The calls that give a field's layout its marks.
pub fn calls(field: &Field) -> TokenStream {
    let marks = field.attrs.iter().filter_map(|attribute| value(attribute, mark(attribute)?).ok());
    quote!(#(.marked(__k::Marks::#marks))*)
}

/// `input` as rustc must see it. On a variant's field they stay, and are errors.
pub fn removed(context: &Context, input: &DeriveInput) -> DeriveInput {
    let mut input = input.clone();
    let Data::Struct(data) = &mut input.data else { return input };
    for field in &mut data.fields {
        let mut earlier: Vec<&str> = Vec::new();
        for (attribute, name) in field.attrs.iter().filter_map(|attribute| Some((attribute, mark(attribute)?))) {
            // A location goes with the way to interpolate, and that with the point at which to do it.
            let goes_with = |first, second| {
                matches!(
                    (first, second),
                    ("linear", "centroid" | "sample") | ("location", "flat" | "linear" | "centroid" | "sample")
                )
            };
            if let Err(error) = value(attribute, name) {
                context.report(error);
            } else if let Some(other) =
                earlier.iter().find(|&&other| !goes_with(other, name) && !goes_with(name, other))
            {
                context.report(Error::new_spanned(attribute, format!("a field can't be both `{other}` and `{name}`")));
            }
            earlier.push(name);
        }
        field.attrs.retain(|attribute| mark(attribute).is_none());
    }
    input
}
