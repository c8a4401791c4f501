//! `#[ir_attribute]`: emits the struct unchanged, and lets ops, types and other attributes hold it.

use crate::declaration::{check_name, failure, keys};
use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::{Error, Fields, Item, ItemStruct, LitStr, Result};

pub fn ir_attribute(keys: TokenStream, item: TokenStream) -> TokenStream {
    let expanded = || {
        let item = parse_item(item.clone())?;
        let unnamed = || Error::new(item.ident.span(), "the attribute has no name; add `name = \"dialect.name\"`");
        let name = parse_name.parse2(keys)?.ok_or_else(unnamed)?;
        check_name(&name.value(), &name).map(|()| expand(&name, &item))
    };
    expanded().unwrap_or_else(|error| failure(&error, item))
}

fn parse_name(input: ParseStream) -> Result<Option<LitStr>> {
    let mut name = None;
    keys::each(input, &["name"], |_, key| keys::value(input, key).map(|value| name = value))?;
    Ok(name)
}

fn parse_item(item: TokenStream) -> Result<ItemStruct> {
    const MESSAGE: &str = "declare an attribute on a struct with one or more named fields, and no generics";
    match syn::parse2(item)? {
        Item::Struct(item) => match &item.fields {
            Fields::Named(fields) if !fields.named.is_empty() && item.generics.params.is_empty() => Ok(item),
            _ => Err(Error::new(item.ident.span(), MESSAGE)),
        },
        item => Err(Error::new_spanned(item, MESSAGE)),
    }
}

fn expand(name: &LitStr, item: &ItemStruct) -> TokenStream {
    let private = crate::root::private();
    let ident = &item.ident;
    let fields: Vec<_> = item.fields.iter().flat_map(|field| &field.ident).collect();
    let names = fields.iter().map(|field| field.unraw().to_string());
    let types: Vec<_> = item.fields.iter().map(|field| &field.ty).collect();
    quote! {
        #item

        impl #private::Attribute for #ident {
            const KIND: #private::Kind = #private::Kind::Struct(&#private::StructDescriptor {
                name: #name,
                fields: &[#(#private::ArgumentDescriptor { name: #names, kind: <#types as #private::Attribute>::NESTED }),*],
            });
            fn write(&self, __out: &mut #private::Writer<'_>) {
                #(<#types as #private::Attribute>::write_nested(&self.#fields, __out);)*
            }
            fn read(__from: &mut #private::Cursor<'_>) -> Self {
                Self { #(#fields: <#types as #private::Attribute>::read_nested(__from)),* }
            }
        }

        #private::attribute_is_argument!(#ident);
    }
}
