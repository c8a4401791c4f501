//! The syntax of a capability set: atoms, `+` for "and", `|` for "or", brackets, and `_` for no demand.

use super::Unlisted;
use crate::root;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::parse::{Parse, ParseStream};
use syn::{Error, Ident, Path, Result, Token, ext::IdentExt, parenthesized, spanned::Spanned, token::Paren};

#[derive(Clone)]
pub enum Set {
    Name(Path),
    Unlisted(Unlisted),
    All(Vec<Set>),
    Any(Vec<Set>),
}

impl Parse for Set {
    fn parse(input: ParseStream) -> Result<Self> {
        let mut ways = vec![vec![term(input)?]];
        loop {
            if input.peek(Token![||]) || input.peek(Token![&]) {
                return Err(input.error("write `+` for \"and\", and `|` for \"or\""));
            } else if input.parse::<Option<Token![|]>>()?.is_some() {
                ways.push(Vec::new());
            } else if input.parse::<Option<Token![+]>>()?.is_none() {
                break;
            }
            ways.last_mut().expect("there is a first way").push(term(input)?);
        }
        Ok(joined(ways.into_iter().map(|terms| joined(terms, Self::All)).collect(), Self::Any))
    }
}

fn joined(mut parts: Vec<Set>, join: fn(Vec<Set>) -> Set) -> Set {
    if parts.len() == 1 { parts.remove(0) } else { join(parts) }
}

fn term(input: ParseStream) -> Result<Set> {
    if input.peek(Paren) {
        let inner;
        parenthesized!(inner in input);
        inner.parse()
    } else if input.parse::<Option<Token![_]>>()?.is_some() {
        Ok(Set::All(Vec::new()))
    } else if input.peek(syn::Lit) {
        input.parse().map(Set::Unlisted)
    } else {
        let message = "expected an atom, such as `Int64`, `V1_3`, `SPV_KHR_shader_clock` or `FragmentStage`";
        input.parse().map(Set::Name).map_err(|error| Error::new(error.span(), message))
    }
}

impl Set {
    /// A constant expression of the type `Formula`.
    pub fn formula(&self) -> TokenStream {
        let private = root::private();
        let (join, parts) = match self {
            Self::Name(path) => {
                return path.get_ident().map_or_else(|| quote_spanned!(path.span()=> #path.__formula()), bare_name);
            }
            Self::Unlisted(atom) => return quote!(const { (#atom).__formula() }),
            Self::All(parts) => (quote!(All), parts),
            Self::Any(parts) => (quote!(Any), parts),
        };
        let parts = parts.iter().map(Self::formula);
        quote!(const { #private::Formula::#join(&[#(#parts),*]) })
    }

    /// The set as it was written.
    pub fn text(&self) -> String {
        let bracketed = |part: &Self| if let Self::Any(_) = part { format!("({})", part.text()) } else { part.text() };
        match self {
            Self::Name(path) => path.segments.last().expect("a path has a segment").ident.to_string(),
            Self::Unlisted(atom) => atom.name(),
            Self::All(parts) if parts.is_empty() => "_".to_owned(),
            Self::All(parts) => parts.iter().map(bracketed).collect::<Vec<_>>().join(" + "),
            Self::Any(parts) => parts.iter().map(Self::text).collect::<Vec<_>>().join(" | "),
        }
    }
}

/// The user's constant of this name if one is in scope, and otherwise Spirula's atom.
///
/// The struct sees to it that the import finds something. If it finds no value, `__atom` stays the one outside.
fn bare_name(name: &Ident) -> TokenStream {
    let private = root::private();
    let text = name.unraw().to_string();
    quote_spanned! {name.span()=> {
        #[allow(dead_code, non_upper_case_globals)]
        const __atom: #private::BuiltInAtom = #private::BuiltInAtom(#text);
        #[allow(dead_code, non_camel_case_types, clippy::all, clippy::restriction)]
        struct #name {}
        {
            #[allow(unused_imports)]
            use #name as __atom;
            __atom.__formula()
        }
    }}
}

pub fn capability_set(input: TokenStream) -> TokenStream {
    let private = root::private();
    let formula = syn::parse2::<Set>(input).map_or_else(Error::into_compile_error, |set| set.formula());
    // rustc evaluates a named constant in `cargo check` too.
    quote!({ const __SET: #private::CapabilitySet = #private::CapabilitySet::written(#formula); __SET })
}
