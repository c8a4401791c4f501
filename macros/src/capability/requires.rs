//! `#[requires(..)]`. `#[device]` reads it and marks it with an `@`, so all that is left here is to document it, and to
//! refuse one that nothing has read.

use super::Set;
use crate::root;
use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::{
    Attribute, Error, Item, Meta, Result, Token, TraitItemFn, Type, Visibility, parse_quote, visit_mut::VisitMut,
};

/// What a function says that it needs.
pub enum Requirement {
    Set(Set),
    /// In the library, `type T`: whatever that type says.
    Of(Box<Type>),
}

struct Arguments {
    is_read: bool,
    requirement: Requirement,
}

impl Parse for Arguments {
    fn parse(input: ParseStream) -> Result<Self> {
        let is_read = input.parse::<Option<Token![@]>>()?.is_some();
        let requirement = match input.parse::<Option<Token![type]>>()? {
            Some(_) => Requirement::Of(input.parse()?),
            None => Requirement::Set(input.parse()?),
        };
        Ok(Self { is_read, requirement })
    }
}

fn is_named(attribute: &Attribute, names: &[&str]) -> bool {
    attribute.path().segments.last().is_some_and(|last| names.iter().any(|name| last.ident == name))
}

impl Requirement {
    /// What all of these attributes ask together. One with a mistake is left to report that itself.
    pub fn of(attributes: &[Attribute]) -> Option<Self> {
        let mut sets = Vec::new();
        for attribute in attributes.iter().filter(|attribute| is_named(attribute, &["requires"])) {
            match attribute.parse_args::<Arguments>().ok()?.requirement {
                Self::Set(set) => sets.push(set),
                of_type => return Some(of_type),
            }
        }
        if sets.len() > 1 { Some(Self::Set(Set::All(sets))) } else { sets.pop().map(Self::Set) }
    }

    /// Marks each `#[requires]` in `item` as read. The library's need no import.
    pub fn mark_all(item: &mut Item, is_library: bool) {
        Marker { is_library }.visit_item_mut(item);
    }
}

struct Marker {
    is_library: bool,
}

impl VisitMut for Marker {
    fn visit_attribute_mut(&mut self, attribute: &mut Attribute) {
        if is_named(attribute, &["requires"])
            && attribute.parse_args::<Arguments>().is_ok_and(|arguments| !arguments.is_read)
            && let Meta::List(list) = &mut attribute.meta
        {
            let private = root::private();
            let tokens = &list.tokens;
            list.tokens = quote!(@ #tokens);
            if self.is_library {
                list.path = parse_quote!(#private::requires);
            }
        }
    }
}

pub fn requires(arguments: TokenStream, input: TokenStream) -> TokenStream {
    // Nothing reads or marks it there.
    if crate::editor::is_running() {
        return input;
    }
    expand(arguments, input.clone()).unwrap_or_else(|error| [error.into_compile_error(), input].into_iter().collect())
}

fn expand(arguments: TokenStream, input: TokenStream) -> Result<TokenStream> {
    let refuse = |message| Err(Error::new(Span::call_site(), message));
    let Arguments { is_read, requirement } = syn::parse2(arguments.clone())?;
    let split = |input: ParseStream| {
        Ok((input.call(Attribute::parse_outer)?, input.parse::<Visibility>()?, input.parse::<TraitItemFn>()?))
    };
    let Ok((attributes, visibility, function)) = syn::parse::Parser::parse2(split, input) else {
        return refuse("`#[requires]` goes on a function or a method");
    };
    let private = root::private();
    let last = match requirement {
        _ if attributes.iter().any(|it| is_named(it, &["op"])) => {
            return refuse("an op says what it needs with `availability(..)`");
        }
        // The attribute that reads this one stands below it, so they change places.
        _ if attributes.iter().any(|it| is_named(it, ENTRIES)) => quote!(#[#private::requires(#arguments)]),
        _ if !is_read => {
            return refuse("`#[requires]` is for `#[device]` functions; put that on this one, or on its `impl`");
        }
        _ if function.default.is_none() => {
            return refuse("`#[requires]` needs a body; put it on the method of each `impl`");
        }
        Requirement::Set(set) => {
            let line = format!("\n\n Requires `{}` of the target.", set.text());
            let is_documented = attributes.iter().any(|it| it.path().is_ident("doc"));
            if is_documented { quote!(#[doc = #line]) } else { TokenStream::new() }
        }
        Requirement::Of(_) => TokenStream::new(),
    };
    Ok(quote!(#(#attributes)* #last #visibility #function))
}

/// The attributes that give a function a twin.
const ENTRIES: &[&str] = &["vertex", "fragment", "device", "kernel", "library"];
