//! The syntax of `#[ir_type(..)]`.

use crate::declaration::availability::Availability;
use crate::declaration::keys;
use proc_macro2::TokenStream;
use syn::parse::{Parse, ParseStream};
use syn::{Error, Fields, Item, ItemStruct, LitInt, LitStr, Path, Result};

const KEYS: &[&str] =
    &["name", "keyword", "opcode", "availability", "assembly_format", "verify", "needs", "print", "parse"];

#[derive(Default)]
pub struct Keys {
    pub name: Option<LitStr>,
    pub keyword: Option<LitStr>,
    pub opcode: Option<LitInt>,
    pub availability: Availability,
    pub assembly_format: Option<LitStr>,
    pub verify: Option<Path>,
    pub needs: Option<Path>,
    pub print: Option<Path>,
    pub parse: Option<Path>,
}

impl Parse for Keys {
    fn parse(input: ParseStream) -> Result<Self> {
        let mut this = Self::default();
        keys::each(input, KEYS, |name, key| {
            match name {
                "name" => this.name = keys::value(input, key)?,
                "keyword" => this.keyword = keys::value(input, key)?,
                "opcode" => this.opcode = keys::value(input, key)?,
                "availability" => this.availability = keys::group(input, key, Availability::parse)?,
                "assembly_format" => this.assembly_format = keys::value(input, key)?,
                "verify" => this.verify = keys::value(input, key)?,
                "print" => this.print = keys::value(input, key)?,
                "parse" => this.parse = keys::value(input, key)?,
                _ => this.needs = keys::value(input, key)?,
            }
            Ok(())
        })?;
        Ok(this)
    }
}

pub fn item(item: TokenStream) -> Result<ItemStruct> {
    const MESSAGE: &str = "declare a type on a struct with named fields or none, and no generics";
    match syn::parse2(item)? {
        Item::Struct(item) if !matches!(item.fields, Fields::Unnamed(_)) && item.generics.params.is_empty() => Ok(item),
        Item::Struct(item) => Err(Error::new(item.ident.span(), MESSAGE)),
        item => Err(Error::new_spanned(item, MESSAGE)),
    }
}
