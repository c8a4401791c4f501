//! The syntax of `#[ir_enum]` and of its cases.

use crate::declaration::availability::Availability;
use crate::declaration::keys;
use proc_macro2::{Ident, TokenStream};
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, Error, Expr, ExprLit, Fields, Item, ItemEnum, Lit, LitStr, Result, Token, Type, Variant};

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    /// A Rust enum.
    Value,
    /// A struct with a constant per case, which can gain cases without breaking a `match`.
    Open,
    /// A set of cases.
    Bits,
}

pub struct IrEnum {
    pub shape: Shape,
    /// From `open = Type`: a type with a field `case`, whose statics are further cases.
    pub extended_by: Option<Type>,
    /// The item, without its variants.
    pub item: ItemEnum,
    pub cases: Vec<Case>,
}

pub struct Case {
    pub attrs: Vec<Attribute>,
    pub ident: Ident,
    /// The name in text.
    pub name: String,
    pub word: u32,
    pub parameters: Vec<Type>,
    pub aliases: Vec<Ident>,
    pub availability: Availability,
}

pub fn ir_enum(keys: TokenStream, item: TokenStream) -> Result<IrEnum> {
    let mut shape = Shape::Value;
    let mut extended_by = None;
    let read_shape = |input: ParseStream| {
        keys::each(input, &["bits", "open"], |name, key| {
            if name == "open" && input.peek(Token![=]) {
                extended_by = keys::value(input, key)?;
            }
            let before = std::mem::replace(&mut shape, if name == "bits" { Shape::Bits } else { Shape::Open });
            if before == Shape::Value { Ok(()) } else { Err(Error::new(key.span(), "choose one of `bits` and `open`")) }
        })
    };
    read_shape.parse2(keys)?;
    let mut item = match syn::parse2(item)? {
        Item::Enum(item) if item.generics.params.is_empty() && !item.variants.is_empty() => item,
        item => return Err(Error::new_spanned(item, "put `#[ir_enum]` on an enum that has cases and no generics")),
    };
    let mut cases: Vec<Case> = Vec::new();
    for variant in std::mem::take(&mut item.variants) {
        cases.push(case(variant, cases.last().map_or(0, |last| last.word.wrapping_add(1)))?);
    }
    Ok(IrEnum { shape, extended_by, item, cases })
}

fn case(variant: Variant, next_word: u32) -> Result<Case> {
    let word = match &variant.discriminant {
        None => next_word,
        Some((_, Expr::Lit(ExprLit { lit: Lit::Int(word), .. }))) if word.base10_parse::<u32>().is_ok() => {
            word.base10_parse()?
        }
        Some((_, other)) => return Err(Error::new_spanned(other, "write the case's word as a `u32` literal")),
    };
    if let Fields::Named(fields) = &variant.fields {
        return Err(Error::new_spanned(fields, "write the parameters without names, as in `Case(u32)`"));
    }
    let mut case = Case {
        attrs: Vec::new(),
        name: variant.ident.unraw().to_string(),
        ident: variant.ident,
        word,
        parameters: variant.fields.into_iter().map(|field| field.ty).collect(),
        aliases: Vec::new(),
        availability: Availability::default(),
    };
    let mut seen = Vec::new();
    for attribute in variant.attrs {
        let key = attribute.path().get_ident().map(Ident::to_string).unwrap_or_default();
        if seen.contains(&key) {
            return Err(Error::new_spanned(attribute.path(), format!("`{key}` is given twice; remove one")));
        }
        match key.as_str() {
            "availability" => case.availability = attribute.parse_args()?,
            "alias" => {
                case.aliases.extend(attribute.parse_args_with(Punctuated::<Ident, Token![,]>::parse_terminated)?)
            }
            "name" => case.name = attribute.parse_args::<LitStr>()?.value(),
            _ => {
                case.attrs.push(attribute);
                continue;
            }
        }
        seen.push(key);
    }
    Ok(case)
}
